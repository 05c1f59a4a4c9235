//! The boards at which a teacher has paired a class.

use std::collections::HashSet;

use mangala_engine::Seat;
use serde::Deserialize;

use crate::model::class::Candidate;
use crate::model::ids::{ClassId, PlayerId, PupilId, RoomCode};
use crate::model::room::{Event, Room};
use crate::model::time::Millis;
use crate::store::{Result, Store, sql};

/// A pupil's latest board.
#[derive(Deserialize)]
pub struct ClassSeat {
    pub pupil: PupilId,
    pub seat: Seat,
    pub opponent: PupilId,
    pub paired_at: Millis,
    pub room: RoomCode,
    /// As in `rooms`.
    pub status: String,
}

impl Store {
    pub async fn class_seats(&self, class: ClassId) -> Result<Vec<ClassSeat>> {
        let query = "SELECT pupil, seat, opponent, paired_at, r.code, r.status
            FROM pupils u JOIN class_seats ON pupil = u.id JOIN rooms r ON r.key = room WHERE class = ?1 ORDER BY r.key";
        self.read(sql!(query, class).for_page()).await
    }

    /// `Conflict` if either pupil has been given a board since the pairing at `last`.
    pub async fn insert_class_board(
        &self,
        events: &[Event],
        pair: [Candidate; 2],
        last: Millis,
        now: Millis,
    ) -> Result<RoomCode> {
        let seating = |room: &Room| {
            let free = "DELETE FROM class_seats WHERE pupil = ?1 AND paired_at <= ?2";
            let take = "INSERT INTO class_seats (pupil, room, seat, opponent, paired_at) VALUES (?1, ?2, ?3, ?4, ?5)";
            let seat = |seat: usize| {
                let (pupil, opponent) = (pair[seat].pupil, pair[1 - seat].pupil);
                [sql!(free, pupil, last), sql!(take, pupil, room.key, seat, opponent, now)]
            };
            [seat(0), seat(1)].concat()
        };
        self.insert_room(events, seating).await
    }

    /// Each pupil's player with someone whom they have blocked.
    pub async fn blocks_in(&self, class: ClassId) -> Result<HashSet<[PlayerId; 2]>> {
        let query = "SELECT b.player, blocked FROM pupils u JOIN blocks b ON b.player = u.player WHERE class = ?1";
        Ok(self.read(sql!(query, class).for_page()).await?.into_iter().collect())
    }

    /// The player's wins less their losses, at the boards of classes and tournaments.
    pub async fn lead_at_boards(&self, player: PlayerId) -> Result<i32> {
        let query = "SELECT wins - losses FROM results WHERE player = ?1 AND kind = 'tournament'";
        Ok(self.read_column(sql!(query, player).for_page()).await?.pop().unwrap_or(0))
    }
}
