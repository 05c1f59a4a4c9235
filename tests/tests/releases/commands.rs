//! The released subcommands, flags and environment variables. A release adds its own, and none is taken out.

use std::process::{Command, Output};

use mangala_tests::release::Variables;
use mangala_tests::{Server, binary, eventually, request};
use serde_json::{Value, json};

const COMMAND_LINES: [&str; 14] = [
    "--listen 127.0.0.1:0 --public-url https://example.org/ --data-dir data --database-url postgres:///mangala",
    "--move-seconds 86400 --seek-seconds 86400 --limits off --trusted-proxy 127.0.0.1,10.0.0.0/8 --socket-threads 2",
    "--metrics-listen 127.0.0.1:0 --log-format json --log-level debug",
    "--move-seconds 1 --seek-seconds 1 --limits on --log-format text --log-level error",
    "perft --depth 1 --variant kalah-strict --position - --data-dir data",
    "best --level easy --variant kalah --position - --data-dir data",
    "best --level master",
    "best --ms 10",
    "solve --json --every-pit --threads 1 --memory 32 --seconds 1 --variant mangala --position - --data-dir data",
    "health --listen 127.0.0.1:0",
    "backup copy.db --data-dir data",
    "restore copy.db --data-dir data",
    "move-to-postgres --database-url postgres:///mangala --data-dir data",
    "--version",
];

const VARIABLES: [&str; 12] = [
    "MANGALA_LISTEN",
    "MANGALA_PUBLIC_URL",
    "MANGALA_DATA_DIR",
    "MANGALA_DATABASE_URL",
    "MANGALA_MOVE_SECONDS",
    "MANGALA_SEEK_SECONDS",
    "MANGALA_LIMITS",
    "MANGALA_TRUSTED_PROXY",
    "MANGALA_SOCKET_THREADS",
    "MANGALA_METRICS_LISTEN",
    "MANGALA_LOG_FORMAT",
    "MANGALA_LOG_LEVEL",
];

fn run(line: &str) -> Output {
    let home = tempfile::tempdir().unwrap();
    Command::new(binary()).args(line.split(' ')).env("MANGALA_DATA_DIR", home.path()).output().unwrap()
}

fn printed(line: &str) -> String {
    let output = run(line);
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn released_flags_and_subcommands_are_accepted() {
    // Whatever comes before `--help` is parsed, and nothing is run.
    for line in COMMAND_LINES {
        assert!(printed(&format!("{line} --help")).contains("mangala"), "{line}");
    }
    for line in ["--no-such-flag", "--limits maybe", "no-such-command", "solve --no-such-flag"] {
        assert!(!run(&format!("{line} --help")).status.success(), "--help hides the mistake in {line}");
    }
}

#[test]
fn released_environment_variables_are_read() {
    let help = printed("--help");
    for name in VARIABLES {
        assert!(["=", "]"].iter().any(|end| help.contains(&format!("[env: {name}{end}"))), "{name}");
    }
}

#[test]
fn released_subcommands_print_what_they_did() {
    let ending = "--variant kalah --position 0,0,3,0,2,1,20/1,0,0,2,0,0,19";
    assert_eq!(printed("perft --depth 4"), "1233\n");
    assert_eq!(printed(&format!("best --ms 1000 {ending}")), "6\n");
    let solution: Value = serde_json::from_str(&printed(&format!("solve --json --every-pit {ending}"))).unwrap();
    Variables::default()
        .compare(&json!({ "value": 6, "pit": 6, "pits": [null, null, -4, null, 0, 6] }), &solution)
        .unwrap();
}

#[tokio::test]
async fn metrics_are_at_their_released_route() {
    let server = Server::on_sqlite(&["--metrics-listen", "127.0.0.1:0", "--log-format", "json"]);
    let line = eventually("the address is logged", async || {
        server.log().lines().find(|line| line.contains("serving metrics")).map(str::to_owned)
    });
    let line: Value = serde_json::from_str(&line.await).unwrap();
    let reply = request(line["address"].as_str().unwrap().parse().unwrap(), "GET", "/metrics", &[], b"").await;
    assert!(reply.status == 200 && reply.body.contains("mangala_"), "{reply:?}");
}
