//! The limits on what a socket, a player or an address may do. Those of an address leave room for a school of 2,000.

mod allowance;
mod message_rate;
mod socket;
mod transfer_codes;

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use dashmap::DashMap;
use mangala_protocol::{ErrorCode, Refusal};
use parking_lot::Mutex;

use allowance::{Allowance, Rate};
pub use message_rate::MessageRate;
pub use socket::{SocketActivity, SocketAllowances};

use crate::base::count_by_key::CountByKey;
use crate::base::metrics::METRICS;
use crate::model::ids::PlayerId;
use crate::model::time::{MINUTE, Millis, millis};

pub const MESSAGE_BYTES: usize = 16 * 1024;
pub const HEADER_BYTES: usize = 32 * 1024;
pub const TIME_FOR_HEADERS: Duration = Duration::from_secs(10);
pub const TIME_FOR_HELLO: Duration = Duration::from_secs(10);

/// A named upper limit. Any advice for the player follows a semicolon.
#[derive(Clone, Copy)]
pub struct Limit(usize, &'static str);

pub const CONNECTIONS: Limit = Limit(5000, "HTTP connections from one address");
pub const SOCKETS: Limit = Limit(2500, "sockets from one address");
pub const OPEN_ROOMS: Limit = Limit(100, "unfinished rooms for one player; finish, resign or cancel one");
/// Unfinished games against a bot, which `OPEN_ROOMS` leaves out. A further one is never refused:
/// the oldest is abandoned instead.
pub const OPEN_BOT_GAMES: usize = 100;
pub const FOLLOWED_ROOMS: Limit = Limit(128, "rooms followed by one socket; leave one");
pub const SPECTATORS: Limit = Limit(2500, "spectators in one room");
/// A room is read from its whole log, so the log must not grow for ever. A game under way may still be finished.
pub const CHANGES: Limit = Limit(10_000, "moves and other changes in one room; open a new one");
/// These lie among a game's moves, and are read whenever its record is.
pub const PREVIEW_CHANGES: Limit = Limit(100, "changes of previews in one room");
pub const FOLLOWED_TOURNAMENTS: Limit = Limit(32, "tournaments followed by one socket; leave one");
pub const TOURNAMENT_FOLLOWERS: Limit = Limit(2500, "followers of one tournament");
pub const BLOCKS: Limit = Limit(500, "players blocked by one player; unblock one");
pub const REPORTS: Limit = Limit(20, "reports from one player that the host has yet to read");
pub const QUEUED_BOTS: Limit = Limit(2000, "bots waiting to think; try again shortly");

/// Push messages to one player about one invite's guests, or from one challenger.
const CALLS: Rate = Rate { burst: 3, every_ms: 20 * MINUTE };

/// Something that an address may do only so often.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Activity {
    /// Any HTTP request, for the site's files too.
    Fetch,
    /// A message beyond a socket's own share.
    Message,
    /// A request to the API, or to open a socket.
    Request,
    NewPlayer,
    NewRoom,
    /// Asking for a room that does not exist.
    WrongGuess,
    ClassList,
    NewClass,
    NewPupil,
    NewTournament,
    NewEntrant,
    NewRound,
    /// Reading a tournament for a line in a list.
    ListedTournament,
    /// Asking for a tournament or an entrant that does not exist.
    WrongCode,
    NewSubscription,
    Block,
    Report,
    WrongAdminKey,
    /// Trying a transfer code soon after another.
    TransferCode,
}

impl Activity {
    fn rate(self) -> (Rate, &'static str) {
        match self {
            Activity::Fetch => (Rate { burst: 100_000, every_ms: 1 }, "fetches"),
            Activity::Message => (Rate { burst: 100_000, every_ms: 1 }, "messages"),
            Activity::Request => (Rate { burst: 10_000, every_ms: 2 }, "requests"),
            Activity::NewPlayer => (Rate { burst: 3000, every_ms: 500 }, "new players"),
            Activity::NewRoom => (Rate { burst: 3000, every_ms: 100 }, "new rooms"),
            Activity::WrongGuess => (Rate { burst: 1000, every_ms: 1000 }, "links that lead nowhere"),
            Activity::ClassList => (Rate { burst: 40, every_ms: 5000 }, "class lists"),
            Activity::NewClass => (Rate { burst: 300, every_ms: MINUTE }, "new classes"),
            Activity::NewPupil => (Rate { burst: 5000, every_ms: 1000 }, "new pupils"),
            Activity::NewTournament => (Rate { burst: 1000, every_ms: 10_000 }, "new tournaments"),
            Activity::NewEntrant => (Rate { burst: 10_000, every_ms: 100 }, "new entrants"),
            Activity::NewRound => (Rate { burst: 600, every_ms: 5000 }, "new rounds"),
            Activity::ListedTournament => (Rate { burst: 20_000, every_ms: 50 }, "tournaments listed"),
            Activity::WrongCode => (Rate { burst: 3000, every_ms: 1000 }, "wrong tournament codes"),
            Activity::NewSubscription => (Rate { burst: 2000, every_ms: 500 }, "push subscriptions"),
            Activity::Block => (Rate { burst: 1000, every_ms: 1000 }, "blocks"),
            Activity::Report => (Rate { burst: 100, every_ms: MINUTE }, "reports"),
            Activity::WrongAdminKey => (Rate { burst: 20, every_ms: 3000 }, "wrong keys to the host's page"),
            Activity::TransferCode => (Rate { burst: 1000, every_ms: 1000 }, "transfer codes"),
        }
    }

    fn refusal(self) -> Refusal {
        let what = self.rate().1;
        refusal(what, format!("too many {what} from this address; try again shortly"))
    }
}

/// Also logs it: the first time, the tenth, the hundredth and so on.
fn refusal(what: &'static str, message: String) -> Refusal {
    let limit = what.split(';').next().unwrap_or(what);
    let times = METRICS.limited(limit) + 1;
    if times == 10u64.pow(times.ilog10()) {
        tracing::warn!(limit, times, "a limit was met");
    }
    Refusal::new(ErrorCode::RateLimited, message)
}

/// Who a limit counts against: an IPv4 address, or the /64 that one IPv6 subscriber is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address(IpAddr);

impl Address {
    #[cfg(test)]
    pub const LOOPBACK: Address = Address(IpAddr::V6(Ipv6Addr::LOCALHOST));

    /// The /64 of `::1` is all zeros.
    pub fn is_loopback(self) -> bool {
        self.0.is_loopback() || self.0.is_unspecified()
    }
}

impl From<IpAddr> for Address {
    fn from(ip: IpAddr) -> Address {
        Address(match ip.to_canonical() {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            ip => ip,
        })
    }
}

/// One of an address's connections, counted until this is dropped.
pub struct Permit(Arc<CountByKey<Address>>, Address);

impl Drop for Permit {
    fn drop(&mut self) {
        self.0.remove(&self.1);
    }
}

pub struct Limits {
    on: bool,
    epoch: Instant,
    allowances: DashMap<(Address, Activity), Allowance>,
    calls: Mutex<HashMap<(PlayerId, String), Allowance>>,
    code_tries: Mutex<HashMap<PlayerId, Allowance>>,
    connections: Arc<CountByKey<Address>>,
    sockets: Arc<CountByKey<Address>>,
}

impl Limits {
    pub fn new(on: bool) -> Limits {
        Limits {
            on,
            epoch: Instant::now(),
            allowances: DashMap::new(),
            calls: Mutex::default(),
            code_tries: Mutex::default(),
            connections: Arc::default(),
            sockets: Arc::default(),
        }
    }

    pub fn are_on(&self) -> bool {
        self.on
    }

    /// Refuses if there is no room for one more beside `existing`.
    pub fn check(&self, Limit(most, what): Limit, existing: usize) -> Result<(), Refusal> {
        if self.on && existing >= most {
            return Err(refusal(what, format!("the limit is {most} {what}")));
        }
        Ok(())
    }

    pub fn spend(&self, address: Address, activity: Activity) -> Result<(), Refusal> {
        if !self.on || self.spend_many(address, activity, 1) { Ok(()) } else { Err(activity.refusal()) }
    }

    /// Spends nothing while the store is down, or a school's retries would leave it no allowance for afterwards.
    pub fn spend_on_write(&self, address: Address, activity: Activity, store_is_up: bool) -> Result<(), Refusal> {
        if store_is_up { self.spend(address, activity) } else { self.allows(address, activity) }
    }

    /// Says whether the player may be called about this topic once more.
    pub fn spend_on_call(&self, player: PlayerId, topic: &str) -> bool {
        !self.on || self.calls.lock().entry((player, topic.to_owned())).or_default().spend(CALLS, self.now())
    }

    /// Counts a socket's message. A refusal comes with how long to leave the socket unread, which bounds a flood's cost.
    #[allow(clippy::result_large_err, reason = "a refusal is rare, and boxing it would gain nothing")]
    pub fn count_message(
        &self,
        rate: &mut MessageRate,
        address: Address,
        bytes: usize,
    ) -> Result<(), (Refusal, Duration)> {
        if !self.on {
            return Ok(());
        }
        let too_fast = |pause| (refusal("messages", "too many messages on this socket; slow down".into()), pause);
        rate.spend(bytes, self.now(), |weight| self.spend_many(address, Activity::Message, weight)).map_err(too_fast)
    }

    /// As [`Limits::spend`], but spends nothing.
    pub fn allows(&self, address: Address, activity: Activity) -> Result<(), Refusal> {
        let allowed =
            self.allowances.get(&(address, activity)).is_none_or(|left| left.has_some(activity.rate().0, self.now()));
        if allowed { Ok(()) } else { Err(activity.refusal()) }
    }

    pub fn admit_connection(&self, address: Address) -> Result<Permit, Refusal> {
        self.admit(&self.connections, CONNECTIONS, address)
    }

    pub fn admit_socket(&self, address: Address) -> Result<Permit, Refusal> {
        self.admit(&self.sockets, SOCKETS, address)
    }

    pub fn open_sockets(&self) -> usize {
        self.sockets.total()
    }

    /// Drops the records of addresses and calls that have been quiet for long enough to start afresh.
    pub fn forget_idle_addresses(&self) {
        self.allowances.retain(|_, allowance| !allowance.is_full(self.now()));
        self.calls.lock().retain(|_, allowance| !allowance.is_full(self.now()));
        self.code_tries.lock().retain(|_, allowance| !allowance.is_full(self.now()));
    }

    fn spend_many(&self, address: Address, activity: Activity, count: u32) -> bool {
        self.allowances.entry((address, activity)).or_default().spend_many(activity.rate().0, count, self.now())
    }

    fn admit(&self, counts: &Arc<CountByKey<Address>>, count: Limit, address: Address) -> Result<Permit, Refusal> {
        let (existing, permit) = (counts.add(address), Permit(counts.clone(), address));
        self.check(count, existing).map(|()| permit)
    }

    fn now(&self) -> Millis {
        millis(self.epoch.elapsed())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address(text: &str) -> Address {
        text.parse::<IpAddr>().unwrap().into()
    }

    #[test]
    fn one_subscriber_is_one_address() {
        assert_eq!(address("2001:db8:1:2::1"), address("2001:db8:1:2:ffff::9"));
        assert_ne!(address("2001:db8:1:2::1"), address("2001:db8:1:3::1"));
        assert_eq!(address("::ffff:192.0.2.1"), address("192.0.2.1"));
    }

    #[test]
    fn a_closed_socket_makes_room_for_another() {
        let (limits, school) = (Limits::new(true), address("192.0.2.1"));
        let mut permits: Vec<Permit> = (0..SOCKETS.0).map(|_| limits.admit_socket(school).unwrap()).collect();
        assert!(limits.admit_socket(school).is_err());
        assert!(limits.admit_socket(address("192.0.2.2")).is_ok());
        permits.pop();
        assert!(limits.admit_socket(school).is_ok());
        permits.clear();
        assert_eq!(limits.sockets.distinct(), 0);
    }
}
