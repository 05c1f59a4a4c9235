//! What adds up over a year: the grid of progress, and the class's tournaments with their season's table.

use futures_util::{StreamExt, TryStreamExt, stream};
use mangala_protocol::{
    ClassLink, ErrorCode, GridRow, Homework, Season, SeasonTournament, TournamentSettings, TournamentStatus,
};

use super::Classes;
use crate::model::class::{MOST_TOURNAMENTS, grid_row, season_rows};
use crate::model::ids::TournamentCode;
use crate::model::refusal::with_cause;
use crate::model::time::Millis;
use crate::services::{Caller, Outcome, bad_message};

/// Few enough that other pages' reads get their turns in between.
const PUPILS_READ_AT_ONCE: usize = 4;

impl Classes {
    pub async fn grid(&self, link: &ClassLink) -> Outcome<(Vec<Homework>, Vec<GridRow>)> {
        let (store, class) = (&self.node.store, self.open(link).await?);
        let (homework, pupils) = (store.homework(class.id).await?, store.pupils(class.id).await?);
        let present: Vec<_> = pupils.iter().filter_map(|pupil| Some((pupil.id, pupil.player?))).collect();
        let (set, variant) = (&homework, class.variant);
        let row = move |(pupil, player)| async move {
            Outcome::Ok(grid_row(pupil, &store.records(player, variant).await?, set))
        };
        let rows = stream::iter(present).map(row).buffered(PUPILS_READ_AT_ONCE).try_collect().await?;
        Ok((homework, rows))
    }

    pub async fn season(&self, link: &ClassLink, since: Option<Millis>) -> Outcome<Season> {
        let (store, class) = (&self.node.store, self.open(link).await?);
        let (mut tournaments, mut results) = (Vec::new(), Vec::new());
        for summary in store.class_tournaments(class.id).await?.into_iter().rev() {
            if since.is_none_or(|since| summary.created_at >= since)
                && let Some((status, of_pupils)) = self.tournaments.pupils_results(&summary.tournament).await?
                && status != TournamentStatus::Entering
            {
                tournaments.push(SeasonTournament { summary, status });
                results.push(of_pupils);
            }
        }
        let pupils: Vec<_> = store.pupils(class.id).await?.iter().map(|pupil| pupil.id).collect();
        Ok(Season { tournaments, rows: season_rows(&pupils, &results) })
    }

    pub async fn create_tournament(
        &self,
        caller: &Caller,
        links: &[ClassLink],
        settings: &TournamentSettings,
    ) -> Outcome<TournamentCode> {
        let (store, mut classes, mut pupils) = (&self.node.store, Vec::new(), Vec::new());
        for link in links {
            let class = self.open(link).await?.id;
            if store.class_tournaments(class).await?.len() >= MOST_TOURNAMENTS {
                let message = format!("a class keeps {MOST_TOURNAMENTS} tournaments; delete an old one");
                return Err(with_cause(ErrorCode::ClassFull, "tournaments", message));
            }
            if !classes.contains(&class) {
                classes.push(class);
                pupils.extend(store.pupils(class).await?);
            }
        }
        if classes.is_empty() {
            return Err(bad_message("`classes` is empty"));
        }
        self.tournaments.create_for_classes(caller, settings, &classes, &pupils).await
    }
}
