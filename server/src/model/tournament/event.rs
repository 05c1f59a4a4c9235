//! What is stored. These are a file format: a released event must read the same for ever, so add, and never change.
//!
//! Entrants' names are skipped: the store keeps them in rows of their own, where they can be erased.

use std::ops::Not;

use mangala_engine::BySeat;
use serde::{Deserialize, Serialize};

use super::stored;
use crate::model::ids::{ClassId, PersonalCode, PlayerId, PupilId, RoomCode};

/// A `board` with no `round` beside it is in the latest round.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Created {
        key_hash: String,
    },
    Configured(stored::Settings),
    BatchAdded(String),
    Entered {
        entrant: u32,
        #[serde(skip)]
        name: String,
        code: PersonalCode,
        /// They typed their own name.
        #[serde(default, skip_serializing_if = "Not::not")]
        by_name: bool,
    },
    /// The player is now this entrant, and no other.
    Claimed {
        entrant: u32,
        player: PlayerId,
    },
    Renamed {
        entrant: u32,
        #[serde(skip)]
        name: String,
    },
    /// The entrant is nobody's, until their personal code is used.
    Released {
        entrant: u32,
    },
    /// The store blanks an entrant's when they are removed.
    DetailsSet {
        entrant: u32,
        school: Option<String>,
        category: Option<String>,
    },
    SchoolRulesSet {
        counted: u32,
        keep_apart: bool,
    },
    WithdrawnSet {
        entrant: u32,
        withdrawn: bool,
    },
    Removed {
        entrant: u32,
    },
    RoundStarted {
        wooden: bool,
        /// The first round's holds for the whole tournament.
        #[serde(default, skip_serializing_if = "Not::not")]
        by_the_book: bool,
    },
    RoundCancelled,
    /// Adds a board, or replaces a bye.
    Paired {
        board: u32,
        first: u32,
        second: Option<u32>,
    },
    RoomOpened {
        board: u32,
        room: RoomCode,
    },
    /// The board's room was played to its end.
    MatchEnded {
        board: u32,
        sets: BySeat<f64>,
    },
    /// A result that the organiser entered, or a forfeit by withdrawal.
    ResultSet {
        round: u32,
        board: u32,
        result: Option<stored::BoardResult>,
    },
    EndedEarly(bool),
    MadeForClasses(Vec<ClassId>),
    PupilSet {
        entrant: u32,
        pupil: PupilId,
    },
    Deleted,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stored_events_keep_their_form() {
        for stored in [
            r#"{"created":{"key_hash":"00ff"}}"#,
            r#"{"configured":{"name":"5-A","format":"round_robin","variant":"mangala","sets":5,"move_seconds":60,"rounds":null,"open":true}}"#,
            r#"{"batch_added":"x"}"#,
            r#"{"entered":{"entrant":1,"code":"b3cd5-x8wq2"}}"#,
            r#"{"claimed":{"entrant":1,"player":"019b5a3c7e2f7c1a9d3b5f6071829304"}}"#,
            r#"{"renamed":{"entrant":1}}"#,
            r#"{"entered":{"entrant":1,"code":"b3cd5-x8wq2","by_name":true}}"#,
            r#"{"released":{"entrant":1}}"#,
            r#"{"details_set":{"entrant":1,"school":"Gazi","category":null}}"#,
            r#"{"school_rules_set":{"counted":3,"keep_apart":true}}"#,
            r#"{"round_started":{"wooden":false,"by_the_book":true}}"#,
            r#"{"withdrawn_set":{"entrant":1,"withdrawn":true}}"#,
            r#"{"removed":{"entrant":1}}"#,
            r#"{"round_started":{"wooden":false}}"#,
            r#""round_cancelled""#,
            r#"{"paired":{"board":1,"first":2,"second":null}}"#,
            r#"{"room_opened":{"board":1,"room":"k7m2p-9rt4b"}}"#,
            r#"{"match_ended":{"board":1,"sets":[2.5,0.5]}}"#,
            r#"{"result_set":{"round":1,"board":1,"result":{"kind":"played","sets":[1.0,0.0]}}}"#,
            r#"{"result_set":{"round":1,"board":1,"result":{"kind":"forfeit","absent":[true,false]}}}"#,
            r#"{"ended_early":true}"#,
            r#"{"made_for_classes":["019b5a3c7e2f7c1a9d3b5f6071829306"]}"#,
            r#"{"pupil_set":{"entrant":1,"pupil":"019b5a3c7e2f7c1a9d3b5f6071829307"}}"#,
            r#""deleted""#,
        ] {
            let event: Event = serde_json::from_str(stored).unwrap();
            assert_eq!(serde_json::to_string(&event).unwrap(), stored);
        }
    }
}
