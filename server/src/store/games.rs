//! The archive: each game's row, which points at its stretch of a room's log.

use mangala_engine::{BySeat, Seat, Variant};
use mangala_protocol::{GameRecord, GameResult, GameSummary, Person, Reason};
use serde::Deserialize;

use super::classes::cards::card_sees_room;
use super::players::joined;
use super::sql::decode;
use super::{Damage, Result, Statement, Store, StoreError, damage, sql};
use crate::model::ids::{GameId, PlayerId, RoomKey};
use crate::model::person::{Audience, in_class};
use crate::model::room::{BadLog, Event, Game, Kind, Occupant, Room};
use crate::model::time::Millis;

const PAGE: usize = 20;

/// A game's row with its players' names, from the games that `$games` selects as `g`.
macro_rules! select_rows {
    ($games:expr, $rest:literal) => {
        concat!(
            "SELECT g.id, g.room, r.code, g.first_seq, g.last_seq, g.variant, g.kind, CAST(r.challenge AS BIGINT),
                g.player0, p0.name, p0.alias, p0.private_name, g.player1, p1.name, p1.alias, p1.private_name,
                g.started_at, g.reason, g.winner, g.store0, g.store1, r.status, u0.class, u0.name, u1.class, u1.name
            FROM ",
            $games,
            " AS g JOIN rooms r ON r.key = g.room
            LEFT JOIN players p0 ON p0.id = g.player0 LEFT JOIN players p1 ON p1.id = g.player1
            LEFT JOIN pupils u0 ON u0.player = g.player0 LEFT JOIN pupils u1 ON u1.player = g.player1 ",
            $rest
        )
    };
}

/// A page of the games in which player `?1` has the seat `$seat`, and that the card token `?5`, if any, may list.
macro_rules! page_at {
    ($seat:literal) => {
        concat!(
            "SELECT * FROM (SELECT * FROM games WHERE ",
            $seat,
            " = ?1 AND (started_at, id) < (?2, ?3) AND coalesce(reason, '') <> 'taken_back'
            AND (CAST(?5 AS TEXT) IS NULL OR EXISTS (SELECT 1 FROM rooms r WHERE r.key = games.room AND ",
            card_sees_room!("?5"),
            ")) ORDER BY started_at DESC, id DESC LIMIT ?4) AS page"
        )
    };
}

#[derive(Deserialize)]
struct GameRow {
    id: GameId,
    room: RoomKey,
    code: String,
    first_seq: u32,
    last_seq: Option<u32>,
    variant: Variant,
    kind: Kind,
    challenge: i64,
    player0: Occupant,
    name0: Option<String>,
    alias0: Option<String>,
    private0: Option<String>,
    player1: Occupant,
    name1: Option<String>,
    alias1: Option<String>,
    private1: Option<String>,
    started_at: Millis,
    reason: Option<Reason>,
    winner: Option<Seat>,
    store0: Option<u8>,
    store1: Option<u8>,
    room_status: String,
    class0: Option<String>,
    pupil0: Option<String>,
    class1: Option<String>,
    pupil1: Option<String>,
}

/// Where a page of someone's games ended.
pub struct Cursor(Millis, String);

impl Cursor {
    pub fn parse(text: &str) -> Option<Cursor> {
        let (started_at, game) = text.split_once('-')?;
        Some(Cursor(started_at.parse().ok()?, game.parse::<GameId>().ok()?.to_string()))
    }
}

impl Store {
    /// Any game, running or finished.
    pub async fn game(&self, id: GameId) -> Result<Option<(GameRecord, Game)>> {
        match self.read_game(id).await {
            Err(StoreError::Damaged(cause)) => {
                let room = self.read_column(sql!("SELECT room FROM games WHERE id = ?1", id)).await?.pop();
                // Damage to the log is the room's, and is logged as that.
                if !matches!(room, Some(room) if !self.is_sound(room).await?) {
                    damage::report(Damage::Game(id), &cause);
                }
                Err(StoreError::SetAside(Damage::Game(id)))
            }
            outcome => outcome,
        }
    }

    async fn read_game(&self, id: GameId) -> Result<Option<(GameRecord, Game)>> {
        let query = sql!(select_rows!("games", "WHERE g.id = ?1"), id);
        let Some(row) = decode::<GameRow>(self.rows(query.for_page()).await?)?.pop() else { return Ok(None) };
        let mut events = self.events(row.room, row.first_seq, row.last_seq).await?.into_iter();
        let Some((Event::Started { first, kept, .. }, at)) = events.next() else {
            return Err(BadLog("a game with no start").into());
        };
        let mut game = Game::start(id, row.variant, first, &kept, at)?;
        // The game may have ended, and the next begun, since its row was read.
        for (event, at) in events.take_while(|(event, _)| !matches!(event, Event::Started { .. })) {
            game.apply(&event, at)?;
        }
        let record = GameRecord {
            game: id.to_string(),
            variant: row.variant,
            kind: row.kind.into(),
            players: row.players(Audience::Anyone),
            first,
            moves: game.moves.clone(),
            stores: game.position.stores(),
            result: game.result,
            started_at: row.started_at,
        };
        Ok(Some((record, game)))
    }

    /// A page of the player's games, newest first, and the cursor of the next. Games that were taken back are left out.
    /// `card` is the hash of the card token that asks, if one does.
    pub async fn games_of(
        &self,
        player: PlayerId,
        card: Option<&str>,
        before: Option<Cursor>,
    ) -> Result<(Vec<GameSummary>, Option<String>)> {
        let query = select_rows!(
            concat!("(", page_at!("player0"), " UNION ", page_at!("player1"), ")"),
            "ORDER BY g.started_at DESC, g.id DESC LIMIT ?4"
        );
        let Cursor(started_at, id) = before.unwrap_or(Cursor(Millis::MAX, String::new()));
        let rows = self.rows(sql!(query, player, started_at, id, PAGE + 1, card).for_page()).await?;
        let (more, mut rows) = (rows.len() > PAGE, damage::sound_rows::<GameRow>(query, rows));
        rows.truncate(PAGE);
        let next = rows.last().filter(|_| more).map(|row| format!("{}-{}", row.started_at, row.id));
        // A game that was running in a damaged room would seem to run for ever.
        rows.retain(|row| row.reason.is_some() || row.room_status != "damaged");
        Ok((rows.into_iter().map(|row| row.summary(player)).collect(), next))
    }
}

impl GameRow {
    fn players(&self, audience: Audience) -> BySeat<Person> {
        BySeat([
            joined(self.player0, [&self.name0, &self.alias0, &self.private0].map(Clone::clone), audience),
            joined(self.player1, [&self.name1, &self.alias1, &self.private1].map(Clone::clone), audience),
        ])
    }

    fn summary(self, player: PlayerId) -> GameSummary {
        let mut players = self.players(Audience::friend_if(self.kind.is_between_friends(self.challenge != 0)));
        if self.class0 == self.class1 || self.player1.bot().is_some() {
            let BySeat([zero, one]) = players;
            players = BySeat([in_class(zero, self.pupil0), in_class(one, self.pupil1)]);
        }
        GameSummary {
            game: self.id.to_string(),
            variant: self.variant,
            kind: self.kind.into(),
            you: if self.player0 == Occupant::Player(player) { Seat::Zero } else { Seat::One },
            players,
            stores: self.store0.zip(self.store1).map(|stores| BySeat(stores.into())),
            result: self.reason.map(|reason| GameResult { winner: self.winner, reason }),
            started_at: self.started_at,
            room: self.code,
        }
    }
}

/// The row of the game that the room's latest event started.
pub fn started(room: &Room, at: Millis) -> Option<Statement> {
    let insert = "INSERT INTO games (id, room, first_seq, variant, kind, player0, player1, started_at)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)";
    let (game, [player0, player1]) = (room.game.as_ref()?, room.seats.0);
    Some(sql!(insert, game.id, room.key, room.seq, room.settings.variant, room.settings.kind, player0, player1, at))
}

/// The result of the game that the room's latest event ended.
pub fn ended(room: &Room) -> Option<Statement> {
    let update = "UPDATE games SET last_seq = ?2, reason = ?3, winner = ?4, store0 = ?5, store1 = ?6 WHERE id = ?1";
    let game = room.game.as_ref()?;
    let (GameResult { winner, reason }, [store0, store1]) = (game.result?, game.position.stores().0);
    Some(sql!(update, game.id, room.seq, reason, winner, store0, store1))
}

/// Takes a game off its player's list, even one that had been finished. Its record stays as it was played.
pub fn taken_back(game: &Game) -> Statement {
    sql!("UPDATE games SET reason = ?2, winner = NULL WHERE id = ?1", game.id, Reason::TakenBack)
}
