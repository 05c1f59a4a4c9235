//! What the guide and the lessons claim about moves, put to the engine. The reader has seat 0.
//!
//! A claim is `LINE: FACT, FACT`, such as `4 6: their 3 has 5, passes`. See docs/developers/site.md.

use mangala_engine::{Engine, Hole, Pit, Position, Seat, Sowing, Variant, after_nodes};

pub const READER: Seat = Seat::Zero;

/// A position that a real game could hold.
pub fn position(variant: Variant, text: &str) -> Position {
    let position = Position::parse(variant, text).unwrap();
    let stones: u8 = position.rows().0.concat().iter().chain(&position.stores().0).sum();
    assert_eq!((stones, position.is_over()), (48, false), "{text}");
    position
}

pub fn holds(mut position: Position, claim: &str) -> bool {
    let (line, facts) = claim.split_once(": ").unwrap_or(("", claim));
    let mut last = None;
    for ply in line.split_whitespace() {
        if ply == "pass" {
            position = Position::new(position.variant(), position.rows(), position.stores(), !position.turn()).unwrap();
        } else {
            last = Some(position.play(pit(ply)).unwrap_or_else(|error| panic!("{claim}: {error}")));
        }
    }
    facts.split(", ").all(|fact| match fact.split_once(" has ") {
        Some((place, stones)) => position.stones(hole(place)).to_string() == stones,
        None if fact.starts_with("only ") => is_only_hold(&position, pit(&fact["only ".len()..])),
        None => is_true_of(last.expect("this fact needs a move"), &position, fact),
    })
}

fn is_true_of(sowing: Sowing, after: &Position, fact: &str) -> bool {
    let (name, value) = fact.split_once(' ').unwrap_or((fact, ""));
    let is = |number: u8| number.to_string() == value;
    let passes = !after.is_over() && after.turn() != sowing.seat;
    match name {
        "any" => true,
        "sows" => is(sowing.stones),
        "sums" => is(sowing.pit.number() + sowing.stones),
        "ends" => sowing.last == hole(value),
        "scores" => sowing.path().any(|hole| hole == Hole::store(sowing.seat)),
        "empties" => after.stones(Hole::pit(sowing.seat, sowing.pit)) == 0,
        "again" => sowing.again,
        "chain" => is(chain(sowing, after)),
        "passes" => passes,
        "takes" => is(sowing.captured()),
        "safe" => passes && !can_capture(after),
        "denies" => passes && after.successors().all(|(reply, _)| !reply.again),
        "sweeps" => sowing.sweep.is_some_and(|sweep| is(sweep.stones)),
        "score" => after.is_over() && format!("{}-{}", after.store(READER), after.store(!READER)) == value,
        "wins" => forces_win(after, READER),
        "loses" => forces_win(after, !READER),
        _ => panic!("unknown fact {fact:?}"),
    }
}

/// Whether every other pit is proven to lose, and this one not to. The book has the proofs for an opening.
fn is_only_hold(position: &Position, pit: Pit) -> bool {
    let values = Engine::new().analyst(position.variant()).values(position, &after_nodes(10_000));
    values.iter().all(|value| if value.pit == pit { value.at_least >= 0 } else { value.at_most < 0 })
}

/// The most free turns in a row that can start with this sowing.
fn chain(sowing: Sowing, after: &Position) -> u8 {
    if sowing.again { 1 + after.successors().map(|(next, after)| chain(next, &after)).max().unwrap() } else { 0 }
}

/// Whether the side to move can capture in this turn, free turns included.
fn can_capture(position: &Position) -> bool {
    position.successors().any(|(sowing, after)| sowing.capture.is_some() || (sowing.again && can_capture(&after)))
}

/// Searches every line to the end, so it suits only positions with few stones in play.
fn forces_win(position: &Position, seat: Seat) -> bool {
    if let Some(outcome) = position.outcome() {
        return outcome.winner() == Some(seat);
    }
    let mut lines = position.successors().map(|(_, after)| forces_win(&after, seat));
    if position.turn() == seat { lines.any(|wins| wins) } else { lines.all(|wins| wins) }
}

fn pit(number: &str) -> Pit {
    Pit::new(number.parse().unwrap()).unwrap()
}

fn hole(place: &str) -> Hole {
    match place.split_once(' ') {
        Some(("own", number)) => Hole::pit(READER, pit(number)),
        Some(("their", number)) => Hole::pit(!READER, pit(number)),
        None if place == "store" => Hole::store(READER),
        _ => panic!("unknown place {place:?}"),
    }
}

#[test]
fn false_claims_fail() {
    let start = Position::start(Variant::Mangala, READER);
    assert!(holds(start, "4: sows 4, sums 8, ends store, again, chain 1, takes 0, own 4 has 1"));
    let wrong =
        ["3: again", "4: passes", "4: ends own 6", "6: takes 2", "3: scores", "3: empties", "3: denies", "2: safe"];
    for claim in wrong.into_iter().chain(["4: again, own 4 has 0", "4: sweeps 0", "4: score 1-0", "only 4"]) {
        assert!(!holds(start, claim), "{claim}");
    }
}
