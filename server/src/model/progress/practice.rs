//! When a player's own mistake comes back to them.

use serde::Deserialize;

use crate::model::time::{HOUR, MINUTE, Millis};

pub const MISTAKES_A_GAME: usize = 3;
pub const MOST_OPEN_MISTAKES: usize = 100;
const WAIT_AFTER_A_MISS: Millis = 10 * MINUTE;
/// After each solve but the last. They fall short of whole days, so that a mistake is due at the same lesson hour.
const WAITS: [Millis; 2] = [20 * HOUR, 92 * HOUR];

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct Schedule {
    /// How many times running it has been solved.
    pub solves: u8,
    pub due_at: Option<Millis>,
    pub learned_at: Option<Millis>,
}

impl Schedule {
    /// A try before it is due changes nothing, or a second go straight after seeing the answer would count.
    pub fn after_try(self, is_clean: bool, now: Millis) -> Schedule {
        let due = |solves, wait| Schedule { solves, due_at: Some(now + wait), learned_at: None };
        match WAITS.get(usize::from(self.solves)) {
            _ if self.due_at.is_none_or(|at| at > now) => self,
            _ if !is_clean => due(0, WAIT_AFTER_A_MISS),
            Some(&wait) => due(self.solves + 1, wait),
            None => Schedule { due_at: None, learned_at: Some(now), ..self },
        }
    }

    pub fn solves_left(self) -> u8 {
        (WAITS.len() as u8).saturating_sub(self.solves) + 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::time::DAY;

    const NEW: Schedule = Schedule { solves: 0, due_at: Some(0), learned_at: None };

    #[test]
    fn the_waits_grow_until_it_is_learned() {
        let once = NEW.after_try(true, 0);
        let twice = once.after_try(true, DAY);
        assert_eq!((once.due_at, twice.due_at), (Some(20 * HOUR), Some(DAY + 92 * HOUR)));
        assert_eq!([NEW, once, twice].map(Schedule::solves_left), [3, 2, 1]);
        let learned = twice.after_try(true, 5 * DAY);
        assert_eq!((learned.due_at, learned.learned_at), (None, Some(5 * DAY)));
        assert_eq!(learned.after_try(false, 6 * DAY), learned);
    }

    #[test]
    fn a_miss_starts_it_again_and_the_answer_just_seen_counts_for_nothing() {
        let missed = NEW.after_try(true, 0).after_try(false, DAY);
        assert_eq!((missed.solves, missed.due_at), (0, Some(DAY + 10 * MINUTE)));
        assert_eq!(missed.after_try(true, DAY + MINUTE), missed);
    }
}
