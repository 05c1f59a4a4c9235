//! A move in two parts: what it does to the mover's row, and what its landing does to the other.
//!
//! Each part is worked out once for each row, and a successor's number in the table is their sum.

use bytemuck::{Pod, Zeroable};

use crate::packed::{Board, Index, MoveGenerator, Row, rank};

/// The places for a last stone, counted from the mover's first pit: 6 is the store, and 7 to 12 are the other row.
pub(super) const LANDINGS: usize = 13;
const STORE: u8 = 6;
/// No move ends in the first pit without a lap, so it stands for every landing that leaves the other row alone.
pub(super) const NO_EFFECT: u8 = 0;

/// A row, with what it adds to a successor's number.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct PreparedRow {
    pub row: Row,
    pub rank: u64,
    /// As the opponent: [`Index::start`] after each landing.
    pub starts: [u64; LANDINGS],
    free_turns: [u64; 6],
    passes: [Pass; 6],
    free_turn_count: u16,
    pass_count: u16,
    lap_count: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Pass {
    pub landing: u32,
    /// The rank of the mover's row afterwards: if the landing left the other row alone, and if not.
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

        // Lone stones and the last pit reach every landing between them.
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

    /// As the mover: the moves that pass the turn.
    pub fn passes(&self) -> &[Pass] {
        &self.passes[..self.pass_count.into()]
    }

    /// As the mover: [`Index::start`] after each free turn.
    pub fn free_turns(&self) -> &[u64] {
        &self.free_turns[..self.free_turn_count.into()]
    }

    /// As the mover: whether some move comes round to this row again, which the parts cannot describe.
    pub fn laps(&self) -> bool {
        self.lap_count > 0
    }

    /// Where the boards with this row to move begin.
    pub fn start(&self) -> u64 {
        self.starts[usize::from(NO_EFFECT)]
    }

    /// As the opponent: which of [`Pass::ranks`] applies to this landing.
    pub fn outcome(&self, landing: usize) -> usize {
        usize::from(self.starts[landing] != self.start())
    }
}
