//! A change to a tournament that has been decided but not yet stored.

use std::ops::Deref;

use mangala_engine::BySeat;
use mangala_protocol::{ErrorCode, Refusal};

use super::{Event, Tournament};
use crate::model::ids::RoomCode;
use crate::model::refusal::refuse;

pub type Outcome<T = ()> = Result<T, Refusal>;

/// A copy of a tournament and the events made on it, so that each step of a decision sees the steps before.
/// One that met a refusal is thrown away.
pub struct Draft {
    pub after: Tournament,
    pub events: Vec<Event>,
}

impl Draft {
    pub fn new(before: &Tournament) -> Draft {
        Draft { after: before.clone(), events: Vec::new() }
    }

    /// Takes the score of a room's match, unless its board has a result already or has another room by now.
    pub fn end_match(&mut self, room: &RoomCode, sets: BySeat<f64>) -> Outcome {
        let board = self.unfinished().find(|board| board.room.as_ref() == Some(room)).map(|board| board.number);
        board.map_or(Ok(()), |board| self.push(Event::MatchEnded { board, sets }))
    }

    pub(super) fn push(&mut self, event: Event) -> Outcome {
        self.after.apply(&event).or_else(|fault| refuse(ErrorCode::Unavailable, fault.to_string()))?;
        self.events.push(event);
        Ok(())
    }

    /// Gives a room to each board that is to be played online and has none.
    pub(super) fn open_rooms(&mut self) -> Outcome {
        let online = self.rounds.last().is_some_and(|round| !round.wooden);
        let roomless = self.unfinished().filter(|board| online && board.room.is_none());
        let opened: Vec<Event> =
            roomless.map(|board| Event::RoomOpened { board: board.number, room: RoomCode::generate() }).collect();
        opened.into_iter().try_for_each(|event| self.push(event))
    }
}

impl Deref for Draft {
    type Target = Tournament;

    fn deref(&self) -> &Tournament {
        &self.after
    }
}
