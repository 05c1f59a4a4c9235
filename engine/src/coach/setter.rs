//! Makes exercises from puzzles and from short tactics, with a proven line for every move.

use rand::Rng;

use super::exercise::Bar;
use super::line::{best_pit, plainest};
use super::prospector::candidates;
use super::tactics::{is_decided, play};
use super::{Branch, Exercise, Line, Merit, Puzzle, Reason, Step, Theme};
use crate::{Analyst, Goal, Pit, PitValue, Position, Variant};

const WINS: Bar = Bar { margin: 1, proven: true };
/// A short exercise is one turn, of this many sowings at most.
const MOST_STEPS: usize = 3;
/// In a short exercise a wrong move costs at least this much, so that it is clearly wrong.
const LEAST_LOSS: i8 = 4;

/// Sets exercises in which the good moves are those that win.
pub struct Setter {
    variant: Variant,
    analyst: Analyst,
}

impl Setter {
    pub fn new(variant: Variant, analyst: Analyst) -> Setter {
        Setter { variant, analyst }
    }

    pub fn adapt(&mut self, puzzle: &Puzzle) -> Option<Exercise> {
        let pits: Vec<_> = puzzle.line.iter().map(|ply| ply.sowing.pit).collect();
        let own = puzzle.line.iter().enumerate().filter(|(_, ply)| ply.is_own());
        let steps = own.map(|(at, ply)| self.step(&ply.before, &pits[at..])).collect::<Option<_>>()?;
        Some(Exercise::new(puzzle.theme, WINS, steps))
    }

    /// Plays a game much as two learners would, and returns its short exercises.
    pub fn play_game(&mut self, rng: &mut impl Rng) -> Vec<Exercise> {
        candidates(self.variant, rng).iter().filter_map(|position| self.short(position)).collect()
    }

    /// One turn in which each move has a point that shows at once, and each wrong move a plain cause.
    fn short(&mut self, position: &Position) -> Option<Exercise> {
        let start = Position::parse(self.variant, &position.to_string()).ok().filter(|start| !is_decided(start))?;
        let (mut position, mut steps, mut theme) = (start, Vec::new(), None);
        while steps.len() < MOST_STEPS && !is_decided(&position) {
            let Some((answer, winners)) = self.clear_win(&position) else { break };
            let Some(point) = Theme::of_merit(Merit::of(&position, answer)) else { break };
            steps.push(self.step(&position, &[answer])?);
            theme = Some(point);
            let (sowing, after) = play(&position, answer)?;
            if !sowing.again || winners > 1 {
                break;
            }
            position = after;
        }
        let exercise = Exercise::new(theme?, WINS, steps);
        let is_plain = exercise.refutations().all(|reason| reason.is_plain());
        // At the first level, a child who finds any capture or free turn has found the answer.
        let tempts = |reason: Reason| reason.played.sowings().take(1).any(|it| it.again || it.capture.is_some());
        (is_plain && (exercise.level() > 1 || !exercise.refutations().any(tempts))).then_some(exercise)
    }

    /// The best pit and the number that win, if at most half of them do and the rest are well behind.
    fn clear_win(&mut self, position: &Position) -> Option<(Pit, usize)> {
        let values = self.analyst.solve(position, Goal::EveryPit, &|| false)?;
        let (best, winners) = (values.first()?.margin, values.iter().filter(|value| value.margin > 0).count());
        let is_clear = winners > 0 && 2 * winners <= values.len() && values[winners].margin <= best - LEAST_LOSS;
        Some((plainest(position, values.iter().map(|it| (it.pit, it.margin))).filter(|_| is_clear)?, winners))
    }

    /// `answer` is how the best move's line begins.
    fn step(&mut self, position: &Position, answer: &[Pit]) -> Option<Step> {
        let mut values = self.analyst.solve(position, Goal::EveryPit, &|| false)?;
        values.sort_by_key(|value| (value.pit != answer[0], -value.margin, value.pit));
        let branch = |value: &PitValue| {
            let known = if value.pit == answer[0] { answer.to_vec() } else { vec![value.pit] };
            let best = |position: &Position| best_pit(&mut self.analyst, position, u64::MAX);
            let line = Line::new(*position, known)?.extended(usize::MAX, best);
            Some(Branch { line, margin: value.margin, was_played: false })
        };
        Some(Step { branches: values.iter().map(branch).collect::<Option<_>>()? })
    }
}
