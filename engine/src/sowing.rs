use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Hole, Pit, Seat, Variant};

/// What one ply did, in the order that a board shows it: lift, sow along [`Sowing::path`], capture, sweep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sowing {
    pub seat: Seat,
    pub pit: Pit,
    /// The stones lifted from the pit.
    pub stones: u8,
    /// Where the first stone fell: in Mangala, usually the chosen pit itself.
    pub first: Hole,
    /// Where the last stone fell.
    pub last: Hole,
    /// Whether the same seat moves next. Never at the end of the game.
    pub again: bool,
    pub capture: Option<Capture>,
    /// Set when the game ended with stones left in a row.
    pub sweep: Option<Sweep>,
}

/// Stones that the last stone sent to the mover's store.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capture {
    pub rule: CaptureRule,
    /// The pit emptied beside the last stone's own, under [`CaptureRule::Across`].
    pub across: Option<Hole>,
    pub stones: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum CaptureRule {
    /// The last stone made an opposing pit even.
    Even,
    /// The last stone fell in an own empty pit, and took the stones across.
    Across,
    /// The last stone fell in an own empty pit with nothing across, and went to the store alone.
    Alone,
}

/// The last row's way into a store at the end of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Sweep {
    /// Whose row it was.
    pub from: Seat,
    /// Whose store it went to.
    pub to: Seat,
    pub stones: u8,
}

impl Sowing {
    /// Starts a sowing. Only its path is set: the caller fills in `last`, `again`, `capture` and `sweep`.
    pub(crate) fn lift(variant: Variant, seat: Seat, pit: Pit, stones: u8) -> Sowing {
        let source = Hole::pit(seat, pit);
        let first = if variant.leaves_first_stone() && stones > 1 { source } else { source.next(seat) };
        Sowing { seat, pit, stones, first, last: first, again: false, capture: None, sweep: None }
    }

    /// The hole that each stone fell into, in order.
    pub fn path(&self) -> impl Iterator<Item = Hole> + use<> {
        let seat = self.seat;
        std::iter::successors(Some(self.first), move |hole| Some(hole.next(seat))).take(self.stones.into())
    }

    /// The stones captured, without the final sweep.
    pub fn captured(&self) -> u8 {
        self.capture.map_or(0, |capture| capture.stones)
    }

    /// The pits that the capture emptied.
    pub fn emptied(&self) -> impl Iterator<Item = Hole> + use<> {
        let last = self.last;
        self.capture.into_iter().flat_map(move |capture| std::iter::once(last).chain(capture.across))
    }
}
