//! Every request and route, against every kind of caller. One that is missing from its table fails the test.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use mangala_engine::Seat;
use mangala_tests::class::{Teacher, scan};
use mangala_tests::tournament::{Organiser, settings};
use mangala_tests::{Client, Host, PushService, Server, Table, request};
use serde_json::{Value, json};

/// The scene is a running rematch between two friends, an open tournament and a class. A caller puts whatever key they hold in
/// `$key`. Before `hello`, every other request is refused with `hello_required`.
/// The organiser is last, since their request deletes the tournament.
const CALLERS: [&str; 9] =
    ["stranger", "spectator", "mover", "opponent", "barred", "host", "card", "teacher", "organiser"];

/// Each request's fields, and what it gets: `ok` or an error's code for all, and then any callers who get another.
const REQUESTS: &[(&str, &str, &str)] = &[
    ("hello", r#""protocol":1"#, "bad_message"),
    ("ping", "", "ok"),
    ("rename", r#""name":"Ece""#, "ok card:not_allowed"),
    ("set_private_name", r#""name":"Ece""#, "ok card:not_allowed"),
    ("clear_name", "", "ok card:not_allowed"),
    ("draw_alias", r#""language":"tr""#, "ok card:not_allowed"),
    ("block", r#""player":"$mover","on":true"#, "ok mover:not_allowed"),
    ("my_blocks", "", "ok"),
    ("report", r#""player":"$mover","cause":"name""#, "ok mover:not_allowed"),
    ("delete_identity", "", "ok card:not_allowed"),
    ("download_my_data", "", "ok"),
    ("replace_token", "", "ok card:not_allowed"),
    ("create_transfer_code", "", "ok card:not_allowed"),
    ("use_transfer_code", r#""code":"$key""#, "player_not_found"),
    ("follow_me", "", "ok"),
    ("my_games", "", "ok"),
    ("my_opponents", "", "ok"),
    ("my_tournaments", "", "ok"),
    ("push_key", "", "ok"),
    ("subscribe_push", "$subscription", "ok card:not_allowed"),
    ("unsubscribe_push", r#""endpoint":"https://push.example/x""#, "ok"),
    ("set_looking", r#""looking":true"#, "ok"),
    ("seek", r#""variant":"kalah""#, "ok barred:not_allowed"),
    ("keep_seeking", r#""variant":"kalah""#, "ok barred:not_allowed"),
    ("cancel_seek", "", "ok"),
    ("challenge", r#""player":"$mover","variant":"kalah""#, "not_allowed opponent:ok"),
    ("create_room", r#""variant":"kalah""#, "ok"),
    ("create_slow_room", r#""variant":"kalah","days":3"#, "ok"),
    ("play_bot", r#""variant":"kalah","level":"easy""#, "ok"),
    ("play_local", r#""variant":"kalah""#, "ok"),
    ("join", "$room", "ok"),
    ("leave", "$room", "ok"),
    ("move", r#"$room,"ply":2,"pit":6"#, "not_a_player mover:ok opponent:not_your_turn"),
    ("resign", "$room", "not_a_player mover:ok opponent:ok"),
    ("say", r#"$room,"phrase":"hello""#, "not_a_player mover:ok opponent:ok"),
    ("rematch", r#"$room,"agree":true"#, "not_a_player mover:wrong_status opponent:wrong_status"),
    ("take_back", "$room", "not_a_player mover:not_allowed opponent:not_allowed"),
    ("abort", "$room", "not_a_player mover:not_allowed opponent:not_allowed"),
    ("claim", "$room", "not_a_player mover:not_allowed opponent:not_allowed"),
    ("hint", r#"$room,"ply":2"#, "not_a_player mover:not_allowed opponent:not_allowed"),
    ("set_previews", r#"$room,"on":true"#, "not_a_player mover:ok opponent:not_allowed"),
    ("set_terms", r#"$room,"sets":3,"move_seconds":60"#, "not_a_player mover:wrong_status opponent:not_allowed"),
    ("set_days", r#"$room,"days":3"#, "not_a_player mover:wrong_status opponent:not_allowed"),
    ("cancel_room", "$room", "not_a_player mover:wrong_status opponent:not_allowed"),
    ("review", r#""game":"$game""#, "wrong_status mover:game_running opponent:game_running"),
    (
        "analyse",
        r#""variant":"kalah","position":"0,0,0,0,1,1,23/0,0,0,0,1,1,21""#,
        "ok mover:game_running opponent:game_running",
    ),
    ("play_rung", r#""variant":"kalah","rung":1"#, "ok"),
    ("get_progress", r#""variant":"kalah""#, "ok"),
    ("try_lesson", r#""lesson":"sowing","finished":true"#, "ok"),
    ("try_puzzle", r#""variant":"mangala","puzzle":"5fe51bee","pits":[4],"hinted":false"#, "ok"),
    ("get_practice", r#""variant":"kalah""#, "ok"),
    ("try_practice", r#""variant":"mangala","puzzle":"5fe51bee","pits":[4],"hinted":false"#, "puzzle_not_found"),
    ("import_progress", r#""lessons":[],"puzzles":[]"#, "ok"),
    ("create_class", r#""settings":{"name":"5-B","variant":"kalah","strangers":true}"#, "ok"),
    ("get_class", "$class", "class_not_found teacher:ok"),
    ("change_class", r#"$class,"change":{"do":"pair_everyone","except":[]}"#, "class_not_found teacher:ok"),
    ("get_grid", "$class", "class_not_found teacher:ok"),
    ("get_season", "$class", "class_not_found teacher:ok"),
    ("create_class_tournament", r#""classes":[{$class}],$settings"#, "class_not_found teacher:ok"),
    ("delete_class", "$class", "class_not_found teacher:ok"),
    ("read_card", r#""code":"$key""#, "pupil_not_found card:ok"),
    ("use_card", r#""code":"$key""#, "pupil_not_found card:ok"),
    ("link_card", r#""code":"$key""#, "pupil_not_found card:not_allowed"),
    ("unlink_card", "", "ok card:not_allowed"),
    ("my_class", "", "ok"),
    ("create_tournament", "$settings", "ok"),
    ("enter_tournament", r#""code":"$tournament","name":"Ece""#, "ok"),
    ("follow_tournament", r#""tournament":"$tournament","key":"$key""#, "not_organiser organiser:ok"),
    ("list_tournaments", r#""organised":[{"tournament":"$tournament","key":"$key"}]"#, "ok"),
    ("release_entrant", r#""tournament":"$tournament","entrant":1"#, "ok"),
    ("scorecard", r#""tournament":"$tournament","entrant":1"#, "entrant_not_found"),
    ("leave_tournament", r#""tournament":"$tournament""#, "ok"),
    ("organise", r#""tournament":"$tournament","key":"$key","change":{"do":"delete"}"#, "not_organiser organiser:ok"),
];

/// A player and an organiser send their secret as the host would. Another site's page has the host's browser, with no key.
const HTTP_CALLERS: [&str; 5] = ["anyone", "player", "organiser", "other_site", "host"];

/// Each route's method and pattern, a body, and the status that it gets.
const ROUTES: &[(&str, &str, &str, &str)] = &[
    ("GET", "/healthz", "", "200"),
    ("GET", "/ws", "", "101 other_site:403"),
    // It is served only on a port of its own.
    ("GET", "/metrics", "", "404"),
    ("GET", "/api/lobby", "", "200"),
    ("GET", "/api/position", "", "200"),
    ("GET", "/api/games/{game}", "", "200"),
    ("GET", "/api/games/{game}/replay", "", "200"),
    ("GET", "/api/players/{player}", "", "200"),
    ("GET", "/api/players/{player}/games", "", "200"),
    ("GET", "/api/leaderboard", "", "200"),
    ("GET", "/api/exercises/{variant}", "", "200"),
    ("GET", "/api/exercises/{variant}/{puzzle}", "", "200"),
    ("GET", "/api/puzzles/{variant}", "", "200"),
    ("GET", "/api/puzzles/{variant}/{puzzle}", "", "200"),
    ("POST", "/api/class-list", "Ayşe Yılmaz", "200"),
    ("POST", "/api/qr", "a link", "200"),
    ("POST", "/api/device/cookie", "{}", "200 other_site:403"),
    ("POST", "/api/device/players", "[]", "200"),
    ("GET", "/api/admin", "", "403 host:200"),
    ("GET", "/api/admin/players/{player}", "", "403 host:200"),
    ("POST", "/api/admin/actions", r#"{"do":"hide_names"}"#, "403 host:200"),
    // Outside desktop mode not even the host has these four. `hardening/desktop.rs` tries them inside it.
    ("GET", "/api/admin/desktop", "", "403"),
    ("POST", "/api/admin/desktop/backup", "", "403"),
    ("POST", "/api/admin/desktop/operator", r#"{"name":"","contact":""}"#, "403"),
    ("POST", "/api/admin/desktop/stop", "", "403"),
    ("POST", "/api/admin/key", "", "403 host:200"),
];

fn expected<'a>(row: &'a str, caller: &str) -> &'a str {
    let own = row.split(' ').find_map(|word| word.strip_prefix(caller)?.strip_prefix(':'));
    own.or(row.split(' ').next()).unwrap()
}

/// Seat 0 is to move, in the second round.
async fn scene(server: &Server) -> Table {
    loop {
        let mut table = Table::open(server, "mangala").await;
        if table.turn() == Seat::One {
            table.both_move().await;
            table.resign(Seat::One).await;
            table.rematch().await;
            table.both_move().await;
            return table;
        }
    }
}

#[tokio::test]
async fn every_request_answers_each_caller_as_the_table_says() {
    let service = PushService::start().await;
    let server = PushService::environment(&[&service], |env| Server::on_either(&["--limits", "off"], env));
    let host = Host::of(&server);
    let declared = mangala_protocol::declarations();
    let union = declared.split("export type ClientMessage = ").nth(1).unwrap().split("export type").next().unwrap();
    let all: BTreeSet<&str> = union.split("\"type\": \"").skip(1).filter_map(|rest| rest.split('"').next()).collect();
    assert_eq!(all, REQUESTS.iter().map(|row| row.0).collect());

    let mut wrong = Vec::new();
    for &(request, fields, row) in REQUESTS {
        let mut table = scene(&server).await;
        let organiser = Organiser::create(server.address, settings("swiss", 1)).await;
        let mut teacher = Teacher::with_class(server.address, &["Efe"]).await;
        let card = teacher.pupil("Efe").await.code;
        for caller in CALLERS {
            let mut client = match caller {
                "mover" => server.again(&table.seats[Seat::Zero]).await,
                "opponent" => server.again(&table.seats[Seat::One]).await,
                "card" => scan(server.address, &card).await,
                _ => server.player("Ece").await,
            };
            match caller {
                "spectator" | "mover" | "opponent" => drop(client.join(&table.view.room).await),
                "barred" => drop(host.act_on("bar", &client).await),
                _ => {}
            }
            let key = match caller {
                "organiser" => &organiser.key,
                "host" => &host.key,
                "teacher" => &teacher.key,
                "card" => &card,
                _ => &client.welcome().token,
            };
            let inside = |object: Value| object.to_string().trim_matches(['{', '}']).to_owned();
            let fields = fields
                .replace("$room", &format!(r#""room":"{}","round":2"#, table.view.room))
                .replace("$game", table.view.game.as_ref().unwrap())
                .replace("$mover", table.seats[Seat::Zero].id())
                .replace("$tournament", &organiser.code)
                .replace("$class", &format!(r#""class":"{}","key":"$key""#, teacher.class))
                .replace("$key", key)
                .replace("$settings", &format!(r#""settings":{}"#, settings("swiss", 1)))
                .replace("$subscription", &inside(service.subscription("/ece")));
            let mut message: Value = serde_json::from_str(&format!("{{{fields}}}")).unwrap();
            message["type"] = json!(request);
            if caller == "stranger" && request != "hello" {
                let mut nobody = Client::connect(server.address).await;
                assert_eq!(nobody.answer_to(message.clone()).await["code"], "hello_required", "{request}");
            }
            let answer = client.answer_to(message).await;
            let got = if answer["type"] == "error" { answer["code"].as_str().unwrap() } else { "ok" };
            if got != expected(row, caller) {
                wrong.push(format!("{request} from the {caller}: {got} {}", answer["message"]));
            }
            if got == "ok" && ["mover", "opponent"].contains(&caller) {
                table = scene(&server).await;
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn patterns_in(folder: &Path) -> BTreeSet<String> {
    let in_entry = |path: &Path| {
        if path.is_dir() {
            return patterns_in(path);
        }
        if path.extension().is_none_or(|extension| extension != "rs") {
            return BTreeSet::new();
        }
        let source: String = fs::read_to_string(path).unwrap().split_whitespace().collect();
        source.split(".route(\"").skip(1).map(|rest| rest.split('"').next().unwrap().to_owned()).collect()
    };
    fs::read_dir(folder).unwrap().flat_map(|entry| in_entry(&entry.unwrap().path())).collect()
}

#[tokio::test]
async fn every_route_answers_each_caller_as_the_table_says() {
    let listed = ROUTES.iter().map(|row| row.1.trim_start_matches("/api").to_owned()).collect();
    assert_eq!(patterns_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../server/src")), listed);

    let server = Server::start(&["--limits", "off"]);
    let (host, table) = (Host::of(&server), Table::open(&server, "mangala").await);
    let (player, organiser) = (&table.seats[Seat::Zero], Organiser::create(server.address, settings("swiss", 1)).await);
    let puzzles: Value = server.get("/api/puzzles/kalah").await.json();
    for (method, pattern, body, row) in ROUTES {
        let path = pattern
            .replace("{game}", table.view.game.as_ref().unwrap())
            .replace("{player}", player.id())
            .replace("{variant}", "kalah")
            .replace("{puzzle}", puzzles["daily"].as_str().unwrap());
        for caller in HTTP_CALLERS {
            let identity = match caller {
                "player" => ("Authorization", format!("Bearer {}", player.welcome().token)),
                "organiser" => ("Authorization", format!("Bearer {}", organiser.key)),
                "host" => ("Authorization", format!("Bearer {}", host.key)),
                "other_site" => ("Origin", "http://other.example".to_owned()),
                _ => ("Accept", "*/*".to_owned()),
            };
            let headers = [(identity.0, &*identity.1), ("Content-Type", "application/json")];
            let status = if path == "/ws" {
                handshake(&server, headers[0]).await
            } else {
                let reply =
                    request(server.address, method, &format!("{path}?variant=kalah"), &headers, body.as_bytes()).await;
                assert_eq!(reply.header("access-control-allow-origin"), None, "no other site may read {path}");
                reply.status
            };
            assert_eq!(status.to_string(), expected(row, caller), "{pattern} from {caller}");
        }
    }
}

async fn handshake(server: &Server, (name, value): (&'static str, &str)) -> u16 {
    use tokio_tungstenite::tungstenite::{Error, client::IntoClientRequest};
    let mut request = format!("ws://{}/ws", server.address).into_client_request().unwrap();
    request.headers_mut().insert(name, value.parse().unwrap());
    match tokio_tungstenite::connect_async(request).await {
        Ok((_, response)) => response.status().as_u16(),
        Err(Error::Http(response)) => response.status().as_u16(),
        Err(error) => panic!("{error}"),
    }
}
