//! Disks that are slow or lose power, for a server on Linux. Each is a small library that is loaded before the C library.

use std::fs::{self, File};
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use rand::rngs::StdRng;
use rand::{Rng, RngExt, SeedableRng};
use tempfile::TempDir;

use crate::load::{Audit, Load};
use crate::{Server, eventually};

const SECTOR_BYTES: usize = 512;
const GAMES: usize = 50;

pub struct Shim {
    library: String,
    _folder: TempDir,
}

impl Shim {
    pub fn slow_disk() -> Shim {
        Shim::compile(include_str!("slow_disk.c"))
    }

    pub fn power_cut() -> Shim {
        Shim::compile(include_str!("power_cut.c"))
    }

    pub fn environment(&self) -> (&str, &str) {
        ("LD_PRELOAD", &self.library)
    }

    fn compile(code: &str) -> Shim {
        let folder = TempDir::new().unwrap();
        let (source, library) = (folder.path().join("shim.c"), folder.path().join("shim.so"));
        fs::write(&source, code).unwrap();
        let compiled = Command::new("cc").args(["-shared", "-fPIC", "-O2", "-o"]).args([&library, &source]).status();
        assert!(compiled.expect("cc is not installed").success());
        Shim { library: library.to_str().unwrap().to_owned(), _folder: folder }
    }
}

/// Plays flat out on a server that has [`Shim::power_cut`], and fails if anything that a player saw is lost. Every fourth
/// cut waits for a checkpoint, and the others come at a random moment. Also returns how many came in checkpoints.
pub async fn play_through_power_cuts(server: &mut Server, cuts: usize, seed: u64) -> Result<(Audit, usize)> {
    let (load, mut rng, mut in_checkpoints) = (Load::through_faults(&[server.address]), StdRng::seed_from_u64(seed), 0);
    load.games(GAMES, Duration::ZERO).await?;
    for cut in 1..=cuts {
        load.progress(GAMES).await?;
        if cut % 4 == 0 {
            // Only a checkpoint writes to the database itself.
            let trigger = server.data_dir().join("mangala.db.cut");
            File::create(&trigger)?;
            eventually("a checkpoint is cut short", async || server.has_exited().then_some(())).await;
            fs::remove_file(trigger)?;
            in_checkpoints += 1;
        } else {
            tokio::time::sleep(Duration::from_micros(rng.random_range(0..300_000))).await;
        }
        cut_power(server, &mut rng)?;
        server.restart_in_place();
    }
    load.progress(GAMES).await?;
    Ok((load.audit().await?, in_checkpoints))
}

/// Kills the server, and undoes all or some of the sectors that it had written since each file's last sync.
pub fn cut_power(server: &mut Server, rng: &mut impl Rng) -> Result<()> {
    server.kill();
    let share_lost = if rng.random() { 1.0 } else { rng.random() };
    for name in ["mangala.db", "mangala.db-wal"] {
        undo_writes(&server.data_dir(), name, || rng.random_bool(share_lost))?;
    }
    Ok(fs::remove_file(server.data_dir().join("mangala.db-shm"))?)
}

fn undo_writes(folder: &Path, name: &str, mut is_lost: impl FnMut() -> bool) -> Result<()> {
    let record_path = folder.join(format!("{name}.unsynced"));
    let Ok(record) = fs::read(&record_path) else { return Ok(()) };
    let (mut rest, mut writes) = (&record[..], Vec::new());
    while let Some((offset, after)) = rest.split_first_chunk()
        && let Some((length, after)) = after.split_first_chunk()
        && let Some((old_bytes, after)) = after.split_at_checked(u64::from_ne_bytes(*length) as usize)
    {
        writes.push((u64::from_ne_bytes(*offset), old_bytes));
        rest = after;
    }
    let file = File::options().write(true).open(folder.join(name))?;
    for (offset, old_bytes) in writes.into_iter().rev() {
        for (at, sector) in (offset..).step_by(SECTOR_BYTES).zip(old_bytes.chunks(SECTOR_BYTES)) {
            if is_lost() {
                file.write_all_at(sector, at)?;
            }
        }
    }
    Ok(fs::remove_file(record_path)?)
}
