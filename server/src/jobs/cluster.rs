//! The jobs of a node that shares its database with others.

use std::sync::Arc;

use super::{Failures, Jobs, MINUTE, SECOND};
use crate::base::peers::CloseReason;
use crate::cluster::{NodeMessage, Notification};
use crate::services::{Outcome, Services};

pub fn start(jobs: &mut Jobs) {
    jobs.tasks.spawn(receive_notifications(jobs.services.clone()));
    jobs.tasks.spawn(close_sockets_when_cut_off(jobs.services.clone()));
    jobs.every(SECOND, "receive messages", |services| async move { receive_messages(&services).await });
    jobs.every(SECOND, "poll rooms", |services| async move { services.rooms.poll().await });
    jobs.every(SECOND, "poll players' rooms", |services| async move { services.me.poll().await });
    jobs.every(SECOND, "poll deletions", |services| async move { services.players.poll_deletions().await });
    jobs.every(SECOND, "poll replaced tokens", |services| async move { services.players.poll_replaced_tokens().await });
    jobs.every(SECOND, "keep listening", |services| async move { services.node.cluster.keep_listening().await });
    jobs.every(SECOND, "report headcount", |services| async move {
        services.node.cluster.report_headcount(&services.node.peers).await
    });
    jobs.clean_up("forget closed pages", |services| async move {
        services.node.cluster.clean_up_looking(&services.node.peers).await
    });
    jobs.every(MINUTE, "forget dead nodes", |services| async move { services.node.cluster.forget_dead_nodes().await });
}

async fn receive_notifications(services: Arc<Services>) {
    loop {
        for (room, notification) in services.node.cluster.next_notifications().await {
            let services = services.clone();
            tokio::spawn(async move {
                let outcome = match notification {
                    Notification::Message => Box::pin(receive_messages(&services)).await,
                    Notification::Paired => Box::pin(services.matchmaking.poll()).await,
                    _ => return services.rooms.on_notification(&room, notification).await,
                };
                Failures::of("receive notifications").note(outcome);
            });
        }
    }
}

async fn receive_messages(services: &Services) -> Outcome {
    let deliver = |message| async move {
        match message {
            NodeMessage::Said { room, seat, phrase } => services.rooms.on_phrase(&room, seat, phrase).await,
            NodeMessage::Renamed { player } => services.players.show_change(Some(player)).await,
            NodeMessage::AllRenamed => services.players.show_change(None).await,
        }
    };
    Ok(services.node.cluster.receive_messages(deliver).await?)
}

async fn close_sockets_when_cut_off(services: Arc<Services>) {
    let cluster = &services.node.cluster;
    loop {
        cluster.wait_until_cut_off().await;
        services.node.peers.close_all(CloseReason::CUT_OFF);
        tracing::error!("no commit has gone through for three seconds; players are sent to other nodes");
        let mut logged = None;
        while let Err(error) = cluster.heartbeat().await {
            if logged.replace(error.clone()).as_ref() != Some(&error) {
                tracing::warn!(%error, "still trying");
            }
            tokio::time::sleep(SECOND / 4).await;
        }
        tracing::info!("the database can be written again");
    }
}
