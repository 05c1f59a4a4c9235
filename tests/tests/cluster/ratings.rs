use futures_util::future::join_all;
use mangala_engine::Seat;
use mangala_protocol::{RatedGames, RoomView};
use mangala_tests::Table;
use serde_json::json;

use crate::{nodes, table};

#[tokio::test]
async fn games_of_one_player_that_end_at_once_on_different_nodes_each_count_once() {
    let nodes: [_; 2] = nodes(&["--seek-seconds", "600"]);
    let busy = nodes[0].player("Ayşe").await;
    let mut tables = Vec::new();
    for nth in 0..6 {
        let (own, rival) = (nodes[nth % 2].again(&busy).await, nodes[(nth + 1) % 2].player("Can").await);
        let mut table = Table::paired(own, rival, "mangala").await;
        table.both_move().await;
        tables.push(table);
    }
    join_all(tables.iter_mut().map(async |table| {
        let is_rival = |&seat: &Seat| table.seats[seat].welcome().token != busy.welcome().token;
        table.resign(Seat::BOTH.into_iter().find(is_rival).unwrap()).await;
        assert!(table.view.players.0.iter().flatten().all(|player| player.rating.is_some()));
    }))
    .await;
    let RatedGames { games, .. } =
        nodes[1].get(&format!("/api/players/{}/games", busy.welcome().player.id)).await.json();
    assert_eq!((games.len(), games[0].rating), (6, 1500 + games.iter().map(|game| game.change).sum::<i32>()));
    assert!(games.windows(2).all(|pair| pair[0].rating > pair[1].rating));
}

#[tokio::test]
async fn of_rematches_that_start_at_once_on_different_nodes_only_three_are_rated() {
    let nodes: [_; 2] = nodes(&["--seek-seconds", "600"]);
    let (ayse, can) = (nodes[0].player("Ayşe").await, nodes[0].player("Can").await);
    let mut tables = Vec::new();
    for node in nodes.iter().cycle().take(6) {
        let mut table = Table::paired(node.again(&ayse).await, node.again(&can).await, "mangala").await;
        assert!(table.view.rated, "a game in which nobody moved is not counted");
        table.resign(Seat::One).await;
        tables.push(table);
    }
    join_all(tables.iter_mut().map(Table::rematch)).await;
    assert_eq!(tables.iter().filter(|table| table.view.rated).count(), 3);
}

#[tokio::test]
async fn an_identity_deleted_on_one_node_loses_its_sockets_and_its_name_on_another() {
    let [near, far] = nodes(&[]);
    let mut over = table(&far, &far).await;
    over.resign(Seat::One).await;
    let mut leaver = near.again(&over.seats[Seat::Zero]).await;
    leaver.send(json!({ "type": "delete_identity" })).await;
    assert_eq!(over.seats[Seat::Zero].closed().await, Some(4001));
    let nameless = |view: &RoomView| view.players[Seat::Zero].as_ref().is_some_and(|player| player.name == "?");
    over.seats[Seat::One].room_where(nameless).await;
    assert_ne!(far.again(&leaver).await.welcome().player.id, leaver.welcome().player.id);
}
