use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Pit, Seat};

/// A pit or a store, numbered in sowing order: seat 0's pits are 0 to 5 and its store 6, seat 1's 7 to 12 and 13.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(into = "u8", try_from = "u8")]
pub struct Hole(u8);

const PER_SEAT: u8 = 7;

impl Hole {
    pub(crate) const COUNT: usize = 2 * PER_SEAT as usize;

    pub fn pit(seat: Seat, pit: Pit) -> Hole {
        Hole(u8::from(seat) * PER_SEAT + pit.number() - 1)
    }

    pub fn store(seat: Seat) -> Hole {
        Hole(u8::from(seat) * PER_SEAT + PER_SEAT - 1)
    }

    pub fn owner(self) -> Seat {
        if self.0 < PER_SEAT { Seat::Zero } else { Seat::One }
    }

    /// Which of its owner's pits this is; `None` for a store.
    pub fn as_pit(self) -> Option<Pit> {
        Pit::ALL.get(usize::from(self.0 % PER_SEAT)).copied()
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// The hole that `mover` sows into next: counterclockwise, skipping the opponent's store.
    pub(crate) fn next(self, mover: Seat) -> Hole {
        let next = Hole((self.0 + 1) % (2 * PER_SEAT));
        if next == Hole::store(!mover) { next.next(mover) } else { next }
    }
}

impl From<Hole> for u8 {
    fn from(hole: Hole) -> u8 {
        hole.0
    }
}

impl TryFrom<u8> for Hole {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Hole, Self::Error> {
        if usize::from(number) < Hole::COUNT { Ok(Hole(number)) } else { Err("the holes are 0 to 13") }
    }
}
