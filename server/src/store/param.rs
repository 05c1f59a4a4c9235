//! A query's parameters. A type can be one only if it is listed here, with the form in which it is stored.

use mangala_engine::{Rung, Seat, Variant};
use mangala_protocol::{ActionKind, Reason, ReportCause};

use crate::model::ids::{
    CardCode, ClassId, GameId, PersonalCode, PlayerId, PupilId, RoomCode, RoomKey, TournamentCode,
};
use crate::model::room::{Kind, Occupant};

#[derive(Clone, Debug, PartialEq)]
pub enum Param {
    Null,
    /// SQLite has no booleans, and is given 0 or 1.
    Bool(bool),
    Integer(i64),
    Text(String),
    /// Only PostgreSQL has arrays; SQLite refuses these two.
    Integers(Vec<i64>),
    Texts(Vec<String>),
}

pub trait ToParam {
    fn to_param(&self) -> Param;
}

impl<T: ToParam + ?Sized> ToParam for &T {
    fn to_param(&self) -> Param {
        T::to_param(self)
    }
}

impl<T: ToParam> ToParam for Option<T> {
    fn to_param(&self) -> Param {
        self.as_ref().map_or(Param::Null, T::to_param)
    }
}

macro_rules! stored_as {
    ($($($type:ty),+ => |$value:ident| $param:expr;)+) => {$($(
        impl ToParam for $type {
            fn to_param(&self) -> Param {
                let $value = self;
                $param
            }
        }
    )+)+};
}

stored_as! {
    bool => |value| Param::Bool(*value);
    i64 => |number| Param::Integer(*number);
    u8, u32, i32, usize, Seat => |number| Param::Integer(*number as i64);
    Rung => |rung| rung.number().to_param();
    RoomKey => |key| Param::Integer(key.0);
    str, String, PlayerId, GameId, RoomCode, TournamentCode, PersonalCode, Variant => |it| Param::Text(it.to_string());
    ClassId, PupilId, CardCode => |it| Param::Text(it.to_string());
    [i64] => |numbers| Param::Integers(numbers.to_vec());
    [String] => |texts| Param::Texts(texts.to_vec());
    Occupant => |who| match who {
        Occupant::Player(player) => player.to_param(),
        Occupant::Bot(bot) => Param::Text(bot.to_string()),
    };
    Kind => |kind| match kind {
        Kind::Invite => "invite",
        Kind::Queue => "queue",
        Kind::Bot => "bot",
        Kind::Local => "local",
        Kind::Tournament => "tournament",
    }.to_param();
    ReportCause => |cause| match cause {
        ReportCause::Name => "name",
        ReportCause::Cheating => "cheating",
        ReportCause::Stalling => "stalling",
    }.to_param();
    ActionKind => |action| match action {
        ActionKind::ResetName => "reset_name",
        ActionKind::Unlist => "unlist",
        ActionKind::Bar => "bar",
        ActionKind::Dismiss => "dismiss",
        ActionKind::HideNames => "hide_names",
    }.to_param();
    Reason => |reason| match reason {
        Reason::Stones => "stones",
        Reason::Timeout => "timeout",
        Reason::Resign => "resign",
        Reason::TakenBack => "taken_back",
        Reason::Abandoned => "abandoned",
        Reason::Stopped => "stopped",
    }.to_param();
}
