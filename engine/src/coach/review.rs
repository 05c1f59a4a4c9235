use serde::{Deserialize, Serialize};

use super::debrief::LEAST_LOSS;
use super::exercise::Bar;
use super::line::{best_pit, plainest};
use super::report::NOISE;
use super::{Branch, Choice, Debrief, Exercise, Grade, Line, Reason, Report, Step, Theme};
use crate::{Analyst, Pit, PitValue, Position, Seat, Variant, after_nodes};

/// The nodes for each position in the first rough search, which takes a few hundredths of a second for a whole game.
const SKETCH_NODES: u64 = 2000;
/// The nodes for each ply of a line that leaves the game.
const LINE_NODES: u64 = 3000;

/// The search results for one game, from which its report is derived. The server stores this, so what was once
/// serialised must stay readable.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Findings {
    /// By position, each pit's number, margin and proven bounds, best first. Empty until the game is sketched.
    values: Vec<Vec<(Pit, i8, i8, i8)>>,
    /// How many positions have been studied, counting from the last.
    studied: usize,
    /// Lines of best play, each with the ply that it starts from. `None` until the review is explained.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    lines: Option<Vec<(usize, Vec<Pit>)>>,
}

/// A game under review: first [sketched](Review::sketch), then [studied](Review::study) a position at a time.
#[derive(Clone, Debug)]
pub struct Review {
    /// The position before each move, and the last position.
    positions: Vec<Position>,
    moves: Vec<Pit>,
    findings: Findings,
}

impl Review {
    /// The moves end at the first that is not legal.
    pub fn new(start: Position, moves: &[Pit]) -> Review {
        let later = moves.iter().scan(start, |position, &pit| position.play(pit).ok().map(|_| *position));
        let positions: Vec<_> = [start].into_iter().chain(later).collect();
        Review { moves: moves[..positions.len() - 1].to_vec(), positions, findings: Findings::default() }
    }

    /// Resumes from earlier findings. They are ignored if they don't match this game.
    pub fn resume(&mut self, findings: Findings) {
        let fits = |(values, position): (&Vec<(Pit, i8, i8, i8)>, &Position)| {
            values.len() == position.legal().count() && position.legal().all(|pit| values.iter().any(|it| it.0 == pit))
        };
        let (values, total) = (&findings.values, self.positions.len());
        if values.len() == total && findings.studied <= total && values.iter().zip(&self.positions).all(fits) {
            self.findings = findings;
        }
    }

    pub fn variant(&self) -> Variant {
        self.positions[0].variant()
    }

    pub fn findings(&self) -> &Findings {
        &self.findings
    }

    /// How many positions have yet to be studied. They are the game's first.
    pub fn left(&self) -> usize {
        self.positions.len() - self.findings.studied
    }

    /// Gives every position a rough value, unless they have one.
    pub fn sketch(&mut self, analyst: &mut Analyst) {
        if self.findings.values.is_empty() {
            let rough = |position| pack(analyst.values(position, &after_nodes(SKETCH_NODES)));
            self.findings.values = self.positions.iter().rev().map(rough).collect();
            self.findings.values.reverse();
        }
    }

    /// Searches the latest position that is left, until `stop`. Going backwards, each proof shortens the next.
    pub fn study(&mut self, analyst: &mut Analyst, stop: &dyn Fn() -> bool) {
        self.sketch(analyst);
        if let Some(ply) = self.left().checked_sub(1) {
            self.findings.values[ply] = pack(analyst.values(&self.positions[ply], stop));
            self.findings.studied += 1;
        }
        self.explain(analyst);
    }

    /// Whether it is finished but has no lines, as when the first release stored it.
    pub fn needs_explaining(&self) -> bool {
        self.left() == 0 && self.findings.lines.is_none()
    }

    /// Finds what each bad move leads to, if that is needed. It takes a tenth of a second or two.
    pub fn explain(&mut self, analyst: &mut Analyst) {
        if !self.needs_explaining() {
            return;
        }
        let report = self.report();
        self.findings.lines = Some(Vec::new());
        for ply in bad_moves(&report).rev() {
            self.trace(ply, self.moves[ply], &report, analyst);
            for pit in self.better_pits(&report, ply) {
                self.trace(ply, pit, &report, analyst);
                if self.reason(ply, pit).is_some_and(|reason| reason.is_plain()) {
                    break;
                }
            }
        }
        // A mistake becomes an exercise, in which any pit may be tried.
        for ply in self.debrief().takeaways.0.into_iter().flat_map(|takeaway| takeaway.mistakes) {
            self.positions[ply].legal().for_each(|pit| self.trace(ply, pit, &report, analyst));
        }
    }

    /// Empty until the review is finished and explained.
    pub fn debrief(&self) -> Debrief {
        if self.findings.lines.is_none() {
            return Debrief::default();
        }
        let report = self.report();
        let plainest_reason = |ply| {
            let reasons = self.better_pits(&report, ply).into_iter().filter_map(|pit| self.reason(ply, pit));
            Some((ply, reasons.min_by_key(|reason| !reason.is_plain())?))
        };
        let reasons = bad_moves(&report).filter_map(plainest_reason).collect();
        Debrief::new(&self.positions, &self.moves, &report, reasons)
    }

    /// A player's mistakes that have a plain cause, the main one first, each with its ply. There are three at most.
    pub fn exercises(&self, seat: Seat) -> Vec<(usize, Exercise)> {
        let (report, debrief) = (self.report(), self.debrief());
        let exercise = |&ply: &usize| {
            let reason = debrief.reasons.get(&ply).filter(|reason| reason.is_plain())?;
            let start = Position::parse(self.variant(), &self.positions[ply].to_string()).ok()?;
            let choices = choices(&report, ply);
            let branch = |&Choice { pit, value }: &Choice| {
                let line = Line::new(start, self.line(ply, pit)?.pits().to_vec())?;
                Some(Branch { line, margin: value.margin, was_played: pit == self.moves[ply] })
            };
            let mut branches: Vec<_> = choices.iter().map(branch).collect::<Option<_>>()?;
            branches.sort_by_key(|branch| branch.pit() != reason.better.pits()[0]);
            let (answer, played) = (branches.first()?.margin, branches.iter().find(|it| it.was_played)?.margin);
            let bar = bar(answer, played, choices.iter().all(|choice| choice.value.proven));
            Some((ply, Exercise::new(Theme::of_cause(reason.cause?), bar, vec![Step { branches }])))
        };
        debrief.takeaways[seat].mistakes.iter().filter_map(exercise).collect()
    }

    /// The best pit, and then those that keep its result and save at least half of what the move lost.
    fn better_pits(&self, report: &Report, ply: usize) -> Vec<Pit> {
        let margin = |pit| Some(choices(report, ply).iter().find(|choice| choice.pit == pit)?.value.margin);
        let Some(best) = self.best(report, ply) else { return Vec::new() };
        let (most, played) = (margin(best).unwrap_or(0), margin(self.moves[ply]).unwrap_or(0));
        let least = played + ((most - played) / 2).max(LEAST_LOSS as i8).min(most - played);
        let is_better = |it: &&Choice| it.value.margin >= least && it.value.margin.signum() == most.signum();
        let others = choices(report, ply).iter().filter(is_better).map(|choice| choice.pit).filter(|&pit| pit != best);
        [best].into_iter().chain(others).collect()
    }

    fn reason(&self, ply: usize, better: Pit) -> Option<Reason> {
        Some(Reason::new(&self.line(ply, self.moves[ply])?, &self.line(ply, better)?))
    }

    fn best(&self, report: &Report, ply: usize) -> Option<Pit> {
        plainest(&self.positions[ply], choices(report, ply).iter().map(|choice| (choice.pit, choice.value.margin)))
    }

    fn line(&self, ply: usize, pit: Pit) -> Option<Line> {
        let (_, pits) =
            self.findings.lines.as_ref()?.iter().find(|(at, pits)| *at == ply && pits.starts_with(&[pit]))?;
        Line::new(self.positions[ply], pits.clone())
    }

    /// While a line stays in the game it follows the review, whose searches were deeper.
    fn trace(&mut self, ply: usize, pit: Pit, report: &Report, analyst: &mut Analyst) {
        let choose = |position: &Position| match self.positions.iter().position(|studied| studied == position) {
            Some(ply) => self.best(report, ply),
            None => best_pit(analyst, position, LINE_NODES),
        };
        if let Some(line) = Line::new(self.positions[ply], vec![pit]).filter(|_| self.line(ply, pit).is_none()) {
            let pits = line.extended(Line::SHORT, choose).pits().to_vec();
            self.findings.lines.get_or_insert_default().push((ply, pits));
        }
    }

    /// What the findings say so far; empty before the sketch.
    pub fn report(&self) -> Report {
        let unpack = |&(pit, margin, at_least, at_most)| PitValue { pit, margin, at_least, at_most };
        let values = self.findings.values.iter().map(|values| values.iter().map(unpack).collect());
        Report::new(&self.positions, &self.moves, values.collect(), self.left())
    }
}

/// The ply of each slip or worse.
fn bad_moves(report: &Report) -> impl DoubleEndedIterator<Item = usize> {
    (0..report.comments.len()).filter(|&ply| report.comments[ply].verdict.is_some_and(|it| it.grade > Grade::Good))
}

fn choices(report: &Report, ply: usize) -> &[Choice] {
    report.comments[ply].advice.as_ref().map_or(&[], |advice| &advice.choices)
}

/// Whatever is as good as the answer will do, and any win if a win was thrown away. Close estimates count as equal.
fn bar(answer: i8, played: i8, proven: bool) -> Bar {
    let margin = match proven {
        true if answer > 0 && played <= 0 => 1,
        true => answer,
        false => (answer - NOISE as i8).max(played + 1),
    };
    Bar { margin, proven }
}

fn pack(values: Vec<PitValue>) -> Vec<(Pit, i8, i8, i8)> {
    values.iter().map(|value| (value.pit, value.margin, value.at_least, value.at_most)).collect()
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::StdRng;
    use rand::seq::IteratorRandom;

    use super::*;
    use crate::Engine;

    /// A random game on a board that plain minimax can search.
    fn small_game(variant: Variant, seed: u64) -> Review {
        let start = Position::parse(variant, "0,0,2,1,0,1,1/0,0,1,0,2,1,1").unwrap();
        let (mut position, mut moves, mut rng) = (start, Vec::new(), StdRng::seed_from_u64(seed));
        while let Some(pit) = position.legal().choose(&mut rng) {
            position.play(pit).unwrap();
            moves.push(pit);
        }
        Review::new(start, &moves)
    }

    /// Seat 0's margin.
    fn minimax(position: &Position) -> i8 {
        let margins = position.successors().map(|(_, after)| minimax(&after));
        let best = if position.turn() == Seat::Zero { margins.max() } else { margins.min() };
        best.unwrap_or(position.store(Seat::Zero) as i8 - position.store(Seat::One) as i8)
    }

    #[test]
    fn a_proven_review_agrees_with_minimax_on_every_lead_and_grade() {
        let mut turning = 0;
        for (variant, seed) in Variant::ALL.into_iter().cycle().zip(0..9) {
            let (mut review, mut analyst) = (small_game(variant, seed), Engine::new().analyst(variant));
            while review.left() > 0 {
                review.study(&mut analyst, &|| false);
            }
            let (report, truth) = (review.report(), review.positions.iter().map(minimax).collect::<Vec<_>>());
            let leads: Vec<_> = report.comments.iter().map(|it| it.lead.proven.then_some(it.lead.margin)).collect();
            assert_eq!(leads, truth.iter().copied().map(Some).collect::<Vec<_>>());
            for (comment, &[before, after]) in report.comments.iter().zip(truth.array_windows()) {
                let verdict = comment.verdict.unwrap();
                assert_eq!(verdict.loss, before.abs_diff(after));
                assert_eq!(verdict.grade == Grade::Best, before == after);
                assert_eq!(verdict.grade == Grade::Turning, before.signum() != after.signum());
                turning += usize::from(verdict.grade == Grade::Turning);
            }
            let decisive = truth.windows(2).rposition(|pair| pair[0].signum() != pair[1].signum());
            assert!(decisive.is_none_or(|ply| report.moments.contains(&ply)));
        }
        assert!(turning > 3);
    }

    #[test]
    fn a_glance_at_an_opening_proves_nothing() {
        let moves = [1, 1, 2, 2, 3, 3, 5, 6, 1, 1].map(|number| Pit::new(number).unwrap());
        let mut review = Review::new(Position::start(Variant::Mangala, Seat::One), &moves);
        assert_eq!(review.report().comments, []);
        review.sketch(&mut Engine::new().analyst(Variant::Mangala));
        let last = review.report().comments.pop().unwrap();
        assert!(!last.lead.proven && last.verdict.is_none() && last.advice.is_some());
    }

    #[test]
    fn work_is_taken_up_where_it_stopped_but_not_another_games() {
        let (mut review, mut analyst) = (small_game(Variant::Kalah, 1), Engine::new().analyst(Variant::Kalah));
        review.study(&mut analyst, &|| false);
        let (mut same, mut other) = (small_game(Variant::Kalah, 1), small_game(Variant::Kalah, 2));
        same.resume(review.findings().clone());
        other.resume(review.findings().clone());
        assert_eq!((same.left(), same.report()), (review.left(), review.report()));
        assert_eq!(other.findings(), &Findings::default());
    }
}
