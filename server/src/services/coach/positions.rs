//! Advice on one position, for the analysis board and for hints. It has its own queue, so no review holds it up.

use std::sync::Arc;
use std::time::{Duration, Instant};

use mangala_engine::coach::{Advice, Idea};
use mangala_engine::{Position, after_nodes};
use mangala_protocol::{IdeaView, Refusal};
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

/// What is known of a position so far.
#[derive(Clone, Default)]
pub struct Counsel {
    pub advice: Option<Advice>,
    /// It comes with the last advice.
    pub idea: Option<IdeaView>,
}

impl Positions {
    pub fn new(bots: Arc<Bots>) -> Positions {
        let games = bots.clone();
        Positions { bots, queue: WorkQueue::new(QUEUE_CAPACITY, cores().div_ceil(4), move || games.are_busy()) }
    }

    /// Sends a quick first answer, then the best that can be had `within` this long. It stops early once nobody listens.
    pub fn advise(&self, position: Position, within: Duration) -> Result<watch::Receiver<Counsel>, Refusal> {
        let (entry, bots) = (self.queue.enter()?, self.bots.clone());
        bots.prepare_tables(position.variant());
        Ok(entry.run(Counsel::default(), move |entry, results| {
            let mut analyst = bots.engine().analyst(position.variant());
            let first_pass = analyst.values(&position, &after_nodes(FIRST_PASS_NODES));
            results.send_replace(Counsel { advice: Advice::new(&position, &first_pass), idea: None });
            let is_due = entry.stop(entry.due(Instant::now(), within), FIRST_PASS_NODES);
            let values = analyst.values(&position, &|| results.is_closed() || is_due());
            let best = values.first().filter(|_| !results.is_closed());
            let idea = best.and_then(|best| Idea::find(&mut analyst, &position, best.pit));
            results
                .send_replace(Counsel { advice: Advice::new(&position, &values), idea: idea.as_ref().map(Into::into) });
        }))
    }
}
