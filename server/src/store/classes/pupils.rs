//! A class's pupils, and which player each of them is.

use std::collections::HashSet;

use super::cards::revoking;
use crate::model::class::Pupil;
use crate::model::ids::{CardCode, ClassId, PlayerId, PupilId, Token, TournamentCode};
use crate::model::time::{MINUTE, Millis};
use crate::store::{Result, Statement, Store, progress, sql};

/// A visit is noted no more often than this, so that a pupil who reconnects costs no write.
const VISIT_PRECISION: Millis = 10 * MINUTE;

macro_rules! select_pupils {
    ($condition:literal) => {
        concat!(
            "SELECT u.id, u.class, u.batch, u.name, u.detail, u.code, u.class_player, u.player, u.seen_at, p.alias
            FROM pupils u LEFT JOIN players p ON p.id = u.class_player WHERE ",
            $condition,
            " ORDER BY u.added_at, u.batch, u.place"
        )
    };
}

/// What a tournament needs to know of its classes.
#[derive(Default)]
pub struct Roster {
    /// Each class with its version, and its key's hash.
    pub classes: Vec<(ClassId, i64, String)>,
    pub pupils: Vec<Pupil>,
}

impl Roster {
    pub fn key_hashes(&self) -> impl Iterator<Item = &str> {
        self.classes.iter().map(|(_, _, hash)| hash.as_str())
    }
}

/// Changes to one class's pupils that are stored together.
pub struct PupilChanges {
    class: ClassId,
    now: Millis,
    statements: Vec<Statement>,
    /// The players who have become a pupil, stopped being one, or been renamed.
    pub players: HashSet<PlayerId>,
}

impl PupilChanges {
    pub fn add(&mut self, (batch, place): (&str, usize), name: &str, detail: &str, alias: &str) {
        let (id, player) = (PupilId::generate(), PlayerId::generate());
        // Nobody is ever told this player's own token. Only a card opens them.
        let identity = "INSERT INTO players (id, token_hash, name, alias, created_at)
            SELECT ?2, ?3, ?4, ?4, ?5 FROM classes WHERE id = ?1";
        let pupil = "INSERT INTO pupils (id, class, batch, place, added_at, name, detail, code, class_player, player)
            SELECT ?2, id, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?9 FROM classes WHERE id = ?1";
        self.statements.extend([
            sql!(identity, self.class, player, Token::generate().hash(), alias, self.now),
            sql!(pupil, self.class, id, batch, place, self.now, name, detail, CardCode::generate(), player),
        ]);
    }

    pub fn rename(&mut self, pupil: &Pupil, name: &str, detail: &str) {
        self.statements.push(sql!("UPDATE pupils SET name = ?2, detail = ?3 WHERE id = ?1", pupil.id, name, detail));
        self.players.extend(pupil.player);
    }

    pub fn set_left(&mut self, pupil: &Pupil, left: bool) {
        self.sign_out(pupil);
        let player = (!left).then_some(pupil.class_player);
        self.statements.push(sql!("UPDATE pupils SET player = ?2 WHERE id = ?1", pupil.id, player));
    }

    pub fn replace_card(&mut self, pupil: &Pupil) {
        self.sign_out(pupil);
        let update = "UPDATE pupils SET code = ?3 WHERE id = ?1 AND code = ?2";
        self.statements.push(sql!(update, pupil.id, pupil.code, CardCode::generate()));
    }

    /// Ends any link, with a copy of the progress for the class's player, and revokes the card's tokens.
    pub fn sign_out(&mut self, pupil: &Pupil) {
        if let Some(own) = pupil.player.filter(|_| pupil.is_linked()) {
            self.statements.extend(progress::copying_between_linked(own, pupil.class_player));
        }
        self.statements
            .push(sql!("UPDATE pupils SET player = class_player WHERE id = ?1 AND player IS NOT NULL", pupil.id));
        self.statements.extend(revoking(pupil.id, 0, self.now));
        self.players.extend(pupil.player.into_iter().chain([pupil.class_player]));
    }

    /// Does nothing if the card has just been replaced, or another player has just been linked.
    pub fn link(&mut self, pupil: &Pupil, own: PlayerId) {
        let update = "UPDATE pupils SET player = ?3, seen_at = ?4
            WHERE id = ?1 AND code = ?2 AND player = class_player AND EXISTS (SELECT 1 FROM players WHERE id = ?3)";
        self.statements.push(sql!(update, pupil.id, pupil.code, own, self.now));
        self.statements.extend(progress::moving_to_linked(pupil.class_player, own));
        self.statements.extend(revoking(pupil.id, 0, self.now));
        self.players.extend([own, pupil.class_player]);
    }

    pub fn delete(&mut self, pupil: &Pupil) {
        self.statements.extend(revoking(pupil.id, 0, self.now));
        self.statements.push(sql!("DELETE FROM class_seats WHERE pupil = ?1 OR opponent = ?1", pupil.id));
        self.statements.push(sql!("DELETE FROM pupils WHERE id = ?1", pupil.id));
        self.players.extend(pupil.player.filter(|_| pupil.is_linked()));
    }
}

impl Store {
    /// In the order in which they were added.
    pub async fn pupils(&self, class: ClassId) -> Result<Vec<Pupil>> {
        self.read(sql!(select_pupils!("u.class = ?1"), class).for_page()).await
    }

    pub async fn pupil(&self, id: PupilId) -> Result<Option<Pupil>> {
        self.read_one(sql!(select_pupils!("u.id = ?1"), id)).await
    }

    pub async fn pupil_with_card(&self, code: &CardCode) -> Result<Option<Pupil>> {
        self.read_one(sql!(select_pupils!("u.code = ?1"), code)).await
    }

    pub fn changes_to(&self, class: ClassId) -> PupilChanges {
        // The class's row comes first, so that on PostgreSQL two changes to one class take turns.
        let statements = vec![sql!("UPDATE classes SET version = version + 1 WHERE id = ?1", class)];
        PupilChanges { class, now: self.time().now, statements, players: HashSet::new() }
    }

    /// Returns the players whom it concerned.
    pub async fn change_pupils(&self, changes: PupilChanges) -> Result<HashSet<PlayerId>> {
        self.write(changes.statements).await.map(|()| changes.players)
    }

    pub async fn note_visit(&self, pupil: PupilId) -> Result<()> {
        let now = self.time().now;
        let query = sql!("SELECT id FROM pupils WHERE id = ?1 AND seen_at > ?2", pupil, now - VISIT_PRECISION);
        if self.rows(query).await?.is_empty() {
            self.write(vec![sql!("UPDATE pupils SET seen_at = ?2 WHERE id = ?1", pupil, now)]).await?;
        }
        Ok(())
    }

    pub async fn are_classmates(&self, one: PlayerId, other: PlayerId) -> Result<bool> {
        let query =
            "SELECT a.id FROM pupils a JOIN pupils b ON b.class = a.class WHERE a.player = ?1 AND b.player = ?2";
        Ok(one != other && !self.rows(sql!(query, one, other)).await?.is_empty())
    }

    /// The tournament's classes and their pupils, unless they are as `known` has them.
    pub async fn roster_since(&self, tournament: &TournamentCode, known: &Roster) -> Result<Option<Roster>> {
        let query = "SELECT id, version, key_hash FROM class_tournaments JOIN classes ON id = class
            WHERE tournament = ?1 ORDER BY id";
        let classes = self.read(sql!(query, tournament)).await?;
        if classes == known.classes {
            return Ok(None);
        }
        let pupils = select_pupils!("u.class IN (SELECT class FROM class_tournaments WHERE tournament = ?1)");
        Ok(Some(Roster { classes, pupils: self.read(sql!(pupils, tournament)).await? }))
    }
}
