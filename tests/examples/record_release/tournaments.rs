//! The scripts of the tournament requests. Two entrants leave only one lot to draw, and no tie to break.

use serde_json::json;

use crate::recorder::{Recorder, text};
use crate::steps::{Tournament, played, settings};

const TIE_BREAKS: [&str; 2] = ["buchholz", "sonneborn_berger"];

/// Played online.
pub async fn swiss(site: &mut Recorder) {
    for name in ["teacher", "Ayşe", "Can"] {
        site.hello(name).await;
    }
    let tournament = &site.create_tournament("teacher", settings("swiss", 1)).await;
    let (code, start) = (&tournament.code, json!({ "do": "start_round", "round": 1 }));
    let enter = |name: &str| json!({ "type": "enter_tournament", "code": code, "name": name });
    site.refused("Ayşe", "tournament_not_found", json!({ "type": "enter_tournament", "code": "2222-2222" })).await;
    site.refused("Ayşe", "name_required", json!({ "type": "enter_tournament", "code": code })).await;
    site.refused("Ayşe", "name_too_long", enter(&"x".repeat(61))).await;
    site.ask("Ayşe", enter("Ayşe Işık")).await;
    site.refused("teacher", "too_few_entrants", tournament.change(start.clone())).await;
    let forged = Tournament { code: code.clone(), key: "0".repeat(32) };
    site.refused("Ayşe", "not_organiser", forged.change(start.clone())).await;
    site.organise("teacher", tournament, json!({ "do": "add_entrants", "names": ["Can Öz"], "batch": "a" })).await;
    let personal_code = site.look_at("teacher", tournament).await["entrants"][1]["code"].take();
    site.ask("Can", json!({ "type": "enter_tournament", "code": personal_code })).await;
    site.ask("Can", json!({ "type": "my_tournaments" })).await;

    site.organise("teacher", tournament, start).await;
    let room = &text(&site.look_at("teacher", tournament).await["rounds"][0]["boards"][0]["room"]);
    // The lot shows in the look, and not in the leaving that follows it.
    site.steps.iter_mut().nth_back(1).unwrap().lot = true;
    site.refused("teacher", "round_unfinished", tournament.change(json!({ "do": "set_finished", "finished": true })))
        .await;
    site.join("Ayşe", room).await;
    site.join("Can", room).await;
    site.play(room, &[1, 1]).await;
    site.resign("Can", room).await;
    site.refused("Can", "not_allowed", site.about(room, "rematch", json!({ "agree": true }))).await;
    let finished = json!({ "type": "tournament", "status": "finished" });
    site.send_until("Can", json!({ "type": "follow_tournament", "tournament": code, "brief": true }), finished).await;
    site.ask("Ayşe", json!({ "type": "follow_tournament", "tournament": code })).await;
    site.refused("teacher", "tournament_over", enter("Deniz")).await;
    site.organise("teacher", tournament, json!({ "do": "delete" })).await;
    site.unpin_everywhere(&TIE_BREAKS);
}

/// Played on wooden boards, with the organiser following.
pub async fn knockout(site: &mut Recorder) {
    site.hello("teacher").await;
    let tournament = &site.create_tournament("teacher", settings("round_robin", 1)).await;
    site.ask("teacher", json!({ "type": "follow_tournament", "tournament": tournament.code, "key": tournament.key }))
        .await;
    let too_many = json!({ "do": "add_entrants", "names": vec!["Ali"; 41], "batch": "a" });
    site.refused("teacher", "tournament_full", tournament.change(too_many)).await;
    let mut closed = settings("knockout", 3);
    closed["open"] = json!(false);
    for change in [
        json!({ "do": "configure", "settings": closed }),
        json!({ "do": "add_entrants", "names": ["Ayşe", "Can", "Deniz"], "batch": "b" }),
        json!({ "do": "rename", "entrant": 2, "name": "Can Öz" }),
        json!({ "do": "set_withdrawn", "entrant": 3, "withdrawn": true }),
        json!({ "do": "remove", "entrant": 3 }),
        json!({ "do": "start_round", "round": 1, "wooden": true }),
    ] {
        site.organise("teacher", tournament, change).await;
    }
    site.drew_lots();
    let enter = json!({ "type": "enter_tournament", "code": tournament.code, "name": "Ece" });
    site.refused("teacher", "entry_closed", enter).await;
    for (code, change) in [
        ("entrant_not_found", json!({ "do": "rename", "entrant": 9, "name": "Ece" })),
        ("board_not_found", played(1, 9, [2.0, 0.0])),
        ("bad_result", played(1, 1, [9.0, 0.0])),
        ("needs_winner", played(1, 1, [1.5, 1.5])),
        ("stale", json!({ "do": "start_round", "round": 3 })),
        ("wrong_status", json!({ "do": "configure", "settings": settings("swiss", 3) })),
    ] {
        site.refused("teacher", code, tournament.change(change)).await;
    }
    for change in [
        played(1, 1, [2.0, 1.0]),
        json!({ "do": "set_result", "round": 1, "board": 1, "result": null }),
        json!({ "do": "set_result", "round": 1, "board": 1, "result": { "kind": "forfeit", "absent": [true, false] } }),
        json!({ "do": "set_finished", "finished": false }),
        json!({ "do": "cancel_round", "round": 1 }),
        json!({ "do": "delete" }),
    ] {
        site.organise("teacher", tournament, change).await;
    }
    site.unpin_everywhere(&TIE_BREAKS);
}
