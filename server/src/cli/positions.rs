//! The flags that name positions, and answering them a line each.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use clap::Args;
use mangala_engine::{Position, Seat, Variant};

use crate::base::config::DataDir;

#[derive(Args)]
pub struct Positions {
    /// mangala, kalah or kalah-strict
    #[arg(long, value_name = "V", default_value_t)]
    pub variant: Variant,
    /// Such as 4,4,4,4,4,4,0/4,4,4,4,4,4,0, the default; `-` reads one a line from standard input
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    position: Option<String>,
    #[command(flatten)]
    data_dir: DataDir,
}

impl Positions {
    pub fn is_stream(&self) -> bool {
        self.position.as_deref() == Some("-")
    }

    /// Where endgame tables are cached. A user without a data folder does without.
    pub fn tables(&self) -> Option<PathBuf> {
        self.data_dir.path().ok().map(|data| data.join("tables"))
    }

    /// Standard output is line-buffered, so each answer is flushed as it is ready.
    pub fn answer_each<T: Display>(
        &self,
        mut answer: impl FnMut(&Position) -> anyhow::Result<T>,
    ) -> anyhow::Result<()> {
        let mut print = |position: Position| anyhow::Ok(writeln!(io::stdout(), "{}", answer(&position)?)?);
        match self.position.as_deref() {
            None => print(Position::start(self.variant, Seat::Zero)),
            Some("-") => io::stdin().lines().zip(1..).try_for_each(|(line, number)| {
                let line = line.context("cannot read standard input")?;
                if line.trim().is_empty() {
                    return Ok(());
                }
                Position::parse(self.variant, &line)
                    .map_err(Into::into)
                    .and_then(&mut print)
                    .context(format!("line {number}"))
            }),
            Some(text) => print(Position::parse(self.variant, text)?),
        }
    }
}
