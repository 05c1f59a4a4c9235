//! The rate limits that count against one socket.

use mangala_protocol::{ErrorCode, Refusal};
use parking_lot::Mutex;

use super::{Allowance, Limits, Rate};

/// Something that one socket may do only so often.
#[derive(Clone, Copy)]
pub enum SocketActivity {
    Phrase,
    WrongCode,
    CoachRequest,
}

/// What one socket has left of each [`SocketActivity`].
#[derive(Default)]
pub struct SocketAllowances(Mutex<[Allowance; 3]>);

impl SocketActivity {
    fn rate(self) -> (Rate, &'static str) {
        match self {
            Self::Phrase => (Rate { burst: 5, every_ms: 3000 }, "too many phrases; wait a few seconds"),
            Self::WrongCode => (Rate { burst: 20, every_ms: 3000 }, "too many wrong codes; wait a few seconds"),
            Self::CoachRequest => (Rate { burst: 60, every_ms: 500 }, "too many questions for the coach; slow down"),
        }
    }

    fn refuse_unless(self, allowed: bool) -> Result<(), Refusal> {
        if allowed { Ok(()) } else { Err(Refusal::new(ErrorCode::RateLimited, self.rate().1)) }
    }
}

impl Limits {
    pub fn spend_on_socket(&self, socket: &SocketAllowances, activity: SocketActivity) -> Result<(), Refusal> {
        activity.refuse_unless(!self.on || socket.0.lock()[activity as usize].spend(activity.rate().0, self.now()))
    }

    /// As [`Limits::spend_on_socket`], but spends nothing.
    pub fn allows_socket(&self, socket: &SocketAllowances, activity: SocketActivity) -> Result<(), Refusal> {
        activity.refuse_unless(socket.0.lock()[activity as usize].has_some(activity.rate().0, self.now()))
    }
}
