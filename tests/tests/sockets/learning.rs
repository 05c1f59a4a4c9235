//! The ladder, and the progress that is stored with a player.

use mangala_engine::coach::Exercise;
use mangala_engine::{Level, Rung, Seat, Variant};
use mangala_protocol::{ErrorCode, Mistake, RoomView, ServerMessage};
use mangala_tests::learner::try_at;
use mangala_tests::{Client, Server, Table};
use serde_json::json;

async fn resign(player: &mut Client, view: &RoomView) {
    player.answer_to(json!({ "type": "resign", "room": view.room, "round": view.round })).await;
}

#[tokio::test]
async fn every_rung_says_what_it_is_and_is_still_that_after_a_restart() {
    let mut server = Server::start(&[]);
    let mut ayse = server.player("Ayşe").await;
    for rung in Rung::ALL {
        let bot = ayse.play_rung(rung.number()).await.players[Seat::One].clone().unwrap();
        assert_eq!((bot.rung, bot.bot), (Some(rung), Some(rung.nearest_level())));
    }
    for rung in [0, 13] {
        let refusal = ayse.refused(json!({ "type": "play_rung", "variant": "mangala", "rung": rung })).await;
        assert!(refusal.code == ErrorCode::BadMessage && refusal.message.contains("1 to 12"), "{refusal:?}");
    }
    server.restart();
    let mut ayse = server.again(&ayse).await;
    let ServerMessage::Games { games, .. } = ayse.ask(json!({ "type": "my_games" })).await else { panic!() };
    assert!(games.iter().rev().map(|game| game.players[Seat::One].rung.unwrap()).eq(Rung::ALL));
    assert_eq!(games[0].players[Seat::One].id, format!("bot-{}", Level::Master));

    // Only Master's moves are worth copying into a game against a person.
    let _table =
        Table::between(server.again(&ayse).await, server.player("Can").await, json!({ "variant": "kalah" })).await;
    let master = json!({ "type": "play_rung", "variant": "mangala", "rung": 12 });
    assert_eq!(ayse.refused(master).await.code, ErrorCode::GameRunning);
    ayse.play_rung(11).await;
}

/// Plays rung 1 until it is beaten, and returns the stars of that win and of the best.
async fn win(player: &mut Client, hint: bool, take_back: bool) -> (u8, u8) {
    loop {
        let view = player.play_rung(1).await;
        if hint {
            player.answer_to(json!({ "type": "hint", "room": view.room, "round": 1, "ply": 0 })).await;
            player.past_rooms().await;
        }
        let mut view = player.play_well(view, |view| view.ply > 0).await;
        if take_back {
            let taken = player.answer_to(json!({ "type": "take_back", "room": view.room, "round": 1 })).await;
            view = serde_json::from_value(taken).unwrap();
        }
        let view = player.play_well(view, |_| false).await;
        if view.result.unwrap().winner == Some(Seat::Zero) {
            let record = player.progress().await.rungs.remove(0);
            let last = record.last_win.unwrap();
            assert_eq!((Some(last.game), last.hinted, last.took_back), (view.game, hint, take_back));
            return (last.stars, record.stars);
        }
    }
}

#[tokio::test]
async fn a_win_earns_fewer_stars_with_help_and_the_best_is_kept() {
    let server = Server::start(&[]);
    let (mut ayse, mut can, mut ece) =
        (server.player("Ayşe").await, server.player("Can").await, server.player("Ece").await);
    let ayse_twice = async { [win(&mut ayse, false, false).await, win(&mut ayse, true, false).await] };
    let stars = tokio::join!(ayse_twice, win(&mut can, true, true), win(&mut ece, false, true));
    assert_eq!(stars, ([(3, 3), (2, 3)], (1, 1), (2, 2)));
    assert_eq!(can.progress().await.next_rung.number(), 2);
}

#[tokio::test]
async fn a_loss_is_offered_for_review_and_one_from_a_position_counts_for_nothing() {
    let server = Server::start(&[]);
    let mut ayse = server.player("Ayşe").await;
    let unplayed = ayse.play_rung(3).await;
    resign(&mut ayse, &unplayed).await;
    assert_eq!(ayse.progress().await.rungs, []);

    let view = ayse.play_rung(3).await;
    let lost = ayse.play_well(view, |view| view.ply > 5).await;
    resign(&mut ayse, &lost).await;
    let from = json!({ "game": lost.game, "ply": lost.ply });
    let again =
        ayse.answer_to(json!({ "type": "play_bot", "variant": "mangala", "level": "hard", "from": from })).await;
    resign(&mut ayse, &serde_json::from_value(again).unwrap()).await;
    let again = ayse.answer_to(json!({ "type": "play_rung", "variant": "mangala", "rung": 3, "from": from })).await;
    assert_eq!(again["ply"], lost.ply);
    resign(&mut ayse, &serde_json::from_value(again).unwrap()).await;
    let progress = ayse.progress().await;
    assert_eq!((progress.rungs.len(), progress.rungs[0].losses, &progress.to_review), (1, 1, &lost.game));
    review(&mut ayse, lost.game.as_ref().unwrap()).await;
    assert_eq!(ayse.progress().await.to_review, None);
}

async fn review(player: &mut Client, game: &str) {
    player.send(json!({ "type": "review", "game": game })).await;
    while !matches!(player.past_rooms().await, ServerMessage::Review { report, .. } if report.left == 0) {}
}

#[tokio::test]
async fn the_server_judges_puzzles_and_progress_follows_the_player_alone() {
    let mut server = Server::start(&[]);
    let mut ayse = server.player("Ayşe").await;
    let next = async |player: &mut Client| {
        let id = player.progress().await.puzzles.next.unwrap();
        Exercise::find(Variant::Mangala, u32::from_str_radix(&id, 16).unwrap()).unwrap()
    };
    for _ in 0..3 {
        let exercise = next(&mut ayse).await;
        assert_eq!(ayse.answer_to(try_at("try_puzzle", exercise, true)).await["result"], "solved");
    }
    let harder = next(&mut ayse).await;
    assert_eq!(harder.level(), 2);
    assert_eq!(ayse.answer_to(try_at("try_puzzle", harder, false)).await["result"], "wrong");
    // Only the first try moves the level.
    ayse.answer_to(try_at("try_puzzle", harder, true)).await;
    let mut unfinished = try_at("try_puzzle", harder, true);
    unfinished["pits"] = json!([]);
    assert_eq!(ayse.refused(unfinished).await.code, ErrorCode::BadMessage);
    assert_eq!(ayse.refused(try_at("try_practice", harder, true)).await.code, ErrorCode::PuzzleNotFound);

    ayse.answer_to(json!({ "type": "try_lesson", "lesson": "sowing", "finished": true })).await;
    let unknown = json!({ "type": "try_lesson", "lesson": "chess", "finished": true });
    assert_eq!(ayse.refused(unknown).await.code, ErrorCode::BadMessage);
    let held = json!({ "type": "import_progress", "lessons": ["even", "chess"], "puzzles": ["5fe51bee", "\0"] });
    assert_eq!(ayse.answer_to(held).await["type"], "progress_imported");

    server.restart();
    let mut progress = server.again(&ayse).await.progress().await;
    progress.lessons.sort();
    assert_eq!(
        (progress.now.puzzles, progress.now.puzzle_level, progress.lessons),
        (5, 1, vec!["even".into(), "sowing".into()])
    );
    assert_eq!((progress.earlier.puzzles, progress.earlier.lessons), (1, 1));
    assert_eq!(server.player("Can").await.progress().await.now.puzzles, 0);
}

#[tokio::test]
async fn a_reviewed_mistake_becomes_its_own_players_practice() {
    let server = Server::start(&[]);
    let mut table = Table::open(&server, "mangala").await;
    // Always the first pit that has stones, which throws much away on both sides.
    while let Some(&pit) = table.view.legal.first() {
        table.play(pit).await;
    }
    let (game, loser) = (table.view.game.clone().unwrap(), !table.view.result.unwrap().winner.unwrap());
    let mut spectator = server.player("Ece").await;
    review(&mut spectator, &game).await;
    assert_eq!((spectator.progress().await.practice.due, table.seats[loser].progress().await.practice.due), (0, 0));

    let player = &mut table.seats[loser];
    review(player, &game).await;
    let due = player.progress().await.practice.due;
    let answer = player.answer_to(json!({ "type": "get_practice", "variant": "mangala" })).await;
    let Mistake { from, left, .. } = serde_json::from_value(answer["mistake"].clone()).unwrap();
    assert_eq!((from.unwrap().game, left), (game.clone(), 3));
    let stored = server.tables().into_iter().find(|(table, _)| table == "mistakes").unwrap().1;
    assert!(stored.contains(player.id()));

    let mut wrong =
        json!({ "type": "try_practice", "variant": "mangala", "pits": [1, 1, 1, 1, 1, 1], "hinted": false });
    wrong["puzzle"] = answer["mistake"]["exercise"]["id"].clone();
    assert_eq!(player.answer_to(wrong).await["result"], "wrong");
    // A second look at the review doesn't bring it forward.
    review(player, &game).await;
    let practice = player.progress().await.practice;
    assert_eq!((practice.due, practice.waiting), (due - 1, 1));
}
