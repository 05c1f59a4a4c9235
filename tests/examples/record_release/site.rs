//! The scripts of a stored site: filling it, reading all of it back, and playing on.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::recorder::{Recorder, text};
use crate::steps::{Tournament, played, settings};

const PLAYERS: [&str; 6] = ["Ayşe", "Can", "Deniz", "Ece", "O'Neil 李明", "teacher"];
const PUPILS: [&str; 4] = ["Ayşe", "Can", "Deniz", "Ece"];
/// Enough to settle a rating, and to need a second page.
const RATED_GAMES: usize = 21;

pub struct Contents {
    welcomes: BTreeMap<&'static str, Value>,
    rooms: Rooms,
    reviewed_game: String,
    swiss: Tournament,
    round_robin: Tournament,
    knockout: Tournament,
    unstarted: Tournament,
}

/// Those that are played on in.
struct Rooms {
    waiting: String,
    running: String,
    between_sets: String,
    rated: String,
    bot: String,
    expired: String,
}

pub async fn fill(site: &mut Recorder) -> Contents {
    let mut welcomes = BTreeMap::new();
    for name in PLAYERS {
        welcomes.insert(name, site.hello(name).await);
    }
    let reviewed_game = finished_games(site).await;
    let (swiss, round_robin, knockout) = (swiss(site).await, round_robin(site).await, knockout(site).await);
    let unstarted = site.create_tournament("teacher", settings("swiss", 5)).await;
    site.organise("teacher", &unstarted, json!({ "do": "add_entrants", "names": ["Işıl", "Ömer"], "batch": "a" }))
        .await;
    // An id is pinned only if it was seen before the site was saved, and these looks show the personal codes.
    for tournament in [&round_robin, &unstarted] {
        site.look_at("teacher", tournament).await;
    }
    Contents { welcomes, rooms: open_rooms(site).await, reviewed_game, swiss, round_robin, knockout, unstarted }
}

/// Returns the one that has a review.
async fn finished_games(site: &mut Recorder) -> String {
    let room = &site.invite(["Ayşe", "Can"], json!({ "variant": "mangala" })).await;
    site.play_out(room).await;
    let reviewed = site.game_in(room);
    site.review("Ayşe", &reviewed).await;

    let room = &site.open("Can", json!({ "type": "play_local", "variant": "kalah-strict" })).await;
    site.play(room, &[3, 6, 2]).await;
    site.ask("Can", site.about(room, "take_back", json!({}))).await;
    site.play_out(room).await;

    let room = &site.invite(["Ece", "Can"], json!({ "variant": "kalah", "move_seconds": 1 })).await;
    site.send_until("Ece", json!({ "type": "join", "room": room }), json!({ "type": "room", "status": "finished" }))
        .await;

    // Each opponent is new, so that no rule about repeated games touches these ratings.
    for number in 1..=RATED_GAMES {
        let opponent = &format!("Oyuncu {number}");
        site.hello(opponent).await;
        let room = &site.pair(["Deniz", opponent], "mangala").await;
        site.play(room, &[1, 1]).await;
        site.resign(if number % 2 == 0 { "Deniz" } else { opponent }, room).await;
    }
    reviewed
}

async fn open_rooms(site: &mut Recorder) -> Rooms {
    site.hello("leaver").await;
    site.invite(["leaver", "Ece"], json!({ "variant": "mangala", "sets": 3 })).await;
    let expired = site.open("leaver", json!({ "type": "create_room", "variant": "mangala" })).await;
    site.delete_identity("leaver").await;

    let bot = site.open("O'Neil 李明", json!({ "type": "play_bot", "variant": "mangala", "level": "hard" })).await;
    site.play_bot(&bot, 1).await;

    let waiting = site.open("Ece", json!({ "type": "create_room", "variant": "kalah" })).await;
    site.ask("Ece", json!({ "type": "set_terms", "room": waiting, "sets": 5, "move_seconds": 120 })).await;
    site.ask("Ece", json!({ "type": "set_previews", "room": waiting, "on": true })).await;

    let running = site.invite(["Ayşe", "Can"], json!({ "variant": "kalah", "move_seconds": 600 })).await;
    site.resign("Ayşe", &running).await;
    site.rematch(&["Ayşe"], &running).await;
    site.ask("Can", site.about(&running, "rematch", json!({ "agree": false }))).await;
    site.rematch(&["Can", "Ayşe"], &running).await;
    site.play(&running, &[3, 1, 2]).await;

    let between_sets =
        site.invite(["Can", "Ece"], json!({ "variant": "mangala", "sets": 3, "move_seconds": 600 })).await;
    site.play(&between_sets, &[4, 2]).await;
    site.resign("Ece", &between_sets).await;

    let rated = site.pair(["Deniz", "Ayşe"], "mangala").await;
    site.play(&rated, &[1, 1]).await;
    Rooms { waiting, running, between_sets, rated, bot, expired }
}

/// Online, with one board of the first round still being played.
async fn swiss(site: &mut Recorder) -> Tournament {
    let tournament = site.create_tournament("teacher", settings("swiss", 1)).await;
    for name in PUPILS {
        site.ask(name, json!({ "type": "enter_tournament", "code": tournament.code, "name": name })).await;
    }
    site.organise("teacher", &tournament, json!({ "do": "start_round", "round": 1 })).await;
    let view = site.look_at("teacher", &tournament).await;
    let (room, [opener, _]) = sit_down(site, &view, 0).await;
    site.play(&room, &[1, 1]).await;
    site.resign(opener, &room).await;
    let (room, _) = sit_down(site, &view, 1).await;
    site.play(&room, &[1]).await;
    tournament
}

/// Both pupils join a board of the latest round. Returns its room, and the pupils by seat.
async fn sit_down(site: &mut Recorder, view: &Value, board: usize) -> (String, [&'static str; 2]) {
    let board = &view["rounds"].as_array().unwrap().last().unwrap()["boards"][board];
    let pupils = [0, 1].map(|seat| PUPILS[board["entrants"][seat].as_u64().unwrap() as usize - 1]);
    let room = text(&board["room"]);
    for pupil in pupils {
        site.join(pupil, &room).await;
    }
    (room, pupils)
}

/// Ended early, after a draw, a forfeit, a cancelled round and a removal.
async fn round_robin(site: &mut Recorder) -> Tournament {
    let tournament = site.create_tournament("teacher", settings("round_robin", 3)).await;
    for change in [
        json!({ "do": "add_entrants", "names": ["Ali", "Berk", "Cem", "Defne", "Efe", "Fatma"], "batch": "a" }),
        json!({ "do": "set_withdrawn", "entrant": 5, "withdrawn": true }),
        json!({ "do": "set_withdrawn", "entrant": 5, "withdrawn": false }),
        json!({ "do": "rename", "entrant": 2, "name": "Berk Çağlı" }),
        json!({ "do": "start_round", "round": 1, "wooden": true }),
        played(1, 1, [2.0, 0.0]),
        played(1, 2, [1.5, 1.5]),
        json!({ "do": "set_result", "round": 1, "board": 3, "result": { "kind": "forfeit", "absent": [true, false] } }),
        json!({ "do": "start_round", "round": 2, "wooden": true }),
        json!({ "do": "cancel_round", "round": 2 }),
        json!({ "do": "remove", "entrant": 6 }),
        json!({ "do": "set_finished", "finished": true }),
    ] {
        site.organise("teacher", &tournament, change).await;
    }
    tournament
}

/// Three entrants, waiting for the final.
async fn knockout(site: &mut Recorder) -> Tournament {
    let tournament = site.create_tournament("teacher", settings("knockout", 3)).await;
    site.organise(
        "teacher",
        &tournament,
        json!({ "do": "add_entrants", "names": ["Gül", "Hakan", "İpek"], "batch": "a" }),
    )
    .await;
    site.organise("teacher", &tournament, json!({ "do": "start_round", "round": 1, "wooden": true })).await;
    let board = semifinal(&site.look_at("teacher", &tournament).await);
    site.organise("teacher", &tournament, played(1, board, [1.0, 2.0])).await;
    tournament
}

/// The board of the first round that is no bye.
fn semifinal(view: &Value) -> u32 {
    if view["rounds"][0]["boards"][0]["entrants"][1].is_null() { 2 } else { 1 }
}

/// Every player's lists and page, every room and game, the review and the tournaments.
pub async fn read(site: &mut Recorder, contents: &Contents) {
    let (mut rooms, mut games) = (BTreeMap::new(), BTreeSet::new());
    for (&name, welcome) in &contents.welcomes {
        let welcome = site.ask(name, json!({ "type": "hello", "protocol": 1, "token": welcome["token"] })).await;
        rooms.extend(welcome["rooms"].as_array().unwrap().iter().map(|room| (text(room), name)));
        let mut request = json!({ "type": "my_games" });
        loop {
            let mut page = site.ask(name, request.clone()).await;
            for game in page["games"].as_array().unwrap() {
                rooms.insert(text(&game["room"]), name);
                games.insert(text(&game["game"]));
            }
            request["before"] = page["next"].take();
            if request["before"].is_null() {
                break;
            }
        }
        site.ask(name, json!({ "type": "my_tournaments" })).await;
        let player = format!("/api/players/{}", text(&welcome["player"]["id"]));
        site.get(&player).await;
        if let Some(next) = site.get(&format!("{player}/games")).await["next"].as_u64() {
            site.get(&format!("{player}/games?before={next}")).await;
        }
    }
    for (room, player) in &rooms {
        site.join(player, room).await;
        site.leave(player, room).await;
    }
    for game in &games {
        site.get(&format!("/api/games/{game}")).await;
    }
    site.refused("teacher", "room_not_found", json!({ "type": "join", "room": contents.rooms.expired })).await;
    // A review that had to be made again would not be whole in the first answer.
    let review = site.ask("teacher", json!({ "type": "review", "game": contents.reviewed_game })).await;
    assert_eq!(review["report"]["left"], 0);
    for tournament in [&contents.swiss, &contents.round_robin, &contents.knockout, &contents.unstarted] {
        site.look_at("teacher", tournament).await;
    }
}

/// It draws no lot that shows, so that one replay is enough.
pub async fn play_on(site: &mut Recorder, contents: &Contents) {
    let Rooms { waiting, running, between_sets, rated, bot, .. } = &contents.rooms;
    for (room, players) in [(running, ["Ayşe", "Can"]), (between_sets, ["Can", "Ece"]), (rated, ["Deniz", "Ayşe"])] {
        for player in players {
            site.join(player, room).await;
        }
    }
    site.play(running, &[6, 6]).await;
    site.rematch(&["Ece", "Can"], between_sets).await;
    site.resign("Ece", between_sets).await;
    site.play(rated, &[2]).await;
    site.resign("Deniz", rated).await;
    site.get(&format!("/api/players/{}", text(&contents.welcomes["Deniz"]["player"]["id"]))).await;

    site.join("O'Neil 李明", bot).await;
    site.ask("O'Neil 李明", site.about(bot, "take_back", json!({}))).await;
    site.play_bot(bot, 1).await;

    site.join("Ece", waiting).await;
    site.join("O'Neil 李明", waiting).await;
    site.unpin(&["first", "turn", "previews"]);

    tournaments_go_on(site, contents).await;
}

async fn tournaments_go_on(site: &mut Recorder, Contents { swiss, round_robin, knockout, unstarted, .. }: &Contents) {
    // One winner has opened and the other has not, which leaves nothing of the next round to chance.
    let view = site.look_at("teacher", swiss).await;
    let (room, [_, second]) = sit_down(site, &view, 1).await;
    site.play(&room, &[1]).await;
    site.resign(second, &room).await;
    site.organise("teacher", swiss, json!({ "do": "start_round", "round": 2 })).await;
    let view = site.look_at("teacher", swiss).await;
    sit_down(site, &view, 0).await;

    site.organise("teacher", round_robin, json!({ "do": "set_finished", "finished": false })).await;
    site.organise("teacher", round_robin, played(1, 1, [0.5, 2.5])).await;
    site.look_at("teacher", round_robin).await;

    site.organise("teacher", knockout, json!({ "do": "start_round", "round": 2, "wooden": true })).await;
    let board = semifinal(&site.look_at("teacher", knockout).await);
    site.refused("teacher", "round_closed", knockout.change(played(1, board, [2.0, 0.0]))).await;
    site.organise("teacher", knockout, played(2, 1, [2.0, 0.0])).await;
    site.look_at("teacher", knockout).await;

    let code = site.look_at("teacher", unstarted).await["entrants"][0]["code"].take();
    site.ask("O'Neil 李明", json!({ "type": "enter_tournament", "code": code })).await;
}
