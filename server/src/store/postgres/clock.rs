//! The site's time on a node of a cluster: the database's, carried forward between heartbeats by the steady clock.
//!
//! The machine's own date is never read. A node is up for a few seconds after each heartbeat; when they run out it is
//! *cut off*, and must close its sockets before the other nodes take its players to be gone.

use std::time::{Duration, Instant};

use crate::model::time::{Millis, SiteTime, millis};

const UP_AFTER_A_HEARTBEAT: Duration = Duration::from_secs(3);

pub struct Clock {
    /// A moment by the site's clock and by the steady one.
    set: (Millis, Instant),
    up_since: Millis,
    pub up_until: Instant,
    pub cut_offs: u64,
}

impl Clock {
    /// Down until its first heartbeat.
    pub fn new(instant: Instant) -> Clock {
        Clock { set: (0, instant), up_since: 0, up_until: instant, cut_offs: 0 }
    }

    pub fn is_up(&self, instant: Instant) -> bool {
        instant < self.up_until
    }

    pub fn time(&self, instant: Instant) -> SiteTime {
        let now = self.set.0 + millis(instant.saturating_duration_since(self.set.1));
        SiteTime { now, up_since: if self.is_up(instant) { self.up_since } else { now } }
    }

    /// The database read its clock some time between `sent` and `answered`. Ours is moved only as far as that requires.
    pub fn heartbeat(&mut self, site: SiteTime, sent: Instant, answered: Instant) {
        self.cut_offs += u64::from(!self.is_up(answered));
        let ours = self.time(answered).now;
        let corrected = ours.clamp(site.now, site.now + millis(answered - sent) + 1);
        if corrected != ours {
            self.set = (corrected, answered);
        }
        (self.up_since, self.up_until) = (site.up_since, sent + UP_AFTER_A_HEARTBEAT);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::time::duration;

    #[test]
    fn it_follows_the_database_without_jitter_however_the_steady_clock_runs() {
        let start = Instant::now();
        let (at, site) = (|ms| start + duration(ms), |now| SiteTime { now, up_since: 5000 });
        let mut clock = Clock::new(start);
        clock.heartbeat(site(9000), at(0), at(2));
        assert_eq!(clock.time(at(402)), site(9400));
        clock.heartbeat(site(9500), at(500), at(900));
        assert_eq!(clock.time(at(902)), site(9900));
        clock.heartbeat(site(10_000), at(2000), at(2002));
        assert_eq!(clock.time(at(2002)), site(10_003));
        clock.heartbeat(site(70_000), at(2500), at(2502));
        assert_eq!(clock.time(at(2502)), site(70_000));
    }

    #[test]
    fn a_node_is_cut_off_three_seconds_after_it_last_sent_a_heartbeat_and_runs_no_clock_meanwhile() {
        let start = Instant::now();
        let at = |ms| start + duration(ms);
        let mut clock = Clock::new(start);
        clock.heartbeat(SiteTime { now: 9000, up_since: 0 }, at(0), at(1000));
        let cut_offs = clock.cut_offs;
        assert!(clock.is_up(at(2999)) && !clock.is_up(at(3000)));
        assert_eq!(clock.time(at(3000)), SiteTime { now: 11_000, up_since: 11_000 });
        clock.heartbeat(SiteTime { now: 11_000, up_since: 0 }, at(2900), at(3100));
        assert!(clock.is_up(at(3100)) && clock.cut_offs == cut_offs + 1);
    }
}
