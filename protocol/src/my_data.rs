//! All that the site holds about one player. Times are milliseconds since 1970.

use mangala_engine::{Pit, Seat, Variant};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{ActionKind, GameSummary, Learning, Membership, NameKind, Person, RatedGame, RatingView, ReportCause};

/// One part. The whole is the first, with the lists of each later part added to its own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct MyData {
    /// Only in the first part.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub account: Option<Account>,
    /// Only in the first part.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub learning: Option<Learning>,
    pub games: Vec<PlayedGame>,
    pub rated_games: Vec<RatingChange>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Account {
    pub player: Person,
    pub name_is: NameKind,
    pub created_at: i64,
    /// The start of the last day on which they were counted as a visitor.
    pub seen_at: i64,
    pub unlisted: bool,
    pub barred: bool,
    pub ratings: Vec<RatingView>,
    pub blocks: Vec<Person>,
    pub reports_sent: Vec<SentReport>,
    /// What the site's host has done about them.
    pub host_actions: Vec<HostAction>,
    /// The games that they have lately walked out of.
    pub walk_outs: Vec<String>,
    pub push_endpoints: Vec<String>,
    pub tournaments: Vec<TournamentEntry>,
    /// Present for someone in a class.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub pupil: Option<Membership>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct PlayedGame {
    #[serde(flatten)]
    pub summary: GameSummary,
    pub first: Seat,
    pub moves: Vec<Pit>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct RatingChange {
    pub variant: Variant,
    #[serde(flatten)]
    pub game: RatedGame,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct SentReport {
    pub player: String,
    pub cause: ReportCause,
    pub at: i64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct HostAction {
    pub action: ActionKind,
    pub at: i64,
    pub old_name: Option<String>,
    pub undone: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct TournamentEntry {
    pub tournament: String,
    pub title: String,
    /// The player's name in its list.
    pub entered_as: String,
    pub school: Option<String>,
    pub category: Option<String>,
}
