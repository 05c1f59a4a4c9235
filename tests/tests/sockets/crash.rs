use std::time::Duration;

use futures_util::future::join_all;
use mangala_engine::Seat;
use mangala_protocol::{GameRecord, RoomView, Status};
use mangala_tests::{Server, Table};
use rand::SeedableRng;
use rand::rngs::StdRng;
use tokio::time::timeout;

#[tokio::test]
async fn games_go_on_from_the_last_move_seen_however_the_server_dies() {
    let (mut server, mut rng) = (Server::start(&[]), StdRng::seed_from_u64(2));
    let mut tables = join_all((0..8).map(|_| Table::open(&server, "mangala"))).await;
    for answers_awaited in 0..4 {
        // Each table has a move in flight when the server dies, at a different point each time.
        for table in &mut tables {
            let (turn, pit) = (table.turn(), table.view.legal[0]);
            table.seats[turn].play(&table.view, pit).await;
        }
        for table in &mut tables[..answers_awaited] {
            table.view = table.seats[Seat::Zero].room_where(|view| view.ply > table.view.ply).await;
        }
        server.restart();
        for table in &mut tables {
            let mut seen = vec![table.view.clone()];
            for seat in Seat::BOTH {
                // Under Wine, a killed server's socket may stay open.
                while let Ok(Some(frame)) = timeout(Duration::from_secs(1), table.seats[seat].try_json()).await {
                    seen.push(serde_json::from_value::<RoomView>(frame).unwrap());
                }
            }
            table.reconnect(&server).await;
            let record: GameRecord = server.get(&format!("/api/games/{}", seen[0].game.as_ref().unwrap())).await.json();
            for frame in seen {
                assert!(frame.seq <= table.view.seq && frame.game == table.view.game);
                assert_eq!(frame.last.map(|last| last.pit), record.moves[..frame.ply as usize].last().copied());
            }
            table.play_any(&mut rng).await;
        }
    }
    let table = &mut tables[0];
    table.play_out(&mut rng).await;
    let finished = table.view.clone();
    server.restart();
    table.reconnect(&server).await;
    assert_eq!(
        (table.view.result, table.view.wins, table.view.stores),
        (finished.result, finished.wins, finished.stores)
    );
    table.rematch().await;
    assert_eq!((table.view.status, table.view.first), (Status::Playing, finished.first.map(|first| !first)));
}
