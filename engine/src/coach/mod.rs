//! Turns the [`Analyst`](crate::Analyst)'s numbers into things a learner can use: advice, reviews and puzzles.
//!
//! The search says which move is better. The reasons are facts about the board, found by the rules alone.

mod advice;
mod debrief;
mod exercise;
mod fault;
mod idea;
mod line;
mod merit;
mod prospector;
mod puzzle;
mod reason;
mod report;
mod review;
mod setter;
mod tactics;
mod theme;

pub use advice::{Advice, Choice, Value};
pub use debrief::{Debrief, Praise, Takeaway};
pub use exercise::{Branch, Exercise, Judgement, Step};
pub use fault::Fault;
pub use idea::{Gain, Idea};
pub use line::Line;
pub use merit::Merit;
pub use prospector::Prospector;
pub use puzzle::{Puzzle, PuzzlePly};
pub use reason::{Cause, Reason};
pub use report::{Comment, Grade, Report, Verdict};
pub use review::{Findings, Review};
pub use setter::Setter;
pub use theme::{Difficulty, Theme};
