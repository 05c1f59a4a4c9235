//! Tournaments that are made from classes, and the season that adds them up.

use mangala_protocol::TournamentView;
use mangala_tests::class::Teacher;
use mangala_tests::tournament::settings;
use mangala_tests::{Client, Server};
use serde_json::{Value, json};

async fn create(teacher: &mut Teacher, classes: Value) -> String {
    let request =
        json!({ "type": "create_class_tournament", "classes": classes, "settings": settings("round_robin", 1) });
    teacher.client.answer_to(request).await["tournament"].as_str().unwrap().to_owned()
}

async fn organise(teacher: &mut Teacher, code: &str, change: Value) -> Value {
    teacher
        .client
        .answer_to(json!({ "type": "organise", "tournament": code, "key": teacher.key, "change": change }))
        .await
}

async fn follow(player: &mut Client, code: &str, key: Option<&str>) -> TournamentView {
    let answer = player.answer_to(json!({ "type": "follow_tournament", "tournament": code, "key": key })).await;
    serde_json::from_value(answer.clone()).unwrap_or_else(|_| panic!("{answer}"))
}

/// Those of the list's names that the view has.
fn names(view: &TournamentView) -> Vec<&'static str> {
    ["Ayşe", "Ayşe Nur", "Can", "Ece"]
        .into_iter()
        .filter(|name| view.entrants.iter().any(|it| it.name == *name))
        .collect()
}

#[tokio::test]
async fn pupils_are_entered_and_named_only_to_their_teachers_and_classmates() {
    let server = Server::start(&[]);
    let (mut a, mut b) =
        (Teacher::with_class(server.address, &["Ayşe", "Can"]).await, Teacher::with_class(server.address, &[]).await);
    let links = json!([a.link(), b.link()]);
    let code = create(&mut a, links).await;
    b.add(&["Ece"], "late").await;
    b.change(json!({ "do": "enter_tournament", "tournament": code })).await;
    let (mut ayse, mut ece) = (a.device_of("Ayşe", server.address).await, b.device_of("Ece", server.address).await);
    let mut visitor = server.player("Visitor").await;

    let organisers = follow(&mut b.client, &code, Some(&b.key)).await;
    assert!(
        names(&organisers) == ["Ayşe", "Can", "Ece"]
            && organisers.entrants.iter().all(|it| it.code.is_none() && it.claimed)
    );
    let hers = follow(&mut ayse, &code, None).await;
    assert!(hers.for_classes);
    assert_eq!((hers.you, names(&hers)), (Some(1), vec!["Ayşe", "Can"]));
    assert_eq!(names(&follow(&mut ece, &code, None).await), ["Ece"]);
    assert_eq!(names(&follow(&mut visitor, &code, None).await), [""; 0]);
    assert_eq!(
        organise(&mut a, &code, json!({ "do": "rename", "entrant": 1, "name": "Ayşe" })).await["code"],
        "not_allowed"
    );

    // Her own player takes her place, at her board too.
    organise(&mut a, &code, json!({ "do": "start_round", "round": 1 })).await;
    let (mut own, pupil) = (server.player("Prenses").await, a.pupil("Ayşe").await);
    own.answer_to(json!({ "type": "link_card", "code": pupil.code })).await;
    let edit = json!([{ "pupil": pupil.pupil, "name": "Ayşe Nur", "detail": "", "left": false }]);
    a.change(json!({ "do": "change_pupils", "add": [], "edit": edit, "batch": "" })).await;
    let hers = follow(&mut own, &code, None).await;
    assert_eq!((hers.you, names(&hers)), (Some(1), vec!["Ayşe Nur", "Can"]));

    let can = a.pupil("Can").await.pupil;
    a.change(json!({ "do": "delete_pupil", "pupil": can })).await;
    assert_eq!(names(&follow(&mut b.client, &code, Some(&b.key)).await), ["Ayşe Nur", "Ece"]);
    a.ask("delete_class", json!({})).await;
    assert_eq!(organise(&mut a, &code, json!({ "do": "delete" })).await["code"], "not_organiser");
    // Whoever followed with a key that has gone must show theirs again.
    assert!(b.client.closed().await.is_some());
    b.client = server.again(&b.client).await;
    assert_eq!(names(&follow(&mut b.client, &code, Some(&b.key)).await), ["Ece"]);
    b.ask("delete_class", json!({})).await;
    let gone = visitor.answer_to(json!({ "type": "follow_tournament", "tournament": code })).await;
    assert_eq!(gone["code"], "tournament_not_found");
}

#[tokio::test]
async fn the_season_adds_up_the_tournaments_that_have_started() {
    let mut server = Server::start(&[]);
    let mut teacher = Teacher::with_class(server.address, &["Ayşe", "Can"]).await;
    let link = json!([teacher.link()]);
    for sets in [[1.0, 0.0], [0.5, 0.5]] {
        let code = create(&mut teacher, link.clone()).await;
        organise(&mut teacher, &code, json!({ "do": "start_round", "round": 1, "wooden": true })).await;
        let result = json!({ "kind": "played", "sets": sets });
        organise(&mut teacher, &code, json!({ "do": "set_result", "round": 1, "board": 1, "result": result })).await;
    }
    teacher.add(&["Ece"], "late").await;
    create(&mut teacher, link).await;

    server.restart();
    teacher.client = server.again(&teacher.client).await;
    let table = |answer: &Value| -> Value {
        answer["season"]["rows"].as_array().unwrap().iter().map(|row| json!([row["rank"], row["points"]])).collect()
    };
    let whole = teacher.ask("get_season", json!({})).await;
    assert_eq!(table(&whole), json!([[1, 1.5], [2, 0.5]]));
    let since = whole["season"]["tournaments"][1]["created_at"].clone();
    assert_eq!(table(&teacher.ask("get_season", json!({ "since": since })).await), json!([[1, 0.5], [1, 0.5]]));
}
