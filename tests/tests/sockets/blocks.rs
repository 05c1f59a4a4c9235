//! Two players of whom one has blocked the other.

use mangala_engine::Seat;
use mangala_protocol::{ErrorCode, Need, ServerMessage, Status};
use mangala_tests::{Client, Server, Table};
use serde_json::{Value, json};

fn block(player: &str, on: bool) -> Value {
    json!({ "type": "block", "player": player, "on": on })
}

/// They have played a game, and seat 0 has then blocked seat 1.
async fn blocked_after_a_game(server: &Server) -> Table {
    let mut table = Table::paired(server.player("Ayşe").await, server.player("Can").await, "mangala").await;
    table.both_move().await;
    table.resign(Seat::One).await;
    let player = table.seats[Seat::One].id().to_owned();
    assert_eq!(table.seats[Seat::Zero].ask(block(&player, true)).await, ServerMessage::Blocked { player, on: true });
    table
}

#[tokio::test]
async fn they_are_never_paired_even_after_a_restart_until_the_block_is_undone() {
    let mut server = Server::start(&["--seek-seconds", "1"]);
    let table = blocked_after_a_game(&server).await;
    server.restart();
    let [mut one, mut other] =
        [server.again(&table.seats[Seat::Zero]).await, server.again(&table.seats[Seat::One]).await];
    for player in [&mut one, &mut other] {
        assert_eq!(player.answer_to(json!({ "type": "seek", "variant": "mangala" })).await["type"], "seeking");
    }
    for player in [&mut one, &mut other] {
        assert_eq!(player.json().await["type"], "no_opponent");
    }

    let blocks = async |player: &mut Client| player.answer_to(json!({ "type": "my_blocks" })).await["players"].clone();
    assert_eq!((&blocks(&mut one).await[0]["id"], blocks(&mut other).await), (&json!(other.id()), json!([])));
    one.ask(block(other.id(), false)).await;
    assert_eq!(blocks(&mut one).await, json!([]));
    Table::paired(one, other, "mangala").await;
}

#[tokio::test]
async fn nothing_reaches_the_other_and_the_sender_cannot_tell() {
    let server = Server::start(&[]);
    let mut table = blocked_after_a_game(&server).await;
    let (offer, room) = (table.message("rematch"), table.view.room.clone());
    let [blocker, blocked] = &mut table.seats.0;
    blocker.follow_me().await;

    blocked.send(offer.clone()).await;
    blocked.room_where(|view| view.rematch[Seat::One]).await;
    assert!(matches!(
        blocked.ask(json!({ "type": "say", "room": room, "phrase": "oops" })).await,
        ServerMessage::Said { .. }
    ));
    let challenge = blocked.answer_to(json!({ "type": "challenge", "player": blocker.id(), "variant": "kalah" })).await;
    assert_eq!(challenge["status"], "waiting");
    for frame in blocker.backlog().await {
        match frame {
            ServerMessage::Room(view) => assert!(!view.rematch[Seat::One]),
            ServerMessage::Me(me) => assert_eq!(me.rooms, []),
            other => panic!("{other:?}"),
        }
    }
    assert_eq!(blocker.answer_to(json!({ "type": "my_opponents" })).await["opponents"], json!([]));

    // An offer of their own accepts nothing.
    blocker.send(offer).await;
    assert_eq!(blocker.room_where(|view| view.rematch[Seat::Zero]).await.status, Status::Finished);
    blocker.answer_to(block(blocked.id(), false)).await;
    let me = server.again(blocker).await.follow_me().await;
    assert_eq!(me.rooms[0].needs_you, Some(Need::Challenge));
}

#[tokio::test]
async fn only_another_player_can_be_blocked_or_reported() {
    let server = Server::start(&[]);
    let mut ayse = server.player("Ayşe").await;
    let own = ayse.id().to_owned();
    for (player, code) in [(&*own, ErrorCode::NotAllowed), ("bot-easy", ErrorCode::PlayerNotFound)] {
        assert_eq!(ayse.refused(block(player, true)).await.code, code);
        assert_eq!(ayse.refused(json!({ "type": "report", "player": player, "cause": "name" })).await.code, code);
    }
}
