//! What concerns one player, wherever they are.

use mangala_engine::{Seat, Variant};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Membership, NameKind, Person, RoomKind, Status};

/// The whole state. A later frame replaces an earlier one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Me {
    pub player: Person,
    pub name_is: NameKind,
    /// The site's host keeps them from playing strangers.
    pub barred: bool,
    /// Present for someone in a class.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub pupil: Option<Membership>,
    /// Their waiting and running rooms, those where a rematch is offered to them, and challenges to them. Newest first.
    pub rooms: Vec<MyRoom>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct MyRoom {
    pub room: String,
    pub kind: RoomKind,
    pub variant: Variant,
    /// `finished` between the sets of a match, and where a rematch is offered.
    pub status: Status,
    /// `null` on one device, and while nobody has opened the invite.
    pub opponent: Option<Person>,
    pub needs_you: Option<Need>,
    /// The player's seat, or the one that a challenge keeps for them. An invite's host has seat 0.
    pub you: Seat,
    /// The latest game, once there is one.
    pub game: Option<String>,
    /// Only one player may take the guest's seat.
    pub challenge: bool,
    /// A board at which their teacher has paired them. It belongs to no tournament.
    pub paired: bool,
    /// A game or a match against a person is under way, and it isn't a slow one. The player should not start another.
    pub live: bool,
    /// In a slow game, the days for each move.
    pub days: Option<u8>,
    /// What is left of the running clock as the frame is sent: the mover's, or that of the break between two sets.
    pub clock_ms: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Need {
    /// Someone has opened the invite, and is waiting for its host.
    Guest,
    Challenge,
    /// The opponent offers a rematch, or is ready for the next set.
    Rematch,
    Move,
}

/// Someone with whom the player has finished a game in which both moved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Opponent {
    pub player: Person,
    /// Of their latest game.
    pub variant: Variant,
    /// Milliseconds since 1970.
    pub played_at: i64,
}
