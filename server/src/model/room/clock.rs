//! When time alone changes a room.

use mangala_protocol::Status;

use super::Room;
use crate::model::time::{DAY, HOUR, MINUTE, Millis, SECOND, SiteTime};

/// How long an invite waits for its guest. A slow game's guest may look at their messages only once a week.
const INVITE_LIFETIME: Millis = DAY;
const SLOW_INVITE_LIFETIME: Millis = 7 * DAY;
const PAIRED_BOARD_LIFETIME: Millis = 10 * MINUTE;
/// How long a game with no clock waits for its next move.
pub const ABANDON_AFTER: Millis = 30 * DAY;
/// What a slow clock has left at the least, after the site was down.
const SLOW_CLOCK_AFTER_OUTAGE: Millis = HOUR;
/// How far another node's idea of the time may be ahead of this one's.
const FUTURE_TOLERANCE: Millis = 5 * SECOND;
/// A slow game's mover is warned when one part in this many of the clock is left.
const WARNING_FRACTION: Millis = 8;

impl Room {
    /// When the clock runs out, if one is running: the mover's, or that of the break between two sets.
    pub fn clock_ends_at(&self, time: SiteTime) -> Option<Millis> {
        let game = self.game.as_ref().filter(|game| game.result.is_none() || self.is_between_sets())?;
        let whole = Millis::from(self.settings.move_ms?);
        let after_outage = if self.is_slow() { SLOW_CLOCK_AFTER_OUTAGE } else { whole };
        // A ply that began in the future was stored under a date that has since been put back.
        let since = if game.ply_since > time.now + FUTURE_TOLERANCE { time.up_since } else { game.ply_since };
        Some((since + whole).max(time.up_since + after_outage))
    }

    pub fn clock_left(&self, time: SiteTime) -> Option<u32> {
        Some(u32::try_from(self.clock_ends_at(time)? - time.now).unwrap_or(0).min(self.settings.move_ms?))
    }

    /// When a slow game's mover is to be warned, unless they have been.
    pub(super) fn warning_at(&self) -> Option<Millis> {
        let game = self.game.as_ref().filter(|game| self.is_slow() && game.result.is_none() && !game.warned)?;
        let whole = Millis::from(self.settings.move_ms?);
        Some(game.ply_since + whole - whole / WARNING_FRACTION)
    }

    /// When time alone will next change the room.
    pub fn deadline(&self, time: SiteTime) -> Option<Millis> {
        match (self.status(), &self.game) {
            (Status::Waiting, _) if self.expired => None,
            (Status::Waiting, _) if self.is_paired() => Some(self.created_at + PAIRED_BOARD_LIFETIME),
            (Status::Waiting, _) if self.is_board() => None,
            (Status::Waiting, _) if self.is_slow() => Some(self.created_at + SLOW_INVITE_LIFETIME),
            (Status::Waiting, _) => Some(self.created_at + INVITE_LIFETIME),
            (Status::Playing, Some(game)) => {
                self.warning_at().or(self.clock_ends_at(time)).or(Some(game.ply_since + ABANDON_AFTER))
            }
            // An offer in a slow game stands for as long as a move could take.
            _ if self.is_slow() => self.offer.and(self.settings.move_ms).map(|ms| self.offered_at + Millis::from(ms)),
            _ => self.clock_ends_at(time),
        }
    }
}
