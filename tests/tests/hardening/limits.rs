//! Each limit at the figure that the manual gives, and that nobody else pays for it.

use std::time::Duration;

use futures_util::future::join_all;
use futures_util::{StreamExt, stream};
use mangala_engine::Seat;
use mangala_protocol::{ErrorCode, RoomView, ServerMessage, Status};
use mangala_tests::{Client, Server, Table, eventually, request};
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};

use crate::support::*;

fn ping() -> Value {
    json!({ "type": "ping" })
}

fn join(room: &Value) -> Value {
    json!({ "type": "join", "room": room })
}

fn invite() -> Value {
    json!({ "type": "create_room", "variant": "mangala" })
}

async fn answer(client: &mut Client, message: Value) -> ServerMessage {
    client.send(message).await;
    client.next().await
}

#[tokio::test]
async fn sizes_are_limited_even_with_limits_off() {
    let server = Server::start(&["--limits", "off"]);
    let mut client = server.player("Ayşe").await;
    assert!(!repeat(&mut client, &ping(), 1000).await.iter().any(is_limited));

    let nested = |depth| Message::text(format!(r#"{{"type":"ping","x":{}{}}}"#, "[".repeat(depth), "]".repeat(depth)));
    for (depth, kind) in [(126, "pong"), (127, "error"), (8000, "error")] {
        client.send_frame(nested(depth)).await;
        assert_eq!(client.json().await["type"], kind, "{depth}");
    }
    let rename = |name: &str| json!({ "type": "rename", "name": name });
    assert_eq!(client.refused(rename(&"ş".repeat(41))).await.code, ErrorCode::BadMessage);
    client.send(rename(&format!("\u{202e}{}\0\u{2066}", "ş".repeat(40)))).await;
    assert_eq!(client.json().await["player"]["name"], "ş".repeat(40));

    client.send_frame(Message::text(format!("{:16384}", ping().to_string()))).await;
    assert_eq!(client.next().await, ServerMessage::Pong);
    for data in [Data::Text, Data::Continue] {
        client.send_frame(Message::Frame(Frame::message(vec![b' '; 8193], OpCode::Data(data), false))).await;
    }
    assert_eq!(client.closed().await, Some(1009));

    for (bytes, status) in [(31_000, 200), (70_000, 431)] {
        let cookie = "x".repeat(bytes);
        assert_eq!(request(server.address, "GET", "/", &[("Cookie", &cookie)], b"").await.status, status);
    }
    assert_eq!(request(server.address, "POST", "/api/qr", &[], &[b'x'; 16_385]).await.status, 413);
}

#[tokio::test]
async fn a_client_that_never_finishes_its_headers_or_says_hello_is_dropped() {
    let server = Server::start(&[]);
    let (mut nameless, mut dribbler) = (Client::connect(server.address).await, connect(SCHOOL, server.address).await);
    let (mut hearing, mut saying) = dribbler.split();
    let dribble = async {
        saying.write_all(b"GET / HTTP/1.1\r\nCookie: ").await.unwrap();
        for _ in 0..60 {
            let _ = saying.write_all(b"x").await;
            tokio::time::sleep(Duration::from_millis(500)).await;
        }
    };
    let dropped = async {
        let mut heard = Vec::new();
        tokio::select! {
            () = dribble => panic!("still connected"),
            _ = hearing.read_to_end(&mut heard) => {}
        }
    };
    let (silence, (), code) = tokio::join!(exchange(SCHOOL, server.address, b""), dropped, nameless.closed());
    assert_eq!((silence.as_str(), code), ("", Some(1008)));
}

#[tokio::test]
async fn messages_and_phrases_on_one_socket() {
    let server = Server::start(&[]);
    let mut table = Table::open(&server, "mangala").await;
    let (rate, say) = (Rate::new(5, 3000), json!({ "type": "say", "room": table.view.room, "phrase": "oops" }));
    let answers = repeat(&mut table.seats[Seat::Zero], &say, 20).await;
    rate.assert_allowed(answers.iter().filter(|answer| !is_limited(answer)).count());

    let (rate, mut flooder) = (Rate::new(400, 20), Client::connect(server.address).await);
    let answers = repeat(&mut flooder, &ping(), 1000).await;
    rate.assert_allowed(answers.iter().filter(|answer| !is_limited(answer)).count());
    let hello = json!({ "type": "hello", "protocol": 1 });
    eventually("it may talk again", async || (!is_limited(&repeat(&mut flooder, &hello, 1).await[0])).then_some(()))
        .await;
}

#[tokio::test]
async fn a_flood_from_many_sockets_is_bounded_and_refuses_no_classmate() {
    let (_turn, server) = (crowd().await, Server::start(&[]));
    let (host, guest) = (player_at(SCHOOL, &server).await, player_at(SCHOOL, &server).await);
    let mut table = Table::between(host, guest, json!({ "variant": "mangala" })).await;
    // Each counts as 33 messages: the first is the socket's own, and twelve are all that one socket may send at once.
    let long = Message::Binary(vec![0; 16_384].into());
    let is_refused = async || {
        let mut flooder = socket_at(SCHOOL, &server).await;
        for _ in 0..12 {
            flooder.send_frame(long.clone()).await;
        }
        for _ in 0..12 {
            if is_limited(&flooder.json().await) {
                return true;
            }
        }
        false
    };
    let (rate, mut borrowed) = (Rate::new(100_000 - 33, 1), 0);
    while !is_refused().await {
        borrowed += 11 * 33;
        assert!(borrowed <= rate.most() + 66, "the flood was never refused");
    }
    assert!(borrowed + 11 * 33 >= 100_000);
    for _ in 0..6 {
        table.play(table.view.legal[0]).await;
    }
}

#[tokio::test]
async fn rooms_for_one_player_and_one_socket() {
    let server = Server::start(&[]);
    let (mut ayse, mut can) = (server.player("Ayşe").await, server.player("Can").await);
    let (hers, his) = (repeat(&mut ayse, &invite(), 99).await, repeat(&mut can, &invite(), 40).await);
    let game = repeat(&mut ayse, &json!({ "type": "play_local", "variant": "kalah" }), 1).await.remove(0);
    assert!(hers.iter().chain([&game]).all(|answer| answer["type"] == "room"));
    for one_more in [invite(), json!({ "type": "seek", "variant": "kalah" }), join(&his[0]["room"])] {
        assert_limit(answer(&mut ayse, one_more).await, "100 unfinished rooms");
    }
    ayse.send(json!({ "type": "resign", "room": game["room"], "round": 1 })).await;
    ayse.room().await;
    assert!(matches!(answer(&mut ayse, invite()).await, ServerMessage::Room(_)));

    for room in &hers[..88] {
        can.join(room["room"].as_str().unwrap()).await;
        can.send(json!({ "type": "resign", "room": room["room"], "round": 1 })).await;
        can.room().await;
    }
    assert_limit(answer(&mut can, join(&game["room"])).await, "128 rooms followed");
    can.ask(json!({ "type": "leave", "room": his[0]["room"] })).await;
    assert!(matches!(answer(&mut can, join(&game["room"])).await, ServerMessage::Room(_)));
}

#[tokio::test]
async fn a_room_that_has_changed_too_often_finishes_its_game_and_starts_no_other() {
    let mut server = Server::start(&[]);
    let mut table = Table::open(&server, "mangala").await;
    let room = table.view.room.clone();
    let toggle = |on| json!({ "type": "set_previews", "room": room, "on": on });
    for on in [true, false].repeat(50) {
        table.seats[Seat::Zero].send(toggle(on)).await;
    }
    assert_limit(table.seats[Seat::Zero].ask(toggle(true)).await, "100 changes of previews");

    server.kill();
    let more = r#"WITH RECURSIVE n (seq) AS (SELECT max(seq) + 1 FROM events UNION ALL SELECT seq + 1 FROM n WHERE seq < 10000)
        INSERT INTO events (room, seq, at, event) SELECT key, n.seq, created_at, '"rematch_cleared"' FROM rooms, n"#;
    server.database().execute_batch(more).unwrap();
    server.restart();
    table.reconnect(&server).await;
    table.play(1).await;
    table.resign(Seat::One).await;
    let rematch = table.message("rematch");
    assert_limit(table.seats[Seat::One].ask(rematch).await, "10000 moves and other changes");
}

#[tokio::test]
async fn wrong_guesses_hide_new_rooms_from_that_address_alone() {
    let server = Server::start(&[]);
    let (mut pupil, mut stranger) = (player_at(SCHOOL, &server).await, player_at(ELSEWHERE, &server).await);
    let (own, other) = (repeat(&mut pupil, &invite(), 1).await, repeat(&mut stranger, &invite(), 1).await);
    let (rate, mut misses) = (Rate::new(1000, 1000), 0);
    for _ in 0..4 {
        let answers = repeat(&mut player_at(SCHOOL, &server).await, &join(&json!("22222-22222")), 300).await;
        misses += answers.iter().filter(|answer| answer["code"] == "room_not_found").count();
    }
    rate.assert_allowed(misses);

    // A guess comes back each second, so the last is spent just before asking.
    let mut guesser = player_at(SCHOOL, &server).await;
    eventually("a right guess is refused like a wrong one", async || {
        repeat(&mut guesser, &join(&json!("22222-22222")), 2).await;
        let resign = json!({ "type": "resign", "room": other[0]["room"], "round": 1 });
        is_limited(&repeat(&mut guesser, &resign, 1).await[0]).then_some(())
    })
    .await;
    let mut returning = socket_at(SCHOOL, &server).await.greet(json!({ "token": pupil.welcome().token })).await;
    assert_eq!(returning.join(own[0]["room"].as_str().unwrap()).await.you, Some(Seat::Zero));
    assert_eq!(stranger.join(own[0]["room"].as_str().unwrap()).await.status, Status::Playing);
    assert!(logged(&server, "a limit was met").await.contains("links that lead nowhere"));
}

#[tokio::test]
async fn connections_and_requests_from_one_address() {
    let (_turn, server) = (crowd().await, Server::start(&[]));
    let ask = async |from, times| statuses(from, server.address, &vec!["GET /api/lobby".into(); times], "").await;
    let mut idle = Vec::new();
    for _ in 0..5000 {
        idle.push(connect(SCHOOL, server.address).await);
    }
    assert_eq!((ask(SCHOOL, 1).await, ask(ELSEWHERE, 1).await), (vec![429], vec![200]));
    idle.pop();
    eventually("there is room again", async || (ask(SCHOOL, 1).await == [200]).then_some(())).await;
    drop(idle);

    let (rate, mut answers) = (Rate::new(10_000, 2), Vec::new());
    while !answers.contains(&429) && answers.len() <= rate.most() {
        answers.extend(ask("127.0.0.4", 1000).await);
    }
    rate.assert_allowed(answers.iter().filter(|&&status| status == 200).count());
    assert_eq!(statuses("127.0.0.4", server.address, &["HEAD /".into(), "GET /healthz".into()], "").await, [200, 200]);
    assert_eq!(ask(ELSEWHERE, 1).await, [200]);
}

#[tokio::test]
async fn new_players_and_sockets_from_one_address_and_spectators_in_one_room() {
    let (_turn, server) = (crowd().await, Server::start(&["--move-seconds", "600"]));
    let mut table = Table::open(&server, "mangala").await;
    let (rate, hello) = (Rate::new(3000, 500), json!({ "type": "hello", "protocol": 1 }));
    let known = player_at(ELSEWHERE, &server).await.welcome().token.clone();
    let arrive = async |_| {
        let mut client = socket_at(SCHOOL, &server).await;
        let is_new = !is_limited(&repeat(&mut client, &hello, 1).await[0]);
        (if is_new { client } else { client.greet(json!({ "token": known })).await }, is_new)
    };
    // More may be new than may be connected, so some leave first.
    let leavers = 1000;
    let visit = async |number| arrive(number).await.0.hang_up().await;
    stream::iter(0..leavers).for_each_concurrent(100, visit).await;
    let mut school: Vec<(Client, bool)> = stream::iter(0..2500).map(arrive).buffer_unordered(100).collect().await;
    rate.assert_allowed(leavers + school.iter().filter(|(_, is_new)| *is_new).count());
    assert_eq!(handshake(SCHOOL, &socket_url(&server), &[]).await.err(), Some(429));

    join_all(school.iter_mut().map(|(spectator, _)| spectator.join(&table.view.room))).await;
    let mut latecomer = player_at(ELSEWHERE, &server).await;
    assert_limit(answer(&mut latecomer, join(&json!(table.view.room))).await, "2500 spectators");
    table.reconnect(&server).await;
}

#[tokio::test]
async fn new_rooms_from_one_address_and_bots_waiting_to_think() {
    let (_turn, server) = (crowd().await, Server::start(&[]));
    // Past its book and far from the end, Master has to think.
    let mut table = Table::open(&server, "mangala").await;
    for _ in 0..10 {
        table.play(table.view.legal[0]).await;
    }
    table.resign(table.turn()).await;
    let from = json!({ "game": table.view.game, "ply": 9 });
    let play_bot = json!({ "type": "play_bot", "variant": "mangala", "level": "master", "from": from });
    let rate = Rate::new(3000, 100);
    let open_games = async |address| {
        let mut player = player_at(address, &server).await;
        let mut games = repeat(&mut player, &play_bot, 50).await;
        games.retain(|answer| !is_limited(answer));
        (player, games)
    };
    let mut players = join_all((0..80).map(|_| open_games(SCHOOL))).await;
    rate.assert_allowed(players.iter().map(|(_, games)| games.len()).sum());
    // Far more than the queue holds, since it drains meanwhile.
    players.extend(join_all((0..50).map(|_| open_games(ELSEWHERE))).await);

    let mut latecomer = player_at(ELSEWHERE, &server).await;
    for (player, games) in &mut players {
        for game in games {
            let view: RoomView = serde_json::from_value(game.take()).unwrap();
            let ends_turn = view.previews.iter().flatten().find(|sowing| !sowing.again).unwrap().pit;
            player.play(&view, ends_turn).await;
        }
    }
    // Until the queue is full this is refused for its game, so asking opens no room.
    let mut probe = play_bot.clone();
    probe["from"] = json!({ "game": "none", "ply": 0 });
    let full = async || Some(latecomer.refused(probe.clone()).await).filter(|no| no.code == ErrorCode::RateLimited);
    assert!(eventually("the bots' queue is full", full).await.message.contains("2000 bots"));
    Table::open(&server, "mangala").await.play(1).await;
}

#[tokio::test]
async fn only_the_sites_own_pages_may_open_a_socket() {
    let server = Server::start(&["--public-url", "https://school.example/mangala/"]);
    let own = format!("http://{}", server.address);
    for (origin, refusal) in [
        (own.as_str(), None),
        ("https://school.example", None),
        ("https://school.example.other.example", Some(403)),
        ("http://127.0.0.1:1", Some(403)),
        ("null", Some(403)),
    ] {
        assert_eq!(handshake(SCHOOL, &socket_url(&server), &[("origin", origin)]).await.err(), refusal, "{origin}");
    }
}

#[tokio::test]
#[ignore = "makes over 100,000 requests"]
async fn a_flood_of_fetches_is_slowed_and_still_served() {
    let (server, rate, mut served) = (Server::start(&[]), Rate::new(100_000, 1), 0);
    while !server.log().contains("fetches") {
        assert!(served <= rate.most(), "it was never slowed");
        assert_eq!(statuses(SCHOOL, server.address, &vec!["HEAD /healthz".into(); 500], "").await, [200; 500]);
        served += 500;
    }
    assert!(served > 100_000);
}

#[tokio::test]
#[ignore = "takes two minutes"]
async fn a_request_whose_body_never_comes_is_dropped() {
    let server = Server::start(&[]);
    let mut tcp = connect(SCHOOL, server.address).await;
    tcp.write_all(b"POST /api/qr HTTP/1.1\r\nContent-Length: 9\r\n\r\nhalf").await.unwrap();
    assert_eq!(tokio::time::timeout(Duration::from_secs(150), tcp.read(&mut [0])).await.unwrap().unwrap(), 0);
}
