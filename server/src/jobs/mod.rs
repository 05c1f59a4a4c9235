//! The chores that run for as long as the server does.

mod cluster;

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use tokio::task::JoinSet;
use tokio::time::{MissedTickBehavior, interval};

use crate::api::App;
use crate::api::ws::TICK;
use crate::model::time::{Millis, SECOND};
use crate::store;

/// A room in memory has an alarm of its own; the sweep leaves it this long to ring.
const SWEEP_GRACE: Millis = SECOND / 2;
const SWEPT_AT_ONCE: usize = 200;
const FORGOTTEN_AT_ONCE: usize = 100;

/// The chores stop when the set is dropped.
pub fn start(app: &Arc<App>) -> JoinSet<()> {
    let mut chores = JoinSet::new();
    chores.spawn(every(TICK, app.clone(), |app| async move { app.peers.tick() }));
    chores.spawn(every(Duration::from_secs(1), app.clone(), |app| async move { drop(sweep(&app).await) }));
    chores.spawn(every(Duration::from_secs(60), app.clone(), |app| async move { drop(clean_up(&app).await) }));
    chores.spawn(keep_time(app.clone()));
    chores.spawn(crate::services::players::watch(app.clone()));
    if let Some(cluster) = app.store.cluster() {
        cluster::start(&mut chores, app, cluster);
    }
    chores
}

async fn every<C: Clone, F: Future<Output = ()> + Send + 'static>(period: Duration, context: C, chore: fn(C) -> F) {
    let mut ticks = interval(period);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        ticks.tick().await;
        // A task of its own, so that one panic doesn't end the chore for good.
        let _ = tokio::spawn(chore(context.clone())).await;
    }
}

async fn keep_time(app: Arc<App>) {
    let mut shown = app.store.time().up_since;
    loop {
        tokio::time::sleep(Duration::from_millis(500)).await;
        if app.store.pulse().await.is_ok() && std::mem::replace(&mut shown, app.store.time().up_since) != shown {
            let rooms = app.rooms.clone();
            tokio::spawn(async move { rooms.show_clocks().await });
        }
    }
}

/// Wakes the rooms whose stored deadline has passed: those that nobody holds, and those that have played on since.
async fn sweep(app: &App) -> store::Result<()> {
    let mut previous = Vec::new();
    while app.store.is_up() {
        let overdue = app.store.overdue_rooms(app.store.time().now - SWEEP_GRACE, SWEPT_AT_ONCE).await?;
        join_all(overdue.iter().map(|code| app.rooms.wake(code))).await;
        if overdue.len() < SWEPT_AT_ONCE || overdue == previous {
            break;
        }
        previous = overdue;
    }
    Ok(())
}

async fn clean_up(app: &App) -> store::Result<()> {
    app.limits.forget_quiet();
    let now = app.store.time().now;
    while app.store.forget_invites(now, FORGOTTEN_AT_ONCE).await? {}
    app.arbiter.clean_up(FORGOTTEN_AT_ONCE).await?;
    while app.store.unsettle_ratings(now, FORGOTTEN_AT_ONCE).await? {}
    while app.store.forget_visitors(now, FORGOTTEN_AT_ONCE).await? {}
    Ok(())
}
