//! Names, reports and the host's page. `docs/clients/safety.md` is the manual.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What a player's own `name` is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum NameKind {
    #[default]
    Alias,
    /// Typed, and given only to friends.
    Private,
    /// Typed with `rename` or `hello`, and given to anyone.
    Public,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ReportCause {
    Name,
    Cheating,
    Stalling,
}

/// `GET /api/admin`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct AdminView {
    pub health: Health,
    /// The open ones, newest first.
    pub reports: Vec<ReportedPlayer>,
    /// Newest first.
    pub actions: Vec<PastAction>,
    /// The last 30, oldest first.
    pub days: Vec<DayCounts>,
    /// Whether the server is in desktop mode.
    pub desktop: bool,
}

/// `GET /api/admin/desktop`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct DesktopView {
    /// What pupils open, the likeliest first.
    pub addresses: Vec<String>,
    /// How many other addresses have a socket open.
    pub devices: u32,
    pub data_dir: String,
    /// Whether this request came from the server's own computer, as a backup or a stop must.
    pub is_local: bool,
    pub operator: Operator,
}

/// Who runs the site, as the privacy notice says; empty where it doesn't. `POST /api/admin/desktop/operator`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Operator {
    pub name: String,
    pub contact: String,
}

/// `POST /api/admin/desktop/backup`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct SavedBackup {
    pub file: String,
    /// How many rooms and tournaments in it are damaged.
    pub damaged: u32,
}

/// `uptime_seconds` and `failed_jobs` are those of the node that answered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Health {
    /// Whether the database can be written.
    pub storage: bool,
    /// Whether the machine's date can be trusted.
    pub date: bool,
    /// Whether the privacy notice says who runs the site and how to reach them.
    pub notice: bool,
    pub damaged_rooms: u32,
    pub failed_jobs: u64,
    pub online: u32,
    pub uptime_seconds: u64,
    pub version: String,
}

/// `GET /api/admin/players/PLAYER`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct AdminPlayer {
    pub id: String,
    pub alias: String,
    pub typed_name: Option<String>,
    /// Off the leaderboard.
    pub unlisted: bool,
    /// Kept from playing strangers.
    pub barred: bool,
}

/// The open reports about one player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ReportedPlayer {
    pub player: AdminPlayer,
    pub causes: Vec<CauseCount>,
    /// Their latest games with those who reported them.
    pub games: Vec<String>,
    /// Of the latest report, in milliseconds since 1970.
    pub at: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct CauseCount {
    pub cause: ReportCause,
    pub reporters: u32,
}

/// The body of `POST /api/admin/actions`. One that would change nothing is not recorded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum AdminAction {
    ResetName {
        player: String,
    },
    Unlist {
        player: String,
    },
    Bar {
        player: String,
    },
    /// Closes the open reports about the player.
    Dismiss {
        player: String,
    },
    /// Makes every public typed name private.
    HideNames,
    Undo {
        action: i64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ActionKind {
    ResetName,
    Unlist,
    Bar,
    Dismiss,
    HideNames,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct PastAction {
    pub id: i64,
    pub at: i64,
    pub action: ActionKind,
    pub player: Option<AdminPlayer>,
    /// The name that was reset.
    pub old_name: Option<String>,
    pub undone: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct DayCounts {
    /// In UTC, such as `2026-03-01`.
    pub day: String,
    pub players: u32,
    pub games: u32,
    /// Searches that were told that nobody had come.
    pub unmatched: u32,
}

/// `POST /api/admin/key`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct AdminKey {
    pub key: String,
}
