//! What anyone may read about players. Of their games that is only the rated ones, which were played with strangers.

use mangala_engine::{Seat, Variant};
use mangala_protocol::{Leader, Person, Profile, RatedGame, RatedGames, RatingPoint, RatingView, Results};

use super::players::joined;
use super::{Result, Store, ratings, sql};
use crate::model::ids::PlayerId;
use crate::model::person::{Audience, person};
use crate::model::rating::{LISTED_FOR, OPPONENTS_TO_BE_LISTED};
use crate::model::room::{Kind, Occupant};
use crate::model::time::Millis;

const PAGE: usize = 20;
const LEADERS: usize = 100;
const GRAPH_POINTS: u32 = 200;

pub const LEADERS_QUERY: &str = "SELECT p.id, p.name, p.alias, r.rating, wins + draws + losses FROM (
        SELECT * FROM ratings WHERE variant = ?1 AND settled_until IS NOT NULL AND settled_until - ?2 > 0
            AND (SELECT unlisted FROM players WHERE id = player) = 0
            AND opponents >= ?4 AND rated_at > ?5
        ORDER BY rating DESC, player LIMIT ?3
    ) AS r JOIN players p ON p.id = r.player ORDER BY r.rating DESC, r.player";

impl Store {
    /// `None` for a player who isn't stored.
    pub async fn profile(&self, player: PlayerId) -> Result<Option<Profile>> {
        let Some(names) = self.names_of(player).await? else { return Ok(None) };
        let mut ratings = Vec::new();
        for (variant, rating) in self.ratings_of(player).await? {
            ratings.push(RatingView {
                variant,
                rating: rating.points(),
                provisional: rating.is_provisional(self.time().now),
                record: rating.record,
                history: self.graph(player, variant, rating.games()).await?,
            });
        }
        let record = self.record(player).await?;
        Ok(Some(Profile { player: person(Occupant::Player(player), Some(&names), Audience::Anyone), record, ratings }))
    }

    /// A page of the player's rated games, counting back from the one before number `before`.
    pub async fn rated_games(&self, player: PlayerId, variant: Variant, before: Option<u32>) -> Result<RatedGames> {
        type Row = (u32, String, PlayerId, Option<String>, Option<String>, Seat, Option<Seat>, i32, i32, Millis);
        let query = "SELECT games, game, opponent, p.name, p.alias, seat, winner, rating, change, at FROM (
                SELECT h.*, g.winner,
                    CAST(CASE WHEN g.player0 = h.player THEN 0 ELSE 1 END AS BIGINT) AS seat,
                    CASE WHEN g.player0 = h.player THEN g.player1 ELSE g.player0 END AS opponent
                FROM rating_history h JOIN games g ON g.id = h.game
                WHERE h.player = ?1 AND h.variant = ?2 AND h.games < ?3 ORDER BY h.games DESC LIMIT ?4
            ) AS rated LEFT JOIN players p ON p.id = opponent ORDER BY games DESC";
        let rows: Vec<Row> =
            self.read(sql!(query, player, variant, before.unwrap_or(u32::MAX), PAGE).for_page()).await?;
        let next = rows.last().map(|row| row.0).filter(|&number| number > 1);
        let game = |(_, game, opponent, name, alias, seat, winner, rating, change, ended_at): Row| RatedGame {
            game,
            opponent: joined(Occupant::Player(opponent), [name, alias, None], Audience::Anyone),
            won: winner.map(|winner| winner == seat),
            rating,
            change,
            ended_at,
        };
        Ok(RatedGames { games: rows.into_iter().map(game).collect(), next })
    }

    /// The best listed ratings. This reads the top of one index, however many players there are; the subtraction in
    /// the query keeps a planner from preferring the index of `settled_until`. A node of an earlier release puts any
    /// settled rating in the index, so the other conditions are checked again.
    pub async fn leaders(&self, variant: Variant, now: Millis) -> Result<Vec<Leader>> {
        type Row = (PlayerId, Option<String>, Option<String>, i64, u32);
        let rows: Vec<Row> = self
            .read(sql!(LEADERS_QUERY, variant, now, LEADERS, OPPONENTS_TO_BE_LISTED, now - LISTED_FOR).for_page())
            .await?;
        let leader = |(id, name, alias, rating, games)| {
            let Person { id, name, alias, .. } = joined(Occupant::Player(id), [name, alias, None], Audience::Anyone);
            Leader { id, name, alias, rating: ratings::points(rating), games }
        };
        Ok(rows.into_iter().map(leader).collect())
    }

    async fn graph(&self, player: PlayerId, variant: Variant, games: u32) -> Result<Vec<RatingPoint>> {
        // Each point is looked up by its key, so a long history costs no more than a short one.
        let query = "WITH RECURSIVE points (number) AS (
                SELECT CAST(?3 AS BIGINT) UNION ALL SELECT number - ?4 FROM points WHERE number > ?4
            ) SELECT games, rating FROM rating_history
            WHERE player = ?1 AND variant = ?2 AND games IN (SELECT number FROM points) ORDER BY games";
        self.read(sql!(query, player, variant, games, games.div_ceil(GRAPH_POINTS)).for_page()).await
    }

    /// The results of the player's games against other people.
    async fn record(&self, player: PlayerId) -> Result<Results> {
        let query = sql!("SELECT kind, wins, draws, losses FROM results WHERE player = ?1", player);
        let by_kind: Vec<(Kind, u32, u32, u32)> = self.read(query.for_page()).await?;
        let mut record = Results::default();
        for (_, wins, draws, losses) in by_kind.into_iter().filter(|(kind, ..)| kind.is_between_people()) {
            record = Results { wins: record.wins + wins, draws: record.draws + draws, losses: record.losses + losses };
        }
        Ok(record)
    }
}
