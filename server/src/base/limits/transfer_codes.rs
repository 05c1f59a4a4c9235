//! The limit on guessing the codes that take a player to another device.

use mangala_protocol::Refusal;

use super::{Activity, Address, Limits, Rate, refusal};
use crate::model::ids::PlayerId;
use crate::model::time::SECOND;

const TRIES: Rate = Rate { burst: 10, every_ms: 30 * SECOND };

impl Limits {
    /// A player's first try in a while doesn't count against their address, so a guesser can't lock a school out.
    pub fn spend_on_transfer_code(&self, player: PlayerId, address: Address) -> Result<(), Refusal> {
        let now = self.now();
        let mut tries = self.code_tries.lock();
        let allowance = tries.entry(player).or_default();
        let is_first = allowance.is_full(now);
        if self.on && !allowance.spend(TRIES, now) {
            return Err(refusal("transfer codes", "too many codes tried; wait half a minute".into()));
        }
        if is_first { Ok(()) } else { self.spend(address, Activity::TransferCode) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn guessers_are_stopped_and_their_classmate_is_not() {
        let limits = Limits::new(true);
        let tries_granted = || {
            let player = PlayerId::generate();
            (0..20).filter(|_| limits.spend_on_transfer_code(player, Address::LOOPBACK).is_ok()).count()
        };
        assert_eq!(tries_granted(), 10);
        let later: Vec<usize> = (0..500).map(|_| tries_granted()).collect();
        assert!(later.iter().sum::<usize>() < 1600, "the address ran out");
        assert!(later.iter().all(|&granted| granted > 0));
    }
}
