//! The rooms of a tournament's boards. A room knows nothing of its tournament: the tournament reads the room's log.
//!
//! The store lists each room from its opening until it has been stopped or has ended and its result is in. So whatever
//! a crash left undone is done by the next node that looks.

use std::collections::HashMap;
use std::sync::Arc;

use futures_util::future::join_all;
use mangala_engine::BySeat;
use mangala_protocol::{BoardProgress, Refusal};

use crate::model::ids::{PlayerId, RoomCode, RoomKey, TournamentCode};
use crate::model::room::{Room, Series};
use crate::model::tournament::{Event, Tournament};
use crate::services::rooms::Rooms;
use crate::store::{self, BoardRoom, Store, StoreError};

pub struct Boards {
    listed: HashMap<RoomCode, BoardState>,
    /// The rooms that are set aside, each with its `seq` at the time. Their results are the organiser's to enter.
    damaged: HashMap<RoomCode, (RoomKey, u32)>,
    store: Arc<Store>,
    rooms: Arc<Rooms>,
}

/// A room as of its last start, score or change of seats; moves alone aren't read.
struct BoardState {
    room: Room,
    arrived: BySeat<bool>,
    here: BySeat<bool>,
}

impl BoardState {
    fn progress(&self) -> BoardProgress {
        let started = self.room.game.is_some();
        let sets = self.room.series.as_ref().map(Series::points).unwrap_or_default();
        let [arrived, here] = [self.arrived, self.here].map(|seats| BySeat(seats.0.map(|is| is || started)));
        BoardProgress { arrived, here, started, sets }
    }
}

impl Boards {
    pub fn new(store: Arc<Store>, rooms: Arc<Rooms>) -> Boards {
        Boards { listed: HashMap::new(), damaged: HashMap::new(), store, rooms }
    }

    pub fn progress(&self, room: &RoomCode) -> BoardProgress {
        self.listed.get(room).map(BoardState::progress).unwrap_or_default()
    }

    /// The matches that were played to their end, with their scores.
    pub fn ended(&self) -> impl Iterator<Item = (&RoomCode, BySeat<f64>)> {
        self.listed.iter().filter_map(|(code, board)| {
            let series = board.room.series.as_ref()?;
            (series.is_over() && !series.stopped).then(|| (code, series.points()))
        })
    }

    /// Reads what is new, and says whether any board's progress changed.
    pub async fn read_progress(&mut self, tournament: &TournamentCode) -> store::Result<bool> {
        let rows = self.store.board_rooms(tournament).await?;
        let mut read = Vec::new();
        for BoardRoom { key, code, seq, .. } in &rows {
            let known = self.listed.get(code).map(|board| &board.room);
            if known.is_none_or(|room| room.seq < *seq) && self.damaged.get(code) != Some(&(*key, *seq)) {
                let known = known.cloned().unwrap_or_else(|| Room::new(*key, code.clone()));
                match self.store.latest_room(known, *seq).await {
                    Err(StoreError::SetAside(_)) => drop(self.damaged.insert(code.clone(), (*key, *seq))),
                    outcome => read.push(outcome?),
                }
            }
        }
        let has_started = |code: &RoomCode| self.listed.get(code).is_some_and(|board| board.room.game.is_some());
        let waiting: Vec<RoomCode> =
            rows.iter().map(|row| row.code.clone()).filter(|code| !has_started(code)).collect();
        let present = self.rooms.players_in(&waiting).await?;
        // Nothing can fail from here on, so no news is taken in without being reported.
        let mut read: HashMap<RoomCode, Room> = read.into_iter().map(|room| (room.code.clone(), room)).collect();
        let (mut before, mut news) = (std::mem::take(&mut self.listed), false);
        for BoardRoom { code, arrived, .. } in rows {
            let earlier = before.remove(&code);
            let shown = earlier.as_ref().map(BoardState::progress).unwrap_or_default();
            if let Some(room) = read.remove(&code).or(earlier.map(|board| board.room)) {
                let is_here = |player| present.contains(&(code.clone(), player));
                let here = BySeat(room.players().0.map(|player| player.is_some_and(is_here)));
                let board = BoardState { room, arrived, here };
                news |= board.progress() != shown;
                self.listed.insert(code, board);
            }
        }
        Ok(news)
    }

    /// Seats the right players where a result is awaited, and closes every other room. What fails is left for next time.
    pub async fn sync_rooms(&mut self, tournament: &Tournament) {
        let awaited: HashMap<&RoomCode, BySeat<Option<PlayerId>>> = tournament
            .unfinished()
            .filter_map(|board| Some((board.room.as_ref()?, tournament.players(board))))
            .collect();
        let (mut seatings, mut closings) = (Vec::new(), Vec::new());
        for (code, BoardState { room, .. }) in &self.listed {
            match awaited.get(code) {
                Some(&players) if room.reseat(players).is_empty() => {}
                Some(&players) => seatings.push(self.reseat(code, players)),
                None => closings.push(self.close(room)),
            }
        }
        let (_, closed) = tokio::join!(join_all(seatings), join_all(closings));
        closed.iter().flatten().for_each(|code| drop(self.listed.remove(code)));
        let settled: Vec<_> = self.damaged.extract_if(|code, _| !awaited.contains_key(code)).collect();
        for (_, (room, _)) in settled {
            let _ = self.store.unlist_board_room(room).await;
        }
    }

    /// Tells the players of the rooms that `events` have just opened. One that fails is in their next `follow_me`.
    pub async fn publish_new_rooms(&self, tournament: &Tournament, events: &[Event]) {
        let is_new = |code| events.iter().any(|event| matches!(event, Event::RoomOpened { room, .. } if room == code));
        let new = tournament
            .unfinished()
            .filter_map(|board| Some((board.room.as_ref().filter(|&code| is_new(code))?, board)));
        let publishing: Vec<_> =
            new.map(|(code, board)| self.rooms.publish_new(code, tournament.players(board))).collect();
        join_all(publishing).await;
    }

    async fn reseat(&self, room: &RoomCode, players: BySeat<Option<PlayerId>>) -> Result<(), Refusal> {
        self.rooms.apply_system_change(room, |room| room.reseat(players)).await
    }

    async fn close(&self, room: &Room) -> Result<RoomCode, Refusal> {
        if !room.stop().is_empty() {
            self.rooms.apply_system_change(&room.code, Room::stop).await?;
        }
        self.store.unlist_board_room(room.key).await?;
        Ok(room.code.clone())
    }
}
