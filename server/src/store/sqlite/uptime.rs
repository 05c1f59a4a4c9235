//! The site's time where one process is the whole site.
//!
//! It runs by the monotonic clock, and `date.rs` says when it follows the machine's date. A failed write is an outage,
//! and so is a gap between heartbeats: the process was frozen, or the laptop's lid was shut.

use std::ops::RangeInclusive;
use std::time::Instant;

use super::date::{DateCheck, Observation};
use crate::model::time::{Millis, SiteTime, millis};

const LONGEST_GAP: Millis = 2000;

pub struct Uptime {
    /// One moment, by the site's clock and by the monotonic one.
    set: (Millis, Instant),
    last_heartbeat: Instant,
    /// `None` while writes fail.
    up_since: Option<Millis>,
    clocks_run: bool,
    date: DateCheck,
}

impl Uptime {
    /// `stored` spans the times that the database holds.
    pub fn new(date: Millis, stored: Option<RangeInclusive<Millis>>, instant: Instant) -> Uptime {
        let (date, now) = DateCheck::start(date, stored, instant);
        Uptime { set: (now, instant), last_heartbeat: instant, up_since: Some(now), clocks_run: true, date }
    }

    pub fn time(&self, instant: Instant) -> SiteTime {
        let now = self.set.0 + millis(instant.saturating_duration_since(self.set.1));
        SiteTime { now, up_since: self.up_since.filter(|_| self.clocks_run).unwrap_or(now) }
    }

    pub fn is_up(&self) -> bool {
        self.up_since.is_some()
    }

    pub fn allows_clean_ups(&self, instant: Instant) -> bool {
        self.date.allows_clean_ups(instant)
    }

    pub fn heartbeat(&mut self, date: Millis, instant: Instant) {
        let (ours, gap) =
            (self.time(instant).now, millis(instant - std::mem::replace(&mut self.last_heartbeat, instant)));
        let (now, was_down) = match self.date.observe(date, ours, instant) {
            Observation::Agrees(now) => (now, false),
            // On most systems the monotonic clock stands still while the machine sleeps.
            Observation::Jumped(by) => (ours, by > 0),
            Observation::Adopted(now) => (now, true),
        };
        if now != ours {
            self.set = (now, instant);
        }
        if was_down || gap > LONGEST_GAP {
            self.up_since = self.up_since.and(Some(now));
        }
    }

    pub fn stop_clocks(&mut self) {
        self.clocks_run = false;
    }

    /// Notes a failed write, and says whether that is news.
    pub fn went_down(&mut self) -> bool {
        self.up_since.take().is_some()
    }

    /// Notes a successful write, and says whether that is news.
    pub fn came_up(&mut self, instant: Instant) -> bool {
        let was_down = !self.is_up();
        self.up_since = Some(self.time(instant).up_since);
        was_down
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::time::duration;

    #[test]
    fn a_clock_set_back_changes_nothing_and_a_sleep_is_an_outage() {
        let start = Instant::now();
        let at = |ms| start + duration(ms);
        let mut uptime = Uptime::new(500_000, None, start);
        uptime.heartbeat(7, at(1000));
        assert_eq!(uptime.time(at(1200)), SiteTime { now: 501_200, up_since: 500_000 });
        uptime.heartbeat(900_000, at(2000));
        assert_eq!(uptime.time(at(2100)), SiteTime { now: 502_100, up_since: 502_000 });
    }

    #[test]
    fn no_clock_runs_between_a_failed_write_and_the_next_good_one() {
        let start = Instant::now();
        let at = |ms| start + duration(ms);
        let mut uptime = Uptime::new(0, None, start);
        assert!(!uptime.came_up(at(100)));
        assert!(uptime.went_down());
        assert_eq!(uptime.time(at(700)), SiteTime { now: 700, up_since: 700 });
        assert!(uptime.came_up(at(900)));
        assert_eq!(uptime.time(at(1500)), SiteTime { now: 1500, up_since: 900 });
    }
}
