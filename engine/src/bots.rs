//! The bots below Master.

use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{Rng, RngExt};

use crate::packed::{Board, Move, MoveGenerator};
use crate::store_search::StoreSearch;
use crate::{Pit, Position};

/// The depth of Hard's search.
const PLIES: u8 = 7;

/// Mostly random, with a greedy move now and then so that it seems to be trying.
pub(crate) fn easy(position: &Position, rng: &mut impl Rng) -> Option<Pit> {
    if rng.random_ratio(1, 8) { greedy(position, rng) } else { position.legal().choose(rng) }
}

/// The Medium bot. It prefers free turns, nearest the store first, then the biggest capture. Ties are broken at random.
pub(crate) fn greedy(position: &Position, rng: &mut impl Rng) -> Option<Pit> {
    let mut sowings: Vec<_> = position.successors().map(|(sowing, _)| sowing).collect();
    sowings.shuffle(rng);
    let best = sowings.iter().max_by_key(|sowing| (sowing.again.then_some(sowing.pit), sowing.captured()));
    best.map(|sowing| sowing.pit)
}

/// Plays for the best lead in the stores after [`PLIES`] plies, and has no plan beyond them. Ties are broken at random.
pub(crate) fn hard(position: &Position, rng: &mut impl Rng) -> Option<Pit> {
    let search = StoreSearch { generator: MoveGenerator::of(position.variant()), stop: &|| false };
    search.best_moves(Board::of(position), PLIES)?.choose(rng).map(Move::pit)
}
