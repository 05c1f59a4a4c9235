//! Each pair's places for rated games today. A game takes one as it starts, so its frames can say whether it counts.

use mangala_engine::BySeat;

use super::rooms::appending;
use super::{Result, Statement, Store, log_clean_up, sql};
use crate::model::ids::PlayerId;
use crate::model::room::{Event, Room, free_rated_place};
use crate::model::time::{DAY, Millis, SiteTime};

impl Store {
    /// As [`appending`], but a game that would be rated takes a place, or else is marked as a repeat. Nothing is read
    /// unless such a game starts. The write is a `Conflict` if another game has taken the place by then.
    pub(super) async fn appending_with_place(
        &self,
        room: &Room,
        events: &[Event],
        time: SiteTime,
    ) -> Result<(Room, Vec<Statement>)> {
        let (after, mut statements) = appending(room, events, time)?;
        let starts_rated = after.rounds > room.rounds && after.is_rated();
        let Some(((low, high), game)) = pair(&after).zip(after.game.as_ref()).filter(|_| starts_rated) else {
            return Ok((after, statements));
        };
        let (query, day) =
            ("SELECT place FROM rated_places WHERE player0 = ?1 AND player1 = ?2 AND day = ?3", time.now / DAY);
        let taken = Box::pin(self.read_column(sql!(query, low, high, day))).await?;
        let Some(place) = free_rated_place(&taken) else {
            return appending(room, &events.iter().cloned().map(Event::into_repeat).collect::<Vec<_>>(), time);
        };
        // Selected from `players`, so that an identity that has just been deleted gets no row.
        let insert = "INSERT INTO rated_places (player0, player1, day, place, game)
            SELECT one.id, other.id, ?3, ?4, ?5 FROM players one, players other WHERE one.id = ?1 AND other.id = ?2";
        statements.push(sql!(insert, low, high, day, place, game.id));
        Ok((after, statements))
    }

    /// Deletes up to `most` games' places of days gone by, and says whether there may be more.
    pub async fn forget_rated_places(&self, now: Millis, most: usize) -> Result<bool> {
        let query = sql!("SELECT player0, player1 FROM rated_places WHERE day < ?1 LIMIT ?2", now / DAY, most);
        let old: Vec<(String, String)> = self.read(query).await?;
        let delete = "DELETE FROM rated_places WHERE player0 = ?1 AND player1 = ?2 AND day < ?3";
        self.write(old.iter().map(|(low, high)| sql!(delete, low, high, now / DAY)).collect()).await?;
        log_clean_up("counts of rated games", old.len());
        Ok(old.len() == most)
    }
}

/// A game that ends too early to be rated gives its place back.
pub fn given_back(before: &Room, after: &Room) -> Option<Statement> {
    let (game, (low, high)) = (after.too_short_to_rate_since(before)?, pair(after)?);
    Some(sql!("DELETE FROM rated_places WHERE player0 = ?1 AND player1 = ?2 AND game = ?3", low, high, game.id))
}

fn pair(room: &Room) -> Option<(PlayerId, PlayerId)> {
    let BySeat([Some(zero), Some(one)]) = room.players() else { return None };
    Some((zero.min(one), zero.max(one)))
}
