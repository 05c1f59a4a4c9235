use mangala_protocol::{ErrorCode, ServerMessage, Status};
use mangala_tests::tournament::{Organiser, Screen, settings};
use mangala_tests::{Server, Table, eventually};
use serde_json::json;

fn rows(server: &Server, table: &str) -> i64 {
    server.database().query_one(&format!("SELECT count(*) FROM {table}"), (), |row| row.get(0)).unwrap()
}

#[tokio::test]
async fn only_the_key_changes_a_tournament() {
    let server = Server::start(&[]);
    let mut teacher = Organiser::create(server.address, settings("swiss", 1)).await;
    let colleague = Organiser::create(server.address, settings("swiss", 1)).await;
    let codes = teacher.add(&["Ayşe", "Can"]).await;
    let mut pupil = Screen::pupil(server.address, &codes[0], "").await;
    for key in ["", &teacher.code, &codes[0], &colleague.key] {
        let mut delete = teacher.message(json!({ "do": "delete" }));
        delete["key"] = json!(key);
        assert_eq!(pupil.refused(delete.clone()).await, ErrorCode::NotOrganiser);
        assert_eq!(teacher.screen.refused(delete).await, ErrorCode::NotOrganiser);
        let follow = json!({ "type": "follow_tournament", "tournament": teacher.code, "key": key });
        assert_eq!(pupil.refused(follow).await, ErrorCode::NotOrganiser);
    }
    pupil.follow(json!({ "tournament": teacher.code })).await;
    assert!(pupil.view().you == Some(1) && pupil.view().entrants.iter().all(|entrant| entrant.code.is_none()));

    // The link works on any device.
    teacher.screen = Screen::open(server.address).await;
    teacher.screen.follow(json!({ "tournament": teacher.code, "key": teacher.key })).await;
    teacher.make(json!({ "do": "rename", "entrant": 1, "name": "<b>Ayşe</b> '); --" })).await;
    pupil.until(|it| it.view().entrants[0].name == "<b>Ayşe</b> '); --").await;
}

#[tokio::test]
async fn names_stay_in_the_tournament_and_go_with_it() {
    let mut server = Server::on_sqlite(&["--log-level", "debug"]);
    let mut teacher = Organiser::create(server.address, settings("swiss", 3)).await;
    let [mut loser, mut winner] = teacher.first_board([server.address; 2], ["Zeynep Gizli", "Mert Gizli"]).await;
    loser.resign(1).await;
    let room = winner.until_room(|room| room.status == Status::Finished).await;
    let (game, player) = (room.game.clone().unwrap(), winner.client.welcome().player.id.clone());

    let mut stranger = server.player("Yabancı").await;
    stranger.send(json!({ "type": "join", "room": room.room })).await;
    let mut public = vec![stranger.json().await.to_string(), server.log()];
    public.push(format!("{:?}", winner.ask(json!({ "type": "my_games" })).await));
    for path in [format!("/api/games/{game}"), format!("/r/{}", room.room)] {
        let reply = server.get(&path).await;
        assert_eq!(reply.status, 200, "{path}");
        public.push(reply.body);
    }
    assert!(public[0].contains(&player) && public[1].contains("welcomed"));
    for (text, secret) in
        public.iter().flat_map(|text| ["Gizli", "Bahar", &teacher.code, &teacher.key].map(|it| (text, it)))
    {
        assert!(!text.contains(secret), "{secret} is in {text}");
    }

    let personal_code = teacher.screen.view().entrants[0].code.clone().unwrap();
    teacher.delete().await;
    assert_eq!(winner.answer().await, ServerMessage::TournamentDeleted { tournament: teacher.code.clone() });
    stranger.room_where(|room| room.series.as_ref().unwrap().stopped).await;
    for code in [&teacher.code, &personal_code] {
        let enter = json!({ "type": "enter_tournament", "code": code, "name": "Can" });
        assert_eq!(winner.refused(enter).await, ErrorCode::TournamentNotFound);
    }
    assert_eq!(
        winner.ask(json!({ "type": "my_tournaments" })).await,
        ServerMessage::Tournaments { tournaments: vec![] }
    );
    server.kill();
    server.database().execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
    let file = std::fs::read(server.data_dir().join("mangala.db")).unwrap();
    assert!(["Gizli", "Bahar"].iter().all(|secret| !String::from_utf8_lossy(&file).contains(secret)));
}

#[tokio::test]
async fn an_abandoned_tournament_is_deleted_and_then_leaves_no_row() {
    let mut server = Server::on_sqlite(&[]);
    let mut abandoned = Organiser::create(server.address, settings("swiss", 1)).await;
    abandoned.add(&["Ayşe", "Can"]).await;
    abandoned.start(1).await;
    let mut kept = Organiser::create(server.address, settings("swiss", 1)).await;
    kept.add(&["Ece"]).await;
    for (table, left) in [("entrants", 1), ("board_rooms", 0), ("tournaments", 1)] {
        if table != "board_rooms" {
            server.kill();
            server
                .database()
                .execute("UPDATE tournaments SET forget_at = 1 WHERE code = ?1", [&abandoned.code])
                .unwrap();
            server.restart();
        }
        eventually(table, async || (rows(&server, table) == left).then_some(())).await;
    }
    assert_eq!(rows(&server, "tournament_events"), 4);
    assert_eq!(rows(&server, "rooms WHERE status = 'waiting'"), 0);
    kept.screen.reconnect(server.address, None).await;
    assert_eq!(kept.screen.view().entrants[0].name, "Ece");
}

#[tokio::test]
async fn guessing_at_codes_shuts_out_the_guesser_but_not_the_class() {
    let server = Server::start(&[]);
    let mut teacher = Organiser::create(server.address, settings("swiss", 1)).await;
    let enter = |code: &str| json!({ "type": "enter_tournament", "code": code, "name": "Can" });
    let mut guesses = 0;
    while teacher.screen.refused(enter(["2222-2222", "22222-22222"][guesses % 2])).await != ErrorCode::RateLimited {
        guesses += 1;
        assert!(guesses < 200);
    }
    assert!(guesses >= 20);
    teacher.add(&["Ayşe"]).await;
    Screen::pupil(server.address, &teacher.code, "Ece").await;
}

#[tokio::test]
async fn a_stale_round_is_no_way_to_try_room_codes() {
    let server = Server::start(&[]);
    let table = Table::open(&server, "mangala").await;
    let mut teacher = Organiser::create(server.address, settings("swiss", 1)).await;
    let mut message = teacher.message(json!({ "do": "start_round", "round": 7 }));
    message["room"] = json!(table.view.room);
    assert_eq!(teacher.screen.refused(message).await, ErrorCode::Stale);
    assert_eq!(teacher.screen.room, None);
}

#[tokio::test]
async fn a_pupils_school_is_in_their_data_and_is_erased_with_them() {
    let server = Server::start(&[]);
    let mut teacher = Organiser::create(server.address, settings("swiss", 1)).await;
    let mut entrants = vec![json!({ "name": "Can", "school": "Gazi" }); 10];
    entrants[0] = json!({ "name": "Ayşe", "school": "Gizli İlkokulu" });
    teacher.make(json!({ "do": "enrol", "entrants": entrants, "batch": "a" })).await;
    let details = json!({ "do": "set_details", "entrant": 1, "school": "Gizli Ortaokulu", "category": "Gizli" });
    let code = teacher.make(details).await.entrants[0].code.clone().unwrap();
    let mut pupil = Screen::pupil(server.address, &code, "").await;
    let data = pupil.client.answer_to(json!({ "type": "download_my_data" })).await;
    let entry = &data["data"]["account"]["tournaments"][0];
    assert_eq!([&entry["school"], &entry["category"]], ["Gizli Ortaokulu", "Gizli"]);

    teacher.make(json!({ "do": "remove", "entrant": 1 })).await;
    pupil.until(|it| it.view().removed == Some(true)).await;
    pupil.follow(json!({ "tournament": teacher.code })).await;
    assert_eq!((pupil.view().removed, teacher.screen.view().removed), (Some(true), None));
    let mentions = |word| server.count(&format!("tournament_events WHERE event LIKE '%{word}%'"));
    assert_eq!(["Gizli", "Gazi"].map(mentions), [0, 9]);
}
