//! The scripts of every request and route, apart from those of tournaments. Each starts on an empty site.

use serde_json::json;

use crate::recorder::{Recorder, text};

const NO_ROOM: &str = "22222-22222";
const NO_ID: &str = "00000000000000000000000000000000";

pub async fn identity(site: &mut Recorder) {
    site.refused("Ayşe", "hello_required", json!({ "type": "my_games" })).await;
    site.refused("Ayşe", "unsupported_protocol", json!({ "type": "hello", "protocol": 0 })).await;
    let welcome = site.hello("Ayşe").await;
    let again = json!({ "type": "hello", "protocol": 1, "token": welcome["token"] });
    site.send_until("Ayşe", json!({ "type": "ping" }), json!({ "type": "pong" })).await;
    for request in [
        again.clone(),
        json!("no object"),
        json!({ "type": "no_such_request" }),
        json!({ "type": "join" }),
        json!({ "type": "seek", "variant": "no-such-rules" }),
        json!({ "type": "rename", "name": " " }),
        json!({ "type": "my_games", "before": "no cursor" }),
    ] {
        site.refused("Ayşe", "bad_message", request).await;
    }
    site.ask("Ayşe", json!({ "type": "rename", "name": "Ayşe Işık" })).await;
    site.ask("Ayşe", json!({ "type": "my_games" })).await;
    let room = site.open("Ayşe", json!({ "type": "create_room", "variant": "mangala" })).await;
    site.delete_identity("Ayşe").await;
    site.http(404, "GET", &format!("/api/players/{}", text(&welcome["player"]["id"])), "").await;
    site.ask("stranger", again).await;
    site.unpin(&["name"]);
    site.refused("stranger", "room_not_found", json!({ "type": "join", "room": room })).await;

    let welcome = site.ask("nameless", json!({ "type": "hello", "protocol": 1, "language": "tr" })).await;
    site.unpin(&["name"]);
    site.ask("second tab", json!({ "type": "hello", "protocol": 1, "token": welcome["token"], "name": "Can" })).await;
}

pub async fn invite(site: &mut Recorder) {
    let host = site.hello("Ayşe").await;
    site.hello("Can").await;
    site.hello("Deniz").await;
    let room = &site.open("Ayşe", json!({ "type": "create_room", "variant": "mangala" })).await;
    site.refused("Ayşe", "wrong_status", site.about(room, "resign", json!({}))).await;
    site.refused("Can", "room_not_found", json!({ "type": "join", "room": NO_ROOM })).await;
    site.join("Can", room).await;
    site.drew_lots();

    let mover = &site.mover(room);
    let waiter = if mover == "Can" { "Ayşe" } else { "Can" };
    let first_move = site.about(room, "move", json!({ "pit": 4 }));
    site.refused("Deniz", "not_a_player", first_move.clone()).await;
    site.refused(waiter, "not_your_turn", first_move.clone()).await;
    site.refused(mover, "illegal_move", site.about(room, "move", json!({ "pit": 7 }))).await;
    site.play(room, &[4, 6, 2]).await;
    site.refused(mover, "stale", first_move).await;
    site.refused("Can", "not_allowed", site.about(room, "take_back", json!({}))).await;
    site.refused("Can", "not_allowed", json!({ "type": "set_previews", "room": room, "on": true })).await;
    site.refused("Can", "game_running", json!({ "type": "analyse", "variant": "mangala" })).await;
    site.refused("Can", "game_running", json!({ "type": "play_bot", "variant": "kalah", "level": "master" })).await;
    site.ask("Ayşe", json!({ "type": "set_previews", "room": room, "on": true })).await;
    for (socket, phrases) in [("Ayşe", ["hello", "good_luck", "nice_move"]), ("Can", ["oops", "thanks", "good_game"])]
    {
        for phrase in phrases {
            site.ask(socket, json!({ "type": "say", "room": room, "phrase": phrase })).await;
        }
    }
    site.ask("Can", json!({ "type": "rename", "name": "Can Öz" })).await;
    site.leave("Can", room).await;
    site.join("Can", room).await;
    site.ask("second tab", json!({ "type": "hello", "protocol": 1, "token": host["token"] })).await;
    site.get(&format!("/api/games/{}", site.game_in(room))).await;

    site.resign("Can", room).await;
    site.rematch(&["Can"], room).await;
    site.ask("Ayşe", site.about(room, "rematch", json!({ "agree": false }))).await;
    site.rematch(&["Ayşe", "Can"], room).await;
    site.ask("Can", json!({ "type": "my_games" })).await;
    site.get(&format!("/api/players/{}", text(&host["player"]["id"]))).await;
}

pub async fn three_sets(site: &mut Recorder) {
    site.hello("Ayşe").await;
    site.hello("Can").await;
    let create = |sets| json!({ "type": "create_room", "variant": "kalah", "previews": true, "sets": sets, "move_seconds": 300 });
    site.refused("Ayşe", "bad_message", create(2)).await;
    let room = &site.open("Ayşe", create(5)).await;
    let terms = json!({ "type": "set_terms", "room": room, "sets": 3, "move_seconds": 600 });
    site.ask("Ayşe", terms.clone()).await;
    site.join("Can", room).await;
    site.drew_lots();
    site.refused("Ayşe", "wrong_status", terms).await;
    site.play(room, &[3]).await;
    site.resign("Can", room).await;
    site.rematch(&["Ayşe", "Can"], room).await;
    site.resign("Can", room).await;
    site.rematch(&["Can", "Ayşe"], room).await;
    site.leave("Can", room).await;
    site.delete_identity("Can").await;
}

pub async fn queue(site: &mut Recorder) {
    let player = text(&site.hello("Ayşe").await["player"]["id"]);
    site.hello("Can").await;
    site.ask("Ayşe", json!({ "type": "seek", "variant": "kalah" })).await;
    site.ask("Ayşe", json!({ "type": "cancel_seek" })).await;
    let room = &site.pair(["Ayşe", "Can"], "mangala").await;
    site.play(room, &[1, 1]).await;
    site.resign("Can", room).await;
    site.get(&format!("/api/players/{player}")).await;
    site.get(&format!("/api/players/{player}/games")).await;
    site.get(&format!("/api/players/{player}/games?variant=mangala&before=1")).await;
    site.get(&format!("/api/games/{}/replay", site.game_in(room))).await;
}

pub async fn timeouts(site: &mut Recorder) {
    site.hello("Ayşe").await;
    site.hello("Can").await;
    let room = &site.open("Ayşe", json!({ "type": "create_room", "variant": "mangala", "move_seconds": 1 })).await;
    site.send_until("Can", json!({ "type": "join", "room": room }), json!({ "type": "room", "status": "finished" }))
        .await;
    site.unpin(&["first", "turn", "winner", "wins"]);
    site.send_until("Ayşe", json!({ "type": "seek", "variant": "kalah" }), json!({ "type": "no_opponent" })).await;
}

/// One device, the bots and the coach.
pub async fn practice(site: &mut Recorder) {
    site.hello("Ayşe").await;
    let room = &site.open("Ayşe", json!({ "type": "play_local", "variant": "mangala" })).await;
    site.ask("Ayşe", json!({ "type": "set_previews", "room": room, "on": false })).await;
    site.play(room, &[2]).await;
    site.ask("Ayşe", site.about(room, "take_back", json!({}))).await;
    let game = &site.game_in(room);
    site.refused("Ayşe", "wrong_status", json!({ "type": "review", "game": game })).await;
    site.play_out(room).await;
    let plies = site.rooms[room]["ply"].as_u64().unwrap();

    for level in ["easy", "medium", "hard", "master"] {
        let room = &site.open("Ayşe", json!({ "type": "play_bot", "variant": "kalah-strict", "level": level })).await;
        site.resign("Ayşe", room).await;
    }
    // So near the end, the hint is proven.
    let from = json!({ "game": game, "ply": plies - 1 });
    let room =
        &site.open("Ayşe", json!({ "type": "play_bot", "variant": "mangala", "level": "hard", "from": from })).await;
    let advised = json!({ "type": "hint", "advice": {} });
    site.send_until("Ayşe", site.about(room, "hint", json!({})), advised).await;
    let room = &site.open("Ayşe", json!({ "type": "play_bot", "variant": "mangala", "level": "easy" })).await;
    site.play_bot(room, 1).await;

    let analyse =
        json!({ "type": "analyse", "variant": "kalah", "position": "0,0,3,0,2,1,20/1,0,0,2,0,0,19", "turn": 1 });
    site.send_until("Ayşe", analyse, json!({ "type": "analysis", "done": true })).await;
    site.refused("Ayşe", "game_not_found", json!({ "type": "review", "game": NO_ID })).await;
    site.review("Ayşe", game).await;
    // What a search finds depends on the time that it gets. A stored site pins a whole review.
    site.unpin(&["comments", "moments"]);
}

pub async fn routes(site: &mut Recorder) {
    site.get("/api/lobby").await;
    site.get("/api/leaderboard").await;
    site.get("/api/leaderboard?variant=kalah").await;
    site.get("/api/position").await;
    site.get("/api/position?variant=kalah&position=0,0,3,0,2,1,20/1,0,0,2,0,0,19").await;
    for variant in ["mangala", "kalah"] {
        let list = site.get(&format!("/api/puzzles/{variant}")).await;
        site.unpin(&["daily", "puzzles"]);
        site.get(&format!("/api/puzzles/{variant}/{}", text(&list["sets"][0]["puzzles"][0]))).await;
    }
    site.http(200, "POST", "/api/qr", "https://example.org/").await;
    site.http(400, "POST", "/api/qr", &"x".repeat(301)).await;
    site.http(200, "POST", "/api/class-list", "No;Adı;Soyadı\n12;Ayşe;Işık\n15;Can;Öz\n").await;
    site.http(400, "POST", "/api/class-list", "%PDF-1.7\n").await;
    for path in ["/api/position?position=4", "/api/leaderboard?variant=none", "/api/puzzles/none"] {
        site.http(400, "GET", path, "").await;
    }
    for path in ["games/ID", "games/ID/replay", "players/ID", "players/ID/games", "puzzles/mangala/0"] {
        site.http(404, "GET", &format!("/api/{}", path.replace("ID", NO_ID)), "").await;
    }

    let pages = "/ /healthz /r/ROOM /g/GAME /games /p/PLAYER /leaderboard /me /learn /learn/LESSON /t /t/new /t/CODE \
        /t/CODE/r/ROOM /t/CODE/live /t/CODE/organise /review/GAME /analysis /analysis/mangala/NEAR/FAR /puzzles \
        /puzzles/mangala/daily /guide/en/mangala /guide/en/kalah /guide/en/kalah-strict /guide/en/teachers \
        /guide/tr/mangala /guide/tr/kalah /guide/tr/kalah-strict /guide/tr/teachers /robots.txt /sitemap.xml \
        /favicon.ico /icons/icon-192.png /manifest.webmanifest";
    for path in pages.split(' ') {
        site.get(path).await;
    }
    site.http(302, "GET", "/guide/en", "").await;
    site.http(404, "GET", "/no-such-page", "").await;
    site.http(405, "POST", "/", "").await;
    site.hello("Ayşe").await;
}
