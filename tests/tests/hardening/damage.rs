//! Stored rows that have been damaged. Each harms nothing but itself.

use std::collections::HashSet;

use mangala_engine::Seat;
use mangala_protocol::{ErrorCode, ServerMessage, Status};
use mangala_tests::tournament::{Organiser, settings};
use mangala_tests::{Client, Server, Table, eventually};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rusqlite::types::Value as Stored;
use rusqlite::{Connection, params_from_iter};
use serde_json::{Value, json};

use crate::support::*;

const SET_ASIDE: &str = "is damaged, and is set aside";

fn key_of(server: &Server, room: &str) -> i64 {
    server.database().query_one("SELECT key FROM rooms WHERE code = ?1", [room], |row| row.get(0)).unwrap()
}

/// Changes the first byte of the room's second event.
fn set_first_byte(server: &Server, key: i64, byte: &str) {
    let update = "UPDATE events SET event = ?2 || substr(event, 2) WHERE room = ?1 AND seq = 2";
    server.database().execute(update, (key, byte)).unwrap();
}

/// Every frame that the request brings about at once.
async fn answers(client: &mut Client, request: Value) -> Vec<ServerMessage> {
    client.send(request).await;
    client.backlog().await
}

#[tokio::test]
async fn a_damaged_room_is_set_aside_and_its_tournament_and_players_go_on() {
    let mut server = Server::on_sqlite(&[]);
    let mut organiser = Organiser::create(server.address, settings("swiss", 1)).await;
    let pupils = organiser.first_board([server.address; 2], ["Ayşe", "Can"]).await;
    let room = pupils[0].room.clone().unwrap().room;
    server.kill();
    let (key, events) = (key_of(&server, &room), server.count("events"));
    set_first_byte(&server, key, "x");
    server.restart();

    let mut pupil = server.again(&pupils[0].client).await;
    let played = answers(&mut pupil, json!({ "type": "play_bot", "variant": "kalah", "level": "master" })).await;
    assert!(matches!(played[0], ServerMessage::Room(_)), "fair play still counts the room: {played:?}");
    let refusal = pupil.refused(json!({ "type": "join", "room": room })).await;
    assert_eq!((refusal.code, refusal.cause.as_deref()), (ErrorCode::Unavailable, Some("damaged")));
    let mut other = server.again(&pupils[1].client).await;
    assert_eq!((other.welcome().rooms.len(), other.follow_me().await.rooms.len()), (0, 0));
    assert_eq!(other.answer_to(json!({ "type": "my_games" })).await["games"], json!([]));
    assert_eq!(other.ask(json!({ "type": "delete_identity" })).await, ServerMessage::IdentityDeleted);

    server.restart();
    organiser.screen.reconnect(server.address, Some(&organiser.key)).await;
    let result = json!({ "kind": "played", "sets": [1, 0] });
    organiser.make(json!({ "do": "set_result", "round": 1, "board": 1, "result": result })).await;
    organiser.delete().await;
    assert_eq!((server.count("board_rooms"), server.count(&format!("events WHERE room = {key}"))), (0, events));

    let log = server.log();
    assert_eq!((log.matches("damaged").count(), log.matches(&format!("room {key} {SET_ASIDE}")).count()), (1, 1));
    assert_refused(run(&server, &["backup", "copy.db"]), &format!("damaged: room {key}"));
    assert!(server.data_dir().with_file_name("copy.db").exists());
}

#[tokio::test]
async fn the_sweep_sets_a_room_aside_and_a_mended_one_comes_back() {
    let mut server = Server::on_sqlite(&[]);
    let mut table = Table::open(&server, "mangala").await;
    server.kill();
    let key = key_of(&server, &table.view.room);
    set_first_byte(&server, key, "x");
    server.database().execute_batch("UPDATE rooms SET wake_at = 1").unwrap();
    server.restart();
    eventually("it is set aside", async || (server.count("rooms WHERE wake_at IS NULL") == 1).then_some(())).await;

    set_first_byte(&server, key, "{");
    table.reconnect(&server).await;
    table.play(1).await;
    assert_eq!(server.again(&table.seats[Seat::Zero]).await.welcome().rooms, [table.view.room]);
    assert!(!server.log().contains("job failed"));
}

#[tokio::test]
async fn a_damaged_tournament_is_named_without_its_code_and_outlasts_the_clean_up() {
    let mut server = Server::on_sqlite(&[]);
    let organiser = Organiser::create(server.address, settings("swiss", 1)).await;
    server.kill();
    let spoil = "UPDATE tournament_events SET event = 'x' WHERE seq = 2;
        UPDATE tournaments SET forget_at = (SELECT max(at) FROM tournament_events)";
    server.database().execute_batch(spoil).unwrap();
    server.restart();
    let line = logged(&server, SET_ASIDE).await;
    let refusal = server.player("Ece").await.refused(organiser.message(json!({ "do": "delete" }))).await;
    assert_eq!((refusal.code, refusal.cause.as_deref()), (ErrorCode::Unavailable, Some("damaged")));
    assert_refused(run(&server, &["backup", "copy.db"]), &line[line.find("tournament ").unwrap()..][..17]);
    assert_eq!((server.count("tournament_events"), server.log().contains(&organiser.code)), (2, false));
}

/// A stopped site that has some of everything.
struct Site {
    server: Server,
    players: [Client; 2],
    rooms: Vec<String>,
    reviewed: String,
    organiser: Organiser,
}

impl Site {
    async fn new() -> Site {
        let mut server = Server::on_sqlite(&[]);
        let mut organiser = Organiser::create(server.address, settings("swiss", 1)).await;
        organiser.first_board([server.address; 2], ["Ece", "Efe"]).await;
        let mut rated = Table::paired(server.player("Ayşe").await, server.player("Can").await, "mangala").await;
        rated.both_move().await;
        rated.resign(Seat::Zero).await;
        let (reviewed, mut players) = (rated.view.game.unwrap(), rated.seats.0);
        review(&mut players[0], &reviewed).await;
        let opponent = players[1].welcome().player.id.clone();
        answers(&mut players[0], json!({ "type": "challenge", "player": opponent, "variant": "kalah" })).await;
        answers(&mut players[1], json!({ "type": "play_bot", "variant": "kalah", "level": "easy" })).await;
        server.stop();
        let rooms = column(&server.database(), "SELECT code FROM rooms");
        Site { server, players, rooms, reviewed, organiser }
    }

    /// Does all that the site's people can do, and returns the answers.
    async fn use_everything(&self, server: &Server, with_review: bool) -> Vec<ServerMessage> {
        let (mut players, mut all) =
            ([server.again(&self.players[0]).await, server.again(&self.players[1]).await], vec![]);
        if with_review {
            review(&mut players[0], &self.reviewed).await;
        }
        let Organiser { code, key, .. } = &self.organiser;
        let result =
            json!({ "do": "set_result", "round": 1, "board": 1, "result": { "kind": "played", "sets": [1, 0] } });
        for player in &players {
            let id = &player.welcome().player.id;
            let pages = [format!("players/{id}"), format!("players/{id}/games?variant=mangala")];
            for page in
                pages.into_iter().chain([format!("games/{}", self.reviewed), "leaderboard?variant=mangala".into()])
            {
                let reply = server.get(&format!("/api/{page}")).await;
                let is_set_aside = page.starts_with("games/") && reply.body.contains(r#""cause":"damaged""#);
                assert!(matches!(reply.status, 200 | 404) || is_set_aside, "{page}: {}", reply.status);
            }
            let lists = ["follow_me", "my_games", "my_opponents", "my_tournaments"].map(|kind| json!({ "type": kind }));
            let joins = self.rooms.iter().map(|room| json!({ "type": "join", "room": room }));
            let follow = json!({ "type": "follow_tournament", "tournament": code, "key": key });
            let mut tab = server.again(player).await;
            for request in lists.into_iter().chain(joins).chain([follow, self.organiser.message(result.clone())]) {
                all.extend(answers(&mut tab, request).await);
            }
        }
        let [one, other] = players;
        let mut rated = Table::paired(one, other, "mangala").await;
        rated.both_move().await;
        rated.resign(Seat::One).await;
        assert_eq!(rated.view.status, Status::Finished);
        all.extend(answers(&mut rated.seats[Seat::Zero], self.organiser.message(json!({ "do": "delete" }))).await);
        for mut player in rated.seats.0 {
            assert_eq!(player.ask(json!({ "type": "delete_identity" })).await, ServerMessage::IdentityDeleted);
        }
        all
    }
}

async fn review(client: &mut Client, game: &str) {
    client.send(json!({ "type": "review", "game": game })).await;
    loop {
        match client.past_rooms().await {
            ServerMessage::Review { report, .. } if report.left == 0 => return,
            answer => assert!(matches!(answer, ServerMessage::Review { .. }), "{answer:?}"),
        }
    }
}

fn column(db: &Connection, query: &str) -> Vec<String> {
    db.prepare(query).unwrap().query_map((), |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

/// Spoils one value of a random row, and says how. An empty table is given a row first.
fn spoil(db: &Connection, table: &str, columns: &[String], spoilt: usize, rng: &mut StdRng) -> String {
    let ones = vec!["1"; columns.len()].join(", ");
    db.execute(&format!("INSERT INTO {table} SELECT {ones} WHERE NOT EXISTS (SELECT 1 FROM {table})"), ()).unwrap();
    let mut select = db.prepare(&format!("SELECT * FROM {table}")).unwrap();
    let rows = select.query_map((), |row| (0..columns.len()).map(|at| row.get(at)).collect()).unwrap();
    let rows: Vec<Vec<Stored>> = rows.map(Result::unwrap).collect();
    let row = rows.choose(rng).unwrap();
    let value = match row[spoilt].clone() {
        Stored::Integer(number) if rng.random() => Stored::Integer(number ^ 1 << rng.random_range(0..40)),
        Stored::Text(text) if !text.is_empty() => {
            let at = rng.random_range(0..text.chars().count());
            Stored::Text(text.chars().enumerate().map(|(index, old)| if index == at { '~' } else { old }).collect())
        }
        _ => Stored::Text("~".into()),
    };
    let is_it = columns.iter().map(|column| format!("\"{column}\" IS ?")).collect::<Vec<_>>().join(" AND ");
    let update = format!("UPDATE {table} SET \"{}\" = ? WHERE {is_it}", columns[spoilt]);
    // A value that the schema itself refuses is no damage that could be stored.
    let outcome = db.execute(&update, params_from_iter([&value].into_iter().chain(row)));
    format!("{table}.{} = {value:?} in {row:?}: {outcome:?}", columns[spoilt])
}

/// `$MANGALA_TEST_SEED` chooses other damage.
#[tokio::test]
async fn damage_to_any_column_of_any_table_harms_nothing_else() {
    let seed = std::env::var("MANGALA_TEST_SEED").map_or(1, |seed| seed.parse().unwrap());
    let (site, mut rng) = (Site::new().await, StdRng::seed_from_u64(seed));
    let (db, copy) = (site.server.database(), site.server.data_dir().with_file_name("damaged.db"));
    // The tables behind `events` are damaged through it.
    let tables = "SELECT name FROM sqlite_schema WHERE type IN ('table', 'view')
        AND name NOT LIKE 'sqlite%' AND name NOT IN ('settled_events', 'recent_events')";
    let mut named = 0;
    for table in column(&db, tables) {
        let columns = column(&db, &format!("SELECT name FROM pragma_table_info('{table}')"));
        for spoilt in 0..columns.len() {
            let _ = std::fs::remove_file(&copy);
            db.execute("VACUUM INTO ?1", [copy.to_str().unwrap()]).unwrap();
            println!("{}", spoil(&Connection::open(&copy).unwrap(), &table, &columns, spoilt, &mut rng));
            let server = Server::on_copy_of(&copy, &[]);
            let answers = site.use_everything(&server, table == "reviews").await;

            let log = server.log();
            for answer in answers {
                let ServerMessage::Error(refusal) = answer else { continue };
                let is_named = refusal.cause.as_deref() == Some("damaged") && log.contains(SET_ASIDE);
                assert!(refusal.code != ErrorCode::Unavailable || is_named, "{refusal:?}");
            }
            let mut reported = HashSet::new();
            for (_, complaint) in log.lines().filter_map(|line| line.split_once("ERROR")) {
                assert!(complaint.contains(SET_ASIDE) && reported.insert(complaint), "{complaint}");
            }
            let secrets = site.rooms.iter().map(String::as_str).chain([&*site.organiser.code, "Ayşe", "Ece"]);
            assert_eq!(secrets.chain(["job failed"]).find(|words| log.contains(words)), None);
            named += reported.len();
        }
    }
    assert!(named >= 10, "only {named} things were set aside");
}
