use mangala_engine::Seat;
use mangala_protocol::{ErrorCode, Need, Opponent, ServerMessage, Status};
use mangala_tests::{Client, Server, Table};
use serde_json::{Value, json};

fn challenge(whom: &Client) -> Value {
    json!({ "type": "challenge", "player": whom.welcome().player.id, "variant": "kalah", "sets": 3 })
}

/// Two who have played, on new sockets.
async fn opponents(server: &Server) -> [Client; 2] {
    let mut table = Table::open(server, "mangala").await;
    table.both_move().await;
    table.resign(Seat::One).await;
    [server.again(&table.seats[Seat::Zero]).await, server.again(&table.seats[Seat::One]).await]
}

async fn recent(player: &mut Client) -> Vec<Opponent> {
    let ServerMessage::Opponents { opponents } = player.ask(json!({ "type": "my_opponents" })).await else { panic!() };
    opponents
}

async fn cause(player: &mut Client, request: Value) -> String {
    let refusal = player.refused(request).await;
    assert_eq!(refusal.code, ErrorCode::NotAllowed);
    refusal.cause.unwrap()
}

#[tokio::test]
async fn only_those_who_have_both_moved_in_a_finished_game_can_challenge() {
    let server = Server::start(&[]);
    let mut table = Table::open(&server, "mangala").await;
    table.play(1).await;
    table.resign(Seat::One).await;
    let [ayse, can] = &mut table.seats.0;
    assert_eq!(recent(ayse).await, []);
    for request in [challenge(can), challenge(ayse), json!({ "type": "challenge", "player": "x", "variant": "kalah" })]
    {
        assert_eq!(cause(ayse, request).await, "not_met");
    }
}

#[tokio::test]
async fn a_challenge_outlasts_a_restart_and_only_its_player_can_take_the_seat() {
    let mut server = Server::start(&[]);
    let [mut ayse, mut can] = opponents(&server).await;
    assert_eq!(recent(&mut ayse).await[0].player, can.welcome().player);
    ayse.send(challenge(&can)).await;
    let view = ayse.room().await;
    let challenged = view.challenged.as_ref().unwrap();
    assert_eq!((&*challenged.id, &*challenged.name, &view.players[Seat::One]), (can.id(), "Can", &None));
    assert_eq!(cause(&mut can, challenge(&ayse)).await, "challenge_waiting");

    server.restart();
    let (mut ayse, mut can) = (server.again(&ayse).await, server.again(&can).await);
    assert_eq!(can.follow_me().await.rooms[0].needs_you, Some(Need::Challenge));
    ayse.join(&view.room).await;
    assert_eq!(server.player("Deniz").await.join(&view.room).await.you, None);
    server.again(&can).await.join(&view.room).await;
    assert_eq!(ayse.room_where(|view| view.status == Status::Playing).await.series.unwrap().sets, 3);
    assert_eq!(server.count("challenges"), 0);
}

#[tokio::test]
async fn a_withdrawn_challenge_can_be_made_again_and_a_declined_one_not_for_a_day() {
    let server = Server::start(&[]);
    let [mut ayse, mut can] = opponents(&server).await;
    let mut cans_home = server.again(&can).await;
    cans_home.follow_me().await;
    for (canceller, why) in [(Seat::Zero, "withdrawn"), (Seat::One, "declined")] {
        ayse.send(challenge(&can)).await;
        let room = ayse.room().await.room;
        cans_home.needs(&[Some(Need::Challenge)]).await;
        let cancel = json!({ "type": "cancel_room", "room": room });
        assert_eq!(server.player("Deniz").await.refused(cancel.clone()).await.code, ErrorCode::NotAPlayer);
        let answer = if canceller == Seat::Zero { ayse.ask(cancel).await } else { can.ask(cancel).await };
        assert_eq!(answer, ServerMessage::RoomCancelled { room: room.clone() });
        cans_home.needs(&[]).await;
        let gone = can.refused(json!({ "type": "join", "room": room })).await;
        assert_eq!((gone.code, gone.expired, gone.cause.as_deref()), (ErrorCode::RoomNotFound, Some(true), Some(why)));
    }
    assert!(matches!(ayse.past_rooms().await, ServerMessage::Error(told) if told.cause.as_deref() == Some("declined")));
    let refusal = ayse.refused(challenge(&can)).await;
    assert!(refusal.cause.as_deref() == Some("declined") && refusal.retry_after_ms.unwrap() > 23 * 3_600_000);
}

#[tokio::test]
async fn of_two_challenges_at_once_one_stands() {
    let server = Server::start(&[]);
    let [mut ayse, mut can] = opponents(&server).await;
    let (hers, his) = (challenge(&can), challenge(&ayse));
    tokio::join!(ayse.send(hers), can.send(his));
    let mut answers = [ayse.json().await, can.json().await].map(|it| format!("{} {}", it["type"], it["cause"]));
    answers.sort();
    assert_eq!(answers, [r#""error" "challenge_waiting""#, r#""room" null"#]);
}

#[tokio::test]
async fn deleting_an_identity_ends_the_challenges_to_it_and_takes_it_off_every_list() {
    let server = Server::start(&[]);
    let [mut ayse, mut can] = opponents(&server).await;
    ayse.send(challenge(&can)).await;
    ayse.room().await;
    can.ask(json!({ "type": "delete_identity" })).await;
    assert!(matches!(ayse.past_rooms().await, ServerMessage::Error(told) if told.expired == Some(true)));
    assert_eq!((recent(&mut ayse).await, server.count("opponents"), server.count("challenges")), (vec![], 0, 0));
}
