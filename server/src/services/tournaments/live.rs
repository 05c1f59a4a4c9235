//! A tournament in use, and the way of every change. Catch up, decide, commit, and only then broadcast.

use std::sync::Arc;

use mangala_protocol::{ErrorCode, Refusal, RequestId};
use tokio::sync::Notify;

use super::boards::Boards;
use super::followers::{Followers, Frames};
use super::no_such_tournament;
use crate::base::peers::Peer;
use crate::model::ids::{Token, TournamentCode};
use crate::model::tournament::{Draft, Event, Tournament, Views};
use crate::services::rooms::Rooms;
use crate::store::{self, Roster, Store, StoreError};

/// Each conflict is a change made through another node, where a whole school may be entering.
const MAX_TRIES: usize = 1000;
/// Several times what the largest tournament needs. A longer log can only be deleted.
const MAX_EVENTS: u32 = 200_000;

pub struct LiveTournament {
    pub followers: Followers,
    tournament: Tournament,
    boards: Boards,
    roster: Roster,
    /// `None` from a change until someone is to be shown it.
    frames: Option<Frames>,
    store: Arc<Store>,
    changed: Arc<Notify>,
}

impl LiveTournament {
    pub(super) fn new(code: TournamentCode, store: Arc<Store>, rooms: Arc<Rooms>, changed: Arc<Notify>) -> Self {
        let (tournament, boards) = (Tournament::new(code), Boards::new(store.clone(), rooms));
        LiveTournament {
            followers: Followers::default(),
            tournament,
            boards,
            roster: Roster::default(),
            frames: None,
            store,
            changed,
        }
    }

    pub fn state(&self) -> &Tournament {
        &self.tournament
    }

    /// By its own key, or by that of one of its classes.
    pub fn is_opened_by(&self, key: &Token) -> bool {
        self.tournament.is_opened_by(key) || self.roster.key_hashes().any(|hash| hash == key.hash())
    }

    /// Decides on the latest state and commits, again if another node came first. Followers are shown it shortly.
    pub async fn change<T: Send + 'static>(
        &mut self,
        decide: impl Fn(&mut Draft) -> Result<T, Refusal> + Send + Sync + 'static,
    ) -> Result<T, Refusal> {
        let decide = Arc::new(decide);
        for _ in 0..MAX_TRIES {
            // A match that has ended counts before a withdrawal could forfeit it.
            self.run_due().await?;
            if !self.tournament.exists() {
                return Err(no_such_tournament());
            }
            let (mut draft, decide) = (Draft::new(&self.tournament), decide.clone());
            // Pairing a large field would hold up every socket on this thread.
            let deciding = tokio::task::spawn_blocking(move || decide(&mut draft).map(|answer| (answer, draft)));
            let (answer, draft) = deciding
                .await
                .map_err(|_| Refusal::new(ErrorCode::Unavailable, "the server failed while deciding this"))??;
            if draft.seq > MAX_EVENTS && draft.exists() && !draft.events.is_empty() {
                return Err(Refusal::new(ErrorCode::RateLimited, "this tournament has had too many changes"));
            }
            match self.commit(draft).await {
                Err(StoreError::Conflict) => continue,
                outcome => outcome?,
            }
            self.boards.sync_rooms(&self.tournament).await;
            return Ok(answer);
        }
        Err(StoreError::Conflict.into())
    }

    /// Catches up, takes the results of the matches that have ended, and brings the rooms into line.
    pub async fn run_due(&mut self) -> Result<(), Refusal> {
        for _ in 0..MAX_TRIES {
            // The rooms are read before the log. In the other order, a room that another node opened in between would
            // look like one that the tournament had given up, and be stopped.
            if self.boards.read_progress(&self.tournament.code).await? {
                self.mark_stale();
            }
            self.catch_up().await?;
            match self.take_results().await? {
                Err(StoreError::Conflict) => continue,
                outcome => outcome?,
            }
            self.boards.sync_rooms(&self.tournament).await;
            return Ok(());
        }
        Err(StoreError::Conflict.into())
    }

    /// Does what polling would have. A store that can't be written is no reason not to show what it has.
    pub async fn refresh_if_unfollowed(&mut self) {
        if self.followers.is_empty() {
            let _ = self.run_due().await;
        }
    }

    /// Sends the tournament to one socket now, if it is a follower. With an `id`, that answers its request.
    pub fn send_to(&mut self, peer: &Peer, id: Option<&RequestId>) {
        if !self.tournament.exists() {
            self.followers.notify_deleted(&self.tournament.code);
        } else if self.followers.contains(peer) {
            let frames = self.frames.get_or_insert_with(|| frames(&self.tournament, &self.roster, &self.boards));
            self.followers.send_to(peer, frames, id);
        }
    }

    pub(super) async fn poll(&mut self) {
        self.followers.forget_closed();
        if self.followers.is_empty() {
            return;
        }
        // While the store is down there is no news, and the next poll tries again.
        let _ = self.run_due().await;
        if self.tournament.exists() {
            self.followers
                .broadcast(self.frames.get_or_insert_with(|| frames(&self.tournament, &self.roster, &self.boards)));
        } else {
            self.followers.notify_deleted(&self.tournament.code);
        }
    }

    pub(super) async fn catch_up(&mut self) -> store::Result<()> {
        self.read_log().await?;
        if !self.tournament.classes.is_empty()
            && let Some(roster) = self.store.roster_since(&self.tournament.code, &self.roster).await?
        {
            if !roster.key_hashes().eq(self.roster.key_hashes()) {
                self.followers.dismiss_organisers();
            }
            self.roster = roster;
            self.mark_stale();
        }
        Ok(())
    }

    async fn read_log(&mut self) -> store::Result<()> {
        let latest = match self.store.tournament_seq(&self.tournament.code).await? {
            Some(seq) if seq == self.tournament.seq => return Ok(()),
            Some(_) => self.store.latest_tournament(&self.tournament).await?,
            None => {
                let mut purged = self.tournament.clone();
                purged.apply(&Event::Deleted)?;
                purged
            }
        };
        self.tournament = latest;
        self.mark_stale();
        Ok(())
    }

    /// Takes in the matches that have ended, and the changes to its classes.
    async fn take_results(&mut self) -> Result<store::Result<()>, Refusal> {
        let ended: Vec<_> = self.boards.ended().collect();
        if ended.is_empty() && self.tournament.changes_to_follow(&self.roster.pupils).is_empty() {
            return Ok(Ok(()));
        }
        let mut draft = Draft::new(&self.tournament);
        ended.into_iter().try_for_each(|(room, sets)| draft.end_match(room, sets))?;
        draft.follow_pupils(&self.roster.pupils)?;
        Ok(self.commit(draft).await)
    }

    async fn commit(&mut self, draft: Draft) -> store::Result<()> {
        if !draft.events.is_empty() {
            self.store.append_to_tournament(&draft).await?;
            self.tournament = draft.after;
            self.mark_stale();
            self.changed.notify_one();
            self.boards.publish_new_rooms(&self.tournament, &draft.events).await;
        }
        Ok(())
    }

    fn mark_stale(&mut self) {
        self.frames = None;
        self.followers.mark_stale();
    }
}

fn frames(tournament: &Tournament, roster: &Roster, boards: &Boards) -> Frames {
    Frames::new(Views::new(tournament, &roster.pupils, |room| boards.progress(room)))
}
