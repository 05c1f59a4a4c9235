//! The site's time on a node of a cluster: the database's, carried forward between heartbeats by the steady clock.
//!
//! The machine's own date is never read. A node is up for a few seconds after each heartbeat; when they run out it is
//! *cut off*, and must close its sockets before the other nodes take its players to be gone.

use std::time::{Duration, Instant};

use crate::model::time::{Millis, SECOND, SiteTime, millis};

const UP_AFTER_A_HEARTBEAT: Duration = Duration::from_secs(3);
/// After the database's date has jumped ahead by this much, clean-ups wait so long.
const JUMP: Millis = 60 * SECOND;
const CLEAN_UPS_WAIT: Duration = Duration::from_secs(24 * 3600);

pub struct Clock {
    /// A moment by the site's clock and by the steady one.
    set: (Millis, Instant),
    up_since: Millis,
    pub up_until: Instant,
    pub cut_offs: u64,
    /// The time and the moment just before a jump ahead, until the date comes back.
    before_jump: Option<(Millis, Instant)>,
}

impl Clock {
    /// Down until its first heartbeat.
    pub fn new(instant: Instant) -> Clock {
        Clock { set: (0, instant), up_since: 0, up_until: instant, cut_offs: 0, before_jump: None }
    }

    pub fn is_up(&self, instant: Instant) -> bool {
        instant < self.up_until
    }

    pub fn allows_clean_ups(&self) -> bool {
        self.before_jump.is_none()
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
        if self.set.0 > 0 && corrected - ours > JUMP {
            tracing::warn!(seconds = (corrected - ours) / SECOND, "the database's date has jumped; clean-ups wait");
            self.before_jump.get_or_insert((ours, answered));
        }
        let is_over = |&mut (then, at): &mut (Millis, Instant)| {
            answered - at >= CLEAN_UPS_WAIT || corrected - then - millis(answered - at) <= JUMP
        };
        self.before_jump.take_if(is_over);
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
    fn clean_ups_wait_while_the_databases_date_is_ahead() {
        let start = Instant::now();
        let mut clock = Clock::new(start);
        let allowed = [(0, 9_000_000), (500, 99_000_000), (1000, 99_000_500), (1500, 9_001_500)].map(|(ms, now)| {
            clock.heartbeat(SiteTime { now, up_since: 0 }, start + duration(ms), start + duration(ms));
            clock.allows_clean_ups()
        });
        assert_eq!(allowed, [true, false, false, true]);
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
