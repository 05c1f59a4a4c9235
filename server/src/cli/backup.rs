//! `backup` and `restore`, for the embedded database.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::ensure;
use clap::Args;

use crate::base::config::DataDir;
use crate::store::backup;

#[derive(Args)]
pub struct Backup {
    /// The backup: one SQLite file
    file: PathBuf,
    #[command(flatten)]
    data_dir: DataDir,
    #[arg(long, env = "MANGALA_DATABASE_URL", hide = true)]
    database_url: Option<String>,
}

impl Backup {
    pub fn make(self) -> anyhow::Result<()> {
        let damage = backup::back_up(&self.folder()?, &self.file)?;
        writeln!(io::stdout(), "Backed up to {}", self.file.display())?;
        let names: Vec<String> = damage.iter().map(ToString::to_string).collect();
        ensure!(names.is_empty(), "the copy is complete, but keep an older one too; damaged: {}", names.join(", "));
        Ok(())
    }

    pub fn restore(self) -> anyhow::Result<()> {
        let replaced = backup::restore(&self.folder()?, &self.file)?;
        let kept = replaced.map(|folder| format!("; the database that it replaced is in {}", folder.display()));
        Ok(writeln!(io::stdout(), "Restored {}{}", self.file.display(), kept.unwrap_or_default())?)
    }

    /// A site that has moved to PostgreSQL still has its old file, which is not the one that its host means.
    fn folder(&self) -> anyhow::Result<PathBuf> {
        ensure!(self.database_url.is_none(), "this site is on PostgreSQL; use pg_dump and pg_restore");
        self.data_dir.path()
    }
}
