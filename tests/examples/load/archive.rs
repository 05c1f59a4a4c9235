//! Whether a large archive slows anything down. A thousand games are played, and then copied under new ids.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use futures_util::{StreamExt, TryStreamExt, stream};
use mangala_protocol::ServerMessage;
use mangala_tests::load::Load;
use mangala_tests::{Client, Server, Table};
use rusqlite::Connection;
use serde_json::json;

const PLAYED: u32 = 1000;
/// More than a page of "my games".
const BY_ONE_PLAYER: u32 = 30;

pub async fn compare(small: &mut Server, games: u32) -> Result<()> {
    let mut table = Table::open(small, "mangala").await;
    for round in 1..=BY_ONE_PLAYER {
        table.play_out(&mut rand::rng()).await;
        if round < BY_ONE_PLAYER {
            table.rematch().await;
        }
    }
    let load = Load::new(&[small.address]);
    let visits = stream::iter(BY_ONE_PLAYER..PLAYED).map(Ok);
    visits.try_for_each_concurrent(100, |_| load.visit(u32::MAX, Duration::ZERO)).await?;
    small.kill();
    let settle = "INSERT OR IGNORE INTO settled_events SELECT room, seq, at, event FROM recent_events;
        DELETE FROM recent_events; PRAGMA wal_checkpoint(TRUNCATE)";
    small.database().execute_batch(settle)?;
    let file = |server: &Server| server.data_dir().join("mangala.db");
    println!("{} bytes a game, with its room and two players", file(small).metadata()?.len() / u64::from(PLAYED));

    let mut large = Server::start(&["--limits", "off"]);
    large.kill();
    std::fs::remove_dir_all(large.data_dir())?;
    std::fs::create_dir(large.data_dir())?;
    std::fs::copy(file(small), file(&large))?;
    multiply(&large.database(), games / PLAYED)?;

    // Turn about, so that the machine's moods touch both alike.
    let mut samples = [(); 2].map(|()| (Vec::new(), Vec::new()));
    for _ in 0..21 {
        for (server, (starts, pages)) in [&mut *small, &mut large].into_iter().zip(&mut samples) {
            server.kill();
            let began = Instant::now();
            server.restart();
            ensure!(server.get("/healthz").await.status == 200);
            starts.push(began.elapsed());
            pages.push(my_games(server.again(&table.seats.0[0]).await).await?);
        }
    }
    for (server, (starts, pages)) in [&*small, &large].into_iter().zip(samples) {
        let stored: i64 = server.database().query_one("SELECT count(*) FROM games", (), |row| row.get(0))?;
        let (mib, start, page) = (file(server).metadata()?.len() >> 20, median(starts), median(pages));
        println!("{stored} games, {mib} MiB: start-up {start:.1?}, first page of \"my games\" {page:.2?}");
    }
    Ok(())
}

async fn my_games(mut player: Client) -> Result<Duration> {
    let began = Instant::now();
    let answer = player.ask(json!({ "type": "my_games" })).await;
    ensure!(matches!(answer, ServerMessage::Games { next: Some(_), .. }), "not a full page: {answer:?}");
    Ok(began.elapsed())
}

fn median(mut samples: Vec<Duration>) -> Duration {
    samples.sort();
    samples[samples.len() / 2]
}

/// Ids start with the time, so the played ones share their first digits, and each copy puts others there.
fn multiply(db: &Connection, times: u32) -> Result<()> {
    db.execute_batch("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")?;
    let played: String = db.query_one("SELECT substr(id, 1, 3) FROM games LIMIT 1", (), |row| row.get(0))?;
    for table in ["players", "rooms", "games", "settled_events"] {
        let mut names = db.prepare("SELECT name FROM pragma_table_info(?1)")?;
        let copied = |name: String| match name.as_str() {
            "key" | "room" => format!("{name} + (?1 << 40)"),
            "code" | "token_hash" => format!("printf('%x', ?1) || {name}"),
            "id" | "player0" | "player1" => format!("printf('%x', 0x100 + ?1) || substr({name}, 4)"),
            "event" => format!(r#"replace(event, '"{played}', printf('"%x', 0x100 + ?1))"#),
            _ => name,
        };
        let columns = names.query_map([table], |row| row.get(0).map(copied))?.collect::<Result<Vec<_>, _>>()?;
        db.execute_batch(&format!("CREATE TEMP TABLE played_{table} AS SELECT * FROM {table}"))?;
        let mut copy = db.prepare(&format!("INSERT INTO {table} SELECT {} FROM played_{table}", columns.join(", ")))?;
        (1..times).try_for_each(|nth| copy.execute([nth]).map(drop))?;
    }
    Ok(())
}
