//! Who stands on each rung. The `ladder` example measures the steps between them.

use crate::learner::Learner;
use crate::{ByVariant, Level, Rung, Variant};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Player {
    Beginner { overlooks: u8 },
    Level(Level),
    Learner(Learner),
}

/// A learner who only counts the stores.
const fn counter(plies: u8, overlooks: u8, miscounts: u8) -> Player {
    Player::Learner(Learner { plies, overlooks, miscounts, misjudges: None })
}

/// A learner who also has a rough idea of what the stones in play are worth.
const fn judge(plies: u8, overlooks: u8, miscounts: u8, misjudges: u8) -> Player {
    Player::Learner(Learner { plies, overlooks, miscounts, misjudges: Some(misjudges) })
}

/// A row is a rung, and its columns are Mangala, Kalah and strict Kalah.
const LADDER: [[Player; 3]; 12] = [
    [Player::Beginner { overlooks: 65 }, Player::Beginner { overlooks: 35 }, Player::Beginner { overlooks: 30 }],
    [Player::Level(Level::Easy); 3],
    [judge(2, 47, 3, 14), counter(1, 54, 10), counter(1, 54, 10)],
    [judge(1, 50, 12, 3), counter(1, 33, 7), counter(1, 34, 7)],
    [Player::Level(Level::Medium); 3],
    [counter(3, 8, 2), counter(2, 10, 2), counter(2, 8, 2)],
    [counter(4, 3, 1), counter(4, 1, 0), counter(4, 1, 1)],
    [counter(6, 2, 1), counter(6, 2, 1), counter(6, 2, 1)],
    [Player::Level(Level::Hard); 3],
    [judge(4, 0, 0, 6), judge(4, 0, 0, 3), judge(3, 0, 0, 5)],
    [judge(4, 0, 0, 4), judge(5, 0, 0, 2), judge(6, 0, 0, 1)],
    [Player::Level(Level::Master); 3],
];

pub(crate) fn player(variant: Variant, rung: Rung) -> Player {
    ByVariant(LADDER[usize::from(rung.number() - 1)])[variant]
}
