//! Whoever holds a seat, as one receiver is told of them.

use mangala_protocol::Person;

use super::ids::PlayerId;
use super::names::Names;
use super::room::Occupant;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Anyone,
    /// The player themselves, or someone with whom they share a link.
    Friend,
}

impl Audience {
    pub fn friend_if(is_friend: bool) -> Audience {
        if is_friend { Audience::Friend } else { Audience::Anyone }
    }
}

/// `names` is `None` for a bot, and for a player who is no longer stored.
pub fn person(who: Occupant, names: Option<&Names>, audience: Audience) -> Person {
    let named = |id, name: String| Person {
        id,
        alias: name.clone(),
        name,
        bot: None,
        rung: None,
        known: false,
        deleted: false,
    };
    match (who, names) {
        (Occupant::Bot(bot), _) => {
            let level = bot.0.nearest_level();
            Person { bot: Some(level), rung: Some(bot.0), ..named(format!("bot-{bot}"), format!("Computer ({level})")) }
        }
        (Occupant::Player(id), None) => Person { deleted: true, ..named(id.to_string(), "?".into()) },
        (Occupant::Player(id), Some(names)) => {
            let known = audience == Audience::Friend;
            let name = if known { names.for_friends() } else { names.public() }.to_owned();
            Person {
                id: id.to_string(),
                name,
                bot: None,
                rung: None,
                alias: names.alias.clone(),
                known,
                deleted: false,
            }
        }
    }
}

pub fn as_themselves(player: PlayerId, names: &Names) -> Person {
    person(Occupant::Player(player), Some(names), Audience::Friend)
}

/// The person under their name in a class's list, if the receiver is to have one.
pub fn in_class(person: Person, name: Option<String>) -> Person {
    match name {
        Some(name) => Person { name, known: true, ..person },
        None => person,
    }
}
