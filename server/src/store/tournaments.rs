//! Tournaments' logs, the rows that lead to them, and entrants' names.

use mangala_engine::{BySeat, Seat};
use mangala_protocol::{TournamentEntry, TournamentSummary};

use super::sql::{Row, decode};
use super::{Damage, Result, Statement, Store, StoreError, classes, damage, rooms, sql};
use crate::model::ids::{PersonalCode, PlayerId, RoomCode, RoomKey, TournamentCode};
use crate::model::room::{BadLog, Room};
use crate::model::time::{DAY, HOUR, Millis, SiteTime};
use crate::model::tournament::{Draft, Event, Tournament};

/// How long a tournament is kept after its last change, if no round has started, and if one has.
pub const UNPLAYED_LIFETIME: Millis = 60 * DAY;
pub const PLAYED_LIFETIME: Millis = 365 * DAY;
/// How long a deleted tournament's blanked log stays, to refuse a write from a node that hasn't heard.
const DELETED_LIFETIME: Millis = HOUR;
const LISTED_FOR_A_PLAYER: usize = 20;

/// A room that a tournament has yet to finish with.
pub struct BoardRoom {
    pub key: RoomKey,
    pub code: RoomCode,
    /// Its last event that was more than a move.
    pub seq: u32,
    pub arrived: BySeat<bool>,
}

impl Store {
    /// Stores the draft's events, and opens the rooms that they name; `Conflict` if the log has moved on.
    pub async fn append_to_tournament(&self, draft: &Draft) -> Result<()> {
        let (Draft { after, events }, time) = (draft, self.time());
        let first_seq = after.seq + 1 - events.len() as u32;
        let mut statements = Vec::new();
        for (seq, event) in (first_seq..).zip(events) {
            let insert = "INSERT INTO tournament_events (tournament, seq, at, event) VALUES (?1, ?2, ?3, ?4)";
            statements.push(sql!(insert, after.code, seq, time.now, serde_json::to_string(event)?));
            statements.extend(side_rows(after, seq, event, time)?);
        }
        let life = match (after.exists(), after.round()) {
            (false, _) => DELETED_LIFETIME,
            (true, 0) => UNPLAYED_LIFETIME,
            (true, _) => PLAYED_LIFETIME,
        };
        let row = match first_seq {
            1 => "INSERT INTO tournaments (code, seq, name, forget_at) VALUES (?1, ?2, ?3, ?4)",
            _ => "UPDATE tournaments SET seq = ?2, name = ?3, forget_at = ?4 WHERE code = ?1",
        };
        statements.push(sql!(row, after.code, after.seq, after.settings.name, time.now + life));
        self.write(statements).await
    }

    /// How many events the tournament has had. It is cheap enough to poll.
    pub async fn tournament_seq(&self, code: &TournamentCode) -> Result<Option<u32>> {
        // A damaged count only makes the log be read again.
        let seq = self.read_column(sql!("SELECT CAST(seq AS BIGINT) FROM tournaments WHERE code = ?1", code)).await?;
        Ok(seq.first().map(|&seq: &i64| u32::try_from(seq).ok().filter(|&seq| seq > 0).unwrap_or(u32::MAX)))
    }

    /// `known` with everything that has happened since.
    pub async fn latest_tournament(&self, known: &Tournament) -> Result<Tournament> {
        let names = "SELECT entrant, name FROM entrants WHERE tournament = ?1 AND named_seq > ?2";
        let mut latest = match self.rows(events_query(known)).await.and_then(|rows| fold(known.clone(), rows)) {
            Err(StoreError::Damaged(cause)) => {
                let tournament = Damage::Tournament(known.code.clone());
                damage::report(&tournament, &cause);
                return Err(StoreError::SetAside(tournament));
            }
            outcome => outcome?,
        };
        for (entrant, name) in self.read(sql!(names, known.code, known.seq)).await? {
            latest.learn_name(entrant, name);
        }
        Ok(latest)
    }

    pub async fn tournament_of(&self, code: &PersonalCode) -> Result<Option<TournamentCode>> {
        Ok(self.read_column(sql!("SELECT tournament FROM entrants WHERE code = ?1", code)).await?.pop())
    }

    /// The latest that the player has entered, newest first. For the hash of a `card`'s token, only their class's
    /// and those that the token itself entered.
    pub async fn tournaments_of(&self, player: PlayerId, card: Option<&str>) -> Result<Vec<TournamentSummary>> {
        let query = "SELECT tournaments.code, tournaments.name
            FROM entrants JOIN tournaments ON tournaments.code = entrants.tournament
            WHERE entrants.player = ?1 AND (CAST(?3 AS TEXT) IS NULL
                OR tournaments.code IN (SELECT code FROM card_visits WHERE token_hash = ?3)
                OR tournaments.code IN (
                    SELECT t.tournament FROM pupils u JOIN class_tournaments t ON t.class = u.class WHERE u.player = ?1))
            ORDER BY entrants.claimed_at DESC LIMIT ?2";
        self.read(sql!(query, player, LISTED_FOR_A_PLAYER, card).for_page()).await
    }

    pub async fn tournament_created_at(&self, code: &TournamentCode) -> Result<Millis> {
        let query = "SELECT at FROM tournament_events WHERE tournament = ?1 AND seq = 1";
        Ok(self.read_column(sql!(query, code).for_page()).await?.pop().unwrap_or_default())
    }

    /// What the organisers' lists say of the player, oldest first.
    pub(super) async fn entries_of(&self, player: PlayerId) -> Result<Vec<TournamentEntry>> {
        let query = r#"SELECT t.code, t.name, e.name, (
                SELECT event FROM tournament_events
                WHERE tournament = t.code AND event LIKE '{"details_set":{"entrant":' || e.entrant || ',%'
                ORDER BY seq DESC LIMIT 1
            ) FROM entrants e JOIN tournaments t ON t.code = e.tournament WHERE e.player = ?1 ORDER BY e.claimed_at"#;
        let entry = |(tournament, title, entered_as, details): (_, _, _, Option<String>)| {
            let (school, category) = match details.and_then(|event| serde_json::from_str(&event).ok()) {
                Some(Event::DetailsSet { school, category, .. }) => (school, category),
                _ => (None, None),
            };
            TournamentEntry { tournament, title, entered_as, school, category }
        };
        Ok(self.read(sql!(query, player).for_page()).await?.into_iter().map(entry).collect())
    }

    pub async fn board_rooms(&self, tournament: &TournamentCode) -> Result<Vec<BoardRoom>> {
        let query = "SELECT rooms.key, rooms.code, CAST(rooms.seq AS BIGINT),
                CAST(arrived0 AS BIGINT), CAST(arrived1 AS BIGINT)
            FROM board_rooms JOIN rooms ON rooms.key = board_rooms.room WHERE tournament = ?1";
        let rows: Vec<(RoomKey, RoomCode, u32, i64, i64)> = self.read(sql!(query, tournament)).await?;
        let room = |(key, code, seq, zero, one)| BoardRoom { key, code, seq, arrived: BySeat([zero == 1, one == 1]) };
        Ok(rows.into_iter().map(room).collect())
    }

    /// Notes that a board's player has opened its room, so that the organiser can tell who hasn't.
    pub async fn note_arrival(&self, room: RoomKey, seat: Seat) -> Result<()> {
        let update = match seat {
            Seat::Zero => "UPDATE board_rooms SET arrived0 = 1 WHERE room = ?1 AND arrived0 = 0",
            Seat::One => "UPDATE board_rooms SET arrived1 = 1 WHERE room = ?1 AND arrived1 = 0",
        };
        self.write(vec![sql!(update, room)]).await
    }

    pub async fn unlist_board_room(&self, room: RoomKey) -> Result<()> {
        self.write(vec![sql!("DELETE FROM board_rooms WHERE room = ?1", room)]).await
    }

    /// Up to `most` whose time is up, each with its number of events.
    pub async fn tournaments_to_forget(&self, most: usize) -> Result<Vec<(TournamentCode, u32)>> {
        let query = "SELECT code, seq FROM tournaments WHERE forget_at < ?1 ORDER BY forget_at LIMIT ?2";
        self.read(sql!(query, self.time().now, most)).await
    }

    /// Takes a tournament that can't be read out of the clean-up's way.
    pub async fn keep_tournament(&self, code: &TournamentCode) -> Result<()> {
        let update = "UPDATE tournaments SET forget_at = ?2 WHERE code = ?1";
        self.write(vec![sql!(update, code, self.time().now + UNPLAYED_LIFETIME)]).await
    }

    /// Drops what is left of a deleted tournament, once its time is up and its rooms are closed.
    pub async fn purge_tournament(&self, code: &TournamentCode) -> Result<()> {
        let row = "DELETE FROM tournaments
            WHERE code = ?1 AND forget_at < ?2 AND NOT EXISTS (SELECT 1 FROM board_rooms WHERE tournament = ?1)";
        let log = "DELETE FROM tournament_events
            WHERE tournament = ?1 AND NOT EXISTS (SELECT 1 FROM tournaments WHERE code = ?1)";
        self.write(vec![sql!(row, code, self.time().now), sql!(log, code)]).await
    }
}

/// Leaves the player's names in the organisers' lists, as nobody's. The conditions are those of `claims_by_player`.
pub fn unlinking(player: PlayerId) -> [Statement; 2] {
    let claims = r#"UPDATE tournament_events SET event = replace(event, ?1, ?2)
        WHERE substr(event, 1, 11) = '{"claimed":' AND substr(event, length(event) - 34, 32) = ?1"#;
    let entrants = "UPDATE entrants SET player = NULL, claimed_at = NULL WHERE player = ?1";
    [sql!(claims, player, PlayerId::NOBODY), sql!(entrants, player)]
}

/// Selects the events that `known` lacks.
pub fn events_query(known: &Tournament) -> Statement {
    let query = "SELECT seq, event FROM tournament_events WHERE tournament = ?1 AND seq > ?2 ORDER BY seq";
    sql!(query, known.code, known.seq)
}

pub fn fold(mut tournament: Tournament, rows: Vec<Row>) -> Result<Tournament> {
    for (seq, event) in decode::<(u32, String)>(rows)? {
        let expected = tournament.seq + 1;
        let event = serde_json::from_str(&event).ok().filter(|_| seq == expected);
        let missing = || StoreError::Damaged(format!("event {expected} is missing or unreadable"));
        tournament.apply(&event.ok_or_else(missing)?)?;
    }
    Ok(tournament)
}

/// What an event changes outside the log.
fn side_rows(after: &Tournament, seq: u32, event: &Event, time: SiteTime) -> Result<Vec<Statement>> {
    let tournament = &after.code;
    Ok(match event {
        Event::Entered { entrant, name, code, .. } => {
            let insert =
                "INSERT INTO entrants (tournament, entrant, name, named_seq, code) VALUES (?1, ?2, ?3, ?4, ?5)";
            vec![sql!(insert, tournament, entrant, name, seq, code)]
        }
        Event::Renamed { entrant, name } => {
            let update = "UPDATE entrants SET name = ?3, named_seq = ?4 WHERE tournament = ?1 AND entrant = ?2";
            vec![sql!(update, tournament, entrant, name, seq)]
        }
        Event::Claimed { entrant, player } => {
            let release = "UPDATE entrants SET player = NULL WHERE tournament = ?1 AND player = ?2";
            let claim = "UPDATE entrants SET player = ?3, claimed_at = ?4 WHERE tournament = ?1 AND entrant = ?2";
            vec![sql!(release, tournament, player), sql!(claim, tournament, entrant, player, time.now)]
        }
        Event::Released { entrant } => {
            let update = "UPDATE entrants SET player = NULL, claimed_at = NULL WHERE tournament = ?1 AND entrant = ?2";
            vec![sql!(update, tournament, entrant)]
        }
        &Event::Removed { entrant } => {
            let details = "UPDATE tournament_events SET event = ?3 WHERE tournament = ?1 AND event LIKE ?2";
            let theirs = format!(r#"{{"details_set":{{"entrant":{entrant},%"#);
            let blank = serde_json::to_string(&Event::DetailsSet { entrant, school: None, category: None })?;
            let name = "DELETE FROM entrants WHERE tournament = ?1 AND entrant = ?2";
            vec![sql!(details, tournament, theirs, blank), sql!(name, tournament, entrant)]
        }
        Event::RoomOpened { board, room } => {
            let opening = after.opening(*board).ok_or(BadLog("a room with no board"))?;
            let room = Room::new(RoomKey::generate(time.now), room.clone());
            let (_, mut statements) = rooms::appending(&room, &opening, time)?;
            let list = "INSERT INTO board_rooms (room, tournament, arrived0, arrived1) VALUES (?1, ?2, 0, 0)";
            statements.push(sql!(list, room.key, tournament));
            statements
        }
        Event::MadeForClasses(all) => all.iter().map(|&class| classes::listing(class, tournament, time.now)).collect(),
        Event::Deleted => {
            let listings = "DELETE FROM class_tournaments WHERE tournament = ?1";
            let blank = "UPDATE tournament_events SET at = 0, event = ?2 WHERE tournament = ?1";
            let names = "DELETE FROM entrants WHERE tournament = ?1";
            vec![
                sql!(blank, tournament, serde_json::to_string(event)?),
                sql!(names, tournament),
                sql!(listings, tournament),
            ]
        }
        _ => Vec::new(),
    })
}
