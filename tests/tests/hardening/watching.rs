//! What the server tells its host: where it is, its log, and its metrics.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Command, Stdio};

use mangala_engine::Seat;
use mangala_protocol::ServerMessage;
use mangala_tests::{Client, Server, Table, binary, request};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::*;

/// Starts a server with these flags, and hands its port and the second line that it prints to `look`.
async fn greeted(flags: &[&str], look: impl AsyncFnOnce(u16, String)) {
    struct Running(std::process::Child);
    impl Drop for Running {
        fn drop(&mut self) {
            let _ = self.0.kill().and_then(|()| self.0.wait());
        }
    }
    let (folder, mut command) = (TempDir::new().unwrap(), Command::new(binary()));
    command.args(flags).arg("--data-dir").arg(folder.path()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut server = Running(command.spawn().unwrap());
    let mut lines = BufReader::new(server.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    look(address_in(&lines.next().unwrap()).port(), lines.next().unwrap()).await;
}

fn address_in(line: &str) -> SocketAddr {
    line.split('/').nth(2).unwrap().parse().unwrap()
}

#[tokio::test]
async fn start_up_says_what_pupils_open_or_how_to_let_them_in() {
    let network_url =
        async |port| Client::hello(([127, 0, 0, 1], port).into(), json!({})).await.welcome().network_url.clone();
    greeted(&["--listen", "127.0.0.1:0"], async |port, line| {
        assert!(line.ends_with(&format!("add --listen 0.0.0.0:{port}")), "{line}");
        assert_eq!(network_url(port).await, None);
    })
    .await;
    greeted(&["--listen", "0.0.0.0:0"], async |port, line| match network_url(port).await {
        None => assert!(line.contains("on no network"), "{line}"),
        Some(url) => {
            assert_eq!(line, format!("Others on this network open {url}"));
            assert!(!address_in(&url).ip().is_loopback() && address_in(&url).port() == port);
            assert_eq!(request(address_in(&url), "GET", "/healthz", &[], b"").await.status, 200);
        }
    })
    .await;
    greeted(&["--listen", "0.0.0.0:0", "--public-url", "https://school.example"], async |port, line| {
        assert_eq!((line.as_str(), network_url(port).await), ("Players open https://school.example/", None));
    })
    .await;
}

#[tokio::test]
async fn the_fullest_log_holds_no_secret_and_no_name() {
    for format in ["text", "json"] {
        let mut server = Server::start(&["--log-level", "debug", "--log-format", format]);
        let mut table = Table::open(&server, "mangala").await;
        table.play(1).await;
        table.reconnect(&server).await;
        let (token, room) = (table.seats[Seat::Zero].welcome().token.clone(), table.view.room.clone());
        table.seats[Seat::Zero].refused(json!({ "type": token, "room": room })).await;
        server.get(&format!("/r/{room}?{token}")).await;
        let settings = json!({ "name": "Ayşe", "format": "swiss", "variant": "kalah", "sets": 1, "move_seconds": 60, "open": true });
        let created = table.seats[Seat::Zero].ask(json!({ "type": "create_tournament", "settings": settings })).await;
        let ServerMessage::TournamentCreated { tournament, key } = created else { panic!("{created:?}") };
        table.seats[Seat::Zero].ask(json!({ "type": "follow_tournament", "tournament": tournament, "key": key })).await;
        drop(table);
        server.signal("TERM");
        server.wait();

        let log = server.log();
        assert!(["serving", "welcomed", "draining"].iter().all(|word| log.contains(word)), "{log}");
        assert!(
            [&token, &room, &tournament, &key, "Ayşe", "\u{1b}"].iter().all(|secret| !log.contains(*secret)),
            "{log}"
        );
        for line in log.lines().filter(|_| format == "json") {
            let line: Value = serde_json::from_str(line).unwrap();
            assert!(["timestamp", "level", "message"].iter().all(|field| line[field].is_string()), "{line}");
        }
    }
}

#[tokio::test]
async fn metrics_count_what_happened_and_are_not_on_the_public_port() {
    let server = Server::start(&WITH_METRICS);
    assert_eq!(server.get("/metrics").await.status, 404);
    let mut table = Table::open(&server, "mangala").await;
    table.play(1).await;
    table.play(2).await;
    let mut second_tab = server.again(&table.seats[Seat::One]).await;
    second_tab.refused(json!({ "type": "dance" })).await;
    for (series, value) in [
        ("mangala_moves_total", 2),
        ("mangala_games_started_total", 1),
        ("mangala_write_seconds_count", 4),
        ("mangala_sockets", 3),
        ("mangala_players_online", 2),
        ("mangala_rooms_in_memory", 1),
        ("mangala_store_up", 1),
        ("mangala_panics_total", 0),
        (r#"mangala_refusals_total{code="bad_message"}"#, 1),
        (r#"mangala_http_responses_total{status="404"}"#, 1),
    ] {
        assert_eq!(metric(&server, series).await, f64::from(value), "{series}");
    }
    let open_files = metric(&server, "process_open_fds").await;
    assert!(open_files > 3.0 && open_files < metric(&server, "process_max_fds").await);
    assert!(metric(&server, "process_resident_memory_bytes").await > 1e6);
}

#[test]
fn the_manual_has_every_flag() {
    let help = String::from_utf8(Command::new(binary()).arg("-h").output().unwrap().stdout).unwrap();
    let flags: Vec<&str> = help.lines().filter_map(|line| line.trim().strip_prefix("--")?.split(' ').next()).collect();
    assert!(flags.contains(&"listen"), "{help}");
    for flag in flags {
        let has_row = |end| include_str!("../../../docs/hosts/operations.md").contains(&format!("| `--{flag}{end}"));
        assert!(has_row(' ') || has_row('`'), "--{flag}");
    }
}
