//! What reaches a browser through its push service.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A push message, once decrypted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct PushMessage {
    pub cause: CallCause,
    pub room: String,
    /// The other player's.
    pub name: String,
    /// As `subscribe_push` gave it.
    pub language: String,
    /// A message replaces an earlier one with the same tag.
    pub tag: String,
}

/// Why a player is worth calling back to the site.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum CallCause {
    Guest,
    Challenge,
    /// It has become their turn in a slow game.
    Move,
    /// Their clock in a slow game is nearly out.
    ClockLow,
}
