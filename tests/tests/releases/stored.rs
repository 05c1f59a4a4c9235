use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use mangala_engine::{Progress, Request, Resources, Solver, Variant};
use mangala_protocol::Leaderboard;
use mangala_tests::release::{self, Backend, Site, Transcript, table_summary};

use crate::releases;

async fn replay_sites(backend: Backend) {
    for release in releases() {
        Transcript::replay_on(&backend.transcript(&release), &Site::open(backend, &release).server).await;
    }
}

#[tokio::test]
async fn a_released_sqlite_site_opens_whole_and_plays_on() {
    replay_sites(Backend::Sqlite).await;
}

#[tokio::test]
async fn a_released_postgres_site_opens_whole_and_plays_on() {
    replay_sites(Backend::Postgres).await;
}

/// One of that site's players met a new opponent in each game, and each of those played only once.
#[tokio::test]
async fn of_a_released_sites_settled_ratings_only_those_from_several_opponents_stay_listed() {
    let (release, copy) = (release::root().join("a9d2f6a"), tempfile::tempdir().unwrap());
    let settle = |table| format!("UPDATE {table} SET settled_until = rated_at + 9000000000;");
    let [file, dump] = ["sqlite.db", "postgres.sql"].map(|name| copy.path().join(name));
    fs::write(&file, fs::read(release.join("sqlite.db")).unwrap()).unwrap();
    rusqlite::Connection::open(file).unwrap().execute_batch(&settle("ratings")).unwrap();
    fs::write(dump, fs::read_to_string(release.join("postgres.sql")).unwrap() + &settle("public.ratings")).unwrap();
    for backend in [Backend::Sqlite, Backend::Postgres] {
        let board: Leaderboard = Site::open(backend, copy.path()).server.get("/api/leaderboard").await.json();
        assert_eq!(board.leaders.iter().map(|leader| leader.games).collect::<Vec<_>>(), [21]);
    }
}

/// Whether a new solver had to build the table, for want of a file that it could use.
fn builds_table(folder: &Path, variant: Variant, stones: u8) -> bool {
    let resources = Resources { folder: Some(folder.into()), table_stones: Some(stones), ..Resources::default() };
    let built = AtomicBool::new(false);
    let watch = |progress: Progress| {
        built.fetch_or(matches!(progress, Progress::Table { .. }), Ordering::Relaxed);
        Request::Continue
    };
    Solver::new(resources).reserve(variant, stones, &watch).unwrap();
    built.into_inner()
}

#[test]
fn a_released_endgame_table_is_still_written_and_read() {
    let folder = tempfile::tempdir().unwrap();
    for release in releases() {
        for summary in fs::read_to_string(release.join("tables.txt")).unwrap().lines() {
            let (name, _) = summary.split_once(' ').unwrap();
            let (variant, stones) = name.trim_end_matches(".table").rsplit_once('-').unwrap();
            let builds = || builds_table(folder.path(), variant.parse().unwrap(), stones.parse().unwrap());
            let file = folder.path().join(name);
            assert!(file.exists() || builds());
            assert_eq!(table_summary(&file), summary);
            assert!(!builds(), "{name} was not used");
        }
    }
}
