//! Walking out of a game against a stranger, and the wait that comes of doing it often.

use super::{Context, Event, Kind, Room};
use crate::model::ids::PlayerId;
use crate::model::time::{DAY, MINUTE, Millis, SECOND};

/// Walk-outs are counted over this long.
pub const WALK_OUTS_COUNT_FOR: Millis = DAY;
/// So many cost nothing, since connections break and bells ring.
const FORGIVEN: usize = 2;
const FIRST_WAIT: Millis = 2 * MINUTE;
const LONGEST_WAIT: Millis = 30 * MINUTE;
/// A player who is there gets this long for a first move before an abort counts against them.
const TIME_TO_BEGIN: Millis = 20 * SECOND;

impl Room {
    /// Who has walked out, if `events` end this room's game in that way.
    pub fn walk_out(&self, events: &[Event], context: &Context) -> Option<PlayerId> {
        let game = self.game.as_ref().filter(|_| self.settings.kind == Kind::Queue)?;
        let mover = game.turn()?;
        let is_gone = !context.players.online[mover];
        let walked_out = match *events {
            [Event::TimedOut(_)] => is_gone || !game.both_have_moved(),
            [Event::Aborted(by)] => by == mover || is_gone || context.time.now - game.ply_since >= TIME_TO_BEGIN,
            _ => false,
        };
        self.players()[mover].filter(|_| walked_out)
    }
}

/// When a player with this many recent walk-outs may search again. Each further one doubles the wait.
pub fn may_search_at(walk_outs: usize, latest: Millis) -> Millis {
    match walk_outs.checked_sub(FORGIVEN + 1) {
        Some(doublings) => latest + (FIRST_WAIT << doublings.min(8)).min(LONGEST_WAIT),
        None => 0,
    }
}
