//! `--backup-every`.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use mangala_tests::{Server, Table, eventually};

use crate::support::*;

/// The finished copies' names, oldest first.
fn copies(server: &Server) -> Vec<String> {
    let entries = fs::read_dir(server.data_dir().join("backups")).into_iter().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.retain(|name| name.ends_with(".db"));
    names.sort();
    names
}

async fn copies_become(server: &Server, wanted: impl Fn(&[String]) -> bool) -> Vec<String> {
    eventually("the copies are as wanted", async || Some(copies(server)).filter(|names| wanted(names))).await
}

#[tokio::test]
async fn a_few_copies_are_kept_and_damage_never_pushes_out_the_last_sound_one() {
    let mut server = Server::start_with(&[], &[("MANGALA_BACKUP_EVERY", "1s")]);
    let mut table = Table::open(&server, "mangala").await;
    table.play(1).await;
    copies_become(&server, |names| names.len() == 5 && names[0].as_str() > "mangala-auto-000003").await;
    server.database().execute_batch("UPDATE events SET event = 'x' WHERE seq = 2").unwrap();
    let is_damaged = |name: &String| name.ends_with("-damaged.db");
    let names = copies_become(&server, |names| names.len() == 6 && names[1..].iter().all(is_damaged)).await;
    let first_damaged = names[1].clone();
    let names = copies_become(&server, |names| !names.contains(&first_damaged)).await;

    server.kill();
    assert!(run(&server, &["restore", &format!("data/backups/{}", names[0])]).status.success());
    server.restart();
    table.reconnect(&server).await;
    assert_eq!(table.view.ply, 1);
}

#[tokio::test]
async fn the_time_counts_from_the_newest_copy_on_disk_whatever_its_date() {
    let (mut server, day) = (Server::on_sqlite(&["--backup-every", "1d"]), Duration::from_secs(86_400));
    let now = SystemTime::now();
    for (count, date) in [(1, now - 2 * day), (2, now + 400 * day)] {
        let newest = copies_become(&server, |names| names.len() == count).await.pop().unwrap();
        server.restart();
        Table::open(&server, "mangala").await.both_move().await;
        assert_eq!(copies(&server).len(), count);
        File::open(server.data_dir().join("backups").join(newest)).unwrap().set_modified(date).unwrap();
        server.restart();
    }
    assert!(copies_become(&server, |names| names.len() == 3).await[2].starts_with("mangala-auto-000003-20"));
    assert_refused(run(&server, &["--backup-every", "1d", "--database-url", "postgres:"]), "use pg_dump");
}
