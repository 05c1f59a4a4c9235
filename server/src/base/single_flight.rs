//! Runs a piece of work once for all the callers who want it at the same time.

use std::time::Instant;

use tokio::sync::Mutex;

/// The latest outcome, and when the run that gave it began.
pub struct SingleFlight<T>(Mutex<Option<(Instant, T)>>);

impl<T> Default for SingleFlight<T> {
    fn default() -> Self {
        SingleFlight(Mutex::new(None))
    }
}

impl<T: Clone> SingleFlight<T> {
    /// The outcome of a run that began after `moment`. Runs never overlap.
    pub async fn since(&self, moment: Instant, work: impl Future<Output = T>) -> T {
        let mut latest = self.0.lock().await;
        if let Some((_, outcome)) = latest.as_ref().filter(|(began, _)| *began > moment) {
            return outcome.clone();
        }
        let began = Instant::now();
        latest.insert((began, work.await)).1.clone()
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[tokio::test]
    async fn all_who_ask_during_a_run_share_the_next() {
        let (flight, runs) = (SingleFlight::default(), Cell::new(0));
        let ask = async || {
            let work = async {
                tokio::task::yield_now().await;
                runs.replace(runs.get() + 1)
            };
            flight.since(Instant::now(), work).await
        };
        assert_eq!(tokio::join!(biased; ask(), ask(), ask()), (0, 1, 1));
    }
}
