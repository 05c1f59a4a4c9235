//! A socket that a class's card has opened.

use std::collections::HashSet;

use parking_lot::Mutex;

use crate::model::ids::RoomCode;

pub struct Card {
    pub token_hash: String,
    /// The player is the pupil's own, and not the one that the class made.
    pub is_linked: bool,
    /// The rooms outside the class that this token has joined.
    pub visits: Mutex<HashSet<RoomCode>>,
}
