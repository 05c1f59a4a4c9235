//! A class: its pupils, what they are set, and who plays whom.

mod grid;
mod pairing;
mod season;

use mangala_engine::Variant;
use mangala_protocol::{ClassSettings, ErrorCode, Membership, Refusal};
use serde::Deserialize;

pub use grid::{StoredTask, grid_row, homework_done};
pub use pairing::{Candidate, pair, strength};
pub use season::season_rows;

use super::ids::{CardCode, ClassId, PlayerId, PupilId, Token};
use super::names::{self, Names};
use super::refusal::refuse;
use super::time::{DAY, Millis};
use super::tournament::clean_name;

/// From the last use of its link.
pub const CLASS_LIFETIME: Millis = 365 * DAY;
/// Those who have left count too, until they are deleted.
pub const MOST_PUPILS: usize = 400;
pub const MOST_HOMEWORK: usize = 200;
pub const MOST_TOURNAMENTS: usize = 200;
pub const TOKENS_A_CARD: usize = 50;
const TITLE_CHARS: usize = 80;
const NAME_CHARS: usize = 60;
const DETAIL_CHARS: usize = 40;
const LABEL_BYTES: usize = 64;

#[derive(Clone, Debug, Deserialize)]
pub struct Class {
    pub id: ClassId,
    pub key_hash: String,
    pub name: String,
    pub variant: Variant,
    pub strangers: u8,
    pub forget_at: Millis,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Pupil {
    pub id: PupilId,
    pub class: ClassId,
    pub batch: String,
    pub name: String,
    pub detail: String,
    pub code: CardCode,
    pub class_player: PlayerId,
    /// `None` once they have left.
    pub player: Option<PlayerId>,
    pub seen_at: Option<Millis>,
    /// The class's player's. `None` only if a deletion was cut short.
    pub alias: Option<String>,
}

/// What a player's row says of their class.
#[derive(Clone, Debug, PartialEq)]
pub struct Enrolment {
    pub pupil: PupilId,
    pub class: ClassId,
    pub class_name: String,
    pub name: String,
    pub strangers: bool,
    /// The player is the pupil's own, and not the one that the class made.
    pub is_linked: bool,
    pub since: Millis,
}

impl Class {
    pub fn is_opened_by(&self, key: &Token) -> bool {
        self.key_hash == key.hash()
    }

    pub fn settings(&self) -> ClassSettings {
        ClassSettings { name: self.name.clone(), variant: self.variant, strangers: self.strangers != 0 }
    }
}

impl Pupil {
    pub fn is_linked(&self) -> bool {
        self.player.is_some_and(|player| player != self.class_player)
    }
}

impl Enrolment {
    pub fn view(&self, by_card: bool) -> Membership {
        Membership {
            class_name: self.class_name.clone(),
            name: self.name.clone(),
            strangers: self.strangers,
            by_card,
            own_player: self.is_linked,
        }
    }

    /// A card's holder is told the name from the list, and not one that the player typed.
    pub fn names_by_card(&self, names: &Names) -> Names {
        Names { alias: names.alias.clone(), typed: Some(self.name.clone()), is_public: false }
    }
}

pub fn clean_settings(settings: ClassSettings) -> Result<ClassSettings, Refusal> {
    Ok(ClassSettings { name: clean_name(&settings.name, TITLE_CHARS)?, ..settings })
}

/// A pupil's name and detail.
pub fn clean_pupil(name: &str, detail: &str) -> Result<(String, String), Refusal> {
    let detail = names::visible(detail).map(|detail| clean_name(&detail, DETAIL_CHARS)).transpose()?;
    Ok((clean_name(name, NAME_CHARS)?, detail.unwrap_or_default()))
}

/// For text that a client has chosen to name a request by.
pub fn check_label(field: &str, label: &str) -> Result<(), Refusal> {
    if label.len() > LABEL_BYTES || label.contains(char::is_control) {
        return refuse(ErrorCode::BadMessage, format!("`{field}` is at most {LABEL_BYTES} bytes of plain text"));
    }
    Ok(())
}
