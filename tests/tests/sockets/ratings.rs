use mangala_engine::Seat;
use mangala_protocol::ServerMessage::{Error, IdentityDeleted};
use mangala_protocol::{ErrorCode, GameRecord, Leaderboard, Profile, RatedGames, Reason, Results, RoomView, Status};
use mangala_tests::{Client, Server, Table};
use serde_json::json;

const LONG_SEARCH: [&str; 2] = ["--seek-seconds", "600"];

async fn strangers(server: &Server) -> Table {
    Table::paired(server.player("Ayşe").await, server.player("Can").await, "mangala").await
}

fn ratings(view: &RoomView) -> [Option<i32>; 2] {
    view.players.0.clone().map(|player| player.unwrap().rating)
}

fn page(client: &Client) -> String {
    format!("/api/players/{}", client.welcome().player.id)
}

async fn leaders(server: &Server) -> Vec<String> {
    let board: Leaderboard = server.get("/api/leaderboard?variant=mangala").await.json();
    board.leaders.into_iter().map(|leader| leader.name).collect()
}

/// Wins and loses in turn against newcomers, until the player's rating is settled.
async fn settle(server: &Server, player: &Client) {
    for wins in [true, false].into_iter().cycle() {
        let mut table = Table::paired(server.again(player).await, server.player("Elif").await, "mangala").await;
        let is_own = |&seat: &Seat| table.seats[seat].welcome().token == player.welcome().token;
        let own = Seat::BOTH.into_iter().find(is_own).unwrap();
        table.both_move().await;
        table.resign(if wins { !own } else { own }).await;
        if !table.view.players[own].as_ref().unwrap().provisional {
            return;
        }
    }
}

#[tokio::test]
async fn two_identities_that_repeat_a_short_game_are_rated_three_times_a_day_and_never_listed() {
    let mut server = Server::start(&["--seek-seconds", "600", "--limits", "off"]);
    let mut table = strangers(&server).await;
    for game in 1..=24 {
        let expected = (game <= 3, game > 3);
        assert_eq!((table.view.rated, table.view.repeat), expected, "before game {game}");
        table.both_move().await;
        table.resign(Seat::One).await;
        if matches!(game, 1 | 3 | 4) {
            server.restart();
            table.reconnect(&server).await;
        }
        let changed = table.view.players[Seat::Zero].as_ref().unwrap().rating_change.is_some();
        assert_eq!(((table.view.rated, table.view.repeat), changed), (expected, game <= 3), "after game {game}");
        if game % 2 == 0 {
            let [one, other] = &table.seats.0;
            table = Table::paired(server.again(one).await, server.again(other).await, "mangala").await;
        } else {
            table.rematch().await;
        }
    }
    let games: RatedGames = server.get(&format!("{}/games", page(&table.seats[Seat::Zero]))).await.json();
    assert_eq!((games.games.len(), leaders(&server).await), (3, vec![]));
}

#[tokio::test]
async fn a_queue_game_is_rated_once_both_have_moved_and_once_only_through_a_crash() {
    let mut server = Server::start(&LONG_SEARCH);
    let mut table = strangers(&server).await;
    // A free turn: two plies, but one side's.
    table.play(4).await;
    table.play(1).await;
    table.resign(Seat::One).await;
    assert_eq!(ratings(&table.view), [None, None]);

    table.rematch().await;
    table.both_move().await;
    table.resign(Seat::One).await;
    let winner = table.view.players[Seat::Zero].clone().unwrap();
    assert_eq!((winner.provisional, winner.rating_change), (true, Some(162)));
    assert_eq!(ratings(&table.view), [Some(1662), Some(1338)]);

    server.restart();
    table.reconnect(&server).await;
    let again = table.message("resign");
    assert_eq!(table.seats[Seat::One].refused(again).await.code, ErrorCode::WrongStatus);
    assert_eq!(ratings(&table.view), [Some(1662), Some(1338)]);
    let profile: Profile = server.get(&page(&table.seats[Seat::Zero])).await.json();
    assert_eq!((profile.record.wins, profile.ratings[0].record), (2, Results { wins: 1, draws: 0, losses: 0 }));
    assert!(leaders(&server).await.is_empty(), "both are provisional");

    table.rematch().await;
    assert_eq!(table.view.players[Seat::Zero].as_ref().unwrap().rating_change, None);
    let kalah = Table::paired(server.again(&table.seats[Seat::Zero]).await, server.player("İrem").await, "kalah").await;
    assert_eq!(ratings(&kalah.view), [None, None]);
}

#[tokio::test]
async fn a_stranger_sees_a_record_but_no_game_with_a_friend_and_no_room() {
    let server = Server::start(&LONG_SEARCH);
    let mut rated = strangers(&server).await;
    rated.both_move().await;
    rated.resign(Seat::Zero).await;
    let (child, friend) = (server.again(&rated.seats[Seat::Zero]).await, server.player("Elif").await);
    let mut private = Table::between(child, friend, json!({ "variant": "mangala" })).await;
    private.both_move().await;
    private.resign(Seat::One).await;
    assert_eq!(ratings(&private.view), [Some(1338), None], "a friend's game changes nothing");

    let page = page(&rated.seats[Seat::Zero]);
    let (profile, games) = (server.get(&page).await, server.get(&format!("{page}/games")).await);
    assert_eq!(profile.json::<Profile>().record, Results { wins: 1, draws: 0, losses: 1 });
    assert_eq!(games.json::<RatedGames>().games[0].game, rated.view.game.unwrap());
    for secret in [&rated.view.room, &private.view.room, &private.view.game.unwrap(), "Elif"] {
        assert!(!profile.body.contains(secret) && !games.body.contains(secret), "{secret}");
    }
    for (path, status) in
        [("/api/players/x", 404), ("/api/leaderboard?variant=chess", 400), (&format!("{page}/games?before=x"), 400)]
    {
        assert_eq!(server.get(path).await.status, status, "{path}");
    }
}

#[tokio::test]
async fn deleting_an_identity_ends_its_games_and_sockets_and_takes_its_name_off_everything() {
    let server = Server::start(&["--seek-seconds", "600", "--limits", "off"]);
    let mut rated = strangers(&server).await;
    for player in &rated.seats.0 {
        settle(&server, player).await;
    }
    rated.both_move().await;
    assert_eq!(leaders(&server).await.len(), 2);
    let [goes, stays] = rated.seats.0.each_ref().map(|client| client.welcome().player.name.clone());
    let again = async || server.again(&rated.seats[Seat::Zero]).await;
    let mut series =
        Table::between(again().await, server.player("Elif").await, json!({ "variant": "kalah", "sets": 5 })).await;
    let mut over = Table::between(again().await, server.player("Elif").await, json!({ "variant": "kalah" })).await;
    over.resign(Seat::One).await;
    let mut leaver = again().await;
    leaver.send(json!({ "type": "create_room", "variant": "kalah" })).await;
    let invite = leaver.room().await.room;

    leaver.send(json!({ "type": "delete_identity" })).await;
    assert!(matches!(leaver.past_rooms().await, Error(notice) if notice.room == Some(invite.clone())));
    assert_eq!(leaver.past_rooms().await, IdentityDeleted);
    assert_eq!(leaver.closed().await, Some(4001));
    let nameless = |view: &RoomView| view.players[Seat::Zero].as_ref().is_some_and(|player| player.name == "?");
    for table in [&mut rated, &mut series, &mut over] {
        assert_eq!(table.seats[Seat::Zero].closed().await, Some(4001));
        table.view = table.seats[Seat::One].room_where(nameless).await;
        assert_eq!((table.view.status, table.view.result.unwrap().reason), (Status::Finished, Reason::Resign));
    }
    assert!(rated.view.players[Seat::One].as_ref().unwrap().rating_change > Some(0), "leaving saves nobody a loss");
    assert!(series.view.series.unwrap().stopped);

    let mut reborn = server.again(&leaver).await;
    assert_ne!(reborn.welcome().player.id, leaver.welcome().player.id);
    assert_eq!(reborn.refused(json!({ "type": "join", "room": invite })).await.code, ErrorCode::RoomNotFound);
    assert_eq!((server.get(&page(&leaver)).await.status, leaders(&server).await), (404, vec![stays]));
    let record: GameRecord = server.get(&format!("/api/games/{}", rated.view.game.unwrap())).await.json();
    assert_eq!(record.players[Seat::Zero].name, "?");
    assert!(!server.get(&format!("{}/games", page(&rated.seats[Seat::One]))).await.body.contains(&goes));
}
