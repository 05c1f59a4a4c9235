//! The shared database, as one node of a cluster uses it.

mod address;
mod clock;
mod import;
mod link;
mod neighbours;
mod notifications;
mod schema;
mod searches;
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
use clock::Clock;
pub use import::import;
use link::{Connection, Fault, Link};
pub use neighbours::{Followed, Letter, Visitors};
pub use notifications::Hint;
use notifications::Hints;
pub use searches::{Ending, OpenSearch, Ticket};

use super::sql::{Row, decode};
use super::{Result, Statement, StoreError, Write, sql};
use crate::base::single_flight::Fresh;
use crate::model::time::SiteTime;

const READERS: usize = 3;
const TIME_TO_CONNECT: Duration = Duration::from_secs(10);
/// Between tries, while the database is away.
const PAUSE: Duration = Duration::from_millis(50);

/// One run of one node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NodeId(pub i64);

pub struct Postgres {
    shared: Arc<Shared>,
    writes: mpsc::UnboundedSender<writer::Job>,
    readers: [Link; READERS],
    reads: AtomicUsize,
    pulses: Fresh<Result<()>>,
    hints: Hints,
}

/// What the writer's task needs too.
struct Shared {
    node: NodeId,
    clock: Mutex<Clock>,
    /// Pulses take turns with commits here, so a node is up exactly when it can commit.
    writing: tokio::sync::Mutex<Link>,
    /// The database has turned down a write since the last pulse, as when its disk is full.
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
        let (clock, writing) = (Mutex::new(Clock::new(Instant::now())), Link::new(address, None).into());
        let shared = Arc::new(Shared { node, clock, writing, refused: AtomicBool::new(false) });
        let (writes, queue) = mpsc::unbounded_channel();
        tokio::spawn(writer::run(shared.clone(), queue));
        let postgres = Postgres {
            shared,
            writes,
            readers: std::array::from_fn(|_| Link::new(address, None)),
            reads: AtomicUsize::new(0),
            pulses: Fresh::default(),
            hints: Hints::start(address, node),
        };
        let started = Instant::now();
        while let Err(error) = postgres.pulse().await {
            anyhow::ensure!(started.elapsed() < TIME_TO_CONNECT, error);
            tokio::time::sleep(PAUSE).await;
        }
        postgres.hints.keep_listening().await;
        Ok(postgres)
    }

    pub fn node(&self) -> NodeId {
        self.shared.node
    }

    pub fn time(&self) -> SiteTime {
        self.shared.time()
    }

    pub fn is_up(&self) -> bool {
        self.shared.clock.lock().is_up(Instant::now())
    }

    /// Waits until the node is down, or has been since this was called.
    pub async fn lapse(&self) {
        let lapses = self.shared.clock.lock().lapses;
        loop {
            let up_until = {
                let clock = self.shared.clock.lock();
                (clock.lapses == lapses && clock.is_up(Instant::now())).then_some(clock.up_until)
            };
            let Some(up_until) = up_until else { return };
            tokio::time::sleep_until(up_until.into()).await;
        }
    }

    pub async fn pulse(&self) -> Result<()> {
        let pulsing = self.pulses.since(Instant::now(), self.pulse_now());
        if self.is_up() { self.while_up(pulsing).await } else { pulsing.await }
    }

    async fn pulse_now(&self) -> Result<()> {
        let link = self.shared.writing.lock().await;
        if !self.is_up() {
            // Whatever cut the node off may have killed these without a sign, and each would cost a player a timeout.
            join_all(self.readers.iter().map(Link::hang_up)).await;
        }
        let (sent, refused) = (Instant::now(), self.shared.refused.load(Relaxed));
        let rows = link.query(&sql!("SELECT * FROM pulse(?1, ?2, ?3)", self.node(), !self.is_up(), refused)).await?;
        for (now, up_since) in decode(rows)? {
            self.shared.clock.lock().pulse(SiteTime { now, up_since }, sent, Instant::now());
        }
        self.shared.refused.store(false, Relaxed);
        Ok(())
    }

    /// If the node lapses meanwhile, the write may yet have been made; but then no socket is left to be misled.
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
                match self.readers[self.reads.fetch_add(1, Relaxed) % READERS].query(&query).await {
                    Err(Fault::Lost(_) | Fault::Busy(_)) if Instant::now() < give_up_at => {}
                    outcome => return Ok(outcome?),
                }
                tokio::time::sleep(PAUSE).await;
            }
        })
        .await
    }

    async fn select<T: DeserializeOwned>(&self, query: Statement) -> Result<Vec<T>> {
        decode(self.read(query).await?)
    }

    async fn execute(&self, statements: Vec<Statement>) -> Result<()> {
        self.write(Write { statements, room: None, decided_at: self.time().now }).await
    }

    async fn while_up<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
        tokio::select! {
            biased;
            () = self.lapse() => Err(StoreError::Unavailable("this node is cut off from it".into())),
            outcome = work => outcome,
        }
    }
}
