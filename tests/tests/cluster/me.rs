use mangala_engine::Seat;
use mangala_protocol::Need;
use serde_json::json;

use crate::{nodes, table};

#[tokio::test]
async fn what_concerns_a_player_reaches_a_node_that_follows_none_of_their_rooms() {
    let [a, mut b, c] = nodes(&[]);
    let mut table = table(&a, &b).await;
    let mut home = c.again(&table.seats[Seat::Zero]).await;
    home.follow_me().await;
    for _ in 0..2 {
        table.play(1).await;
        home.needs(&[(table.turn() == Seat::Zero).then_some(Need::Move)]).await;
    }
    table.resign(Seat::One).await;
    home.needs(&[]).await;

    let (offer, ayse) = (table.message("rematch"), home.welcome().player.id.clone());
    let can = &mut table.seats[Seat::One];
    can.send(offer).await;
    home.needs(&[Some(Need::Rematch)]).await;
    can.send(json!({ "type": "challenge", "player": ayse, "variant": "kalah" })).await;
    home.needs(&[Some(Need::Challenge), Some(Need::Rematch)]).await;
    can.ask(json!({ "type": "rename", "name": "Deniz" })).await;
    home.me_where(|me| me.rooms.iter().all(|room| room.opponent.as_ref().unwrap().name == "Deniz")).await;

    // The offer lapses with its sender's node, though no other node follows the room.
    table.seats[Seat::Zero].hang_up().await;
    b.kill();
    home.needs(&[Some(Need::Challenge)]).await;
}
