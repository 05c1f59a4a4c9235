//! Desktop mode: the first start serves and opens the host's page, and a second one only opens that page.

use std::fs::{self, File, TryLockError};
use std::net::SocketAddr;
use std::path::Path;
use std::time::Duration;

use anyhow::Context;

use super::{run, say};
use crate::base::config::Config;
use crate::base::{logs, network};
use crate::server::Server;
use crate::store;

const LOCK: &str = "desktop.lock";
/// Holds the server's address once it has started. On Windows a locked file can't be read, so this is another one.
const ADDRESS: &str = "desktop.address";
const LOG: &str = "mangala.log";
const LOOK_EVERY: Duration = Duration::from_millis(200);

pub async fn serve(config: Config) -> anyhow::Result<()> {
    let folder = config.data_dir.path()?;
    let unwritable = || format!("cannot write to the data folder {}", folder.display());
    let lock = fs::create_dir_all(&folder).and_then(|()| File::create(folder.join(LOCK))).with_context(unwritable)?;
    let key = async || store::admin_key_offline(&folder, config.database_url.as_deref(), false).await;
    // The other one may still be starting, or already stopping.
    loop {
        match lock.try_lock() {
            Ok(()) => break,
            Err(TryLockError::Error(error)) => return Err(error).with_context(unwritable),
            Err(TryLockError::WouldBlock) => match running_at(&folder).await {
                Some(address) => return open_page(address, &key().await?),
                None => tokio::time::sleep(LOOK_EVERY).await,
            },
        }
    }
    let _ = fs::remove_file(folder.join(ADDRESS));
    // A click in a Windows console holds up whatever writes to it, so the log goes to a file.
    let _ = fs::rename(folder.join(LOG), folder.join(format!("{LOG}.old")));
    logs::start_in_file(&config, File::create(folder.join(LOG)).with_context(unwritable)?);
    let key = key().await?;
    let on_start = |server: &Server| {
        let address = server.local_address();
        fs::write(folder.join(ADDRESS), address.to_string()).with_context(unwritable)?;
        say("\nBu pencere açık kaldıkça Mangala çalışır.\nMangala runs for as long as this window is open.");
        open_page(address, &key).unwrap_or_else(|error| say(&format!("\n{error:#}")));
        Ok(())
    };
    run(config, on_start).await
}

async fn running_at(folder: &Path) -> Option<SocketAddr> {
    let address = fs::read_to_string(folder.join(ADDRESS)).ok()?.parse().ok()?;
    tokio::net::TcpStream::connect(address).await.ok().map(|_| address)
}

fn open_page(address: SocketAddr, key: &str) -> anyhow::Result<()> {
    let link = format!("{}admin{}#{key}", network::url(address), language_query(sys_locale::get_locale()));
    opener::open_browser(&link).with_context(|| format!("Tarayıcıda açın / Open in a browser: {link} "))
}

/// The site passes over a language that it doesn't have.
fn language_query(locale: Option<String>) -> String {
    let language: String = locale.unwrap_or_default().chars().take_while(char::is_ascii_lowercase).collect();
    if language.is_empty() { language } else { format!("?lang={language}") }
}

#[test]
fn the_page_opens_in_the_systems_language_where_it_has_one() {
    let queries = [Some("tr-TR"), Some("C"), None].map(|locale| language_query(locale.map(Into::into)));
    assert_eq!(queries, ["?lang=tr", "", ""]);
}
