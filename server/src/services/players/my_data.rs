//! A player's download. It comes in parts, so that no request's cost grows with their history.

use mangala_engine::Variant;
use mangala_protocol::{MyData, PlayedGame, RatingChange};

use super::{Players, no_such_player};
use crate::model::ids::PlayerId;
use crate::services::{Caller, Outcome, bad_message};
use crate::store::{Cursor, StoreError};

type Part = (MyData, Option<String>);

impl Players {
    /// A part, and the `before` of the next: `games:CURSOR` until the games run out, and then `VARIANT:NUMBER`.
    pub async fn my_data(&self, caller: &Caller, before: Option<&str>) -> Outcome<Part> {
        let (store, player) = (&self.node.store, caller.player);
        let Some(before) = before else {
            let account = store.account(store.player(player).await?.ok_or_else(no_such_player)?).await?;
            let (data, next) = self.games_part(player, None).await?;
            return Ok((MyData { account: Some(account), ..data }, next));
        };
        let bad = || bad_message("`before` is not a `next`");
        match before.split_once(':').ok_or_else(bad)? {
            ("games", cursor) => self.games_part(player, Some(Cursor::parse(cursor).ok_or_else(bad)?)).await,
            (variant, number) => {
                self.ratings_part(player, variant.parse().map_err(|_| bad())?, number.parse().map_err(|_| bad())?).await
            }
        }
    }

    async fn games_part(&self, player: PlayerId, before: Option<Cursor>) -> Outcome<Part> {
        let (summaries, next) = self.node.store.games_of(player, before).await?;
        let mut games = Vec::new();
        for summary in summaries {
            let Ok(id) = summary.game.parse() else { continue };
            match self.node.store.game(id).await {
                Ok(Some((record, _))) => games.push(PlayedGame { summary, first: record.first, moves: record.moves }),
                // One damaged game must not cost them the others.
                Ok(None) | Err(StoreError::SetAside(_)) => {}
                Err(error) => return Err(error.into()),
            }
        }
        let next = next.map_or_else(|| start_of(Variant::ALL[0]), |cursor| format!("games:{cursor}"));
        Ok((MyData { games, ..MyData::default() }, Some(next)))
    }

    async fn ratings_part(&self, player: PlayerId, variant: Variant, before: u32) -> Outcome<Part> {
        let page = self.node.store.rated_games(player, variant, Some(before)).await?;
        let next_variant = || Variant::ALL.into_iter().skip_while(|&other| other != variant).nth(1).map(start_of);
        let next = page.next.map(|number| format!("{variant}:{number}")).or_else(next_variant);
        let rated_games = page.games.into_iter().map(|game| RatingChange { variant, game }).collect();
        Ok((MyData { rated_games, ..MyData::default() }, next))
    }
}

fn start_of(variant: Variant) -> String {
    format!("{variant}:{}", u32::MAX)
}
