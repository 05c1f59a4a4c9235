//! Power cuts, which lose whatever the disk was not told to keep.

use std::time::Duration;

use mangala_tests::Server;
use mangala_tests::disk::{self, Shim};
use mangala_tests::load::Load;
use rand::SeedableRng;
use rand::rngs::StdRng;

#[tokio::test]
async fn nothing_that_anyone_saw_is_lost_in_a_power_cut() {
    let (_alone, shim) = (crate::support::crowd().await, Shim::power_cut());
    let mut server = Server::start_with(&["--limits", "off"], &[shim.environment()]);
    let (audit, in_checkpoints) = disk::play_through_power_cuts(&mut server, 8, 48).await.unwrap();
    assert!(audit.moves > 400 && in_checkpoints == 2);
}

#[tokio::test]
async fn the_same_check_fails_when_the_disk_ignores_syncs() {
    let shim = Shim::power_cut();
    let mut server = Server::start_with(&["--limits", "off"], &[shim.environment(), ("IGNORE_SYNC", "1")]);
    // The new database itself is taken to have reached the disk.
    server.stop();
    for record in ["mangala.db.unsynced", "mangala.db-wal.unsynced"] {
        std::fs::write(server.data_dir().join(record), []).unwrap();
    }
    server.restart_in_place();
    let load = Load::through_faults(&[server.address]);
    load.games(5, Duration::from_millis(20)).await.unwrap();
    load.progress(20).await.unwrap();
    disk::cut_power(&mut server, &mut StdRng::seed_from_u64(48)).unwrap();
    server.restart_in_place();
    assert!(load.audit().await.is_err());
}
