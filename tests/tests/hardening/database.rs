//! The database as a file: refusing a bad one, backing up, restoring, and clearing out what nobody wants.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use mangala_engine::Seat;
use mangala_protocol::{ErrorCode, GameRecord, Reason, Status};
use mangala_tests::{Client, Server, Table, eventually};
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::json;

use crate::support::*;

const SERVE: [&str; 2] = ["--listen", "127.0.0.1:0"];

async fn stopped_after_a_game() -> Server {
    let mut server = Server::start(&[]);
    Table::open(&server, "mangala").await.play_out(&mut StdRng::seed_from_u64(5)).await;
    server.signal("TERM");
    server.wait();
    server
}

fn contents(server: &Server) -> [Vec<u8>; 2] {
    ["mangala.db", "mangala.db-wal"].map(|name| fs::read(server.data_dir().join(name)).unwrap_or_default())
}

#[track_caller]
fn assert_refused_untouched(server: &Server, cause: &str) {
    let before = contents(server);
    assert_refused(run(server, &SERVE), cause);
    assert!(contents(server) == before, "the files have changed");
}

#[tokio::test]
async fn a_damaged_database_is_refused_and_left_untouched() {
    let server = stopped_after_a_game().await;
    let (file, [sound, _]) = (server.data_dir().join("mangala.db"), contents(&server));
    let page = usize::from(u16::from_be_bytes([sound[16], sound[17]]));
    let overwritten = |at: usize, length| [&sound[..at], &vec![0x5a; length], &sound[at + length..]].concat();
    let cut = [1, 50, page, sound.len() - page].map(|length| sound[..length].to_vec());
    let pages = (0..sound.len()).step_by(page).map(|at| overwritten(at, page));
    for damaged in pages.chain(cut).chain([overwritten(100, 200)]) {
        fs::write(&file, damaged).unwrap();
        assert_refused_untouched(&server, "mangala.db: the database is damaged");
    }
    assert_refused(run(&server, &["backup", "copy.db"]), "damaged");
}

#[tokio::test]
async fn a_log_that_has_lost_its_database_is_kept() {
    let mut server = Server::start(&[]);
    Table::open(&server, "mangala").await;
    server.kill();
    for remains in [&b"not a database"[..], b""] {
        fs::write(server.data_dir().join("mangala.db"), remains).unwrap();
        assert_refused_untouched(&server, "damaged");
    }
}

#[tokio::test]
async fn a_newer_releases_database_or_another_programs_is_refused_and_left_untouched() {
    let server = stopped_after_a_game().await;
    server.database().execute_batch("PRAGMA user_version = 9999").unwrap();
    assert_refused_untouched(&server, "from a newer release (format 9999");
    server.database().execute_batch("PRAGMA user_version = 1; PRAGMA application_id = 0").unwrap();
    assert_refused_untouched(&server, "not a Mangala database");
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn a_backup_made_during_play_is_restored_and_played_on() {
    let (mut server, mut rng) = (Server::start(&[]), StdRng::seed_from_u64(6));
    let (mut quiet, mut busy) = (Table::open(&server, "mangala").await, Table::open(&server, "kalah").await);
    quiet.play(1).await;
    let backup = std::thread::scope(|scope| {
        let backup = scope.spawn(|| run(&server, &["backup", "copy.db"]));
        let play = async {
            while !backup.is_finished() {
                busy.play_out(&mut rng).await;
                busy.rematch().await;
            }
        };
        tokio::task::block_in_place(|| tokio::runtime::Handle::current().block_on(play));
        backup.join().unwrap()
    });
    assert!(backup.status.success(), "{backup:?}");
    let copy = server.data_dir().with_file_name("copy.db");
    assert_eq!(fs::metadata(&copy).unwrap().permissions().mode() & 0o777, 0o600);
    assert_refused(run(&server, &["backup", "copy.db"]), "exists already");
    assert_refused(run(&server, &["backup", "nowhere/copy.db"]), "cannot write nowhere/copy.db");
    assert_refused(run(&server, &["backup", "other.db", "--database-url", "postgres:"]), "pg_dump");
    assert_refused(run(&server, &["restore", "copy.db"]), "in use");
    let backed_up = quiet.view.clone();
    quiet.play_any(&mut rng).await;

    // Killed, it leaves a log of later moves, which must not be applied to the backup.
    server.kill();
    let before = contents(&server);
    assert_refused(run(&server, &["restore", "log"]), "damaged");
    assert_refused(run(&server, &["restore", "absent.db"]), "there is no file absent.db");
    assert!(contents(&server) == before);
    let said = String::from_utf8(run(&server, &["restore", "copy.db"]).stdout).unwrap();
    let replaced = copy.with_file_name(Path::new(said.trim().rsplit(' ').next().unwrap()));
    assert!(["mangala.db", "mangala.db-wal"].map(|name| fs::read(replaced.join(name)).unwrap()) == before);

    server.restart();
    quiet.reconnect(&server).await;
    assert_eq!((quiet.view.ply, quiet.view.pits), (backed_up.ply, backed_up.pits));
    quiet.play_out(&mut rng).await;
    busy.reconnect(&server).await;
}

/// Stops the server, moves everything stored into the past, and starts it again.
fn days_pass(server: &mut Server, days: i64) {
    server.kill();
    let span = days * 86_400_000;
    let earlier = format!(
        "UPDATE events SET at = at - {span};
        UPDATE rooms SET created_at = created_at - {span}, wake_at = wake_at - {span};
        UPDATE players SET created_at = created_at - {span}, forget_at = forget_at - {span}"
    );
    server.database().execute_batch(&earlier).unwrap();
    server.restart();
}

async fn count_becomes(server: &Server, rows: &str, wanted: i64) {
    let count = || server.database().query_one(&format!("SELECT count(*) FROM {rows}"), (), |row| row.get(0));
    eventually(&format!("{wanted} are in {rows}"), async || (count() == Ok(wanted)).then_some(())).await;
}

#[tokio::test]
async fn abandoned_rooms_and_players_who_never_played_are_cleaned_up() {
    let mut server = Server::start(&[]);
    let (mut inviter, mut player) = (server.player("Ayşe").await, server.player("Can").await);
    let returning = server.player("Ece").await;
    inviter.send(json!({ "type": "create_room", "variant": "mangala" })).await;
    player.send(json!({ "type": "play_bot", "variant": "mangala", "level": "easy" })).await;
    let (invite, game) = (inviter.room().await, player.room().await);
    let join_invite = json!({ "type": "join", "room": invite.room });

    days_pass(&mut server, 29);
    count_becomes(&server, "rooms WHERE status = 'expired'", 1).await;
    let mut player = server.again(&player).await;
    assert_eq!(player.refused(join_invite.clone()).await.expired, Some(true));
    assert_eq!(player.join(&game.room).await.status, Status::Playing);

    days_pass(&mut server, 2);
    count_becomes(&server, "rooms WHERE status <> 'finished'", 0).await;
    count_becomes(&server, "events WHERE room NOT IN (SELECT key FROM rooms)", 0).await;
    let refusal = server.again(&returning).await.refused(join_invite).await;
    assert_eq!((refusal.code, refusal.expired), (ErrorCode::RoomNotFound, None));
    let record: GameRecord = server.get(&format!("/api/games/{}", game.game.unwrap())).await.json();
    assert_eq!(record.result.map(|result| (result.reason, result.winner)), Some((Reason::Abandoned, None::<Seat>)));

    days_pass(&mut server, 30);
    count_becomes(&server, "players", 2).await;
    let is_known = async |old: &Client| server.again(old).await.welcome().player == old.welcome().player;
    assert_eq!([is_known(&inviter).await, is_known(&player).await, is_known(&returning).await], [false, true, true]);
}

#[tokio::test]
async fn the_write_ahead_log_shrinks_again_after_a_long_read() {
    let server = Server::on_sqlite(&[]);
    let mut table = Table::open(&server, "mangala").await;
    let (reader, log) = (server.database(), server.data_dir().join("mangala.db-wal"));
    reader.execute_batch("BEGIN; SELECT count(*) FROM players").unwrap();
    server.database().execute_batch("CREATE TABLE ballast AS SELECT zeroblob(140 << 20)").unwrap();
    table.play(1).await;
    assert!(fs::metadata(&log).unwrap().len() > 140 << 20);
    drop(reader);
    eventually("the log is cut", async || (fs::metadata(&log).unwrap().len() <= 16 << 20).then_some(())).await;
}
