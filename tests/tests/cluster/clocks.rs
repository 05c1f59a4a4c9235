use mangala_protocol::{GameResult, Reason, Status};
use mangala_tests::{Faketime, Postgres, Server, eventually};

use crate::{node, nodes, nodes_on, stored, table};

#[tokio::test]
async fn a_clock_that_two_nodes_watch_runs_out_once() {
    let [a, b] = nodes(&["--move-seconds", "2"]);
    let mut table = table(&a, &b).await;
    let (mover, seq) = (table.turn(), table.view.seq);
    table.both_see(|view| view.status == Status::Finished).await;
    let lost_on_time = GameResult { winner: Some(!mover), reason: Reason::Timeout };
    assert_eq!((table.view.result, table.view.seq, table.view.wins[!mover]), (Some(lost_on_time), seq + 1, 1));
}

#[tokio::test]
async fn a_clock_runs_out_though_its_node_is_dead_and_nobody_is_connected() {
    let [mut a, b] = nodes(&["--move-seconds", "3"]);
    let table = table(&a, &a).await;
    a.kill();
    let result = eventually("the clock runs out", async || stored(&b, &table.view).await.result).await;
    assert_eq!(result, GameResult { winner: Some(!table.turn()), reason: Reason::Timeout });
}

#[tokio::test]
async fn the_clock_starts_afresh_when_every_node_was_down_but_not_when_one_was() {
    let database = Postgres::shared().create_database();
    let [mut a, mut b] = nodes_on(&database, &[]);
    let mut table = table(&a, &a).await;
    let long_ago = "UPDATE events SET at = at - 40000; UPDATE site SET up_since = up_since - 40000";
    Postgres::shared().sql(&database, long_ago);
    a.restart();
    table.reconnect(&a).await;
    assert!(table.view.clock_ms.unwrap() <= 20_000);

    b.kill();
    a.restart();
    table.reconnect(&a).await;
    assert!(table.view.clock_ms.unwrap() > 20_000);
}

#[tokio::test]
async fn a_node_whose_date_is_wrong_decides_nothing_wrongly() {
    let database = Postgres::shared().create_database();
    let [ahead, behind] = ["+800d", "-800d"]
        .map(|offset| Server::start_with(&["--database-url", &database], &Faketime::offset(offset).environment()));
    let right = node(&database, &[]);
    let mut table = table(&ahead, &behind).await;
    for _ in 0..6 {
        table.play(table.view.legal[0]).await;
        assert!(table.view.clock_ms.unwrap() > 30_000);
    }
    let misdated = "SELECT count(*) FROM events WHERE abs(at - millis(now())) > 600000";
    assert_eq!(Postgres::shared().sql(&database, misdated), "0");
    assert_eq!(stored(&right, &table.view).await.result, None);
    let [late, early, year] = [&ahead, &behind, &right].map(|node| node.log()[..4].to_owned());
    assert!(early < year && year < late, "the dates were not faked");
}
