//! A player's progress: lessons, puzzles and practice. Wins on the ladder are stored with their games.

use std::collections::HashSet;
use std::sync::Arc;

use mangala_engine::coach::{Exercise, Judgement, Review};
use mangala_engine::{Seat, Variant};
use mangala_protocol::{ErrorCode, Mistake, Progress, PuzzleTry, Refusal, TryResult};

use super::{Caller, Node, Outcome, bad_message};
use crate::model::ids::{GameId, PlayerId};
use crate::model::progress::{MISTAKES_A_GAME, MOST_OPEN_MISTAKES, puzzle_id};
use crate::store::NewMistake;

pub struct Learning {
    node: Arc<Node>,
}

fn no_such_puzzle() -> Refusal {
    Refusal::new(ErrorCode::PuzzleNotFound, "there is no such puzzle")
}

pub(super) fn check_lesson(lesson: &str) -> Outcome {
    let is_known = mangala_static::lessons().iter().any(|known| known == lesson);
    is_known.then_some(()).ok_or_else(|| bad_message("there is no such lesson"))
}

fn is_solved(exercise: &Exercise, tried: &PuzzleTry) -> Outcome<bool> {
    match exercise.judge(&tried.pits) {
        Judgement::Unfinished => Err(bad_message("these `pits` are right so far, but don't finish the puzzle")),
        judgement => Ok(judgement == Judgement::Solved),
    }
}

impl Learning {
    pub fn new(node: Arc<Node>) -> Learning {
        Learning { node }
    }

    pub async fn progress(&self, caller: &Caller, variant: Variant) -> Outcome<Box<Progress>> {
        let store = &self.node.store;
        Ok(Box::new(store.records(caller.player, variant).await?.progress(variant, store.time().now)))
    }

    pub async fn try_lesson(&self, caller: &Caller, lesson: &str, finished: bool) -> Outcome {
        check_lesson(lesson)?;
        Ok(self.node.store.note_lesson(caller.player, lesson, finished).await?)
    }

    pub async fn try_puzzle(&self, caller: &Caller, tried: &PuzzleTry) -> Outcome<TryResult> {
        let (store, variant) = (&self.node.store, tried.variant);
        let id = u32::from_str_radix(&tried.puzzle, 16).ok();
        let exercise = id.and_then(|id| Exercise::find(variant, id)).ok_or_else(no_such_puzzle)?;
        let solved = is_solved(exercise, tried)?;
        let is_clean = solved && !tried.hinted;
        let skill = store.records(caller.player, variant).await?.skill().after_first_try(exercise.level(), is_clean);
        store.note_puzzle((caller.player, variant, &puzzle_id(exercise)), solved, !is_clean, skill).await?;
        Ok(if solved { TryResult::Solved } else { TryResult::Wrong })
    }

    pub async fn practice(&self, caller: &Caller, variant: Variant) -> Outcome<Option<Box<Mistake>>> {
        while let Some(mistake) = self.node.store.first_due_mistake(caller.player, variant).await? {
            if let Some(exercise) = Exercise::parse(variant, &mistake.exercise) {
                let (from, left) =
                    (Some(mistake.from).filter(|_| caller.card().is_none()), mistake.schedule.solves_left());
                return Ok(Some(Box::new(Mistake { exercise: (&exercise).into(), from, left })));
            }
            tracing::warn!(game = mistake.from.game, "a stored mistake can't be read, and is dropped");
            self.node.store.delete_mistake(caller.player, &mistake.exercise).await?;
        }
        Ok(None)
    }

    pub async fn try_practice(&self, caller: &Caller, tried: &PuzzleTry) -> Outcome<TryResult> {
        let (store, key) = (&self.node.store, (caller.player, tried.variant, tried.puzzle.as_str()));
        // PostgreSQL refuses text with a NUL in it.
        u32::from_str_radix(&tried.puzzle, 16).map_err(|_| no_such_puzzle())?;
        let mistake = store.mistake(key).await?.ok_or_else(no_such_puzzle)?;
        let solved = is_solved(&Exercise::parse(tried.variant, &mistake.exercise).ok_or_else(no_such_puzzle)?, tried)?;
        let schedule = mistake.schedule.after_try(solved && !tried.hinted, store.time().now);
        store.schedule_mistake(key, schedule).await?;
        Ok(match (solved, schedule.learned_at) {
            (false, _) => TryResult::Wrong,
            (true, None) => TryResult::Solved,
            (true, Some(_)) => TryResult::Learned,
        })
    }

    pub async fn import(&self, caller: &Caller, lessons: Vec<String>, puzzles: Vec<String>) -> Outcome {
        let lessons: Vec<_> = mangala_static::lessons().iter().filter(|&it| lessons.contains(it)).cloned().collect();
        let solved: HashSet<String> = puzzles.into_iter().collect();
        let all =
            Variant::ALL.into_iter().flat_map(|variant| Exercise::all(variant).iter().map(move |it| (variant, it)));
        let puzzles: Vec<_> =
            all.map(|(variant, it)| (variant, puzzle_id(it))).filter(|it| solved.contains(&it.1)).collect();
        Ok(self.node.store.import_progress(caller.player, &lessons, &puzzles).await?)
    }

    /// Once a review is complete, turns the mistakes of the player, if they had a `seat`, into practice.
    pub(super) async fn note_review(&self, player: PlayerId, seat: Option<Seat>, game: GameId, review: &Review) {
        if let Some(seat) = seat.filter(|_| review.left() == 0) {
            // The review is shown even so, and the next look at it tries again.
            let _ = self.add_mistakes(player, seat, game, review).await;
        }
    }

    async fn add_mistakes(&self, player: PlayerId, seat: Seat, game: GameId, review: &Review) -> Outcome {
        let (store, variant) = (&self.node.store, review.variant());
        let open = store.records(player, variant).await?.mistakes.iter().filter(|it| it.due_at.is_some()).count();
        let mistakes: Vec<_> = (review.exercises(seat).into_iter())
            .take(MISTAKES_A_GAME.min(MOST_OPEN_MISTAKES.saturating_sub(open)))
            .map(|(ply, exercise)| NewMistake {
                puzzle: puzzle_id(&exercise),
                exercise: exercise.to_string(),
                ply: ply as u32,
            })
            .collect();
        Ok(store.add_mistakes((player, variant, game), &mistakes).await?)
    }
}
