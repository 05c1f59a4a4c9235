//! A class through its year.

use mangala_engine::coach::Exercise;
use mangala_engine::{Seat, Variant};
use mangala_protocol::{Need, Status};
use mangala_tests::class::Teacher;
use mangala_tests::learner::try_at;
use mangala_tests::{Server, Table, eventually};
use serde_json::{Value, json};

const DAY: i64 = 86_400_000;

#[tokio::test]
async fn pupils_come_leave_and_are_renamed_all_at_once_or_not_at_all() {
    let server = Server::start(&[]);
    let mut teacher = Teacher::with_class(server.address, &["Ayşe", "Can"]).await;
    let pupils = teacher.add(&["Ayşe", "Can"], "first").await.pupils;
    assert_eq!(pupils.len(), 2, "a repeated batch adds nobody");
    let (mut ayse, mut can) =
        (teacher.device_of("Ayşe", server.address).await, teacher.device_of("Can", server.address).await);
    ayse.follow_me().await;

    let edit = |at: usize, name, left| json!({ "pupil": pupils[at].pupil, "name": name, "detail": "", "left": left });
    let change = |new: &str| {
        let edit = [edit(0, "Ayşe Nur", false), edit(1, "Can", true)];
        json!({ "do": "change_pupils", "add": [{ "name": new, "detail": "412" }], "edit": edit, "batch": "second" })
    };
    assert_eq!(
        teacher.ask("change_class", json!({ "change": change(&"ş".repeat(61)) })).await["code"],
        "name_too_long"
    );
    assert_eq!(teacher.view().await.pupils[0].name, "Ayşe");
    let view = teacher.change(change("Ece")).await;
    let listed: Vec<_> = view.pupils.iter().map(|it| (&*it.name, it.left, it.seen_at.is_some())).collect();
    assert_eq!(listed, [("Ayşe Nur", false, true), ("Can", true, true), ("Ece", false, false)]);
    ayse.me_where(|me| me.player.name == "Ayşe Nur").await;
    assert_eq!(can.closed().await, Some(4002));
    assert_eq!(ayse.answer_to(json!({ "type": "use_card", "code": pupils[1].code })).await["code"], "pupil_not_found");
    teacher.change(json!({ "do": "change_pupils", "add": [], "edit": [edit(1, "Can", false)], "batch": "" })).await;
    assert_eq!(teacher.device_of("Can", server.address).await.id(), can.id());

    let crowd = vec![json!({ "name": "x" }); 398];
    let too_many = json!({ "change": { "do": "change_pupils", "add": crowd, "edit": [], "batch": "third" } });
    assert_eq!(teacher.ask("change_class", too_many).await["code"], "class_full");
    let key = "5".repeat(32);
    teacher.change(json!({ "do": "replace_key", "key": key })).await;
    assert_eq!(teacher.ask("get_class", json!({})).await["code"], "class_not_found");
    teacher.key = key;
    assert_eq!(teacher.ask("delete_class", json!({})).await["type"], "class_deleted");
    for text in ["Ayşe Nur", "5-A", &teacher.class, can.id()] {
        let holds = |(table, values): &(String, String)| {
            values.contains(text) && table != "departures" && table != "replaced_tokens"
        };
        eventually(text, async || (!server.tables().iter().any(holds)).then_some(())).await;
    }
}

#[tokio::test]
async fn classmates_know_each_other_and_a_closed_class_meets_no_stranger() {
    let server = Server::start(&[]);
    let mut teacher = Teacher::with_class(server.address, &["Ayşe Yılmaz", "Can Öz"]).await;
    let mut ayse = teacher.device_of("Ayşe Yılmaz", server.address).await;
    let mut can = teacher.device_of("Can Öz", server.address).await;
    let mut stranger = server.player("Ece").await;
    let mut met = Table::paired(server.again(&ayse).await, server.again(&stranger).await, "mangala").await;
    met.both_move().await;
    met.resign(Seat::One).await;

    teacher
        .change(json!({ "do": "configure", "settings": { "name": "5-A", "variant": "mangala", "strangers": false } }))
        .await;
    let challenge = |player: &str| json!({ "type": "challenge", "player": player, "variant": "mangala" });
    assert_eq!(ayse.answer_to(json!({ "type": "seek", "variant": "mangala" })).await["cause"], "class_only");
    assert_eq!(ayse.answer_to(challenge(stranger.id())).await["cause"], "class_only");
    assert_eq!(stranger.answer_to(challenge(can.id())).await["cause"], "not_met");
    let unheard = stranger.answer_to(challenge(ayse.id())).await;
    assert_eq!(unheard["type"], "room");

    let classmates = can.answer_to(json!({ "type": "my_class" })).await["class"]["classmates"].clone();
    assert_eq!(classmates, json!([{ "player": ayse.id(), "name": "Ayşe Yılmaz", "here": true }]));
    let room = can.answer_to(challenge(ayse.id())).await["room"].as_str().unwrap().to_owned();
    let me = ayse.follow_me().await;
    let listed: Vec<_> = me.rooms.iter().map(|it| (it.needs_you, &*it.opponent.as_ref().unwrap().name)).collect();
    assert_eq!(listed, [(Some(Need::Challenge), "Can Öz")]);
    let join = json!({ "type": "join", "room": room });
    let seated = ayse.answer_to(join.clone()).await;
    assert_eq!([&seated["players"][0]["name"], &seated["players"][1]["name"]], ["Can Öz", "Ayşe Yılmaz"]);
    assert_eq!(ayse.answer_to(json!({ "type": "my_games" })).await["games"][0]["players"][0]["name"], "Can Öz");
    let record = server.get(&format!("/api/games/{}", seated["game"].as_str().unwrap())).await.body;
    for outside in [stranger.answer_to(join).await.to_string(), record, serde_json::to_string(&met.view).unwrap()] {
        assert!(!outside.contains("Yılmaz") && !outside.contains("Can Öz"), "{outside}");
    }
}

#[tokio::test]
async fn one_tap_seats_whoever_is_here_and_a_second_changes_nothing() {
    let server = Server::start(&[]);
    let names = ["Ayşe", "Can", "Ece", "Efe", "Ill at home", "Absent"];
    let mut teacher = Teacher::with_class(server.address, &names).await;
    let mut devices = Vec::new();
    for name in &names[..5] {
        devices.push(teacher.device_of(name, server.address).await);
    }
    devices[0].follow_me().await;
    let pair = json!({ "do": "pair_everyone", "except": [teacher.pupil("Ill at home").await.pupil] });
    let view = teacher.change(pair.clone()).await;
    assert_eq!(view.pupils.iter().map(|pupil| pupil.here).collect::<Vec<_>>(), [true, true, true, true, true, false]);
    assert_eq!((view.boards.len(), &teacher.change(pair.clone()).await.boards), (2, &view.boards));
    let called = devices[0].me_where(|me| !me.rooms.is_empty()).await.rooms.remove(0);
    assert!(called.paired && names[1..4].contains(&&*called.opponent.unwrap().name));

    for board in &view.boards {
        let [first, second] =
            board.pupils.0.clone().map(|id| view.pupils.iter().position(|it| it.pupil == id).unwrap());
        let join = json!({ "type": "join", "room": board.room });
        devices[first].answer_to(join.clone()).await;
        assert_eq!(devices[second].answer_to(join).await["status"], "playing");
        if board.room == called.room {
            devices[0].answer_to(json!({ "type": "resign", "room": board.room, "round": 1 })).await;
        }
    }
    // Those who have finished are paired again, and the other game goes on.
    let statuses: Vec<_> = teacher.change(pair).await.boards.iter().map(|board| board.status).collect();
    assert_eq!(statuses, [Status::Playing, Status::Waiting]);
}

#[tokio::test]
async fn homework_and_the_grid_count_what_the_server_has_checked() {
    let server = Server::start(&[]);
    let mut teacher = Teacher::with_class(server.address, &["Ayşe", "Can"]).await;
    let mut ayse = teacher.device_of("Ayşe", server.address).await;
    let (exercises, next_week) = (Exercise::all(Variant::Mangala), teacher.view().await.removed_at - 358 * DAY);
    ayse.answer_to(try_at("try_puzzle", &exercises[0], true)).await;
    let set = |id: &str, task: Value, due_at: i64| json!({ "do": "set_homework", "homework": id, "task": task, "due_at": due_at });
    teacher.change(set("a", json!({ "kind": "lessons", "lessons": ["sowing", "even", "even"] }), next_week)).await;
    teacher.change(set("b", json!({ "kind": "puzzles", "count": 2 }), next_week + 1)).await;
    teacher.change(set("c", json!({ "kind": "rung", "rung": 3 }), next_week - 30 * DAY)).await;
    for bad in [
        set("d", json!({ "kind": "puzzles", "count": 0 }), next_week),
        set("d", json!({ "kind": "rung", "rung": 3 }), 0),
    ] {
        assert_eq!(teacher.ask("change_class", json!({ "change": bad })).await["code"], "bad_message");
    }

    ayse.answer_to(try_at("try_puzzle", &exercises[1], true)).await;
    ayse.answer_to(json!({ "type": "import_progress", "lessons": [], "puzzles": ["5fe51bee"] })).await;
    for (lesson, finished) in [("sowing", true), ("even", false), ("even", false), ("even", false), ("even", false)] {
        ayse.answer_to(json!({ "type": "try_lesson", "lesson": lesson, "finished": finished })).await;
    }
    let done = |it: &Value| json!([it["done"], it["of"]]);
    let all_done = |list: &Value| list.as_array().unwrap().iter().map(done).collect::<Value>();
    let hers = ayse.answer_to(json!({ "type": "my_class" })).await;
    assert_eq!(all_done(&hers["class"]["homework"]), json!([[1, 2], [1, 2]]), "long past homework isn't shown");
    let rows = teacher.ask("get_grid", json!({})).await["rows"].clone();
    assert_eq!((all_done(&rows[0]["homework"]), &rows[0]["puzzles"]), (json!([[0, 1], [1, 2], [1, 2]]), &json!(2)));
    assert_eq!(
        [&rows[0]["stuck"], &rows[1]["stuck"]],
        [&json!([{ "on": "lesson", "lesson": "even", "misses": 4 }]), &json!([])]
    );
}

#[tokio::test]
async fn a_class_outlasts_the_summer_and_goes_a_year_after_its_last_use() {
    let mut server = Server::on_sqlite(&[]);
    let mut teacher = Teacher::with_class(server.address, &["Ayşe Yılmaz"]).await;
    let (ayse, first) = (teacher.device_of("Ayşe Yılmaz", server.address).await, teacher.view().await.removed_at);
    let age = |server: &mut Server, days: i64| {
        server.stop();
        server.database().execute("UPDATE classes SET forget_at = forget_at - ?1", [days * DAY]).unwrap();
        server.restart();
    };
    age(&mut server, 120);
    teacher.client = server.again(&teacher.client).await;
    assert!(teacher.view().await.removed_at >= first && server.again(&ayse).await.id() == ayse.id());
    age(&mut server, 366);
    eventually("the class is gone", async || (server.count("classes") + server.count("pupils") == 0).then_some(()))
        .await;
}
