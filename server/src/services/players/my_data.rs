//! A player's download. It comes in parts, so that no request's cost grows with their history.

use mangala_engine::Variant;
use mangala_protocol::{Learning, MyData, PlayedGame, PuzzleRecord, RatingChange};

use super::{Players, no_such_player};
use crate::model::ids::PlayerId;
use crate::model::progress::PuzzleRow;
use crate::services::{Caller, Outcome, bad_message};
use crate::store::{Cursor, StoreError};

type Part = (MyData, Option<String>);

impl Players {
    /// A part, and the `before` of the next: `games:CURSOR` until the games run out, and then `VARIANT:NUMBER`.
    pub async fn my_data(&self, caller: &Caller, before: Option<&str>) -> Outcome<Part> {
        let (store, player) = (&self.node.store, caller.player);
        caller.require_own_token_if_linked()?;
        let Some(before) = before else {
            let mut account = store.account(store.player(player).await?.ok_or_else(no_such_player)?).await?;
            let mut learning = self.learning(player).await?;
            if caller.card().is_some() {
                // These would lead a card's holder to games outside the class.
                let listed = store.tournaments_of(player, caller.card_hash()).await?;
                account.tournaments.retain(|entry| listed.iter().any(|it| it.tournament == entry.tournament));
                account.walk_outs.clear();
                learning.mistakes.iter_mut().for_each(|mistake| mistake.from = None);
            }
            let (data, next) = self.games_part(caller, None).await?;
            return Ok((MyData { account: Some(account), learning: Some(learning), ..data }, next));
        };
        let bad = || bad_message("`before` is not a `next`");
        match before.split_once(':').ok_or_else(bad)? {
            ("games", cursor) => self.games_part(caller, Some(Cursor::parse(cursor).ok_or_else(bad)?)).await,
            (variant, number) => {
                caller.require_own_token()?;
                self.ratings_part(player, variant.parse().map_err(|_| bad())?, number.parse().map_err(|_| bad())?).await
            }
        }
    }

    async fn learning(&self, player: PlayerId) -> Outcome<Learning> {
        let store = &self.node.store;
        let mut learning = Learning { mistakes: store.mistake_records(player).await?, ..Learning::default() };
        for variant in Variant::ALL {
            let records = store.records(player, variant).await?;
            let record =
                |PuzzleRow { puzzle, tried_at, solved_at, .. }| PuzzleRecord { variant, puzzle, tried_at, solved_at };
            learning.progress.push(records.progress(variant, store.time().now));
            learning.puzzles.extend(records.puzzles.into_iter().map(record));
            learning.lessons = records.lessons;
        }
        Ok(learning)
    }

    async fn games_part(&self, caller: &Caller, before: Option<Cursor>) -> Outcome<Part> {
        let (summaries, next) = self.node.store.games_of(caller.player, caller.card_hash(), before).await?;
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
        let next = next.map(|cursor| format!("games:{cursor}"));
        let ratings = || caller.card().is_none().then(|| start_of(Variant::ALL[0]));
        Ok((MyData { games, ..MyData::default() }, next.or_else(ratings)))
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
