//! Puzzles of every level, and a player's own mistakes. `docs/clients/coach.md` is the manual.

use mangala_engine::coach::{Branch, Cause, Exercise, Puzzle, Step, Theme};
use mangala_engine::{Pit, Variant};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::coach::{moves, parse_id, puzzle_id};
use crate::{BoardView, IdeaView, MoveView};

/// `GET /api/exercises/VARIANT`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ExerciseList {
    /// The puzzle of the day; `null` for a rule set that has none.
    pub daily: Option<String>,
    /// By level, then theme.
    pub sets: Vec<ExerciseSet>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ExerciseSet {
    pub level: u8,
    pub theme: Theme,
    /// Their ids, shortest first.
    pub exercises: Vec<String>,
}

/// `GET /api/exercises/VARIANT/ID`. Seat 0 is to move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ExerciseView {
    pub id: String,
    pub variant: Variant,
    pub theme: Theme,
    pub level: u8,
    /// Whether the margins are exact. Those from a player's game may be estimates.
    pub proven: bool,
    pub steps: Vec<ExerciseStep>,
}

/// One of the solver's plies. Only the last may have more than one good move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ExerciseStep {
    pub board: BoardView,
    /// Every legal move. The first is the answer that a hint gives.
    pub options: Vec<ExerciseOption>,
    /// The opponent's best defence to the first of them, up to the next step.
    pub replies: Vec<MoveView>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ExerciseOption {
    pub pit: Pit,
    /// The solver's final margin under best play.
    pub margin: i8,
    /// Whether it is the mistake that the exercise was made from.
    pub was_played: bool,
    #[serde(flatten)]
    pub result: OptionResult,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "result", rename_all = "snake_case")]
pub enum OptionResult {
    Good(IdeaView),
    /// `line` is the move and its refutation. Without a `cause`, it goes on until the game is decided.
    Wrong {
        cause: Option<Cause>,
        line: Vec<MoveView>,
    },
}

impl ExerciseList {
    /// `day` counts from 1970.
    pub fn new(variant: Variant, day: u64) -> ExerciseList {
        let set = |exercises: &[Exercise]| ExerciseSet {
            level: exercises[0].level(),
            theme: exercises[0].theme(),
            exercises: exercises.iter().map(|exercise| puzzle_id(exercise.id())).collect(),
        };
        let sets = Exercise::all(variant).chunk_by(|a, b| (a.level(), a.theme()) == (b.level(), b.theme()));
        let daily = Puzzle::of_day(variant, day).map(|puzzle| puzzle_id(puzzle.id()));
        ExerciseList { daily, sets: sets.map(set).collect() }
    }
}

impl ExerciseView {
    pub fn find(variant: Variant, id: &str) -> Option<ExerciseView> {
        Exercise::find(variant, parse_id(id)?).map(ExerciseView::from)
    }
}

impl From<&Exercise> for ExerciseView {
    fn from(exercise: &Exercise) -> ExerciseView {
        let option = |step: &Step, branch: &Branch| {
            let result = if exercise.is_good(branch) {
                OptionResult::Good(IdeaView::from(&branch.idea()))
            } else {
                let reason = step.reason(branch);
                OptionResult::Wrong { cause: reason.cause, line: moves(&reason.played) }
            };
            ExerciseOption { pit: branch.pit(), margin: branch.margin, was_played: branch.was_played, result }
        };
        let step = |(number, step): (usize, &Step)| ExerciseStep {
            board: step.position().into(),
            options: step.branches().iter().map(|branch| option(step, branch)).collect(),
            replies: if number < exercise.steps().len() { moves(&step.onward()).split_off(1) } else { Vec::new() },
        };
        ExerciseView {
            id: puzzle_id(exercise.id()),
            variant: exercise.start().variant(),
            theme: exercise.theme(),
            level: exercise.level(),
            proven: exercise.is_proven(),
            steps: (1..).zip(exercise.steps()).map(step).collect(),
        }
    }
}
