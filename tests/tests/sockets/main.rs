//! The protocol, through real sockets to the real binary.

mod admin;
mod blocks;
mod bots;
mod callers;
mod challenges;
mod classes;
mod clock;
mod coach;
mod connections;
mod crash;
mod identity;
mod learning;
mod matches;
mod me;
mod names;
mod personal_data;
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
