//! The use cases. Each takes a caller, applies its own limits and fair-play checks, and returns a value or a refusal.
//!
//! One whose answer must be in order with later frames, such as a room's state, sends it with [`Caller::answer`].

pub mod admin;
pub mod bots;
mod caller;
pub mod class_lists;
pub mod classes;
pub mod coach;
pub mod desktop;
mod fair_play;
pub mod games;
pub mod learning;
pub mod lobby;
pub mod matchmaking;
pub mod me;
pub mod players;
pub mod privacy;
pub mod push;
pub mod rooms;
pub mod tournaments;

use std::sync::Arc;

use mangala_protocol::{ErrorCode, Refusal};

pub use caller::Caller;

use crate::base::config::{Config, Switch};
use crate::base::limits::Limits;
use crate::base::network::Network;
use crate::base::peers::{Peer, Peers};
use crate::base::tally::Tally;
use crate::cluster::Cluster;
use crate::store::Store;
use admin::Admin;
use bots::Bots;
use class_lists::ClassLists;
use classes::Classes;
use coach::Coach;
use desktop::Desktop;
use games::Games;
use learning::Learning;
use lobby::Lobby;
use matchmaking::Matchmaking;
use me::{Me, MeFeed};
use players::Players;
use privacy::Notice;
use push::Push;
use rooms::Rooms;
use tournaments::Tournaments;

pub type Outcome<T = ()> = Result<T, Refusal>;

/// What the earlier layers give to every service.
pub struct Node {
    pub config: Config,
    pub limits: Limits,
    pub network: Network,
    pub notice: Notice,
    pub peers: Peers,
    pub store: Arc<Store>,
    pub cluster: Cluster,
    pub tally: Tally,
}

pub struct Services {
    pub node: Arc<Node>,
    pub admin: Admin,
    pub bots: Arc<Bots>,
    pub class_lists: ClassLists,
    pub classes: Classes,
    pub coach: Coach,
    pub desktop: Desktop,
    pub games: Games,
    pub learning: Learning,
    pub lobby: Lobby,
    pub matchmaking: Matchmaking,
    pub me: Me,
    pub players: Arc<Players>,
    pub push: Arc<Push>,
    pub rooms: Arc<Rooms>,
    pub tournaments: Arc<Tournaments>,
}

impl Node {
    pub async fn open(config: Config) -> anyhow::Result<Arc<Node>> {
        let store = Arc::new(match &config.database_url {
            Some(url) => Store::open_postgres(url).await?,
            None => Store::open_sqlite(&config.data_dir.path()?)?,
        });
        let (limits, cluster) = (Limits::new(config.limits == Switch::On), Cluster::join(store.clone()).await);
        let (network, notice) = (Network::new(config.listen), Notice::open(&config));
        let (peers, tally) = (Peers::default(), Tally::default());
        Ok(Arc::new(Node { config, limits, network, notice, peers, store, cluster, tally }))
    }

    /// Where other devices on the network can reach this server. A site with a public address doesn't give that away.
    pub fn network_url(&self) -> Option<String> {
        self.config.public_url.is_none().then(|| self.network.urls().into_iter().next())?
    }
}

impl Services {
    pub async fn open(config: Config) -> anyhow::Result<Services> {
        let bots = Arc::new(Bots::new(&config.data_dir.path()?));
        let node = Node::open(config).await?;
        let games = Games::new(node.store.clone());
        let feed = MeFeed::new(node.clone());
        let push = Push::new(node.clone());
        let rooms = Rooms::new(node.clone(), games.clone(), bots.clone(), feed.clone(), push.clone());
        let players = Arc::new(Players::new(node.clone(), rooms.clone(), feed.clone()));
        let tournaments = Arc::new(Tournaments::new(node.clone(), rooms.clone()));
        Ok(Services {
            admin: Admin::new(node.clone(), players.clone()),
            class_lists: ClassLists::new(node.clone()),
            classes: Classes::new(node.clone(), players.clone(), rooms.clone(), tournaments.clone()),
            coach: Coach::new(node.clone(), games.clone(), rooms.clone(), &bots),
            desktop: Desktop::new(node.clone()),
            learning: Learning::new(node.clone()),
            lobby: Lobby::new(node.clone()),
            matchmaking: Matchmaking::new(node.clone(), rooms.clone()),
            me: Me::new(node.clone(), rooms.clone(), feed),
            node,
            bots,
            games,
            players,
            push,
            rooms,
            tournaments,
        })
    }

    /// Ends a closed socket's search, and takes it out of its rooms.
    pub async fn disconnect(&self, peer: &Peer) {
        self.me.unfollow(peer);
        // If the store is down, the search stays marked as withdrawn, and ends when the store is back.
        let _ = self.matchmaking.cancel(peer).await;
        self.rooms.leave_all(peer).await;
        // A job makes up for a failure.
        let _ = Box::pin(self.node.cluster.forget_looking(peer)).await;
    }
}

pub fn bad_message(cause: impl ToString) -> Refusal {
    Refusal::new(ErrorCode::BadMessage, cause.to_string())
}
