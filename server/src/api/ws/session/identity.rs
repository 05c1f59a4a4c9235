//! The requests about who the player is.

use std::collections::HashSet;

use futures_util::future::join_all;
use mangala_protocol::{ErrorCode, PROTOCOL, Person, Refusal, ServerMessage, Welcome};

use super::{Outcome, Session};
use crate::api::App;
use crate::base::limits::Act;
use crate::model::ids::{PlayerId, RoomCode, Token};
use crate::model::names;

impl Session<'_> {
    pub(super) async fn hello(
        &self,
        protocol: i64,
        token: Option<Token>,
        name: Option<String>,
        language: Option<String>,
    ) -> Outcome {
        let store = &self.app.store;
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
                    self.rename(player.id, &name).await?;
                    player.name = name;
                }
                (token, player, rooms)
            }
            None => {
                self.spend_on_write(Act::NewPlayer)?;
                let name = name.unwrap_or_else(|| names::generate(language.as_deref(), &mut rand::rng()));
                let token = Token::generate();
                let player = store.create_player(&token, name).await?;
                (token, player, Vec::new())
            }
        };
        self.app.peers.identify(self.peer, player.id);
        tracing::debug!(player = %player.id, "welcomed");
        self.answer(ServerMessage::Welcome(Welcome {
            protocol: PROTOCOL,
            token: token.reveal(),
            player: Person { id: player.id.to_string(), name: player.name, bot: None },
            rooms: rooms.iter().map(RoomCode::to_string).collect(),
            public_url: self.app.config.public_url.clone(),
            network_url: self.app.network_url.clone(),
            move_seconds: self.app.config.move_seconds,
        }));
        Ok(())
    }

    pub(super) async fn rename(&self, player: PlayerId, name: &str) -> Outcome {
        let App { store, rooms, .. } = &**self.app;
        let mut codes: HashSet<RoomCode> = store.open_rooms(player).await?.into_iter().collect();
        codes.extend(self.peer.following.lock().iter().cloned());
        // Another tab may still be at a finished game, and go on to a rematch.
        let (recent, _) = store.games_of(player, None).await?;
        codes.extend(recent.iter().filter_map(|game| RoomCode::parse(&game.room)));
        store.rename(player, name).await?;
        join_all(codes.iter().map(|code| rooms.renamed(code, player))).await;
        Ok(())
    }
}
