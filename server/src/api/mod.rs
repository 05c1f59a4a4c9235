//! What every request and socket shares.

pub mod http;
pub mod ws;

use std::sync::Arc;

use mangala_protocol::{ErrorCode, GameRecord, Lobby, Refusal};
use mangala_static::Site;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::api::ws::Peers;
use crate::base::config::{Config, Switch};
use crate::base::limits::Limits;
use crate::base::single_flight::Fresh;
use crate::model::room::Game;
use crate::services::bots::Bots;
use crate::services::coach::Coach;
use crate::services::matchmaking::Matchmaker;
use crate::services::rooms::Rooms;
use crate::services::tournaments::Arbiter;
use crate::store::{self, Store};

pub struct App {
    pub config: Config,
    /// Where other devices on the network can reach this server, if they can.
    pub network_url: Option<String>,
    pub site: Site,
    pub store: Arc<Store>,
    pub rooms: Arc<Rooms>,
    pub matchmaker: Matchmaker,
    pub lobby: Fresh<store::Result<Lobby>>,
    pub arbiter: Arc<Arbiter>,
    pub bots: Arc<Bots>,
    pub coach: Coach,
    pub peers: Peers,
    pub limits: Limits,
    pub stopping: CancellationToken,
    /// The connections and sockets that a shutdown waits for.
    pub connections: TaskTracker,
}

impl App {
    pub async fn open(config: Config, network_url: Option<String>) -> anyhow::Result<App> {
        let data_dir = config.data_dir.path()?;
        let store = Arc::new(match &config.database_url {
            Some(url) => Store::open_postgres(url).await?,
            None => Store::open_sqlite(&data_dir)?,
        });
        let bots = Arc::new(Bots::new(&data_dir));
        let rooms = Rooms::new(store.clone(), bots.clone());
        Ok(App {
            network_url,
            site: Site::new(config.public_url.clone()),
            matchmaker: Matchmaker::new(&store, rooms.clone(), &config),
            lobby: Fresh::default(),
            arbiter: Arbiter::new(store.clone(), rooms.clone()),
            coach: Coach::new(store.clone(), &bots),
            store,
            rooms,
            bots,
            peers: Peers::default(),
            limits: Limits::new(config.limits == Switch::On),
            stopping: CancellationToken::new(),
            connections: TaskTracker::new(),
            config,
        })
    }

    /// The game that a client names.
    pub async fn game(&self, id: &str) -> Result<(GameRecord, Game), Refusal> {
        let not_found = || Refusal::new(ErrorCode::GameNotFound, "there is no such game; check the link");
        self.store.game(id.parse().map_err(|_| not_found())?).await?.ok_or_else(not_found)
    }
}
