//! The names that players type, and who is given which name.

use mangala_protocol::{ErrorCode, NameKind, Refusal};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{canonical_combining_class, is_combining_mark};

use super::aliases;
use super::ids::PlayerId;
use super::refusal::with_cause;

pub const MAX_CHARS: usize = 40;
/// No language needs more accents on one letter, and a tall stack of them is drawn over other text.
const MAX_ACCENTS: usize = 2;
const MAX_MARKS: usize = 5;
/// The words in which pages name a bot or a deleted player, as [`letters`] gives them.
const BOTS: [&str; 2] = ["computer", "bilgisayar"];
const LEVELS: [&str; 9] = ["", "easy", "medium", "hard", "master", "kolay", "orta", "zor", "usta"];
const DELETED: [&str; 2] = ["deletedplayer", "silinmisoyuncu"];

/// All that one player is called.
#[derive(Clone, Debug, PartialEq)]
pub struct Names {
    pub alias: String,
    pub typed: Option<String>,
    /// Strangers are given the typed name too.
    pub is_public: bool,
}

impl Names {
    /// `name` is the public one. An earlier release stored no alias, and took names that are refused now.
    pub fn from_stored(id: PlayerId, name: String, alias: Option<String>, private: Option<String>) -> Names {
        let alias = alias.unwrap_or_else(|| aliases::for_earlier_player(id, &name));
        let is_public = name != alias;
        let typed = if is_public { clean(&name).ok().flatten() } else { private };
        Names { alias, is_public: is_public && typed.is_some(), typed }
    }

    pub fn public(&self) -> &str {
        if self.is_public { self.for_friends() } else { &self.alias }
    }

    pub fn private(&self) -> Option<&str> {
        self.typed.as_deref().filter(|_| !self.is_public)
    }

    pub fn for_friends(&self) -> &str {
        self.typed.as_deref().unwrap_or(&self.alias)
    }

    pub fn kind(&self) -> NameKind {
        match self.typed {
            None => NameKind::Alias,
            Some(_) if self.is_public => NameKind::Public,
            Some(_) => NameKind::Private,
        }
    }
}

#[cfg(test)]
impl From<&str> for Names {
    fn from(name: &str) -> Names {
        Names { alias: "Cesur Kartal".into(), typed: Some(name.into()), is_public: true }
    }
}

/// A typed name without what could hide it, or disturb the text around it; `None` if nothing is left.
pub fn visible(typed: &str) -> Option<String> {
    let (mut marks, mut accents) = (0, 0);
    let fits = |&c: &char| {
        if is_combining_mark(c) {
            (marks, accents) = (marks + 1, accents + usize::from(canonical_combining_class(c) >= 200));
        } else if !is_modifier(c) {
            (marks, accents) = (0, 0);
        }
        marks <= MAX_MARKS && accents <= MAX_ACCENTS
    };
    let shown: String = typed.chars().filter(|&c| c == ' ' || !is_hidden(c)).filter(fits).collect();
    let name = shown.split_whitespace().collect::<Vec<_>>().join(" ");
    name.contains(|c| !is_modifier(c) && c != ' ').then_some(name)
}

/// A player's name: what is [`visible`], if that is neither too long nor reserved.
pub fn clean(typed: &str) -> Result<Option<String>, Refusal> {
    let name = visible(typed);
    match name.as_ref().map_or(0, |name| name.chars().count()) {
        length if length > MAX_CHARS => {
            let message = format!("a name is at most {MAX_CHARS} characters, and this one has {length}");
            Err(Refusal::new(ErrorCode::BadMessage, message))
        }
        _ if name.as_deref().is_some_and(is_reserved) => {
            Err(with_cause(ErrorCode::BadMessage, "reserved_name", "that name is the computer's or a deleted player's"))
        }
        _ => Ok(name),
    }
}

fn is_reserved(name: &str) -> bool {
    let letters = letters(name);
    name.nfkd().all(|c| c == '?' || c == ' ' || is_modifier(c))
        || DELETED.contains(&letters.as_str())
        || BOTS.iter().filter_map(|bot| letters.strip_prefix(bot)).any(|level| LEVELS.contains(&level))
}

/// In lower case, with no accents, spaces or punctuation.
fn letters(name: &str) -> String {
    name.nfkd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect::<String>().replace('ı', "i")
}

pub fn is_hidden(c: char) -> bool {
    let directs = matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{206f}');
    let is_blank = matches!(c, '\u{ad}' | '\u{200b}' | '\u{2060}'..='\u{2064}' | '\u{3164}' | '\u{feff}');
    let is_filler =
        matches!(c, '\u{115f}' | '\u{1160}' | '\u{180e}' | '\u{2800}' | '\u{ffa0}' | '\u{fff9}'..='\u{fffb}');
    c.is_control() || directs || is_blank || is_filler
}

/// Joiners, variation selectors and tags: invisible too, but Persian words and emoji need them.
fn is_modifier(c: char) -> bool {
    matches!(c, '\u{34f}' | '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0000}'..='\u{e01ef}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_kept_as_typed() {
        for name in ["İrem", "IŞIK", "O'Neil", "<b>Ali</b>", "=1+1", "李明", "علی\u{200c}رضا", "👩\u{200d}🚀"]
        {
            assert_eq!(clean(name), Ok(Some(name.to_owned())));
        }
    }

    #[test]
    fn names_lose_control_and_direction_characters() {
        assert_eq!(clean(" \u{202e}Ay\0şe\u{2066}\n  Nur\u{1b} "), Ok(Some("Ayşe Nur".to_owned())));
        assert_eq!(clean("\u{200b} \u{200d}\t"), Ok(None));
        assert_eq!(clean("\u{2800}\u{115f}\u{fe0f}\u{e0041}"), Ok(None));
    }

    #[test]
    fn the_limit_counts_characters_not_bytes() {
        assert!(clean(&"ş".repeat(MAX_CHARS)).is_ok());
        assert_eq!(clean(&"ş".repeat(MAX_CHARS + 1)).unwrap_err().code, ErrorCode::BadMessage);
    }

    #[test]
    fn no_name_passes_for_a_bot_or_a_deleted_player() {
        for name in
            ["?", " ？？ ", "Computer (hard)", "COMPUTER", "Ｃomputer-master", "BİLGİSAYAR (Zor)", "Silinmiş oyuncu"]
        {
            assert_eq!(clean(name).unwrap_err().cause.as_deref(), Some("reserved_name"), "{name}");
        }
        for name in ["Kim?", "Bilgisayarcı Ali", "Zor", "🙂"] {
            assert_eq!(clean(name), Ok(Some(name.to_owned())));
        }
    }

    #[test]
    fn accents_are_not_stacked_over_the_next_row() {
        assert_eq!(visible(&format!("A{}li", "\u{301}\u{200d}".repeat(30))).unwrap().matches('\u{301}').count(), 2);
        for name in ["Nguye\u{302}\u{303}n", "कृष्णा", "ကျော်", "1\u{fe0f}\u{20e3}"] {
            assert_eq!(visible(name).unwrap(), name);
        }
    }

    #[test]
    fn a_row_of_an_earlier_release_gets_an_alias_that_stays() {
        let id = PlayerId::generate();
        let stored = |name: &str| Names::from_stored(id, name.into(), None, None);
        assert_eq!(stored("Cesur Kartal"), Names { alias: "Cesur Kartal".into(), typed: None, is_public: false });
        assert_eq!((stored("Ayşe").public(), stored("Ayşe").alias), ("Ayşe", stored("Ayşe").alias));
        assert!(aliases::is_alias(&stored("Ayşe").alias));
        assert_eq!(stored("Computer (hard)").kind(), NameKind::Alias);
    }
}
