mod matches;
mod stand_ins;

use std::collections::BTreeSet;

use mangala_engine::*;
use matches::{Match, Player};
use rand::SeedableRng;
use rand::rngs::StdRng;
use stand_ins::StandIn;

/// Master has about a thousandth of what it searches in play, where it also has its tables.
fn games(variant: Variant, games: usize) -> Match {
    Match { variant, games, seed: 1, master_nodes: 2_000 }
}

#[test]
fn each_level_scores_three_quarters_against_the_one_below() {
    for variant in Variant::ALL {
        for &[below, level] in Level::ALL.array_windows() {
            let score = games(variant, 200).score(Player::Rung(Rung::of(level)), Player::Rung(Rung::of(below)));
            println!("{variant}: {level} scores {} of 200 against {below}", 2.0 * score);
            assert!(score >= 75.0, "{variant}: {level} scores {score}%");
        }
    }
}

#[test]
fn each_rung_is_one_step_above_the_last_and_the_first_is_no_better_than_chance() {
    for variant in Variant::ALL {
        let games = games(variant, 400);
        assert!(games.score(Player::Random, Player::Rung(Rung::ALL[0])) >= 50.0, "{variant}");
        for &[below, rung] in Rung::ALL[..11].array_windows() {
            let score = games.score(Player::Rung(rung), Player::Rung(below));
            assert!((58.0..=80.0).contains(&score), "{variant}: rung {rung} scores {score}%");
        }
    }
}

#[test]
fn a_child_does_worse_on_each_third_rung() {
    for variant in Variant::ALL {
        let child = Player::Child(StandIn::ALL[1]);
        let scores = [0, 3, 6, 9].map(|place| games(variant, 200).score(child, Player::Rung(Rung::ALL[place])));
        assert!(scores.is_sorted_by(|lower, higher| lower > higher), "{variant}: {scores:?}");
    }
}

#[test]
fn each_level_plays_the_same_on_its_rung() {
    let engine = Engine::new();
    for variant in Variant::ALL {
        for level in [Level::Easy, Level::Medium, Level::Hard] {
            let [mut one, mut other] = [1, 1].map(StdRng::seed_from_u64);
            let mut position = Position::start(variant, Seat::Zero);
            while let Some(pit) = engine.choose(level, &position, &mut one, &|| false) {
                assert_eq!(engine.choose_for(Rung::of(level), &position, &mut other, &|| false), Some(pit));
                position.play(pit).unwrap();
            }
        }
    }
}

#[test]
fn rungs_are_read_from_their_numbers_and_have_a_nearest_level() {
    assert_eq!(["1", "12"].map(|text| text.parse::<Rung>().unwrap().number()), [1, 12]);
    assert!(["0", "13", "256", "easy"].iter().all(|text| text.parse::<Rung>().is_err()));
    let nearest_to = |level| Rung::ALL.iter().filter(|rung| rung.nearest_level() == level).count();
    assert_eq!(Level::ALL.map(nearest_to), [3, 4, 3, 2]);
}

fn choices(level: Level, position: &Position) -> BTreeSet<u8> {
    let (engine, mut rng) = (Engine::new(), StdRng::seed_from_u64(1));
    (0..40).filter_map(|_| engine.choose(level, position, &mut rng, &|| false)).map(Pit::number).collect()
}

fn parse(variant: Variant, text: &str) -> Position {
    Position::parse(variant, text).unwrap()
}

#[test]
fn medium_takes_the_nearest_free_turn_and_then_the_biggest_capture() {
    assert_eq!(choices(Level::Medium, &parse(Variant::Kalah, "1,0,4,0,2,0,0/1,1,1,1,9,1,0")), [5].into());
    assert_eq!(choices(Level::Medium, &parse(Variant::Kalah, "1,0,1,0,0,3,0/1,1,2,1,9,1,0")), [1].into());
}

#[test]
fn every_level_varies_among_equal_moves() {
    // The mover is far ahead, and both orders of the two moves give the same result.
    let position = parse(Variant::KalahStrict, "1,0,0,1,0,0,30/0,0,0,0,0,1,10");
    for level in Level::ALL {
        assert_eq!(choices(level, &position), [1, 4].into(), "{level}");
    }
}

#[test]
fn a_lost_game_is_played_for_the_margin() {
    // Pit 6 loses by 6, and pit 1 by 12.
    let position = parse(Variant::Mangala, "5,0,0,0,0,3,18/1,0,0,0,0,0,21");
    for level in [Level::Hard, Level::Master] {
        assert_eq!(choices(level, &position), [6].into(), "{level}");
    }
}
