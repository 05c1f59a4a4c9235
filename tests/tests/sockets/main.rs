//! The protocol, through real sockets to the real binary.

mod bots;
mod clock;
mod coach;
mod connections;
mod crash;
mod matches;
mod playing;
mod ratings;
mod refusals;
mod request_ids;
mod seeking;
mod starting;
mod tournaments;
