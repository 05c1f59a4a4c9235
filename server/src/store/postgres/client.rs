//! A connection that is made again whenever it breaks or hangs.

use std::collections::HashMap;
use std::future::poll_fn;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use parking_lot::Mutex;
use tokio::sync::mpsc::UnboundedSender;
use tokio::task::AbortHandle;
use tokio::time::{Instant, timeout_at};
use tokio_postgres::error::{Severity, SqlState};
use tokio_postgres::types::ToSql;
use tokio_postgres::{AsyncMessage, Client};

use super::address::Address;
use super::primary;
use super::values::{self, TypedParam};
use crate::store::sql::Row;
use crate::store::{Statement, StoreError};

/// How long an answer may take before the connection counts as broken.
const TIMEOUT: Duration = Duration::from_millis(2500);

/// The timeouts keep a frozen node's locks from holding up the others. Every query has an index, and tables such as
/// `presence` grow too fast for a plan made from their statistics.
const SETTINGS: &str = "SET lock_timeout = '300ms'; SET idle_in_transaction_session_timeout = '2s';
    SET statement_timeout = '10s'; SET default_transaction_isolation = 'read committed';
    SET enable_seqscan = off; SET plan_cache_mode = force_generic_plan; SET jit = off;
    SELECT set_config('synchronous_commit', 'on', FALSE) WHERE current_setting('synchronous_commit') = 'off'";

#[derive(Clone, Debug, thiserror::Error)]
pub enum QueryError {
    /// No answer came, so the request may or may not have taken effect.
    #[error("{0}")]
    Lost(String),
    /// Nothing was done, and another try may work.
    #[error("{0}")]
    Busy(String),
    #[error(transparent)]
    Refused(#[from] StoreError),
}

/// A channel to listen on, and where its notifications go.
pub type Listener = (String, UnboundedSender<String>);

pub struct ReconnectingClient {
    address: Arc<Address>,
    listener: Option<Listener>,
    current: tokio::sync::Mutex<Option<Arc<Connection>>>,
}

pub struct Connection {
    pub client: Client,
    prepared: Mutex<HashMap<&'static str, tokio_postgres::Statement>>,
    driver: AbortHandle,
}

/// A statement that is ready to be sent.
pub struct Bound(tokio_postgres::Statement, Vec<TypedParam>);

impl ReconnectingClient {
    pub fn new(address: &Arc<Address>, listener: Option<Listener>) -> ReconnectingClient {
        ReconnectingClient { address: address.clone(), listener, current: tokio::sync::Mutex::default() }
    }

    pub async fn query(&self, query: &Statement) -> Result<Vec<Row>, QueryError> {
        self.with(|connection| async move { connection.query(query).await }).await
    }

    pub async fn with<T, F>(&self, work: impl FnOnce(Arc<Connection>) -> F) -> Result<T, QueryError>
    where
        F: Future<Output = Result<T, QueryError>>,
    {
        let (deadline, no_answer) = (Instant::now() + TIMEOUT, || QueryError::Lost("it does not answer".into()));
        let connection = timeout_at(deadline, self.connection()).await.map_err(|_| no_answer())??;
        let outcome = timeout_at(deadline, work(connection.clone())).await.unwrap_or_else(|_| Err(no_answer()));
        if let Err(QueryError::Lost(_)) = outcome {
            connection.driver.abort();
            self.current.lock().await.take_if(|current| Arc::ptr_eq(current, &connection));
        }
        outcome
    }

    /// Has the next request connect afresh.
    pub async fn disconnect(&self) {
        self.current.lock().await.take();
    }

    async fn connection(&self) -> Result<Arc<Connection>, QueryError> {
        let mut current = self.current.lock().await;
        if let Some(connection) = current.as_ref().filter(|connection| !connection.client.is_closed()) {
            return Ok(connection.clone());
        }
        let connection =
            Box::pin(Connection::open(&self.address, self.listener.as_ref().map(|(_, to)| to.clone()))).await?;
        connection.client.batch_execute(SETTINGS).await?;
        if let Some((channel, _)) = &self.listener {
            connection.client.batch_execute(&format!("LISTEN {channel}")).await?;
        }
        Ok(current.insert(Arc::new(connection)).clone())
    }
}

impl Connection {
    pub async fn open(
        address: &Address,
        notifications: Option<UnboundedSender<String>>,
    ) -> Result<Connection, QueryError> {
        let (client, mut driver) = primary::first_to_answer(address, |host| host.connect(address.tls.clone())).await?;
        let driver = tokio::spawn(async move {
            while let Some(Ok(message)) = poll_fn(|context| driver.poll_message(context)).await {
                if let (AsyncMessage::Notification(notification), Some(to)) = (message, &notifications) {
                    let _ = to.send(notification.payload().to_owned());
                }
            }
        });
        Ok(Connection { client, prepared: Mutex::default(), driver: driver.abort_handle() })
    }

    pub async fn query(&self, query: &Statement) -> Result<Vec<Row>, QueryError> {
        let bound = self.bind(query).await?;
        let rows = self.client.query(&bound.0, &bound.params()).await?;
        Ok(rows.iter().map(values::row).collect::<Result<_, _>>()?)
    }

    pub async fn bind(&self, statement: &Statement) -> Result<Bound, QueryError> {
        let known = self.prepared.lock().get(statement.sql).cloned();
        let prepared = match known {
            Some(prepared) => prepared,
            None => {
                let prepared = self.client.prepare(&statement.sql.replace('?', "$")).await?;
                self.prepared.lock().entry(statement.sql).or_insert(prepared).clone()
            }
        };
        if prepared.params().len() != statement.params.len() {
            return Err(StoreError::Damaged(format!("the wrong number of values for {}", statement.sql)).into());
        }
        let params = statement.params.iter().zip(prepared.params()).map(|(value, kind)| values::param(value, kind));
        let params = params.collect::<Result<_, _>>()?;
        Ok(Bound(prepared, params))
    }

    /// Sends them all, in order, before waiting for any answer.
    pub async fn pipeline(&self, statements: &[&Bound]) -> Vec<Result<(), QueryError>> {
        let mut sent = Vec::with_capacity(statements.len());
        statements.iter().for_each(|statement| sent.push(self.execute(statement)));
        join_all(sent).await
    }

    async fn execute(&self, statement: &Bound) -> Result<(), QueryError> {
        Ok(self.client.execute(&statement.0, &statement.params()).await.map(drop)?)
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.driver.abort();
    }
}

impl Bound {
    fn params(&self) -> Vec<&(dyn ToSql + Sync)> {
        self.1.iter().map(|param| &**param as _).collect()
    }
}

impl From<tokio_postgres::Error> for QueryError {
    fn from(error: tokio_postgres::Error) -> QueryError {
        let cause = cause(&error);
        let Some(error) = error.as_db_error().filter(|error| error.parsed_severity() == Some(Severity::Error)) else {
            return QueryError::Lost(cause);
        };
        match *error.code() {
            SqlState::UNIQUE_VIOLATION => StoreError::Conflict.into(),
            SqlState::CHECK_VIOLATION if error.constraint() == Some("ends_once") => StoreError::Conflict.into(),
            SqlState::LOCK_NOT_AVAILABLE | SqlState::T_R_DEADLOCK_DETECTED | SqlState::T_R_SERIALIZATION_FAILURE => {
                QueryError::Busy(cause)
            }
            // After a failover, a new connection finds the new primary.
            SqlState::READ_ONLY_SQL_TRANSACTION => QueryError::Lost(cause),
            // These classes are the statement's own fault: its data, its constraints or its text.
            ref code if matches!(&code.code()[..2], "21" | "22" | "23" | "42") => StoreError::Damaged(cause).into(),
            _ => StoreError::Unavailable(cause).into(),
        }
    }
}

impl From<QueryError> for StoreError {
    fn from(error: QueryError) -> StoreError {
        match error {
            QueryError::Lost(cause) | QueryError::Busy(cause) => StoreError::Unavailable(cause),
            QueryError::Refused(error) => error,
        }
    }
}

/// One line, and without the server's details, which quote rows.
pub fn cause(error: &tokio_postgres::Error) -> String {
    match (error.as_db_error(), std::error::Error::source(error)) {
        (Some(error), _) => error.message().to_owned(),
        (None, Some(source)) => format!("{error}: {source}"),
        (None, None) => error.to_string(),
    }
}
