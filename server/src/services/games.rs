//! The archive of games, running or finished.

use std::sync::Arc;

use mangala_protocol::{ErrorCode, GameRecord, GameSummary, Refusal, Replay};

use super::{Caller, Outcome, bad_message};
use crate::model::room::Game;
use crate::store::{Cursor, Store};

#[derive(Clone)]
pub struct Games {
    store: Arc<Store>,
}

impl Games {
    pub fn new(store: Arc<Store>) -> Games {
        Games { store }
    }

    pub async fn record(&self, id: &str) -> Outcome<GameRecord> {
        Ok(self.find(id).await?.0)
    }

    pub async fn replay(&self, id: &str) -> Outcome<Replay> {
        let (record, game) = self.find(id).await?;
        Ok(Replay { record, start: (&game.opening()).into(), plies: game.plies().map(Into::into).collect() })
    }

    /// A page of the player's games, and the `before` of the next page.
    pub async fn of_player(
        &self,
        caller: &Caller,
        before: Option<&str>,
    ) -> Outcome<(Vec<GameSummary>, Option<String>)> {
        let cursor = |text| Cursor::parse(text).ok_or_else(|| bad_message("`before` is not a `next`"));
        Ok(self.store.games_of(caller.player, caller.card_hash(), before.map(cursor).transpose()?).await?)
    }

    pub(super) async fn find(&self, id: &str) -> Outcome<(GameRecord, Game)> {
        let not_found = || Refusal::new(ErrorCode::GameNotFound, "there is no such game; check the link");
        self.store.game(id.parse().map_err(|_| not_found())?).await?.ok_or_else(not_found)
    }
}

pub(super) fn require_finished(game: &Game) -> Outcome {
    game.result.map(drop).ok_or_else(|| Refusal::new(ErrorCode::WrongStatus, "that game is still being played"))
}
