//! What the coach says. `docs/clients/coach.md` is the manual.

use mangala_engine::coach::{
    Advice, Cause, Debrief, Difficulty, Gain, Idea, Line, Merit, Puzzle, PuzzlePly, Reason, Takeaway, Theme,
};
use mangala_engine::{BySeat, Pit, Variant};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{BoardView, MoveView, PositionView};

/// One position, and what is known so far of its pits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Analysis {
    #[serde(flatten)]
    pub position: PositionView,
    /// `null` in the first answer, and on a board that is played out.
    pub advice: Option<Advice>,
    /// What the first choice leads to; `null` until `done`.
    #[serde(default)]
    pub idea: Option<IdeaView>,
    /// Otherwise a better one follows.
    pub done: bool,
}

/// Why a move is good.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct IdeaView {
    pub merit: Merit,
    /// What the mover gets on the last ply of `line`.
    pub gain: Option<Gain>,
    /// The move, and best play after it.
    pub line: Vec<MoveView>,
}

/// The part of a finished review that is meant for a learner.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct DebriefView {
    /// One for each move that is a slip or worse, in order of play.
    pub reasons: Vec<ReasonView>,
    pub takeaways: BySeat<Takeaway>,
}

/// Why a move in a game was bad.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ReasonView {
    pub ply: usize,
    pub cause: Option<Cause>,
    /// The move, and best play after it.
    pub played: Vec<MoveView>,
    /// The same for the best move, or for one nearly as good whose point is easier to see.
    pub better: Vec<MoveView>,
    /// Of the first move of `better`.
    pub merit: Merit,
}

/// `GET /api/puzzles/VARIANT`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct PuzzleList {
    /// The puzzle of the day; `null` for a rule set that has none.
    pub daily: Option<String>,
    /// By theme, then difficulty.
    pub sets: Vec<PuzzleSet>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct PuzzleSet {
    pub theme: Theme,
    pub difficulty: Difficulty,
    /// Shortest first.
    pub puzzles: Vec<String>,
}

/// `GET /api/puzzles/VARIANT/PUZZLE`. Seat 0 is to move and win.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct PuzzleView {
    pub puzzle: String,
    pub variant: Variant,
    pub theme: Theme,
    pub difficulty: Difficulty,
    pub steps: Vec<PuzzleStep>,
}

/// One of the solver's plies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct PuzzleStep {
    pub board: BoardView,
    /// Every legal move.
    pub attempts: Vec<Attempt>,
    /// The only one that wins.
    pub answer: Pit,
    pub merit: Merit,
    /// The opponent's best defence to it.
    pub replies: Vec<MoveView>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Attempt {
    #[serde(flatten)]
    pub played: MoveView,
    /// The solver's final margin under best play. It is proven.
    pub margin: i8,
}

impl From<&Idea> for IdeaView {
    fn from(idea: &Idea) -> IdeaView {
        IdeaView { merit: idea.merit, gain: idea.gain, line: moves(&idea.line) }
    }
}

impl From<Debrief> for DebriefView {
    fn from(Debrief { reasons, takeaways }: Debrief) -> DebriefView {
        let reason = |(ply, Reason { cause, played, better })| ReasonView {
            ply,
            cause,
            played: moves(&played),
            better: moves(&better),
            merit: Merit::of(better.start(), better.pits()[0]),
        };
        DebriefView { reasons: reasons.into_iter().map(reason).collect(), takeaways }
    }
}

impl PuzzleList {
    /// `day` counts from 1970.
    pub fn new(variant: Variant, day: u64) -> PuzzleList {
        let set = |puzzles: &[Puzzle]| PuzzleSet {
            theme: puzzles[0].theme,
            difficulty: puzzles[0].difficulty,
            puzzles: puzzles.iter().map(id).collect(),
        };
        let sets = Puzzle::all(variant).chunk_by(|a, b| (a.theme, a.difficulty) == (b.theme, b.difficulty));
        PuzzleList { daily: Puzzle::of_day(variant, day).map(id), sets: sets.map(set).collect() }
    }
}

impl PuzzleView {
    pub fn find(variant: Variant, puzzle: &str) -> Option<PuzzleView> {
        let number = parse_id(puzzle)?;
        let found = Puzzle::all(variant).iter().find(|puzzle| puzzle.id() == number)?;
        let steps = found.line.chunk_by(|_, next| !next.is_own()).filter_map(PuzzleStep::new).collect();
        Some(PuzzleView { puzzle: id(found), variant, theme: found.theme, difficulty: found.difficulty, steps })
    }
}

impl PuzzleStep {
    fn new(plies: &[PuzzlePly]) -> Option<PuzzleStep> {
        let (PuzzlePly { before, sowing, margins, .. }, replies) = plies.split_first()?;
        let attempt = |(played, &margin)| Attempt { played: MoveView::from(played), margin };
        Some(PuzzleStep {
            board: before.into(),
            attempts: before.successors().zip(margins).map(attempt).collect(),
            answer: sowing.pit,
            merit: Merit::of(before, sowing.pit),
            replies: replies.iter().map(|reply| (reply.sowing, reply.after).into()).collect(),
        })
    }
}

fn id(puzzle: &Puzzle) -> String {
    puzzle_id(puzzle.id())
}

pub(crate) fn puzzle_id(id: u32) -> String {
    format!("{id:08x}")
}

pub(crate) fn parse_id(id: &str) -> Option<u32> {
    u32::from_str_radix(id, 16).ok()
}

pub(crate) fn moves(line: &Line) -> Vec<MoveView> {
    line.plays().map(MoveView::from).collect()
}
