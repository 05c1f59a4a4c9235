//! Solves the opening book: `cargo run --release --example book -- VARIANT [TABLE_FOLDER]`.
//!
//! The book holds every position that Master can face, from either seat, until its opponent has made more than
//! `OPPOSING_PLIES` plies. It rewrites `data/VARIANT.book`.

use std::collections::BTreeMap;
use std::error::Error;

use mangala_engine::{Goal, PitValue, Position, Request, Resources, Seat, SolveError, Solver, Variant};

const OPPOSING_PLIES: u8 = 2;

struct Book {
    solver: Solver,
    lines: BTreeMap<String, Vec<PitValue>>,
}

impl Book {
    fn values(&mut self, position: &Position, goal: Goal) -> Result<Vec<PitValue>, SolveError> {
        if let Some(values) = self.lines.get(&position.to_string()) {
            return Ok(values.clone());
        }
        let values = self.solver.solve(position, goal, &|_| Request::Continue)?;
        eprintln!("{position}: {:+}", values.first().map_or(0, |best| best.margin));
        self.lines.insert(position.to_string(), values.clone());
        Ok(values)
    }

    /// Follows the best moves of `master`, and `plies` more of any moves by the other seat.
    fn extend(&mut self, position: &Position, master: Seat, plies: u8) -> Result<(), SolveError> {
        if position.turn() != master {
            let Some(plies) = plies.checked_sub(1) else { return Ok(()) };
            return position.successors().try_for_each(|(_, after)| self.extend(&after, master, plies));
        }
        let values = self.values(position, Goal::AllBest)?;
        let is_best = |pit| values.iter().any(|value| value.pit == pit && value.at_least == values[0].at_least);
        let mut best = position.successors().filter(|(sowing, _)| is_best(sowing.pit));
        best.try_for_each(|(_, after)| self.extend(&after, master, plies))
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let variant: Variant = arguments.next().ok_or("usage: book VARIANT [TABLE_FOLDER]")?.parse()?;
    let (folder, table_stones) = (arguments.next().map(Into::into), if variant == Variant::Mangala { 26 } else { 22 });
    let resources = Resources { memory: 5 << 30, folder, table_stones: Some(table_stones), ..Resources::default() };
    let mut book = Book { solver: Solver::new(resources), lines: BTreeMap::new() };

    let start = Position::start(variant, Seat::Zero);
    book.values(&start, Goal::EveryPit)?;
    Seat::BOTH.into_iter().try_for_each(|master| book.extend(&start, master, OPPOSING_PLIES))?;

    let line = |(position, mut values): (String, Vec<PitValue>)| {
        values.sort_by_key(|value| value.pit);
        let entries = values.iter().map(|value| format!(" {}={}..{}", value.pit, value.at_least, value.at_most));
        position + &entries.collect::<String>() + "\n"
    };
    let text: String = book.lines.into_iter().map(line).collect();
    Ok(std::fs::write(format!("{}/data/{variant}.book", env!("CARGO_MANIFEST_DIR")), text)?)
}
