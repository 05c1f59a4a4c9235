//! A machine whose date is wrong.

use std::fs;

use mangala_protocol::{GameRecord, Reason, Status};
use mangala_tests::tournament::{Organiser, settings};
use mangala_tests::{Faketime, Server, Table, eventually};
use serde_json::json;

use crate::support::logged;

async fn record(server: &Server, table: &Table) -> GameRecord {
    server.get(&format!("/api/games/{}", table.view.game.as_ref().unwrap())).await.json()
}

#[tokio::test]
async fn a_brief_jump_is_logged_and_dates_nothing_ahead() {
    let (faketime, folder) = (Faketime::offset("+0"), tempfile::TempDir::new().unwrap());
    let file = folder.path().join("date");
    let set_date = |offset| {
        fs::write(folder.path().join("next"), offset).and_then(|()| fs::rename(folder.path().join("next"), &file))
    };
    set_date("+0").unwrap();
    let [library, _, steady] = faketime.environment();
    let from_file = [("FAKETIME_TIMESTAMP_FILE", file.to_str().unwrap()), ("FAKETIME_NO_CACHE", "1")];
    let server = Server::start_with(&[], &[library, steady, from_file[0], from_file[1]]);
    let before = record(&server, &Table::open(&server, "kalah").await).await;

    set_date("+400d").unwrap();
    logged(&server, "date has jumped").await;
    let during = record(&server, &Table::open(&server, "kalah").await).await;
    set_date("+0").unwrap();
    logged(&server, "agrees with the site's time again").await;
    assert!(during.started_at - before.started_at < 600_000);
}

#[tokio::test]
async fn a_start_a_year_ahead_deletes_and_abandons_nothing_and_one_after_the_summer_says_what_it_removed() {
    let mut server = Server::on_sqlite(&[]);
    Organiser::create(server.address, settings("swiss", 1)).await.add(&["Ayşe"]).await;
    let mut player = server.player("Can").await;
    player.send(json!({ "type": "play_bot", "variant": "kalah", "level": "easy" })).await;
    let room = player.room().await.room;

    server.restart_at_date("+400d");
    logged(&server, "date has jumped").await;
    assert_eq!(server.again(&player).await.join(&room).await.status, Status::Playing);
    server.stop();
    assert_eq!((server.count("entrants"), server.count("players")), (1, 2));

    server.restart_at_date("+90d");
    assert!(logged(&server, "tournaments that nobody used").await.contains("removed=1"));
    assert!(logged(&server, "visitors who never played").await.contains("removed=1"));
}

#[tokio::test]
async fn a_clock_runs_out_after_a_restart_an_hour_back() {
    let mut server = Server::on_sqlite(&["--move-seconds", "3"]);
    let table = Table::open(&server, "kalah").await;
    server.restart_at_date("-1h");
    let result = eventually("the game ends", async || record(&server, &table).await.result).await;
    assert_eq!(result.reason, Reason::Timeout);
}
