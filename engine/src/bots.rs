//! The bots below Master.

use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{Rng, RngExt};

use crate::packed::{Board, Move, MoveGenerator};
use crate::store_search::StoreSearch;
use crate::{Pit, Position};

/// The depth of Hard's search.
const PLIES: u8 = 7;

/// The first rung. It plays at random, and has this chance, in percent, of not seeing a free turn or a capture.
pub(crate) fn beginner(overlooks: u8, position: &Position, rng: &mut impl Rng) -> Option<Pit> {
    let sowings = position.successors().map(|(sowing, _)| sowing);
    let seen: Vec<_> = sowings
        .filter(|sowing| !(sowing.again || sowing.capture.is_some()) || !rng.random_ratio(overlooks.into(), 100))
        .collect();
    seen.choose(rng).map(|sowing| sowing.pit).or_else(|| position.legal().choose(rng))
}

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
