//! `move-to-postgres`.

use std::io::{self, Write};

use clap::Args;

use crate::base::config::DataDir;
use crate::store;

#[derive(Args)]
pub struct MoveToPostgres {
    /// An empty database
    #[arg(long, env = "MANGALA_DATABASE_URL", hide_env_values = true, value_name = "URL")]
    database_url: String,
    #[command(flatten)]
    data_dir: DataDir,
}

impl MoveToPostgres {
    pub fn run(self) -> anyhow::Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        for (table, rows) in runtime.block_on(store::import(&self.data_dir.path()?, &self.database_url))? {
            writeln!(io::stdout(), "{table}: {rows} rows")?;
        }
        Ok(writeln!(io::stdout(), "Moved and verified. Start the nodes with the same --database-url.")?)
    }
}
