use mangala_engine::Seat;
use mangala_tests::tournament::settings;
use mangala_tests::{Client, Server, Table};
use serde_json::{Value, json};

/// Sends the request with an id, and returns the frame that came just before its `done`.
async fn answer(client: &mut Client, mut request: Value) -> Value {
    let id = json!(format!("my {}", request["type"]));
    request["id"] = id.clone();
    client.send(request).await;
    let mut previous = Value::Null;
    loop {
        match client.json().await {
            done if done == json!({ "type": "done", "id": id }) => return previous,
            frame if frame.get("id").is_some() || frame["type"] == "error" => panic!("{frame} came for {id}"),
            frame => previous = frame,
        }
    }
}

#[tokio::test]
async fn done_directly_follows_each_requests_own_answer() {
    let server = Server::start(&[]);
    let mut client = Client::connect(server.address).await;
    let mut expect = async |wanted: &str, request: Value| {
        let frame = answer(&mut client, request.clone()).await;
        assert_eq!(frame["type"], wanted, "for {request}");
        frame
    };
    expect("welcome", json!({ "type": "hello", "protocol": 1 })).await;
    expect("pong", json!({ "type": "ping" })).await;
    expect("seeking", json!({ "type": "seek", "variant": "kalah" })).await;
    expect("seek_cancelled", json!({ "type": "cancel_seek" })).await;
    let bot = expect("room", json!({ "type": "play_bot", "variant": "mangala", "level": "easy" })).await;
    let room = &bot["room"];
    // The room's new frame comes first, and is not the answer.
    expect("renamed", json!({ "type": "rename", "name": "Ayşe" })).await;
    expect("hint", json!({ "type": "hint", "room": room, "round": 1, "ply": 0 })).await;
    expect("said", json!({ "type": "say", "room": room, "phrase": "hello" })).await;
    let moved = expect("room", json!({ "type": "move", "room": room, "round": 1, "ply": 0, "pit": 4 })).await;
    assert_eq!(moved["ply"], 1);
    expect("room", json!({ "type": "set_previews", "room": room, "on": true })).await;
    expect("left", json!({ "type": "leave", "room": room })).await;
    let resigned = expect("room", json!({ "type": "resign", "room": room, "round": 1 })).await;
    assert_eq!(resigned["status"], "finished");
    expect("room", json!({ "type": "join", "room": room })).await;
    expect("review", json!({ "type": "review", "game": bot["game"] })).await;
    expect("analysis", json!({ "type": "analyse", "variant": "kalah" })).await;
    expect("games", json!({ "type": "my_games" })).await;
    let made =
        expect("tournament_created", json!({ "type": "create_tournament", "settings": settings("swiss", 1) })).await;
    let (code, key) = (&made["tournament"], &made["key"]);
    expect("tournament", json!({ "type": "follow_tournament", "tournament": code, "key": key })).await;
    expect("entered", json!({ "type": "enter_tournament", "code": code, "name": "Ayşe" })).await;
    expect("organised", json!({ "type": "organise", "tournament": code, "key": key, "change": { "do": "delete" } }))
        .await;
    expect("identity_deleted", json!({ "type": "delete_identity" })).await;
}

#[tokio::test]
async fn an_error_repeats_the_id_and_nobody_else_sees_one() {
    let server = Server::start(&[]);
    let mut table = Table::open(&server, "mangala").await;
    let (turn, room) = (table.turn(), table.view.room.clone());
    for (request, id) in [
        (json!({ "type": "move", "room": room, "round": 1, "ply": 0, "pit": 9, "id": u64::MAX }), json!(u64::MAX)),
        (json!({ "type": "dance", "id": "ş".repeat(32) }), json!("ş".repeat(32))),
        (json!({ "type": "ping", "id": "ş".repeat(33) }), Value::Null),
    ] {
        table.seats[turn].send(request).await;
        let error = table.seats[turn].json().await;
        assert_eq!((&error["type"], &error["id"]), (&json!("error"), &id));
    }
    answer(&mut table.seats[turn], json!({ "type": "resign", "room": room, "round": 1 })).await;
    assert!(table.seats[!turn].room().await.result.is_some());
    assert_eq!(table.seats[!turn].backlog().await, []);
}

#[tokio::test]
async fn a_later_pairing_has_no_done() {
    let server = Server::start(&[]);
    let (mut first, mut second) = (server.player("Ayşe").await, server.player("Can").await);
    let seek = json!({ "type": "seek", "variant": "mangala" });
    assert_eq!(answer(&mut first, seek.clone()).await["type"], "seeking");
    assert_eq!(answer(&mut second, seek).await["type"], "room");
    let view = first.room().await;
    assert!(view.rated && view.can[view.turn.unwrap()] == ["move", "resign", "say", "abort"]);
    assert_eq!(first.backlog().await, []);
}

#[tokio::test]
async fn a_deleted_player_is_offered_no_rematch() {
    let server = Server::start(&[]);
    let mut table = Table::open(&server, "mangala").await;
    table.seats[Seat::One].ask(json!({ "type": "delete_identity" })).await;
    let host = &mut table.seats[Seat::Zero];
    let view = host.room_where(|view| view.players[Seat::One].as_ref().unwrap().name == "?").await;
    assert_eq!(view.can[Seat::Zero], ["set_previews", "say"]);
    let refusal = host.refused(json!({ "type": "rematch", "room": view.room, "round": 1, "agree": true })).await;
    assert_eq!(refusal.code, mangala_protocol::ErrorCode::NotAllowed);
}
