//! `admin-link`.

use std::io::{self, Write};
use std::net::SocketAddr;

use clap::Args;

use crate::base::config::{DataDir, address, public_url};
use crate::base::network;
use crate::store;

#[derive(Args)]
pub struct AdminLink {
    /// Make a new link; the old one stops working
    #[arg(long)]
    replace: bool,
    #[command(flatten)]
    data_dir: DataDir,
    /// The site's PostgreSQL database, if it has one
    #[arg(long, env = "MANGALA_DATABASE_URL", hide_env_values = true, value_name = "URL")]
    database_url: Option<String>,
    /// The site's address, to begin the link with
    #[arg(long, env = "MANGALA_PUBLIC_URL", value_name = "URL", value_parser = public_url)]
    public_url: Option<String>,
    /// Where the server listens, if it has no public address
    #[arg(long, env = "MANGALA_LISTEN", value_name = "ADDR", default_value = "127.0.0.1:8080", value_parser = address)]
    listen: SocketAddr,
}

impl AdminLink {
    pub fn run(self) -> anyhow::Result<()> {
        let data_dir = self.data_dir.path()?;
        if self.database_url.is_none() && !data_dir.read_dir().is_ok_and(|mut files| files.next().is_some()) {
            writeln!(
                io::stderr(),
                "{} holds no site yet. If yours is elsewhere, name it with --data-dir.",
                data_dir.display()
            )?;
        }
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let key = runtime.block_on(store::admin_key_offline(&data_dir, self.database_url.as_deref(), self.replace))?;
        let site = self.public_url.unwrap_or_else(|| network::url(network::local_address(self.listen)));
        // A browser sends what follows the `#` to no server, and in no referrer.
        Ok(writeln!(io::stdout(), "{site}admin#{key}")?)
    }
}
