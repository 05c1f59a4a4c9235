//! The whole state of a room. Every change sends all of it, so a client cannot fall behind.

use std::borrow::Cow;

use mangala_engine::{BySeat, Level, Pit, Rung, Seat, Variant};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{GameResult, Person, Steps};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct RoomView {
    /// The receiver's seat; `null` for a spectator. On one device, the seat to move.
    pub you: Option<Seat>,
    pub room: String,
    pub seq: u32,
    pub variant: Variant,
    pub kind: RoomKind,
    pub status: Status,
    pub players: BySeat<Option<PlayerView>>,
    pub round: u32,
    pub game: Option<String>,
    pub first: Option<Seat>,
    pub ply: u32,
    pub turn: Option<Seat>,
    pub pits: BySeat<[u8; 6]>,
    pub stores: BySeat<u8>,
    pub legal: Vec<Pit>,
    pub last: Option<Steps>,
    /// What each legal move would do; `null` where previews are off.
    pub previews: Option<Vec<Steps>>,
    /// What is left for this ply as the frame is sent.
    pub clock_ms: Option<u32>,
    /// The full clock of a ply; `null` in a room without one.
    pub move_ms: Option<u32>,
    pub result: Option<GameResult>,
    pub rematch: BySeat<bool>,
    pub wins: BySeat<u32>,
    /// How many spectators follow the room.
    pub watching: u32,
    /// By seat, the types of the requests that its player may send now. Later releases may list others.
    #[serde(default)]
    #[ts(type = "BySeat<Array<ClientMessage[\"type\"]>>")]
    pub can: BySeat<Vec<Cow<'static, str>>>,
    /// Whether this round counts for ratings once both have moved.
    #[serde(default)]
    pub rated: bool,
    /// This round is not rated only because its players have had their rated games against each other for the day.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub repeat: bool,
    /// A board at which a teacher has paired two pupils. It belongs to no tournament.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub paired: bool,
    /// In a slow game, the days for each move.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub days: Option<u8>,
    /// While a challenge waits, the only player who can take seat 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub challenged: Option<Person>,
    /// Present where the rounds are the sets of a match.
    #[serde(rename = "match", skip_serializing_if = "Option::is_none")]
    #[ts(rename = "match", optional)]
    pub series: Option<MatchView>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct MatchView {
    pub sets: u32,
    pub points: BySeat<f64>,
    pub over: bool,
    /// `null` until the match is over, for a draw, and when it was stopped.
    pub winner: Option<Seat>,
    /// The match was called off before it was decided.
    pub stopped: bool,
    /// The winner claimed it, after their opponent had gone.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub claimed: bool,
    /// The winner of each finished set; `null` for a draw.
    pub results: Vec<Option<Seat>>,
    /// Between sets, how long until the next starts by itself.
    pub next_set_ms: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Waiting,
    Playing,
    Finished,
}

/// How a room came about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RoomKind {
    Invite,
    /// Strangers, paired by the queue.
    Queue,
    Bot,
    /// Two people on one device.
    Local,
    /// A board of a tournament. Its seats are given out, and it has no rematch.
    Tournament,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct PlayerView {
    pub id: String,
    pub name: String,
    pub bot: Option<Level>,
    /// These four are as in a `Person`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub rung: Option<Rung>,
    #[serde(default)]
    pub alias: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub known: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub deleted: bool,
    pub online: bool,
    /// In this room's rule set; `null` before their first rated game.
    pub rating: Option<i32>,
    /// The rating is still uncertain.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub provisional: bool,
    /// How far this round moved the rating, once it has.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub rating_change: Option<i32>,
}
