use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Advice, Fault, Value};
use crate::{Pit, PitValue, Position, Seat};

/// A difference of up to this many stones between two estimates is not significant.
pub(super) const NOISE: u8 = 2;
pub(super) const MISTAKE: u8 = 6;
/// The most key moments that a report lists for each player.
const MOMENTS_PER_SEAT: usize = 3;
/// The lead in stones at which a game between people is taken to be half decided.
const SAFE_LEAD: i32 = 8;

/// The coach's review of a game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Report {
    /// One for the position before each ply, and one for the last position.
    pub comments: Vec<Comment>,
    /// The plies that mattered most, in order of play. Only those that have been studied are listed.
    pub moments: Vec<usize>,
    /// How many positions, from the first on, have only a rough value. The review is finished at 0.
    pub left: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Comment {
    /// The position's value to seat 0.
    pub lead: Value,
    /// `null` on a board that is played out.
    pub advice: Option<Advice>,
    /// The verdict on the move that was played here; `null` in the last position.
    pub verdict: Option<Verdict>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Verdict {
    pub grade: Grade,
    /// How far the move's margin falls short of the best.
    pub loss: u8,
    /// Whether both margins are proven, and so the loss.
    pub proven: bool,
    pub fault: Option<Fault>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    Best,
    /// The estimates can't tell it from the best.
    Good,
    Slip,
    Mistake,
    /// It gave up a win, or a draw.
    Turning,
}

impl Report {
    /// `values` has one entry for each position, or is empty before the first rough search.
    pub(super) fn new(positions: &[Position], moves: &[Pit], values: Vec<Vec<PitValue>>, left: usize) -> Report {
        let (mut comments, mut later): (Vec<Comment>, Option<PositionValue>) = (Vec::new(), None);
        for (ply, mut values) in values.into_iter().enumerate().rev() {
            let position = &positions[ply];
            let verdict = moves.get(ply).zip(later.as_ref()).and_then(|(&pit, later)| {
                let before_correction = Loss::of(&values, pit)?;
                later.correct(&mut values, position.turn(), pit);
                Some(Loss::of(&values, pit)?.verdict(&before_correction, position, later))
            });
            let value = later.insert(PositionValue::of(position, &values));
            comments.push(Comment { lead: value.lead(), advice: Advice::new(position, &values), verdict });
        }
        comments.reverse();
        Report { moments: moments(&comments, positions, left), comments, left }
    }
}

/// A whole position's value to the side to move.
struct PositionValue {
    turn: Seat,
    margin: i8,
    at_least: i8,
    at_most: i8,
    best: Vec<Pit>,
}

impl PositionValue {
    fn of(position: &Position, values: &[PitValue]) -> PositionValue {
        let turn = position.turn();
        let score = position.store(turn) as i8 - position.store(!turn) as i8;
        let most = |field: fn(&PitValue) -> i8| values.iter().map(field).max().unwrap_or(score);
        let margin = most(|value| value.margin);
        let best = values.iter().filter(|value| value.margin == margin).map(|value| value.pit).collect();
        PositionValue {
            turn,
            margin,
            at_least: most(|value| value.at_least),
            at_most: most(|value| value.at_most),
            best,
        }
    }

    fn lead(&self) -> Value {
        let margin = if self.turn == Seat::Zero { self.margin } else { -self.margin };
        Value { margin, proven: self.at_least == self.at_most }
    }

    /// Gives the move that led here the value of this position, which was searched deeper.
    fn correct(&self, values: &mut [PitValue], mover: Seat, played: Pit) {
        let PositionValue { margin, at_least, at_most, .. } = *self;
        let (margin, at_least, at_most) =
            if mover == self.turn { (margin, at_least, at_most) } else { (-margin, -at_most, -at_least) };
        for value in values.iter_mut().filter(|value| value.pit == played) {
            (value.at_least, value.at_most) = (value.at_least.max(at_least), value.at_most.min(at_most));
            value.margin = margin.max(value.at_least).min(value.at_most);
        }
        values.sort_by_key(|value| (-value.margin, value.pit != played));
    }
}

/// A move that was played, compared with the best one.
struct Loss {
    best: PitValue,
    played: PitValue,
    /// Whether it is proven that nothing beats `best`.
    is_certain: bool,
}

impl Loss {
    fn of(values: &[PitValue], pit: Pit) -> Option<Loss> {
        let (best, played) = (*values.first()?, *values.iter().find(|value| value.pit == pit)?);
        Some(Loss { best, played, is_certain: values.iter().all(|value| value.at_most <= best.at_least) })
    }

    fn stones(&self) -> u8 {
        self.best.margin.abs_diff(self.played.margin)
    }

    /// Without a proof, a move is blamed only if it also looked worse before [`PositionValue::correct`]. Only the
    /// played move is corrected, so that comparison alone would be unfair.
    fn verdict(&self, before_correction: &Loss, position: &Position, later: &PositionValue) -> Verdict {
        let (loss, proven) = (self.stones(), self.is_certain && self.played.is_proven());
        let grade = if loss == 0 {
            Grade::Best
        } else if !proven && (loss <= NOISE || before_correction.stones() == 0) {
            Grade::Good
        } else if self.best.margin.signum() != self.played.margin.signum() {
            Grade::Turning
        } else if loss >= MISTAKE {
            Grade::Mistake
        } else {
            Grade::Slip
        };
        let fault = (grade > Grade::Good).then(|| Fault::of(position, self.played.pit, self.best.pit, &later.best));
        Verdict { grade, loss, proven, fault: fault.flatten() }
    }
}

/// How much a move changed the chances, from 0 to 2,000.
pub(super) fn swing(comments: &[Comment], ply: usize) -> i32 {
    let chances = |ply: usize| {
        let lead = i32::from(comments[ply].lead.margin);
        1000 * lead / (lead.abs() + SAFE_LEAD)
    };
    (chances(ply) - chances(ply + 1)).abs()
}

/// The move that settled the result, and each side's that changed the chances most.
fn moments(comments: &[Comment], positions: &[Position], left: usize) -> Vec<usize> {
    let grade = |ply: usize| comments[ply].verdict.map_or(Grade::Best, |verdict| verdict.grade);
    let mut plies: Vec<_> = (left..comments.len()).filter(|&ply| grade(ply) >= Grade::Mistake).collect();
    let decisive = plies.iter().copied().rfind(|&ply| grade(ply) == Grade::Turning);
    plies.sort_by_key(|&ply| (Some(ply) != decisive, -swing(comments, ply)));
    let of_side = |seat| plies.iter().copied().filter(move |&ply| positions[ply].turn() == seat).take(MOMENTS_PER_SEAT);
    let mut moments: Vec<_> = Seat::BOTH.into_iter().flat_map(of_side).collect();
    moments.sort_unstable();
    moments
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Variant;

    /// The verdict on pit 1 at the start, given the margins of pits 1 and 2 and the opponent's margin afterwards.
    fn judge(played: i8, other: i8, later: i8, proven: bool) -> (Grade, u8, bool) {
        let value = |index: usize, margin| {
            let (at_least, at_most) = if proven { (margin, margin) } else { (-48, 48) };
            PitValue { pit: Pit::ALL[index], margin, at_least, at_most }
        };
        let start = Position::start(Variant::Mangala, Seat::Zero);
        let (_, after) = start.successors().next().unwrap();
        let mut values = vec![value(0, played), value(1, other)];
        values.sort_by_key(|value| -value.margin);
        let report = Report::new(&[start, after], &Pit::ALL[..1], vec![values, vec![value(0, later)]], 0);
        let verdict = report.comments[0].verdict.unwrap();
        (verdict.grade, verdict.loss, verdict.proven)
    }

    #[test]
    fn a_small_loss_counts_only_when_it_is_proven() {
        assert_eq!(judge(0, 2, 0, true), (Grade::Turning, 2, true));
        assert_eq!(judge(0, 2, 0, false), (Grade::Good, 2, false));
        assert_eq!(judge(4, 8, -4, false), (Grade::Slip, 4, false));
        assert_eq!(judge(-12, -4, 12, false), (Grade::Mistake, 8, false));
    }

    #[test]
    fn hindsight_clears_a_move_but_does_not_blame_one_alone() {
        assert_eq!(judge(-6, 2, -4, false), (Grade::Best, 0, false));
        assert_eq!(judge(4, 2, 6, false), (Grade::Good, 8, false));
        assert_eq!(judge(0, 2, 6, false), (Grade::Turning, 8, false));
    }
}
