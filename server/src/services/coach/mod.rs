//! Reviews, analysis and hints: who may have them, and where they are worked out.

mod positions;
mod reviews;
mod work_queue;

use std::sync::Arc;

pub use super::fair_play::{may_act, may_start};
use positions::Positions;
use reviews::Reviews;

use crate::services::bots::Bots;
use crate::store::Store;

/// It costs nothing until it is first asked something.
pub struct Coach {
    pub reviews: Arc<Reviews>,
    pub positions: Positions,
}

impl Coach {
    pub fn new(store: Arc<Store>, bots: &Arc<Bots>) -> Coach {
        Coach { reviews: Reviews::new(store, bots.clone()), positions: Positions::new(bots.clone()) }
    }
}
