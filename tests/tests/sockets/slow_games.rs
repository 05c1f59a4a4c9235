use mangala_engine::{BySeat, Seat};
use mangala_protocol::{ErrorCode, ServerMessage, Status};
use mangala_tests::{Server, Table};
use serde_json::json;

const HOUR_MS: u32 = 3_600_000;

/// The guest starts it while the host is away.
async fn slow_game(server: &Server) -> Table {
    let (mut host, mut guest) = (server.player("Ayşe").await, server.player("Dede").await);
    host.send(json!({ "type": "create_slow_room", "variant": "mangala", "days": 3 })).await;
    let room = host.room().await.room;
    host.hang_up().await;
    let view = guest.join(&room).await;
    assert_eq!((view.status, view.days, view.rated), (Status::Playing, Some(3), false));
    Table { seats: BySeat([host, guest]), view }
}

#[tokio::test]
async fn a_slow_game_keeps_nobody_from_the_coach() {
    let server = Server::start(&[]);
    let guest = &mut slow_game(&server).await.seats[Seat::One];
    assert!(!server.again(guest).await.follow_me().await.rooms[0].live);
    assert!(matches!(guest.ask(json!({ "type": "analyse", "variant": "kalah" })).await, ServerMessage::Analysis(_)));
}

#[tokio::test]
async fn the_host_makes_an_invite_slow_and_quick_again() {
    let server = Server::start(&[]);
    let mut host = server.player("Ayşe").await;
    let refusal = host.refused(json!({ "type": "create_slow_room", "variant": "kalah", "days": 2 })).await;
    assert!(refusal.code == ErrorCode::BadMessage && refusal.message.contains("1, 3 or 7"));
    host.send(json!({ "type": "create_room", "variant": "kalah", "sets": 3 })).await;
    let room = host.room().await.room;
    host.send(json!({ "type": "set_days", "room": room, "days": 7 })).await;
    let slow = host.room().await;
    assert_eq!((slow.days, slow.move_ms, slow.series), (Some(7), Some(168 * HOUR_MS), None));
    host.send(json!({ "type": "set_terms", "room": room, "sets": 1, "move_seconds": 60 })).await;
    assert_eq!(host.room().await.days, None);
}

#[tokio::test]
async fn a_restart_leaves_a_slow_clock_as_it_was_but_never_under_an_hour() {
    let mut server = Server::on_sqlite(&[]);
    let mut table = slow_game(&server).await;
    for (date, hours_left) in [("+1d", 48), ("+5d", 1)] {
        server.restart_at_date(date);
        table.reconnect(&server).await;
        assert_eq!(table.view.clock_ms.unwrap().div_ceil(HOUR_MS), hours_left);
    }
}
