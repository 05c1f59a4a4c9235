//! Ratings: changed along with the game that changes them, and shown beside a name.

#[cfg(test)]
mod tests;

use mangala_engine::{BySeat, Seat, Variant};
use mangala_protocol::Results;
use serde::Deserialize;
use serde_json::Value;
use skillratings::Outcomes;
use skillratings::glicko2::Glicko2Rating;

use super::{Result, Statement, Store, damage, log_clean_up, sql};
use crate::model::ids::{GameId, PlayerId};
use crate::model::rating::{LATEST_GAMES, Rating, different_opponents};
use crate::model::room::{Occupant, Room, SeatInfo};
use crate::model::time::Millis;

/// The store holds only whole numbers, so Glicko-2's are kept in billionths.
const PARTS: f64 = 1e9;

#[derive(Deserialize)]
struct RatingRow {
    variant: Variant,
    wins: u32,
    draws: u32,
    losses: u32,
    rating: i64,
    deviation: i64,
    volatility: i64,
    rated_at: Millis,
    opponents: u32,
    /// These two come from the history, whose damage must not cost the rating.
    last_game: Value,
    last_change: Value,
}

impl Store {
    /// Who holds a seat, with their rating in the room's rule set.
    pub async fn seat_info(&self, who: Occupant, variant: Variant) -> Result<SeatInfo> {
        let row = match who {
            Occupant::Player(player) => self.rating_row(player, variant).await?,
            Occupant::Bot(_) => None,
        };
        let player = match who {
            Occupant::Player(player) => self.player(player).await?,
            Occupant::Bot(_) => None,
        };
        let (names, pupil) = player.map(|player| (player.names, player.pupil)).unzip();
        Ok(SeatInfo {
            who,
            names,
            pupil: pupil.flatten(),
            kept_apart: false,
            rating: row.as_ref().map(RatingRow::rating),
            last_change: row.and_then(|row| serde_json::from_value([row.last_game, row.last_change].into()).ok()),
        })
    }

    /// A newcomer's until the player's first rated game.
    pub async fn rating(&self, player: PlayerId, variant: Variant) -> Result<Rating> {
        Ok(self.rating_row(player, variant).await?.map(|row| row.rating()).unwrap_or_default())
    }

    pub(super) async fn ratings_of(&self, player: PlayerId) -> Result<Vec<(Variant, Rating)>> {
        Ok(self.rating_rows(player).await?.iter().map(|row| (row.variant, row.rating())).collect())
    }

    /// What to write along with the events that lead from `before` to `after`. Unless they end a rated game, that is
    /// nothing, and nothing is read. The write is a `Conflict` if either rating has changed by then.
    pub(super) async fn rating_changes(&self, before: &Room, after: &Room, now: Millis) -> Result<Vec<Statement>> {
        let Some(game) = after.rated_since(before) else { return Ok(Vec::new()) };
        let [Some(Occupant::Player(zero)), Some(Occupant::Player(one))] = after.seats.0 else { return Ok(Vec::new()) };
        let (players, variant) = (BySeat([zero, one]), after.settings.variant);
        let (mut old, mut seats) = (BySeat([Rating::default(); 2]), Vec::new());
        for seat in Seat::BOTH {
            if let Some(rating) = self.rating_to_change(players[seat], players[!seat], variant).await? {
                old[seat] = rating;
                seats.push(seat);
            }
        }
        let change = |seat: Seat| {
            let outcome = match game.result.and_then(|result| result.winner) {
                Some(winner) if winner == seat => Outcomes::WIN,
                Some(_) => Outcomes::LOSS,
                None => Outcomes::DRAW,
            };
            storing(players[seat], variant, game.id, &old[seat], &old[seat].after(&[(old[!seat], outcome)], now))
        };
        // In one order everywhere, or two games between the same players could deadlock in PostgreSQL.
        seats.sort_by_key(|&seat| players[seat].to_string());
        Ok(seats.into_iter().flat_map(change).collect())
    }

    /// Takes up to `most` ratings whose time on the leaderboard is up out of its index, so that reading it never has to
    /// skip them, and says whether there may be more.
    pub async fn unsettle_ratings(&self, now: Millis, most: usize) -> Result<bool> {
        let query = sql!("SELECT player, variant FROM ratings WHERE settled_until <= ?1 LIMIT ?2", now, most);
        let due: Vec<(PlayerId, Variant)> = self.read(query).await?;
        let update =
            "UPDATE ratings SET settled_until = NULL WHERE player = ?1 AND variant = ?2 AND settled_until <= ?3";
        self.write(due.iter().map(|(player, variant)| sql!(update, player, variant, now)).collect()).await?;
        log_clean_up("places on the leaderboard", due.len());
        Ok(due.len() == most)
    }

    /// The rating, with `opponent` counted among its opponents. `None` if it is behind its own history: every change to
    /// it would conflict, and no game could end.
    async fn rating_to_change(&self, player: PlayerId, opponent: PlayerId, variant: Variant) -> Result<Option<Rating>> {
        let query = "SELECT h.games, CASE WHEN g.player0 = h.player THEN g.player1 ELSE g.player0 END
            FROM rating_history h LEFT JOIN games g ON g.id = h.game
            WHERE h.player = ?1 AND h.variant = ?2 AND h.games BETWEEN ?3 AND ?4 ORDER BY h.games";
        let rating = self.rating(player, variant).await?;
        let next = rating.games() + 1;
        let latest: Vec<(u32, Value)> =
            self.read(sql!(query, player, variant, next.saturating_sub(LATEST_GAMES), next)).await?;
        let is_behind = latest.last().is_some_and(|&(number, _)| number == next);
        // If another game has just ended, the rating has moved on by now.
        if is_behind && self.rating(player, variant).await?.games() == rating.games() {
            damage::report(format!("the {variant} rating of player {player}"), "it does not match its history");
            return Ok(None);
        }
        let met: Vec<Value> = latest.into_iter().map(|(_, met)| met).chain([opponent.to_string().into()]).collect();
        Ok(Some(Rating { opponents: different_opponents(&met), ..rating }))
    }

    async fn rating_row(&self, player: PlayerId, variant: Variant) -> Result<Option<RatingRow>> {
        Ok(self.rating_rows(player).await?.into_iter().find(|row| row.variant == variant))
    }

    async fn rating_rows(&self, player: PlayerId) -> Result<Vec<RatingRow>> {
        let query = "SELECT r.variant, wins, draws, losses, r.rating, deviation, volatility, rated_at,
                CAST(opponents AS BIGINT), h.game, h.change
            FROM ratings r LEFT JOIN rating_history h
            ON h.player = r.player AND h.variant = r.variant AND h.games = wins + draws + losses
            WHERE r.player = ?1 ORDER BY wins + draws + losses DESC, r.variant";
        self.read(sql!(query, player)).await
    }
}

impl RatingRow {
    fn rating(&self) -> Rating {
        let [rating, deviation, volatility] = [self.rating, self.deviation, self.volatility].map(|n| n as f64 / PARTS);
        Rating {
            glicko: Glicko2Rating { rating, deviation, volatility },
            record: Results { wins: self.wins, draws: self.draws, losses: self.losses },
            rated_at: self.rated_at,
            opponents: self.opponents,
        }
    }
}

/// A stored rating in whole points.
pub fn points(stored: i64) -> i32 {
    (stored as f64 / PARTS).round() as i32
}

/// Both rows are selected from `players`, so that an identity that has just been deleted gets none.
fn storing(player: PlayerId, variant: Variant, game: GameId, old: &Rating, new: &Rating) -> [Statement; 2] {
    let history = "INSERT INTO rating_history (player, variant, games, game, at, rating, change)
        SELECT id, ?2, ?3, ?4, ?5, ?6, ?7 FROM players WHERE id = ?1";
    let latest = "INSERT INTO ratings
            (player, variant, wins, draws, losses, rating, deviation, volatility, rated_at, settled_until, opponents)
        SELECT id, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11 FROM players WHERE id = ?1
        ON CONFLICT (player, variant) DO UPDATE SET wins = excluded.wins, draws = excluded.draws,
            losses = excluded.losses, rating = excluded.rating, deviation = excluded.deviation,
            volatility = excluded.volatility, rated_at = excluded.rated_at, settled_until = excluded.settled_until,
            opponents = excluded.opponents";
    let Rating { glicko, record: Results { wins, draws, losses }, rated_at: at, opponents } = *new;
    let [rating, deviation, volatility] =
        [glicko.rating, glicko.deviation, glicko.volatility].map(|number| (number * PARTS).round() as i64);
    [
        sql!(history, player, variant, new.games(), game, at, new.points(), new.points() - old.points()),
        sql!(
            latest,
            player,
            variant,
            wins,
            draws,
            losses,
            rating,
            deviation,
            volatility,
            at,
            new.listed_until(),
            opponents
        ),
    ]
}
