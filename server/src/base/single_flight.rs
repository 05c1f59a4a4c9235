//! Work that many want at once, and that one run can do for them all.

use std::time::Instant;

use tokio::sync::Mutex;

/// The latest outcome, and when the run that gave it began.
pub struct Fresh<T>(Mutex<Option<(Instant, T)>>);

impl<T> Default for Fresh<T> {
    fn default() -> Self {
        Fresh(Mutex::new(None))
    }
}

impl<T: Clone> Fresh<T> {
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
        let (fresh, runs) = (Fresh::default(), Cell::new(0));
        let ask = async || {
            let work = async {
                tokio::task::yield_now().await;
                runs.replace(runs.get() + 1)
            };
            fresh.since(Instant::now(), work).await
        };
        assert_eq!(tokio::join!(biased; ask(), ask(), ask()), (0, 1, 1));
    }
}
