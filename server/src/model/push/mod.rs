//! Web Push: a call to a player who is elsewhere, and where it may be sent.

mod endpoint;

use mangala_engine::BySeat;
use mangala_protocol::CallCause;
use serde::Deserialize;

pub use endpoint::{Endpoint, named_host};

use super::ids::{PlayerId, RoomCode};
use super::person::Audience;
use super::room::{Event, Room, SeatInfo};
use super::time::{MINUTE, Millis, SiteTime};

/// Someone who wants a quick game won't wait for longer than this.
const QUICK_CALL_LIFETIME: Millis = 30 * MINUTE;

/// One browser's address and keys, as it gave them.
#[derive(Clone, PartialEq, Deserialize)]
pub struct Subscription {
    pub endpoint: String,
    pub p256dh: String,
    pub auth: String,
    pub language: String,
}

pub struct Call {
    pub player: PlayerId,
    pub cause: CallCause,
    pub room: RoomCode,
    /// The other player's.
    pub name: String,
    /// A call replaces an earlier one with the same topic.
    pub topic: String,
    /// After this it is not worth delivering.
    pub expires_at: Millis,
}

impl Call {
    /// The call that is due now that `events` have led from `before` to `room`, if there is one.
    pub fn after(
        room: &Room,
        before: &Room,
        events: &[Event],
        seats: &BySeat<Option<SeatInfo>>,
        time: SiteTime,
    ) -> Option<Call> {
        let (seat, cause) = room.call_after(before, events)?;
        let info = seats[!seat].as_ref().filter(|info| !(info.kept_apart && cause == CallCause::Challenge))?;
        let other = info.person(Audience::friend_if(room.is_between_friends()));
        Some(Call {
            player: room.participants()[seat]?,
            cause,
            room: room.code.clone(),
            name: if other.known { other.name } else { other.alias },
            // Each challenge is a new room, so one challenger's would otherwise pile up.
            topic: if cause == CallCause::Challenge { other.id } else { room.code.to_string() },
            expires_at: room.clock_ends_at(time).unwrap_or(time.now + QUICK_CALL_LIFETIME),
        })
    }

    /// Whether someone else can cause it again and again. The other calls wait for the player's own move.
    pub fn is_repeatable(&self) -> bool {
        matches!(self.cause, CallCause::Guest | CallCause::Challenge)
    }

    /// RFC 8030's word for it. Only `high` wakes a phone that is saving its battery.
    pub fn urgency(&self) -> &'static str {
        if self.cause == CallCause::Move { "normal" } else { "high" }
    }
}
