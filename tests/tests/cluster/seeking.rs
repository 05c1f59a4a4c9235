use std::collections::HashMap;

use futures_util::future::join_all;
use mangala_engine::Seat;
use mangala_protocol::ServerMessage;
use mangala_tests::Postgres;
use serde_json::{Value, json};

use crate::{nodes, nodes_on};

fn seek() -> Value {
    json!({ "type": "seek", "variant": "mangala" })
}

#[tokio::test]
async fn a_rush_on_three_nodes_pairs_everyone_exactly_once() {
    let database = Postgres::shared().create_database();
    let nodes: [_; 3] = nodes_on(&database, &["--seek-seconds", "600"]);
    let mut players = join_all((0..60).map(|nth| nodes[nth % 3].player("Ayşe"))).await;
    let rooms = players.iter_mut().map(async |player| {
        player.send(seek()).await;
        loop {
            match player.next().await {
                ServerMessage::Room(view) => return (view.room, view.you.unwrap()),
                other => assert!(matches!(other, ServerMessage::Seeking { .. }), "{other:?}"),
            }
        }
    });
    let mut seats = HashMap::<String, Vec<Seat>>::new();
    join_all(rooms).await.into_iter().for_each(|(room, seat)| seats.entry(room).or_default().push(seat));
    assert!(seats.values().all(|seats| seats.len() == 2 && seats[0] != seats[1]), "{seats:?}");
    assert_eq!(Postgres::shared().sql(&database, "SELECT count(*) FROM rooms"), "30");
}

#[tokio::test]
async fn a_search_on_another_node_replaces_the_first_and_is_not_paired_with_it() {
    let [a, b] = nodes(&["--seek-seconds", "600"]);
    let mut first = a.player("Ayşe").await;
    let (mut second, mut stranger) = (b.again(&first).await, a.player("Can").await);
    for tab in [&mut first, &mut second] {
        assert!(matches!(tab.ask(seek()).await, ServerMessage::Seeking { .. }));
    }
    assert_eq!(first.next().await, ServerMessage::SeekCancelled);
    stranger.send(seek()).await;
    let (one, other) = (stranger.room().await, second.room().await);
    assert_eq!((&one.room, &one.players), (&other.room, &other.players));
    assert!(one.players.0.iter().flatten().all(|player| player.online));
}

#[tokio::test]
async fn a_cancel_that_races_a_pairing_gives_both_the_room_or_neither() {
    let [a, b] = nodes(&["--seek-seconds", "600", "--limits", "off"]);
    for _ in 0..15 {
        let (mut waiting, mut arriving) = (a.player("Ayşe").await, b.player("Can").await);
        waiting.ask(seek()).await;
        arriving.send(seek()).await;
        waiting.send(json!({ "type": "cancel_seek" })).await;
        match (waiting.next().await, arriving.next().await) {
            (ServerMessage::Room(one), ServerMessage::Room(other)) => {
                assert_eq!((one.room, waiting.past_rooms().await), (other.room, ServerMessage::SeekCancelled));
            }
            (ServerMessage::SeekCancelled, ServerMessage::Seeking { .. }) => {
                assert_eq!(arriving.ask(json!({ "type": "cancel_seek" })).await, ServerMessage::SeekCancelled);
            }
            answers => panic!("{answers:?}"),
        }
    }
}

#[tokio::test]
async fn a_lasting_search_is_paired_with_a_later_one_on_another_node() {
    let [a, b] = nodes(&["--seek-seconds", "1"]);
    let (mut first, mut second) = (a.player("Ayşe").await, b.player("Can").await);
    let keep_seeking = json!({ "type": "keep_seeking", "variant": "kalah" });
    first.ask(keep_seeking.clone()).await;
    assert!(matches!(first.next().await, ServerMessage::NoOpponent { .. }));
    second.send(keep_seeking).await;
    assert_eq!(second.room().await.room, first.room().await.room);
}
