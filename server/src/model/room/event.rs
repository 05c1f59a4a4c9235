//! What is stored. These are a file format: a released event must read the same for ever, so add, and never change.

use mangala_engine::{Pit, Seat, Variant};
use serde::{Deserialize, Serialize};

use super::{Bot, Kind, MatchFormat, Terms};
use crate::model::ids::{GameId, PlayerId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Created(Settings),
    Seated {
        seat: Seat,
        who: Occupant,
    },
    Unseated(Seat),
    PreviewsSet(bool),
    TermsSet(Terms),
    /// An invite that nobody took up, or whose host is no more.
    Expired,
    /// Opens the next round, with `kept` already played.
    Started {
        game: GameId,
        first: Seat,
        kept: Vec<Pit>,
        /// It would be rated, but its players have had their rated games against each other for the day.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        repeat: bool,
    },
    Moved(Pit),
    Resigned(Seat),
    TimedOut(Seat),
    TakenBack,
    Abandoned,
    RematchOffered(Seat),
    RematchCleared,
    /// Calls off a match, and its set if one is being played.
    Stopped,
    /// A waiting room that its host withdrew, or that the challenged player declined.
    Cancelled(Seat),
    /// Calls off a game before both have moved.
    Aborted(Seat),
    /// Gives the match to this seat, whose opponent has gone.
    Claimed(Seat),
    /// A slow game's clock is nearly out. It is in the log so that the mover is warned once, whichever nodes notice.
    ClockWarned,
}

impl Event {
    /// This event, with any game that it starts marked as a repeat.
    pub fn into_repeat(self) -> Event {
        match self {
            Event::Started { game, first, kept, .. } => Event::Started { game, first, kept, repeat: true },
            other => other,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub variant: Variant,
    pub kind: Kind,
    /// The clock of each ply, if there is one.
    pub move_ms: Option<u32>,
    pub previews: bool,
    /// Set where the rounds are the sets of a match.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<MatchFormat>,
    /// Set in a slow game, whose `move_ms` is this many days.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub days: Option<u8>,
    /// The only player who may take the guest's seat.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub challenged: Option<PlayerId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class_board: Option<ClassBoard>,
}

/// How a class came to have a board.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ClassBoard {
    /// By "Pair everyone".
    Paired,
    Tournament,
}

impl Settings {
    /// A room with no clock, that plays single games.
    pub fn new(variant: Variant, kind: Kind) -> Settings {
        let previews = kind.starts_with_previews();
        Settings {
            variant,
            kind,
            move_ms: None,
            previews,
            format: None,
            days: None,
            challenged: None,
            class_board: None,
        }
    }

    pub fn with(self, Terms { move_ms, format, days }: Terms) -> Settings {
        Settings { move_ms: Some(move_ms), format, days, ..self }
    }
}

/// Who holds a seat. Names are not in the log, so that they can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Occupant {
    Player(PlayerId),
    Bot(Bot),
}

impl Occupant {
    pub fn player(self) -> Option<PlayerId> {
        match self {
            Occupant::Player(id) => Some(id),
            Occupant::Bot(_) => None,
        }
    }

    pub fn bot(self) -> Option<Bot> {
        match self {
            Occupant::Player(_) => None,
            Occupant::Bot(bot) => Some(bot),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stored_events_keep_their_form() {
        for stored in [
            r#"{"created":{"variant":"kalah-strict","kind":"invite","move_ms":60000,"previews":false}}"#,
            r#"{"seated":{"seat":0,"who":"019b5a3c7e2f7c1a9d3b5f6071829304"}}"#,
            r#"{"seated":{"seat":1,"who":"hard"}}"#,
            r#"{"seated":{"seat":1,"who":"rung-11"}}"#,
            r#"{"unseated":1}"#,
            r#"{"previews_set":true}"#,
            r#"{"terms_set":{"move_ms":30000,"format":{"sets":3,"decisive":false}}}"#,
            r#""expired""#,
            r#"{"started":{"game":"019b5a3c7e2f7c1a9d3b5f6071829305","first":1,"kept":[4,1]}}"#,
            r#"{"started":{"game":"019b5a3c7e2f7c1a9d3b5f6071829305","first":0,"kept":[],"repeat":true}}"#,
            r#"{"moved":4}"#,
            r#"{"resigned":0}"#,
            r#"{"timed_out":1}"#,
            r#""taken_back""#,
            r#""abandoned""#,
            r#"{"rematch_offered":0}"#,
            r#""rematch_cleared""#,
            r#""stopped""#,
            r#"{"created":{"variant":"mangala","kind":"invite","move_ms":86400000,"previews":false,"days":1,"challenged":"019b5a3c7e2f7c1a9d3b5f6071829304"}}"#,
            r#"{"terms_set":{"move_ms":259200000,"format":null,"days":3}}"#,
            r#"{"created":{"variant":"kalah","kind":"tournament","move_ms":60000,"previews":false,"class_board":"paired"}}"#,
            r#"{"cancelled":1}"#,
            r#"{"aborted":0}"#,
            r#"{"claimed":0}"#,
            r#""clock_warned""#,
        ] {
            let event: Event = serde_json::from_str(stored).unwrap();
            assert_eq!(serde_json::to_string(&event).unwrap(), stored);
        }
    }
}
