//! The stored forms of values that the protocol has too. They are apart, so that a new answer can't change a log.

use mangala_engine::{BySeat, Variant};
use mangala_protocol as wire;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    name: String,
    format: Format,
    variant: Variant,
    sets: u8,
    move_seconds: u32,
    rounds: Option<u32>,
    open: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Format {
    Swiss,
    RoundRobin,
    Knockout,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum BoardResult {
    Played { sets: BySeat<f64> },
    Forfeit { absent: BySeat<bool> },
}

impl From<wire::TournamentSettings> for Settings {
    fn from(settings: wire::TournamentSettings) -> Settings {
        let wire::TournamentSettings { name, format, variant, sets, move_seconds, rounds, open } = settings;
        let format = match format {
            wire::Format::Swiss => Format::Swiss,
            wire::Format::RoundRobin => Format::RoundRobin,
            wire::Format::Knockout => Format::Knockout,
        };
        Settings { name, format, variant, sets, move_seconds, rounds, open }
    }
}

impl From<Settings> for wire::TournamentSettings {
    fn from(Settings { name, format, variant, sets, move_seconds, rounds, open }: Settings) -> Self {
        let format = match format {
            Format::Swiss => wire::Format::Swiss,
            Format::RoundRobin => wire::Format::RoundRobin,
            Format::Knockout => wire::Format::Knockout,
        };
        Self { name, format, variant, sets, move_seconds, rounds, open }
    }
}

impl From<wire::BoardResult> for BoardResult {
    fn from(result: wire::BoardResult) -> BoardResult {
        match result {
            wire::BoardResult::Played { sets } => BoardResult::Played { sets },
            wire::BoardResult::Forfeit { absent } => BoardResult::Forfeit { absent },
        }
    }
}

impl From<BoardResult> for wire::BoardResult {
    fn from(result: BoardResult) -> Self {
        match result {
            BoardResult::Played { sets } => Self::Played { sets },
            BoardResult::Forfeit { absent } => Self::Forfeit { absent },
        }
    }
}
