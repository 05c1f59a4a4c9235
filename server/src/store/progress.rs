//! What players have learned. Each row is selected from `players`, so that an identity that has just been deleted gets none.

use mangala_engine::{Seat, Variant};
use mangala_protocol::{GamePly, MistakeRecord};

use super::{Result, Statement, Store, sql};
use crate::model::ids::{GameId, PlayerId};
use crate::model::progress::{MOST_STARS, Records, Schedule, Skill};
use crate::model::room::Room;
use crate::model::time::Millis;

/// A mistake that is ready to be stored.
pub struct NewMistake {
    pub puzzle: String,
    pub exercise: String,
    pub ply: u32,
}

pub struct StoredMistake {
    pub exercise: String,
    pub from: GamePly,
    pub schedule: Schedule,
}

macro_rules! select_mistake {
    ($condition:literal) => {
        concat!(
            "SELECT exercise, game, ply, solves, due_at, learned_at FROM mistakes WHERE player = ?1 AND variant = ?2 AND ",
            $condition
        )
    };
}

/// Selects the rows of player `?1`, if they and `?2` are one pupil.
macro_rules! where_linked {
    () => {
        "WHERE player = ?1 AND EXISTS (
            SELECT 1 FROM pupils u WHERE u.class_player = ?1 AND u.player = ?2 OR u.class_player = ?2 AND u.player = ?1)"
    };
}

impl Store {
    pub async fn records(&self, player: PlayerId, variant: Variant) -> Result<Records> {
        let of = |query| sql!(query, player, variant).for_page();
        let lessons = sql!("SELECT lesson, misses, finished_at FROM lesson_records WHERE player = ?1", player);
        let rungs = "SELECT rung, played_at, stars, first_won_at, won_game, hinted, took_back, losses, lost_game
            FROM rung_records WHERE player = ?1 AND variant = ?2 ORDER BY rung";
        let puzzles = "SELECT puzzle, tried_at, missed, skill, solved_at, imported
            FROM puzzle_records WHERE player = ?1 AND variant = ?2 ORDER BY coalesce(tried_at, 0)";
        let mistakes = "SELECT solves, due_at, learned_at FROM mistakes WHERE player = ?1 AND variant = ?2";
        Ok(Records {
            lessons: self.read(lessons.for_page()).await?,
            rungs: self.read(of(rungs)).await?,
            puzzles: self.read(of(puzzles)).await?,
            mistakes: self.read(of(mistakes)).await?,
        })
    }

    pub async fn note_lesson(&self, player: PlayerId, lesson: &str, finished: bool) -> Result<()> {
        self.write(vec![lesson_tried(player, lesson, finished.then(|| self.time().now))]).await
    }

    /// Only a first try sets `missed` and `skill`.
    pub async fn note_puzzle(
        &self,
        (player, variant, puzzle): (PlayerId, Variant, &str),
        solved: bool,
        missed: bool,
        skill: Skill,
    ) -> Result<()> {
        let upsert = "INSERT INTO puzzle_records AS old (player, variant, puzzle, tried_at, missed, skill, solved_at)
            SELECT id, ?2, ?3, ?4, ?5, ?6, ?7 FROM players WHERE id = ?1
            ON CONFLICT (player, variant, puzzle) DO UPDATE SET solved_at = coalesce(old.solved_at, excluded.solved_at)";
        let now = self.time().now;
        self.write(vec![sql!(upsert, player, variant, puzzle, now, u8::from(missed), skill.0, solved.then_some(now))])
            .await
    }

    /// Nobody knows when these were done, so they are dated to the start of time.
    pub async fn import_progress(
        &self,
        player: PlayerId,
        lessons: &[String],
        puzzles: &[(Variant, String)],
    ) -> Result<()> {
        let upsert = "INSERT INTO puzzle_records (player, variant, puzzle, imported)
            SELECT id, ?2, ?3, 1 FROM players WHERE id = ?1 ON CONFLICT (player, variant, puzzle) DO UPDATE SET imported = 1";
        let lessons = lessons.iter().map(|lesson| lesson_tried(player, lesson, Some(0)));
        let puzzles = puzzles.iter().map(|(variant, puzzle)| sql!(upsert, player, variant, puzzle));
        self.write(lessons.chain(puzzles).collect()).await
    }

    pub async fn note_hint(&self, room: &Room) -> Result<()> {
        let update = "UPDATE rooms SET hinted_round = ?2 WHERE key = ?1 AND hinted_round < ?2";
        self.write(vec![sql!(update, room.key, room.round())]).await
    }

    /// Notes that the player has had the game reviewed. Its mistakes are due at once, in their order.
    pub async fn add_mistakes(
        &self,
        (player, variant, game): (PlayerId, Variant, GameId),
        mistakes: &[NewMistake],
    ) -> Result<()> {
        let insert = "INSERT INTO mistakes (player, variant, puzzle, exercise, game, ply, due_at)
            SELECT id, ?2, ?3, ?4, ?5, ?6, ?7 FROM players WHERE id = ?1 ON CONFLICT DO NOTHING";
        let reviewed =
            sql!("UPDATE rung_records SET lost_game = NULL WHERE player = ?1 AND lost_game = ?2", player, game);
        let first_due = self.time().now - mistakes.len() as Millis;
        let add = |(NewMistake { puzzle, exercise, ply }, due_at): (&NewMistake, Millis)| {
            sql!(insert, player, variant, puzzle, exercise, game, ply, due_at)
        };
        self.write(mistakes.iter().zip(first_due..).map(add).chain([reviewed]).collect()).await
    }

    pub async fn first_due_mistake(&self, player: PlayerId, variant: Variant) -> Result<Option<StoredMistake>> {
        let query = select_mistake!("due_at <= ?3 ORDER BY due_at LIMIT 1");
        self.read_mistake(sql!(query, player, variant, self.time().now)).await
    }

    pub async fn mistake(&self, (player, variant, puzzle): (PlayerId, Variant, &str)) -> Result<Option<StoredMistake>> {
        self.read_mistake(sql!(select_mistake!("puzzle = ?3"), player, variant, puzzle)).await
    }

    pub async fn schedule_mistake(
        &self,
        (player, variant, puzzle): (PlayerId, Variant, &str),
        Schedule { solves, due_at, learned_at }: Schedule,
    ) -> Result<()> {
        let update = "UPDATE mistakes SET solves = ?4, due_at = ?5, learned_at = ?6
            WHERE player = ?1 AND variant = ?2 AND puzzle = ?3";
        self.write(vec![sql!(update, player, variant, puzzle, solves, due_at, learned_at)]).await
    }

    /// For an exercise whose text can't be read, which would otherwise stand in front of the others for ever.
    pub async fn delete_mistake(&self, player: PlayerId, exercise: &str) -> Result<()> {
        self.write(vec![sql!("DELETE FROM mistakes WHERE player = ?1 AND exercise = ?2", player, exercise)]).await
    }

    pub async fn mistake_records(&self, player: PlayerId) -> Result<Vec<MistakeRecord>> {
        let query = sql!("SELECT variant, puzzle, game, ply, due_at FROM mistakes WHERE player = ?1", player);
        let record = |(variant, puzzle, game, ply, due_at)| MistakeRecord {
            variant,
            puzzle,
            from: Some(GamePly { game, ply }),
            due_at,
        };
        Ok(self.read(query.for_page()).await?.into_iter().map(record).collect())
    }

    async fn read_mistake(&self, query: Statement) -> Result<Option<StoredMistake>> {
        let mistake = |(exercise, game, ply, solves, due_at, learned_at)| StoredMistake {
            exercise,
            from: GamePly { game, ply },
            schedule: Schedule { solves, due_at, learned_at },
        };
        Ok(self.read_one(query.for_page()).await?.map(mistake))
    }
}

fn lesson_tried(player: PlayerId, lesson: &str, finished_at: Option<Millis>) -> Statement {
    let upsert = "INSERT INTO lesson_records AS old (player, lesson, misses, finished_at)
        SELECT id, ?2, ?3, ?4 FROM players WHERE id = ?1
        ON CONFLICT (player, lesson) DO UPDATE SET misses = old.misses + excluded.misses, finished_at = excluded.finished_at
        WHERE old.finished_at IS NULL";
    sql!(upsert, player, lesson, u8::from(finished_at.is_none()), finished_at)
}

/// What the game that the room's latest event ended means for its player's ladder.
pub fn ladder_result(room: &Room, now: Millis) -> Option<Statement> {
    let (player, rung, game) = room.ladder_game()?;
    let (variant, winner) = (room.settings.variant, game.result?.winner);
    if winner != Some(Seat::Zero) {
        let upsert = "INSERT INTO rung_records AS old (player, variant, rung, played_at, losses, lost_game)
            SELECT id, ?2, ?3, ?4, 1, ?5 FROM players WHERE id = ?1
            ON CONFLICT (player, variant, rung) DO UPDATE
            SET played_at = excluded.played_at, losses = old.losses + 1, lost_game = excluded.lost_game";
        return Some(sql!(upsert, player, variant, rung, now, winner.map(|_| game.id)));
    }
    let upsert = "INSERT INTO rung_records AS old
            (player, variant, rung, played_at, first_won_at, won_game, took_back, hinted, stars)
        SELECT id, ?2, ?3, ?4, ?4, ?5, ?6, hinted, CAST(?7 AS BIGINT) - hinted FROM players, (
            SELECT CASE WHEN hinted_round >= ?9 THEN 1 ELSE 0 END AS hinted FROM rooms WHERE key = ?8
        ) AS help WHERE id = ?1
        ON CONFLICT (player, variant, rung) DO UPDATE
        SET played_at = excluded.played_at, first_won_at = coalesce(old.first_won_at, excluded.first_won_at),
            won_game = excluded.won_game, took_back = excluded.took_back, hinted = excluded.hinted, lost_game = NULL,
            stars = CASE WHEN old.stars > excluded.stars THEN old.stars ELSE excluded.stars END";
    let took_back = u8::from(room.round() > room.attempt.first_round);
    let stars = MOST_STARS - took_back;
    Some(sql!(upsert, player, variant, rung, now, game.id, took_back, stars, room.key, room.attempt.first_round))
}

pub fn deleting(player: PlayerId) -> Vec<Statement> {
    let deletes = [
        "DELETE FROM lesson_records WHERE player = ?1",
        "DELETE FROM rung_records WHERE player = ?1",
        "DELETE FROM puzzle_records WHERE player = ?1",
        "DELETE FROM mistakes WHERE player = ?1",
    ];
    deletes.map(|delete| sql!(delete, player)).into()
}

/// Adds one player's lessons, rungs and puzzles to another's, if the two are a pupil's own player and the class's.
/// Mistakes are not copied, since they may be from games that the other has no business seeing.
pub fn copying_between_linked(from: PlayerId, to: PlayerId) -> [Statement; 3] {
    let lessons = concat!(
        "INSERT INTO lesson_records AS old (player, lesson, misses, finished_at)
        SELECT ?2, lesson, misses, finished_at FROM lesson_records ",
        where_linked!(),
        " ON CONFLICT (player, lesson) DO UPDATE SET finished_at = coalesce(old.finished_at, excluded.finished_at)"
    );
    let rungs = concat!(
        "INSERT INTO rung_records AS old (player, variant, rung, played_at, stars, first_won_at, losses)
        SELECT ?2, variant, rung, played_at, stars, first_won_at, losses FROM rung_records ",
        where_linked!(),
        " ON CONFLICT (player, variant, rung) DO UPDATE
        SET stars = excluded.stars, first_won_at = coalesce(old.first_won_at, excluded.first_won_at)
        WHERE excluded.stars > old.stars"
    );
    let puzzles = concat!(
        "INSERT INTO puzzle_records AS old (player, variant, puzzle, tried_at, missed, skill, solved_at, imported)
        SELECT ?2, variant, puzzle, tried_at, missed, skill, solved_at, imported FROM puzzle_records ",
        where_linked!(),
        " ON CONFLICT (player, variant, puzzle) DO UPDATE
        SET solved_at = coalesce(old.solved_at, excluded.solved_at), imported = old.imported | excluded.imported"
    );
    [lessons, rungs, puzzles].map(|copy| sql!(copy, from, to))
}

/// As [`copying_between_linked`], but leaves nothing behind that would outlive a deletion of `to`.
pub fn moving_to_linked(from: PlayerId, to: PlayerId) -> Vec<Statement> {
    let deletes = [
        concat!("DELETE FROM lesson_records ", where_linked!()),
        concat!("DELETE FROM rung_records ", where_linked!()),
        concat!("DELETE FROM puzzle_records ", where_linked!()),
        concat!("DELETE FROM mistakes ", where_linked!()),
    ];
    copying_between_linked(from, to).into_iter().chain(deletes.map(|delete| sql!(delete, from, to))).collect()
}
