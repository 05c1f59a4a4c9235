//! The players that a browser holds. `docs/clients/identity.md` is the manual.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Person;

/// A player as a device holds them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct SavedPlayer {
    pub token: String,
    pub id: String,
}

/// The body of `POST /api/device/cookie`. An empty one only reads the cookie.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct DeviceChange {
    /// Added, unless the cookie has them.
    #[ts(optional)]
    pub keep: Option<Vec<SavedPlayer>>,
    /// Added, and made the one who is playing.
    #[ts(optional)]
    pub play: Option<SavedPlayer>,
    /// Tokens to take out, even if `keep` has them.
    #[ts(optional)]
    pub remove: Option<Vec<String>>,
    #[ts(optional)]
    pub forget: Option<bool>,
}

/// What the cookie holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct DeviceView {
    /// The latest to play first.
    pub players: Vec<SavedPlayer>,
    /// `null` after a sign-out, until someone is chosen.
    pub playing: Option<SavedPlayer>,
    /// Whether the players are forgotten when the browser closes.
    pub forget: bool,
}

/// `POST /api/device/players` takes a list of these, and answers with a `TokenOwner` for each.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct TokenQuery {
    pub token: String,
    /// Whose the token was, if that is known. Without it, a dead token is only `unknown`.
    #[ts(optional)]
    pub id: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "status", rename_all = "snake_case")]
pub enum TokenOwner {
    Known {
        player: Person,
    },
    /// The player is still there, with another token.
    Replaced,
    Deleted,
    /// Nobody's, or a visitor's who never played and has been forgotten.
    Unknown,
}
