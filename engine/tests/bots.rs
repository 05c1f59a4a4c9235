use std::collections::BTreeSet;

use mangala_engine::*;
use rand::SeedableRng;
use rand::rngs::StdRng;

/// About a thousandth of what Master searches in play, where it also has its tables.
const MASTER_NODES: u64 = 2_000;

/// The first level's points in 200 games, each side opening half of them.
fn points(variant: Variant, levels: BySeat<Level>) -> f64 {
    let (engine, mut rng) = (Engine::new(), StdRng::seed_from_u64(1));
    // One analyst for all of Master's moves saves clearing its memory thousands of times.
    let mut master = engine.analyst(variant);
    let mut choose = |position: &Position| match levels[position.turn()] {
        Level::Master => master.choose(position, &mut rng, &after_nodes(MASTER_NODES)),
        level => engine.choose(level, position, &mut rng, &|| false),
    };
    let game = |first| {
        let mut position = Position::start(variant, first);
        while let Some(pit) = choose(&position) {
            position.play(pit).unwrap();
        }
        position.outcome().unwrap().winner().map_or(0.5, |seat| f64::from(seat == Seat::Zero))
    };
    Seat::BOTH.into_iter().cycle().take(200).map(game).sum()
}

#[test]
fn each_level_scores_three_quarters_against_the_one_below() {
    for variant in Variant::ALL {
        for &[below, level] in Level::ALL.array_windows() {
            let points = points(variant, BySeat([level, below]));
            println!("{variant}: {level} scores {points} of 200 against {below}");
            assert!(points >= 150.0, "{variant}: {level} scores {points} of 200");
        }
    }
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
