//! Sets the exercises in `data/`, the same ones on any machine: every puzzle, and enough others to fill each level.
//!
//! `cargo run --example exercises -- VARIANT GAMES > FILE`

use std::collections::{BTreeMap, HashSet};
use std::error::Error;

use mangala_engine::coach::{Exercise, Prospector, Puzzle, Setter};
use mangala_engine::{Engine, Variant};
use rand::SeedableRng;
use rand::rngs::StdRng;

/// None is added to a level and theme that has this many.
const SET_SIZE: usize = 16;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, variant, games] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: exercises VARIANT GAMES".into());
    };
    let (variant, games): (Variant, u32) = (variant.parse()?, games.parse()?);
    let folder = tempfile::tempdir()?;
    let engine = Engine::with_tables(folder.path());
    engine.prepare_tables(variant)?;

    let (mut setter, mut rng) = (Setter::new(variant, engine.analyst(variant)), StdRng::seed_from_u64(24));
    let mut prospector = Prospector::new(variant, engine.analyst(variant));
    let (mut sets, mut ids) = (BTreeMap::<_, Vec<Exercise>>::new(), HashSet::new());
    let set = |exercise: &Exercise| (exercise.level(), exercise.theme());
    for puzzle in Puzzle::all(variant) {
        let exercise = setter.adapt(puzzle).ok_or("a puzzle does not hold")?;
        ids.insert(exercise.id());
        sets.entry(set(&exercise)).or_default().push(exercise);
    }
    for _ in 0..games {
        let mut found = setter.play_game(&mut rng);
        if Puzzle::all(variant).is_empty() {
            found.extend(prospector.play_game(&mut rng).iter().filter_map(|puzzle| setter.adapt(puzzle)));
        }
        // Take one from each turn of this loop, so that none is the end of another.
        let size = |exercise: &Exercise| sets.get(&set(exercise)).map_or(0, Vec::len);
        let rarest = found.into_iter().min_by_key(size);
        if let Some(exercise) = rarest.filter(|exercise| size(exercise) < SET_SIZE && ids.insert(exercise.id())) {
            sets.entry(set(&exercise)).or_default().push(exercise);
        }
    }
    for ((level, theme), mut set) in sets {
        eprintln!("level {level}, {theme:?}: {}", set.len());
        set.sort_by_key(|exercise| exercise.steps().len());
        set.iter().for_each(|exercise| println!("{exercise}"));
    }
    Ok(())
}
