use mangala_protocol::{ErrorCode, ServerMessage};
use mangala_tests::Postgres;
use serde_json::json;

use crate::{nodes_on, table};

#[tokio::test]
async fn a_damaged_room_is_set_aside_once_for_the_whole_site() {
    let (postgres, database) = (Postgres::shared(), Postgres::shared().create_database());
    let [a, b, c] = nodes_on(&database, &[]);
    let table = table(&a, &a).await;
    postgres.sql(&database, "UPDATE events SET event = 'x' WHERE seq = 2");
    // Not while it could be the writing of a newer release.
    postgres.sql(&database, "UPDATE mangala_format SET site = site + 1");
    let join = json!({ "type": "join", "room": table.view.room });
    assert_eq!(c.player("Ece").await.refused(join.clone()).await.code, ErrorCode::Unavailable);
    postgres.sql(&database, "UPDATE mangala_format SET site = site - 1");
    for (node, player) in [&b, &c].into_iter().zip(&table.seats.0) {
        let mut player = node.again(player).await;
        let refusal = player.refused(join.clone()).await;
        assert_eq!((refusal.code, refusal.cause.as_deref()), (ErrorCode::Unavailable, Some("damaged")));
        assert_eq!(player.follow_me().await.rooms, []);
        assert_eq!(player.ask(json!({ "type": "delete_identity" })).await, ServerMessage::IdentityDeleted);
    }
    assert_eq!([a, b, c].map(|node| node.log().matches("damaged").count()), [0, 1, 0]);
}
