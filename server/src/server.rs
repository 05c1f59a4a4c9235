//! Starting up, taking connections, and draining.

use std::io::ErrorKind;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Context;
use tokio::net::{TcpListener, TcpSocket};
use tokio_util::task::AbortOnDropHandle;

use crate::api::{self, App, http};
use crate::base::config::Config;
use crate::base::metrics::METRICS;
use crate::base::peers::CloseReason;
use crate::jobs::Jobs;
use crate::services::Services;

/// Together, less than the five seconds that the manual promises.
const TIME_TO_DRAIN: Duration = Duration::from_secs(3);
const TIME_TO_CLOSE: Duration = Duration::from_secs(1);
const WARN_EVERY: Duration = Duration::from_secs(60);
/// Room for a whole school arriving at the bell.
const BACKLOG: u32 = 4096;
/// Left alone, the kernel would hold megabytes for each client that stops reading.
const SEND_BUFFER_BYTES: u32 = 64 * 1024;

pub struct Server {
    app: Arc<App>,
    listener: TcpListener,
    address: SocketAddr,
    metrics_listener: Option<TcpListener>,
}

impl Server {
    /// Takes the port and opens the store. Once this returns, connections are queued until [`Server::run`].
    pub async fn start(config: Config) -> anyhow::Result<Server> {
        anyhow::ensure!(
            config.backup_every.is_none() || config.database_url.is_none(),
            "--backup-every copies only the embedded database; for PostgreSQL, leave it out and use pg_dump"
        );
        let listener = listen(config.listen)?;
        let address = listener.local_addr().context("cannot tell which port was taken")?;
        let metrics_listener = config.metrics_listen.map(listen).transpose()?;
        // A site with a public address doesn't give away its private one.
        let network_url = network_address(address).filter(|_| config.public_url.is_none()).map(url);
        let app = Arc::new(App::new(Arc::new(Services::open(config).await?), network_url));
        Ok(Server { app, listener, address, metrics_listener })
    }

    /// Where to point a browser, for whoever started the server.
    pub fn greeting(&self) -> String {
        let port = self.address.port();
        let here = if self.address.ip().is_unspecified() { ([127, 0, 0, 1], port).into() } else { self.address };
        let others = match (&self.app.services.node.config.public_url, &self.app.network_url) {
            (Some(url), _) => format!("Players open {url}"),
            (None, Some(url)) => format!("Others on this network open {url}"),
            (None, None) if self.address.ip().is_loopback() => {
                format!("Only this computer can open it. To let others on the network in, add --listen 0.0.0.0:{port}")
            }
            (None, None) => "This computer is on no network, so nobody else can open it.".to_owned(),
        };
        format!("Mangala is at {}\n{others}", url(here))
    }

    /// Serves until `stop`, then lets what is under way finish and tells every page to come back.
    pub async fn run(self, stop: impl Future<Output = ()>) {
        let Server { app, listener, address, metrics_listener } = self;
        tracing::info!(version = env!("CARGO_PKG_VERSION"), %address, "serving");
        let (node, _jobs) = (&app.services.node, Jobs::start(app.services.clone()));
        // This notes the time at which the process started.
        std::sync::LazyLock::force(&METRICS);
        let _metrics = metrics_listener.map(|listener| {
            tracing::info!(address = listener.local_addr().ok().map(tracing::field::display), "serving metrics");
            AbortOnDropHandle::new(tokio::spawn(api::metrics::serve(app.services.clone(), listener)))
        });
        tokio::select! {
            () = accept(&app, listener) => {}
            () = stop => {}
        }
        tracing::info!("draining");
        node.cluster.begin_shutdown();
        app.stopping.cancel();
        node.peers.close_all(CloseReason::RESTARTING);
        app.connections.close();
        let _ = tokio::time::timeout(TIME_TO_DRAIN, app.connections.wait()).await;
        let close = async {
            let _ = app.services.admin.store_tally().await;
            node.cluster.leave().await
        };
        let _ = tokio::time::timeout(TIME_TO_CLOSE, close).await;
    }
}

pub fn listen(address: SocketAddr) -> anyhow::Result<TcpListener> {
    let bind = || {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // Lets a restart take the port at once. On Windows it would let two servers share one.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.set_send_buffer_size(SEND_BUFFER_BYTES)?;
        socket.bind(address)?;
        socket.listen(BACKLOG)
    };
    bind().map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => {
            anyhow::anyhow!("cannot listen on {address}: the port is already in use; choose another")
        }
        _ => anyhow::anyhow!("cannot listen on {address}: {error}"),
    })
}

async fn accept(app: &Arc<App>, listener: TcpListener) {
    let router = http::router(app.clone());
    let mut warned = None::<Instant>;
    loop {
        match listener.accept().await {
            Ok((tcp, from)) => drop(app.connections.spawn(http::serve(app.clone(), router.clone(), tcp, from.ip()))),
            Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
            // Most likely there is no file descriptor left. Games go on, and newcomers wait in the backlog.
            Err(error) => {
                if warned.is_none_or(|at| at.elapsed() > WARN_EVERY) {
                    warned = Some(Instant::now());
                    tracing::warn!(%error, "cannot take new connections for now");
                }
                tokio::time::sleep(Duration::from_millis(50)).await;
            }
        }
    }
}

fn url(address: SocketAddr) -> String {
    format!("http://{address}/")
}

/// The address that other devices can reach a listener at.
fn network_address(listening: SocketAddr) -> Option<SocketAddr> {
    if !listening.ip().is_unspecified() {
        return Some(listening).filter(|address| !address.ip().is_loopback());
    }
    let interfaces = if_addrs::get_if_addrs().ok()?;
    let usable = interfaces.iter().filter(|found| !found.is_loopback() && !found.is_link_local() && found.is_oper_up());
    let ip = prefer_physical(usable.map(|found| (found.name.as_str(), found.ip())).filter(|(_, ip)| ip.is_ipv4()))?;
    Some((ip, listening.port()).into())
}

/// A laptop may also have addresses for its containers and VPN, which a classroom can't reach.
fn prefer_physical<'a>(interfaces: impl Iterator<Item = (&'a str, IpAddr)>) -> Option<IpAddr> {
    const VIRTUAL: [&str; 10] = ["docker", "br-", "veth", "vEthernet", "virbr", "vbox", "vmnet", "tun", "utun", "wg"];
    interfaces.min_by_key(|(name, _)| VIRTUAL.iter().any(|prefix| name.starts_with(prefix))).map(|(_, ip)| ip)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_use_the_classrooms_address_not_a_containers() {
        let [docker, wifi] = ["172.17.0.1", "192.168.1.20"].map(|ip| ip.parse().unwrap());
        assert_eq!(prefer_physical([("docker0", docker), ("wlan0", wifi)].into_iter()), Some(wifi));
        assert_eq!(network_address("127.0.0.1:8080".parse().unwrap()), None);
        assert_eq!(network_address((wifi, 8080).into()), Some((wifi, 8080).into()));
    }
}
