//! Classes, their homework and their tournaments.

mod boards;
pub(super) mod cards;
mod pupils;

use mangala_protocol::{ClassSettings, ClassTournament, Homework};

pub use boards::ClassSeat;
pub use pupils::{PupilChanges, Roster};

use super::{Result, Statement, Store, sql};
use crate::model::class::{CLASS_LIFETIME, Class, StoredTask};
use crate::model::ids::{ClassId, Token, TournamentCode};
use crate::model::time::Millis;

impl Store {
    pub async fn create_class(&self, key: &Token, settings: &ClassSettings) -> Result<ClassId> {
        let (id, ClassSettings { name, variant, strangers }) = (ClassId::generate(), settings);
        let insert =
            "INSERT INTO classes (id, key_hash, name, variant, strangers, forget_at) VALUES (?1, ?2, ?3, ?4, ?5, ?6)";
        let forget_at = self.time().now + CLASS_LIFETIME;
        self.write(vec![sql!(insert, id, key.hash(), name, variant, u8::from(*strangers), forget_at)]).await?;
        Ok(id)
    }

    pub async fn class(&self, id: ClassId) -> Result<Option<Class>> {
        let query = "SELECT id, key_hash, name, variant, strangers, forget_at FROM classes WHERE id = ?1";
        self.read_one(sql!(query, id).for_page()).await
    }

    pub async fn keep_class_until(&self, id: ClassId, time: Millis) -> Result<()> {
        self.write(vec![sql!("UPDATE classes SET forget_at = ?2 WHERE id = ?1", id, time)]).await
    }

    pub async fn configure_class(&self, id: ClassId, settings: &ClassSettings) -> Result<()> {
        let update = "UPDATE classes SET name = ?2, variant = ?3, strangers = ?4 WHERE id = ?1";
        self.write(vec![sql!(update, id, settings.name, settings.variant, u8::from(settings.strangers))]).await
    }

    /// Of two who replace the same key at once, only the first does.
    pub async fn replace_class_key(&self, class: &Class, key: &Token) -> Result<()> {
        let update = "UPDATE classes SET key_hash = ?3, version = version + 1 WHERE id = ?1 AND key_hash = ?2";
        self.write(vec![sql!(update, class.id, class.key_hash, key.hash())]).await
    }

    /// Its pupils must have been deleted. One who was added meanwhile keeps it in being.
    pub async fn delete_class(&self, id: ClassId) -> Result<()> {
        let deletes = [
            "DELETE FROM homework WHERE class = ?1",
            "DELETE FROM class_tournaments WHERE class = ?1",
            "DELETE FROM classes WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM pupils WHERE class = ?1)",
        ];
        self.write(deletes.map(|delete| sql!(delete, id)).into()).await
    }

    pub async fn classes_to_forget(&self, most: usize) -> Result<Vec<ClassId>> {
        self.read_column(sql!("SELECT id FROM classes WHERE forget_at < ?1 LIMIT ?2", self.time().now, most)).await
    }

    /// By date.
    pub async fn homework(&self, class: ClassId) -> Result<Vec<Homework>> {
        let query = "SELECT id, task, set_at, due_at FROM homework WHERE class = ?1 ORDER BY due_at, set_at";
        let homework = |(homework, task, set_at, due_at): (String, String, Millis, Millis)| {
            Some(Homework { homework, task: serde_json::from_str::<StoredTask>(&task).ok()?.into(), set_at, due_at })
        };
        Ok(self.read(sql!(query, class).for_page()).await?.into_iter().filter_map(homework).collect())
    }

    /// Homework that is replaced keeps the time at which it was first set.
    pub async fn set_homework(&self, class: ClassId, id: &str, task: StoredTask, due_at: Millis) -> Result<()> {
        let upsert = "INSERT INTO homework (class, id, task, set_at, due_at) SELECT id, ?2, ?3, ?4, ?5 FROM classes WHERE id = ?1
            ON CONFLICT (class, id) DO UPDATE SET task = excluded.task, due_at = excluded.due_at";
        self.write(vec![sql!(upsert, class, id, serde_json::to_string(&task)?, self.time().now, due_at)]).await
    }

    pub async fn delete_homework(&self, class: ClassId, id: &str) -> Result<()> {
        self.write(vec![sql!("DELETE FROM homework WHERE class = ?1 AND id = ?2", class, id)]).await
    }

    /// Newest first.
    pub async fn class_tournaments(&self, class: ClassId) -> Result<Vec<ClassTournament>> {
        let query = "SELECT code, name, created_at FROM class_tournaments JOIN tournaments ON code = tournament
            WHERE class = ?1 ORDER BY created_at DESC";
        self.read(sql!(query, class).for_page()).await
    }

    /// The class's tournaments that no other class is in.
    pub async fn tournaments_only_of(&self, class: ClassId) -> Result<Vec<TournamentCode>> {
        let query = "SELECT tournament FROM class_tournaments own WHERE class = ?1
            AND NOT EXISTS (SELECT 1 FROM class_tournaments WHERE tournament = own.tournament AND class <> ?1)";
        self.read_column(sql!(query, class)).await
    }
}

pub fn listing(class: ClassId, tournament: &TournamentCode, now: Millis) -> Statement {
    sql!("INSERT INTO class_tournaments (class, tournament, created_at) VALUES (?1, ?2, ?3)", class, tournament, now)
}
