//! The serving process: its log, its runtime and its signals.

mod desktop;

use std::io::{self, Write};

use anyhow::Context;

use crate::base::config::Config;
use crate::base::logs;
use crate::server::Server;

/// Serves until the process is told to stop.
pub fn serve(config: Config) -> anyhow::Result<()> {
    let runtime = runtime(config.socket_threads()).context("cannot start the runtime")?;
    let outcome = runtime.block_on(async {
        if config.desktop {
            return desktop::serve(config).await;
        }
        logs::start(&config);
        run(config, |_| Ok(())).await
    });
    runtime.shutdown_background();
    outcome
}

async fn run(config: Config, on_start: impl FnOnce(&Server) -> anyhow::Result<()>) -> anyhow::Result<()> {
    // Each player is a file descriptor, and the usual soft limit is 1,024.
    match rlimit::increase_nofile_limit(u64::MAX) {
        Ok(limit @ ..4096) => tracing::warn!(limit, "the limit on open files is too low for a whole school"),
        Ok(_) => {}
        Err(error) => tracing::warn!(%error, "cannot raise the limit on open files"),
    }
    let stop = stop_signal().context("cannot listen for signals")?;
    let server = Server::start(config).await?;
    say(&server.greeting());
    on_start(&server)?;
    server.run(stop).await;
    Ok(())
}

/// Nobody may be reading.
fn say(text: &str) {
    let _ = writeln!(io::stdout(), "{text}");
}

fn runtime(threads: usize) -> io::Result<tokio::runtime::Runtime> {
    if threads == 1 {
        tokio::runtime::Builder::new_current_thread().enable_all().build()
    } else {
        tokio::runtime::Builder::new_multi_thread().worker_threads(threads).enable_all().build()
    }
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    // Once handled, passing a file size limit is a failed write, like a full disk, and no longer fatal.
    const SIGXFSZ: i32 = 25;
    drop(signal(SignalKind::from_raw(SIGXFSZ))?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

/// Closing the console's window leaves the process a few seconds, which is enough to drain.
#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_shutdown};
    let (mut interrupt, mut pause, mut close, mut shutdown) =
        (ctrl_c()?, ctrl_break()?, ctrl_close()?, ctrl_shutdown()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = pause.recv() => {}
            _ = close.recv() => {}
            _ = shutdown.recv() => {}
        }
    })
}
