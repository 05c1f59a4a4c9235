//! Why a move was bad, found by comparing the line that follows it with the line that follows a better one.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Line;
use super::tactics::{captured_pit, spoils};
use crate::{CaptureRule, Pit, Seat};

/// Something explains a mistake only if it makes this many stones' difference between the two lines.
const LEAST_DIFFERENCE: u8 = 2;

/// What a bad move leads to, or passes by. A `pit` is the mover's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Cause {
    /// It leaves `pit` odd, and the opponent's next turn makes it even.
    OddPit { pit: Pit, stones: u8 },
    /// The opponent's next turn takes `pit` from the empty one across.
    OpenPit { pit: Pit, stones: u8 },
    /// The opponent takes `pit` in some other way, or in a later turn.
    LosesPit { pit: Pit, stones: u8, rule: CaptureRule },
    /// A row runs out, and the last stones go to the opponent.
    LastRow { stones: u8 },
    /// The opponent gets a free turn, and gets fewer after the better move.
    GivesFreeTurn,
    /// In Kalah, where a row's stones count for its owner: it sows more of them into the opponent's row.
    Feeds { stones: u8 },
    /// Of two free turns it takes the farther first, which spoils the count of `pit`.
    WrongOrder { pit: Pit },
    /// The better move is a free turn.
    MissedFreeTurn,
    /// The better move is a capture, or leads to one if not `at_once`.
    MissedCapture { stones: u8, rule: CaptureRule, at_once: bool },
    /// After the better move a row runs out, and the last stones go to the mover.
    MissedLastRow { stones: u8 },
}

/// A bad move and a better one, each with as much of what follows as it takes to see the difference.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    /// `None` if nothing in the lines has a name. They are then whole.
    pub cause: Option<Cause>,
    pub played: Line,
    pub better: Line,
}

/// A possible cause, the difference in stones that it makes, and the plies that show it.
struct Suspect {
    cause: Cause,
    difference: u8,
    plies: usize,
}

impl Cause {
    /// Whether it is seen in the better move's line, and not in the played one's.
    pub fn is_missed(self) -> bool {
        use Cause::{MissedCapture, MissedFreeTurn, MissedLastRow, WrongOrder};
        matches!(self, WrongOrder { .. } | MissedFreeTurn | MissedCapture { .. } | MissedLastRow { .. })
    }
}

impl Reason {
    pub(super) fn new(played: &Line, better: &Line) -> Reason {
        let short = |line: &Line| line.cut(Line::SHORT);
        let near = suspects(&short(played), &short(better));
        let far = || suspects(played, better).filter(|suspect| !suspect.cause.is_missed());
        let Some(Suspect { cause, plies, .. }) = greatest(near).or_else(|| greatest(far())) else {
            return Reason { cause: None, played: played.clone(), better: better.clone() };
        };
        let (played, better) = if cause.is_missed() {
            (played.with_reply(), better.cut(plies))
        } else {
            (played.cut(plies), better.with_reply())
        };
        Reason { cause: Some(cause), played, better }
    }

    /// How many plies it takes to see the cause, counting the move itself.
    pub fn depth(&self) -> Option<usize> {
        self.cause.map(|cause| if cause.is_missed() { &self.better } else { &self.played }.pits().len())
    }

    /// Whether it has a cause that plays out within [`Line::SHORT`] plies.
    pub fn is_plain(&self) -> bool {
        self.depth().is_some_and(|plies| plies <= Line::SHORT)
    }
}

/// What happens on the board counts for more than what might have, and what happens soon for more than what comes later.
fn greatest(suspects: impl Iterator<Item = Suspect>) -> Option<Suspect> {
    let weight =
        |it: &Suspect| usize::from(it.difference) * if it.cause.is_missed() { 200 } else { 300 } / (it.plies + 3);
    suspects.min_by_key(|suspect| std::cmp::Reverse(weight(suspect)))
}

fn suspects(played: &Line, better: &Line) -> impl Iterator<Item = Suspect> + use<> {
    let mover = played.start().turn();
    let lead = |line: &Line| line.end().store(mover) as i8 - line.end().store(!mover) as i8;
    // Something is the cause only if the stores are the worse for it, after the reply or at the end of the lines.
    let shows = lead(better) > lead(played) || lead(&better.with_reply()) > lead(&played.with_reply());
    let in_stones = [
        last_row(played, better, !mover, |stones| Cause::LastRow { stones }),
        lost_pit(played, better),
        missed_capture(played, better),
        last_row(better, played, mover, |stones| Cause::MissedLastRow { stones }),
    ];
    let in_stones = in_stones.into_iter().flatten().filter(move |it| shows && it.difference >= LEAST_DIFFERENCE);
    let in_turns = [missed_free_turn(played, better), given_free_turn(played, better).filter(|_| shows)];
    in_stones.chain(in_turns.into_iter().flatten()).chain(fed(played, better))
}

fn last_row(line: &Line, other: &Line, to: Seat, cause: fn(u8) -> Cause) -> Option<Suspect> {
    let stones = line.swept(to);
    Some(Suspect { cause: cause(stones), difference: stones.checked_sub(other.swept(to))?, plies: line.pits().len() })
}

fn lost_pit(played: &Line, better: &Line) -> Option<Suspect> {
    let opponent = !played.start().turn();
    let (plies, sowing) = played.biggest_capture(opponent)?;
    let (hole, capture) = (captured_pit(&sowing)?, sowing.capture?);
    let (pit, stones, rule) = (hole.as_pit()?, capture.stones, capture.rule);
    let (is_next_turn, left) = (plies <= played.plies_in(2), played.cut(played.plies_in(1)).end().stones(hole));
    let cause = match rule {
        CaptureRule::Even if is_next_turn && left + 1 == stones => Cause::OddPit { pit, stones },
        CaptureRule::Across if is_next_turn && left > 0 => Cause::OpenPit { pit, stones },
        _ => Cause::LosesPit { pit, stones, rule },
    };
    let difference = played.captured(opponent).checked_sub(better.captured(opponent))?;
    Some(Suspect { cause, difference: difference.min(stones), plies })
}

fn missed_capture(played: &Line, better: &Line) -> Option<Suspect> {
    let mover = played.start().turn();
    let (plies, sowing) = better.biggest_capture(mover)?;
    let (stones, rule) = (sowing.captured(), sowing.capture?.rule);
    let difference = better.captured(mover).checked_sub(played.captured(mover))?.min(stones);
    // A player who takes as much at one go has not missed it.
    let is_more = played.biggest_capture(mover).is_none_or(|(_, taken)| taken.captured() < stones);
    is_more.then_some(Suspect { cause: Cause::MissedCapture { stones, rule, at_once: plies == 1 }, difference, plies })
}

fn missed_free_turn(played: &Line, better: &Line) -> Option<Suspect> {
    let (first, other) = (played.plays().next()?, better.sowings().next()?);
    let cause = if spoils(&first, &other) {
        Cause::WrongOrder { pit: other.pit }
    } else {
        (other.again && !first.0.again).then_some(Cause::MissedFreeTurn)?
    };
    Some(Suspect { cause, difference: LEAST_DIFFERENCE + 1, plies: better.plies_in(1) })
}

fn given_free_turn(played: &Line, better: &Line) -> Option<Suspect> {
    let opponent = !played.start().turn();
    let free_turns = |line: &Line| -> Vec<usize> {
        (1..).zip(line.sowings()).filter(|(_, it)| it.seat == opponent && it.again).map(|(plies, _)| plies).collect()
    };
    // The line runs to the first one that the opponent would not have had.
    let plies = *free_turns(played).get(free_turns(better).len())?;
    Some(Suspect { cause: Cause::GivesFreeTurn, difference: 1, plies })
}

fn fed(played: &Line, better: &Line) -> Option<Suspect> {
    let (mover, is_kalah) = (played.start().turn(), !played.start().variant().rewards_running_out());
    let given =
        |line: &Line| line.sowings().take(1).flat_map(|it| it.path()).filter(|it| it.owner() != mover).count() as u8;
    let held = |line: &Line| line.end().store(mover) + line.end().row(mover).iter().sum::<u8>();
    let lasts = held(better) >= held(played) + LEAST_DIFFERENCE;
    let suspect = Suspect { cause: Cause::Feeds { stones: given(played) }, difference: 0, plies: played.plies_in(2) };
    (is_kalah && lasts && given(played) >= given(better) + LEAST_DIFFERENCE).then_some(suspect)
}
