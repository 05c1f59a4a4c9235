//! Players: who a socket is, their names, and their public pages.

mod delete_identity;

use std::collections::HashMap;
use std::sync::Arc;

use mangala_engine::Variant;
use mangala_protocol::{ErrorCode, Leaderboard, Opponent, PROTOCOL, Person, Profile, RatedGames, Refusal};
use parking_lot::Mutex;

use super::me::MeFeed;
use super::rooms::Rooms;
use super::{Caller, Node, Outcome, bad_message};
use crate::base::limits::Activity;
use crate::base::peers::Peer;
use crate::cluster::NodeMessage;
use crate::model::ids::{PlayerId, RoomCode, Token};
use crate::model::names;
use crate::model::room::Occupant;
use crate::model::time::Millis;
use crate::store;

pub struct Players {
    node: Arc<Node>,
    rooms: Arc<Rooms>,
    me: Arc<MeFeed>,
    /// The identities that this node knows to have just been deleted, and when it heard.
    deleted: Mutex<HashMap<PlayerId, Millis>>,
}

/// The fields of `hello`.
pub struct Hello {
    pub protocol: i64,
    pub token: Option<Token>,
    pub name: Option<String>,
    pub language: Option<String>,
}

/// Who a socket has turned out to be.
pub struct Identity {
    pub token: Token,
    pub player: Person,
    /// Their waiting and running rooms, newest first.
    pub rooms: Vec<RoomCode>,
}

pub(super) fn no_such_player() -> Refusal {
    Refusal::new(ErrorCode::PlayerNotFound, "there is no such player; they may have deleted their identity")
}

fn person(player: PlayerId, name: String) -> Person {
    Person { id: player.to_string(), name, bot: None }
}

impl Players {
    pub fn new(node: Arc<Node>, rooms: Arc<Rooms>, me: Arc<MeFeed>) -> Players {
        Players { node, rooms, me, deleted: Mutex::default() }
    }

    /// Makes the socket the token's player, or else a new one.
    pub async fn hello(&self, peer: &Arc<Peer>, Hello { protocol, token, name, language }: Hello) -> Outcome<Identity> {
        let Node { store, limits, peers, .. } = &*self.node;
        let name = name.map_or(Ok(None), |name| names::clean(&name))?;
        if protocol != i64::from(PROTOCOL) {
            let message = format!("this server speaks protocol {PROTOCOL}, not {protocol}");
            return Err(Refusal::new(ErrorCode::UnsupportedProtocol, message));
        }
        let known = match token {
            Some(token) => store.recognise(&token).await?.map(|player| (token, player)),
            None => None,
        };
        let (token, player, rooms) = match known {
            Some((token, mut player)) => {
                let rooms = store.open_rooms(player.id).await?;
                if let Some(name) = name.filter(|name| *name != player.name) {
                    self.set_name(player.id, &name).await?;
                    player.name = name;
                }
                (token, player, rooms)
            }
            None => {
                limits.spend_on_write(peer.address, Activity::NewPlayer, store.is_up())?;
                let name = name.unwrap_or_else(|| names::generate(language.as_deref(), &mut rand::rng()));
                let token = Token::generate();
                let player = store.create_player(&token, name).await?;
                (token, player, Vec::new())
            }
        };
        peers.identify(peer, player.id);
        self.close_if_deleted(peer, player.id);
        tracing::debug!(player = %player.id, "welcomed");
        Ok(Identity { token, player: person(player.id, player.name), rooms })
    }

    pub async fn rename(&self, caller: &Caller, typed: &str) -> Outcome<Person> {
        let name = names::clean(typed)?.ok_or_else(|| bad_message("a name needs a visible character"))?;
        self.set_name(caller.player, &name).await?;
        Ok(person(caller.player, name))
    }

    pub async fn profile(&self, id: &str) -> Outcome<Profile> {
        self.node.store.profile(id.parse().map_err(|_| no_such_player())?).await?.ok_or_else(no_such_player)
    }

    pub async fn rated_games(&self, id: &str, variant: Variant, before: Option<u32>) -> Outcome<RatedGames> {
        let player = id.parse().map_err(|_| no_such_player())?;
        self.node.store.name_of(player).await?.ok_or_else(no_such_player)?;
        Ok(self.node.store.rated_games(player, variant, before).await?)
    }

    pub async fn leaderboard(&self, variant: Variant) -> Outcome<Leaderboard> {
        Ok(Leaderboard { variant, leaders: self.node.store.leaders(variant, self.node.store.time().now).await? })
    }

    pub async fn recent_opponents(&self, caller: &Caller) -> Outcome<Vec<Opponent>> {
        Ok(self.node.store.recent_opponents(caller.player).await?)
    }

    /// Shows a player's new name, or their deletion, wherever this node has them in memory.
    pub async fn show_name(&self, player: PlayerId) {
        self.rooms.reload_player(player).await;
        if let Ok(name) = self.node.store.name_of(player).await {
            self.me.rename(&store::person(Occupant::Player(player), name));
        }
    }

    async fn set_name(&self, player: PlayerId, name: &str) -> Outcome {
        self.node.store.rename(player, name).await?;
        self.show_name(player).await;
        // If this fails, other nodes show the name at each room's next change other than a move.
        let _ = self.node.cluster.send_to_all(&NodeMessage::Renamed { player }).await;
        Ok(())
    }
}
