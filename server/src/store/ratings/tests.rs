use mangala_engine::Pit;
use mangala_engine::Variant::{Kalah, Mangala};
use tempfile::TempDir;

use super::*;
use crate::model::ids::{RoomCode, RoomKey, Token};
use crate::model::room::{Event, NewRoom};
use crate::model::time::{DAY, SiteTime};
use crate::store::StoreError;
use crate::store::profiles::LEADERS_QUERY;
use crate::store::rooms::appending;

struct Site {
    store: Store,
    _folder: TempDir,
}

impl Site {
    fn new() -> Site {
        let folder = TempDir::new().unwrap();
        Site { store: Store::open_sqlite(folder.path()).unwrap(), _folder: folder }
    }

    async fn player(&self, name: &str) -> PlayerId {
        self.store.create_player(&Token::generate(), name.into()).await.unwrap().id
    }

    /// A game from the queue in which both have moved.
    async fn game(&self, players: [PlayerId; 2]) -> Room {
        let mut events = NewRoom::Queue { players: BySeat(players), move_ms: 1000, lot: Seat::Zero }.events(Mangala);
        events.extend([Event::Moved(Pit::ALL[0]), Event::Moved(Pit::ALL[0])]);
        let room = Room::new(RoomKey::generate(self.store.time().now), RoomCode::generate());
        self.store.append(&room, &events, self.store.time(), None).await.unwrap()
    }

    /// Seat 0 wins.
    async fn end(&self, room: &Room) -> Result<Room> {
        self.store.append(room, &[Event::Resigned(Seat::One)], self.store.time(), None).await
    }

    /// The write of [`Site::end`], decided but not yet made.
    async fn ending(&self, room: &Room) -> Vec<Statement> {
        let (after, mut statements) = appending(room, &[Event::Resigned(Seat::One)], self.store.time()).unwrap();
        statements.extend(self.store.rating_changes(room, &after, self.store.time().now).await.unwrap());
        statements
    }

    async fn games(&self, player: PlayerId) -> u32 {
        self.store.ratings_of(player).await.unwrap().iter().map(|(_, rating)| rating.games()).sum()
    }

    async fn give(&self, player: PlayerId, variant: Variant, rating: f64, deviation: f64, games: u32) {
        let rated = |wins| {
            let glicko = Glicko2Rating { rating, deviation, volatility: 0.06 };
            let new = Rating { glicko, record: Results { wins, ..Results::default() }, rated_at: 0, opponents: 5 };
            storing(player, variant, GameId::generate(), &Rating::default(), &new)
        };
        self.store.write((1..=games).flat_map(rated).collect()).await.unwrap();
    }

    async fn leaders(&self, now: Millis) -> Vec<String> {
        self.store.leaders(Mangala, now).await.unwrap().into_iter().map(|leader| leader.name).collect()
    }
}

#[tokio::test]
async fn of_two_games_rated_from_the_same_rating_one_must_be_decided_again() {
    let site = Site::new();
    let (busy, can, irem) = (site.player("Ayşe").await, site.player("Can").await, site.player("İrem").await);
    let (first, second) = (site.game([busy, can]).await, site.game([busy, irem]).await);
    let slower = site.ending(&second).await;
    site.end(&first).await.unwrap();
    assert_eq!(site.store.write(slower).await, Err(StoreError::Conflict));
    assert_eq!((site.games(busy).await, site.games(irem).await), (1, 0));

    site.end(&second).await.unwrap();
    assert_eq!(site.end(&second).await, Err(StoreError::Conflict), "a game ends once");
    let page = site.store.rated_games(busy, Mangala, None).await.unwrap();
    let steps: Vec<_> = page.games.iter().map(|game| (game.rating, game.change)).collect();
    assert_eq!(steps, [(1751, 89), (1662, 162)]);
}

#[tokio::test]
async fn a_pair_has_three_rated_games_a_day_counted_as_they_start() {
    let site = Site::new();
    let (ayse, can, store) = (site.player("Ayşe").await, site.player("Can").await, &site.store);
    let starting = async |players, variant, now| {
        let events = NewRoom::Queue { players: BySeat(players), move_ms: 1000, lot: Seat::Zero }.events(variant);
        let empty = Room::new(RoomKey::generate(now), RoomCode::generate());
        store.appending_with_place(&empty, &events, SiteTime { now, up_since: 0 }).await.unwrap()
    };
    let start = async |players, variant, now| {
        let (room, statements) = starting(players, variant, now).await;
        store.write(statements).await.unwrap();
        room
    };
    let (first, _) = (start([ayse, can], Mangala, 0).await, start([can, ayse], Kalah, 0).await);
    let (_, slower) = starting([ayse, can], Mangala, 0).await;
    assert!(start([ayse, can], Mangala, 0).await.is_rated());
    assert_eq!(store.write(slower).await, Err(StoreError::Conflict));
    assert!(!start([can, ayse], Mangala, DAY - 1).await.is_rated());
    assert!(start([ayse, site.player("İrem").await], Mangala, 0).await.is_rated());

    site.end(&first).await.unwrap();
    assert!(start([ayse, can], Mangala, 0).await.is_rated(), "a game in which nobody moved gave its place back");
    assert!(!start([ayse, can], Mangala, 0).await.is_rated());
    assert!(start([ayse, can], Mangala, DAY).await.is_rated());

    assert_eq!(store.forget_rated_places(DAY, 100).await, Ok(false));
    assert_eq!(store.read_column(sql!("SELECT day FROM rated_places")).await, Ok(vec![1]));
}

#[tokio::test]
async fn a_player_deleted_while_their_game_ends_gets_no_rating() {
    let site = Site::new();
    let (stays, goes) = (site.player("Ayşe").await, site.player("Can").await);
    let ending = site.ending(&site.game([stays, goes]).await).await;
    site.store.delete_player(goes).await.unwrap();
    site.store.write(ending).await.unwrap();
    assert_eq!((site.games(stays).await, site.games(goes).await), (1, 0));
}

#[tokio::test]
async fn games_come_a_page_at_a_time_and_a_long_graph_is_thinned() {
    let site = Site::new();
    let (ayse, can) = (site.player("Ayşe").await, site.player("Can").await);
    site.end(&site.game([ayse, can]).await).await.unwrap();
    for _ in 0..20 {
        site.end(&site.game([site.player("Elif").await, can]).await).await.unwrap();
    }
    let first = site.store.rated_games(can, Mangala, None).await.unwrap();
    let last = site.store.rated_games(can, Mangala, first.next).await.unwrap();
    assert_eq!((first.games.len(), last.games.len(), last.next), (20, 1, None));
    assert_eq!((last.games[0].won, last.games[0].rating, &*last.games[0].opponent.name), (Some(false), 1338, "Ayşe"));

    site.give(can, Kalah, 1500.0, 60.0, 500).await;
    let history = site.store.profile(can).await.unwrap().unwrap().ratings.remove(0).history;
    assert_eq!((history.len(), history.last().unwrap().games), (167, 500));
}

#[tokio::test]
async fn the_leaderboard_has_only_settled_ratings_and_reads_them_in_order_from_an_index() {
    let site = Site::new();
    for (name, variant, rating, deviation) in [
        ("regular", Mangala, 1600.0, 60.0),
        ("barely settled", Mangala, 1700.0, 109.0),
        ("new", Mangala, 1800.0, 111.0),
        ("other rules", Kalah, 1900.0, 60.0),
    ] {
        site.give(site.player(name).await, variant, rating, deviation, 1).await;
    }
    assert_eq!(site.leaders(DAY).await, ["barely settled", "regular"]);
    assert_eq!(site.leaders(29 * DAY).await, ["regular"]);
    assert_eq!(site.leaders(30 * DAY).await, [""; 0]);
    assert_eq!(site.store.unsettle_ratings(29 * DAY, 2).await, Ok(false));
    assert_eq!(site.leaders(DAY).await, ["regular"], "it has left the index");

    let explain: &str = format!("EXPLAIN QUERY PLAN {LEADERS_QUERY}").leak();
    let plan: Vec<(i64, i64, i64, String)> = site.store.read(sql!(explain, Mangala, 0, 100, 5, 0)).await.unwrap();
    assert!(plan.iter().any(|step| step.3.contains("ratings USING INDEX leaders (variant=?)")), "{plan:?}");
}
