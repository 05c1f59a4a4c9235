//! The guide, as it is served, agrees with the engine.

use std::collections::{BTreeMap, BTreeSet};

use mangala_engine::{BySeat, Pit, Position, Variant};
use serde::Deserialize;

use crate::support::claims::{READER, holds, position};
use crate::support::{between, json, languages, numbers, page};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Example {
    position: String,
    play: Vec<Pit>,
    claims: Vec<String>,
}

fn guide(language: &str, variant: Variant) -> String {
    page(&format!("/guide/{language}/{variant}"))
}

fn guides() -> impl Iterator<Item = (String, Variant, String)> {
    languages()
        .into_iter()
        .flat_map(|language| Variant::ALL.map(|variant| (language.clone(), variant, guide(&language, variant))))
}

/// Checks the numbers on a diagram, the stones drawn, and what a screen reader is told.
fn assert_shows(diagram: &str, position: &Position) {
    let counts: Vec<u8> = [READER, !READER]
        .iter()
        .flat_map(|&seat| [&position.row(seat)[..], &[position.store(seat)]].concat())
        .collect();
    let printed = between(diagram, "<text class=\"", "</text>")
        .into_iter()
        .filter(|text| text.starts_with("guide-count") || text.starts_with("guide-total"));
    assert_eq!(printed.map(|text| text.rsplit('>').next().unwrap().parse().unwrap()).collect::<Vec<u8>>(), counts);
    assert_eq!(between(diagram, "<g class=\"guide-stones\">", "</g>")[0].matches('M').count(), 48);
    let label = between(diagram, "aria-label=\"", "\"")[0];
    for row in position.rows().0 {
        assert!(label.contains(&row.map(|stones| stones.to_string()).join(", ")), "{label}");
    }
}

#[test]
fn every_diagram_and_caption_agrees_with_the_engine() {
    let examples: BTreeMap<String, Example> = json("guide/examples.json");
    let mut used = BTreeSet::new();
    for (language, variant, html) in guides() {
        for figure in between(&html, "<figure id=\"board-", "</figure>") {
            let name = figure.split('"').next().unwrap();
            let (example, context) = (&examples[name], format!("{name} in {language}/{variant}"));
            used.insert(name.to_owned());

            let mut boards = vec![position(variant, &example.position)];
            for claim in &example.claims {
                assert!(holds(boards[0], claim), "{context}: {claim}");
            }
            let caption = numbers(between(figure, "<figcaption>", "</figcaption>")[0]);
            assert!(caption.is_subset(&numbers(&example.claims.join(" "))), "{context}: no claim backs {caption:?}");

            for &pit in &example.play {
                let mut next = *boards.last().unwrap();
                next.play(pit).unwrap();
                boards.push(next);
            }
            let diagrams = between(figure, "<svg", "</svg>");
            assert_eq!(diagrams.len(), boards.len(), "{context}");
            diagrams.iter().zip(&boards).for_each(|(diagram, board)| assert_shows(diagram, board));
        }
    }
    assert_eq!(used, examples.into_keys().collect());
}

#[test]
fn every_language_has_the_same_sections_and_figures() {
    for (language, variant, html) in guides() {
        let english = guide("en", variant);
        assert_eq!(between(&html, " id=\"", "\""), between(&english, " id=\"", "\""), "{language}/{variant}");
        let captions = |html| between(html, "<figcaption>", "<").into_iter().map(numbers).collect::<Vec<_>>();
        assert_eq!(captions(&html), captions(&english), "{language}/{variant}");
    }
}

#[test]
fn every_guide_is_whole() {
    let sections =
        "setup sowing free-turn captures ending thinking counting opening strategy mistakes history questions";
    for (language, variant, html) in guides() {
        assert_eq!(between(&html, "<h2 id=\"", "\"").join(" "), sections, "{language}/{variant}");
        assert_eq!(between(&html, "class=\"guide-broken\">", "<"), [""; 0], "{language}/{variant}");
        assert!(!html.contains("**"), "{language}/{variant} has stray Markdown");
        for anchor in between(&html, "href=\"#", "\"") {
            assert!(html.contains(&format!(" id=\"{anchor}\"")), "{language}/{variant}#{anchor}");
        }
    }
}

#[test]
fn the_counting_shortcuts_are_exact() {
    for (_, variant, html) in guides() {
        let (sum, with_lap) = if variant == Variant::Mangala { (8, 21) } else { (7, 20) };
        for (pit, stones) in Pit::ALL.into_iter().flat_map(|pit| (1..=26).map(move |stones| (pit, stones))) {
            let mut row = [1; 6];
            row[pit.index()] = stones;
            let again =
                Position::new(variant, BySeat([row, [1; 6]]), BySeat([0, 0]), READER).unwrap().play(pit).unwrap().again;
            let lone_in_six = (pit.number(), stones) == (6, 1);
            assert_eq!(
                again,
                [sum, with_lap].contains(&(pit.number() + stones)) || lone_in_six,
                "{variant} {pit} {stones}"
            );
        }
        let section = between(&html, "<h2 id=\"counting\">", "<table>")[0];
        assert!(numbers(section).is_superset(&[sum.into(), with_lap.into()].into()), "{section}");
        let table = if variant == Variant::Mangala {
            "7|6|5|4|3|1, 2|20|19|18|17|16|15"
        } else {
            "6|5|4|3|2|1|19|18|17|16|15|14"
        };
        assert_eq!(between(&html, "<td>", "</td>").join("|"), table);
    }
}

#[test]
fn the_opening_that_is_taught_is_the_only_free_turn() {
    for (_, variant, html) in guides() {
        let free = Position::start(variant, READER).successors().filter(|(sowing, _)| sowing.again);
        let free: BTreeSet<u32> = free.map(|(sowing, _)| sowing.pit.number().into()).collect();
        let opening = between(&html, "<h2 id=\"opening\">", "<h2")[0];
        assert_eq!(numbers(between(opening, "<strong>", "</strong>")[0]), free);
    }
}
