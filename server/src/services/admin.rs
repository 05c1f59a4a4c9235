//! The host's page. Nothing here can be reached without a [`Host`], which only the key gives.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;
use std::time::SystemTime;

use mangala_protocol::{
    AdminAction, AdminPlayer, AdminView, CauseCount, DayCounts, ErrorCode, Health, PastAction, ReportedPlayer,
};

use super::players::Players;
use super::{Node, Outcome, bad_message};
use crate::base::limits::{Activity, Address};
use crate::base::metrics::METRICS;
use crate::model::ids::{PlayerId, Token};
use crate::model::refusal::with_cause;
use crate::model::time::{DAY, duration};
use crate::store::Player;

const DAYS_SHOWN: i64 = 30;
const GAMES_SHOWN: usize = 6;

pub struct Admin {
    node: Arc<Node>,
    players: Arc<Players>,
}

/// A caller who has shown the key.
pub struct Host<'a>(&'a Admin);

impl Admin {
    pub fn new(node: Arc<Node>, players: Arc<Players>) -> Admin {
        Admin { node, players }
    }

    pub async fn sign_in(&self, address: Address, key: Token) -> Outcome<Host<'_>> {
        self.node.limits.allows(address, Activity::WrongAdminKey)?;
        // Hashes are compared, so that the time taken tells nothing of the key.
        if self.node.store.admin_key().await?.is_some_and(|stored| stored.hash() == key.hash()) {
            return Ok(Host(self));
        }
        self.node.limits.spend(address, Activity::WrongAdminKey)?;
        Err(with_cause(
            ErrorCode::NotAllowed,
            "wrong_key",
            "this is not the host's key; `mangala admin-link` prints it",
        ))
    }

    /// Adds what this node has counted to today's counts.
    pub async fn store_tally(&self) -> Outcome {
        let Node { store, tally, .. } = &*self.node;
        if !store.is_up() || *tally.lock() == Default::default() {
            return Ok(());
        }
        let counts = std::mem::take(&mut *tally.lock());
        Ok(store.add_to_day(store.time().now / DAY, counts).await?)
    }
}

impl Host<'_> {
    pub async fn view(&self) -> Outcome<AdminView> {
        // The page is needed most when nothing can be written.
        let _ = self.0.store_tally().await;
        let (health, days) = (self.health().await?, self.days().await?);
        let desktop = self.0.node.config.desktop;
        Ok(AdminView { health, reports: self.reports().await?, actions: self.actions().await?, days, desktop })
    }

    pub async fn player(&self, id: &str) -> Outcome<AdminPlayer> {
        self.0.players.find(id).await.map(shown)
    }

    pub async fn act(&self, action: AdminAction) -> Outcome<AdminView> {
        let Admin { node, players } = self.0;
        let store = &node.store;
        let changed = match &action {
            AdminAction::ResetName { player }
            | AdminAction::Unlist { player }
            | AdminAction::Bar { player }
            | AdminAction::Dismiss { player } => {
                let player = players.find(player).await?;
                match action {
                    AdminAction::ResetName { .. } => store.reset_name(&player).await?,
                    AdminAction::Unlist { .. } => store.unlist(player.id).await?,
                    AdminAction::Bar { .. } => store.bar(player.id).await?,
                    _ => store.dismiss_reports(player.id).await?,
                }
                Some(player.id)
            }
            AdminAction::HideNames => store.hide_names().await.map(|()| None)?,
            AdminAction::Undo { action } => {
                let past = store.admin_actions().await?.into_iter().find(|past| past.id == *action);
                let past = past.ok_or_else(|| bad_message("there is no such action; its player may be gone"))?;
                if past.undone == 0 {
                    store.undo(&past).await?;
                }
                past.player
            }
        };
        players.announce_change(changed).await;
        self.view().await
    }

    pub async fn replace_key(&self) -> Outcome<String> {
        let key = Token::generate().reveal();
        self.0.node.store.replace_admin_key(&key).await?;
        tracing::info!("the host's link was replaced");
        Ok(key)
    }

    async fn health(&self) -> Outcome<Health> {
        let Node { notice, store, cluster, peers, .. } = &*self.0.node;
        Ok(Health {
            storage: store.is_up(),
            date: store.allows_clean_ups(),
            notice: notice.names_the_host(),
            damaged_rooms: store.count_damaged_rooms().await?,
            failed_jobs: METRICS.failed_jobs(),
            online: cluster.players_online(peers).await? as u32,
            uptime_seconds: METRICS.uptime().as_secs(),
            version: env!("CARGO_PKG_VERSION").into(),
        })
    }

    async fn days(&self) -> Outcome<Vec<DayCounts>> {
        let store = &self.0.node.store;
        let first = (store.time().now / DAY + 1 - DAYS_SHOWN).max(0);
        let stored = store.days_from(first).await?;
        let counts = |day| {
            let (_, players, games, unmatched) = stored.iter().copied().find(|row| row.0 == day).unwrap_or_default();
            let mut date = humantime::format_rfc3339(SystemTime::UNIX_EPOCH + duration(day * DAY)).to_string();
            date.truncate("2026-03-01".len());
            DayCounts { day: date, players, games, unmatched }
        };
        Ok((first..first + DAYS_SHOWN).map(counts).collect())
    }

    async fn reports(&self) -> Outcome<Vec<ReportedPlayer>> {
        let (mut reported, mut places) = (Vec::new(), HashMap::new());
        for report in self.0.node.store.open_reports().await? {
            if let Entry::Vacant(place) = places.entry(report.player) {
                let Some(player) = self.stored(Some(report.player)).await? else { continue };
                place.insert(reported.len());
                reported.push(ReportedPlayer { player, causes: Vec::new(), games: Vec::new(), at: report.at });
            }
            let ReportedPlayer { causes, games, .. } = &mut reported[places[&report.player]];
            match causes.iter_mut().find(|count| count.cause == report.cause) {
                Some(count) => count.reporters += 1,
                None => causes.push(CauseCount { cause: report.cause, reporters: 1 }),
            }
            for game in report.games.split_whitespace().map(String::from) {
                if games.len() < GAMES_SHOWN && !games.contains(&game) {
                    games.push(game);
                }
            }
        }
        Ok(reported)
    }

    async fn actions(&self) -> Outcome<Vec<PastAction>> {
        let mut actions = Vec::new();
        for past in self.0.node.store.admin_actions().await? {
            actions.push(PastAction {
                id: past.id,
                at: past.at,
                action: past.kind,
                player: self.stored(past.player).await?,
                old_name: past.old_name.or(past.old_private_name),
                undone: past.undone != 0,
            });
        }
        Ok(actions)
    }

    async fn stored(&self, player: Option<PlayerId>) -> Outcome<Option<AdminPlayer>> {
        let Some(player) = player else { return Ok(None) };
        Ok(self.0.node.store.player(player).await?.map(shown))
    }
}

fn shown(Player { id, names, unlisted, barred, .. }: Player) -> AdminPlayer {
    AdminPlayer { id: id.to_string(), alias: names.alias, typed_name: names.typed, unlisted, barred }
}
