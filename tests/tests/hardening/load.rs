use std::time::Duration;

use anyhow::Result;
use mangala_engine::{Level, Rung};
use mangala_tests::Server;
use mangala_tests::load::{Load, Wait};
use tokio::time::sleep;

const PACE: Duration = Duration::from_millis(50);

#[tokio::test]
async fn players_spectators_searchers_and_bots_share_a_server() -> Result<()> {
    let server = Server::start(&[]);
    let load = Load::new(&[server.address]);
    let rooms = load.games(5, PACE).await?;
    load.spectators(10, &rooms[0]).await?;
    load.against_bots(5, Rung::of(Level::Hard), PACE).await?;
    let meanwhile = async {
        load.searches("seek", 20, PACE, PACE).await?;
        load.visit(u32::MAX, PACE / 2).await
    };
    let delays = load.measure(meanwhile).await?;
    assert!([Wait::Opponent, Wait::Spectator].iter().all(|&wait| delays.of(wait).is_some()), "{delays}");
    assert_eq!((delays.of(Wait::Pairing).unwrap().count, delays.skipped), (20, 0));
    assert!(load.audit().await?.games >= 20);
    Ok(())
}

#[tokio::test]
async fn a_stall_is_charged_for_every_move_that_it_held_up() -> Result<()> {
    let server = Server::start(&[]);
    let load = Load::new(&[server.address]);
    load.games(1, PACE).await?;
    server.signal("STOP");
    let stall = async {
        sleep(10 * PACE).await;
        Ok(())
    };
    let (delays, ()) = tokio::join!(load.measure(stall), async {
        sleep(10 * PACE).await;
        server.signal("CONT");
    });
    let held_up = delays?.of(Wait::Opponent).unwrap();
    assert!(held_up.count >= 9 && held_up.p50 >= 3 * PACE, "{held_up:?}");
    Ok(())
}

#[tokio::test]
async fn no_frame_that_anyone_saw_is_lost_to_kill_9() -> Result<()> {
    let mut server = Server::start(&["--limits", "off"]);
    let load = Load::through_faults(&[server.address]);
    load.games(10, Duration::ZERO).await?;
    let killing = async {
        for _ in 0..5 {
            load.progress(100).await?;
            server.restart_in_place();
        }
        Ok(())
    };
    assert!(load.measure(killing).await?.reconnections >= 20);
    assert!(load.audit().await?.moves >= 500);
    Ok(())
}

#[tokio::test]
async fn the_audit_notices_a_lost_move() -> Result<()> {
    let mut server = Server::start(&[]);
    let load = Load::through_faults(&[server.address]);
    load.games(1, PACE).await?;
    load.progress(3).await?;
    server.kill();
    server.database().execute(r#"DELETE FROM events WHERE event LIKE '{"moved%'"#, ())?;
    server.restart_in_place();
    let complaint = format!("{:#}", load.audit().await.unwrap_err());
    assert!(complaint.contains("moves were seen"), "{complaint}");
    Ok(())
}
