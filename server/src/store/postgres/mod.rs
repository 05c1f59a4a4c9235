//! The shared database, as one node of a cluster uses it.

mod address;
mod client;
mod clock;
mod import;
mod primary;
mod schema;
mod tls;
mod values;
mod writer;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use futures_util::future::join_all;
use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::sync::{mpsc, oneshot};

use address::Address;
use client::{Connection, QueryError};
pub use client::{Listener, ReconnectingClient};
use clock::Clock;
pub use import::import;

use super::damage::sound_rows;
use super::sql::{Row, decode};
use super::{Param, Result, Statement, StoreError, ToParam, Write, sql};
use crate::base::single_flight::SingleFlight;
use crate::model::time::SiteTime;

const READERS: usize = 3;
const TIME_TO_CONNECT: Duration = Duration::from_secs(10);
/// The wait between tries while the database is unreachable.
const PAUSE: Duration = Duration::from_millis(50);

/// Identifies a node until its process ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NodeId(pub i64);

impl ToParam for NodeId {
    fn to_param(&self) -> Param {
        Param::Integer(self.0)
    }
}

pub struct Postgres {
    address: Arc<Address>,
    shared: Arc<Shared>,
    writes: mpsc::UnboundedSender<writer::Job>,
    readers: [ReconnectingClient; READERS],
    page_reader: ReconnectingClient,
    reads: AtomicUsize,
    heartbeats: SingleFlight<Result<()>>,
}

/// The state that the writer's task shares.
struct Shared {
    node: NodeId,
    clock: Mutex<Clock>,
    /// Heartbeats take turns with commits here, so a node is up exactly when it can commit.
    writing: tokio::sync::Mutex<ReconnectingClient>,
    /// The database has turned down a write since the last heartbeat, as when its disk is full.
    refused: AtomicBool,
}

impl Shared {
    fn time(&self) -> SiteTime {
        self.clock.lock().time(Instant::now())
    }
}

async fn connect(address: &Address) -> anyhow::Result<Connection> {
    let connecting = tokio::time::timeout(TIME_TO_CONNECT, Connection::open(address, None));
    Ok(connecting.await.map_err(|_| anyhow!("it does not answer"))??)
}

impl Postgres {
    pub async fn open(url: &str) -> anyhow::Result<Postgres> {
        let address = Arc::new(Address::parse(url)?);
        Postgres::join(&address).await.with_context(|| format!("cannot use the database at {}", address.place()))
    }

    async fn join(address: &Arc<Address>) -> anyhow::Result<Postgres> {
        let mut connection = connect(address).await?;
        let transaction = connection.client.transaction().await?;
        schema::migrate(&transaction).await?;
        transaction.commit().await?;

        let node = NodeId(rand::random_range(0..i64::MAX));
        let (clock, writing) = (Mutex::new(Clock::new(Instant::now())), ReconnectingClient::new(address, None).into());
        let shared = Arc::new(Shared { node, clock, writing, refused: AtomicBool::new(false) });
        let (writes, queue) = mpsc::unbounded_channel();
        tokio::spawn(writer::run(shared.clone(), queue));
        let postgres = Postgres {
            shared,
            writes,
            readers: std::array::from_fn(|_| ReconnectingClient::new(address, None)),
            page_reader: ReconnectingClient::new(address, None),
            reads: AtomicUsize::new(0),
            heartbeats: SingleFlight::default(),
            address: address.clone(),
        };
        let started = Instant::now();
        while let Err(error) = postgres.heartbeat().await {
            anyhow::ensure!(started.elapsed() < TIME_TO_CONNECT, error);
            tokio::time::sleep(PAUSE).await;
        }
        Ok(postgres)
    }

    pub fn node(&self) -> NodeId {
        self.shared.node
    }

    /// A further connection to the same database, for notifications.
    pub fn client(&self, listener: Option<Listener>) -> ReconnectingClient {
        ReconnectingClient::new(&self.address, listener)
    }

    pub fn time(&self) -> SiteTime {
        self.shared.time()
    }

    pub fn allows_clean_ups(&self) -> bool {
        self.shared.clock.lock().allows_clean_ups()
    }

    pub fn is_up(&self) -> bool {
        self.shared.clock.lock().is_up(Instant::now())
    }

    /// Waits until the node is down, or has been since this was called.
    pub async fn wait_until_cut_off(&self) {
        let cut_offs = self.shared.clock.lock().cut_offs;
        loop {
            let up_until = {
                let clock = self.shared.clock.lock();
                (clock.cut_offs == cut_offs && clock.is_up(Instant::now())).then_some(clock.up_until)
            };
            let Some(up_until) = up_until else { return };
            tokio::time::sleep_until(up_until.into()).await;
        }
    }

    pub async fn heartbeat(&self) -> Result<()> {
        let beating = self.heartbeats.since(Instant::now(), self.send_heartbeat());
        if self.is_up() { self.while_up(beating).await } else { beating.await }
    }

    async fn send_heartbeat(&self) -> Result<()> {
        let client = self.shared.writing.lock().await;
        if !self.is_up() {
            // Whatever cut the node off may have killed these without a sign, and each would cost a player a timeout.
            join_all(self.readers.iter().chain([&self.page_reader]).map(ReconnectingClient::disconnect)).await;
        }
        let (sent, refused) = (Instant::now(), self.shared.refused.load(Relaxed));
        let rows = client.query(&sql!("SELECT * FROM pulse(?1, ?2, ?3)", self.node(), !self.is_up(), refused)).await?;
        for (now, up_since) in decode(rows)? {
            self.shared.clock.lock().heartbeat(SiteTime { now, up_since }, sent, Instant::now());
        }
        self.shared.refused.store(false, Relaxed);
        Ok(())
    }

    /// If the node is cut off meanwhile, the write may yet have been made; but then no socket is left to be misled.
    pub(super) async fn write(&self, write: Write) -> Result<()> {
        self.while_up(async {
            let (reply, answer) = oneshot::channel();
            // If the writer is gone, so is `reply`.
            let _ = self.writes.send((write, reply));
            answer.await.unwrap_or_else(|_| Err(StoreError::Unavailable("its writer has stopped".into())))
        })
        .await
    }

    /// Tries for a few seconds, so that a quick restart of the database goes unnoticed.
    pub(super) async fn read(&self, query: Statement) -> Result<Vec<Row>> {
        let give_up_at = Instant::now() + Duration::from_secs(3);
        self.while_up(async {
            loop {
                let next = || &self.readers[self.reads.fetch_add(1, Relaxed) % READERS];
                let reader = if query.is_for_page { &self.page_reader } else { next() };
                match reader.query(&query).await {
                    Err(QueryError::Lost(_) | QueryError::Busy(_)) if Instant::now() < give_up_at => {}
                    outcome => return Ok(outcome?),
                }
                tokio::time::sleep(PAUSE).await;
            }
        })
        .await
    }

    pub async fn select<T: DeserializeOwned>(&self, query: Statement) -> Result<Vec<T>> {
        Ok(sound_rows(query.sql, self.read(query).await?))
    }

    pub async fn execute(&self, statements: Vec<Statement>) -> Result<()> {
        self.write(Write { statements, room: None, decided_at: self.time().now }).await
    }

    async fn while_up<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
        tokio::select! {
            biased;
            () = self.wait_until_cut_off() => Err(StoreError::Unavailable("this node is cut off from it".into())),
            outcome = work => outcome,
        }
    }
}

/// A connection for a command, which doesn't become one of the site's nodes.
pub async fn open_beside_nodes(url: &str) -> anyhow::Result<client::Connection> {
    let address = Address::parse(url)?;
    let open = async {
        let mut connection = connect(&address).await?;
        let transaction = connection.client.transaction().await?;
        schema::migrate(&transaction).await?;
        transaction.commit().await?;
        anyhow::Ok(connection)
    };
    open.await.with_context(|| format!("cannot use the database at {}", address.place()))
}
