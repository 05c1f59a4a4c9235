//! Glicko-2, with each game a rating period of its own, so that a result shows at once.

#[cfg(test)]
mod rings;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::hash::Hash;

use mangala_protocol::Results;
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};

use crate::model::time::{DAY, Millis};

/// A rating whose deviation is above this is provisional.
const SETTLED_DEVIATION: f64 = 110.0;
/// This long without a game adds as much deviation as a rating period with no games.
const IDLE_PERIOD: Millis = 5 * DAY;
/// Rating points to one unit of Glicko-2's own scale, on which volatility is measured.
const SCALE: f64 = 173.7178;
const CONFIG: Glicko2Config = Glicko2Config { tau: 0.5, convergence_tolerance: 1e-6 };

/// The leaderboard asks for this many different opponents among a player's latest rated games.
pub const OPPONENTS_TO_BE_LISTED: u32 = 5;
pub const LATEST_GAMES: u32 = 20;
/// How long after their last rated game a player stays on the leaderboard.
pub const LISTED_FOR: Millis = 30 * DAY;

/// How many different people the [`LATEST_GAMES`] were against.
pub fn different_opponents(oldest_first: &[impl Eq + Hash]) -> u32 {
    oldest_first.iter().rev().take(LATEST_GAMES as usize).collect::<HashSet<_>>().len() as u32
}

/// A player's rating in one rule set, as their last rated game left it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rating {
    pub glicko: Glicko2Rating,
    pub record: Results,
    pub rated_at: Millis,
    /// Their [`different_opponents`].
    pub opponents: u32,
}

impl Rating {
    pub fn points(&self) -> i32 {
        self.glicko.rating.round() as i32
    }

    pub fn games(&self) -> u32 {
        self.record.wins + self.record.draws + self.record.losses
    }

    /// When time away will have made this rating provisional; `None` if it never was settled.
    fn settled_until(&self) -> Option<Millis> {
        let spare = SETTLED_DEVIATION.powi(2) - self.glicko.deviation.powi(2);
        (spare > 0.0).then(|| self.rated_at.saturating_add((spare / self.variance_a_milli()) as Millis))
    }

    pub fn is_provisional(&self, now: Millis) -> bool {
        self.settled_until().is_none_or(|until| until <= now)
    }

    /// When this rating leaves the leaderboard unless its player plays again; `None` if it has no place there.
    pub fn listed_until(&self) -> Option<Millis> {
        let settled_until = self.settled_until().filter(|_| self.opponents >= OPPONENTS_TO_BE_LISTED)?;
        Some(settled_until.min(self.rated_at.saturating_add(LISTED_FOR)))
    }

    /// This rating after one rating period, in which it met each of these opponents.
    pub fn after(&self, games: &[(Rating, Outcomes)], now: Millis) -> Rating {
        let mut record = self.record;
        for (_, outcome) in games {
            match outcome {
                Outcomes::WIN => record.wins += 1,
                Outcomes::DRAW => record.draws += 1,
                Outcomes::LOSS => record.losses += 1,
            }
        }
        let games: Vec<_> = games.iter().map(|(opponent, outcome)| (opponent.rested(now), *outcome)).collect();
        Rating { glicko: glicko2_rating_period(&self.rested(now), &games, &CONFIG), record, rated_at: now, ..*self }
    }

    /// The deviation grows with time away, up to a newcomer's.
    fn rested(&self, now: Millis) -> Glicko2Rating {
        let variance = self.glicko.deviation.powi(2) + self.variance_a_milli() * (now - self.rated_at).max(0) as f64;
        Glicko2Rating { deviation: variance.sqrt().min(Glicko2Rating::new().deviation), ..self.glicko }
    }

    fn variance_a_milli(&self) -> f64 {
        (self.glicko.volatility * SCALE).powi(2) / IDLE_PERIOD as f64
    }
}
