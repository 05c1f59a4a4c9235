//! HTTP and WebSocket. A handler parses its request, calls one service, and answers.

pub mod http;
pub mod metrics;
mod ws;

use std::sync::Arc;

use mangala_static::Site;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::services::{Services, privacy};

/// What every connection shares.
pub struct App {
    pub services: Arc<Services>,
    site: Site,
    pub stopping: CancellationToken,
    /// The connections and sockets that a shutdown waits for.
    pub connections: TaskTracker,
}

impl App {
    pub fn new(services: Arc<Services>) -> App {
        let config = &services.node.config;
        let site = Site::new(config.public_url.clone()).with_notice_values(privacy::notice_values(config));
        App { services, site, stopping: CancellationToken::new(), connections: TaskTracker::new() }
    }
}
