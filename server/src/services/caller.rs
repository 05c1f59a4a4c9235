//! Who a request on a socket comes from.

use std::sync::Arc;

use mangala_protocol::{ErrorCode, RequestId, ServerMessage};

use super::Outcome;
use crate::base::peers::{Card, Peer, encode};
use crate::model::ids::PlayerId;
use crate::model::refusal::with_cause;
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

    /// Set where a class's card opened the socket.
    pub fn card(&self) -> Option<&Card> {
        self.peer.card.get().map(|card| &**card)
    }

    pub fn card_hash(&self) -> Option<&str> {
        self.card().map(|card| &*card.token_hash)
    }

    /// A teacher can print any card, so a card has no say over the identity that it opens.
    pub fn require_own_token(&self) -> Outcome {
        let refusal = || with_cause(ErrorCode::NotAllowed, "by_card", "a class's card can't do this");
        self.card().map_or(Ok(()), |_| Err(refusal()))
    }

    /// As [`Caller::require_own_token`], but a card may do it for the player that the class made.
    pub fn require_own_token_if_linked(&self) -> Outcome {
        if self.card().is_some_and(|card| card.is_linked) { self.require_own_token() } else { Ok(()) }
    }

    pub fn occupant(&self) -> Occupant {
        Occupant::Player(self.player)
    }
}
