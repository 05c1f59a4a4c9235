//! What a player has learned. `docs/clients/learning.md` is the manual. Times are milliseconds since 1970.

use mangala_engine::{Pit, Rung, Variant};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{ExerciseView, GamePly};

/// A player's progress in one rule set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Progress {
    pub variant: Variant,
    /// The ids of the finished lessons, of every rule set.
    pub lessons: Vec<String>,
    /// Those against which a game has been finished, weakest first.
    pub rungs: Vec<RungRecord>,
    /// The one above the highest that has been beaten. After Master it is still Master.
    pub next_rung: Rung,
    /// The latest game that was lost on the ladder, until the player has had it reviewed.
    pub to_review: Option<String>,
    pub puzzles: PuzzleProgress,
    pub practice: PracticeProgress,
    /// Where the player stood 14 days ago, to show what is improving.
    pub earlier: Standing,
    pub now: Standing,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct RungRecord {
    pub rung: Rung,
    /// Of the best win; 0 before the first.
    pub stars: u8,
    /// Games that were lost or drawn.
    pub losses: u32,
    pub last_win: Option<Win>,
}

/// A win earns three stars, less one for any hints and one for any take-backs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Win {
    pub game: String,
    pub stars: u8,
    pub hinted: bool,
    pub took_back: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct PuzzleProgress {
    pub solved: Vec<String>,
    /// An unsolved one that fits how the last ones went; `null` when none is left.
    pub next: Option<String>,
}

/// The player's own mistakes, as puzzles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct PracticeProgress {
    pub due: u32,
    /// Those that will come back, and when the first of them does.
    pub waiting: u32,
    pub next_at: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Standing {
    pub lessons: u32,
    /// The highest that has been beaten.
    pub rung: Option<Rung>,
    pub puzzles: u32,
    /// The level of the puzzles that fit the player.
    pub puzzle_level: u8,
    /// Mistakes that no longer come back.
    pub learned: u32,
}

/// One try at a puzzle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct PuzzleTry {
    pub variant: Variant,
    pub puzzle: String,
    /// The solver's own moves, to the end or to the first wrong one.
    pub pits: Vec<Pit>,
    /// They were given a hint, or shown the answer.
    pub hinted: bool,
}

/// A position in which the player went wrong.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Mistake {
    pub exercise: ExerciseView,
    /// Where it was made; `null` for a socket that a class's card opened.
    pub from: Option<GamePly>,
    /// How many more times it must be solved, this one included.
    pub left: u8,
}

/// All of a player's progress, for their download.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Learning {
    pub progress: Vec<Progress>,
    pub lessons: Vec<LessonRecord>,
    pub puzzles: Vec<PuzzleRecord>,
    pub mistakes: Vec<MistakeRecord>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct LessonRecord {
    pub lesson: String,
    pub misses: u32,
    pub finished_at: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct PuzzleRecord {
    pub variant: Variant,
    pub puzzle: String,
    /// Of the first try; `null` for one that was imported.
    pub tried_at: Option<i64>,
    pub solved_at: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct MistakeRecord {
    pub variant: Variant,
    pub puzzle: String,
    pub from: Option<GamePly>,
    /// `null` once it is learned.
    pub due_at: Option<i64>,
}

/// What became of one try at a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TryResult {
    Wrong,
    Solved,
    /// A mistake that has now been put right often enough, and won't come back.
    Learned,
}
