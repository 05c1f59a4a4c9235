//! What a player has learned in one rule set, and what fits them next.

mod practice;
mod puzzles;

use mangala_engine::{Rung, Variant};
use mangala_protocol::{LessonRecord, PracticeProgress, Progress, PuzzleProgress, RungRecord, Standing, Win};
use serde::Deserialize;

pub use practice::{MISTAKES_A_GAME, MOST_OPEN_MISTAKES, Schedule};
pub use puzzles::{PuzzleRow, Skill, puzzle_id};

use super::time::{DAY, Millis};

pub const MOST_STARS: u8 = 3;
/// How far back a player is compared with themselves.
const EARLIER: Millis = 14 * DAY;

/// All that is stored of one player in one rule set.
#[derive(Default)]
pub struct Records {
    pub lessons: Vec<LessonRecord>,
    /// Weakest first.
    pub rungs: Vec<RungRow>,
    /// In the order of their first tries.
    pub puzzles: Vec<PuzzleRow>,
    pub mistakes: Vec<Schedule>,
}

#[derive(Clone, Deserialize)]
pub struct RungRow {
    pub rung: Rung,
    pub played_at: Millis,
    pub stars: u8,
    pub first_won_at: Option<Millis>,
    pub won_game: Option<String>,
    pub hinted: u8,
    pub took_back: u8,
    pub losses: u32,
    pub lost_game: Option<String>,
}

impl RungRow {
    fn view(&self) -> RungRecord {
        let (hinted, took_back) = (self.hinted != 0, self.took_back != 0);
        let stars = MOST_STARS - u8::from(hinted) - u8::from(took_back);
        let last_win = self.won_game.clone().map(|game| Win { game, stars, hinted, took_back });
        RungRecord { rung: self.rung, stars: self.stars, losses: self.losses, last_win }
    }
}

impl Records {
    pub fn progress(&self, variant: Variant, now: Millis) -> Progress {
        let finished = self.lessons.iter().filter(|record| record.finished_at.is_some());
        let solved = self.puzzles.iter().filter(|row| row.is_solved());
        let (due, waiting): (Vec<_>, Vec<_>) =
            self.mistakes.iter().filter_map(|it| it.due_at).partition(|&at| at <= now);
        Progress {
            variant,
            lessons: finished.map(|record| record.lesson.clone()).collect(),
            rungs: self.rungs.iter().map(RungRow::view).collect(),
            next_rung: self.next_rung(),
            to_review: self.rungs.iter().max_by_key(|row| row.played_at).and_then(|row| row.lost_game.clone()),
            puzzles: PuzzleProgress {
                solved: solved.map(|row| row.puzzle.clone()).collect(),
                next: puzzles::next(variant, &self.puzzles).map(puzzle_id),
            },
            practice: PracticeProgress {
                due: due.len() as u32,
                waiting: waiting.len() as u32,
                next_at: waiting.into_iter().min(),
            },
            earlier: self.standing_at(now - EARLIER),
            now: self.standing_at(Millis::MAX),
        }
    }

    pub fn highest_rung(&self) -> Option<Rung> {
        self.standing_at(Millis::MAX).rung
    }

    pub fn next_rung(&self) -> Rung {
        let beaten = self.highest_rung().map_or(0, Rung::number);
        Rung::ALL[usize::from(beaten).min(Rung::ALL.len() - 1)]
    }

    pub fn skill(&self) -> Skill {
        puzzles::skill_at(&self.puzzles, Millis::MAX)
    }

    fn standing_at(&self, time: Millis) -> Standing {
        let by_then = |at: Option<Millis>| at.is_some_and(|at| at <= time);
        Standing {
            lessons: self.lessons.iter().filter(|record| by_then(record.finished_at)).count() as u32,
            rung: self.rungs.iter().filter(|row| by_then(row.first_won_at)).map(|row| row.rung).max(),
            puzzles: self.puzzles.iter().filter(|row| row.imported != 0 || by_then(row.solved_at)).count() as u32,
            puzzle_level: puzzles::skill_at(&self.puzzles, time).level(),
            learned: self.mistakes.iter().filter(|mistake| by_then(mistake.learned_at)).count() as u32,
        }
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    pub fn rung(number: u8, first_won_at: Option<Millis>, losses: u32) -> RungRow {
        RungRow {
            rung: number.try_into().unwrap(),
            played_at: first_won_at.unwrap_or(0),
            stars: first_won_at.map_or(0, |_| 3),
            first_won_at,
            won_game: None,
            hinted: 0,
            took_back: 0,
            losses,
            lost_game: None,
        }
    }

    #[test]
    fn the_next_rung_is_above_the_highest_beaten() {
        let next = |rungs| Records { rungs, ..Records::default() }.next_rung().number();
        assert_eq!(next(vec![]), 1);
        assert_eq!(next(vec![rung(1, Some(5), 0), rung(8, Some(6), 2), rung(12, None, 9)]), 9);
        assert_eq!(next(vec![rung(12, Some(5), 0)]), 12);
    }

    #[test]
    fn a_player_is_compared_with_themselves_two_weeks_ago() {
        let records = Records { rungs: vec![rung(2, Some(DAY), 0), rung(3, Some(20 * DAY), 0)], ..Records::default() };
        let Progress { earlier, now, .. } = records.progress(Variant::Mangala, 21 * DAY);
        assert_eq!([earlier.rung, now.rung].map(|rung| rung.map(Rung::number)), [Some(2), Some(3)]);
    }
}
