//! Aliases, and who is given a private name.

use mangala_engine::Seat;
use mangala_protocol::{NameKind, ServerMessage};
use mangala_tests::tournament::{Organiser, settings};
use mangala_tests::{Client, PushService, Server, Table};
use serde_json::{Value, json};

const PLANTED: &str = "Zeynep Karabulut";

async fn planted(server: &Server) -> Client {
    let mut zeynep = Client::hello(server.address, json!({ "language": "tr" })).await;
    assert_eq!(
        zeynep.answer_to(json!({ "type": "set_private_name", "name": PLANTED })).await["player"]["name"],
        PLANTED
    );
    zeynep
}

async fn play_out(table: &mut Table) {
    table.both_move().await;
    table.resign(Seat::One).await;
}

#[tokio::test]
async fn a_private_name_is_in_nothing_that_a_stranger_can_receive() {
    let service = PushService::start().await;
    let server = PushService::environment(&[&service], |environment| Server::on_either(&[], environment));
    let (zeynep, mut stranger) = (planted(&server).await, server.player("Can").await);
    let (id, alias) = (zeynep.id(), &zeynep.welcome().player.alias);
    service.subscribe(&mut stranger, "/can").await;
    let (mut calls, mut received) = (server.again(&stranger).await, Vec::new());
    calls.answer_to(json!({ "type": "set_looking", "looking": false })).await;

    let mut queue = Table::paired(server.again(&zeynep).await, server.again(&stranger).await, "mangala").await;
    let mut invite =
        Table::between(server.again(&zeynep).await, server.player("Ece").await, json!({ "variant": "kalah" })).await;
    let bot =
        server.again(&zeynep).await.answer_to(json!({ "type": "play_bot", "variant": "kalah", "level": "easy" })).await;
    let mut organiser = Organiser::create(server.address, settings("swiss", 1)).await;
    for (player, name) in [(&zeynep, "Z."), (&stranger, "C.")] {
        let enter = json!({ "type": "enter_tournament", "code": organiser.code, "name": name });
        server.again(player).await.answer_to(enter).await;
    }
    organiser.start(1).await;
    let board = organiser.screen.boards()[0].room.clone().unwrap();
    server.again(&zeynep).await.join(&board).await;
    let mut rooms = vec![json!(queue.view.room), json!(invite.view.room), bot["room"].clone(), json!(board)];
    for room in &rooms {
        calls.send(json!({ "type": "join", "room": room })).await;
    }
    calls.send(json!({ "type": "follow_me" })).await;
    play_out(&mut queue).await;
    play_out(&mut invite).await;
    let games = [json!(queue.view.game), json!(invite.view.game), bot["game"].clone()];
    drop((queue, stranger));

    let challenge = json!({ "type": "challenge", "player": calls.id(), "variant": "kalah" });
    rooms.push(server.again(&zeynep).await.answer_to(challenge).await["room"].clone());
    received.push(format!("{:?}", service.accept().await.message));
    received.push(format!("{:?}", calls.backlog().await));
    let mut requests = vec![
        json!({ "type": "follow_me" }),
        json!({ "type": "my_games" }),
        json!({ "type": "my_opponents" }),
        json!({ "type": "download_my_data" }),
        json!({ "type": "download_my_data", "before": "mangala:99" }),
    ];
    requests.extend(rooms.iter().map(|room| json!({ "type": "join", "room": room })));
    calls.answer_to(json!({ "type": "follow_tournament", "tournament": organiser.code })).await;
    for request in requests {
        received.push(calls.answer_to(request).await.to_string());
    }
    calls.answer_to(json!({ "type": "block", "player": id, "on": true })).await;
    received.push(calls.answer_to(json!({ "type": "my_blocks" })).await.to_string());
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let games =
        games.iter().map(text).flat_map(|game| [format!("/api/games/{game}"), format!("/api/games/{game}/replay")]);
    for path in games.chain([format!("/api/players/{id}")]) {
        received.push(server.get(&path).await.body);
    }
    received.push(server.get(&format!("/api/players/{}/games?variant=mangala", calls.id())).await.body);
    for text in &received {
        assert!(text.contains(alias) && !text.contains("Karabulut"), "{text}");
    }

    // What a chat app fetches for its preview names nobody.
    for path in rooms.iter().map(|room| format!("/r/{}", text(room))).chain([format!("/p/{id}")]) {
        let page = server.get(&path).await;
        assert!(page.status == 200 && !page.body.contains("Karabulut"));
    }
    assert!(!server.log().contains("Karabulut"));
}

#[tokio::test]
async fn a_friend_is_given_the_name_in_the_room_and_in_their_lists_after_a_restart() {
    let mut server = Server::start(&[]);
    let mut table =
        Table::between(planted(&server).await, server.player("Ece").await, json!({ "variant": "kalah" })).await;
    play_out(&mut table).await;
    server.restart();
    let mut ece = server.again(&table.seats[Seat::One]).await;
    let zeynep = ece.join(&table.view.room).await.players[Seat::Zero].clone().unwrap();
    assert_eq!((&*zeynep.name, zeynep.known), (PLANTED, true));
    assert_eq!(ece.answer_to(json!({ "type": "my_games" })).await["games"][0]["players"][0]["name"], PLANTED);
    assert_eq!(ece.answer_to(json!({ "type": "my_opponents" })).await["opponents"][0]["player"]["name"], PLANTED);
}

#[tokio::test]
async fn a_name_stays_private_when_an_earlier_client_says_it_again() {
    let server = Server::start(&[]);
    let zeynep = planted(&server).await;
    let again = Client::hello(server.address, json!({ "token": zeynep.welcome().token, "name": PLANTED })).await;
    assert_eq!((&*again.welcome().player.name, again.welcome().name_is), (PLANTED, NameKind::Private));
    assert_eq!(server.player("Can").await.welcome().name_is, NameKind::Public);
}

#[tokio::test]
async fn another_alias_and_a_cleared_name_reach_the_players_other_device() {
    let server = Server::start(&[]);
    let mut phone = planted(&server).await;
    let mut laptop = server.again(&phone).await;
    let first = laptop.follow_me().await.player.alias;
    let ServerMessage::Renamed { player } = phone.ask(json!({ "type": "draw_alias", "language": "en" })).await else {
        panic!("refused")
    };
    assert!(player.alias != first && player.alias.is_ascii() && player.name == PLANTED);
    phone.ask(json!({ "type": "clear_name" })).await;
    let me = laptop.me_where(|me| me.name_is == NameKind::Alias).await;
    assert_eq!(me.player.name, player.alias);
    for name in ["?", "Computer (hard)"] {
        let refusal = phone.refused(json!({ "type": "set_private_name", "name": name })).await;
        assert_eq!(refusal.cause.as_deref(), Some("reserved_name"));
    }
}
