//! When a room in memory must next be looked at, and the alarm that wakes it.

use tokio::task::AbortHandle;

use super::followers::Followers;
use crate::model::room::Room;
use crate::model::time::{Millis, SECOND, SiteTime, duration};

/// How soon something that was due is tried again after the store refused it.
const RETRY_AFTER: Millis = SECOND / 2;
/// How long a room that was costly to read stays in memory with no followers.
const KEEP_FOR: Millis = 10 * SECOND;

#[derive(Default)]
pub struct Timers {
    /// It may ring early: a move puts the deadline back without touching it.
    alarm: Option<(Millis, AbortHandle)>,
    /// Set while something that is due can't be written.
    retry_at: Option<Millis>,
    keep_until: Millis,
    pub bot_is_thinking: bool,
}

impl Timers {
    pub fn set_retry(&mut self, needed: bool, now: Millis) {
        self.retry_at = needed.then_some(now + RETRY_AFTER);
    }

    pub fn keep_in_memory(&mut self, now: Millis) {
        self.keep_until = now + KEEP_FOR;
    }

    /// The deadline of a room that nobody here follows is left to the sweep.
    pub fn next_wake(&self, room: &Room, followers: &Followers, time: SiteTime) -> Option<Millis> {
        if followers.is_empty() {
            return Some(self.keep_until).filter(|&until| until > time.now);
        }
        self.retry_at.or(room.deadline(time)).into_iter().chain(followers.presence_due_at(room)).min()
    }

    /// Runs `ring` at that time, in place of any earlier alarm.
    pub fn set_alarm<F: Future<Output = ()> + Send + 'static>(
        &mut self,
        at: Millis,
        now: Millis,
        ring: impl FnOnce() -> F + Send + 'static,
    ) {
        self.cancel_alarm();
        let alarm = tokio::spawn(async move {
            tokio::time::sleep(duration(at - now)).await;
            // A task of its own, so that cancelling the alarm can never cut a commit short.
            tokio::spawn(ring());
        });
        self.alarm = Some((at, alarm.abort_handle()));
    }

    pub fn rings_by(&self, at: Millis) -> bool {
        self.alarm.as_ref().is_some_and(|&(set_for, _)| set_for <= at)
    }

    pub fn cancel_alarm(&mut self) {
        if let Some((_, alarm)) = self.alarm.take() {
            alarm.abort();
        }
    }
}
