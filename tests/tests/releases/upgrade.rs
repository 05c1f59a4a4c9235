//! Upgrading a large site of a release, and being killed half-way. `$MANGALA_GAMES` sets its size.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use rusqlite::Connection;
use tempfile::TempDir;

/// Copies the site's players, rooms, games and events under new ids, until it has about this many games.
fn multiply(db: &Connection, games: u32) {
    db.execute_batch("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF").unwrap();
    let copies = games / count(db, "games");
    for table in ["players", "rooms", "games", "events"] {
        let copied = |name: String| match name.as_str() {
            "key" | "room" => format!("{name} + (n << 40)"),
            "code" | "token_hash" => format!("printf('%08x', n) || {name}"),
            "id" | "player0" | "player1" => {
                format!("iif(length({name}) = 32, printf('1%07x', n) || substr({name}, 9), {name})")
            }
            "wake_at" | "forget_at" => "NULL".into(),
            _ => name,
        };
        let mut names = db.prepare("SELECT name FROM pragma_table_info(?1)").unwrap();
        let columns: Vec<String> = names.query_map([table], |row| row.get(0).map(copied)).unwrap().flatten().collect();
        db.execute_batch(&format!(
            "CREATE TEMP TABLE original AS SELECT * FROM {table};
            WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n + 1 < {copies})
            INSERT INTO {table} SELECT {} FROM copies CROSS JOIN original; DROP TABLE original",
            columns.join(", ")
        ))
        .unwrap();
    }
}

fn count(db: &Connection, rows: &str) -> u32 {
    db.query_one(&format!("SELECT count(*) FROM {rows}"), (), |row| row.get(0)).unwrap()
}

/// Starts a server, and kills it as soon as it logs the words.
fn run_until(data_dir: &Path, words: &str) {
    let mut command = Command::new(mangala_tests::binary());
    command.args(["--listen", "127.0.0.1:0", "--data-dir"]).arg(data_dir).stdout(Stdio::null()).stderr(Stdio::piped());
    let mut server = command.spawn().unwrap();
    let mut lines = BufReader::new(server.stderr.take().unwrap()).lines().map(Result::unwrap);
    let was_logged = lines.any(|line| line.contains(words));
    server.kill().and_then(|()| server.wait()).unwrap();
    assert!(was_logged, "the server never logged {words}");
}

#[test]
fn a_large_site_shows_its_upgrade_and_survives_a_kill_in_the_middle() {
    let games = std::env::var("MANGALA_GAMES").map_or(20_000, |games| games.parse().unwrap());
    let (folder, release) = (TempDir::new().unwrap(), mangala_tests::release::root().join("a9d2f6a/sqlite.db"));
    let file = folder.path().join("mangala.db");
    std::fs::write(&file, std::fs::read(release).unwrap()).unwrap();
    let open = || Connection::open(&file).unwrap();
    let contents = || ["players", "rooms", "games", "events"].map(|table| count(&open(), table));
    let version = || open().pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0)).unwrap();
    multiply(&open(), games);
    let before = contents();

    run_until(folder.path(), "step=6");
    assert_eq!((version(), contents()), (4, before));
    let began = Instant::now();
    run_until(folder.path(), "serving");
    println!("{} games and {} events were upgraded in {:.1?}", before[2], before[3], began.elapsed());
    assert_eq!(contents(), before);
    assert!(version() > 4 && count(&open(), "opponents") > 0 && count(&open(), "results") > 0);
}
