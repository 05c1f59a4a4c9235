//! The protocol, through real sockets to the real binary.

mod bots;
mod challenges;
mod clock;
mod coach;
mod connections;
mod crash;
mod matches;
mod me;
mod playing;
mod push;
mod ratings;
mod refusals;
mod request_ids;
mod seeking;
mod slow_games;
mod starting;
mod tournaments;
mod walk_outs;
