//! Advice on one position, for the analysis board and for hints. It has its own queue, so no review holds it up.

use std::sync::Arc;
use std::time::{Duration, Instant};

use mangala_engine::coach::Advice;
use mangala_engine::{Position, after_nodes};
use mangala_protocol::Refusal;
use tokio::sync::watch;

use super::work_queue::WorkQueue;
use crate::base::config::cores;
use crate::services::bots::Bots;

const QUEUE_CAPACITY: usize = 64;
/// The size of the first search, and the least that any answer gets: some hundredths of a second.
const FIRST_PASS_NODES: u64 = 30_000;

pub struct Positions {
    bots: Arc<Bots>,
    queue: Arc<WorkQueue>,
}

impl Positions {
    pub fn new(bots: Arc<Bots>) -> Positions {
        let games = bots.clone();
        Positions { bots, queue: WorkQueue::new(QUEUE_CAPACITY, cores().div_ceil(4), move || games.are_busy()) }
    }

    /// Sends a quick first answer, then the best that can be had `within` this long. It stops early once nobody listens.
    pub fn advise(&self, position: Position, within: Duration) -> Result<watch::Receiver<Option<Advice>>, Refusal> {
        let (entry, bots) = (self.queue.enter()?, self.bots.clone());
        bots.prepare_tables(position.variant());
        Ok(entry.run(None, move |entry, results| {
            let mut analyst = bots.engine().analyst(position.variant());
            let first_pass = analyst.values(&position, &after_nodes(FIRST_PASS_NODES));
            results.send_replace(Advice::new(&position, &first_pass));
            let is_due = entry.stop(entry.due(Instant::now(), within), FIRST_PASS_NODES);
            let values = analyst.values(&position, &|| results.is_closed() || is_due());
            results.send_replace(Advice::new(&position, &values));
        }))
    }
}
