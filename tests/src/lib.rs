//! The real binary on a port of its own, and a small client, so that tests read as stories.

// It needs signals and Unix users. Elsewhere it is empty, so that the workspace still builds.
#![cfg(unix)]

pub mod class;
mod client;
pub mod disk;
mod faketime;
mod host;
mod http;
pub mod learner;
pub mod load;
mod nginx;
mod postgres;
mod push_service;
mod relay;
pub mod release;
mod server;
mod table;
pub mod tournament;
mod usage;

use std::time::Duration;

pub use client::Client;
pub use faketime::Faketime;
pub use host::Host;
pub use http::{Reply, request};
pub use nginx::Nginx;
pub use postgres::Postgres;
pub use push_service::{PushService, Pushed, pushes_become};
pub use relay::{Loss, Relay};
pub use server::{Server, binary};
pub use table::Table;
pub use usage::Usage;

/// How long a test waits for something that should happen at once. It is no speed target.
pub const PATIENCE: Duration = Duration::from_secs(30);

/// Asks until there is an answer, for what no frame announces.
pub async fn eventually<T>(what: &str, mut ask: impl AsyncFnMut() -> Option<T>) -> T {
    let asking = async {
        loop {
            match ask().await {
                Some(answer) => return answer,
                None => tokio::time::sleep(Duration::from_millis(50)).await,
            }
        }
    };
    tokio::time::timeout(PATIENCE, asking).await.unwrap_or_else(|_| panic!("gave up waiting until {what}"))
}
