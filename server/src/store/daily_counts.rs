//! Each day's counts, for the host's graph.

use super::{Result, Store, sql};
use crate::base::tally::Counts;

/// So that a school's arrival doesn't make one long commit.
const PLAYERS_A_WRITE: usize = 100;

impl Store {
    pub async fn add_to_day(&self, day: i64, Counts { newcomers, returning, games, unmatched }: Counts) -> Result<()> {
        let upsert = "INSERT INTO daily_counts AS d (day, players, games, unmatched) VALUES (?1, ?2, ?3, ?4)
            ON CONFLICT (day) DO UPDATE SET players = d.players + ?2, games = d.games + ?3, unmatched = d.unmatched + ?4";
        self.write(vec![sql!(upsert, day, newcomers, games, unmatched)]).await?;
        let count = "UPDATE daily_counts SET players = players + 1
            WHERE day = ?1 AND EXISTS (SELECT 1 FROM players p WHERE id = ?2 AND seen_day <> ?1)";
        let mark = "UPDATE players SET seen_day = ?1 WHERE id = ?2";
        for players in Vec::from_iter(returning).chunks(PLAYERS_A_WRITE) {
            self.write(players.iter().flat_map(|player| [sql!(count, day, player), sql!(mark, day, player)]).collect())
                .await?;
        }
        Ok(())
    }

    /// Each day from `first` on that has any: the day, its players, its games and its unmatched searches.
    pub async fn days_from(&self, first: i64) -> Result<Vec<(i64, u32, u32, u32)>> {
        self.read(sql!("SELECT day, players, games, unmatched FROM daily_counts WHERE day >= ?1", first).for_page())
            .await
    }
}
