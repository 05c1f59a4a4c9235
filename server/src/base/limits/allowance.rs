//! A rate limit that is one number, takes its time as an argument, and can be looked at without being spent.

use crate::model::time::Millis;

/// Up to `burst` at once, and then one every `every_ms`.
#[derive(Clone, Copy)]
pub struct Rate {
    pub burst: i64,
    pub every_ms: Millis,
}

#[derive(Clone, Copy, Default)]
pub struct Allowance {
    /// When the allowance will be full again.
    full_at: Millis,
}

impl Allowance {
    pub fn has_some(self, rate: Rate, now: Millis) -> bool {
        self.full_at - now <= (rate.burst - 1) * rate.every_ms
    }

    /// Spends one, if there is one.
    pub fn spend(&mut self, rate: Rate, now: Millis) -> bool {
        self.spend_many(rate, 1, now)
    }

    /// Spends `count` if there is even one. The rest is a debt.
    pub fn spend_many(&mut self, rate: Rate, count: u32, now: Millis) -> bool {
        let allowed = self.has_some(rate, now);
        if allowed {
            self.full_at = self.full_at.max(now) + Millis::from(count) * rate.every_ms;
        }
        allowed
    }

    pub fn is_full(self, now: Millis) -> bool {
        self.full_at <= now
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_and_then_the_steady_rate() {
        let (rate, mut allowance) = (Rate { burst: 3, every_ms: 100 }, Allowance::default());
        let granted = [5000, 5000, 5000, 5000, 5099, 5100, 5100].map(|now| allowance.spend(rate, now));
        assert_eq!(granted, [true, true, true, false, false, true, false]);
        assert!(!allowance.is_full(5399) && allowance.is_full(5400));
    }
}
