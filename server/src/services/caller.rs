//! Who a request on a socket comes from.

use std::sync::Arc;

use mangala_protocol::{RequestId, ServerMessage};

use crate::base::peers::{Peer, encode};
use crate::model::ids::PlayerId;
use crate::model::room::Occupant;

#[derive(Clone)]
pub struct Caller {
    pub peer: Arc<Peer>,
    pub player: PlayerId,
    /// The request's `id`, if it has one.
    pub id: Option<RequestId>,
}

impl Caller {
    /// Sends the request's first answer. Any later frame goes straight to the outbox.
    pub fn answer(&self, message: &ServerMessage) {
        self.peer.outbox.answer(encode(message), self.id.as_ref());
    }

    pub fn occupant(&self) -> Occupant {
        Occupant::Player(self.player)
    }
}
