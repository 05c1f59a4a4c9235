//! What every later layer uses: the flags, limits, counters, the log, and the open sockets.

pub mod config;
pub mod count_by_key;
pub mod limits;
pub mod logs;
pub mod metrics;
pub mod network;
pub mod peers;
pub mod single_flight;
pub mod tally;
pub mod wall_clock;
