//! What slow games cost while nobody is at them.

use std::time::Duration;

use anyhow::Result;
use futures_util::{StreamExt, stream};
use mangala_protocol::Status;
use mangala_tests::{Server, Usage};
use serde_json::json;

const OPENED_AT_ONCE: usize = 50;

pub async fn compare(server: &mut Server, count: usize, span: Duration) -> Result<()> {
    measure("no games", server, span).await?;
    stream::iter(0..count).for_each_concurrent(OPENED_AT_ONCE, |_| leave_one_asleep(server)).await;
    measure(&format!("{count} slow games"), server, span).await?;
    server.restart();
    measure("the same after a restart", server, span).await
}

async fn leave_one_asleep(server: &Server) {
    let (mut host, mut guest) = (server.player("Ayşe").await, server.player("Can").await);
    host.send(json!({ "type": "create_slow_room", "variant": "mangala", "days": 3 })).await;
    let room = host.room().await.room;
    assert_eq!(guest.join(&room).await.status, Status::Playing);
    tokio::join!(host.hang_up(), guest.hang_up());
}

async fn measure(what: &str, server: &Server, span: Duration) -> Result<()> {
    tokio::time::sleep(crate::WARM_UP).await;
    let before = Usage::of(server.pid())?;
    tokio::time::sleep(span).await;
    let after = Usage::of(server.pid())?;
    let share = 100.0 * (after.cpu - before.cpu).div_duration_f64(span);
    println!("{what}: {share:.2}% of a core, {} KiB", after.resident_kib);
    Ok(())
}
