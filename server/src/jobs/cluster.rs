//! The chores of a node that shares its database with others.

use std::sync::Arc;
use std::time::Duration;

use tokio::task::JoinSet;

use super::every;
use crate::api::App;
use crate::api::ws::Farewell;
use crate::store::cluster::{Hint, Postgres};

const SECOND: Duration = Duration::from_secs(1);
/// It costs nothing while nobody on this node is searching.
const SEARCHES_POLLED_EVERY: Duration = Duration::from_millis(250);

pub fn start(chores: &mut JoinSet<()>, app: &Arc<App>, cluster: &Arc<Postgres>) {
    let both = || (app.clone(), cluster.clone());
    chores.spawn(take_hints(app.clone(), cluster.clone()));
    chores.spawn(send_players_away_when_cut_off(app.clone(), cluster.clone()));
    chores.spawn(every(SEARCHES_POLLED_EVERY, app.clone(), |app| async move { app.matchmaker.poll().await }));
    chores.spawn(every(SECOND, both(), |(app, cluster)| async move { drop(app.rooms.poll(&cluster).await) }));
    chores.spawn(every(SECOND, both(), |(app, cluster)| async move {
        cluster.keep_listening().await;
        let _ = cluster.report_headcount(&app.peers.headcount()).await;
    }));
    chores.spawn(every(60 * SECOND, cluster.clone(), |cluster| async move { drop(cluster.forget_dead_nodes().await) }));
}

async fn take_hints(app: Arc<App>, cluster: Arc<Postgres>) {
    loop {
        for (room, hint) in cluster.hints().await {
            let (app, cluster) = (app.clone(), cluster.clone());
            tokio::spawn(async move {
                match hint {
                    Hint::Moved(..) | Hint::Changed => app.rooms.hear(&room, hint).await,
                    Hint::Mail => drop(Box::pin(app.rooms.deliver_letters(&cluster)).await),
                    Hint::Paired => Box::pin(app.matchmaker.poll()).await,
                }
            });
        }
    }
}

async fn send_players_away_when_cut_off(app: Arc<App>, cluster: Arc<Postgres>) {
    loop {
        cluster.lapse().await;
        app.peers.close_all(Farewell::CUT_OFF);
        tracing::error!("no commit has gone through for three seconds; players are sent to other nodes");
        let mut logged = None;
        while let Err(error) = cluster.pulse().await {
            if logged.replace(error.clone()).as_ref() != Some(&error) {
                tracing::warn!(%error, "still trying");
            }
            tokio::time::sleep(SECOND / 4).await;
        }
        tracing::info!("the database can be written again");
    }
}
