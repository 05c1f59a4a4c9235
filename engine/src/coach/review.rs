use serde::{Deserialize, Serialize};

use super::Report;
use crate::{Analyst, Pit, PitValue, Position, Variant, after_nodes};

/// The nodes for each position in the first rough search, which takes a few hundredths of a second for a whole game.
const SKETCH_NODES: u64 = 2000;

/// The search results for one game, from which its report is derived. The server stores this, so its serialised form
/// must not change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Findings {
    /// By position, each pit's number, margin and proven bounds, best first. Empty until the game is sketched.
    values: Vec<Vec<(Pit, i8, i8, i8)>>,
    /// How many positions have been studied, counting from the last.
    studied: usize,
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
    }

    /// What the findings say so far; empty before the sketch.
    pub fn report(&self) -> Report {
        let unpack = |&(pit, margin, at_least, at_most)| PitValue { pit, margin, at_least, at_most };
        let values = self.findings.values.iter().map(|values| values.iter().map(unpack).collect());
        Report::new(&self.positions, &self.moves, values.collect(), self.left())
    }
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
    use crate::coach::Grade;
    use crate::{Engine, Seat};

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
