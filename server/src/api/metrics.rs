//! `GET /metrics` for Prometheus, on a port of its own.

use std::fs;
use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::get;
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::ConstCounter;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::info::Info;
use prometheus_client::registry::Registry;
use tokio::net::TcpListener;

use crate::base::metrics::METRICS;
use crate::services::Services;

pub async fn serve(services: Arc<Services>, listener: TcpListener) {
    let _ = axum::serve(listener, Router::new().route("/metrics", get(scrape)).with_state(services)).await;
}

async fn scrape(State(services): State<Arc<Services>>) -> impl IntoResponse {
    // Counting thousands of open files takes milliseconds, which the sockets' thread can't spare.
    let mut registry = tokio::task::spawn_blocking(process).await.unwrap_or_default();
    let site = registry.sub_registry_with_prefix("mangala");
    site.register("build", "This release", Info::new([("version", env!("CARGO_PKG_VERSION"))]));
    METRICS.register(site);
    for (name, help, value) in [
        ("store_up", "1 while the database can be written", services.node.store.is_up().into()),
        ("wal_bytes", "The size of SQLite's write-ahead log", services.node.store.log_bytes() as usize),
        ("sockets", "Open WebSockets", services.node.limits.open_sockets()),
        ("players_online", "Players with a socket open", services.node.peers.player_count()),
        ("rooms_in_memory", "Rooms that are in use on this node", services.rooms.in_memory_count()),
        ("bots_queued", "Bots thinking or waiting to", services.bots.queued()),
    ] {
        site.register(name, help, ConstGauge::new(value as i64));
    }
    let mut text = String::new();
    let _ = encode(&mut text, &registry);
    ([(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], text)
}

/// The usual `process_` metrics. Most come from Linux's `/proc`, and are left out elsewhere.
fn process() -> Registry {
    let number_after = |file, label| -> Option<f64> {
        fs::read_to_string(file).ok()?.split(label).nth(1)?.split_whitespace().next()?.parse().ok()
    };
    let resident = number_after("/proc/self/status", "VmRSS:").map(|kib| kib * 1024.0);
    let open_files = fs::read_dir("/proc/self/fd").ok().map(|files| files.count() as f64);
    let mut registry = Registry::default();
    for (name, help, value) in [
        ("process_start_time_seconds", "Since 1970", Some(METRICS.started.as_secs_f64())),
        ("process_resident_memory_bytes", "Memory in use", resident),
        ("process_open_fds", "Open files and connections", open_files),
        ("process_max_fds", "The limit on those", number_after("/proc/self/limits", "Max open files")),
    ] {
        value.into_iter().for_each(|value| registry.register(name, help, ConstGauge::new(value)));
    }
    if let Some(seconds) = cpu_seconds() {
        registry.register("process_cpu_seconds", "User and system time", ConstCounter::new(seconds));
    }
    registry
}

fn cpu_seconds() -> Option<f64> {
    const TICKS_A_SECOND: f64 = 100.0;
    let stat = fs::read_to_string("/proc/self/stat").ok()?;
    let user_and_system = stat.rsplit(") ").next()?.split(' ').skip(11).take(2);
    Some(user_and_system.map(|ticks| ticks.parse::<f64>().ok()).sum::<Option<f64>>()? / TICKS_A_SECOND)
}
