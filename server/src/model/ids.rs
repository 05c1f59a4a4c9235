//! Ids and secrets.

use std::fmt;
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, LazyLock};

use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use uuid::Uuid;

use crate::model::time::Millis;

macro_rules! uuid_id {
    ($name:ident) => {
        /// Ordered by time, so that new rows land together in an index.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(#[serde(with = "uuid::serde::simple")] Uuid);

        impl $name {
            pub fn generate() -> Self {
                Self(Uuid::now_v7())
            }
        }

        impl std::str::FromStr for $name {
            type Err = uuid::Error;

            fn from_str(text: &str) -> Result<Self, uuid::Error> {
                text.parse().map(Self)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.simple().fmt(f)
            }
        }
    };
}

uuid_id!(PlayerId);
uuid_id!(GameId);
uuid_id!(ClassId);
uuid_id!(PupilId);

impl PlayerId {
    /// Stands in a tournament's log where a deleted identity stood.
    pub const NOBODY: PlayerId = PlayerId(Uuid::nil());

    /// The id's last bits, which are random.
    pub fn fingerprint(&self) -> u32 {
        self.0.as_u128() as u32
    }

    pub fn created_at(&self) -> Option<Millis> {
        let (seconds, _) = self.0.get_timestamp()?.to_unix();
        Millis::try_from(seconds * 1000).ok()
    }
}

/// Nothing that looks like something else, and no vowels, so that a code never spells a word.
const SYMBOLS: &[u8] = b"23456789bcdfghjkmnpqrstvwxyz";

/// A random code in two halves, to be typed or read aloud.
macro_rules! code {
    ($(#[$doc:meta])* $name:ident, halves of $half:literal) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub struct $name(Arc<str>);

        impl $name {
            pub fn generate() -> Self {
                let symbols = (0..2 * $half).filter_map(|_| SYMBOLS.choose(&mut rand::rng()));
                Self::grouped(symbols.copied().map(char::from).collect())
            }

            /// Reads a code as someone might type it after hearing it: in either case, with any hyphens and spaces.
            pub fn parse(text: &str) -> Option<Self> {
                let mut symbols = String::with_capacity(text.len() + 1);
                symbols.extend(text.chars().filter(|&c| c != '-' && !c.is_whitespace()).map(|c| c.to_ascii_lowercase()));
                let valid = symbols.len() == 2 * $half && symbols.bytes().all(|symbol| SYMBOLS.contains(&symbol));
                valid.then(|| Self::grouped(symbols))
            }

            fn grouped(mut symbols: String) -> Self {
                symbols.insert($half, '-');
                Self(symbols.into())
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

code! {
    /// A room's public id, and the secret in its link: 48 random bits, such as `k7m2p-9rt4b`.
    RoomCode, halves of 5
}
code! {
    /// A tournament's id, and the secret that shows it: 38 random bits, such as `k7m2-9rt4`.
    TournamentCode, halves of 4
}
code! {
    /// The secret that makes a player one entrant of one tournament.
    PersonalCode, halves of 5
}
code! {
    /// The secret that takes a player to another device, once.
    TransferCode, halves of 5
}
code! {
    /// The secret on a pupil's card: 57 random bits. It is longer than the others, so a page can tell it from them.
    CardCode, halves of 6
}

/// A room's key in the store. Ordered by time, so that the rooms in play share the same few pages; safe to log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RoomKey(pub i64);

impl RoomKey {
    pub fn generate(now: Millis) -> RoomKey {
        const COUNTER_BITS: u32 = 21;
        static COUNTER: LazyLock<AtomicI64> = LazyLock::new(|| AtomicI64::new(rand::random()));
        RoomKey(now << COUNTER_BITS | COUNTER.fetch_add(1, Ordering::Relaxed) & ((1 << COUNTER_BITS) - 1))
    }
}

/// A secret that a client holds. It has no `Debug` or `Display`, so that it can't slip into a log.
#[derive(Clone)]
pub struct Token(String);

impl Token {
    pub fn generate() -> Token {
        Token(hex::encode(rand::random::<[u8; 16]>()))
    }

    /// What the store keeps. A token is random, so a fast hash is enough.
    pub fn hash(&self) -> String {
        hex::encode(Sha256::digest(&self.0))
    }

    pub fn reveal(self) -> String {
        self.0
    }
}

impl From<String> for Token {
    fn from(secret: String) -> Token {
        Token(secret)
    }
}

/// Whether the text has the form of a token, and of a player's id.
pub fn is_hex_128(text: &str) -> bool {
    text.len() == 32 && text.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_room_code_survives_being_read_aloud() {
        let code = RoomCode::generate();
        assert_eq!(RoomCode::parse(&code.to_string()), Some(code.clone()));
        assert_eq!(RoomCode::parse(&code.to_string().replace('-', "").to_uppercase()), Some(code));
    }

    #[test]
    fn other_text_is_no_room_code() {
        for text in ["", "k7m2p-9rt4", "k7m2p-9rt4bb", "k7m2p-9rt4o", "ççççç"] {
            assert_eq!(RoomCode::parse(text), None, "{text}");
        }
    }

    #[test]
    fn an_id_reads_the_same_in_text_and_in_the_store() {
        let id = GameId::generate();
        assert_eq!(serde_json::to_value(id).unwrap(), id.to_string());
        assert_eq!(id.to_string().parse(), Ok(id));
    }
}
