//! The rules of Mangala and Kalah, and the programs that play them.
//!
//! ```
//! use mangala_engine::{Pit, Position, Seat, Variant};
//!
//! let mut position = Position::start(Variant::Mangala, Seat::Zero);
//! let sowing = position.play(Pit::try_from(4)?)?;
//! assert!(sowing.again);
//! assert_eq!(position.to_string(), "4,4,4,1,5,5,1/4,4,4,4,4,4,0");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analyst;
mod book;
mod bots;
mod checksummed_file;
pub mod coach;
mod endgame;
mod engine;
pub mod evaluation;
mod hole;
mod ladder;
mod learner;
mod level;
mod notation;
mod packed;
mod pages;
mod perft;
mod pit;
mod position;
mod rung;
mod search;
mod seat;
mod solver;
mod sowing;
mod store_search;
#[cfg(test)]
mod testing;
mod threads;
mod variant;

pub use analyst::Analyst;
pub use engine::Engine;
pub use hole::Hole;
pub use level::{Level, UnknownLevel};
pub use notation::BadPosition;
pub use perft::perft;
pub use pit::{NoSuchPit, Pit};
pub use position::{EmptyPit, Outcome, Position};
pub use rung::{NoSuchRung, Rung};
pub use search::{Goal, PitValue, after_nodes};
pub use seat::{BySeat, NoSuchSeat, Seat};
pub use solver::{Progress, Request, Resources, SolveError, Solver};
pub use sowing::{Capture, CaptureRule, Sowing, Sweep};
pub use variant::{ByVariant, UnknownVariant, Variant};
