use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::tactics::{Play, biggest_capture, captured_pit, has_free_turn, most_captured, play, spoils, turn_endings};
use crate::{CaptureRule, Pit, Position};

/// A capture explains a mistake only if the better move makes this many stones' difference to it.
const LEAST_DIFFERENCE: u8 = 2;

/// What was wrong with a move, compared with a better one. A `pit` is the mover's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Fault {
    /// It ends the game, and the last row goes to the opponent.
    EndsEarly {
        stones: u8,
    },
    /// Of two free turns it takes the farther first, which spoils the count of `pit`.
    WrongOrder {
        pit: Pit,
    },
    MissedFreeTurn,
    MissedCapture {
        stones: u8,
    },
    /// It leaves `pit` odd, and the opponent's best turn makes it even.
    OddPit {
        pit: Pit,
        stones: u8,
    },
    /// The opponent's best turn takes `pit` from the empty one across.
    OpenPit {
        pit: Pit,
        stones: u8,
    },
    /// The opponent's best reply is a free turn, which the better move would have prevented.
    GivesFreeTurn,
    /// A capture or a free turn, where a quiet move was worth more.
    Hasty,
}

impl Fault {
    /// `replies` are the best pits in the position after `played`. `None` if the cause lies deeper than one turn.
    pub(super) fn of(position: &Position, played: Pit, better: Pit, replies: &[Pit]) -> Option<Fault> {
        let (played, better) = (play(position, played)?, play(position, better)?);
        let ((sowing, after), (alternative, otherwise)) = (played, better);
        if let Some(sweep) = sowing.sweep.filter(|sweep| sweep.to != sowing.seat) {
            return Some(Fault::EndsEarly { stones: sweep.stones });
        }
        if spoils(&played, &alternative) {
            return Some(Fault::WrongOrder { pit: alternative.pit });
        }
        let replies: Vec<Play> =
            replies.iter().filter(|_| !sowing.again).filter_map(|&pit| play(&after, pit)).collect();
        let missed_turn = (alternative.again && !sowing.again).then_some((LEAST_DIFFERENCE, Fault::MissedFreeTurn));
        let differences = [allowed_capture(&after, &replies, better), missed_capture(played, better), missed_turn];
        let greatest = differences
            .into_iter()
            .flatten()
            .filter(|&(difference, _)| difference >= LEAST_DIFFERENCE)
            .max_by_key(|it| it.0);
        let gives_turn = replies.iter().any(|(reply, _)| reply.again) && !has_free_turn(&otherwise);
        let is_hasty = (sowing.again || sowing.captured() > 1) && !alternative.again && alternative.capture.is_none();
        let lesser = gives_turn.then_some(Fault::GivesFreeTurn).or(is_hasty.then_some(Fault::Hasty));
        greatest.map(|(_, fault)| fault).or(lesser)
    }
}

/// The capture that the best reply leads to, and how much of it the better move would have avoided.
fn allowed_capture(after: &Position, replies: &[Play], better: Play) -> Option<(u8, Fault)> {
    let capture = biggest_capture(replies.iter().copied())?;
    let (hole, stones) = (captured_pit(&capture)?, capture.captured());
    let unavoidable = turn_endings(better).iter().map(|(_, position)| most_captured(position)).min()?;
    let fault = match capture.capture?.rule {
        CaptureRule::Across => Fault::OpenPit { pit: hole.as_pit()?, stones },
        // A sowing that laps the board takes an even pit instead.
        _ if after.stones(hole) % 2 == 1 => Fault::OddPit { pit: hole.as_pit()?, stones },
        _ => return None,
    };
    Some((stones.saturating_sub(unavoidable), fault))
}

fn missed_capture(played: Play, better: Play) -> Option<(u8, Fault)> {
    let stones = biggest_capture([better])?.captured();
    let taken = biggest_capture([played]).map_or(0, |sowing| sowing.captured());
    Some((stones.saturating_sub(taken), Fault::MissedCapture { stones }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Variant::{Kalah, Mangala};

    #[test]
    fn each_fault_is_found_where_a_teacher_would_name_it() {
        let pit = |number| Pit::new(number).unwrap();
        let (odd, open) = (Fault::OddPit { pit: pit(1), stones: 6 }, Fault::OpenPit { pit: pit(5), stones: 6 });
        for (variant, position, played, better, reply, fault) in [
            (Mangala, "5,0,0,0,0,3,18/1,0,0,0,0,0,21", 6, 1, 1, Some(Fault::EndsEarly { stones: 6 })),
            (Kalah, "2,0,0,0,2,1,18/2,0,0,0,0,2,18", 5, 6, 6, Some(Fault::WrongOrder { pit: pit(6) })),
            (Mangala, "4,4,4,4,4,4,0/4,4,4,4,4,4,0", 1, 4, 1, Some(Fault::MissedFreeTurn)),
            (Mangala, "4,4,4,4,4,4,0/4,3,4,4,4,4,1", 1, 6, 1, Some(Fault::MissedCapture { stones: 4 })),
            (Mangala, "5,0,0,0,0,4,15/0,0,0,0,2,3,15", 6, 1, 6, Some(odd)),
            (Kalah, "3,1,1,1,5,0,15/1,0,0,0,0,0,15", 1, 5, 1, Some(open)),
            (Kalah, "1,1,0,0,0,2,15/5,0,0,0,0,9,15", 6, 1, 1, Some(Fault::GivesFreeTurn)),
            (Mangala, "4,4,4,4,4,4,0/4,4,4,4,4,4,0", 4, 1, 1, Some(Fault::Hasty)),
            (Mangala, "4,4,4,4,4,4,0/4,4,4,4,4,4,0", 2, 1, 1, None),
            // The capture is there, but the best reply passes it by, so it is not the cause.
            (Mangala, "5,0,0,0,0,4,15/0,0,0,0,2,3,15", 6, 1, 1, None),
        ] {
            let position = Position::parse(variant, position).unwrap();
            let found = Fault::of(&position, pit(played), pit(better), &[pit(reply)]);
            assert_eq!(found, fault, "{variant} {position}, pit {played} for {better}");
        }
    }
}
