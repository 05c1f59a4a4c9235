use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::tactics::{
    biggest_capture, captured_pit, captures, has_free_turn, most_captured, play, stones_in_play, with_turn_passed,
};
use crate::{CaptureRule, Pit, Position, Sowing};

/// A capture of fewer stones than this is too small to give as a reason.
const NOTABLE_STONES: u8 = 3;
/// With this few stones in play, who gets the last row is what matters.
const ENDING_STONES: u8 = 16;

/// The simplest reason why a move is good. A `pit` is the mover's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Merit {
    /// There is no other move.
    Forced,
    /// It ends the game, and the last row goes to the mover.
    Finishes {
        stones: u8,
    },
    Captures {
        rule: CaptureRule,
        stones: u8,
    },
    /// A free turn, after which a capture is in reach.
    Combination {
        stones: u8,
    },
    FreeTurn,
    /// It saves a pit that the opponent was about to capture.
    Defends {
        pit: Pit,
        stones: u8,
    },
    /// It prepares a capture.
    Threatens {
        stones: u8,
    },
    /// It spoils the opponent's free turn.
    Denies,
    /// Late in Mangala: it sheds stones from the shorter row, toward running out first.
    Sheds,
    /// Late in Kalah: it keeps every stone in the mover's row.
    Waits,
    /// It leaves nothing to capture, where another move would.
    Safe,
    /// The reason lies more than one turn ahead.
    Plan,
}

impl Merit {
    pub fn of(position: &Position, pit: Pit) -> Merit {
        let Some((sowing, after)) = play(position, pit) else { return Merit::Plan };
        if let Some(sweep) = sowing.sweep.filter(|sweep| sweep.to == sowing.seat) {
            Merit::Finishes { stones: sweep.stones }
        } else if let Some(capture) = sowing.capture {
            Merit::Captures { rule: capture.rule, stones: capture.stones }
        } else if sowing.again {
            let stones = most_captured(&after);
            if stones >= NOTABLE_STONES { Merit::Combination { stones } } else { Merit::FreeTurn }
        } else if position.legal().count() == 1 {
            Merit::Forced
        } else if after.is_over() {
            Merit::Plan
        } else {
            defence(position, &after).unwrap_or_else(|| quiet(position, &sowing, &after))
        }
    }
}

fn defence(before: &Position, after: &Position) -> Option<Merit> {
    let threat = biggest_capture(with_turn_passed(before).successors())?;
    let (hole, stones) = (captured_pit(&threat)?, threat.captured());
    let is_met = captures(after.successors()).all(|left| captured_pit(&left) != Some(hole) && left.captured() < stones);
    (is_met && stones >= NOTABLE_STONES).then_some(Merit::Defends { pit: hole.as_pit()?, stones })
}

/// The merit of a move that captures nothing and passes the turn.
fn quiet(before: &Position, sowing: &Sowing, after: &Position) -> Merit {
    let row = |position: &Position, seat| position.row(seat).iter().sum::<u8>();
    let (seat, threatened) = (sowing.seat, most_captured(&with_turn_passed(after)));
    let (is_ending, sheds) = (stones_in_play(before) <= ENDING_STONES, row(after, seat) < row(before, seat));
    let is_race = before.variant().rewards_running_out();
    let is_risky = |(other, after): (Sowing, Position)| !other.again && most_captured(&after) >= NOTABLE_STONES;
    if threatened >= NOTABLE_STONES && threatened > most_captured(before) {
        Merit::Threatens { stones: threatened }
    } else if has_free_turn(&with_turn_passed(before)) && !has_free_turn(after) {
        Merit::Denies
    } else if is_ending && is_race && sheds && row(after, seat) < row(after, !seat) {
        Merit::Sheds
    } else if is_ending && !is_race && !sheds {
        Merit::Waits
    } else if most_captured(after) == 0 && before.successors().any(is_risky) {
        Merit::Safe
    } else {
        Merit::Plan
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Variant::{Kalah, Mangala};

    #[test]
    fn each_merit_is_found_where_a_teacher_would_name_it() {
        let pit = |number| Pit::new(number).unwrap();
        for (variant, position, played, merit) in [
            (Mangala, "0,0,2,0,0,0,20/2,2,0,0,0,0,22", 3, Merit::Forced),
            (Mangala, "0,0,0,0,0,1,20/1,1,1,1,1,1,21", 6, Merit::Finishes { stones: 6 }),
            (Mangala, "4,4,4,4,4,4,0/4,3,4,4,4,4,1", 6, Merit::Captures { rule: CaptureRule::Even, stones: 4 }),
            (Kalah, "1,0,0,0,0,3,20/0,0,1,0,2,0,21", 1, Merit::Captures { rule: CaptureRule::Across, stones: 3 }),
            (Mangala, "4,4,4,4,4,4,0/4,4,4,4,4,4,0", 4, Merit::FreeTurn),
            (Kalah, "2,0,0,0,1,1,18/6,0,0,0,0,2,18", 6, Merit::Combination { stones: 7 }),
            (Kalah, "3,1,1,1,5,0,15/1,0,0,0,0,0,15", 5, Merit::Defends { pit: pit(5), stones: 6 }),
            (Kalah, "1,1,1,0,0,0,15/0,0,0,0,0,9,15", 1, Merit::Waits),
            (Mangala, "2,0,0,0,0,3,15/0,0,2,2,2,4,15", 6, Merit::Sheds),
            (Kalah, "1,1,0,0,0,0,10/0,0,7,0,0,9,10", 1, Merit::Threatens { stones: 8 }),
            (Kalah, "0,0,0,0,1,2,10/6,0,0,0,0,9,10", 6, Merit::Threatens { stones: 8 }),
            (Kalah, "9,0,0,0,0,2,10/6,0,0,0,0,9,10", 6, Merit::Denies),
            (Mangala, "4,4,4,4,4,4,0/4,4,4,4,4,4,0", 1, Merit::Plan),
        ] {
            let position = Position::parse(variant, position).unwrap();
            assert_eq!(Merit::of(&position, pit(played)), merit, "{variant} {position}, pit {played}");
        }
    }
}
