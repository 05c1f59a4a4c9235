use mangala_engine::Seat;
use mangala_protocol::ErrorCode::*;
use mangala_protocol::{PositionView, QrCode, Refusal, ServerMessage};
use mangala_tests::{Client, Server, Table, request};
use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

#[tokio::test]
async fn a_socket_must_begin_with_a_good_hello_and_may_try_again() {
    let server = Server::start(&[]);
    let mut client = Client::connect(server.address).await;
    for (message, code) in [
        (json!({ "type": "dance" }), BadMessage),
        (json!({ "type": "ping" }), HelloRequired),
        (json!({ "type": "hello" }), BadMessage),
        (json!({ "type": "hello", "protocol": 2 }), UnsupportedProtocol),
        (json!({ "type": "hello", "protocol": 1, "name": "x".repeat(41) }), BadMessage),
    ] {
        assert!(matches!(client.ask(message).await, ServerMessage::Error(refusal) if refusal.code == code), "{code:?}");
    }
    let hello = json!({ "type": "hello", "protocol": 1 });
    assert!(matches!(client.ask(hello.clone()).await, ServerMessage::Welcome(_)));
    assert_eq!(client.refused(hello).await.code, BadMessage);
    for frame in [Message::text("{"), Message::binary(&b"{\"type\":\"ping\"}"[..])] {
        client.send_frame(frame).await;
        assert_eq!(client.json().await["code"], "bad_message");
    }
}

#[tokio::test]
async fn a_refusal_names_its_cause_goes_to_the_sender_alone_and_changes_nothing() {
    let server = Server::start(&[]);
    let mut table = Table::open(&server, "kalah").await;
    table.play(3).await;
    let (turn, room) = (table.turn(), table.view.room.clone());
    let play = |ply, pit| json!({ "type": "move", "room": room, "round": 1, "ply": ply, "pit": pit });
    for (message, code, cause) in [
        (json!({ "type": "play_bot", "variant": "kalah", "level": "genius" }), BadMessage, "genius"),
        (json!({ "type": "move", "room": room, "round": 1, "ply": 1 }), BadMessage, "pit"),
        (json!({ "type": "join", "room": "22222-22222" }), RoomNotFound, "no such room"),
        (json!({ "type": "leave", "room": "' OR 1=1" }), RoomNotFound, "no such room"),
        (json!({ "type": "take_back", "room": room, "round": 1 }), NotAllowed, "bot"),
        (json!({ "type": "resign", "room": room, "round": 2 }), Stale, "round 2"),
        (play(0, 1), Stale, "ply 0"),
        (table.message("rematch"), WrongStatus, "still being played"),
        (play(1, 3), IllegalMove, "pit 3 is empty"),
        (play(1, 0), IllegalMove, "no pit 0"),
        (play(1, 7), IllegalMove, "no pit 7"),
        (play(1, -1), IllegalMove, "no pit -1"),
    ] {
        let refusal = table.seats[turn].refused(message.clone()).await;
        assert!(refusal.code == code && refusal.message.contains(cause), "{message}: {refusal:?}");
        assert_eq!(refusal.request.as_deref(), message["type"].as_str());
    }
    assert_eq!(table.seats[!turn].backlog().await, []);
    assert_eq!(table.seats[!turn].refused(play(1, 1)).await.code, NotYourTurn);
    assert_eq!(server.player("İrem").await.refused(play(1, 1)).await.code, NotAPlayer);
    assert_eq!(table.seats[Seat::Zero].join(&room).await.seq, table.view.seq);
}

#[tokio::test]
async fn a_store_that_is_locked_makes_a_move_unavailable_until_it_is_free() {
    let server = Server::on_sqlite(&[]);
    let mut table = Table::open(&server, "mangala").await;
    let (turn, database) = (table.turn(), server.database());
    database.execute_batch("BEGIN IMMEDIATE").unwrap();
    table.seats[turn].play(&table.view, 1).await;
    assert_eq!(table.seats[turn].json().await["code"], "unavailable");
    assert_eq!(server.get("/healthz").await.status, 503);
    database.execute_batch("ROLLBACK").unwrap();
    table.play(1).await;
    assert_eq!(server.get("/healthz").await.status, 200);
}

#[tokio::test]
async fn an_oversized_frame_closes_the_socket_with_1009() {
    let server = Server::start(&["--limits", "off"]);
    let mut client = server.player("Ayşe").await;
    client.send(json!({ "type": "ping", "padding": "x".repeat(1 << 20) })).await;
    assert_eq!(client.closed().await, Some(1009));
}

#[tokio::test]
async fn bad_utf8_closes_the_socket_with_1007_and_a_reserved_opcode_with_1002() {
    use tokio_tungstenite::tungstenite::protocol::frame::Frame;
    use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};
    let server = Server::start(&[]);
    for (kind, code) in [(Data::Text, 1007), (Data::Reserved(3), 1002)] {
        let mut client = server.player("Ayşe").await;
        client.send_frame(Message::Frame(Frame::message(vec![0xff], OpCode::Data(kind), true))).await;
        assert_eq!(client.closed().await, Some(code));
    }
}

#[tokio::test]
async fn the_api_answers_or_says_why_not() {
    let server = Server::start(&[]);
    for (path, status, cause) in [
        ("/api/games/nothing", 404, "no such game"),
        ("/api/games/019b5a3c7e2f7c1a9d3b5f6071829305/replay", 404, "no such game"),
        ("/api/position?variant=chess", 400, "chess"),
        ("/api/position?position=1,2/3", 400, "seven numbers"),
        ("/ws", 400, "handshake"),
    ] {
        let reply = server.get(path).await;
        assert!(reply.status == status && reply.json::<Refusal>().message.contains(cause), "{reply:?}");
    }
    let view: PositionView =
        server.get("/api/position?variant=kalah&position=1,0,0,0,0,3,20/4,0,0,0,0,0,20").await.json();
    assert_eq!((view.moves.len(), &*view.moves[0].after.position), (2, "4,0,0,0,0,0,20/0,0,0,0,0,3,21"));
    let code: QrCode = request(server.address, "POST", "/api/qr", &[], b"http://a/r/k7m2p-9rt4b").await.json();
    assert!(code.size == 25 && code.path.starts_with("M0 0h7v1h-7z"));
}
