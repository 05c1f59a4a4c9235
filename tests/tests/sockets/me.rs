use mangala_engine::Seat;
use mangala_protocol::{Need, RoomKind, ServerMessage, Status};
use mangala_tests::tournament::{Organiser, Screen, settings};
use mangala_tests::{Server, Table};
use serde_json::json;

#[tokio::test]
async fn a_host_on_another_page_hears_of_the_guest_their_move_and_a_rematch() {
    let server = Server::start(&[]);
    let (mut host, mut guest) = (server.player("Ayşe").await, server.player("Can").await);
    let mut home = server.again(&host).await;
    assert_eq!(home.follow_me().await.rooms, []);
    host.send(json!({ "type": "create_room", "variant": "kalah" })).await;
    let room = host.room().await.room;
    let invite = home.needs(&[None]).await.rooms.remove(0);
    assert_eq!(
        (&invite.room, invite.kind, invite.status, invite.opponent),
        (&room, RoomKind::Invite, Status::Waiting, None)
    );

    host.ask(json!({ "type": "leave", "room": room })).await;
    guest.join(&room).await;
    assert_eq!(home.needs(&[Some(Need::Guest)]).await.rooms[0].opponent.as_ref().unwrap().name, "Can");
    guest.ask(json!({ "type": "leave", "room": room })).await;
    home.needs(&[None]).await;

    guest.join(&room).await;
    host.send(json!({ "type": "join", "room": room })).await;
    let view = host.room().await;
    guest.room_where(|view| view.status == Status::Playing).await;
    let mut table = Table { seats: mangala_engine::BySeat([host, guest]), view };
    if table.turn() == Seat::One {
        table.play(1).await;
    }
    let game = home.needs(&[Some(Need::Move)]).await.rooms.remove(0);
    assert!(game.live && game.game == table.view.game && game.clock_ms.is_some_and(|ms| ms > 30_000));
    table.resign(Seat::One).await;
    home.needs(&[]).await;

    let offer = table.message("rematch");
    table.seats[Seat::One].send(offer).await;
    assert!(!home.needs(&[Some(Need::Rematch)]).await.rooms[0].live);
    assert_eq!(server.again(&home).await.follow_me().await.rooms[0].needs_you, Some(Need::Rematch));
    table.seats[Seat::One].hang_up().await;
    home.needs(&[]).await;
}

#[tokio::test]
async fn a_socket_at_the_board_is_spared_each_move_and_catches_up_on_leaving() {
    let server = Server::start(&[]);
    let mut table = Table::open(&server, "mangala").await;
    let waiting = !table.turn();
    assert_eq!(table.seats[waiting].follow_me().await.rooms[0].needs_you, None);
    // This fails on any frame but a room.
    table.play(1).await;
    table.seats[waiting].send(json!({ "type": "leave", "room": table.view.room })).await;
    table.seats[waiting].needs(&[Some(Need::Move)]).await;
    assert!(matches!(table.seats[waiting].next().await, ServerMessage::Left { .. }));
}

#[tokio::test]
async fn names_follow_a_rename_and_the_list_is_whole_after_a_restart() {
    let mut server = Server::start(&[]);
    let mut table = Table::open(&server, "mangala").await;
    table.seats[Seat::Zero].send(json!({ "type": "play_local", "variant": "kalah" })).await;
    table.seats[Seat::Zero].room().await;
    server.restart();
    let [mut ayse, mut can] =
        [server.again(&table.seats[Seat::Zero]).await, server.again(&table.seats[Seat::One]).await];
    let rooms = ayse.follow_me().await.rooms;
    let summary: Vec<_> = rooms.iter().map(|room| (room.kind, room.live, room.opponent.is_some())).collect();
    assert_eq!(summary, [(RoomKind::Local, false, false), (RoomKind::Invite, true, true)]);
    can.ask(json!({ "type": "rename", "name": "Deniz" })).await;
    ayse.me_where(|me| me.rooms[1].opponent.as_ref().unwrap().name == "Deniz").await;
    server.again(&ayse).await.ask(json!({ "type": "rename", "name": "Ece" })).await;
    ayse.me_where(|me| me.player.name == "Ece").await;
}

#[tokio::test]
async fn a_pupil_hears_of_a_tournaments_board() {
    let server = Server::start(&[]);
    let mut organiser = Organiser::create(server.address, settings("swiss", 1)).await;
    let pupil = Screen::pupil(server.address, &organiser.code, "Ayşe").await;
    Screen::pupil(server.address, &organiser.code, "Can").await;
    let mut home = server.again(&pupil.client).await;
    home.follow_me().await;
    organiser.start(1).await;
    assert_eq!(home.needs(&[None]).await.rooms[0].kind, RoomKind::Tournament);
    organiser.make(json!({ "do": "cancel_round", "round": 1 })).await;
    home.needs(&[]).await;
}

#[tokio::test]
async fn old_games_against_a_bot_never_stand_in_the_way() {
    let server = Server::start(&[]);
    let (mut ayse, mut games) = (server.player("Ayşe").await, Vec::new());
    for _ in 0..102 {
        ayse.send(json!({ "type": "play_bot", "variant": "kalah", "level": "easy" })).await;
        games.push(ayse.room_where(|view| view.status == Status::Playing).await.room);
    }
    assert!(matches!(ayse.ask(json!({ "type": "seek", "variant": "kalah" })).await, ServerMessage::Seeking { .. }));
    let listed = server.again(&ayse).await.follow_me().await.rooms;
    assert!(listed.iter().rev().map(|room| &room.room).eq(&games[2..]));
}
