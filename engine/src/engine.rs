use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock, PoisonError};

use rand::Rng;

use crate::endgame::{Table, TableFile};
use crate::ladder::{self, Player};
use crate::{Analyst, ByVariant, Level, Pit, Position, Rung, Variant, bots};

/// The size of the tables for play: 86 MB a rule set, built in a second or two.
const TABLE_STONES: u8 = 18;

/// The computer player. Creating one is instant, and any number of threads may search with it at once.
///
/// Between searches it holds only its tables' open files, and no memory.
#[derive(Debug, Default)]
pub struct Engine {
    folder: Option<PathBuf>,
    tables: ByVariant<OnceLock<TableFile>>,
    preparing: Mutex<()>,
}

impl Engine {
    /// An engine without endgame tables.
    pub fn new() -> Engine {
        Engine::default()
    }

    /// An engine that keeps its endgame tables in `folder`. It uses each from [`Engine::prepare_tables`] on.
    pub fn with_tables(folder: impl Into<PathBuf>) -> Engine {
        Engine { folder: Some(folder.into()), ..Engine::default() }
    }

    /// Checks the cached endgame table of `variant`, and says whether it is now in use.
    pub fn open_tables(&self, variant: Variant) -> bool {
        let ready = &self.tables[variant];
        let find = || TableFile::open(self.folder.as_ref()?, variant, TABLE_STONES);
        ready.get().or_else(|| find().map(|file| ready.get_or_init(|| file))).is_some()
    }

    /// Opens the endgame table of `variant`, first building it on this thread if it is missing or damaged.
    ///
    /// A search never waits for this. Until it has succeeded, searches run without the table and are weaker. A second
    /// call costs nothing.
    pub fn prepare_tables(&self, variant: Variant) -> io::Result<()> {
        let _guard = self.preparing.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(folder) = self.folder.as_ref().filter(|_| !self.open_tables(variant)) else { return Ok(()) };
        Table::build(variant, TABLE_STONES, 1, &|_| ())?.save(folder, variant)?;
        self.open_tables(variant)
            .then_some(())
            .ok_or_else(|| io::Error::other("the new table does not read back, or there is no space for a copy"))
    }

    /// A searcher at full strength, with the table of `variant` if that is prepared by now.
    pub fn analyst(&self, variant: Variant) -> Analyst {
        let table = self.tables[variant].get().and_then(|file| file.map().ok());
        Analyst::new(variant, table).expect("out of memory for a search")
    }

    /// The pit that a bot of this level plays; `None` once the game is over.
    ///
    /// Master searches until `stop` returns true or it has a proof. The other levels need less than a millisecond.
    pub fn choose(
        &self,
        level: Level,
        position: &Position,
        rng: &mut impl Rng,
        stop: &dyn Fn() -> bool,
    ) -> Option<Pit> {
        match level {
            Level::Easy => bots::easy(position, rng),
            Level::Medium => bots::greedy(position, rng),
            Level::Hard => bots::hard(position, rng),
            Level::Master => self.analyst(position.variant()).choose(position, rng, stop),
        }
    }

    /// The pit that the bot on this rung plays, as [`Engine::choose`] gives a level's. Only Master calls `stop`.
    pub fn choose_for(
        &self,
        rung: Rung,
        position: &Position,
        rng: &mut impl Rng,
        stop: &dyn Fn() -> bool,
    ) -> Option<Pit> {
        match ladder::player(position.variant(), rung) {
            Player::Beginner { overlooks } => bots::beginner(overlooks, position, rng),
            Player::Level(level) => self.choose(level, position, rng, stop),
            Player::Learner(learner) => learner.choose(position, rng),
        }
    }
}
