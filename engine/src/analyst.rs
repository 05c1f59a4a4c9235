use std::io;

use rand::Rng;

use crate::endgame::Table;
use crate::search::{HashTable, Root, Search, Stopped, Tables};
use crate::{Goal, Pit, PitValue, Position, Variant, book};

/// The size of each of the two hash tables.
const HASH_BYTES: usize = 8 << 20;
/// After this many nodes, the estimates are accurate enough to say which moves are equally good.
const NODES_BEFORE_TRAPS: u64 = 4_000;

/// A single-threaded searcher for one rule set, made by [`Engine::analyst`](crate::Engine::analyst).
///
/// It remembers what it has searched, so keep it for all the positions of a game, and review a game from its last ply
/// backwards: each proof then shortens the next. It holds up to 16 MiB, and gives them back when dropped.
///
/// Every method takes a `stop` callback, which is called many times a millisecond. Once it has returned true, it must
/// keep doing so. Pass a deadline, or [`after_nodes`](crate::after_nodes) for the same answer on any machine. The
/// methods panic on a position of another rule set.
///
/// ```
/// use mangala_engine::{Engine, Position, Variant, after_nodes};
///
/// let mut analyst = Engine::new().analyst(Variant::Kalah);
/// let small = Position::parse(Variant::Kalah, "1,1,1,1,1,1,0/1,1,1,1,1,1,0")?;
/// let best = analyst.values(&small, &after_nodes(100_000))[0];
/// assert!(best.is_proven() && best.margin == 2);
/// # Ok::<(), mangala_engine::BadPosition>(())
/// ```
pub struct Analyst {
    tables: Tables,
}

impl Analyst {
    pub(crate) fn new(variant: Variant, table: Option<Table>) -> io::Result<Analyst> {
        let table = table.map_or_else(|| Table::build(variant, 2, 1, &|_| ()), Ok)?;
        let (estimates, proofs) = (HashTable::new(HASH_BYTES)?, HashTable::new(HASH_BYTES)?);
        Ok(Analyst { tables: Tables { variant, endgame: table, estimates, proofs } })
    }

    /// The value of each legal pit, best first; none once the game is over.
    ///
    /// It returns as soon as all are proven, and otherwise when `stop` says so, with estimates for the rest.
    pub fn values(&mut self, position: &Position, stop: &dyn Fn() -> bool) -> Vec<PitValue> {
        let (mut search, mut root) = self.begin(position, stop);
        estimate_and_prove(&mut search, &mut root, Goal::EveryPit).ok();
        root.values()
    }

    /// Proves as much as `goal` asks, spending nothing on estimates; `None` if it is stopped first.
    ///
    /// The pits come best first. Those outside the goal have their proven bounds, and a rough estimate.
    pub fn solve(&mut self, position: &Position, goal: Goal, stop: &dyn Fn() -> bool) -> Option<Vec<PitValue>> {
        let (mut search, mut root) = self.begin(position, stop);
        root.prove(&mut search, goal).ok().map(|()| root.values())
    }

    /// The pit to play at full strength; `None` once the game is over.
    ///
    /// It maximises the final margin. Among equally good moves it picks at random when winning, and otherwise prefers
    /// the one that is hardest to answer.
    pub fn choose(&mut self, position: &Position, rng: &mut impl Rng, stop: &dyn Fn() -> bool) -> Option<Pit> {
        let (mut search, mut root) = self.begin(position, stop);
        if root.moves.len() > 1 {
            estimate_and_prove(&mut search, &mut root, Goal::AllBest).and_then(|()| root.score_traps(&mut search)).ok();
        }
        root.choice(rng)
    }

    fn begin<'a>(&'a self, position: &Position, stop: &'a dyn Fn() -> bool) -> (Search<'a>, Root) {
        let search = Search::new(&self.tables, stop);
        let mut root = Root::new(position, &search);
        book::bounds(position).for_each(|(pit, at_least, at_most)| root.set_proven_margins(pit, at_least, at_most));
        (search, root)
    }
}

/// Alternates between estimating and proving, because neither the time left nor the size of the proof is known.
fn estimate_and_prove(search: &mut Search, root: &mut Root, goal: Goal) -> Result<(), Stopped> {
    let mut proof_nodes = 0;
    while root.next_proof(goal).is_some() {
        if root.depth == Root::MAX_DEPTH {
            return root.prove(search, goal);
        }
        root.deepen(search, goal)?;
        if goal == Goal::AllBest && search.nodes >= NODES_BEFORE_TRAPS {
            root.score_traps(search)?;
        }
        // Each stone beyond the endgame table about doubles a proof's size, so skip a proof that cannot finish yet.
        if search.nodes >= 1 << search.height(root.board).max(0) {
            let began = search.nodes;
            search.limit = began + began.saturating_sub(2 * proof_nodes);
            if root.prove(search, goal).is_err() && search.nodes <= search.limit {
                return Err(Stopped);
            }
            (proof_nodes, search.limit) = (proof_nodes + search.nodes - began, u64::MAX);
        }
    }
    Ok(())
}
