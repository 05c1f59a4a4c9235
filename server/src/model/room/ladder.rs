//! Games against the ladder's bots, and which of them count.

use std::fmt;

use mangala_engine::{Level, Rung, Seat};
use mangala_protocol::Reason;
use serde::{Deserialize, Serialize};

use super::{Game, Room};
use crate::model::ids::PlayerId;

/// It is stored as its level's name if it has one, and otherwise as `rung-N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Bot(pub Rung);

/// One go at a game. Each take-back opens a new round of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Attempt {
    pub first_round: u32,
    /// It began at another game's position.
    pub from_position: bool,
}

impl Bot {
    pub const MASTER: Bot = Bot::of(Level::Master);

    pub const fn of(level: Level) -> Bot {
        Bot(Rung::of(level))
    }
}

impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.nearest_level() {
            level if Bot::of(level) == *self => level.fmt(f),
            _ => write!(f, "rung-{}", self.0),
        }
    }
}

impl From<Bot> for String {
    fn from(bot: Bot) -> String {
        bot.to_string()
    }
}

impl TryFrom<String> for Bot {
    type Error = &'static str;

    fn try_from(stored: String) -> Result<Bot, Self::Error> {
        Rung::ALL.into_iter().map(Bot).find(|bot| bot.to_string() == stored).ok_or("no such bot")
    }
}

impl Room {
    /// The player, their opponent and the latest game, if that has ended and counts on the ladder.
    pub fn ladder_game(&self) -> Option<(PlayerId, Rung, &Game)> {
        let (player, Bot(rung)) = (self.players()[Seat::Zero]?, self.seats[Seat::One]?.bot()?);
        let game = self.game.as_ref()?;
        let was_played = matches!(game.result?.reason, Reason::Stones | Reason::Resign) && game.both_have_moved();
        (was_played && !self.attempt.from_position).then_some((player, rung, game))
    }
}
