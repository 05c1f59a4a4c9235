//! A load generator: real games through real sockets, with every frame checked against the engine.
//!
//! A move's delay is counted from when it was due, not from when it was sent, so a server that stalls is charged for
//! every move that it held up.

mod delays;
mod link;
mod player;
mod script;

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use futures_util::{StreamExt, TryStreamExt, stream};
use mangala_engine::{Rung, Variant};
use parking_lot::Mutex;
use serde_json::json;
use tokio::time::{Instant, sleep, sleep_until};

pub use delays::{Delays, Percentiles, Wait};
use player::{Player, Stay};
use script::Script;

use crate::{PATIENCE, request};

const OPENING_AT_ONCE: usize = 100;

/// A crowd of players on one site. They play on in the background until it is dropped.
pub struct Load(Arc<Run>);

/// What the players share.
struct Run {
    nodes: Vec<SocketAddr>,
    /// Whether a lost socket or `unavailable` is something to get over, rather than a failure.
    expects_faults: bool,
    arrivals: AtomicUsize,
    rooms: Mutex<HashMap<String, Arc<Mutex<Script>>>>,
    delays: Mutex<Delays>,
    /// Players who have yet to see a move that was due after the measurement.
    unfinished: AtomicUsize,
    /// The first thing that went wrong.
    failure: OnceLock<String>,
    tasks: Mutex<tokio::task::JoinSet<()>>,
}

/// What the stored games were found to hold.
#[derive(Debug, Default)]
pub struct Audit {
    pub games: usize,
    pub moves: usize,
}

impl Load {
    /// Players take the nodes in turn, so a game's two are on different ones. Any refusal or lost socket is a failure.
    pub fn new(nodes: &[SocketAddr]) -> Load {
        Load::on(nodes, false)
    }

    /// As [`Load::new`], but players try again, and move on to the next node, as a page does.
    pub fn through_faults(nodes: &[SocketAddr]) -> Load {
        Load::on(nodes, true)
    }

    fn on(nodes: &[SocketAddr], expects_faults: bool) -> Load {
        Load(Arc::new(Run {
            nodes: nodes.to_vec(),
            expects_faults,
            arrivals: AtomicUsize::new(0),
            rooms: Mutex::default(),
            delays: Mutex::default(),
            unfinished: AtomicUsize::new(0),
            failure: OnceLock::new(),
            tasks: Mutex::default(),
        }))
    }

    /// Opens games between people, each with a move every `pace` (zero is flat out), and returns their rooms.
    pub async fn games(&self, count: usize, pace: Duration) -> Result<Vec<String>> {
        several(count, async || {
            let (room, players) = self.0.pair(pace).await?;
            players.into_iter().for_each(|player| self.0.keep_playing(player));
            Ok(room)
        })
        .await
    }

    pub async fn spectators(&self, count: usize, room: &str) -> Result<()> {
        self.enter(count, json!({ "type": "join", "room": room }), Duration::ZERO).await
    }

    pub async fn against_bots(&self, count: usize, rung: Rung, pace: Duration) -> Result<()> {
        self.enter(count, json!({ "type": "play_rung", "variant": Variant::Mangala, "rung": rung }), pace).await
    }

    /// Connects an even number of players, who all search within `span` and then play whoever they are given.
    /// The `request` is `seek` or `keep_seeking`.
    pub async fn searches(&self, request: &str, count: usize, span: Duration, pace: Duration) -> Result<()> {
        let players = several(count, async || Player::arrive(&self.0, self.0.next_nodes(1), pace).await).await?;
        let (start, seek) = (Instant::now(), &json!({ "type": request, "variant": Variant::Mangala }));
        let searches = players.into_iter().enumerate().map(async |(nth, mut player)| {
            let due = start + span.mul_f64(nth as f64 / count as f64);
            sleep_until(due).await;
            player.enter(seek).await?;
            self.0.delays.lock().record(Wait::Pairing, due);
            self.0.keep_playing(player);
            Ok(())
        });
        stream::FuturesUnordered::from_iter(searches).try_collect().await
    }

    /// Two newcomers play for up to `plies` and leave, whether or not their game is over. Nothing is kept of them.
    pub async fn visit(&self, plies: u32, pace: Duration) -> Result<()> {
        let (room, [mut host, mut guest]) = self.0.pair(pace).await?;
        tokio::try_join!(host.play(Stay::Plies(plies)), guest.play(Stay::Plies(plies)))?;
        let script = self.0.rooms.lock().remove(&room).context("the room has no script")?;
        self.0.audit(&script, &mut Audit::default()).await
    }

    /// The delays of all that falls due while `meanwhile` runs, however late it arrives. Every game must then go on.
    pub async fn measure(&self, meanwhile: impl Future<Output = Result<()>>) -> Result<Delays> {
        self.0.delays.lock().open();
        meanwhile.await?;
        self.0.delays.lock().close();
        self.until(|| self.0.unfinished.load(Relaxed) == 0).await.context("not every game went on")?;
        Ok(self.0.delays.lock().clone())
    }

    /// Waits until this many more moves have been seen.
    pub async fn progress(&self, moves: usize) -> Result<()> {
        let seen = || self.0.rooms.lock().values().map(|script| script.lock().moves_seen()).sum::<usize>();
        let goal = seen() + moves;
        self.until(|| seen() >= goal).await.context("play has stopped")
    }

    /// Sends the players home, and checks that every move and result that any of them saw is in the stored games.
    pub async fn audit(self) -> Result<Audit> {
        self.0.tasks.lock().abort_all();
        let (scripts, mut audit) = (std::mem::take(&mut *self.0.rooms.lock()), Audit::default());
        for script in scripts.values() {
            self.0.audit(script, &mut audit).await?;
        }
        self.0.failure.get().map_or(Ok(audit), |failure| bail!("{failure}"))
    }

    async fn until(&self, done: impl Fn() -> bool) -> Result<()> {
        let give_up = Instant::now() + 2 * PATIENCE;
        while self.0.failure.get().is_none() && !done() {
            ensure!(Instant::now() < give_up, "gave up waiting");
            sleep(Duration::from_millis(20)).await;
        }
        self.0.failure.get().map_or(Ok(()), |failure| bail!("{failure}"))
    }

    async fn enter(&self, count: usize, request: serde_json::Value, pace: Duration) -> Result<()> {
        let one = async || {
            let mut player = Player::arrive(&self.0, self.0.next_nodes(1), pace).await?;
            player.enter(&request).await?;
            self.0.keep_playing(player);
            Ok(())
        };
        several(count, one).await.map(drop)
    }
}

impl Drop for Load {
    fn drop(&mut self) {
        self.0.tasks.lock().abort_all();
    }
}

impl Run {
    /// The first of `count` places in the rotation.
    fn next_nodes(&self, count: usize) -> usize {
        self.arrivals.fetch_add(count, Relaxed)
    }

    async fn pair(self: &Arc<Run>, pace: Duration) -> Result<(String, [Player; 2])> {
        let node = self.next_nodes(2);
        let (mut host, mut guest) =
            tokio::try_join!(Player::arrive(self, node, pace), Player::arrive(self, node + 1, pace))?;
        let room = host.enter(&json!({ "type": "create_room", "variant": Variant::Mangala })).await?;
        guest.enter(&json!({ "type": "join", "room": room })).await?;
        Ok((room, [host, guest]))
    }

    fn keep_playing(self: &Arc<Run>, mut player: Player) {
        let run = self.clone();
        self.unfinished.fetch_add(1, Relaxed);
        self.tasks.lock().spawn(async move {
            let playing = async {
                player.play(Stay::PastMeasurement).await?;
                run.unfinished.fetch_sub(1, Relaxed);
                player.play(Stay::Always).await
            };
            if let Err(error) = playing.await {
                run.failure.get_or_init(|| format!("{error:#}"));
            }
        });
    }

    async fn audit(&self, script: &Mutex<Script>, audit: &mut Audit) -> Result<()> {
        let rounds = script.lock().rounds.clone();
        for round in rounds {
            let node = self.nodes[audit.games % self.nodes.len()];
            let reply = request(node, "GET", &format!("/api/games/{}", round.game), &[], b"").await;
            ensure!(reply.status == 200, "game {} was seen, but now: {}", round.game, reply.body);
            audit.moves += round.check_stored(&reply.json()).with_context(|| format!("stored: {}", reply.body))?;
            audit.games += 1;
        }
        Ok(())
    }
}

async fn several<T>(count: usize, one: impl AsyncFn() -> Result<T>) -> Result<Vec<T>> {
    stream::iter(0..count).map(|_| one()).buffer_unordered(OPENING_AT_ONCE).try_collect().await
}
