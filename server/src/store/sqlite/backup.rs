//! Copying the database out while it is in use, and putting a copy back.

use std::fs::{self, File};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, ensure};

use super::file::{self, with_suffix};
use crate::base::wall_clock::wall_clock;
use crate::model::time::SECOND;

/// Writes the database as it was at one moment. A server that is using it is not held up.
pub fn back_up(data_dir: &Path, copy: &Path) -> anyhow::Result<()> {
    let database = data_dir.join(file::NAME);
    ensure!(database.exists(), "there is no {}; check --data-dir, or for PostgreSQL use pg_dump", database.display());
    ensure!(!copy.exists(), "{} exists already; choose another name", copy.display());
    TempCopy::of(&database, copy)?.publish(copy)
}

/// Puts `copy` in the database's place. Returns the folder that now holds what was there, if anything was.
pub fn restore(data_dir: &Path, copy: &Path) -> anyhow::Result<Option<PathBuf>> {
    ensure!(copy.is_file(), "there is no file {}", copy.display());
    let _lock = file::lock_folder(data_dir)?;
    let database = data_dir.join(file::NAME);
    let temp = TempCopy::of(copy, &database)?;
    let replaced = set_aside(data_dir).context("cannot move the present database aside")?;
    temp.publish(&database)?;
    Ok(replaced)
}

/// The log goes with its database: SQLite would apply it to whatever file took that name.
fn set_aside(data_dir: &Path) -> std::io::Result<Option<PathBuf>> {
    let mut names = ["", "-wal", "-shm"].map(|suffix| format!("{}{suffix}", file::NAME)).to_vec();
    names.retain(|name| data_dir.join(name).exists());
    if names.is_empty() {
        return Ok(None);
    }
    let folders = (wall_clock() / SECOND..).map(|seconds| data_dir.join(format!("replaced-{seconds}")));
    let folder = folders.into_iter().find(|folder| !folder.exists()).unwrap_or_default();
    fs::create_dir(&folder)?;
    names.iter().try_for_each(|name| fs::rename(data_dir.join(name), folder.join(name)))?;
    Ok(Some(folder))
}

/// A sound copy on disk, under a name that nothing takes for a finished one. Dropping it deletes it.
struct TempCopy(PathBuf);

impl TempCopy {
    fn of(source: &Path, destination: &Path) -> anyhow::Result<TempCopy> {
        let unusable = || format!("cannot use {}", source.display());
        ensure!(file::inspect(source, true).with_context(unusable)? > 0, "{}: it is empty", unusable());
        let temp = TempCopy(with_suffix(&path::absolute(destination)?, &format!(".{}.temp", std::process::id())));
        temp.fill(source).with_context(|| format!("cannot write {}", destination.display()))?;
        Ok(temp)
    }

    fn fill(&self, source: &Path) -> anyhow::Result<()> {
        let mut options = File::options();
        // It holds every name, and every room's link.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let written = options.write(true).create(true).truncate(true).open(&self.0)?;
        file::open_read_only(source)?.execute("VACUUM INTO ?1", [self.0.to_str().context("its name is not UTF-8")?])?;
        written.sync_all()?;
        file::inspect(&self.0, true).map(drop)
    }

    fn publish(self, destination: &Path) -> anyhow::Result<()> {
        fs::rename(&self.0, destination).with_context(|| format!("cannot write {}", destination.display()))?;
        // Not every system can sync a folder.
        let _ = self.0.parent().map(|folder| File::open(folder)?.sync_all());
        Ok(())
    }
}

impl Drop for TempCopy {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
        let _ = fs::remove_file(with_suffix(&self.0, "-journal"));
    }
}
