//! How far a pupil has come, and where they are stuck.

use mangala_engine::Rung;
use mangala_protocol::{GridRow, Homework, HomeworkDone, Stuck, Task};
use serde::{Deserialize, Serialize};

use crate::model::ids::PupilId;
use crate::model::progress::Records;
use crate::model::time::Millis;

const LESSON_MISSES: u32 = 4;
const RUNG_LOSSES: u32 = 3;
const LATEST_PUZZLES: usize = 6;
const PUZZLE_MISSES: u32 = 4;

/// A task as it is stored. This is a file format, so it has a type apart from the protocol's.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StoredTask {
    Lessons(Vec<String>),
    Puzzles(u32),
    Rung(Rung),
}

impl From<Task> for StoredTask {
    fn from(task: Task) -> StoredTask {
        match task {
            Task::Lessons { lessons } => StoredTask::Lessons(lessons),
            Task::Puzzles { count } => StoredTask::Puzzles(count),
            Task::Rung { rung } => StoredTask::Rung(rung),
        }
    }
}

impl From<StoredTask> for Task {
    fn from(task: StoredTask) -> Task {
        match task {
            StoredTask::Lessons(lessons) => Task::Lessons { lessons },
            StoredTask::Puzzles(count) => Task::Puzzles { count },
            StoredTask::Rung(rung) => Task::Rung { rung },
        }
    }
}

pub fn homework_done(homework: &Homework, records: &Records) -> HomeworkDone {
    let (mut times, needed): (Vec<Millis>, usize) = match &homework.task {
        Task::Lessons { lessons } => {
            let set = records.lessons.iter().filter(|record| lessons.contains(&record.lesson));
            (set.filter_map(|record| record.finished_at).collect(), lessons.len())
        }
        Task::Puzzles { count } => {
            let solved = records.puzzles.iter().filter_map(|row| row.solved_at);
            (solved.filter(|&at| at >= homework.set_at).collect(), *count as usize)
        }
        Task::Rung { rung } => {
            (records.rungs.iter().filter(|row| row.rung >= *rung).filter_map(|row| row.first_won_at).collect(), 1)
        }
    };
    times.sort_unstable();
    times.truncate(needed);
    let late = times.len() == needed && times.last().is_some_and(|&at| at > homework.due_at);
    HomeworkDone { done: times.len() as u32, of: needed as u32, late }
}

pub fn grid_row(pupil: PupilId, records: &Records, homework: &[Homework]) -> GridRow {
    let finished = records.lessons.iter().filter(|record| record.finished_at.is_some());
    GridRow {
        pupil: pupil.to_string(),
        lessons: finished.map(|record| record.lesson.clone()).collect(),
        rung: records.highest_rung(),
        puzzles: records.puzzles.iter().filter(|row| row.solved_at.is_some()).count() as u32,
        puzzle_level: records.skill().level(),
        homework: homework.iter().map(|homework| homework_done(homework, records)).collect(),
        stuck: stuck(records).collect(),
    }
}

fn stuck(records: &Records) -> impl Iterator<Item = Stuck> {
    let lessons = records.lessons.iter().filter(|it| it.finished_at.is_none() && it.misses >= LESSON_MISSES);
    let next = records.next_rung();
    let rung = records.rungs.iter().find(|row| row.rung == next && row.stars == 0 && row.losses >= RUNG_LOSSES);
    let latest = records.puzzles.iter().rev().filter(|row| row.tried_at.is_some()).take(LATEST_PUZZLES);
    let (missed, of) = latest.fold((0, 0), |(missed, of), row| (missed + u32::from(row.missed), of + 1));
    (lessons.map(|record| Stuck::Lesson { lesson: record.lesson.clone(), misses: record.misses }))
        .chain(rung.map(|row| Stuck::Rung { rung: row.rung, losses: row.losses }))
        .chain((missed >= PUZZLE_MISSES).then_some(Stuck::Puzzles { missed, of }))
}

#[cfg(test)]
mod tests {
    use mangala_protocol::LessonRecord;

    use super::*;
    use crate::model::progress::tests::rung;
    use crate::model::progress::{PuzzleRow, Skill};

    fn puzzle(at: Millis, solved: bool) -> PuzzleRow {
        let (puzzle, solved_at) = (at.to_string(), solved.then_some(at));
        PuzzleRow { puzzle, tried_at: Some(at), missed: (!solved).into(), skill: Skill(0), solved_at, imported: 0 }
    }

    fn lesson(id: &str, misses: u32, finished_at: Option<Millis>) -> LessonRecord {
        LessonRecord { lesson: id.into(), misses, finished_at }
    }

    #[test]
    fn homework_counts_what_it_asks_for_and_says_if_it_was_late() {
        let imported = PuzzleRow { tried_at: None, solved_at: None, imported: 1, ..puzzle(0, true) };
        let records = Records {
            lessons: vec![lesson("sowing", 0, Some(5)), lesson("even", 1, None)],
            rungs: vec![rung(4, Some(25), 0), rung(6, None, 1)],
            puzzles: vec![imported, puzzle(9, true), puzzle(11, true), puzzle(12, false), puzzle(21, true)],
            mistakes: Vec::new(),
        };
        let done = |task| {
            let it = homework_done(&Homework { homework: String::new(), task, set_at: 10, due_at: 20 }, &records);
            (it.done, it.of, it.late)
        };
        assert_eq!(done(Task::Lessons { lessons: vec!["sowing".into(), "even".into()] }), (1, 2, false));
        assert_eq!([1, 2, 3].map(|count| done(Task::Puzzles { count })), [(1, 1, false), (2, 2, true), (2, 3, false)]);
        assert_eq!([2, 4].map(|at| done(Task::Rung { rung: Rung::ALL[at] })), [(1, 1, true), (0, 1, false)]);
    }

    #[test]
    fn only_what_is_still_in_the_way_is_stuck() {
        let records = Records {
            lessons: vec![lesson("sowing", 9, Some(5)), lesson("even", 4, None), lesson("lap", 3, None)],
            rungs: vec![rung(1, Some(1), 7), rung(2, None, 3), rung(12, None, 8)],
            puzzles: (0..10).map(|at| puzzle(at, at == 5 || at == 9)).collect(),
            mistakes: Vec::new(),
        };
        let expected = [
            Stuck::Lesson { lesson: "even".into(), misses: 4 },
            Stuck::Rung { rung: Rung::ALL[1], losses: 3 },
            Stuck::Puzzles { missed: 4, of: 6 },
        ];
        assert_eq!(stuck(&records).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn stored_tasks_keep_their_form() {
        for stored in [r#"{"lessons":["sowing"]}"#, r#"{"puzzles":5}"#, r#"{"rung":7}"#] {
            let task = Task::from(serde_json::from_str::<StoredTask>(stored).unwrap());
            assert_eq!(serde_json::to_string(&StoredTask::from(task)).unwrap(), stored);
        }
    }
}
