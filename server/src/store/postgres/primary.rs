//! Finding the one host, of several, that takes writes.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use tokio_postgres::Config;

use super::address::Address;
use super::client::{QueryError, cause};

/// How long a host has before the next is tried as well. It may still answer first, so a slow link does no harm.
const HEAD_START: Duration = Duration::from_millis(400);

/// Tries the hosts in order, beginning with the last known primary.
pub async fn first_to_answer<'a, T, F>(address: &'a Address, connect: impl Fn(&'a Config) -> F) -> Result<T, QueryError>
where
    F: Future<Output = Result<T, tokio_postgres::Error>>,
{
    let (hosts, first) = (&address.hosts, address.primary.load(Relaxed));
    let mut untried = (first..hosts.len()).chain(0..first);
    let (mut attempts, mut causes) = (FuturesUnordered::new(), Vec::new());
    loop {
        if let Some(index) = untried.next() {
            let connecting = connect(&hosts[index].1);
            attempts.push(async move { (index, connecting.await) });
        }
        match tokio::time::timeout(HEAD_START, attempts.next()).await {
            Ok(Some((index, Ok(connection)))) => {
                if address.primary.swap(index, Relaxed) != index {
                    tracing::info!(host = hosts[index].0, "found the primary database");
                }
                return Ok(connection);
            }
            Ok(Some((_, Err(error)))) if hosts.len() == 1 => causes.push(cause(&error)),
            Ok(Some((index, Err(error)))) => causes.push(format!("{}: {}", hosts[index].0, cause(&error))),
            Ok(None) => return Err(QueryError::Lost(causes.join("; "))),
            Err(_) => {}
        }
    }
}
