//! Why a move is good, with the line that shows it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::line::best_pit;
use super::{Line, Merit};
use crate::{Analyst, Pit, Position};

/// The search for each later ply of a hint's line.
const NODES: u64 = 6000;
/// A line may run this long to reach what it gains.
const MOST_PLIES: usize = 12;
/// Fewer stones than this are too few to be the point of a move.
const LEAST_GAIN: u8 = 3;

/// What the mover gets on the last ply of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Gain {
    Capture { stones: u8 },
    LastRow { stones: u8 },
}

/// A good move, and how the game goes on if both play their best.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Idea {
    pub merit: Merit,
    pub gain: Option<Gain>,
    /// It begins with the move.
    pub line: Line,
}

impl Idea {
    /// Searches for some hundredths of a second. `None` if the pit can't be played.
    pub fn find(analyst: &mut Analyst, position: &Position, pit: Pit) -> Option<Idea> {
        let line = Line::new(*position, vec![pit])?;
        Some(Idea::new(&line.extended(MOST_PLIES, |position| best_pit(analyst, position, NODES))))
    }

    pub(super) fn new(line: &Line) -> Idea {
        let found = gain(&line.cut(Line::SHORT)).or_else(|| gain(&line.cut(MOST_PLIES)));
        Idea {
            merit: Merit::of(line.start(), line.pits()[0]),
            gain: found.map(|(_, gain)| gain),
            line: line.cut(found.map_or(Line::SHORT, |(plies, _)| plies)),
        }
    }
}

fn gain(line: &Line) -> Option<(usize, Gain)> {
    let mover = line.start().turn();
    let (plies, captured) = line.biggest_capture(mover).map_or((0, 0), |(plies, sowing)| (plies, sowing.captured()));
    match line.swept(mover) {
        stones if stones > captured => Some((line.pits().len(), Gain::LastRow { stones })),
        _ => (captured >= LEAST_GAIN).then_some((plies, Gain::Capture { stones: captured })),
    }
}
