//! The generated names under which strangers meet.
//!
//! A word is left out if it is slang, or sounds like something rude, in either language. So are numbers.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use super::ids::PlayerId;

const ENGLISH: [&str; 2] = [
    "Bold Brave Bright Calm Careful Cheerful Clever Curious Daring Friendly Gentle Golden Happy Helpful Honest Jolly \
     Keen Kind Lively Loyal Lucky Merry Mighty Nimble Noble Patient Polite Quick Silver Sunny Swift Wise",
    "Badger Bison Cheetah Crane Deer Dolphin Eagle Falcon Finch Fox Gazelle Giraffe Hare Hedgehog Heron Kestrel Koala \
     Lark Leopard Lion Lynx Owl Panda Pelican Penguin Puffin Reindeer Robin Seal Sparrow Squirrel Stork Swan Tiger \
     Turtle Zebra",
];
const TURKISH: [&str; 2] = [
    "Akıllı Atik Azimli Barışçı Becerikli Bilge Cesur Cömert Çalışkan Çevik Dikkatli Dürüst Gayretli Gezgin Güleç Güçlü \
     Hızlı Hünerli Kahraman Kararlı Kibar Meraklı Mutlu Nazik Neşeli Sabırlı Sakin Sevimli Şanslı Şen Umutlu Zeki",
    "Albatros Arı Aslan Atmaca Ceylan Çita Doğan Flamingo Güvercin Jaguar Kanarya Kanguru Kaplan Kartal Kelebek \
     Kırlangıç Kirpi Koala Kumru Kunduz Leopar Leylek Martı Panda Pars Pelikan Penguen Serçe Sincap Şahin Tavşan Turna \
     Vaşak Yunus Zebra Zürafa",
];

/// In Turkish for a language tag that asks for it, and else in English.
pub fn draw(language: Option<&str>, rng: &mut impl Rng) -> String {
    let lists = if language.is_some_and(|tag| tag.split('-').next() == Some("tr")) { TURKISH } else { ENGLISH };
    lists.map(|words| words.split(' ').collect::<Vec<_>>().choose(rng).copied().unwrap_or_default()).join(" ")
}

pub fn is_alias(name: &str) -> bool {
    language_of(name).is_some()
}

/// The language in which an alias was drawn.
pub fn language_of(name: &str) -> Option<&'static str> {
    let has = |words: &str, word| words.split(' ').any(|listed| listed == word);
    let (adjective, animal) = name.split_once(' ')?;
    let is_from = |(_, [adjectives, animals]): &(_, [&str; 2])| has(adjectives, adjective) && has(animals, animal);
    [("en", ENGLISH), ("tr", TURKISH)].into_iter().find(is_from).map(|(language, _)| language)
}

/// For a player whom an earlier release stored. It is the same on every node, and their name hints at their language.
pub fn for_earlier_player(id: PlayerId, name: &str) -> String {
    if is_alias(name) {
        return name.to_owned();
    }
    let language = name.contains(|c| "çğıöşüÇĞİÖŞÜ".contains(c)).then_some("tr");
    draw(language, &mut StdRng::seed_from_u64(id.fingerprint().into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_alias_follows_the_language() {
        for (language, [adjectives, animals]) in [(Some("tr-TR"), TURKISH), (Some("de"), ENGLISH), (None, ENGLISH)] {
            let name = draw(language, &mut rand::rng());
            let (adjective, animal) = name.split_once(' ').unwrap();
            assert!(adjectives.contains(adjective) && animals.contains(animal) && is_alias(&name), "{name}");
        }
        assert!(!is_alias("Cesur Yılmaz") && !is_alias("Cesur Lion"));
    }

    #[test]
    fn no_alias_holds_a_rude_word_even_across_its_space() {
        let rude =
            "sik sık piç pic göt got amk bok oç yarak meme kaka çiş çük mal ass fok fuk shit cock dick tit poo sex";
        for [adjectives, animals] in [ENGLISH, TURKISH] {
            for (adjective, animal) in adjectives.split(' ').flat_map(|one| animals.split(' ').map(move |it| (one, it)))
            {
                let joined = format!("{adjective}{animal}").to_lowercase();
                assert_eq!(rude.split(' ').find(|word| joined.contains(word)), None, "{joined}");
            }
        }
    }
}
