//! How fast a socket may send messages.
//!
//! Each has a modest rate of its own, and beyond that borrows from its address. So an address's total is bounded
//! however many sockets it opens, and yet one pupil's flood never costs a classmate a move.

use std::time::Duration;

use super::{Allowance, Rate};
use crate::model::time::Millis;

const OWN: Rate = Rate { burst: 30, every_ms: 250 };
const MAX: Rate = Rate { burst: 400, every_ms: 20 };
/// A long message counts once more for each this many bytes.
const BYTES_A_MESSAGE: usize = 512;

/// How long a refused socket waits to be read again: briefly if it floods alone, and long if its whole address does.
const SHORT_PAUSE: Duration = Duration::from_millis(2);
const LONG_PAUSE: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct MessageRate {
    own: Allowance,
    max: Allowance,
}

impl MessageRate {
    /// Counts a message. `borrow` spends from the address's allowance, and the error is the pause.
    pub(super) fn spend(
        &mut self,
        bytes: usize,
        now: Millis,
        borrow: impl FnOnce(u32) -> bool,
    ) -> Result<(), Duration> {
        let weight = 1 + (bytes / BYTES_A_MESSAGE) as u32;
        if !self.own.spend_many(OWN, weight, now) && !borrow(weight) {
            return Err(LONG_PAUSE);
        }
        if self.max.spend_many(MAX, weight, now) { Ok(()) } else { Err(SHORT_PAUSE * weight) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOW: Millis = 1_000_000;

    fn granted(rate: &mut MessageRate, bytes: usize, address_has_some: bool) -> usize {
        (0..1000).filter(|_| rate.spend(bytes, NOW, |_| address_has_some).is_ok()).count()
    }

    #[test]
    fn a_socket_keeps_its_own_share_when_its_address_has_none_left() {
        let mut rate = MessageRate::default();
        assert_eq!(granted(&mut rate, 70, false), 30);
        assert_eq!(rate.spend(70, NOW, |_| false), Err(LONG_PAUSE));
        assert_eq!(rate.spend(70, NOW + 250, |_| unreachable!("nothing need be borrowed")), Ok(()));
    }

    #[test]
    fn borrowing_has_a_limit_which_long_messages_reach_sooner() {
        assert_eq!(granted(&mut MessageRate::default(), 70, true), 400);
        assert_eq!(granted(&mut MessageRate::default(), 16 * 1024, true), 13);
    }
}
