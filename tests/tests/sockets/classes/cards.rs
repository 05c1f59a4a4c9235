//! What a pupil's card opens, and what it doesn't.

use mangala_engine::Seat;
use mangala_protocol::{ErrorCode, RatedGames};
use mangala_tests::class::{Teacher, scan};
use mangala_tests::tournament::{Organiser, settings};
use mangala_tests::{Client, Server, Table};
use serde_json::{Value, json};

async fn card(player: &mut Client, kind: &str, code: &str) -> Value {
    player.answer_to(json!({ "type": kind, "code": code })).await
}

async fn finish_lesson(player: &mut Client, lesson: &str) {
    player.answer_to(json!({ "type": "try_lesson", "lesson": lesson, "finished": true })).await;
}

async fn lessons(player: &mut Client) -> Vec<String> {
    let mut lessons = player.progress().await.lessons;
    lessons.sort();
    lessons
}

/// Everything that the socket can list, as one text.
async fn all_listed(player: &mut Client) -> String {
    let mut all = serde_json::to_string(player.welcome()).unwrap();
    for kind in ["follow_me", "my_games", "my_opponents", "my_blocks", "my_tournaments", "my_class", "download_my_data"]
    {
        all += &player.answer_to(json!({ "type": kind })).await.to_string();
    }
    all
}

#[tokio::test]
async fn a_card_makes_any_device_its_pupil_until_it_is_replaced() {
    let mut server = Server::start(&[]);
    let mut teacher = Teacher::with_class(server.address, &["Ayşe Yılmaz", "Can Öz"]).await;
    let old = teacher.pupil("Ayşe Yılmaz").await;
    let mut school = scan(server.address, &old.code.to_uppercase().replace('-', " ")).await;
    assert_eq!(
        (&*school.welcome().player.name, school.welcome().pupil.as_ref().unwrap().by_card),
        ("Ayşe Yılmaz", true)
    );
    finish_lesson(&mut school, "sowing").await;

    server.restart();
    teacher.client = server.again(&teacher.client).await;
    let (mut school, mut home) = (server.again(&school).await, scan(server.address, &old.code).await);
    assert_eq!((home.id().to_owned(), lessons(&mut home).await), (school.id().to_owned(), vec!["sowing".to_owned()]));
    let mut can = teacher.device_of("Can Öz", server.address).await;

    let replace = json!({ "do": "replace_card", "pupil": old.pupil, "code": old.code });
    let new = teacher.change(replace.clone()).await.pupils.remove(0);
    assert_eq!(teacher.change(replace).await.pupils[0].code, new.code, "a second tap keeps the new card");
    assert_eq!([school.closed().await, home.closed().await], [Some(4002); 2]);
    assert_ne!(server.again(&home).await.id(), home.id());
    assert_eq!(card(&mut can, "use_card", &old.code).await["code"], "pupil_not_found");
    assert_eq!(lessons(&mut scan(server.address, &new.code).await).await, ["sowing"]);
}

#[tokio::test]
async fn a_pupil_keeps_their_own_player_and_the_teacher_gets_none_of_it() {
    let server = Server::start(&[]);
    let mut teacher = Teacher::with_class(server.address, &["Ayşe Yılmaz", "Can Öz"]).await;
    let code = teacher.pupil("Ayşe Yılmaz").await.code;
    let mut own = server.player("Prenses").await;
    let mut rated = Table::paired(server.again(&own).await, server.player("Outsider").await, "mangala").await;
    rated.both_move().await;
    rated.resign(Seat::One).await;
    let outsider = rated.seats.0.iter().map(Client::id).find(|&id| id != own.id()).unwrap().to_owned();
    own.answer_to(json!({ "type": "block", "player": outsider, "on": true })).await;
    let invite = own.answer_to(json!({ "type": "create_slow_room", "variant": "kalah", "days": 3 })).await;
    let elsewhere = Organiser::create(server.address, settings("swiss", 1)).await;
    own.answer_to(json!({ "type": "enter_tournament", "code": elsewhere.code, "name": "Prenses" })).await;
    finish_lesson(&mut own, "even").await;
    let mut school = scan(server.address, &code).await;
    finish_lesson(&mut school, "sowing").await;

    assert_eq!(card(&mut school, "link_card", &code).await["cause"], "by_card");
    assert_eq!(card(&mut own, "read_card", &code).await["card"]["can_link"], true);
    assert_eq!(card(&mut own, "link_card", &code).await["type"], "card_linked");
    assert_eq!((school.closed().await, lessons(&mut own).await), (Some(4002), vec!["even".into(), "sowing".into()]));
    assert_eq!(card(&mut teacher.client, "link_card", &code).await["cause"], "card_linked");

    let can = teacher.device_of("Can Öz", server.address).await;
    let in_class = own.answer_to(json!({ "type": "challenge", "player": can.id(), "variant": "mangala" })).await;
    let against_bot = own.play_rung(1).await;
    let mut printed = scan(server.address, &code).await;
    let (by_card, by_own) = (all_listed(&mut printed).await, all_listed(&mut server.again(&own).await).await);
    assert_eq!(printed.id(), own.id());
    let game = rated.view.game.as_ref().unwrap();
    for private in ["Prenses", &outsider, game, &rated.view.room, invite["room"].as_str().unwrap(), &elsewhere.code] {
        assert!(by_own.contains(private) && !by_card.contains(private), "{private} in {by_card}");
    }
    assert!(
        by_card.contains(in_class["room"].as_str().unwrap()) && by_card.contains(against_bot.game.as_ref().unwrap())
    );
    let public: RatedGames = server.get(&format!("/api/players/{}/games", own.id())).await.json();
    assert_eq!(public.games, []);
    for request in [
        json!({ "type": "download_my_data" }),
        json!({ "type": "block", "player": outsider, "on": false }),
        json!({ "type": "delete_identity" }),
    ] {
        assert_eq!(printed.answer_to(request).await["cause"], "by_card");
    }
    let renamed = Client::hello(server.address, json!({ "token": printed.welcome().token, "name": "Aptal" })).await;
    assert_eq!([&renamed, &server.again(&own).await].map(|it| &*it.welcome().player.name), ["Ayşe Yılmaz", "Prenses"]);

    // A new card ends the link, and loses neither side any progress.
    let pupil = teacher.pupil("Ayşe Yılmaz").await.pupil;
    let new = teacher.change(json!({ "do": "replace_card", "pupil": pupil, "code": code })).await.pupils.remove(0);
    let mut school = scan(server.address, &new.code).await;
    assert!(school.id() != own.id() && server.again(&own).await.welcome().pupil.is_none());
    assert_eq!([lessons(&mut school).await.len(), lessons(&mut own).await.len()], [2, 2]);

    card(&mut own, "link_card", &new.code).await;
    teacher.ask("delete_class", json!({})).await;
    assert_eq!(lessons(&mut own).await.len(), 2, "deleting the class leaves her own player alone");
}

#[tokio::test]
async fn a_game_with_an_outsider_is_listed_only_on_the_device_that_played_it() {
    let server = Server::start(&[]);
    let mut teacher = Teacher::with_class(server.address, &["Ayşe Yılmaz"]).await;
    let home = teacher.device_of("Ayşe Yılmaz", server.address).await;
    let table =
        Table::between(server.again(&home).await, server.player("Cousin").await, json!({ "variant": "kalah" })).await;
    assert!(
        !serde_json::to_string(&table.view).unwrap().contains("Ayşe"),
        "an outsider's room has no name from the list"
    );
    let mut home = server.again(&home).await;
    assert_eq!((home.follow_me().await.rooms.len(), &home.welcome().rooms), (1, &vec![table.view.room.clone()]));
    assert!(all_listed(&mut home).await.contains(table.view.game.as_ref().unwrap()));
    let printed = all_listed(&mut teacher.device_of("Ayşe Yılmaz", server.address).await).await;
    assert!(!printed.contains(&table.view.room) && !printed.contains("Cousin"), "{printed}");
}

#[tokio::test]
async fn one_pupils_wrong_guesses_lock_nobody_else_out() {
    let server = Server::start(&[]);
    let mut teacher = Teacher::with_class(server.address, &["Ayşe"]).await;
    let mut guesser = server.player("Can").await;
    let mut codes = Vec::new();
    for _ in 0..40 {
        codes.push(guesser.refused(json!({ "type": "use_card", "code": "bbbbbb-bbbbbb" })).await.code);
    }
    assert!(codes[0] == ErrorCode::PupilNotFound && codes.contains(&ErrorCode::RateLimited));
    teacher.device_of("Ayşe", server.address).await;
}
