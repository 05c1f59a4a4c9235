use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::RequestId;

/// Why a request was refused. Where several apply, the first here is sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ErrorCode {
    RateLimited,
    BadMessage,
    HelloRequired,
    UnsupportedProtocol,
    RoomNotFound,
    GameNotFound,
    PlayerNotFound,
    PuzzleNotFound,
    NotAPlayer,
    /// The room is of a kind, or the sender in a seat, that can't do this.
    NotAllowed,
    /// The engine helps nobody who has a game running against a person.
    GameRunning,
    Stale,
    WrongStatus,
    NotYourTurn,
    IllegalMove,
    /// No tournament has this code, and no entrant either.
    TournamentNotFound,
    /// The key is not this tournament's.
    NotOrganiser,
    EntrantNotFound,
    BoardNotFound,
    EntryClosed,
    TournamentOver,
    TournamentFull,
    NameRequired,
    NameTooLong,
    /// A board of the current round has no result yet.
    RoundUnfinished,
    TooFewEntrants,
    /// No match of this tournament could end so.
    BadResult,
    /// A knockout match can't be drawn.
    NeedsWinner,
    /// A later round was paired from this result; cancel that round first.
    RoundClosed,
    Unavailable,
    /// No class has this link.
    ClassNotFound,
    /// The class has no such pupil, or no card has this code.
    PupilNotFound,
    ClassFull,
}

/// A refused request. It changed nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Refusal {
    pub code: ErrorCode,
    /// The cause, in English, for a programmer. A page shows its own words for the code.
    pub message: String,
    /// Set with `room_not_found` for an invite that nobody took up in time.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub expired: Option<bool>,
    /// The `type` of the refused message, where it could be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub request: Option<String>,
    /// The room that the refused message named.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub room: Option<String>,
    /// The `id` of the refused message.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub id: Option<RequestId>,
    /// A narrower cause than the code gives, for a page to put in its own words. Later releases may add others.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub cause: Option<String>,
    /// How long until the same request can succeed, where that is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub retry_after_ms: Option<u32>,
}

impl Refusal {
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Refusal {
        Refusal {
            code,
            message: message.into(),
            expired: None,
            request: None,
            room: None,
            id: None,
            cause: None,
            retry_after_ms: None,
        }
    }
}
