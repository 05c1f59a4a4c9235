//! Each test here runs against both databases.

use futures_util::future::join_all;
use mangala_engine::{BySeat, Pit, Seat, Variant};
use mangala_protocol::Reason;
use tempfile::TempDir;

use super::*;
use crate::model::ids::{PlayerId, RoomCode, RoomKey, Token};
use crate::model::push::Subscription;
use crate::model::room::{Event, NewRoom, Room};
use crate::model::time::DAY;

macro_rules! on_both {
    ($($test:ident),* $(,)?) => {
        mod on_sqlite {$(
            #[tokio::test]
            async fn $test() {
                let folder = super::TempDir::new().unwrap();
                super::$test(&super::Store::open_sqlite(folder.path()).unwrap()).await;
            }
        )*}
        mod on_postgres {$(
            #[tokio::test]
            async fn $test() {
                let database = mangala_tests::Postgres::shared().create_database();
                super::$test(&super::Store::open_postgres(&database).await.unwrap()).await;
            }
        )*}
    };
}

on_both!(
    a_player_is_known_by_their_token_and_their_name_stays_text,
    an_append_is_a_compare_and_swap_and_the_loser_sinks_nobody_else,
    a_write_is_whole_or_absent,
    a_boolean_is_stored_as_a_number,
    an_upgrade_finds_the_opponents_that_play_would_have_stored,
    a_players_games_come_newest_first_in_pages,
    a_stored_deadline_wakes_its_room_until_it_is_put_off,
    only_visitors_who_never_played_are_forgotten,
);

async fn player(store: &Store, name: &str) -> PlayerId {
    store.create_player(&Token::generate(), name.into()).await.unwrap().id
}

async fn game_of(store: &Store, player: PlayerId) -> Room {
    let room = Room::new(RoomKey::generate(store.time().now), RoomCode::generate());
    store.append(&room, &NewRoom::Local { player }.events(Variant::Mangala), store.time(), None).await.unwrap()
}

async fn a_player_is_known_by_their_token_and_their_name_stays_text(store: &Store) {
    let token = Token::generate();
    let id = store.create_player(&token, "İrem".into()).await.unwrap().id;
    for name in ["O'Neil", "?1 $1", "李明", "\\x00", "007"] {
        store.rename(id, &name.into()).await.unwrap();
        let known = store.recognise(&token).await.unwrap().unwrap();
        assert_eq!((known.id, known.names.public()), (id, name));
    }
    assert!(store.recognise(&Token::generate()).await.unwrap().is_none());
    assert_eq!(store.create_player(&token, "Can".into()).await.unwrap_err(), StoreError::Conflict);
}

async fn an_append_is_a_compare_and_swap_and_the_loser_sinks_nobody_else(store: &Store) {
    let ayse = player(store, "Ayşe").await;
    let rooms = join_all((0..40).map(|_| game_of(store, ayse))).await;
    let race = |room| {
        let play = move |pit| async move {
            let event = Event::Moved(Pit::new(pit).unwrap());
            store.append(room, std::slice::from_ref(&event), store.time(), None).await.map(|_| event)
        };
        join_all((1..=3).map(play))
    };
    for (room, outcomes) in rooms.iter().zip(join_all(rooms.iter().map(race)).await) {
        let (won, lost): (Vec<_>, Vec<_>) = outcomes.into_iter().partition(Result::is_ok);
        assert_eq!(lost, [Err(StoreError::Conflict), Err(StoreError::Conflict)]);
        let stored = store.events(room.key, room.seq + 1, None).await.unwrap();
        assert_eq!(stored.into_iter().map(|(event, _)| Ok(event)).collect::<Vec<_>>(), won);
    }
}

async fn a_write_is_whole_or_absent(store: &Store) {
    let [ayse, can] = [player(store, "Ayşe").await, player(store, "Can").await];
    let rename = |id| sql!("UPDATE players SET name = 'Deniz' WHERE id = ?1", id);
    let taken = sql!("INSERT INTO players SELECT * FROM players WHERE id = ?1", ayse);
    let no_name = sql!("UPDATE players SET name = NULL WHERE id = ?1", ayse);
    let writes = [vec![rename(ayse), taken], vec![rename(can)], vec![rename(ayse), no_name]];
    let outcomes = join_all(writes.map(|write| store.write(write))).await;
    assert!(matches!(outcomes[..], [Err(StoreError::Conflict), Ok(()), Err(StoreError::Damaged(_))]), "{outcomes:?}");
    for (id, name) in [(ayse, "Ayşe"), (can, "Deniz")] {
        assert_eq!(store.names_of(id).await.unwrap().unwrap().public(), name);
    }
}

async fn a_boolean_is_stored_as_a_number(store: &Store) {
    store.write(vec![sql!("INSERT INTO board_rooms VALUES (1, 'code', ?1, ?2)", true, false)]).await.unwrap();
    assert_eq!(store.read(sql!("SELECT arrived0, arrived1 FROM board_rooms")).await, Ok(vec![(1, 0)]));
}

async fn an_upgrade_finds_the_opponents_that_play_would_have_stored(store: &Store) {
    let ayse = player(store, "Ayşe").await;
    let openings: [&[u8]; 8] = [&[], &[1], &[3], &[4], &[1, 1], &[3, 1], &[4, 1], &[4, 1, 2]];
    for (variant, pits) in Variant::ALL.into_iter().flat_map(|variant| openings.map(|pits| (variant, pits))) {
        let players = BySeat([ayse, player(store, "Can").await]);
        let mut events = NewRoom::Queue { players, move_ms: 1000, lot: Seat::One }.events(variant);
        events.extend(pits.iter().map(|&pit| Event::Moved(Pit::new(pit.into()).unwrap())));
        let room = Room::new(RoomKey::generate(store.time().now), RoomCode::generate());
        let room = store.append(&room, &events, store.time(), None).await.unwrap();
        store.append(&room, &[Event::Resigned(Seat::One)], store.time(), None).await.unwrap();
    }
    let all = async || {
        let query = sql!("SELECT player, opponent, variant FROM opponents ORDER BY player, opponent");
        store.read::<(String, String, Variant)>(query).await.unwrap()
    };
    let stored_by_play = all().await;
    let migration = migrations::MIGRATIONS[4];
    let backfill = migration[migration.find("INSERT INTO opponents").unwrap()..].split(';').next().unwrap();
    store.write(vec![sql!("DELETE FROM opponents"), sql!(backfill)]).await.unwrap();
    assert_eq!((all().await, stored_by_play.len()), (stored_by_play, 2 * 9));
}

async fn a_players_games_come_newest_first_in_pages(store: &Store) {
    let (ayse, mut played) = (player(store, "Ayşe").await, Vec::new());
    for _ in 0..25 {
        let room = store.append(&game_of(store, ayse).await, &[Event::Resigned(Seat::Zero)], store.time(), None).await;
        played.insert(0, room.unwrap().game.unwrap().id);
    }
    game_of(store, player(store, "Can").await).await;
    let (first, next) = store.games_of(ayse, None, None).await.unwrap();
    let (second, end) = store.games_of(ayse, None, Cursor::parse(&next.unwrap())).await.unwrap();
    assert_eq!((first.len(), end), (20, None));
    assert!(first.into_iter().chain(second).map(|game| game.game).eq(played.iter().map(ToString::to_string)));
    let result = store.game(played[0]).await.unwrap().unwrap().0.result.unwrap();
    assert_eq!((result.winner, result.reason), (Some(Seat::One), Reason::Resign));
    assert_eq!(store.open_rooms(ayse).await.unwrap(), []);
}

async fn a_stored_deadline_wakes_its_room_until_it_is_put_off(store: &Store) {
    let ayse = player(store, "Ayşe").await;
    let room = game_of(store, ayse).await;
    let (deadline, only_it) = (room.deadline(store.time()).unwrap(), vec![room.code.clone()]);
    assert_eq!(store.find_room(&room.code).await.unwrap().map(|row| row.key), Some(room.key));
    assert_eq!(store.open_rooms(ayse).await.unwrap(), only_it);
    assert_eq!(store.overdue_rooms(deadline - 1, 10).await.unwrap(), []);
    assert_eq!(store.overdue_rooms(deadline + 1, 10).await.unwrap(), only_it);
    store.postpone(&Room { seq: 1, ..room.clone() }, None).await.unwrap();
    assert_eq!(store.overdue_rooms(deadline + 1, 10).await.unwrap(), only_it, "an old copy put it off");
    store.postpone(&room, Some(deadline + DAY)).await.unwrap();
    assert_eq!(store.overdue_rooms(deadline + 1, 10).await.unwrap(), []);
}

async fn only_visitors_who_never_played_are_forgotten(store: &Store) {
    let (ayse, can) = (player(store, "Ayşe").await, player(store, "Can").await);
    game_of(store, ayse).await;
    for player in [ayse, can] {
        let [endpoint, p256dh, auth, language] = [(); 4].map(|()| player.to_string());
        store.subscribe(player, &Subscription { endpoint, p256dh, auth, language }).await.unwrap();
    }
    let remembered = async |days| {
        store.forget_visitors(store.time().now + days * DAY, 10).await.unwrap();
        store.read_column::<String>(sql!("SELECT name FROM players ORDER BY name")).await.unwrap()
    };
    assert_eq!(remembered(1).await, ["Ayşe", "Can"]);
    assert_eq!(remembered(1000).await, ["Ayşe"]);
    assert_eq!(store.read_column::<PlayerId>(sql!("SELECT player FROM push_subscriptions")).await.unwrap(), [ayse]);
}
