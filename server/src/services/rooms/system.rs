//! What other services and jobs ask of rooms. No limits apply, since no player is asking.

use std::collections::HashSet;

use futures_util::future::join_all;
use mangala_engine::BySeat;

use super::{Rooms, done_if_gone};
use crate::model::ids::{PlayerId, RoomCode};
use crate::model::room::{Event, Room};
use crate::model::time::{Millis, SECOND};
use crate::services::{Caller, Outcome};
use crate::store;

/// A room in memory has an alarm of its own, which gets this long to ring before the sweep steps in.
const SWEEP_GRACE: Millis = SECOND / 2;
const SWEPT_AT_ONCE: usize = 200;

impl Rooms {
    /// Makes a change that is the server's own decision, such as [`Room::stop`].
    pub async fn apply_system_change(&self, code: &RoomCode, change: impl Fn(&Room) -> Vec<Event>) -> Outcome {
        async { self.cache.open(code).await?.apply_system_change(change).await }.await.or_else(done_if_gone)
    }

    /// Has the callers follow a room in which they were just seated, and answers them with it.
    pub async fn add_followers(&self, code: &RoomCode, callers: &[Caller]) -> Outcome {
        self.cache.open(code).await?.add_followers(callers).await;
        Ok(())
    }

    /// Brings the room up to date in its players' `me`, and takes it out of that of any of `listed_for` who has left it.
    pub async fn publish(&self, code: &RoomCode, listed_for: &[PlayerId]) -> Outcome {
        async { Ok(self.cache.load(code).await?.publish(listed_for).await?) }.await.or_else(done_if_gone)
    }

    /// Publishes a room that was stored from outside this service, if one of its players follows `me` on this node.
    pub async fn publish_new(&self, code: &RoomCode, players: BySeat<Option<PlayerId>>) -> Outcome {
        let is_followed = players.0.into_iter().flatten().any(|player| self.cache.me.is_followed(player));
        if is_followed { self.publish(code, &[]).await } else { Ok(()) }
    }

    /// Who has which of these rooms open now, on any node.
    pub async fn players_in(&self, codes: &[RoomCode]) -> store::Result<HashSet<(RoomCode, PlayerId)>> {
        let mut present = HashSet::from_iter(self.node.cluster.players_elsewhere(codes).await?);
        let here = |code| async move { Some(self.cache.in_memory(code).await?.players_here()) };
        for (code, players) in codes.iter().zip(join_all(codes.iter().map(here)).await) {
            present.extend(players.into_iter().flatten().map(|player| (code.clone(), player)));
        }
        Ok(present)
    }

    /// Reads the seats again in each of the player's rooms that is in this node's memory, or for `None` in all.
    pub async fn reload_seats(&self, player: Option<PlayerId>) {
        let reload = |code| async move {
            if let Some(mut live) = self.cache.in_memory(code).await {
                live.reload_seats().await;
            }
        };
        let codes = player.map_or_else(|| self.cache.codes(), |player| self.cache.rooms_of(player));
        for codes in codes.chunks(SWEPT_AT_ONCE) {
            join_all(codes.iter().map(reload)).await;
        }
    }

    /// Wakes the rooms whose stored deadline has passed: those that nobody follows, and those that have played on since.
    pub async fn sweep(&self) -> Outcome {
        let (mut previous, mut outcome) = (Vec::new(), Ok(()));
        while self.node.store.is_up() {
            let before = self.node.store.time().now - SWEEP_GRACE;
            let overdue = self.node.cluster.overdue_rooms(before, SWEPT_AT_ONCE).await?;
            let woken = join_all(overdue.iter().map(|code| self.wake(code))).await;
            outcome = woken.into_iter().fold(outcome, |all, one| all.and(one.or_else(done_if_gone)));
            if overdue.len() < SWEPT_AT_ONCE || overdue == previous {
                break;
            }
            previous = overdue;
        }
        outcome
    }

    /// Sends every room with a clock again, after an outage has restarted the clocks.
    pub async fn broadcast_clocks(&self) {
        for code in self.cache.codes() {
            if let Some(mut live) = self.cache.in_memory(&code).await
                && live.room().clock_ends_at(self.node.store.time()).is_some()
            {
                live.broadcast(&[]);
            }
        }
    }

    pub fn in_memory_count(&self) -> usize {
        self.cache.len()
    }

    /// Does what is due in a room, and stores its next deadline.
    async fn wake(&self, code: &RoomCode) -> Outcome {
        let mut live = self.cache.load(code).await?;
        live.run_due().await;
        let room = live.room().clone();
        drop(live);
        Ok(self.node.store.postpone(&room, room.deadline(self.node.store.time())).await?)
    }
}
