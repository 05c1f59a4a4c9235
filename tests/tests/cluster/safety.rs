use mangala_engine::Seat;
use mangala_protocol::ServerMessage;
use mangala_tests::Host;
use serde_json::json;

use crate::{nodes, table};

#[tokio::test]
async fn what_the_host_does_on_one_node_shows_on_the_others() {
    let [a, b, c] = nodes(&[]);
    let (host, mut table) = (Host::of(&c), table(&a, &b).await);
    let [ayse, can] = &mut table.seats.0;
    let mut home = b.again(can).await;
    home.follow_me().await;
    host.act_on("reset_name", can).await;
    ayse.room_where(|view| view.players[Seat::One].as_ref().is_some_and(|can| can.name == can.alias)).await;
    host.act_on("bar", can).await;
    home.me_where(|me| me.barred).await;
}

#[tokio::test]
async fn a_block_keeps_two_apart_across_nodes() {
    let [a, b] = nodes(&["--seek-seconds", "2"]);
    let (mut ayse, mut can) = (a.player("Ayşe").await, b.player("Can").await);
    ayse.ask(json!({ "type": "block", "player": can.id(), "on": true })).await;
    for player in [&mut ayse, &mut can] {
        let answer = player.ask(json!({ "type": "seek", "variant": "kalah" })).await;
        assert!(matches!(answer, ServerMessage::Seeking { .. }));
    }
    for player in [&mut ayse, &mut can] {
        assert_eq!(player.json().await["type"], "no_opponent");
    }
}
