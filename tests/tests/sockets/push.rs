//! Web Push, against a push service of the test's own.

use std::time::{Duration, Instant};

use mangala_engine::Seat;
use mangala_protocol::{CallCause, ErrorCode, RoomView, ServerMessage, Status};
use mangala_tests::{Client, PushService, Server, Table, pushes_become};
use serde_json::{Value, json};

/// A site, and Ayşe, who has subscribed at `/ayse`.
async fn site() -> (PushService, Server, Client) {
    let service = PushService::start().await;
    let server = PushService::environment(&[&service], |environment| Server::on_either(&[], environment));
    let mut ayse = server.player("Ayşe").await;
    service.subscribe(&mut ayse, "/ayse").await;
    (service, server, ayse)
}

async fn set_looking(player: &mut Client, looking: bool) {
    assert_eq!(
        player.ask(json!({ "type": "set_looking", "looking": looking })).await,
        ServerMessage::Looking { looking }
    );
}

async fn leave(player: &mut Client, room: &str) {
    assert!(matches!(player.ask(json!({ "type": "leave", "room": room })).await, ServerMessage::Left { .. }));
}

async fn open(host: &mut Client, request: Value) -> String {
    host.backlog().await;
    host.send(request).await;
    host.room().await.room
}

async fn slow_invite(host: &mut Client) -> String {
    open(host, json!({ "type": "create_slow_room", "variant": "mangala", "days": 1 })).await
}

/// The host opens a slow invite and goes, and Can takes it up.
async fn guest_comes(server: &Server, host: &mut Client) -> (Client, RoomView) {
    let room = slow_invite(host).await;
    leave(host, &room).await;
    let mut can = server.player("Can").await;
    let view = can.join(&room).await;
    (can, view)
}

#[tokio::test]
async fn a_host_hears_of_a_guest_but_not_of_every_coming_and_going() {
    let (service, server, mut ayse) = site().await;
    let room = open(&mut ayse, json!({ "type": "create_room", "variant": "mangala" })).await;
    leave(&mut ayse, &room).await;
    let mut topics = Vec::new();
    for visit in 0..4 {
        let mut can = server.player("Can").await;
        assert_eq!(can.join(&room).await.status, Status::Waiting);
        if visit < 3 {
            let pushed = service.accept().await;
            let message = &pushed.message;
            assert_eq!((message.cause, &message.room, &*message.name), (CallCause::Guest, &room, "Can"));
            assert_eq!((&*pushed.path, &*message.language, &*pushed.headers["urgency"]), ("/ayse", "tr", "high"));
            assert!((1700..=1800).contains(&pushed.headers["ttl"].parse().unwrap()));
            topics.push(pushed.headers["topic"].clone());
        }
        leave(&mut can, &room).await;
    }
    pushes_become(&server, "limited", 1).await;
    pushes_become(&server, "sent", 3).await;
    assert!(topics.iter().all(|topic| *topic == topics[0] && !topic.contains(&room)));
}

#[tokio::test]
async fn one_challengers_calls_replace_each_other_and_are_limited() {
    let (service, server, ayse) = site().await;
    let challenge = json!({ "type": "challenge", "player": ayse.welcome().player.id, "variant": "mangala" });
    let mut table = Table::between(ayse, server.player("Can").await, json!({ "variant": "mangala" })).await;
    table.both_move().await;
    table.resign(Seat::Zero).await;
    let (can, mut tags) = (&mut table.seats[Seat::One], Vec::new());
    for count in 0..4 {
        let room = open(can, challenge.clone()).await;
        if count < 3 {
            let pushed = service.accept().await;
            let message = pushed.message;
            let alias = &can.welcome().player.alias;
            assert_eq!((message.cause, &message.room, &message.name), (CallCause::Challenge, &room, alias));
            tags.push((message.tag, pushed.headers["topic"].clone()));
        }
        can.ask(json!({ "type": "cancel_room", "room": room })).await;
    }
    pushes_become(&server, "limited", 1).await;
    assert!(tags.iter().all(|tag| *tag == tags[0]));
}

#[tokio::test]
async fn a_slow_games_move_and_low_clock_are_pushed_with_one_key_through_a_restart() {
    let service = PushService::start().await;
    let mut server = PushService::environment(&[&service], |environment| Server::start_with(&[], environment));
    let mut ayse = server.player("Ayşe").await;
    assert_eq!(server.count("push_key"), 0);
    let ServerMessage::PushKey { key } = ayse.ask(json!({ "type": "push_key" })).await else { panic!() };
    service.subscribe(&mut ayse, "/ayse").await;
    let (mut can, mut view) = guest_comes(&server, &mut ayse).await;
    assert_eq!(service.accept().await.message.cause, CallCause::Guest);
    if view.turn == Some(Seat::Zero) {
        ayse.play(&view, 1).await;
        view = can.room_where(|view| view.ply == 1).await;
    }
    can.play(&view, 1).await;
    let moved = service.accept().await;
    assert_eq!((moved.message.cause, &*moved.headers["urgency"], &moved.key), (CallCause::Move, "normal", &key));
    assert!((86_000..=86_400).contains(&moved.headers["ttl"].parse().unwrap()));

    server.kill();
    server.database().execute_batch("UPDATE events SET at = at - 22 * 3600000; UPDATE rooms SET wake_at = 0").unwrap();
    server.restart();
    let low = service.accept().await;
    assert_eq!((low.message.cause, &*low.message.name, &low.key), (CallCause::ClockLow, "Can", &key));
    assert_eq!(low.headers["topic"], moved.headers["topic"]);
    assert!(!server.log().contains("/ayse"));
}

#[tokio::test]
async fn nothing_is_sent_while_the_player_is_looking() {
    let (service, server, mut ayse) = site().await;
    // A socket that has never said is looking at the rooms that it follows.
    let room = slow_invite(&mut ayse).await;
    server.player("Can").await.join(&room).await;
    pushes_become(&server, "looking", 1).await;

    let mut other_tab = server.again(&ayse).await;
    set_looking(&mut other_tab, true).await;
    set_looking(&mut ayse, false).await;
    guest_comes(&server, &mut ayse).await;
    pushes_become(&server, "looking", 2).await;

    set_looking(&mut other_tab, false).await;
    let room = slow_invite(&mut ayse).await;
    server.player("Can").await.join(&room).await;
    assert_eq!(service.accept().await.message.room, room);
}

#[tokio::test]
async fn only_a_subscription_that_is_gone_is_dropped_and_no_redirect_is_followed() {
    let (service, server, mut ayse) = site().await;
    let redirect = format!("307 Temporary Redirect\r\nLocation: https://{}/elsewhere", service.host);
    for (answer, outcome, count, left) in [
        (&*redirect, "refused", 1, 1),
        ("413 Content Too Large", "too_large", 1, 1),
        ("410 Gone", "gone", 1, 0),
        ("404 Not Found", "gone", 2, 0),
    ] {
        service.subscribe(&mut ayse, "/ayse").await;
        let (_, view) = guest_comes(&server, &mut ayse).await;
        let mut pushed = service.next().await;
        assert_eq!((&*pushed.path, &pushed.message.room), ("/ayse", &view.room));
        pushed.answer(answer).await;
        pushes_become(&server, outcome, count).await;
        assert_eq!(server.count("push_subscriptions"), left);
    }
}

#[tokio::test]
async fn a_busy_service_is_left_alone_for_as_long_as_it_asks() {
    let (service, server, mut ayse) = site().await;
    guest_comes(&server, &mut ayse).await;
    let (mut first, asked) = (service.next().await, Instant::now());
    first.answer("429 Too Many Requests\r\nRetry-After: 1").await;
    let mut second = service.next().await;
    assert!(asked.elapsed() >= Duration::from_secs(1) && second.message == first.message);
    second.answer("429 Too Many Requests\r\nRetry-After: 3600").await;
    pushes_become(&server, "given_up", 1).await;
    guest_comes(&server, &mut ayse).await;
    pushes_become(&server, "given_up", 2).await;
}

#[tokio::test]
async fn a_service_that_never_answers_delays_no_game_and_no_other_service() {
    let (dead, alive) = (PushService::start().await, PushService::start().await);
    let server = PushService::environment(&[&dead, &alive], |environment| Server::on_either(&[], environment));
    let (mut ayse, mut ece) = (server.player("Ayşe").await, server.player("Ece").await);
    for device in 0..8 {
        dead.subscribe(&mut ayse, &format!("/{device}")).await;
    }
    alive.subscribe(&mut ece, "/ece").await;
    let started = Instant::now();
    for _ in 0..3 {
        assert_eq!(guest_comes(&server, &mut ayse).await.1.status, Status::Playing);
    }
    guest_comes(&server, &mut ece).await;
    assert_eq!(alive.accept().await.path, "/ece");
    assert!(started.elapsed() < Duration::from_secs(10), "it waited for the dead service's timeout");
    pushes_become(&server, "unreachable", 16).await;
}

#[tokio::test]
async fn an_endpoint_has_one_player_and_a_player_has_few_endpoints() {
    let (service, server, mut ayse) = site().await;
    let mut ece = server.player("Ece").await;
    service.subscribe(&mut ece, "/ayse").await;
    let unsubscribe = json!({ "type": "unsubscribe_push", "endpoint": service.subscription("/ayse")["endpoint"] });
    assert_eq!(ayse.ask(unsubscribe.clone()).await, ServerMessage::PushUnsubscribed);
    guest_comes(&server, &mut ayse).await;
    let (_, view) = guest_comes(&server, &mut ece).await;
    assert_eq!(service.accept().await.message.room, view.room);
    ece.ask(unsubscribe).await;
    assert_eq!(server.count("push_subscriptions"), 0);

    for device in 0..12 {
        service.subscribe(&mut ayse, &format!("/{device}")).await;
    }
    assert_eq!(server.count("push_subscriptions"), 10);
    assert_eq!(ayse.ask(json!({ "type": "delete_identity" })).await, ServerMessage::IdentityDeleted);
    assert_eq!(server.count("push_subscriptions"), 0);
}

#[tokio::test]
async fn a_subscription_is_refused_if_it_is_malformed_or_its_host_unnamed_or_push_off() {
    let (service, _server, mut ayse) = site().await;
    assert!(ayse.welcome().push);
    for (field, value) in [("p256dh", "AAAA"), ("auth", "AAAA"), ("language", "t r")] {
        let mut request = service.subscription("/ayse");
        request[field] = json!(value);
        assert_eq!(ayse.refused(request).await.code, ErrorCode::BadMessage);
    }
    let unnamed = PushService::start().await;
    assert_eq!(ayse.refused(unnamed.subscription("/ayse")).await.cause.unwrap(), "unknown_push_service");

    let off = Server::start(&["--push", "off", "--push-host", &service.host]);
    let mut can = off.player("Can").await;
    assert!(!can.welcome().push);
    for request in [json!({ "type": "push_key" }), service.subscription("/can")] {
        assert_eq!(can.refused(request).await.cause.unwrap(), "push_off");
    }
}
