//! "Pair everyone", and the boards that it makes.

use futures_util::future::try_join_all;
use mangala_engine::{BySeat, Seat};
use mangala_protocol::{ClassBoard, Status};

use super::Classes;
use crate::base::limits::Activity;
use crate::model::class::{Candidate, Class, Pupil, pair, strength};
use crate::model::ids::{ClassId, PlayerId};
use crate::model::room::{NewRoom, Room};
use crate::model::time::{Millis, SECOND};
use crate::services::{Caller, Outcome};
use crate::store::{ClassSeat, StoreError};

/// A board this new is left waiting, so that a second tap doesn't undo the first.
const TIME_TO_SIT_DOWN: Millis = 20 * SECOND;

fn latest_pairing(seats: &[ClassSeat]) -> Millis {
    seats.iter().map(|seat| seat.paired_at).max().unwrap_or(0)
}

impl Classes {
    pub(super) async fn pair_everyone(&self, caller: &Caller, class: &Class, except: &[String]) -> Outcome {
        let store = &self.node.store;
        let (seats, mut pupils) = (store.class_seats(class.id).await?, store.pupils(class.id).await?);
        let last = latest_pairing(&seats);
        let now = store.time().now.max(last + 1);
        for seat in seats.iter().filter(|seat| seat.status == "waiting") {
            if now - seat.paired_at < TIME_TO_SIT_DOWN {
                pupils.retain(|pupil| pupil.id != seat.pupil);
            } else {
                self.rooms.apply_system_change(&seat.room, Room::expire).await?;
            }
        }
        let here = self.here(&pupils).await?;
        let is_wanted = |pupil: &&Pupil| !except.contains(&pupil.id.to_string());
        let present =
            pupils.iter().filter(is_wanted).filter_map(|it| Some((it, it.player.filter(|it| here.contains(it))?)));
        let candidates = present.map(|(pupil, player)| self.candidate(class, pupil, player, &seats));
        let free = try_join_all(candidates).await?.into_iter().flatten().collect();
        let blocks = store.blocks_in(class.id).await?;
        let pairs = pair(free, &blocks, &mut rand::rng());
        let open = async |pair: [Candidate; 2]| {
            self.node.limits.spend_on_write(caller.peer.address, Activity::NewRoom, store.is_up())?;
            let players = BySeat(pair.map(|candidate| candidate.player));
            let board = NewRoom::Paired { players, move_ms: self.node.config.move_seconds * 1000 };
            match store.insert_class_board(&board.events(class.variant), pair, last, now).await {
                // A colleague has paired them at the same moment.
                Err(StoreError::Conflict) => Ok(()),
                room => self.rooms.publish_new(&room?, BySeat(players.0.map(Some))).await,
            }
        };
        try_join_all(pairs.into_iter().map(open)).await.map(drop)
    }

    pub(super) async fn boards(&self, class: ClassId) -> Outcome<Vec<ClassBoard>> {
        let seats = self.node.store.class_seats(class).await?;
        let last = latest_pairing(&seats);
        let board = |seat: ClassSeat| {
            let status = match &*seat.status {
                "waiting" => Status::Waiting,
                "playing" => Status::Playing,
                "finished" if seat.paired_at == last => Status::Finished,
                _ => return None,
            };
            let pupils = BySeat([seat.pupil, seat.opponent].map(|pupil| pupil.to_string()));
            Some(ClassBoard { room: seat.room.to_string(), pupils, status })
        };
        Ok(seats.into_iter().filter(|seat| seat.seat == Seat::Zero).filter_map(board).collect())
    }

    /// `None` for someone who is in a game.
    async fn candidate(
        &self,
        class: &Class,
        pupil: &Pupil,
        player: PlayerId,
        seats: &[ClassSeat],
    ) -> Outcome<Option<Candidate>> {
        let store = &self.node.store;
        if store.is_playing_a_person(player).await? {
            return Ok(None);
        }
        let rung = store.records(player, class.variant).await?.highest_rung();
        let strength =
            strength(rung, store.rating(player, class.variant).await?.points(), store.lead_at_boards(player).await?);
        let last = latest_pairing(seats);
        let last_opponent = seats.iter().find(|it| it.pupil == pupil.id && it.paired_at == last).map(|it| it.opponent);
        Ok(Some(Candidate { pupil: pupil.id, player, strength, last_opponent }))
    }
}
