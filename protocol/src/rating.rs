//! Ratings, players' pages and the leaderboard.

use mangala_engine::Variant;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Person;

/// `GET /api/players/PLAYER`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Profile {
    pub player: Person,
    /// Of every game against a person on another device, rated or not.
    pub record: Results,
    /// Each rule set in which they have a rating, the most played first.
    pub ratings: Vec<RatingView>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Results {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct RatingView {
    pub variant: Variant,
    pub rating: i32,
    pub provisional: bool,
    pub record: Results,
    /// Oldest first. A long history is thinned evenly, and always ends at the present rating.
    pub history: Vec<RatingPoint>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct RatingPoint {
    /// The rating is the one after this many games.
    pub games: u32,
    pub rating: i32,
}

/// `GET /api/players/PLAYER/games`, newest first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct RatedGames {
    pub games: Vec<RatedGame>,
    /// Send it as `before` for the next page; `null` on the last.
    pub next: Option<u32>,
}

/// Anyone may read this, so it never names the game's room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct RatedGame {
    pub game: String,
    pub opponent: Person,
    /// `null` for a draw.
    pub won: Option<bool>,
    /// The rating after the game, and how far the game moved it.
    pub rating: i32,
    pub change: i32,
    pub ended_at: i64,
}

/// `GET /api/leaderboard`, best first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Leaderboard {
    pub variant: Variant,
    pub leaders: Vec<Leader>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Leader {
    pub id: String,
    pub name: String,
    #[serde(default)]
    pub alias: String,
    pub rating: i32,
    pub games: u32,
}
