//! One round of a room.

use mangala_engine::{Pit, Position, Seat, Sowing, Variant};
use mangala_protocol::{GameResult, Reason};

use super::{BadLog, Event};
use crate::model::ids::GameId;
use crate::model::time::Millis;

#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub id: GameId,
    pub first: Seat,
    pub moves: Vec<Pit>,
    pub position: Position,
    pub last: Option<Sowing>,
    pub result: Option<GameResult>,
    /// When the current ply began, or the game ended.
    pub ply_since: Millis,
    /// The mover has been told that this ply's clock is nearly out.
    pub warned: bool,
}

impl Game {
    pub fn start(id: GameId, variant: Variant, first: Seat, kept: &[Pit], at: Millis) -> Result<Game, BadLog> {
        let position = Position::start(variant, first);
        let mut game =
            Game { id, first, moves: Vec::new(), position, last: None, result: None, ply_since: at, warned: false };
        kept.iter().try_for_each(|&pit| game.apply(&Event::Moved(pit), at))?;
        Ok(game)
    }

    /// Folds in an event of play. Events about the room around the game are passed over.
    pub fn apply(&mut self, event: &Event, at: Millis) -> Result<(), BadLog> {
        let ended = |winner, reason| Some(GameResult { winner, reason });
        let result = match *event {
            Event::Moved(pit) => {
                self.last = Some(self.position.play(pit).map_err(|_| BadLog("a move from an empty pit"))?);
                self.moves.push(pit);
                self.position.outcome().and_then(|outcome| ended(outcome.winner(), Reason::Stones))
            }
            Event::Resigned(seat) => ended(Some(!seat), Reason::Resign),
            Event::TimedOut(seat) => ended(Some(!seat), Reason::Timeout),
            Event::TakenBack => ended(None, Reason::TakenBack),
            Event::Abandoned => ended(None, Reason::Abandoned),
            Event::Aborted(_) => ended(None, Reason::Stopped),
            Event::Stopped if self.result.is_none() => ended(None, Reason::Stopped),
            _ => return Ok(()),
        };
        (self.ply_since, self.warned) = (at, false);
        match std::mem::replace(&mut self.result, result) {
            None => Ok(()),
            Some(_) => Err(BadLog("play after the end of a game")),
        }
    }

    /// The seat to move, while the game runs.
    pub fn turn(&self) -> Option<Seat> {
        self.result.is_none().then(|| self.position.turn())
    }

    pub fn ply(&self) -> u32 {
        self.moves.len() as u32
    }

    pub fn both_have_moved(&self) -> bool {
        self.plies().any(|(sowing, _)| sowing.seat != self.first)
    }

    pub fn opening(&self) -> Position {
        Position::start(self.position.variant(), self.first)
    }

    /// Each sowing so far, with the position after it.
    pub fn plies(&self) -> impl Iterator<Item = (Sowing, Position)> {
        self.moves.iter().scan(self.opening(), |position, &pit| Some((position.play(pit).ok()?, *position)))
    }
}
