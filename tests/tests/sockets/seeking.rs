use std::collections::HashMap;

use futures_util::future::join_all;
use mangala_engine::Variant::{Kalah, Mangala};
use mangala_protocol::ServerMessage::{NoOpponent, Room, SeekCancelled, Seeking};
use mangala_protocol::{Lobby, Status};
use mangala_tests::{Server, eventually};
use serde_json::{Value, json};

fn seek(variant: &str) -> Value {
    json!({ "type": "seek", "variant": variant })
}

const LONG_SEARCH: [&str; 2] = ["--seek-seconds", "600"];

async fn searching(server: &Server) -> Vec<u32> {
    server.get("/api/lobby").await.json::<Lobby>().searching.iter().map(|queue| queue.players).collect()
}

#[tokio::test]
async fn two_who_want_the_same_rules_are_paired() {
    let server = Server::start(&LONG_SEARCH);
    let (mut ayse, mut can, mut irem) =
        (server.player("Ayşe").await, server.player("Can").await, server.player("İrem").await);
    assert_eq!(ayse.ask(seek("mangala")).await, Seeking { variant: Mangala, timeout_ms: 600_000 });
    assert_eq!(can.ask(seek("kalah")).await, Seeking { variant: Kalah, timeout_ms: 600_000 });
    irem.send(seek("mangala")).await;
    let (second, first) = (irem.room().await, ayse.room().await);
    assert_eq!((&first.room, first.status, first.you), (&second.room, Status::Playing, second.you.map(|you| !you)));
    assert!(first.players.0.iter().flatten().all(|player| player.online && player.bot.is_none()));
    assert_eq!(searching(&server).await, [0, 1, 0]);
}

#[tokio::test]
async fn a_lone_seeker_is_told_that_nobody_turned_up() {
    let server = Server::start(&["--seek-seconds", "1"]);
    let mut ayse = server.player("Ayşe").await;
    ayse.ask(seek("kalah")).await;
    assert_eq!(ayse.next().await, NoOpponent { variant: Kalah });
    assert_eq!(searching(&server).await, [0, 0, 0]);
}

#[tokio::test]
async fn a_player_has_one_search_which_ends_with_a_cancel_or_its_socket() {
    let server = Server::start(&LONG_SEARCH);
    let mut phone = server.player("Ayşe").await;
    let mut tablet = server.again(&phone).await;
    phone.ask(seek("mangala")).await;
    assert!(matches!(tablet.ask(seek("mangala")).await, Seeking { .. }));
    assert_eq!(phone.next().await, SeekCancelled);
    assert!(matches!(tablet.ask(seek("kalah")).await, Seeking { .. }));
    assert_eq!(searching(&server).await, [0, 1, 0]);
    assert_eq!(tablet.ask(json!({ "type": "cancel_seek" })).await, SeekCancelled);
    assert_eq!(searching(&server).await, [0, 0, 0]);
    phone.ask(seek("mangala")).await;
    phone.hang_up().await;
    eventually("the search ends", async || (searching(&server).await == [0, 0, 0]).then_some(())).await;
}

#[tokio::test]
async fn a_search_goes_on_during_a_game_against_a_bot() {
    let server = Server::start(&LONG_SEARCH);
    let (mut ayse, mut can) = (server.player("Ayşe").await, server.player("Can").await);
    ayse.ask(seek("mangala")).await;
    ayse.send(json!({ "type": "play_bot", "variant": "mangala", "level": "easy" })).await;
    let bot_game = ayse.room().await.room;
    can.send(seek("mangala")).await;
    let paired = ayse.room().await.room;
    assert_eq!(server.again(&ayse).await.welcome().rooms, [paired, bot_game]);
}

#[tokio::test]
async fn in_a_rush_of_searches_and_cancels_every_room_has_two_who_know_of_it() {
    let server = Server::start(&LONG_SEARCH);
    let mut players = join_all((0..60).map(|_| server.player("Öğrenci"))).await;
    let mut rooms = HashMap::<String, usize>::new();
    let rush = players.iter_mut().map(async |player| {
        player.send(seek("mangala")).await;
        player.send(json!({ "type": "cancel_seek" })).await;
        player.backlog().await
    });
    for frames in join_all(rush).await {
        match &frames[..] {
            [Seeking { .. }, SeekCancelled] => {}
            [Seeking { .. }, Room(view), SeekCancelled] | [Room(view), SeekCancelled] => {
                *rooms.entry(view.room.clone()).or_default() += 1;
            }
            other => panic!("{other:?}"),
        }
    }
    assert_eq!(rooms.into_values().collect::<Vec<_>>(), vec![2; server.count("rooms")]);
}

#[tokio::test]
async fn a_lasting_search_says_once_that_nobody_came_and_is_paired_later() {
    let server = Server::start(&["--seek-seconds", "1"]);
    let (mut patient, mut other_rules, mut late) =
        (server.player("Ayşe").await, server.player("Ece").await, server.player("Can").await);
    patient.send(json!({ "type": "keep_seeking", "variant": "kalah" })).await;
    assert!(matches!(patient.next().await, Seeking { timeout_ms: 1000, .. }));
    assert!(matches!(patient.next().await, NoOpponent { .. }));
    // Another whole wait goes by.
    other_rules.ask(json!({ "type": "seek", "variant": "mangala" })).await;
    assert!(matches!(other_rules.next().await, NoOpponent { .. }));
    let lobby: mangala_protocol::Lobby = server.get("/api/lobby").await.json();
    assert_eq!(lobby.searching.iter().map(|searching| searching.players).collect::<Vec<_>>(), [0, 1, 0]);
    late.send(json!({ "type": "seek", "variant": "kalah" })).await;
    assert_eq!(late.room().await.room, patient.room().await.room);
}
