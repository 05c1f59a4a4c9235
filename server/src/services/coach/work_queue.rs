//! A bounded queue for thinking, first come first served, on threads of low priority that exist only while they work.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use mangala_engine::after_nodes;
use mangala_protocol::{ErrorCode, Refusal};
use tokio::sync::{Semaphore, watch};

use crate::services::bots::lower_thread_priority;

const PAUSE: Duration = Duration::from_millis(2);

pub struct WorkQueue {
    capacity: usize,
    threads: usize,
    taken: AtomicUsize,
    running: Arc<Semaphore>,
    games_need_the_cores: Box<dyn Fn() -> bool + Send + Sync>,
}

/// A place in the queue, held until it is dropped.
pub struct QueueEntry {
    queue: Arc<WorkQueue>,
    since: Instant,
}

impl WorkQueue {
    /// `capacity` counts the jobs that run as well as those that wait.
    pub fn new(capacity: usize, threads: usize, busy: impl Fn() -> bool + Send + Sync + 'static) -> Arc<WorkQueue> {
        let running = Arc::new(Semaphore::new(threads));
        Arc::new(WorkQueue {
            capacity,
            threads,
            taken: AtomicUsize::new(0),
            running,
            games_need_the_cores: Box::new(busy),
        })
    }

    pub fn enter(self: &Arc<Self>) -> Result<QueueEntry, Refusal> {
        let (ahead, entry) =
            (self.taken.fetch_add(1, Relaxed), QueueEntry { queue: self.clone(), since: Instant::now() });
        if ahead >= self.capacity {
            return Err(Refusal::new(ErrorCode::RateLimited, "the coach is busy with others; try again shortly"));
        }
        Ok(entry)
    }
}

impl QueueEntry {
    /// Runs `job` in its turn, unless nobody listens by then. The channel closes when the job ends, however it ends.
    pub fn run<T: Send + Sync + 'static>(
        self,
        first: T,
        job: impl FnOnce(&QueueEntry, &watch::Sender<T>) + Send + 'static,
    ) -> watch::Receiver<T> {
        let (results, listener) = watch::channel(first);
        tokio::spawn(async move {
            let turn = tokio::select! {
                biased;
                () = results.closed() => return,
                turn = self.queue.running.clone().acquire_owned() => turn,
            };
            let work = move || {
                lower_thread_priority();
                job(&self, &results);
                drop((self, turn));
            };
            if let Err(error) = thread::Builder::new().name("coach".into()).spawn(work) {
                tracing::error!(%error, "cannot start the coach's thread");
            }
        });
        listener
    }

    /// When a job that began at `began` should end, for all in the queue to be done `within` this long of asking.
    pub fn due(&self, began: Instant, within: Duration) -> Instant {
        let rounds = self.queue.taken.load(Relaxed).div_ceil(self.queue.threads);
        began + (self.since + within).saturating_duration_since(began) / rounds as u32
    }

    /// A search's `stop`: at `due`, but never short of `min_nodes`. Until `due` it sleeps whenever games are busy.
    pub fn stop(&self, due: Instant, min_nodes: u64) -> impl Fn() -> bool {
        let has_enough = after_nodes(min_nodes);
        move || {
            while Instant::now() < due && (self.queue.games_need_the_cores)() {
                thread::sleep(PAUSE);
            }
            has_enough() && Instant::now() >= due
        }
    }
}

impl Drop for QueueEntry {
    fn drop(&mut self) {
        self.queue.taken.fetch_sub(1, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    async fn outcome<T: Copy>(mut results: watch::Receiver<T>) -> T {
        while results.changed().await.is_ok() {}
        *results.borrow()
    }

    #[tokio::test]
    async fn a_full_queue_refuses_and_a_job_that_nobody_waits_for_is_skipped() {
        let (queue, (release, held), (ran, runs)) = (WorkQueue::new(3, 1, || false), mpsc::channel(), mpsc::channel());
        let first = queue.enter().unwrap().run((), move |_, _| held.recv().unwrap());
        let [unwanted, wanted] = ["unwanted", "wanted"].map(|name| {
            let ran = ran.clone();
            queue.enter().unwrap().run((), move |_, _| ran.send(name).unwrap())
        });
        assert_eq!(queue.enter().err().map(|refusal| refusal.code), Some(ErrorCode::RateLimited));
        drop(unwanted);
        release.send(()).unwrap();
        tokio::join!(outcome(first), outcome(wanted));
        assert_eq!(runs.try_iter().collect::<Vec<_>>(), ["wanted"]);
        assert!(queue.enter().is_ok());
    }

    #[tokio::test]
    async fn a_job_that_panics_gives_up_its_thread() {
        let queue = WorkQueue::new(2, 1, || false);
        assert_eq!(outcome(queue.enter().unwrap().run(0, |_, _| panic!("a fault while thinking"))).await, 0);
        assert_eq!(outcome(queue.enter().unwrap().run(0, |_, results| _ = results.send(1))).await, 1);
    }

    #[test]
    fn the_time_is_shared_with_those_who_wait() {
        let (queue, second) = (WorkQueue::new(9, 2, || false), Duration::from_secs(1));
        let entry = queue.enter().unwrap();
        let began = entry.since + second;
        assert_eq!(entry.due(began, 4 * second), began + 3 * second);
        let _others = [(); 5].map(|()| queue.enter());
        assert_eq!(entry.due(began, 4 * second), began + second);
        assert_eq!(entry.due(began, second / 2), began);
    }

    #[test]
    fn a_search_stands_still_while_games_are_busy_but_always_gets_its_least() {
        let polls = Arc::new(AtomicUsize::new(0));
        let counter = polls.clone();
        let entry = WorkQueue::new(1, 1, move || counter.fetch_add(1, Relaxed) < 3).enter().unwrap();
        assert!(!entry.stop(Instant::now() + Duration::from_secs(3600), 0)());
        assert_eq!(polls.load(Relaxed), 4, "it came back only once the games had let go");

        let entry = WorkQueue::new(1, 1, || true).enter().unwrap();
        let overdue = entry.stop(Instant::now(), 10_000);
        assert!(!overdue() && (0..10_000).any(|_| overdue()));
    }
}
