pub mod bots;
pub mod coach;
pub mod fair_play;
pub mod lobby;
pub mod matchmaking;
pub mod players;
pub mod rooms;
pub mod tournaments;
