//! What goes wrong around the server: the disk, the descriptors, a client that stops reading, and being told to stop.

use std::time::Duration;

use futures_util::future::{join_all, pending};
use futures_util::{FutureExt, SinkExt};
use mangala_engine::Seat;
use mangala_protocol::{ErrorCode, GameRecord, ServerMessage, Status};
use mangala_tests::{Client, Server, Table, Usage, eventually};
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::json;
use tokio::io::AsyncWriteExt;
use tokio_tungstenite::tungstenite::Message;

use crate::support::*;

async fn health_is(server: &Server, status: u16) {
    eventually("its health changes", async || (server.get("/healthz").await.status == status).then_some(())).await;
}

#[tokio::test]
async fn a_full_disk_refuses_changes_costs_no_clock_and_heals() {
    let mut server = Server::start(&["--move-seconds", "6"]);
    let mut against_bot = server.player("Ece").await;
    against_bot.send(json!({ "type": "play_bot", "variant": "mangala", "level": "easy" })).await;
    let bot_game = against_bot.room().await;
    let (mut table, mut thinking) = tokio::join!(Table::open(&server, "mangala"), Table::open(&server, "kalah"));
    against_bot.play(&bot_game, 1).await;
    against_bot.room().await;
    prlimit(&server, "fsize=1");

    let turn = table.turn();
    table.seats[turn].play(&table.view, 1).await;
    assert_eq!(table.seats[turn].json().await["code"], "unavailable");
    assert_eq!(server.get("/healthz").await.status, 503);
    // What needs no write goes on, and a whole school that keeps knocking uses up nothing.
    assert_eq!(server.again(&table.seats[turn]).await.join(&table.view.room).await.ply, 0);
    let hello = json!({ "type": "hello", "protocol": 1 });
    let knock = async |_| repeat(&mut Client::connect(server.address).await, &hello, 70).await;
    assert!(join_all((0..30).map(knock)).await.iter().flatten().all(|answer| answer["code"] == "unavailable"));
    tokio::time::sleep(Duration::from_secs(7)).await;

    prlimit(&server, "fsize=unlimited");
    health_is(&server, 200).await;
    table.play(1).await;
    thinking.play(1).await;
    against_bot.room_where(|view| view.ply >= 2).await;
    server.player("Newcomer").await;
    logged(&server, "can be written again").await;
    server.restart();
    table.reconnect(&server).await;
    assert_eq!((table.view.status, table.view.ply), (Status::Playing, 1));
}

#[tokio::test]
async fn a_disk_that_fills_unnoticed_costs_no_clock_either() {
    let server = Server::start(&["--move-seconds", "4"]);
    let mut table = Table::open(&server, "mangala").await;
    prlimit(&server, "fsize=1");
    health_is(&server, 503).await;
    prlimit(&server, "fsize=unlimited");
    table.both_see(|view| view.clock_ms > Some(0)).await;
    table.play(1).await;
}

#[tokio::test]
async fn with_no_file_descriptors_left_games_go_on_and_newcomers_wait() {
    let server = Server::start(&[]);
    let (mut table, mut solo) = (Table::open(&server, "mangala").await, server.player("Ece").await);
    prlimit(&server, "nofile=50");
    let idle = join_all((0..100).map(|_| connect(SCHOOL, server.address))).await;
    logged(&server, "cannot take new connections").await;
    table.play_out(&mut StdRng::seed_from_u64(3)).await;
    table.rematch().await;
    solo.send(json!({ "type": "play_bot", "variant": "mangala", "level": "master" })).await;
    let game = solo.room().await;
    solo.play(&game, 1).await;
    solo.room_where(|view| view.ply == 2).await;

    let (mut newcomer, ()) = tokio::join!(biased; server.player("Can"), async { drop(idle) });
    assert_eq!(newcomer.ask(json!({ "type": "ping" })).await, ServerMessage::Pong);
}

#[tokio::test]
async fn clients_that_stop_reading_cost_bounded_memory_delay_nobody_and_are_dropped() {
    let server = Server::start(&["--limits", "off"]);
    let mut table = Table::open(&server, "mangala").await;
    let join = json!({ "type": "join", "room": table.view.room }).to_string();
    // Masked with zeros. Each is answered with the whole room, so a megabyte of them asks for twenty.
    let joins = [&[0x81, 0x80 | join.len() as u8, 0, 0, 0, 0], join.as_bytes()].concat().repeat(1000);
    let never_read = async |_| {
        let mut socket = handshake(SCHOOL, &socket_url(&server), &[]).await.unwrap();
        socket.send(Message::text(json!({ "type": "hello", "protocol": 1 }).to_string())).await.unwrap();
        while socket.get_mut().write_all(&joins).await.is_ok() {}
    };
    let resident_kib = || Usage::of(server.pid()).unwrap().resident_kib;
    let (before, mut rng) = (resident_kib(), StdRng::seed_from_u64(4));
    let meanwhile = async {
        table.both_see(|view| view.watching == 10).await;
        // More frames than a socket's queue holds.
        for _ in 0..300 {
            if table.view.status == Status::Finished {
                table.rematch().await;
            }
            table.play_any(&mut rng).await;
        }
        let after = resident_kib();
        assert!(after < before + 10 * 1024, "from {before} to {after} KiB");
        table.both_see(|view| view.watching == 0).await;
    };
    tokio::select! {
        () = meanwhile => {}
        () = join_all((0..10).map(never_read)).then(|_| pending()) => {}
    }
}

#[tokio::test]
async fn sigterm_sends_pages_away_waits_for_no_straggler_and_costs_no_clock() {
    // The straggler keeps it draining for longer than this clock.
    let mut server = Server::start(&["--move-seconds", "3"]);
    let mut straggler = connect(SCHOOL, server.address).await;
    straggler.write_all(b"POST /api/qr HTTP/1.1\r\nContent-Length: 9\r\n\r\nhalf").await.unwrap();
    let mut table = Table::open(&server, "mangala").await;
    tokio::time::sleep(Duration::from_millis(300)).await;
    server.signal("TERM");
    for seat in Seat::BOTH {
        assert_eq!(table.seats[seat].closed().await, Some(1012));
    }
    let has_ended = async || Usage::of(server.pid()).is_err().then_some(());
    eventually("it has ended", has_ended).await;
    assert!(server.wait().success());

    // What it leaves is whole in one file.
    let _ = std::fs::remove_file(server.data_dir().join("mangala.db-wal"));
    server.restart();
    let record: GameRecord = server.get(&format!("/api/games/{}", table.view.game.unwrap())).await.json();
    assert_eq!(record.result, None);
}

#[tokio::test]
async fn a_room_whose_log_is_damaged_takes_no_other_with_it() {
    let mut server = Server::start(&[]);
    let (damaged, mut sound) = (Table::open(&server, "mangala").await, Table::open(&server, "mangala").await);
    server.kill();
    let spoil = "UPDATE events SET event = 'rubbish' WHERE seq = 2 AND room = (SELECT key FROM rooms WHERE code = ?1)";
    server.database().execute(spoil, [&damaged.view.room]).unwrap();
    server.restart();
    let join = json!({ "type": "join", "room": damaged.view.room });
    assert_eq!(server.again(&damaged.seats[Seat::Zero]).await.refused(join).await.code, ErrorCode::Unavailable);
    logged(&server, "damaged").await;
    sound.reconnect(&server).await;
    sound.play(1).await;
}
