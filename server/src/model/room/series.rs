//! A match: a series of rounds, called sets, that are scored together. (`match` is a keyword.)

use mangala_engine::{BySeat, Seat};
use mangala_protocol::MatchView;
use serde::{Deserialize, Serialize};

/// Stored with the room's settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchFormat {
    pub sets: u32,
    /// A match that is level after its sets plays on, a set at a time.
    pub decisive: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub format: MatchFormat,
    /// The winner of each finished set; `None` for a draw.
    pub results: Vec<Option<Seat>>,
    /// Called off before it was decided.
    pub stopped: bool,
    /// Who claimed it after their opponent had gone.
    pub claimed_by: Option<Seat>,
}

impl Series {
    pub fn new(format: MatchFormat) -> Series {
        Series { format, results: Vec::new(), stopped: false, claimed_by: None }
    }

    pub fn sets_won(&self, seat: Seat) -> u32 {
        self.results.iter().filter(|&&winner| winner == Some(seat)).count() as u32
    }

    pub fn points(&self) -> BySeat<f64> {
        let draws = self.results.iter().filter(|winner| winner.is_none()).count();
        BySeat::from_fn(|seat| f64::from(self.sets_won(seat)) + draws as f64 / 2.0)
    }

    /// The seat that can no longer be caught, or that has claimed the match.
    pub fn winner(&self) -> Option<Seat> {
        let is_out_of_reach = |&seat: &Seat| self.sets_won(seat) > self.sets_won(!seat) + self.sets_left();
        self.claimed_by.or(Seat::BOTH.into_iter().find(is_out_of_reach))
    }

    pub fn is_over(&self) -> bool {
        self.stopped || self.winner().is_some() || self.sets_left() == 0 && !self.format.decisive
    }

    pub fn view(&self, next_set_ms: Option<u32>) -> MatchView {
        MatchView {
            sets: self.format.sets,
            points: self.points(),
            over: self.is_over(),
            winner: self.winner(),
            stopped: self.stopped,
            claimed: self.claimed_by.is_some(),
            results: self.results.clone(),
            next_set_ms,
        }
    }

    fn sets_left(&self) -> u32 {
        self.format.sets.saturating_sub(self.results.len() as u32)
    }
}

#[cfg(test)]
mod tests;
