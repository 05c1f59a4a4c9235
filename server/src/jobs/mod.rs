//! What runs on a timer, for as long as the server does.

mod backups;
mod cluster;

use std::fmt::Debug;
use std::sync::Arc;
use std::time::Duration;

use tokio::task::JoinSet;
use tokio::time::{MissedTickBehavior, interval};

use crate::base::metrics::METRICS;
use crate::base::peers::TICK;
use crate::services::{Outcome, Services};
use crate::store;

const SECOND: Duration = Duration::from_secs(1);
const MINUTE: Duration = Duration::from_secs(60);
const CLEANED_UP_AT_ONCE: usize = 100;

/// The running jobs. They stop when this is dropped.
pub struct Jobs {
    services: Arc<Services>,
    tasks: JoinSet<()>,
}

impl Jobs {
    pub fn start(services: Arc<Services>) -> Jobs {
        let mut jobs = Jobs { services, tasks: JoinSet::new() };
        jobs.every(TICK, "check sockets", |services| async move {
            services.node.peers.tick();
            Outcome::Ok(())
        });
        jobs.every(SECOND / 2, "heartbeat", |services| async move { services.node.cluster.heartbeat().await });
        jobs.every(SECOND / 4, "pair searches", |services| async move { services.matchmaking.poll().await });
        jobs.every(SECOND, "sweep deadlines", |services| async move { services.rooms.sweep().await });
        jobs.every(MINUTE, "forget addresses", |services| async move {
            services.node.limits.forget_idle_addresses();
            Outcome::Ok(())
        });
        jobs.every(MINUTE, "store counts", |services| async move { services.admin.store_tally().await });
        jobs.clean_up("forget tournaments", |services| async move { services.tournaments.clean_up().await });
        jobs.clean_up("forget classes", |services| async move { services.classes.clean_up().await });
        jobs.clean_up("forget invites", |services| async move {
            let store = &services.node.store;
            in_batches(|most| store.forget_invites(store.time().now, most)).await
        });
        jobs.clean_up("forget codes and replaced tokens", |services| async move {
            services.node.store.forget_codes_and_replaced_tokens(services.node.store.time().now).await
        });
        jobs.clean_up("forget deletions", |services| async move {
            services.node.store.forget_deletions(services.node.store.time().now).await
        });
        jobs.clean_up("forget visitors", |services| async move {
            let store = &services.node.store;
            in_batches(|most| store.forget_visitors(store.time().now, most)).await
        });
        jobs.clean_up("forget walk-outs and declines", |services| async move {
            services.node.store.forget_walk_outs_and_declines(services.node.store.time().now).await
        });
        jobs.clean_up("forget reports", |services| async move {
            services.node.store.forget_reports_and_actions(services.node.store.time().now).await
        });
        jobs.clean_up("forget rated places", |services| async move {
            let store = &services.node.store;
            in_batches(|most| store.forget_rated_places(store.time().now, most)).await
        });
        jobs.clean_up("unsettle ratings", |services| async move {
            let store = &services.node.store;
            in_batches(|most| store.unsettle_ratings(store.time().now, most)).await
        });
        jobs.tasks.spawn(broadcast_clocks_after_outages(jobs.services.clone()));
        if let Some(period) = jobs.services.node.config.backup_every {
            jobs.tasks.spawn(backups::run(jobs.services.node.config.clone(), period));
        }
        if jobs.services.node.cluster.may_have_other_nodes() {
            cluster::start(&mut jobs);
        }
        jobs
    }

    /// A job that deletes things for their age. It is skipped while the date is in doubt.
    fn clean_up<F, E>(&mut self, name: &'static str, job: fn(Arc<Services>) -> F)
    where
        F: Future<Output = Result<(), E>> + Send + 'static,
        E: Debug + Send + 'static,
    {
        self.every(MINUTE, name, move |services| async move {
            if services.node.store.allows_clean_ups() { job(services).await } else { Ok(()) }
        });
    }

    fn every<F, E>(&mut self, period: Duration, name: &'static str, job: impl Fn(Arc<Services>) -> F + Send + 'static)
    where
        F: Future<Output = Result<(), E>> + Send + 'static,
        E: Debug + Send + 'static,
    {
        let services = self.services.clone();
        self.tasks.spawn(async move {
            let (mut ticks, mut failures) = (interval(period), Failures::of(name));
            ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
            loop {
                ticks.tick().await;
                // A task of its own, so that one panic doesn't end the job for good.
                match tokio::spawn(job(services.clone())).await {
                    Ok(outcome) => failures.note(outcome),
                    Err(_) => failures.note(Err("it panicked")),
                }
            }
        });
    }
}

/// Counts each failure of one job, and logs it unless it repeats the last.
struct Failures {
    job: &'static str,
    last: Option<String>,
}

impl Failures {
    fn of(job: &'static str) -> Failures {
        Failures { job, last: None }
    }

    fn note(&mut self, outcome: Result<(), impl Debug>) {
        let cause = outcome.err().map(|error| format!("{error:?}"));
        if let Some(cause) = &cause {
            METRICS.job_failed(self.job);
            if self.last.as_ref() != Some(cause) {
                tracing::warn!(job = self.job, cause, "a background job failed, and will be tried again");
            }
        }
        self.last = cause;
    }
}

/// An outage restarts every clock, and the players must be shown that.
async fn broadcast_clocks_after_outages(services: Arc<Services>) {
    let store = &services.node.store;
    let mut up_since = store.time().up_since;
    loop {
        tokio::time::sleep(SECOND / 4).await;
        if store.is_up() && std::mem::replace(&mut up_since, store.time().up_since) != up_since {
            let rooms = services.rooms.clone();
            tokio::spawn(async move { rooms.broadcast_clocks().await });
        }
    }
}

/// Repeats `batch` for as long as it says that there may be more.
async fn in_batches<F: Future<Output = store::Result<bool>>>(batch: impl Fn(usize) -> F) -> store::Result<()> {
    while batch(CLEANED_UP_AT_ONCE).await? {}
    Ok(())
}
