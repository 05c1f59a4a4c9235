//! Rooms' logs, and the `rooms` rows that lead to them.

use std::time::Instant;

use mangala_protocol::Status;

use super::sql::{Row, decode};
use super::{Result, Statement, Store, StoreError, Write, games, log_clean_up, opponents, progress, repeats, sql};
use crate::base::metrics::METRICS;
use crate::model::ids::{PlayerId, RoomCode, RoomKey};
use crate::model::room::{Event, Room};
use crate::model::time::{DAY, Millis, SiteTime};

/// How long an expired invite's link goes on saying that it expired.
pub const EXPIRED_LIFETIME: Millis = 30 * DAY;

/// SQLite's backend recognises these three, and has a quicker way to run them.
pub const DELETE_EVENTS: &str = "DELETE FROM events WHERE room = ?1";
pub const INSERT_EVENT: &str = "INSERT INTO events (room, seq, at, event) VALUES (?1, ?2, ?3, ?4)";
pub const SELECT_EVENTS: &str =
    "SELECT seq, at, event FROM events WHERE room = ?1 AND seq BETWEEN ?2 AND ?3 ORDER BY seq";

/// What `rooms` says of a room before its log is read.
#[derive(Clone, Copy)]
pub struct RoomRow {
    pub key: RoomKey,
    /// The log is at least this long.
    pub seq: u32,
    pub is_set_aside: bool,
}

impl Store {
    /// Adds `events` to the log of `room` and returns the room after them; `Conflict` if the log, or a rating that
    /// they change, has moved on. `walked_out` is who has left the game by these events, if anyone has.
    pub async fn append(
        &self,
        room: &Room,
        events: &[Event],
        time: SiteTime,
        walked_out: Option<PlayerId>,
    ) -> Result<Room> {
        let (after, mut statements) = self.appending_with_place(room, events, time).await?;
        statements.extend(
            walked_out.zip(room.game.as_ref()).map(|(who, game)| opponents::walked_out(who, game.id, time.now)),
        );
        statements.extend(self.rating_changes(room, &after, time.now).await?);
        let began = Instant::now();
        self.commit(Write { statements, room: Some(room.key), decided_at: time.now }).await?;
        METRICS.stored(events, began.elapsed());
        Ok(after)
    }

    /// Stores a new room that begins with `events`, in one transaction with the statements that `also` gives for it.
    pub async fn insert_room(&self, events: &[Event], also: impl FnOnce(&Room) -> Vec<Statement>) -> Result<RoomCode> {
        let (time, began) = (self.time(), Instant::now());
        let empty = Room::new(RoomKey::generate(time.now), RoomCode::generate());
        let (room, storing) = self.appending_with_place(&empty, events, time).await?;
        self.write([also(&room), storing].concat()).await?;
        METRICS.stored(events, began.elapsed());
        Ok(room.code)
    }

    /// The events numbered `first` to `last`, each with its time.
    pub async fn events(&self, room: RoomKey, first: u32, last: Option<u32>) -> Result<Vec<(Event, Millis)>> {
        decode_events(self.rows(events_query(room, first, last)).await?, first)
    }

    pub async fn find_room(&self, code: &RoomCode) -> Result<Option<RoomRow>> {
        let query = "SELECT key, CAST(seq AS BIGINT), status FROM rooms WHERE code = ?1";
        let row: Option<(RoomKey, i64, String)> = self.read_one(sql!(query, code)).await?;
        Ok(row.map(|(key, seq, status)| RoomRow {
            key,
            seq: seq.try_into().unwrap_or(u32::MAX),
            is_set_aside: status == "damaged",
        }))
    }

    /// Where the player has a seat in a waiting or running game, newest first.
    pub async fn open_rooms(&self, player: PlayerId) -> Result<Vec<RoomCode>> {
        let query = "SELECT code FROM (
                SELECT key, code, status, wake_at FROM rooms WHERE player0 = ?1 AND status IN ('waiting', 'playing')
                UNION
                SELECT key, code, status, wake_at FROM rooms WHERE player1 = ?1 AND status IN ('waiting', 'playing')
            ) AS seated WHERE status = 'playing' OR wake_at IS NULL OR wake_at > ?2 ORDER BY key DESC";
        self.read_column(sql!(query, player, self.time().now)).await
    }

    /// The player's open rooms, and those in which they are challenged or offered a rematch.
    pub async fn rooms_concerning(&self, player: PlayerId) -> Result<Vec<RoomCode>> {
        let query = "SELECT code FROM rooms WHERE player0 = ?1 AND status IN ('waiting', 'playing')
            UNION SELECT code FROM rooms WHERE player1 = ?1 AND status IN ('waiting', 'playing')
            UNION SELECT code FROM rooms WHERE asked = ?1";
        self.read_column(sql!(query, player)).await
    }

    /// The player's running games against a bot, newest first.
    pub async fn bot_games(&self, player: PlayerId) -> Result<Vec<RoomCode>> {
        // The first condition on `status` is the index's own.
        let query = "SELECT code FROM rooms WHERE player0 = ?1 AND status IN ('waiting', 'playing')
            AND status <> 'waiting' AND player1 IS NULL ORDER BY key DESC";
        self.read_column(sql!(query, player)).await
    }

    /// Up to `most` rooms whose stored deadline is before `time`.
    pub async fn overdue_rooms(&self, time: Millis, most: usize) -> Result<Vec<RoomCode>> {
        let query = "SELECT key, code FROM rooms WHERE wake_at < ?1 ORDER BY wake_at LIMIT ?2";
        let mut overdue = Vec::new();
        for (key, code) in self.read::<(RoomKey, String)>(sql!(query, time, most)).await? {
            match RoomCode::parse(&code).filter(|parsed| parsed.to_string() == code) {
                Some(code) => overdue.push(code),
                None => self.set_aside(key, "its code is no code").await?,
            }
        }
        Ok(overdue)
    }

    /// Brings the stored deadline up to date. Moves don't, which saves each of them a write.
    pub async fn postpone(&self, room: &Room, deadline: Option<Millis>) -> Result<()> {
        let update = "UPDATE rooms SET wake_at = ?2 WHERE key = ?1 AND seq <= ?3";
        let statements = vec![sql!(update, room.key, deadline, room.seq)];
        self.commit(Write { statements, room: Some(room.key), decided_at: self.time().now }).await
    }

    /// Deletes up to `most` invites that expired long ago, and says whether there may be more. They hold no game.
    pub async fn forget_invites(&self, now: Millis, most: usize) -> Result<bool> {
        let query = "SELECT key FROM rooms WHERE status = 'expired' AND created_at < ?1 LIMIT ?2";
        let old: Vec<RoomKey> = self.read_column(sql!(query, now - EXPIRED_LIFETIME, most)).await?;
        let delete = |key| [sql!(DELETE_EVENTS, key), sql!("DELETE FROM rooms WHERE key = ?1", key)];
        self.write(old.iter().flat_map(delete).collect()).await?;
        log_clean_up("expired invites", old.len());
        Ok(old.len() == most)
    }
}

pub fn events_query(room: RoomKey, first: u32, last: Option<u32>) -> Statement {
    sql!(SELECT_EVENTS, room, first, last.unwrap_or(u32::MAX))
}

pub fn decode_events(rows: Vec<Row>, first: u32) -> Result<Vec<(Event, Millis)>> {
    let decode_one = |((seq, at, event), expected): ((u32, Millis, String), u32)| {
        let event = serde_json::from_str(&event).ok().filter(|_| seq == expected);
        Ok((event.ok_or_else(|| StoreError::Damaged(format!("event {expected} is missing or unreadable")))?, at))
    };
    decode(rows)?.into_iter().zip(first..).map(decode_one).collect()
}

/// The room after `events`, which must take it at least as far as event `seq`.
pub fn fold(mut room: Room, events: &[(Event, Millis)], seq: u32) -> Result<Room> {
    events.iter().try_for_each(|(event, at)| room.apply(event, *at))?;
    room.check_reaches(seq)?;
    Ok(room)
}

/// The room after `events`, and the statements that store them.
pub fn appending(room: &Room, events: &[Event], time: SiteTime) -> Result<(Room, Vec<Statement>)> {
    let mut after = room.clone();
    let mut statements = Vec::with_capacity(events.len());
    for event in events {
        let was_playing = after.status() == Status::Playing;
        statements.extend(after.game_reopened_by(event).map(games::taken_back));
        after.apply(event, time.now)?;
        statements.push(sql!(INSERT_EVENT, after.key, after.seq, time.now, serde_json::to_string(event)?));
        match (was_playing, after.status() == Status::Playing) {
            (false, true) => statements.extend(games::started(&after, time.now)),
            (true, false) => {
                statements.extend(games::ended(&after).into_iter().chain(progress::ladder_result(&after, time.now)))
            }
            _ => {}
        }
    }
    statements.extend(row_change(room, &after, time));
    statements.extend(opponents::changes(room, &after, time.now));
    statements.extend(repeats::given_back(room, &after));
    Ok((after, statements))
}

fn row_change(before: &Room, after: &Room, time: SiteTime) -> Option<Statement> {
    let summary = |room: &Room| (status(room), room.players().0, room.asked_player(), room.is_slow());
    let (status, [player0, player1], asked, slow) = summary(after);
    let Room { key, seq, code, created_at, .. } = after;
    if before.seq == 0 {
        let insert = "INSERT INTO rooms
                (key, code, created_at, seq, status, player0, player1, wake_at, asked, slow, challenge, class_board)
            VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12)";
        return Some(sql!(
            insert,
            key,
            code,
            created_at,
            seq,
            status,
            player0,
            player1,
            after.deadline(time),
            asked,
            slow,
            u8::from(after.settings.challenged.is_some()),
            u8::from(after.settings.class_board.is_some())
        ));
    }
    let update =
        "UPDATE rooms SET seq = ?2, status = ?3, player0 = ?4, player1 = ?5, wake_at = ?6, asked = ?7, slow = ?8
        WHERE key = ?1";
    // A tournament polls `seq` to learn of a new score.
    let changed = summary(before) != summary(after) || before.series != after.series;
    changed.then(|| sql!(update, key, seq, status, player0, player1, after.deadline(time), asked, slow))
}

pub fn status(room: &Room) -> &'static str {
    match room.status() {
        Status::Waiting if room.expired => "expired",
        Status::Waiting => "waiting",
        Status::Playing => "playing",
        Status::Finished if room.is_between_sets() => "playing",
        Status::Finished => "finished",
    }
}
