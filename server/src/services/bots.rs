//! Where bots think: a few threads of low priority, away from the sockets.

use std::cell::Cell;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::{Duration, Instant};

use mangala_engine::{ByVariant, Engine, Pit, Position, Variant};
use parking_lot::Mutex;
use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::oneshot;

use crate::base::config::cores;
use crate::model::room::Bot;

/// A bot answers this long after its turn comes: time to think, and a pause in which its moves can be told apart.
pub const TIME_TO_MOVE: Duration = Duration::from_millis(350);
/// What Master gets even if it has spent its time in the queue.
const MIN_THINKING_TIME: Duration = Duration::from_millis(2);
/// The wait after a table could not be built, as for lack of space or memory.
const BUILD_AGAIN_AFTER: Duration = Duration::from_secs(60);

pub struct Bots {
    engine: Arc<Engine>,
    pool: OnceLock<Option<ThreadPool>>,
    /// When each table may next be built; `None` once it is in use.
    next_build: ByVariant<Arc<Mutex<Option<Instant>>>>,
    tables_building: Arc<AtomicUsize>,
    queued: Arc<AtomicUsize>,
    /// How many of the queued bots are Masters, which use all the time that they are given.
    masters: Arc<AtomicUsize>,
}

/// Adds one to a count for as long as it lives, however its work ends.
struct CountGuard(Arc<AtomicUsize>);

impl CountGuard {
    fn new(count: &Arc<AtomicUsize>) -> CountGuard {
        count.fetch_add(1, Ordering::Relaxed);
        CountGuard(count.clone())
    }
}

impl Drop for CountGuard {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Release);
    }
}

impl Bots {
    /// Costs nothing until a bot first moves.
    pub fn new(data_dir: &Path) -> Bots {
        Bots {
            engine: Arc::new(Engine::with_tables(data_dir.join("tables"))),
            pool: OnceLock::new(),
            next_build: ByVariant::from_fn(|_| Arc::new(Mutex::new(Some(Instant::now())))),
            tables_building: Arc::default(),
            queued: Arc::default(),
            masters: Arc::default(),
        }
    }

    #[cfg(test)]
    pub fn without_tables() -> Bots {
        Bots { engine: Arc::default(), ..Bots::new(Path::new("")) }
    }

    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// Whether every one of the bots' threads has work.
    pub fn are_busy(&self) -> bool {
        self.queued() >= threads()
    }

    pub fn are_preparing_tables(&self) -> bool {
        self.tables_building.load(Ordering::Acquire) > 0
    }

    /// How many bots are thinking or waiting to.
    pub fn queued(&self) -> usize {
        self.queued.load(Ordering::Relaxed)
    }

    /// The bot's move, or `None` if it failed to think.
    pub async fn choose(&self, bot: Bot, position: Position) -> Option<Pit> {
        let due = Instant::now() + TIME_TO_MOVE;
        let master = (bot == Bot::MASTER).then(|| {
            self.prepare_tables(position.variant());
            CountGuard::new(&self.masters)
        });
        let (engine, masters, queued) = (self.engine.clone(), self.masters.clone(), CountGuard::new(&self.queued));
        let (reply, answer) = oneshot::channel();
        self.pool()?.spawn_fifo(move || {
            let began = Instant::now();
            let left = due.saturating_duration_since(began);
            let stopped = Cell::new(false);
            let pit = engine.choose_for(bot.0, &position, &mut rand::rng(), &|| {
                stopped.set(
                    stopped.get() || began.elapsed() >= thinking_time(left, masters.load(Ordering::Relaxed), threads()),
                );
                stopped.get()
            });
            drop((queued, master));
            let _ = reply.send(pit);
        });
        let pit = answer.await.ok().flatten();
        tokio::time::sleep_until(due.into()).await;
        pit
    }

    /// Has the endgame tables built in the background, unless they are. The engine manages without them meanwhile.
    pub fn prepare_tables(&self, variant: Variant) {
        self.prepare_tables_at(variant, Instant::now());
    }

    fn prepare_tables_at(&self, variant: Variant, now: Instant) {
        let next_try = self.next_build[variant].clone();
        match next_try.lock().as_mut() {
            Some(at) if *at <= now => *at = now + BUILD_AGAIN_AFTER,
            _ => return,
        }
        let (engine, building) = (self.engine.clone(), CountGuard::new(&self.tables_building));
        tokio::task::spawn_blocking(move || {
            lower_thread_priority();
            match engine.prepare_tables(variant) {
                Ok(()) => *next_try.lock() = None,
                Err(error) => tracing::warn!(%error, %variant, "cannot build the endgame tables; will try again"),
            }
            drop(building);
        });
    }

    fn pool(&self) -> Option<&ThreadPool> {
        let build = || {
            ThreadPoolBuilder::new()
                .num_threads(threads())
                .thread_name(|number| format!("bot-{number}"))
                .start_handler(|_| lower_thread_priority())
                .panic_handler(|_| tracing::error!("a bot panicked"))
                .build()
                .inspect_err(|error| tracing::error!(%error, "cannot start the bots' threads"))
        };
        self.pool.get_or_init(|| build().ok()).as_ref()
    }
}

/// How long Master may think with `left` until its move is due: an equal part of the threads' time.
fn thinking_time(left: Duration, masters: usize, threads: usize) -> Duration {
    (TIME_TO_MOVE * threads as u32 / masters.max(1) as u32).min(left).max(MIN_THINKING_TIME)
}

fn threads() -> usize {
    // Counting the cores reads several files, and the coach asks thousands of times a second.
    static THREADS: LazyLock<usize> = LazyLock::new(|| (cores() / 2).max(1));
    *THREADS
}

/// Lowers this thread's priority, where the system can do that for one thread.
pub fn lower_thread_priority() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::setpriority_process(Some(rustix::thread::gettid()), 10);
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;
    use mangala_engine::Seat;

    use super::*;

    #[test]
    fn masters_share_the_threads_and_none_goes_without() {
        let ms = Duration::from_millis;
        assert_eq!(thinking_time(ms(340), 2, 2), ms(340));
        assert_eq!(thinking_time(ms(340), 10, 2), ms(70));
        assert_eq!(thinking_time(ms(30), 10, 2), ms(30));
        assert_eq!(thinking_time(ms(0), 1000, 1), MIN_THINKING_TIME);
    }

    #[tokio::test]
    async fn a_table_that_could_not_be_built_is_tried_again_after_a_pause() {
        let folder = tempfile::tempdir().unwrap();
        let (bots, obstacle, now) = (Bots::new(folder.path()), folder.path().join("tables"), Instant::now());
        let is_built_at = async |now| {
            bots.prepare_tables_at(Variant::Kalah, now);
            while bots.are_preparing_tables() {
                tokio::time::sleep(Duration::from_millis(20)).await;
            }
            bots.engine.open_tables(Variant::Kalah)
        };
        std::fs::write(&obstacle, "").unwrap();
        assert!(!is_built_at(now).await);
        std::fs::remove_file(&obstacle).unwrap();
        assert!(!is_built_at(now + BUILD_AGAIN_AFTER / 2).await);
        assert!(is_built_at(now + BUILD_AGAIN_AFTER).await);
    }

    #[tokio::test]
    async fn a_search_that_nobody_waits_for_still_leaves_the_queue() {
        let (bots, start) = (Bots::without_tables(), Position::start(Variant::Kalah, Seat::Zero));
        assert_eq!(bots.choose(Bot::MASTER, start).now_or_never(), None);
        assert_eq!(bots.choose(Bot::MASTER, start).await.map(Pit::number), Some(3));
        let emptied = async {
            while bots.queued() + bots.masters.load(Ordering::Relaxed) > 0 {
                tokio::task::yield_now().await;
            }
        };
        tokio::time::timeout(Duration::from_secs(30), emptied).await.unwrap();
    }
}
