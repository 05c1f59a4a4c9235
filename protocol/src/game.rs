//! Games, running or finished, as the archive gives them.

use mangala_engine::{BySeat, Level, Pit, Rung, Seat, Variant};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{BoardView, MoveView, RoomKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct GameResult {
    /// `null` for a draw, and for a game that was taken back, abandoned or stopped.
    pub winner: Option<Seat>,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Stones,
    Timeout,
    Resign,
    /// A move was taken back, and play went on in a new game.
    TakenBack,
    /// A game with no clock that nobody came back to.
    Abandoned,
    /// Its match was called off, as by a tournament's organiser.
    Stopped,
}

/// Who holds a seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Person {
    pub id: String,
    pub name: String,
    pub bot: Option<Level>,
    /// A bot's place on the ladder. `bot` is the level nearest to it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub rung: Option<Rung>,
    /// The generated name under which strangers meet them.
    #[serde(default)]
    pub alias: String,
    /// `name` is the one that they keep for friends, and the receiver is one. Otherwise a page should show `alias`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub known: bool,
    /// Their identity no longer exists.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub deleted: bool,
}

/// `GET /api/games/GAME`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct GameRecord {
    pub game: String,
    pub variant: Variant,
    pub kind: RoomKind,
    pub players: BySeat<Person>,
    pub first: Seat,
    pub moves: Vec<Pit>,
    pub stores: BySeat<u8>,
    pub result: Option<GameResult>,
    /// Milliseconds since 1970.
    pub started_at: i64,
}

/// `GET /api/games/GAME/replay`: the record, with every board and sowing worked out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Replay {
    pub record: GameRecord,
    pub start: BoardView,
    pub plies: Vec<MoveView>,
}

/// A row of "my games".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct GameSummary {
    pub game: String,
    pub room: String,
    pub variant: Variant,
    pub kind: RoomKind,
    pub you: Seat,
    pub players: BySeat<Person>,
    /// The final stores; `null` while the game runs, as is `result`.
    pub stores: Option<BySeat<u8>>,
    pub result: Option<GameResult>,
    pub started_at: i64,
}
