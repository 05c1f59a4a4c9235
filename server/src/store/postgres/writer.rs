//! Group commit: whatever queued up during one transaction shares the next, in one round trip.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use tokio::sync::{mpsc, oneshot};

use super::client::{Bound, Connection, QueryError, ReconnectingClient};
use super::{PAUSE, Shared};
use crate::model::time::Millis;
use crate::store::{Result, StoreError, Write, sql};

const MAX_WRITES_A_COMMIT: usize = 256;
/// A move that is stored long after it was decided would start the opponent's clock in the past.
const TRIED_FOR: Millis = 2500;
const COMMITTED_WITHIN: Millis = 3000;

pub type Job = (Write, oneshot::Sender<Result<()>>);
type Outcome = std::result::Result<(), QueryError>;

pub async fn run(shared: Arc<Shared>, mut queue: mpsc::UnboundedReceiver<Job>) {
    let (mut jobs, mut commits) = (Vec::new(), 0);
    while !jobs.is_empty() || queue.recv_many(&mut jobs, 1).await > 0 {
        let client = shared.writing.lock().await;
        jobs.extend(std::iter::from_fn(|| queue.try_recv().ok()).take(MAX_WRITES_A_COMMIT - jobs.len()));
        let now = shared.time().now;
        for (_, reply) in jobs.extract_if(.., |(write, reply)| reply.is_closed() || write.decided_at + TRIED_FOR < now)
        {
            let _ = reply.send(Err(StoreError::Unavailable("it took no write for too long".into())));
        }
        // Nodes that write to the same rooms do so in the same order, and so don't deadlock.
        jobs.sort_by_key(|(write, _)| write.room.map(|room| room.0));

        let mut batch = Batch { shared: &shared, client: &client, jobs: &jobs, commits: &mut commits };
        let outcomes = batch.commit().await;
        drop(client);
        let mut progress = jobs.is_empty();
        for ((write, reply), outcome) in std::mem::take(&mut jobs).into_iter().zip(outcomes) {
            let answer = match outcome {
                Ok(()) => Ok(()),
                Err(QueryError::Refused(error)) => Err(error),
                Err(QueryError::Lost(_) | QueryError::Busy(_)) => {
                    jobs.push((write, reply));
                    continue;
                }
            };
            progress = true;
            let _ = reply.send(answer);
        }
        if !progress {
            tokio::time::sleep(PAUSE).await;
        }
    }
}

struct Batch<'a> {
    shared: &'a Shared,
    client: &'a ReconnectingClient,
    jobs: &'a [Job],
    /// How many commits this node has tried.
    commits: &'a mut i64,
}

#[derive(Clone, Copy, PartialEq)]
enum OnFailure {
    /// One failure undoes every write.
    UndoAll,
    /// Costs savepoints and a second round trip.
    UndoOnlyThatWrite,
}

impl Batch<'_> {
    /// One outcome for each write. A write with an error is known not to have been made.
    async fn commit(&mut self) -> Vec<Outcome> {
        let mut outcomes = self.attempt(OnFailure::UndoAll).await;
        if let (Err(QueryError::Refused(_) | QueryError::Busy(_)), 2..) = (&outcomes, self.jobs.len()) {
            outcomes = self.attempt(OnFailure::UndoOnlyThatWrite).await;
        }
        let outcomes = outcomes.unwrap_or_else(|error| vec![Err(error); self.jobs.len()]);
        for outcome in &outcomes {
            if let Err(QueryError::Refused(error @ StoreError::Unavailable(_))) = outcome
                && !self.shared.refused.swap(true, Relaxed)
            {
                tracing::error!(%error, "the database refuses to write");
            }
        }
        outcomes
    }

    async fn attempt(&mut self, on_failure: OnFailure) -> std::result::Result<Vec<Outcome>, QueryError> {
        let Some(oldest) = self.jobs.iter().map(|(write, _)| write.decided_at).min() else { return Ok(Vec::new()) };
        *self.commits += 1;
        let (mut outcomes, mut sealing) = (vec![Ok(()); self.jobs.len()], false);
        let (batch, noted, sent) = (&*self, &mut outcomes, &mut sealing);
        let transact = |connection: Arc<Connection>| async move {
            let begin = connection.bind(&sql!("BEGIN")).await?;
            let seal = sql!("SELECT seal(?1, ?2, ?3)", batch.shared.node, *batch.commits, oldest + COMMITTED_WITHIN);
            let ending = [connection.bind(&seal).await?, connection.bind(&sql!("COMMIT")).await?];
            let (statements, spans) = batch.bind(&connection, on_failure, noted).await?;
            let mut steps: Vec<&Bound> = [&begin].into_iter().chain(&statements).collect();
            if on_failure == OnFailure::UndoOnlyThatWrite {
                let answers = connection.pipeline(&std::mem::take(&mut steps)).await;
                for (outcome, span) in noted.iter_mut().zip(spans).filter(|(outcome, _)| outcome.is_ok()) {
                    *outcome = first_error(&answers[1..][span]);
                }
            }
            steps.extend(&ending);
            *sent = true;
            first_error(&connection.pipeline(&steps).await)
        };
        match self.client.with(transact).await {
            Err(QueryError::Lost(_)) if sealing && self.was_committed().await => Ok(outcomes),
            first_error => first_error.map(|()| outcomes),
        }
    }

    /// Every statement, and the span of each write's. A write that can't be sent is left out, with its error noted.
    async fn bind(
        &self,
        connection: &Connection,
        on_failure: OnFailure,
        outcomes: &mut [Outcome],
    ) -> std::result::Result<(Vec<Bound>, Vec<Range<usize>>), QueryError> {
        // After a failure the second savepoint isn't made, so the rollback undoes the write; otherwise it undoes nothing.
        let (mark, undo) = (sql!("SAVEPOINT write"), sql!("ROLLBACK TO write"));
        let (before, after) = match on_failure {
            OnFailure::UndoAll => (Vec::new(), Vec::new()),
            OnFailure::UndoOnlyThatWrite => (vec![mark.clone()], vec![mark, undo]),
        };
        let (mut bound, mut spans) = (Vec::new(), Vec::new());
        for ((write, _), outcome) in self.jobs.iter().zip(outcomes) {
            let start = bound.len();
            for statement in before.iter().chain(&write.statements).chain(&after) {
                match connection.bind(statement).await {
                    Ok(statement) => bound.push(statement),
                    Err(lost @ QueryError::Lost(_)) => return Err(lost),
                    Err(error) => {
                        *outcome = Err(error);
                        bound.truncate(start);
                        break;
                    }
                }
            }
            spans.push(start..bound.len());
        }
        Ok((bound, spans))
    }

    /// Finds out what became of the latest commit, and bars it if it is still on its way. This takes as long as the
    /// database is away; with no heartbeats meanwhile, the node is cut off, and whoever was waiting is let go.
    async fn was_committed(&self) -> bool {
        let fence = "UPDATE receipts SET fenced = ?2 WHERE node = ?1 RETURNING committed = ?2";
        loop {
            match self.client.query(&sql!(fence, self.shared.node, *self.commits)).await {
                Ok(rows) => return rows == [[true]],
                Err(_) => tokio::time::sleep(PAUSE).await,
            }
        }
    }
}

/// The first error is the cause of those that follow it, unless the connection was lost.
fn first_error(answers: &[Outcome]) -> Outcome {
    let lost = answers.iter().find(|answer| matches!(answer, Err(QueryError::Lost(_))));
    lost.or_else(|| answers.iter().find(|answer| answer.is_err())).cloned().unwrap_or(Ok(()))
}
