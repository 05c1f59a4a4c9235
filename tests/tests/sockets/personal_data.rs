//! The privacy notice, a player's download, and what a deletion leaves.

use mangala_engine::coach::Exercise;
use mangala_engine::{Seat, Variant};
use mangala_protocol::{ErrorCode, MyData, ServerMessage};
use mangala_tests::class::Teacher;
use mangala_tests::learner::try_at;
use mangala_tests::tournament::{Organiser, Screen, settings};
use mangala_tests::{Client, Host, PushService, Server, Table, eventually};
use serde_json::json;

const NAME: &str = "Zeynep Karabulut";
/// A game keeps its players' random ids. `departures` tells other nodes of a deletion, and is cleaned up after a minute.
const MAY_KEEP_THE_ID: [&str; 6] = ["games", "rooms", "events", "settled_events", "recent_events", "departures"];
/// Tables that never hold a player's id, or only in a cluster and for a moment. The story must fill every other one.
const NOT_IN_THE_STORY: [&str; 22] = [
    "admin_key",
    "board_rooms",
    "card_visits",
    "class_seats",
    "class_tournaments",
    "classes",
    "daily_counts",
    "departures",
    "headcounts",
    "homework",
    "letters",
    "live_nodes",
    "mangala_format",
    "nodes",
    "presence",
    "push_key",
    "receipts",
    "reviews",
    "searches",
    "site",
    "tournaments",
    "versions",
];

struct Story {
    server: Server,
    zeynep: Client,
    organiser: Organiser,
    /// The personal codes of two entrants whom she has been.
    codes: Vec<String>,
    _service: PushService,
}

/// Zeynep does everything that leaves a row.
async fn story() -> Story {
    let service = PushService::start().await;
    let server = PushService::environment(&[&service], |environment| Server::on_either(&[], environment));
    let (host, mut zeynep, mut can) = (Host::of(&server), server.player(NAME).await, server.player("Can").await);
    host.act_on("reset_name", &zeynep).await;
    zeynep.ask(json!({ "type": "set_private_name", "name": NAME })).await;
    let mut table = Table::paired(server.again(&zeynep).await, server.again(&can).await, "mangala").await;
    table.both_move().await;
    table.resign(Seat::One).await;
    // She walks out of a rematch.
    table.rematch().await;
    let hers = Seat::BOTH.into_iter().find(|&seat| table.seats[seat].id() == zeynep.id()).unwrap();
    if table.turn() != hers {
        table.play(1).await;
    }
    let abort = table.message("abort");
    table.seats[hers].answer_to(abort).await;
    let challenge = can.answer_to(json!({ "type": "challenge", "player": zeynep.id(), "variant": "kalah" })).await;
    zeynep.answer_to(json!({ "type": "cancel_room", "room": challenge["room"] })).await;

    let mut organiser = Organiser::create(server.address, settings("swiss", 1)).await;
    let codes = organiser.add(&["Z. K.", "Zeynep K."]).await;
    let (her_id, his_id) = (zeynep.id().to_owned(), can.id().to_owned());
    for (player, other) in [(&mut zeynep, his_id), (&mut can, her_id)] {
        player.answer_to(json!({ "type": "report", "player": other, "cause": "name" })).await;
        player.answer_to(json!({ "type": "block", "player": other, "on": true })).await;
    }
    for code in &codes {
        zeynep.answer_to(json!({ "type": "enter_tournament", "code": code })).await;
    }
    let card = Teacher::with_class(server.address, &["Zeynep"]).await.pupil("Zeynep").await.code;
    for request in ["link_card", "use_card"] {
        zeynep.answer_to(json!({ "type": request, "code": card })).await;
    }
    learn(&server, &mut zeynep).await;
    for request in ["replace_token", "create_transfer_code"] {
        zeynep.answer_to(json!({ "type": request })).await;
    }
    service.subscribe(&mut zeynep, "/zeynep").await;
    zeynep.answer_to(json!({ "type": "set_looking", "looking": true })).await;
    zeynep.answer_to(json!({ "type": "play_local", "variant": "kalah" })).await;
    Story { server, zeynep, organiser, codes, _service: service }
}

/// A lesson, a puzzle, and a bad game against a bot with its review.
async fn learn(server: &Server, player: &mut Client) {
    player.answer_to(json!({ "type": "try_lesson", "lesson": "sowing", "finished": true })).await;
    player.answer_to(try_at("try_puzzle", &Exercise::all(Variant::Mangala)[0], true)).await;
    let mut tab = server.again(player).await;
    let mut view = tab.play_rung(9).await;
    while let Some(&pit) = view.legal.first().filter(|_| view.stores[Seat::One] < 20) {
        tab.play(&view, pit).await;
        let ply = view.ply;
        view = tab.room_where(|next| next.ply > ply && next.turn != Some(Seat::One)).await;
    }
    tab.answer_to(json!({ "type": "resign", "room": view.room, "round": 1 })).await;
    tab.send(json!({ "type": "review", "game": view.game })).await;
    while !matches!(tab.past_rooms().await, ServerMessage::Review { report, .. } if report.left == 0) {}
}

async fn download(player: &mut Client) -> MyData {
    let (mut whole, mut before) = (MyData::default(), None);
    loop {
        let answer = player.ask(json!({ "type": "download_my_data", "before": before })).await;
        let ServerMessage::MyData { data, next } = answer else { panic!("{answer:?}") };
        whole.account = whole.account.or(data.account);
        whole.learning = whole.learning.or(data.learning);
        whole.games.extend(data.games);
        whole.rated_games.extend(data.rated_games);
        before = next;
        if before.is_none() {
            return whole;
        }
    }
}

#[tokio::test]
async fn a_deletion_leaves_only_the_games_id_and_an_unlinked_name_in_a_list() {
    let Story { mut server, mut zeynep, mut organiser, codes, .. } = story().await;
    let (id, alias) = (zeynep.id().to_owned(), zeynep.welcome().player.alias.clone());
    let holding = |server: &Server, text: &str| -> Vec<String> {
        server.tables().into_iter().filter(|(_, values)| values.contains(text)).map(|(name, _)| name).collect()
    };
    let filled = holding(&server, &id);
    for (table, _) in server.tables() {
        let is_covered =
            filled.contains(&table) || [&NOT_IN_THE_STORY[..], &MAY_KEEP_THE_ID].concat().contains(&&*table);
        assert!(is_covered, "put her in `{table}` in the story, or list it as holding no player");
    }

    zeynep.answer_to(json!({ "type": "delete_identity" })).await;
    // A cluster's rows of who is where go as her sockets close.
    let only_games =
        async || holding(&server, &id).iter().all(|table| MAY_KEEP_THE_ID.contains(&&**table)).then_some(());
    eventually("her id is only in games", only_games).await;
    for text in [NAME, &alias, "/zeynep"] {
        assert_eq!(holding(&server, text), [""; 0], "{text}");
    }

    server.restart();
    organiser.screen.reconnect(server.address, Some(&organiser.key)).await;
    assert!(organiser.screen.view().entrants.iter().any(|entrant| entrant.name == "Zeynep K."));
    Screen::pupil(server.address, &codes[1], "").await;
}

#[tokio::test]
async fn the_download_has_what_is_hers_and_nothing_of_who_reported_or_blocked_her() {
    let Story { server: _server, mut zeynep, .. } = story().await;
    for _ in 0..22 {
        zeynep.answer_to(json!({ "type": "play_local", "variant": "kalah" })).await;
    }
    let MyData { account, learning, games, rated_games } = download(&mut zeynep).await;
    assert_eq!((games.len(), rated_games.len()), (26, 1));
    assert_eq!(games[25].moves.iter().map(|&pit| u8::from(pit)).collect::<Vec<_>>(), [1, 1]);
    let (account, learning) = (account.unwrap(), learning.unwrap());
    assert_eq!((learning.lessons.len(), learning.puzzles.len(), learning.progress[0].rungs[0].losses), (1, 1, 1));
    assert!(!learning.mistakes.is_empty() && account.pupil.as_ref().unwrap().class_name == "5-A");
    assert_eq!((&*account.player.name, &*account.tournaments[0].entered_as), (NAME, "Zeynep K."));
    assert_eq!(account.host_actions[0].old_name.as_deref(), Some(NAME));
    let lists = [account.ratings.len(), account.blocks.len(), account.reports_sent.len(), account.walk_outs.len()];
    assert_eq!((lists, account.push_endpoints.len()), ([1; 4], 1));
    assert_eq!(zeynep.refused(json!({ "type": "download_my_data", "before": "x" })).await.code, ErrorCode::BadMessage);
}

#[tokio::test]
async fn the_notice_names_the_host_as_text_and_gives_every_period() {
    let named = Server::start(&["--operator", "<b>Işık</b> *İlkokulu* {{lang}}", "--contact", "kvkk@okul.example"]);
    let unnamed = Server::start(&[]);
    assert!(Host::of(&named).view().await.health.notice && !Host::of(&unnamed).view().await.health.notice);
    for (language, unstated, period) in
        [("en", "Not stated", "at most 60 days"), ("tr", "Belirtilmemiş", "en geç 60 gün")]
    {
        let path = format!("/privacy?lang={language}");
        let (page, plain) = (named.get(&path).await.body, unnamed.get(&path).await.body);
        assert!(page.contains("&lt;b&gt;Işık&lt;/b&gt; *İlkokulu* {{lang}}") && page.contains("kvkk@okul.example"));
        assert!(page.contains(period) && !page.contains(unstated) && plain.contains(unstated));
        assert!(!plain.contains("{{"), "{plain}");
        assert_eq!(plain.split("notice.").skip(1).find(|rest| rest.starts_with(char::is_lowercase)), None);
    }
}
