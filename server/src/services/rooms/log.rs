//! This node's copy of a room's log, folded into a [`Room`], with the names and ratings of those seated.

use mangala_engine::{BySeat, Pit, Seat};
use mangala_protocol::Status;

use super::cache::RoomCache;
use crate::model::ids::{PlayerId, RoomCode};
use crate::model::room::{Event, Occupant, Room, SeatInfo};
use crate::model::time::Millis;
use crate::store::{self, RoomRow};

pub struct RoomLog {
    room: Room,
    seats: BySeat<Option<SeatInfo>>,
    /// The players under whom the cache lists this room.
    indexed: BySeat<Option<PlayerId>>,
    /// The store is known to hold, or may well hold, events that this copy lacks.
    stale: bool,
    /// `seats` was read while the room's present owner has held it.
    seats_are_fresh: bool,
    /// The room's row, until the log has first been read.
    row: Option<RoomRow>,
}

impl RoomLog {
    pub fn new(room: Room) -> RoomLog {
        let (seats, indexed) = Default::default();
        RoomLog { room, seats, indexed, stale: false, seats_are_fresh: false, row: None }
    }

    pub fn unread(row: RoomRow, code: RoomCode) -> RoomLog {
        RoomLog { stale: true, row: Some(row), ..RoomLog::new(Room::new(row.key, code)) }
    }

    pub fn room(&self) -> &Room {
        &self.room
    }

    pub fn seats(&self) -> &BySeat<Option<SeatInfo>> {
        &self.seats
    }

    pub fn is_stale(&self) -> bool {
        self.stale
    }

    pub fn mark_stale(&mut self) {
        self.stale = true;
    }

    /// The room's owner is letting go, so names may change before the next owner comes.
    pub fn release(&mut self) {
        self.seats_are_fresh = false;
    }

    pub fn unindex(&mut self, cache: &RoomCache) {
        cache.index(&self.room, &mut self.indexed, BySeat::default());
    }

    /// Stores the events and folds them in, and returns the room as it was before; `Conflict` if the log has moved on.
    pub async fn commit(
        &mut self,
        cache: &RoomCache,
        events: &[Event],
        walked_out: Option<PlayerId>,
    ) -> store::Result<Room> {
        let (store, time) = (&cache.node.store, cache.node.store.time());
        let mut seats = None;
        if events.iter().any(|event| matches!(event, Event::Seated { .. } | Event::Unseated(_))) {
            // Names are read first, so that nothing can fail between the commit and its frame.
            let after = self.room.after(events, time.now)?;
            seats = Some(Box::pin(self.read_seats(cache, &after)).await.inspect_err(|_| self.stale = true)?);
        }
        let after = store.append(&self.room, events, time, walked_out).await.inspect_err(|_| self.stale = true)?;
        let before = std::mem::replace(&mut self.room, after);
        cache.node.cluster.notify_of_commit(&self.room, events, time.now);
        if let Some(seats) = seats {
            (self.seats, self.seats_are_fresh) = (seats, true);
        } else if self.room.rated_since(&before).is_some() {
            self.seats_are_fresh = false;
            Box::pin(self.reload_seats(cache)).await;
        }
        Ok(before)
    }

    /// The events that this copy lacks, each with its time.
    pub async fn read_missing(&self, cache: &RoomCache) -> store::Result<Vec<(Event, Millis)>> {
        let events = if self.stale {
            cache.node.store.events(self.room.key, self.room.seq + 1, None).await
        } else {
            cache.node.cluster.events_from_other_nodes(&self.room).await
        };
        cache.node.store.or_set_aside(self.room.key, events).await
    }

    /// Folds in what [`RoomLog::read_missing`] gave. If `keep_steps`, returns each state of play that came before the last.
    pub async fn catch_up(
        &mut self,
        cache: &RoomCache,
        events: &[(Event, Millis)],
        keep_steps: bool,
    ) -> store::Result<Vec<Room>> {
        let (mut latest, mut steps) = (self.room.clone(), Vec::new());
        let same_commit =
            |(event, at): &(Event, Millis), next: &(Event, Millis)| *at == next.1 && !matches!(event, Event::Moved(_));
        let folded = events.chunk_by(same_commit).try_for_each(|commit| {
            commit.iter().try_for_each(|(event, at)| latest.apply(event, *at))?;
            if keep_steps && latest.status() != Status::Waiting {
                steps.push(latest.clone());
            }
            Ok(())
        });
        let folded = folded.and_then(|()| latest.check_reaches(self.row.map_or(0, |row| row.seq.max(1))));
        cache.node.store.or_set_aside(latest.key, folded.map_err(Into::into)).await?;
        if self.row.is_some_and(|row| row.is_set_aside) {
            cache.node.store.reinstate(&latest).await?;
        }
        steps.pop();
        if events.is_empty() {
            // A commit that failed may have listed the room under someone who never got the seat.
            cache.index(&latest, &mut self.indexed, latest.participants());
        } else {
            self.seats_are_fresh = false;
            (self.seats, self.seats_are_fresh) = (self.read_seats(cache, &latest).await?, true);
        }
        (self.room, self.stale, self.row) = (latest, false, None);
        Ok(steps)
    }

    /// Folds in another node's move without reading the store, and says whether it could.
    pub fn apply_remote_move(&mut self, seq: u32, at: Millis, pit: Pit) -> bool {
        let after = self.room.after(&[Event::Moved(pit)], at).ok();
        // The end of a game changes more than the room, such as ratings.
        let after = after.filter(|after| after.seq == seq && after.status() == Status::Playing);
        after.map(|after| self.room = after).is_some()
    }

    /// Says whether a name or a rating changed. If they can't be read now, they are left as they were.
    pub async fn reload_seats(&mut self, cache: &RoomCache) -> bool {
        let Ok(seats) = self.read_seats(cache, &self.room.clone()).await else { return false };
        self.seats_are_fresh = true;
        std::mem::replace(&mut self.seats, seats) != self.seats
    }

    async fn read_seats(&mut self, cache: &RoomCache, room: &Room) -> store::Result<BySeat<Option<SeatInfo>>> {
        // A rename commits and then looks in the index. If we read before indexing, both could miss the other.
        cache.index(room, &mut self.indexed, room.participants());
        let mut seats = BySeat::default();
        for seat in Seat::BOTH {
            let holder = |room: &Room| room.seats[seat].or(room.participants()[seat].map(Occupant::Player));
            seats[seat] = match holder(room) {
                who if self.seats_are_fresh && who == holder(&self.room) => self.seats[seat].clone(),
                Some(who) => Some(cache.node.store.seat_info(who, room.settings.variant).await?),
                None => None,
            };
        }
        let kept_apart = match room.participants().0 {
            [Some(one), Some(other)] if one != other => {
                cache.node.store.are_kept_apart(one, other, room.is_between_strangers()).await?
            }
            _ => false,
        };
        seats.0.iter_mut().flatten().for_each(|info: &mut SeatInfo| info.kept_apart = kept_apart);
        Ok(seats)
    }
}
