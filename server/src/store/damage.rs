//! What is stored but can't be read. It is set aside and logged once, and never deleted.

use std::collections::BTreeSet;
use std::fmt;

use mangala_protocol::{ErrorCode, Refusal};
use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::sql::Row;
use super::{Result, Store, StoreError, migrations, rooms, sql};
use crate::model::ids::{GameId, PlayerId, RoomCode, RoomKey, TournamentCode};
use crate::model::refusal::with_cause;
use crate::model::room::Room;

/// It shows as something that is safe to log: never a code or a name.
#[derive(Clone, Debug, PartialEq)]
pub enum Damage {
    Room(RoomKey),
    Game(GameId),
    Tournament(TournamentCode),
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Damage::Room(key) => write!(f, "room {}", key.0),
            Damage::Game(id) => write!(f, "game {id}"),
            Damage::Tournament(code) => write!(f, "tournament {}", hex::encode(&Sha256::digest(code.to_string())[..3])),
        }
    }
}

impl From<Damage> for Refusal {
    /// The cause tells a client that trying again won't help.
    fn from(damage: Damage) -> Refusal {
        let what = match damage {
            Damage::Room(_) => "room",
            Damage::Game(_) => "game",
            Damage::Tournament(_) => "tournament",
        };
        let message = format!("what the server stored of this {what} is damaged, so it was set aside");
        with_cause(ErrorCode::Unavailable, DAMAGED, message)
    }
}

const DAMAGED: &str = "damaged";

pub fn is_damaged(refusal: &Refusal) -> bool {
    refusal.cause.as_deref() == Some(DAMAGED)
}

/// Logs each thing the first time only.
pub fn report(what: impl fmt::Display, cause: &str) {
    static REPORTED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if REPORTED.lock().insert(what.to_string()) {
        tracing::error!(cause, "{what} is damaged, and is set aside");
    }
}

/// The rows that can be read.
pub fn sound_rows<T: DeserializeOwned>(query: &str, rows: Vec<Row>) -> Vec<T> {
    let decode = |row: Row| {
        let row = Value::Array(row);
        T::deserialize(&row).inspect_err(|_| report(name_of_row(query, &row), "a value of the wrong form")).ok()
    };
    rows.into_iter().filter_map(decode).collect()
}

/// The query's first table, and the row's first id. Its other values may be names or codes.
fn name_of_row(query: &str, row: &Value) -> String {
    let mut sources = query.split("FROM ").skip(1).filter_map(|rest| rest.split_whitespace().next());
    let table = sources.find(|source| !source.starts_with('(')).unwrap_or("a table");
    let id = row.as_array().into_iter().flatten().find_map(|value| value.as_str()?.parse::<PlayerId>().ok());
    format!("a row of {table}{}", id.map(|id| format!(" with the id {id}")).unwrap_or_default())
}

impl Store {
    /// Passes on the outcome of reading a room's log, having set the room aside if that showed damage.
    pub async fn or_set_aside<T>(&self, room: RoomKey, outcome: Result<T>) -> Result<T> {
        let Err(StoreError::Damaged(cause)) = outcome else { return outcome };
        Box::pin(self.set_aside(room, &cause)).await?;
        Err(StoreError::SetAside(Damage::Room(room)))
    }

    /// Takes the room out of every list, count and timer, which all go by its row.
    pub(super) async fn set_aside(&self, room: RoomKey, cause: &str) -> Result<()> {
        if let Store::Postgres(_) = self {
            // During an upgrade, what this node can't read may be a newer node's writing.
            let format = self.read_column(sql!("SELECT site FROM mangala_format")).await?.pop();
            migrations::pending(format.unwrap_or(0)).map_err(|newer| StoreError::Unavailable(newer.to_string()))?;
        }
        let is_news = sql!("SELECT key FROM rooms WHERE key = ?1 AND status <> 'damaged'", room);
        if self.read_one::<(RoomKey,)>(is_news).await?.is_none() {
            return Ok(());
        }
        report(Damage::Room(room), cause);
        let free_the_pair = "DELETE FROM challenges WHERE declined_until IS NULL AND (player0, player1) IN (
            SELECT player0, asked FROM rooms WHERE key = ?1 AND status = 'waiting'
            UNION ALL SELECT asked, player0 FROM rooms WHERE key = ?1 AND status = 'waiting')";
        let mark = "UPDATE rooms SET status = 'damaged', wake_at = NULL, asked = NULL WHERE key = ?1";
        self.write(vec![sql!(free_the_pair, room), sql!(mark, room)]).await
    }

    /// Lists a room again whose log has been mended.
    pub async fn reinstate(&self, room: &Room) -> Result<()> {
        let update = "UPDATE rooms SET status = ?2, wake_at = ?3, asked = ?4 WHERE key = ?1 AND status = 'damaged'";
        let (status, deadline) = (rooms::status(room), room.deadline(self.time()));
        self.write(vec![sql!(update, room.key, status, deadline, room.asked_player())]).await
    }

    /// `known` with everything that has happened since, which is known to reach at least event `seq`.
    pub async fn latest_room(&self, known: Room, seq: u32) -> Result<Room> {
        let key = known.key;
        let events = self.events(key, known.seq + 1, None).await;
        self.or_set_aside(key, events.and_then(|events| rooms::fold(known, &events, seq))).await
    }

    /// Reads the room's whole log, and sets the room aside if it is damaged.
    pub(super) async fn is_sound(&self, room: RoomKey) -> Result<bool> {
        match Box::pin(self.latest_room(Room::new(room, RoomCode::generate()), 1)).await {
            Err(StoreError::SetAside(_)) => Ok(false),
            outcome => outcome.map(|_| true),
        }
    }
}
