use rand::Rng;
use rand::seq::SliceRandom;

use crate::{Contender, Table};

/// Draws the first round at random. The number of tables is a power of two, and the byes are spread evenly.
pub fn knockout(field: &[Contender], rng: &mut impl Rng) -> Vec<Table> {
    let mut ids: Vec<u32> = field.iter().filter(|who| !who.withdrawn).map(|who| who.id).collect();
    ids.shuffle(rng);
    let tables = ids.len().next_power_of_two() / 2;
    let (firsts, seconds) = ids.split_at(tables);
    // Bit-reversed counting alternates between the bracket's halves, and between the halves of those.
    let turn = |table: usize| table.reverse_bits().checked_shr(usize::BITS - tables.ilog2()).unwrap_or(0);
    let table = |(at, &first): (usize, &u32)| match seconds.get(turn(at)) {
        Some(&second) => Table::Match([first, second]),
        None => Table::Bye(first),
    };
    firsts.iter().enumerate().map(table).collect()
}
