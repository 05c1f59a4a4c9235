//! Players' names: the ones they type, and the ones they are given.

use mangala_protocol::{ErrorCode, Refusal};
use rand::Rng;
use rand::seq::IndexedRandom;

pub const MAX_CHARS: usize = 40;

/// A typed name without what could hide it or reorder the text around it; `None` if nothing is left.
pub fn visible(typed: &str) -> Option<String> {
    let shown: String = typed.chars().filter(|&c| c == ' ' || !is_hidden(c)).collect();
    let name = shown.split_whitespace().collect::<Vec<_>>().join(" ");
    name.contains(|c| !is_modifier(c) && c != ' ').then_some(name)
}

/// A player's name: what is [`visible`], if that is not too long.
pub fn clean(typed: &str) -> Result<Option<String>, Refusal> {
    let name = visible(typed);
    match name.as_ref().map_or(0, |name| name.chars().count()) {
        length if length > MAX_CHARS => {
            let message = format!("a name is at most {MAX_CHARS} characters, and this one has {length}");
            Err(Refusal::new(ErrorCode::BadMessage, message))
        }
        _ => Ok(name),
    }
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

const ENGLISH: [&str; 2] = [
    "Brave Bright Calm Cheerful Clever Curious Daring Eager Friendly Gentle Happy Jolly Keen Kind Lively Lucky Merry \
     Nimble Patient Plucky Quick Sunny Swift Wise",
    "Badger Beaver Crane Deer Dolphin Eagle Falcon Finch Fox Gazelle Hare Hedgehog Heron Koala Lark Lion Lynx Otter Owl \
     Panda Penguin Robin Seal Squirrel Stork Swallow Tiger Turtle",
];
const TURKISH: [&str; 2] = [
    "Akıllı Atik Becerikli Bilge Cesur Cömert Çalışkan Çevik Dikkatli Güleç Güçlü Hızlı Kibar Meraklı Mutlu Nazik Neşeli \
     Parlak Sabırlı Sakin Sevimli Şanslı Şen Zeki",
    "Arı Aslan Atmaca Bülbül Ceylan Doğan Fok Güvercin Kaplan Kartal Kelebek Kırlangıç Kirpi Koala Kumru Kunduz Leylek \
     Martı Panda Pars Penguen Serçe Sincap Şahin Tavşan Turna Vaşak Yunus",
];

/// A friendly name, in Turkish for a language tag that asks for it and else in English.
pub fn generate(language: Option<&str>, rng: &mut impl Rng) -> String {
    let lists = if language.is_some_and(|tag| tag.split('-').next() == Some("tr")) { TURKISH } else { ENGLISH };
    lists.map(|words| words.split(' ').collect::<Vec<_>>().choose(rng).copied().unwrap_or_default()).join(" ")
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
    fn a_generated_name_follows_the_language() {
        for (language, [adjectives, animals]) in [(Some("tr-TR"), TURKISH), (Some("de"), ENGLISH), (None, ENGLISH)] {
            let name = generate(language, &mut rand::rng());
            let (adjective, animal) = name.split_once(' ').unwrap();
            assert!(adjectives.contains(adjective) && animals.contains(animal) && !animal.is_empty(), "{name}");
        }
    }
}
