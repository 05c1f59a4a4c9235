//! Fills a table in one pass, in an order that puts every board after those it can lead to.
//!
//! A move either takes stones out of play, or only shifts the mover's toward the store and so lowers that row's rank.
//! Boards are therefore solved by stones in play, and then by rank. A shift leaves both rows' sums alone, so each way
//! of splitting the stones between the rows is a job of its own.

use std::array::from_fn;
use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicUsize};

use super::prepared_row::{LANDINGS, PreparedRow};
use crate::packed::{Board, Index, Move, MoveGenerator, Row};
use crate::pages;
use crate::threads::run_on_threads;

/// How many rows are solved against all others at a time. The entries that so few rows read stay in the CPU's cache.
const TILE: usize = 256;
/// Neighbouring rows read neighbouring entries, so one prefetch serves this many.
const ROWS_PER_PREFETCH: usize = 32;

/// A block of rows, grouped by where the last stone lands, so that loops over them have no branches and many reads are
/// in flight at once.
struct Tile<'a> {
    rows: &'a [PreparedRow],
    /// For each landing, each row's start and outcome when it is the opponent's.
    targets: [Vec<(u64, usize)>; LANDINGS],
    /// For each landing, the index of each row with a move that lands there, and that row's ranks after the move.
    passes: [Vec<(u8, [u32; 2])>; LANDINGS],
    free_turns: Vec<(u8, u64)>,
}

struct Builder<'a> {
    shares: &'a [AtomicU8],
    generator: &'a MoveGenerator,
    index: Index,
}

pub(super) fn fill(
    shares: &[AtomicU8],
    generator: &MoveGenerator,
    most: u8,
    threads: usize,
    solved: &(dyn Fn(u64) + Sync),
) -> io::Result<()> {
    let builder = Builder { shares, generator, index: Index::new(most.into()) };
    // These tens of megabytes are mapped, because the allocator would never return them to the system.
    let all_rows = || (0..=most).flat_map(Row::all);
    let mut memory = pages::zeroed(all_rows().count() * size_of::<PreparedRow>())?;
    let rows: &mut [PreparedRow] = bytemuck::cast_slice_mut(&mut memory);
    rows.iter_mut()
        .zip(all_rows())
        .for_each(|(prepared, row)| *prepared = PreparedRow::new(row, generator, &builder.index));
    let rows: Vec<_> = rows.chunk_by(|one, other| one.row.stones() == other.row.stones()).collect();
    for stones in 0..rows.len() {
        let jobs = AtomicUsize::new(0);
        run_on_threads(if stones < 10 { 1 } else { threads }, |_| {
            // The even splits are the longest jobs, so they go first.
            while let Some(fewer) = (stones / 2).checked_sub(jobs.fetch_add(1, Relaxed)) {
                for tile in rows[fewer].chunks(TILE) {
                    solved(builder.solve_tile(&Tile::new(tile), rows[stones - fewer]));
                }
            }
        });
    }
    Ok(())
}

impl Tile<'_> {
    fn new(rows: &[PreparedRow]) -> Tile<'_> {
        let targets = from_fn(|landing| {
            rows.iter().map(|prepared| (prepared.starts[landing], prepared.outcome(landing))).collect()
        });
        let mut tile = Tile { rows, targets, passes: Default::default(), free_turns: Vec::new() };
        for (prepared, place) in rows.iter().zip(0..=u8::MAX) {
            prepared.passes().iter().for_each(|pass| tile.passes[pass.landing as usize].push((place, pass.ranks)));
            tile.free_turns.extend(prepared.free_turns().iter().map(|&start| (place, start)));
        }
        tile
    }
}

impl Builder<'_> {
    /// Solves the boards with one row from each, whichever of the two is to move, and counts them.
    fn solve_tile(&self, tile: &Tile, longer: &[PreparedRow]) -> u64 {
        let mut count = 0;
        for one in longer {
            // In an even split the lists are the same, and each pair of rows is solved when its later one comes up.
            let Some(place) = one.rank.checked_sub(tile.rows[0].rank) else { continue };
            let (earlier, rest) = tile.rows.split_at(tile.rows.len().min(place as usize));
            self.prefetch(one, tile);
            let stones = (one.row.stones() + tile.rows[0].row.stones()) as u8;
            for (other, share) in earlier.iter().zip(self.moving_against(one, tile, stones)) {
                self.record(one, other, Some(share));
            }
            for (other, share) in earlier.iter().zip(self.moved_against(one, tile, stones)) {
                self.record(other, one, Some(share));
            }
            count += 2 * earlier.len() as u64;
            if !rest.is_empty() {
                self.record(one, one, None);
                count += 1;
            }
        }
        count
    }

    /// The shares of `mover` against each row of the tile.
    fn moving_against(&self, mover: &PreparedRow, tile: &Tile, stones: u8) -> [u8; TILE] {
        let (mut best, mut found) = ([0; TILE], [0; TILE]);
        // Comparing in a separate loop from reading lets the compiler use vectors in place of an unpredictable branch.
        let mut keep_better = |found: &[u8; TILE]| best = from_fn(|place| best[place].max(found[place]));
        for pass in mover.passes() {
            for (found, &(start, outcome)) in found.iter_mut().zip(&tile.targets[pass.landing as usize]) {
                *found = stones.wrapping_sub(self.share(start + u64::from(pass.ranks[outcome % 2])));
            }
            keep_better(&found);
        }
        for start in mover.free_turns() {
            for (found, number) in found[..tile.rows.len()].iter_mut().zip(start + tile.rows[0].rank..) {
                *found = 1 + self.share(number);
            }
            keep_better(&found);
        }
        best
    }

    /// The share of each row of the tile when it moves against `opponent`.
    fn moved_against(&self, opponent: &PreparedRow, tile: &Tile, stones: u8) -> [u8; TILE] {
        let mut best = [0; TILE];
        for (landing, passes) in tile.passes.iter().enumerate() {
            let (start, outcome) = (opponent.starts[landing], opponent.outcome(landing));
            for (place, ranks) in passes {
                let best = &mut best[usize::from(*place)];
                *best = stones.wrapping_sub(self.share(start + u64::from(ranks[outcome]))).max(*best);
            }
        }
        for (place, start) in &tile.free_turns {
            let best = &mut best[usize::from(*place)];
            *best = (1 + self.share(start + opponent.rank)).max(*best);
        }
        best
    }

    /// Prefetches the entries that `moved_against` will read.
    fn prefetch(&self, opponent: &PreparedRow, tile: &Tile) {
        for (landing, passes) in tile.passes.iter().enumerate() {
            let (start, outcome) = (opponent.starts[landing], opponent.outcome(landing));
            for (_, ranks) in passes.iter().step_by(ROWS_PER_PREFETCH) {
                pages::prefetch(&self.shares[(start + u64::from(ranks[outcome])) as usize]);
            }
        }
    }

    #[inline(always)]
    fn record(&self, mover: &PreparedRow, opponent: &PreparedRow, by_parts: Option<u8>) {
        let board = Board { mover: mover.row, opponent: opponent.row };
        let share = by_parts.filter(|_| !mover.laps() && !board.is_over()).unwrap_or_else(|| self.by_sowing(board));
        self.shares[(mover.start() + opponent.rank) as usize].store(share, Relaxed);
    }

    fn by_sowing(&self, board: Board) -> u8 {
        if board.is_over() {
            return self.generator.final_share(board) as u8;
        }
        let share = |after: Move| after.share(board.stones(), self.share(self.index.of(after.board)).into());
        self.generator.moves(board).map(share).fold(0, i32::max) as u8
    }

    #[inline]
    fn share(&self, number: u64) -> u8 {
        self.shares[number as usize].load(Relaxed)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU64;

    use super::*;
    use crate::Variant;

    #[test]
    fn every_entry_is_the_best_of_its_successors() {
        const STONES: u8 = 12;
        for generator in Variant::ALL.map(MoveGenerator::of) {
            let shares: Vec<_> = (0..Index::len(STONES.into())).map(|_| AtomicU8::new(99)).collect();
            let solved = AtomicU64::new(0);
            fill(&shares, generator, STONES, 3, &|count| _ = solved.fetch_add(count, Relaxed)).unwrap();
            assert_eq!(solved.into_inner(), shares.len() as u64);

            let builder = Builder { shares: &shares, generator, index: Index::new(STONES.into()) };
            for mover in (0..=STONES).flat_map(Row::all) {
                for opponent in (0..=STONES - mover.stones() as u8).flat_map(Row::all) {
                    let board = Board { mover, opponent };
                    assert_eq!(builder.share(builder.index.of(board)), builder.by_sowing(board), "{board:?}");
                }
            }
        }
    }
}
