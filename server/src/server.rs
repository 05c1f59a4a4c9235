//! Starting up, taking connections, and draining.

use std::io::ErrorKind;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Context;
use tokio::net::{TcpListener, TcpSocket};
use tokio_util::task::AbortOnDropHandle;

use crate::api::{self, App, http};
use crate::base::config::Config;
use crate::base::metrics::METRICS;
use crate::base::network::{self, url};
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
const SPARE_PORTS: u16 = 9;

pub struct Server {
    app: Arc<App>,
    listener: TcpListener,
    address: SocketAddr,
    metrics_listener: Option<TcpListener>,
}

impl Server {
    /// Takes the port and opens the store. Once this returns, connections are queued until [`Server::run`].
    pub async fn start(mut config: Config) -> anyhow::Result<Server> {
        anyhow::ensure!(
            config.backup_every.is_none() || config.database_url.is_none(),
            "--backup-every copies only the embedded database; for PostgreSQL, leave it out and use pg_dump"
        );
        let listener = if config.desktop { listen_near(config.listen) } else { listen(config.listen) }?;
        let address = listener.local_addr().context("cannot tell which port was taken")?;
        let metrics_listener = config.metrics_listen.map(listen).transpose()?;
        config.listen = address;
        let app = Arc::new(App::new(Arc::new(Services::open(config).await?)));
        Ok(Server { app, listener, address, metrics_listener })
    }

    /// Where to point a browser, for whoever started the server.
    pub fn greeting(&self) -> String {
        let (port, node) = (self.address.port(), &self.app.services.node);
        let others = match (&node.config.public_url, node.network_url()) {
            (Some(url), _) => format!("Players open {url}"),
            (None, Some(url)) => format!("Others on this network open {url}"),
            (None, None) if self.address.ip().is_loopback() => {
                format!("Only this computer can open it. To let others on the network in, add --listen 0.0.0.0:{port}")
            }
            (None, None) => "This computer is on no network, so nobody else can open it.".to_owned(),
        };
        format!("Mangala is at {}\n{others}", url(self.local_address()))
    }

    /// Where this computer itself reaches the server.
    pub(crate) fn local_address(&self) -> SocketAddr {
        network::local_address(self.address)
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
            () = app.services.desktop.stop_asked() => {}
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

/// Whoever has double-clicked can't choose another port, so the next few are tried.
fn listen_near(address: SocketAddr) -> anyhow::Result<TcpListener> {
    let next = |step| listen((address.ip(), address.port().checked_add(step)?).into()).ok();
    listen(address).or_else(|error| (1..=SPARE_PORTS).find_map(next).ok_or(error))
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
