use mangala_engine::{BySeat, Seat};
use mangala_protocol::{BoardResult, ErrorCode, RoomView, ServerMessage, Status, TournamentStatus};
use mangala_tests::Server;
use mangala_tests::tournament::{Organiser, Screen, settings};
use serde_json::json;

fn is_stopped(room: &RoomView) -> bool {
    room.series.as_ref().is_some_and(|series| series.stopped)
}

#[tokio::test]
async fn a_pupil_takes_their_seat_late_and_keeps_it_on_another_phone() {
    let server = Server::start(&[]);
    let mut teacher = Organiser::create(server.address, settings("swiss", 3)).await;
    let codes = teacher.add(&["Ayşe", "Can"]).await;
    teacher.start(1).await;
    let board = teacher.screen.boards()[0].clone();
    let [first, second] = board.entrants.0.map(|entrant| &codes[entrant.unwrap() as usize - 1]);

    let mut stranger = Screen::open(server.address).await;
    assert_eq!(stranger.join(board.room.as_ref().unwrap()).await.you, None);
    let mut early = Screen::pupil(server.address, &second.to_uppercase().replace('-', " "), "").await;
    assert_eq!(early.sit_down(1).await.unwrap().you, Some(Seat::One));
    teacher.screen.until(|it| it.boards()[0].progress.unwrap().here == BySeat([false, true])).await;
    early.ask(json!({ "type": "leave", "room": board.room })).await;
    teacher.screen.until(|it| it.boards()[0].progress.unwrap().here == BySeat([false, false])).await;
    assert_eq!(teacher.screen.boards()[0].progress.unwrap().arrived, BySeat([false, true]));
    early.sit_down(1).await;

    let mut late = Screen::pupil(server.address, first, "").await;
    late.sit_down(1).await;
    let room = late.until_room(|room| room.status == Status::Playing).await;
    late.client.play(&room, 1).await;
    late.until_room(|room| room.ply == 1).await;
    let mut new_phone = Screen::pupil(server.address, first, "").await;
    let room = new_phone.sit_down(1).await.unwrap();
    assert_eq!((room.you, room.ply), (Some(Seat::Zero), 1));
    late.until(|it| it.view().you.is_none() && it.room.as_ref().unwrap().you.is_none()).await;

    new_phone.resign(1).await;
    teacher.screen.until(|it| it.boards()[0].progress.unwrap().sets == BySeat([0.0, 1.0])).await;
    assert_eq!(server.get(&format!("/api/games/{}", room.game.unwrap())).await.status, 200);
    tokio::join!(new_phone.ready(1), early.ready(1));
    new_phone.resign(2).await;
    early.until(|it| it.view().status == TournamentStatus::Finished).await;
    assert_eq!(early.boards()[0].result, Some(BoardResult::Played { sets: BySeat([0.0, 2.0]) }));
    let ServerMessage::Tournaments { tournaments } = early.ask(json!({ "type": "my_tournaments" })).await else {
        panic!()
    };
    assert_eq!((&tournaments[0].tournament, tournaments[0].name.as_str()), (&teacher.code, "Bahar Turnuvası"));
}

#[tokio::test]
async fn the_organisers_word_stops_a_match() {
    let server = Server::start(&[]);
    let mut teacher = Organiser::create(server.address, settings("swiss", 1)).await;
    let [mut pupil, _opponent] = teacher.first_board([server.address; 2], ["Ayşe", "Can"]).await;
    let result = |result| json!({ "do": "set_result", "round": 1, "board": 1, "result": result });
    let stops = [
        result(json!({ "kind": "played", "sets": [0.5, 0.5] })),
        json!({ "do": "set_withdrawn", "entrant": 1, "withdrawn": true }),
        json!({ "do": "cancel_round", "round": 1 }),
    ];
    for stop in stops {
        teacher.make(result(json!(null))).await;
        let room = pupil.join(teacher.screen.boards()[0].room.as_ref().unwrap()).await;
        assert!(room.you == Some(Seat::Zero) && !is_stopped(&room));
        teacher.make(stop).await;
        pupil.until_room(is_stopped).await;
    }
    pupil.until(|it| it.view().status == TournamentStatus::Entering).await;
    assert_eq!(server.again(&pupil.client).await.welcome().rooms, Vec::<String>::new());
}

#[tokio::test]
async fn a_drawn_knockout_match_plays_on() {
    // The search is seeded, and one random game in twenty or so is drawn.
    let mut rng = <rand::rngs::StdRng as rand::SeedableRng>::seed_from_u64(1);
    let drawn = std::iter::repeat_with(|| random_game(&mut rng)).flatten().next().unwrap();
    let server = Server::start(&[]);
    let mut teacher = Organiser::create(server.address, settings("knockout", 1)).await;
    let mut pupils = teacher.first_board([server.address; 2], ["Ayşe", "Can"]).await;
    for (ply, pit) in (0..).zip(drawn) {
        let room = pupils[0].until_room(|room| room.ply == ply).await;
        pupils[room.turn.unwrap() as usize].client.play(&room, pit).await;
    }
    teacher.screen.until(|it| it.boards()[0].progress.unwrap().sets == BySeat([0.5, 0.5])).await;
    for pupil in &mut pupils {
        pupil.ready(1).await;
    }
    pupils[0].resign(2).await;
    teacher.screen.until(|it| it.view().status == TournamentStatus::Finished).await;
    assert_eq!(teacher.screen.boards()[0].result, Some(BoardResult::Played { sets: BySeat([0.5, 1.5]) }));
    assert_eq!(Some(teacher.screen.view().entrants[0].entrant), pupils[1].view().you);
}

/// Its pits, if it was drawn.
fn random_game(rng: &mut impl rand::Rng) -> Option<Vec<u8>> {
    use rand::seq::IteratorRandom;
    let (mut position, mut pits) = (mangala_engine::Position::start(Default::default(), Seat::Zero), Vec::new());
    while let Some(pit) = position.legal().choose(rng) {
        position.play(pit).unwrap();
        pits.push(pit.number());
    }
    (position.stores()[Seat::Zero] == position.stores()[Seat::One]).then_some(pits)
}

#[tokio::test]
async fn a_match_that_ends_unwatched_counts_and_a_room_left_running_by_a_crash_is_stopped() {
    let mut server = Server::on_sqlite(&[]);
    let mut teacher = Organiser::create(server.address, settings("swiss", 1)).await;
    let [mut pupil, _] = teacher.first_board([server.address; 2], ["Ayşe", "Can"]).await;
    server.restart();
    let mut alone = server.again(&pupil.client).await;
    let room = alone.join(&pupil.room.as_ref().unwrap().room).await;
    alone.send(json!({ "type": "resign", "room": room.room, "round": 1 })).await;
    alone.room_where(|room| room.status == Status::Finished).await;
    server.restart();
    teacher.screen.reconnect(server.address, Some(&teacher.key)).await;
    assert_eq!(teacher.screen.boards()[0].result, Some(BoardResult::Played { sets: BySeat([0.0, 1.0]) }));

    teacher.make(json!({ "do": "set_result", "round": 1, "board": 1, "result": null })).await;
    server.kill();
    // As if the server had died just after committing the cancellation.
    let cancel = "UPDATE tournaments SET seq = seq + 1;
        INSERT INTO tournament_events SELECT code, seq, 0, '\"round_cancelled\"' FROM tournaments";
    server.database().execute_batch(cancel).unwrap();
    server.restart();
    pupil.reconnect(server.address, None).await;
    assert!(is_stopped(&pupil.join(teacher.screen.boards()[0].room.as_ref().unwrap()).await));
}

#[tokio::test]
async fn the_largest_tournament_runs_on_wood_and_fits_in_a_frame() {
    let server = Server::on_sqlite(&["--limits", "off"]);
    let mut teacher = Organiser::create(server.address, settings("swiss", 5)).await;
    teacher.screen.follow(json!({ "tournament": teacher.code, "brief": true })).await;
    for batch in 0..20 {
        let names = vec!["𐰚".repeat(60); 50];
        teacher.make(json!({ "do": "add_entrants", "names": names, "batch": batch.to_string() })).await;
    }
    let one_more = teacher.message(json!({ "do": "add_entrants", "names": ["Can"], "batch": "" }));
    assert_eq!(teacher.screen.refused(one_more).await, ErrorCode::TournamentFull);
    teacher.make(json!({ "do": "start_round", "round": 1, "wooden": true })).await;
    // Entering 7,500 results would take minutes, so the one round is copied.
    let played = "INSERT INTO tournament_events SELECT tournament, seq + 500, at,
            json_object('match_ended', json_object('board', event ->> '$.paired.board', 'sets', json_array(2.5, 1.5)))
            FROM tournament_events WHERE event LIKE '{\"paired%';
        WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < 14)
        INSERT INTO tournament_events SELECT tournament, seq + 1001 * n, at, event FROM tournament_events, copies
            WHERE seq > (SELECT seq - 501 FROM tournaments);
        UPDATE tournaments SET seq = (SELECT max(seq) FROM tournament_events)";
    server.database().execute_batch(played).unwrap();
    teacher.screen.follow(json!({ "tournament": teacher.code, "key": teacher.key })).await;
    teacher.screen.until(|it| it.view().rounds.len() == 15 && !it.view().brief).await;
    assert_eq!((teacher.screen.view().entrants.len(), teacher.screen.view().entrants[0].points), (1000, 15.0));
}

#[tokio::test]
async fn a_board_starts_when_those_watching_it_claim_its_seats() {
    let server = Server::start(&[]);
    let mut teacher = Organiser::create(server.address, settings("swiss", 1)).await;
    let codes = teacher.add(&["Ayşe", "Can"]).await;
    teacher.start(1).await;
    let room = teacher.screen.boards()[0].room.clone().unwrap();
    let mut pupils = [Screen::open(server.address).await, Screen::open(server.address).await];
    for pupil in &mut pupils {
        pupil.join(&room).await;
    }
    pupils[0].until_room(|room| room.watching == 2).await;
    for (pupil, code) in pupils.iter_mut().zip(codes) {
        pupil.ask(json!({ "type": "enter_tournament", "code": code })).await;
    }
    assert!(pupils[0].until_room(|room| room.status == Status::Playing).await.you.is_some());
}

#[tokio::test]
async fn a_list_of_tournaments_has_dates_and_statuses_and_needs_the_keys() {
    let server = Server::start(&[]);
    let mut begun = Organiser::create(server.address, settings("swiss", 1)).await;
    let [mut pupil, _] = begun.first_board([server.address; 2], ["Ayşe", "Can"]).await;
    let new = Organiser::create(server.address, settings("swiss", 1)).await;
    let links = [&new.code, &begun.code, "2222-2222"].map(|code| json!({ "tournament": code, "key": new.key }));
    let answer = pupil.ask(json!({ "type": "list_tournaments", "organised": links })).await;
    let ServerMessage::TournamentList { tournaments } = answer else { panic!("{answer:?}") };
    let rows: Vec<_> = tournaments.iter().map(|it| (&it.tournament, it.organiser, it.status)).collect();
    assert_eq!(rows, [(&new.code, true, TournamentStatus::Entering), (&begun.code, false, TournamentStatus::Playing)]);
    assert!(tournaments[1].created_at > 0);

    pupil.ask(json!({ "type": "release_entrant", "tournament": begun.code, "entrant": pupil.view().you })).await;
    pupil.until(|it| it.view().you.is_none()).await;
    let answer = pupil.ask(json!({ "type": "list_tournaments", "organised": [] })).await;
    assert_eq!(answer, ServerMessage::TournamentList { tournaments: vec![] });
}
