//! Real nodes that share a real PostgreSQL.

mod classes;
mod clocks;
mod coach;
mod connecting;
mod damage;
mod faults;
mod identity;
mod me;
mod moving;
mod outages;
mod playing;
mod push;
mod ratings;
mod safety;
mod seeking;
mod starting;
mod tournaments;

use mangala_protocol::{GameRecord, RoomView};
use mangala_tests::{Postgres, Server, Table};
use serde_json::json;

fn node(database: &str, flags: &[&str]) -> Server {
    Server::start(&[&["--database-url", database], flags].concat())
}

/// A new site, whose nodes all start at the same moment.
fn nodes<const N: usize>(flags: &[&str]) -> [Server; N] {
    nodes_on(&Postgres::shared().create_database(), flags)
}

fn nodes_on<const N: usize>(database: &str, flags: &[&str]) -> [Server; N] {
    std::thread::scope(|scope| [(); N].map(|()| scope.spawn(|| node(database, flags))).map(|node| node.join().unwrap()))
}

/// A game with its host on one node and its guest on another.
async fn table(host: &Server, guest: &Server) -> Table {
    Table::between(host.player("Ayşe").await, guest.player("Can").await, json!({ "variant": "mangala" })).await
}

async fn stored(node: &Server, view: &RoomView) -> GameRecord {
    node.get(&format!("/api/games/{}", view.game.as_ref().unwrap())).await.json()
}

async fn health_becomes(node: &Server, status: u16) {
    let is_so = async || (node.get("/healthz").await.status == status).then_some(());
    mangala_tests::eventually(&format!("/healthz says {status}"), is_so).await;
}
