//! HTTP and WebSocket. A handler parses its request, calls one service, and answers.

pub mod http;
pub mod metrics;
mod ws;

use std::sync::Arc;

use mangala_static::Site;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::services::Services;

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
        let site = Site::new(services.node.config.public_url.clone());
        site.set_notice_values(services.node.notice.values());
        App { services, site, stopping: CancellationToken::new(), connections: TaskTracker::new() }
    }
}
