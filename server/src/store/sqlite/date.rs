//! Whether to believe the machine's date. A school's laptop may boot in 2010, and anyone can mistype a year.
//!
//! The site's time runs on by the monotonic clock, and takes up a different date only once that has held for a while.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use crate::model::time::{DAY, Millis, SECOND};

/// A smaller difference is drift, not a jump.
const TOLERANCE: Millis = 2 * SECOND;
/// A jump of up to a week is most likely a laptop that slept, and is believed sooner than others.
const LONGEST_SLEEP: Millis = 7 * DAY;
const HOLD_AFTER_SLEEP: Duration = Duration::from_secs(30);
const HOLD: Duration = Duration::from_secs(600);
/// A server is plausibly off for this long, a summer holiday included. After a longer jump, clean-ups wait a day.
const LONGEST_PLAUSIBLE: Millis = 180 * DAY;
const CLEAN_UPS_WAIT: Duration = Duration::from_secs(24 * 3600);
/// The site's time never goes back by less than this, which would only disturb running clocks.
const SHORTEST_STEP_BACK: Millis = DAY;
/// The start of 2020. An earlier date is that of a flat clock battery.
const EARLIEST: Millis = 1_577_836_800 * SECOND;

pub struct DateCheck {
    /// The site's first stored time, if it has any.
    first_stored: Option<Millis>,
    /// While the date at start-up was not believed: the dates that would have been.
    awaited: Option<RangeInclusive<Millis>>,
    /// How far the date is from the site's time, and since when, while they disagree.
    jump: Option<(Millis, Instant)>,
    clean_ups_wait_until: Option<Instant>,
}

impl DateCheck {
    /// Also returns the site's time to start from. `stored` spans the times that the database holds.
    pub fn start(date: Millis, stored: Option<RangeInclusive<Millis>>, instant: Instant) -> (DateCheck, Millis) {
        let last = stored.as_ref().map_or(date, |stored| *stored.end());
        let plausible =
            (last - TOLERANCE).max(EARLIEST)..=if last < EARLIEST { Millis::MAX } else { last + LONGEST_PLAUSIBLE };
        let now = if plausible.contains(&date) { date.max(last) } else { last };
        let mut check = DateCheck {
            first_stored: stored.map(|stored| *stored.start()),
            awaited: (!plausible.contains(&date)).then_some(plausible),
            jump: None,
            clean_ups_wait_until: None,
        };
        check.observe(date, now, instant);
        (check, now)
    }

    /// Compares the date with the site's time, and says what the site's time is to be.
    pub fn observe(&mut self, date: Millis, now: Millis, instant: Instant) -> Observation {
        let offset = date - now;
        if offset.abs() <= TOLERANCE {
            if self.jump.take().is_some() {
                tracing::info!("the machine's date agrees with the site's time again");
            }
            return Observation::Agrees(now.max(date));
        }
        let since = match self.jump {
            Some((known, since)) if (offset - known).abs() <= TOLERANCE => since,
            _ => {
                tracing::warn!(
                    seconds = offset / SECOND,
                    "the machine's date has jumped; clean-ups wait until it holds"
                );
                self.jump = Some((offset, instant));
                instant
            }
        };
        let hold = if (0..=LONGEST_SLEEP).contains(&offset) { HOLD_AFTER_SLEEP } else { HOLD };
        let is_possible =
            date >= self.first_stored.unwrap_or(EARLIEST) - DAY && !(-SHORTEST_STEP_BACK..0).contains(&offset);
        let was_awaited = self.awaited.as_ref().is_some_and(|awaited| awaited.contains(&date)) && offset > 0;
        if !(was_awaited || is_possible && instant >= since + hold) {
            return if since == instant { Observation::Jumped(offset) } else { Observation::Agrees(now) };
        }
        tracing::warn!(seconds = offset / SECOND, "the site's time now follows the machine's new date");
        (self.jump, self.awaited) = (None, None);
        self.clean_ups_wait_until = (offset > LONGEST_PLAUSIBLE).then(|| instant + CLEAN_UPS_WAIT);
        Observation::Adopted(date)
    }

    pub fn allows_clean_ups(&self, instant: Instant) -> bool {
        let is_settled = |(offset, since)| (-SHORTEST_STEP_BACK..0).contains(&offset) && instant >= since + HOLD;
        self.jump.is_none_or(is_settled) && self.clean_ups_wait_until.is_none_or(|until| instant >= until)
    }
}

#[derive(Debug, PartialEq)]
pub enum Observation {
    /// Nothing new has happened, and this is the time.
    Agrees(Millis),
    /// The date has just moved by this much, and is not believed yet.
    Jumped(Millis),
    Adopted(Millis),
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::time::{HOUR, MINUTE, duration};

    const TODAY: Millis = EARLIEST + 2500 * DAY;

    /// Starts on a site that last stored something `TODAY`. `date` is the machine's error at each moment, and the result
    /// is the site's error and whether clean-ups run, after `span`.
    fn after(span: Millis, date: impl Fn(Millis) -> Millis) -> (Millis, bool) {
        let start = Instant::now();
        let (mut check, mut now) = DateCheck::start(TODAY + date(0), Some(TODAY - 100 * DAY..=TODAY), start);
        for elapsed in (1..=span / SECOND).map(|seconds| seconds * SECOND) {
            now = match check.observe(TODAY + elapsed + date(elapsed), now + SECOND, start + duration(elapsed)) {
                Observation::Agrees(time) | Observation::Adopted(time) => time,
                Observation::Jumped(_) => now + SECOND,
            };
        }
        (now - TODAY - span, check.allows_clean_ups(start + duration(span)))
    }

    #[test]
    fn a_brief_jump_moves_nothing_and_clean_ups_wait_it_out() {
        let jump = |at| if (5000..7000).contains(&at) { 400 * DAY } else { 0 };
        assert_eq!([after(6000, jump), after(8000, jump)], [(0, false), (0, true)]);
    }

    #[test]
    fn a_weekends_sleep_is_believed_soon_and_a_year_only_slowly() {
        let ahead = |by| move |at| if at > 0 { by } else { 0 };
        assert_eq!([after(20_000, ahead(2 * DAY)), after(40_000, ahead(2 * DAY))], [(0, false), (2 * DAY, true)]);
        let year = [5 * MINUTE, 11 * MINUTE, 25 * HOUR].map(|span| after(span, ahead(400 * DAY)));
        assert_eq!(year, [(0, false), (400 * DAY, false), (400 * DAY, true)]);
    }

    #[test]
    fn a_start_after_the_summer_is_believed_and_one_a_year_on_is_not() {
        assert_eq!([after(0, |_| 90 * DAY), after(MINUTE, |_| 400 * DAY)], [(90 * DAY, true), (0, false)]);
    }

    #[test]
    fn a_flat_battery_is_never_believed_and_the_true_date_is_as_soon_as_it_comes() {
        assert_eq!(after(HOUR, |_| -TODAY), (0, false));
        assert_eq!(after(6000, |at| if at < 5000 { -TODAY } else { 3 * DAY }), (3 * DAY, true));
    }

    #[test]
    fn the_time_does_not_go_back_an_hour_but_does_come_back_from_a_wrong_month() {
        assert_eq!([after(MINUTE, |_| -HOUR), after(11 * MINUTE, |_| -HOUR)], [(0, false), (0, true)]);
        assert_eq!(after(11 * MINUTE, |_| -30 * DAY), (-30 * DAY, true));
    }
}
