//! Players: who a socket is, their names, and their public pages.

mod delete_identity;
mod my_data;
mod names;
mod safety;
mod tokens;

use std::collections::HashMap;
use std::sync::Arc;

use mangala_engine::Variant;
use mangala_protocol::{
    ErrorCode, Leaderboard, Membership, NameKind, Opponent, PROTOCOL, Person, Profile, RatedGames, Refusal,
};
use parking_lot::Mutex;

pub(super) use safety::may_meet_strangers;

use super::me::MeFeed;
use super::rooms::Rooms;
use super::{Caller, Node, Outcome};
use crate::base::limits::Activity;
use crate::base::peers::{Card, Peer};
use crate::cluster::NodeMessage;
use crate::model::aliases;
use crate::model::ids::{PlayerId, RoomCode, Token};
use crate::model::names::{Names, clean};
use crate::model::person::as_themselves;
use crate::model::time::{DAY, Millis};
use crate::store::Player;

pub struct Players {
    node: Arc<Node>,
    rooms: Arc<Rooms>,
    me: Arc<MeFeed>,
    /// The identities that this node knows to have just been deleted, and when it heard.
    deleted: Mutex<HashMap<PlayerId, Millis>>,
    replaced: tokens::ReplacedTokens,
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
    pub name_is: NameKind,
    pub pupil: Option<Membership>,
    /// Their waiting and running rooms, newest first.
    pub rooms: Vec<RoomCode>,
}

pub(super) fn no_such_player() -> Refusal {
    Refusal::new(ErrorCode::PlayerNotFound, "there is no such player; they may have deleted their identity")
}

impl Players {
    pub fn new(node: Arc<Node>, rooms: Arc<Rooms>, me: Arc<MeFeed>) -> Players {
        Players { node, rooms, me, deleted: Mutex::default(), replaced: Default::default() }
    }

    /// Makes the socket the token's player, or else a new one.
    pub async fn hello(&self, peer: &Arc<Peer>, Hello { protocol, token, name, language }: Hello) -> Outcome<Identity> {
        let Node { store, limits, peers, tally, .. } = &*self.node;
        let name = name.map_or(Ok(None), |name| clean(&name))?;
        if protocol != i64::from(PROTOCOL) {
            let message = format!("this server speaks protocol {PROTOCOL}, not {protocol}");
            return Err(Refusal::new(ErrorCode::UnsupportedProtocol, message));
        }
        let known = match token {
            Some(token) => self.recognise(&token).await?.map(|(player, by_card)| (token, player, by_card)),
            None => None,
        };
        let (token, player, rooms) = match known {
            Some((token, mut player, by_card)) => {
                let mut rooms = store.open_rooms(player.id).await?;
                if by_card {
                    rooms = self.open_by_card(peer, &token, &player, rooms).await?;
                }
                // An earlier client says its name at each visit, which must not make a private one public.
                if let Some(name) = name.filter(|name| !by_card && name != player.names.for_friends()) {
                    player.names = Names { typed: Some(name), is_public: true, ..player.names };
                    self.store_names(player.id, &player.names).await?;
                }
                if player.seen_day != store.time().now / DAY {
                    tally.lock().returning.insert(player.id);
                }
                (token, player, rooms)
            }
            None => {
                limits.spend_on_write(peer.address, Activity::NewPlayer, store.is_up())?;
                let alias = aliases::draw(language.as_deref(), &mut rand::rng());
                let token = Token::generate();
                let player =
                    store.create_player(&token, Names { alias, is_public: name.is_some(), typed: name }).await?;
                tally.lock().newcomers += 1;
                (token, player, Vec::new())
            }
        };
        *peer.token.lock() = Some(token.clone());
        peers.identify(peer, player.id);
        self.close_if_replaced(peer);
        self.close_if_deleted(peer, player.id);
        tracing::debug!(player = %player.id, "welcomed");
        if let Some(pupil) = &player.pupil {
            // These only show the teacher who has been and who is here, so the hello stands even if they fail.
            let _ =
                tokio::join!(store.note_visit(pupil.pupil), Box::pin(self.node.cluster.list_socket(peer, player.id)));
        }
        let pupil = player.pupil.map(|pupil| pupil.view(peer.card.get().is_some()));
        Ok(Identity {
            token,
            player: as_themselves(player.id, &player.names),
            name_is: player.names.kind(),
            pupil,
            rooms,
        })
    }

    /// The token's player, under the names that its holder is given, and whether the token is a card's.
    async fn recognise(&self, token: &Token) -> Outcome<Option<(Player, bool)>> {
        let store = &self.node.store;
        if let Some(player) = store.recognise(token).await? {
            return Ok(Some((player, false)));
        }
        let Some(id) = store.card_holder(token).await? else { return Ok(None) };
        let by_card = |mut player: Player| {
            player.names = player.pupil.as_ref()?.names_by_card(&player.names);
            Some((player, true))
        };
        Ok(store.player(id).await?.and_then(by_card))
    }

    /// Marks the socket as a card's, and returns those of `rooms` that it may list.
    async fn open_by_card(
        &self,
        peer: &Peer,
        token: &Token,
        player: &Player,
        rooms: Vec<RoomCode>,
    ) -> Outcome<Vec<RoomCode>> {
        let (store, token_hash, mut listed) = (&self.node.store, token.hash(), Vec::new());
        for room in rooms {
            if store.card_may_list(player.id, &token_hash, &room).await? {
                listed.push(room);
            }
        }
        let visits = Mutex::new(store.card_visits(&token_hash).await?.into_iter().collect());
        let is_linked = player.pupil.as_ref().is_none_or(|pupil| pupil.is_linked);
        peer.card.get_or_init(|| Box::new(Card { token_hash, is_linked, visits }));
        Ok(listed)
    }

    pub async fn profile(&self, id: &str) -> Outcome<Profile> {
        self.node.store.profile(id.parse().map_err(|_| no_such_player())?).await?.ok_or_else(no_such_player)
    }

    /// A pupil's are not public: their card gives away their id, and must not lead to their games with outsiders.
    pub async fn rated_games(&self, id: &str, variant: Variant, before: Option<u32>) -> Outcome<RatedGames> {
        match self.find(id).await? {
            Player { pupil: Some(_), .. } => Ok(RatedGames { games: Vec::new(), next: None }),
            player => Ok(self.node.store.rated_games(player.id, variant, before).await?),
        }
    }

    pub async fn leaderboard(&self, variant: Variant) -> Outcome<Leaderboard> {
        Ok(Leaderboard { variant, leaders: self.node.store.leaders(variant, self.node.store.time().now).await? })
    }

    pub async fn recent_opponents(&self, caller: &Caller) -> Outcome<Vec<Opponent>> {
        if caller.card().is_some() {
            return Ok(Vec::new());
        }
        Ok(self.node.store.recent_opponents(caller.player).await?)
    }

    pub(super) async fn find(&self, id: &str) -> Outcome<Player> {
        self.node.store.player(id.parse().map_err(|_| no_such_player())?).await?.ok_or_else(no_such_player)
    }

    /// Shows on every node what has been stored about a player, or about any number of them.
    pub(super) async fn announce_change(&self, player: Option<PlayerId>) {
        self.show_change(player).await;
        let message = player.map_or(NodeMessage::AllRenamed, |player| NodeMessage::Renamed { player });
        // If this fails, other nodes show it at each room's next change other than a move.
        let _ = self.node.cluster.send_to_all(&message).await;
    }

    /// Reads a player's names, blocks and bar again, or everyone's, wherever this node has them in memory.
    pub async fn show_change(&self, player: Option<PlayerId>) {
        self.rooms.reload_seats(player).await;
        for id in self.me.followed(player) {
            if let Ok(Some(player)) = self.node.store.player(id).await {
                self.me.set_player(player);
            }
        }
        for room in self.me.rooms_against(player) {
            let _ = self.rooms.publish(&room, &[]).await;
        }
    }
}
