//! Finds the puzzles in `data/`, the same ones on any machine.
//!
//! `cargo run --example puzzles -- VARIANT GAMES > engine/data/VARIANT.puzzles`

use std::collections::{BTreeMap, HashSet};
use std::error::Error;

use mangala_engine::coach::{Prospector, Puzzle};
use mangala_engine::{Engine, Variant};
use rand::SeedableRng;
use rand::rngs::StdRng;

/// The most puzzles of one theme and difficulty.
const SET_SIZE: usize = 30;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, variant, games] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: puzzles VARIANT GAMES".into());
    };
    let (variant, games): (Variant, u32) = (variant.parse()?, games.parse()?);
    let folder = tempfile::tempdir()?;
    let engine = Engine::with_tables(folder.path());
    engine.prepare_tables(variant)?;

    let (mut prospector, mut rng) = (Prospector::new(variant, engine.analyst(variant)), StdRng::seed_from_u64(48));
    let (mut sets, mut ids) = (BTreeMap::<_, Vec<Puzzle>>::new(), HashSet::new());
    for _ in 0..games {
        // Take one puzzle from each game, so that none is the end of another. Choose the one whose set is smallest.
        let set = |puzzle: &Puzzle| (puzzle.theme, puzzle.difficulty);
        let size = |puzzle: &Puzzle| sets.get(&set(puzzle)).map_or(0, Vec::len);
        let rarest = prospector.play_game(&mut rng).into_iter().min_by_key(size);
        if let Some(puzzle) = rarest.filter(|puzzle| size(puzzle) < SET_SIZE && ids.insert(puzzle.id())) {
            sets.entry(set(&puzzle)).or_default().push(puzzle);
        }
    }
    for ((theme, difficulty), mut set) in sets {
        eprintln!("{theme:?}, {difficulty:?}: {}", set.len());
        set.sort_by_key(|puzzle| puzzle.line.len());
        set.iter().for_each(|puzzle| println!("{puzzle}"));
    }
    Ok(())
}
