//! Each game's review is worked out once, by whichever node claims it first, and everyone reads it from the store.
//!
//! The claiming node saves its findings as it goes. If it stops saving, the next node that is asked takes them over.

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use dashmap::DashSet;
use mangala_engine::coach::{Findings, Review};
use mangala_protocol::Refusal;
use tokio::sync::watch;

use super::work_queue::{QueueEntry, WorkQueue};
use crate::base::config::cores;
use crate::model::ids::GameId;
use crate::model::time::{Millis, SECOND, SiteTime};
use crate::services::bots::Bots;
use crate::store::{Claim, Store, StoreError, StoredReview};

const QUEUE_CAPACITY: usize = 32;
/// From the claim to the last position. It leaves over a second of the five for the lines, the store and the network.
const THINKING: Duration = Duration::from_millis(3300);
const LONGEST_ON_A_POSITION: Duration = Duration::from_millis(250);
/// What each position gets however late it is, since a review is kept for good.
const MIN_NODES: u64 = 20_000;
/// The endgame tables are worth this much of a review's time, on the one occasion that they are being built.
const WAIT_FOR_TABLES: Duration = Duration::from_secs(2);
const SAVE_EVERY: Duration = Duration::from_millis(400);
const CLAIM_LIFETIME: Millis = 4 * SECOND;

pub struct Reviews {
    store: Arc<Store>,
    bots: Arc<Bots>,
    queue: Arc<WorkQueue>,
    /// A queue of its own, so that a finished review never waits for one that is being worked out.
    explanations: Arc<WorkQueue>,
    /// The games that this node is claiming or working on.
    in_progress: DashSet<GameId>,
}

/// Marks a game as in progress until it is dropped.
struct InProgress(Arc<Reviews>, GameId);

impl Drop for InProgress {
    fn drop(&mut self) {
        self.0.in_progress.remove(&self.1);
    }
}

impl Reviews {
    pub fn new(store: Arc<Store>, bots: Arc<Bots>) -> Arc<Reviews> {
        let new_queue = |threads| {
            let games = bots.clone();
            WorkQueue::new(QUEUE_CAPACITY, threads, move || games.are_busy())
        };
        let (queue, explanations) = (new_queue(cores().div_ceil(4)), new_queue(1));
        Arc::new(Reviews { store, bots, queue, explanations, in_progress: DashSet::new() })
    }

    /// Brings `review` up to what is stored, and sees that some node is working on the rest.
    pub async fn catch_up(self: &Arc<Self>, game: GameId, review: &mut Review) -> Result<(), Refusal> {
        let was_in_progress = self.in_progress.contains(&game);
        let stored = self.store.review(game).await?;
        let is_held = stored.as_ref().is_some_and(|stored| is_held(stored, self.store.time()));
        let claim = Claim { game, attempt: stored.as_ref().map_or(1, |stored| stored.attempt + 1) };
        review.resume(stored.map(|stored| stored.findings).unwrap_or_default());
        if review.needs_explaining() {
            *review = self.explain(Claim { game, attempt: claim.attempt - 1 }, review.clone()).await?;
        }
        if review.left() > 0 && !is_held && !was_in_progress && self.in_progress.insert(game) {
            let in_progress = InProgress(self.clone(), game);
            // A task of its own: the review is finished even if the asker leaves.
            tokio::spawn(self.clone().work(claim, review.clone(), self.queue.enter()?, in_progress));
        }
        Ok(())
    }

    /// Adds the lines to a review that an earlier release finished, and stores them for the next reader.
    async fn explain(&self, finished: Claim, mut review: Review) -> Result<Review, Refusal> {
        let bots = self.bots.clone();
        let mut result = self.explanations.enter()?.run(review.clone(), move |_, result| {
            review.explain(&mut bots.engine().analyst(review.variant()));
            result.send_replace(review);
        });
        while result.changed().await.is_ok() {}
        let review = result.borrow().clone();
        if let Err(error) = self.store.save_review(finished, review.findings(), true).await {
            tracing::debug!(%error, "cannot store a review's lines");
        }
        Ok(review)
    }

    async fn work(self: Arc<Self>, claim: Claim, review: Review, entry: QueueEntry, _in_progress: InProgress) {
        match self.store.claim_review(claim, review.findings()).await {
            Ok(()) => tracing::debug!(game = %claim.game, claim.attempt, left = review.left(), "reviewing"),
            Err(StoreError::Conflict) => return,
            Err(error) => return tracing::debug!(%error, "cannot claim a review"),
        }
        let bots = self.bots.clone();
        bots.prepare_tables(review.variant());
        let first = (review.findings().clone(), false);
        let mut progress = entry.run(first, move |entry, progress| think(review, &bots, entry, progress));
        // The sketch is saved at once, to have something to show.
        let _ = tokio::time::timeout(SAVE_EVERY, progress.changed()).await;
        loop {
            let has_ended = progress.has_changed().is_err();
            let (findings, finished) = progress.borrow().clone();
            match (self.store.save_review(claim, &findings, finished).await, has_ended || finished) {
                (Ok(()), true) => return,
                (Err(_), true) => tokio::time::sleep(SAVE_EVERY).await,
                (_, false) => _ = tokio::time::timeout(SAVE_EVERY, progress.wait_for(|&(_, done)| done)).await,
            }
        }
    }
}

/// Nobody can renew a claim while the site is down, so that time is not held against it.
fn is_held(stored: &StoredReview, time: SiteTime) -> bool {
    // A claim from the future would otherwise be held until then.
    let renewed_at = stored.renewed_at.filter(|&renewed_at| renewed_at < time.now + CLAIM_LIFETIME);
    renewed_at.is_some_and(|renewed_at| time.now < renewed_at.max(time.up_since) + CLAIM_LIFETIME)
}

/// Sends the findings, and whether they are complete, after each position.
fn think(mut review: Review, bots: &Bots, entry: &QueueEntry, progress: &watch::Sender<(Findings, bool)>) {
    let (began, variant) = (Instant::now(), review.variant());
    let publish = |review: &Review| progress.send_replace((review.findings().clone(), review.left() == 0));
    review.sketch(&mut bots.engine().analyst(variant));
    publish(&review);
    wait_for_tables(bots, entry.due(began, WAIT_FOR_TABLES));
    let mut analyst = bots.engine().analyst(variant);
    while review.left() > 0 {
        let now = Instant::now();
        let share = entry.due(began, THINKING).saturating_duration_since(now) / review.left() as u32;
        review.study(&mut analyst, &entry.stop(now + share.min(LONGEST_ON_A_POSITION), MIN_NODES));
        publish(&review);
    }
}

fn wait_for_tables(bots: &Bots, until: Instant) {
    while bots.are_preparing_tables() && Instant::now() < until {
        thread::sleep(Duration::from_millis(25));
    }
}

#[cfg(test)]
mod tests {
    use mangala_engine::{Engine, Pit, Position, Variant};
    use tempfile::TempDir;

    use super::*;

    /// Two nodes on one store, and a game that is proven at once.
    struct Site {
        nodes: [Arc<Reviews>; 2],
        store: Arc<Store>,
        game: GameId,
        blank: Review,
        _folder: TempDir,
    }

    impl Site {
        fn new() -> Site {
            let folder = TempDir::new().unwrap();
            let store = Arc::new(Store::open_sqlite(folder.path()).unwrap());
            let start = Position::parse(Variant::Kalah, "1,1,1,0,0,0,0/1,1,1,0,0,0,0").unwrap();
            Site {
                nodes: [(); 2].map(|()| Reviews::new(store.clone(), Arc::new(Bots::without_tables()))),
                store,
                game: GameId::generate(),
                blank: Review::new(start, &[Pit::ALL[0]; 2]),
                _folder: folder,
            }
        }

        async fn finished_on(&self, node: usize) -> Review {
            let mut review = self.blank.clone();
            while review.left() > 0 {
                self.nodes[node].catch_up(self.game, &mut review).await.unwrap();
                tokio::task::yield_now().await;
            }
            review
        }
    }

    #[tokio::test]
    async fn nodes_that_are_asked_at_once_share_one_attempt() {
        let site = Site::new();
        let (one, other) = tokio::join!(site.finished_on(0), site.finished_on(1));
        let stored = site.store.review(site.game).await.unwrap().unwrap();
        assert_eq!((one.report(), stored.attempt, stored.renewed_at), (other.report(), 1, None));
    }

    #[tokio::test]
    async fn another_nodes_claim_is_left_alone_and_its_progress_is_seen() {
        let site = Site::new();
        let (mut theirs, mut ours) = (site.blank.clone(), site.blank.clone());
        theirs.study(&mut Engine::new().analyst(Variant::Kalah), &|| false);
        site.store.claim_review(Claim { game: site.game, attempt: 1 }, theirs.findings()).await.unwrap();
        site.nodes[0].catch_up(site.game, &mut ours).await.unwrap();
        assert_eq!((ours.left(), site.nodes[0].in_progress.len()), (2, 0));
    }

    #[test]
    fn a_claim_lapses_in_silence_but_not_in_an_outage() {
        let stored = StoredReview { attempt: 1, renewed_at: Some(1000), findings: Findings::default() };
        assert!(is_held(&stored, SiteTime { now: 999 + CLAIM_LIFETIME, up_since: 0 }));
        assert!(!is_held(&stored, SiteTime { now: 1000 + CLAIM_LIFETIME, up_since: 0 }));
        assert!(is_held(&stored, SiteTime { now: 60_000, up_since: 59_000 }));
    }
}
