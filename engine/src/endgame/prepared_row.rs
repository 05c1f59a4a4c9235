//! Splits a move into two parts: its effect on the mover's row, and the effect on the other row of its landing, which
//! is where its last stone falls.
//!
//! Each part is worked out once for each row, and a successor's number in the table is their sum.

use bytemuck::{Pod, Zeroable};

use crate::packed::{Board, Index, MoveGenerator, Row, rank};

/// The places for a last stone, counted from the mover's first pit: 6 is the store, and 7 to 12 are the other row.
pub(super) const LANDINGS: usize = 13;
const STORE: u8 = 6;
/// No move ends in the first pit without a lap, so this value stands for every landing that leaves the other row
/// unchanged.
pub(super) const NO_EFFECT: u8 = 0;

/// A row, with what it adds to a successor's number.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct PreparedRow {
    pub row: Row,
    pub rank: u64,
    /// [`Index::start`] of this row after each landing, when it is the opponent's.
    pub starts: [u64; LANDINGS],
    free_turns: [u64; 6],
    passes: [Pass; 6],
    free_turn_count: u16,
    pass_count: u16,
    lap_count: u32,
}

/// A move that passes the turn to the opponent.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Pass {
    pub landing: u32,
    /// The rank of the mover's row after the move: first if the other row was unchanged, then if it was changed.
    pub ranks: [u32; 2],
}

impl PreparedRow {
    pub fn new(row: Row, generator: &MoveGenerator, index: &Index) -> PreparedRow {
        let mut prepared =
            PreparedRow { row, rank: rank(row), starts: [index.start(row); LANDINGS], ..PreparedRow::zeroed() };

        let against = |opponent| generator.moves(Board { mover: row, opponent });
        for (against_empty, against_full) in against(Row::default()).zip(against(Row::new([1; 6]))) {
            let ranks = [against_empty, against_full].map(|after| rank(after.board.opponent) as u32);
            match generator.landing(against_empty.pit, row.pits()[usize::from(against_empty.pit)]) {
                13.. => prepared.lap_count += 1,
                STORE => {
                    prepared.free_turns[usize::from(prepared.free_turn_count)] = index.start(against_empty.board.mover);
                    prepared.free_turn_count += 1;
                }
                landing => {
                    let has_no_effect = landing < STORE && against_full.board.mover.stones() == 6;
                    let landing = if has_no_effect { NO_EFFECT } else { landing }.into();
                    prepared.passes[usize::from(prepared.pass_count)] = Pass { landing, ranks };
                    prepared.pass_count += 1;
                }
            }
        }

        // Together, these sample rows have a move for every landing.
        let lone_stones = [[1, 0, 1, 0, 1, 0], [0, 1, 0, 1, 0, 0]];
        for pits in lone_stones.into_iter().chain((2..=8).map(|stones| [0, 0, 0, 0, 0, stones])) {
            for after in generator.moves(Board { mover: Row::new(pits), opponent: row }) {
                let landing = generator.landing(after.pit, pits[usize::from(after.pit)]);
                if let Some(start) = prepared.starts.get_mut(usize::from(landing)) {
                    *start = index.start(after.board.mover);
                }
            }
        }
        prepared
    }

    /// This row's moves that pass the turn.
    pub fn passes(&self) -> &[Pass] {
        &self.passes[..self.pass_count.into()]
    }

    /// [`Index::start`] after each of this row's free turns.
    pub fn free_turns(&self) -> &[u64] {
        &self.free_turns[..self.free_turn_count.into()]
    }

    /// Whether one of this row's moves laps the board. Such a move cannot be split into two parts.
    pub fn laps(&self) -> bool {
        self.lap_count > 0
    }

    /// Where the boards with this row to move begin.
    pub fn start(&self) -> u64 {
        self.starts[usize::from(NO_EFFECT)]
    }

    /// Which of [`Pass::ranks`] applies to this landing, when this row is the opponent's.
    pub fn outcome(&self, landing: usize) -> usize {
        usize::from(self.starts[landing] != self.start())
    }
}
