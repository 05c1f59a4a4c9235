//! The rules of the site as pure logic: no socket, store, lock or clock. Whatever needs the time is given it.

pub mod aliases;
pub mod class;
pub mod class_list;
pub mod device;
pub mod ids;
pub mod matching;
pub mod names;
pub mod person;
pub mod progress;
pub mod push;
pub mod rating;
pub mod refusal;
pub mod room;
pub mod time;
pub mod tournament;
mod transfer;
