//! The exact solver. It uses many threads, stays within a memory limit, and can resume from a checkpoint.

mod checkpoint;
mod resources;

use std::io;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use checkpoint::Checkpoint;
pub use resources::Resources;

use crate::endgame::Table;
use crate::packed::Board;
use crate::search::{HashTable, Root, Search, Tables, Workers};
use crate::threads::run_on_threads;
use crate::{Goal, Pit, PitValue, Position, Variant};

/// The first thread reports once in this many nodes.
const NODES_PER_REPORT: u64 = 1 << 14;
/// A table smaller than this is quicker to build than to keep.
const CACHED_FROM_STONES: u8 = 14;

/// What a solver passes to its progress callback, many times a second.
#[derive(Debug)]
pub enum Progress<'a> {
    /// It is building the endgame table for this many stones; `done` runs from 0 to 1.
    Table { stones: u8, done: f32 },
    /// It is proving or refuting that `pit` gets a margin of `at_least`. `done` is a rough guess about that proof
    /// alone.
    Search { pit: Pit, at_least: i8, done: f32, nodes: u64, values: &'a [PitValue] },
    /// A table or a checkpoint could not be written. The search goes on.
    NotSaved(&'a io::Error),
}

/// The callback's answer to [`Progress::Search`]. The solver reads no clock, so the caller decides when to save or
/// stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Continue,
    /// Write a checkpoint and go on. A later solve of the same position resumes from it.
    Save,
    SaveAndStop,
}

type ProgressCallback<'a> = &'a (dyn Fn(Progress) -> Request + Sync);

#[derive(Debug, thiserror::Error)]
pub enum SolveError {
    #[error("the search was stopped before it finished")]
    Stopped,
    #[error("there is not enough memory for the search: {0}")]
    OutOfMemory(#[from] io::Error),
}

/// Solves positions exactly, and keeps its tables from one to the next. It reads no book.
///
/// ```
/// use mangala_engine::{Goal, Position, Request, Resources, Solver, Variant};
///
/// let position = Position::parse(Variant::Kalah, "2,2,2,2,2,2,0/2,2,2,2,2,2,0")?;
/// let values = Solver::new(Resources::default()).solve(&position, Goal::OneBest, &|_| Request::Continue)?;
/// assert_eq!(values[0].margin, 10);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    resources: Resources,
    /// The tables, and the most stones in play that they were sized for.
    tables: Option<(Tables, i32)>,
    workers: Workers,
}

impl Solver {
    pub fn new(resources: Resources) -> Solver {
        Solver { resources, tables: None, workers: Workers::new() }
    }

    /// The nodes searched so far.
    pub fn nodes(&self) -> u64 {
        self.workers.nodes()
    }

    /// The legal pits, best first, proven as far as `goal` asks; none once the game is over.
    pub fn solve(
        &mut self,
        position: &Position,
        goal: Goal,
        watch: ProgressCallback,
    ) -> Result<Vec<PitValue>, SolveError> {
        let sized = self.take_tables(position.variant(), Board::of(position).stones(), watch)?;
        let values = self.search(&sized.0, position, goal, watch);
        self.tables = Some(sized);
        values
    }

    /// Makes the tables for positions of up to `stones` now, rather than again each time a larger one comes.
    pub fn reserve(&mut self, variant: Variant, stones: u8, watch: ProgressCallback) -> Result<(), SolveError> {
        self.tables = Some(self.take_tables(variant, stones.min(Position::MAX_STONES).into(), watch)?);
        Ok(())
    }

    fn take_tables(&mut self, variant: Variant, stones: i32, watch: ProgressCallback) -> io::Result<(Tables, i32)> {
        // Unsuitable tables are dropped before new ones are made, to stay under the memory limit.
        let kept = self.tables.take().filter(|(tables, most)| tables.variant == variant && stones <= *most);
        kept.map_or_else(|| Ok((self.make_tables(variant, stones, watch)?, stones)), Ok)
    }

    fn make_tables(&self, variant: Variant, stones: i32, watch: ProgressCallback) -> io::Result<Tables> {
        let (wanted, largest) = self.resources.table_stones(variant, stones);
        let folder = self.resources.folder.as_deref().filter(|_| wanted >= CACHED_FROM_STONES);
        let table = match folder.and_then(|folder| Table::load(folder, variant, (wanted..=largest).rev())) {
            Some(table) => table,
            None => {
                let (solved, all) = (AtomicU64::new(0), Table::bytes(wanted) as f32);
                let table = Table::build(variant, wanted, self.resources.threads, &|count| {
                    watch(Progress::Table {
                        stones: wanted,
                        done: (solved.fetch_add(count, Relaxed) + count) as f32 / all,
                    });
                })?;
                if let Some(Err(error)) = folder.map(|folder| table.save(folder, variant)) {
                    watch(Progress::NotSaved(&error));
                }
                table
            }
        };
        let (estimates, proofs) = self.resources.hash_bytes(stones, table.stones());
        Ok(Tables { variant, endgame: table, estimates: HashTable::new(estimates)?, proofs: HashTable::new(proofs)? })
    }

    fn search(
        &self,
        tables: &Tables,
        position: &Position,
        goal: Goal,
        watch: ProgressCallback,
    ) -> Result<Vec<PitValue>, SolveError> {
        let checkpoint = self.resources.folder.as_deref().map(|folder| Checkpoint::of(position, folder));
        checkpoint.as_ref().and_then(|checkpoint| checkpoint.restore(&tables.proofs).ok());

        // A good first guess saves whole passes.
        let mut search = Search::new(tables, &|| false).with_workers(&self.workers);
        let mut root = Root::new(position, &search);
        let height = search.height(root.board);
        while root.depth < height / 2 && root.deepen(&mut search, goal).is_ok() {}

        while let Some((at, target)) = root.next_proof(goal) {
            let (after, values) = (root.moves[at].after, root.values());
            let (answer, stopped, reported) = (OnceLock::new(), AtomicBool::new(false), AtomicU64::new(self.nodes()));
            let report = || {
                let (pit, at_least, done, nodes) =
                    (after.pit(), root.margin(target), self.workers.done(), self.nodes());
                reported.store(nodes, Relaxed);
                let request = watch(Progress::Search { pit, at_least, done, nodes, values: &values });
                stopped.store(request == Request::SaveAndStop, Relaxed);
                if request != Request::Continue
                    && let Some(Err(error)) = checkpoint.as_ref().map(|checkpoint| checkpoint.save(&tables.proofs))
                {
                    watch(Progress::NotSaved(&error));
                }
            };
            self.workers.begin();
            report();
            run_on_threads(if height < 10 { 1 } else { self.resources.threads }, |thread| {
                let stop = || {
                    if thread == 0 && self.nodes() - reported.load(Relaxed) >= NODES_PER_REPORT {
                        report();
                    }
                    stopped.load(Relaxed) || answer.get().is_some()
                };
                let mut search = Search::new(tables, &stop).with_workers(&self.workers);
                if let Ok(found) = search.prove_move(&after, root.board.stones(), target) {
                    answer.get_or_init(|| found);
                }
            });
            let answer = answer.into_inner().filter(|_| !stopped.into_inner()).ok_or(SolveError::Stopped)?;
            root.moves[at].bounds.narrow(target, answer);
        }
        checkpoint.inspect(Checkpoint::remove);
        Ok(root.values())
    }
}
