//! The Mangala game server.
//!
//! The modules are layers, and each imports only those before it: `model`, `base`, `store`, `cluster`, `services`,
//! `api`, `jobs`, `cli`. `docs/developers/architecture.md` says what belongs in each.

mod api;
mod base;
mod cli;
mod cluster;
mod jobs;
mod launch;
mod model;
mod server;
mod services;
mod store;

pub use base::config::Config;
pub use base::logs;
pub use launch::serve;
pub use server::Server;

/// The subcommands.
pub mod tools {
    pub use crate::cli::Tool;
}
