//! `--backup-every`: a few dated, checked copies, for a host with no cron.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Context;

use super::{Failures, MINUTE};
use crate::base::config::{BACKUPS_KEPT, Config};
use crate::store::backup;

/// A copy can take minutes, so a full disk is not tried every minute.
const RETRY_AFTER: Duration = Duration::from_secs(15 * 60);
const PREFIX: &str = "mangala-auto-";
const DAMAGED: &str = "-damaged.db";

/// A copy on disk. Its number orders it, since the date may have been wrong.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Backup {
    number: u64,
    path: PathBuf,
    is_sound: bool,
}

pub async fn run(config: Config, period: Duration) {
    let (mut failures, mut last_made) = (Failures::of("back up"), Instant::now());
    loop {
        // The date may stand still, and the monotonic clock does while a laptop sleeps. Either makes a copy due.
        let (config, is_overdue) = (config.clone(), last_made.elapsed() >= period);
        let outcome = tokio::task::spawn_blocking(move || back_up_if_due(&config, period, is_overdue)).await;
        let outcome = outcome.unwrap_or_else(|panic| Err(panic.into()));
        if matches!(outcome, Ok(true)) {
            last_made = Instant::now();
        }
        let pause = if outcome.is_ok() { MINUTE } else { RETRY_AFTER };
        failures.note(outcome.map(drop).map_err(|error| format!("{error:#}")));
        tokio::time::sleep(pause.min(period)).await;
    }
}

/// Says whether it made a copy.
fn back_up_if_due(config: &Config, period: Duration, is_overdue: bool) -> anyhow::Result<bool> {
    let data_dir = config.data_dir.path()?;
    let folder = config.backup_dir.clone().unwrap_or_else(|| data_dir.join("backups"));
    let unusable = || format!("cannot keep backups in {}", folder.display());
    fs::create_dir_all(&folder).with_context(unusable)?;
    let newest = list(&folder).with_context(unusable)?.pop();
    // A copy that is dated ahead has no age, and so is not recent.
    let age = newest.as_ref().and_then(|newest| newest.path.metadata().ok()?.modified().ok()?.elapsed().ok());
    if !is_overdue && age.is_some_and(|age| age < period) {
        return Ok(false);
    }
    remove_unfinished(&folder).with_context(unusable)?;
    let name = format!("{PREFIX}{:06}-{}", newest.map_or(1, |newest| newest.number + 1), backup::date_stamp());
    let [sound, damaged] = [".db", DAMAGED].map(|ending| folder.join(format!("{name}{ending}")));
    let damage = backup::back_up_own(&data_dir, &sound, &damaged)?;
    if damage.is_empty() {
        tracing::info!(file = %sound.display(), "backed up");
    } else {
        tracing::warn!(file = %damaged.display(), damaged = damage.len(), "backed up, with damage that `mangala backup` names");
    }
    for old in surplus(list(&folder)?) {
        fs::remove_file(&old.path).with_context(unusable)?;
        tracing::info!(file = %old.path.display(), "removed an old backup");
    }
    Ok(true)
}

/// Our own files in the folder, each with its name less the prefix.
fn files(folder: &Path) -> std::io::Result<impl Iterator<Item = (String, PathBuf)>> {
    let ours = |entry: fs::DirEntry| Some((entry.file_name().to_str()?.strip_prefix(PREFIX)?.to_owned(), entry.path()));
    Ok(fs::read_dir(folder)?.flatten().filter_map(ours))
}

/// Oldest first.
fn list(folder: &Path) -> std::io::Result<Vec<Backup>> {
    let backup = |(name, path): (String, PathBuf)| {
        let number: u32 = name.strip_suffix(".db")?.split_once('-')?.0.parse().ok()?;
        Some(Backup { number: number.into(), path, is_sound: !name.ends_with(DAMAGED) })
    };
    let mut backups: Vec<Backup> = files(folder)?.filter_map(backup).collect();
    backups.sort();
    Ok(backups)
}

/// Deletes what a server left that was stopped in the middle of a copy.
fn remove_unfinished(folder: &Path) -> std::io::Result<()> {
    files(folder)?.filter(|(name, _)| name.contains(".temp")).try_for_each(|(_, path)| fs::remove_file(path))
}

/// All but the newest few and the last sound one, which may hold the only good copy of what is damaged now.
fn surplus(mut backups: Vec<Backup>) -> Vec<Backup> {
    let last_sound = backups.iter().rfind(|backup| backup.is_sound).map(|backup| backup.number);
    backups.truncate(backups.len().saturating_sub(BACKUPS_KEPT));
    backups.retain(|backup| Some(backup.number) != last_sound);
    backups
}
