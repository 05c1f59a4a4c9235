//! Nobody gets the engine's help while they have a game running against a person.
//!
//! That covers the bots too, where their moves could be copied: Master, and any bot at a position of one's choice.

use mangala_protocol::{ErrorCode, Refusal};

use super::Outcome;
use crate::model::ids::PlayerId;
use crate::model::room::{Action, Bot, Occupant, Room};
use crate::store::Store;

pub async fn may_use_engine(store: &Store, player: PlayerId) -> Outcome {
    if store.is_playing_a_person(player).await? {
        return Err(Refusal::new(ErrorCode::GameRunning, "finish your game against a person first"));
    }
    Ok(())
}

/// Whether the player may begin a game against this bot, from the start or from a position of their choice.
pub async fn may_play_bot(store: &Store, player: PlayerId, bot: Bot, from_position: bool) -> Outcome {
    if bot == Bot::MASTER || from_position { may_use_engine(store, player).await } else { Ok(()) }
}

/// A game against Master is paused meanwhile, so that it can't be used to mirror the game against a person.
pub async fn may_act(store: &Store, player: PlayerId, room: &Room, action: &Action) -> Outcome {
    let makes_master_move = matches!(action, Action::Move { .. } | Action::Rematch { agree: true, .. })
        && [Occupant::Bot(Bot::MASTER), Occupant::Player(player)].iter().all(|&who| room.seat_of(who).is_some());
    if makes_master_move { may_use_engine(store, player).await } else { Ok(()) }
}
