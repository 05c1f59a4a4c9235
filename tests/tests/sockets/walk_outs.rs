use mangala_engine::Seat;
use mangala_protocol::{ErrorCode, GameResult, Reason, ServerMessage};
use mangala_tests::{Server, Table};
use serde_json::json;

#[tokio::test]
async fn whoever_keeps_leaving_waits_and_is_told_why_and_their_opponent_does_not() {
    let server = Server::start(&[]);
    let (leaver, stayer) = (server.player("Can").await, server.player("Ayşe").await);
    for _ in 0..3 {
        let mut table = Table::paired(server.again(&stayer).await, server.again(&leaver).await, "kalah").await;
        if table.turn() == Seat::Zero {
            table.play(1).await;
        }
        let abort = table.message("abort");
        let [stays, leaves] = &mut table.seats.0;
        leaves.hang_up().await;
        stays.room_where(|view| !view.players[Seat::One].as_ref().unwrap().online).await;
        stays.send(abort).await;
        let view = stays.room().await;
        assert_eq!(view.result, Some(GameResult { winner: None, reason: Reason::Stopped }));
    }
    assert_eq!(server.count("rating_history"), 0);
    let seek = json!({ "type": "keep_seeking", "variant": "kalah" });
    let refusal = server.again(&leaver).await.refused(seek.clone()).await;
    assert_eq!((refusal.code, refusal.cause.as_deref()), (ErrorCode::RateLimited, Some("walked_out")));
    assert!((60_000..=120_000).contains(&refusal.retry_after_ms.unwrap()));
    assert!(matches!(server.again(&stayer).await.ask(seek).await, ServerMessage::Seeking { .. }));
}

#[tokio::test]
async fn a_match_whose_opponent_has_gone_costs_one_clock() {
    let server = Server::start(&[]);
    let terms = json!({ "variant": "kalah", "sets": 3, "move_seconds": 3 });
    let mut table = Table::between(server.player("Ayşe").await, server.player("Can").await, terms).await;
    let (gone, claim) = (table.turn(), table.message("claim"));
    table.seats[gone].hang_up().await;
    let stays = &mut table.seats[!gone];
    stays.room_where(|view| view.can[!gone].contains(&"claim".into())).await;
    stays.send(claim).await;
    let score = stays.room().await.series.unwrap();
    assert_eq!((score.over, score.winner, score.claimed, score.points[!gone]), (true, Some(!gone), true, 1.0));
    assert!(server.again(stays).await.welcome().rooms.is_empty());
}
