//! Advice on one position, for the analysis board and for hints. It has its own lane, so no review holds it up.

use std::sync::Arc;
use std::time::{Duration, Instant};

use mangala_engine::coach::Advice;
use mangala_engine::{Position, after_nodes};
use mangala_protocol::Refusal;
use tokio::sync::watch;

use super::work_queue::Lane;
use crate::base::config::cores;
use crate::services::bots::Bots;

const QUEUE: usize = 64;
/// The first look, and the least that any answer gets: some hundredths of a second.
const GLANCE_NODES: u64 = 30_000;

pub struct Positions {
    bots: Arc<Bots>,
    lane: Arc<Lane>,
}

impl Positions {
    pub fn new(bots: Arc<Bots>) -> Positions {
        let games = bots.clone();
        Positions { bots, lane: Lane::new(QUEUE, cores().div_ceil(4), move || games.are_busy()) }
    }

    /// Sends a glance, then the best that can be had `within` this long. It stops early once nobody listens.
    pub fn advise(&self, position: Position, within: Duration) -> Result<watch::Receiver<Option<Advice>>, Refusal> {
        let (place, bots) = (self.lane.enter()?, self.bots.clone());
        bots.want_tables(position.variant());
        Ok(place.run(None, move |place, results| {
            let mut analyst = bots.engine().analyst(position.variant());
            let glance = analyst.values(&position, &after_nodes(GLANCE_NODES));
            results.send_replace(Advice::new(&position, &glance));
            let is_due = place.stop(place.due(Instant::now(), within), GLANCE_NODES);
            let values = analyst.values(&position, &|| results.is_closed() || is_due());
            results.send_replace(Advice::new(&position, &values));
        }))
    }
}
