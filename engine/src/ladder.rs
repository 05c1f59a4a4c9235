//! Who stands on each rung. `cargo run --example ladder` measures the steps between them.

use crate::learner::Learner;
use crate::{Level, Rung, Variant};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Player {
    Level(Level),
    Learner(Learner),
}

const fn counter(plies: u8, overlooks: u8, miscounts: u8) -> Player {
    Player::Learner(Learner { plies, overlooks, miscounts, judges: false })
}

const fn judge(plies: u8, overlooks: u8, miscounts: u8) -> Player {
    Player::Learner(Learner { plies, overlooks, miscounts, judges: true })
}

const LADDER: [Player; 12] = [
    counter(1, 100, 0),
    Player::Level(Level::Easy),
    counter(1, 55, 10),
    counter(1, 25, 5),
    Player::Level(Level::Medium),
    counter(2, 5, 2),
    counter(3, 3, 1),
    counter(5, 2, 1),
    Player::Level(Level::Hard),
    judge(2, 0, 0),
    judge(4, 0, 0),
    Player::Level(Level::Master),
];

pub(crate) fn player(_variant: Variant, rung: Rung) -> Player {
    LADDER[usize::from(rung.number() - 1)]
}
