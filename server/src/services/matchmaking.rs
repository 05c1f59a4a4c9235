//! Searching for an opponent. The site's queue decides how each search ends, and the search's own node tells its socket.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Instant;

use futures_util::future::{join_all, try_join_all};
use mangala_engine::{BySeat, Variant};
use mangala_protocol::{ErrorCode, ServerMessage};
use parking_lot::Mutex;

use super::players::may_meet_strangers;
use super::rooms::Rooms;
use super::{Caller, Node, Outcome};
use crate::base::peers::Peer;
use crate::base::single_flight::SingleFlight;
use crate::cluster::{Ending, Searches, Ticket};
use crate::model::ids::RoomCode;
use crate::model::matching::{self, Plan, Search};
use crate::model::refusal::{retry_after, with_cause};
use crate::model::room::{NewRoom, draw_lot, may_search_at};
use crate::model::time::Millis;
use crate::store::{self, StoreError};

pub struct Matchmaking {
    node: Arc<Node>,
    rooms: Arc<Rooms>,
    /// The searches of this node's sockets, by socket.
    searches: Mutex<HashMap<u64, LocalSearch>>,
    /// Sockets hear of their searches only in a pass, and passes never overlap, so a socket hears things in order.
    passes: SingleFlight<Outcome>,
}

#[derive(Clone)]
struct LocalSearch {
    ticket: Ticket,
    /// Its `id` is cleared once the request has been answered.
    caller: Caller,
    variant: Variant,
    /// When to say that nobody has come; `None` once that has been said.
    nobody_came_at: Option<Millis>,
    /// It goes on after that.
    lasting: bool,
    answered: bool,
    withdrawn: bool,
}

impl Matchmaking {
    pub fn new(node: Arc<Node>, rooms: Arc<Rooms>) -> Matchmaking {
        Matchmaking { node, rooms, searches: Mutex::default(), passes: SingleFlight::default() }
    }

    /// Answers with `room` or `seeking`. A `lasting` search goes on after `no_opponent`, and may wait for a close rating.
    pub async fn seek(&self, caller: &Caller, variant: Variant, lasting: bool) -> Outcome {
        may_meet_strangers(&self.node, caller.player).await?;
        self.check_walk_outs(caller).await?;
        self.rooms.may_open_another(caller).await?;
        self.cancel(&caller.peer).await?;
        let (player, store) = (caller.player, &self.node.store);
        let (rating, since) = (store.rating(player, variant).await?.points(), store.time().now);
        let until = since + Millis::from(self.search_ms());
        let search = Search { player, variant, rating, since, patient: lasting };
        let ticket = self.queue().add(search, if lasting { Millis::MAX } else { until }).await?;
        let search = LocalSearch {
            ticket,
            caller: caller.clone(),
            variant,
            nobody_came_at: Some(until),
            lasting,
            answered: false,
            withdrawn: false,
        };
        self.searches.lock().insert(caller.peer.id, search);
        match self.poll().await {
            // A pass can fail over someone else's search after it has answered this one.
            Err(refusal) if self.withdraw(&caller.peer, |search| !search.answered) => Err(refusal),
            _ => Ok(()),
        }
    }

    /// Ends this socket's search. If it had been paired, the socket has its room by the time this returns.
    pub async fn cancel(&self, peer: &Peer) -> Outcome {
        if !self.withdraw(peer, |_| true) {
            return Ok(());
        }
        let outcome = self.poll().await;
        if self.searches.lock().contains_key(&peer.id) { outcome } else { Ok(()) }
    }

    /// Ends the searches that are over, pairs the rest, and tells the sockets. It costs nothing while nobody on this
    /// node is searching.
    pub async fn poll(&self) -> Outcome {
        self.passes.since(Instant::now(), Box::pin(self.pass())).await
    }

    async fn check_walk_outs(&self, caller: &Caller) -> Outcome {
        if !self.node.limits.are_on() {
            return Ok(());
        }
        let (count, latest) = self.node.store.walk_outs(caller.player).await?;
        match may_search_at(count, latest) - self.node.store.time().now {
            ..=0 => Ok(()),
            wait => {
                let message = format!("you have walked out of {count} games in a day; wait before you search again");
                Err(retry_after(wait, with_cause(ErrorCode::RateLimited, "walked_out", message)))
            }
        }
    }

    fn has_waited_long(&self, search: &LocalSearch) -> bool {
        search.nobody_came_at.is_some_and(|at| at <= self.node.store.time().now)
    }

    fn queue(&self) -> &Searches {
        &self.node.cluster.searches
    }

    fn search_ms(&self) -> u32 {
        self.node.config.seek_seconds * 1000
    }

    /// Marks the socket's search for the next pass to end, and says whether there was one that met the condition.
    fn withdraw(&self, peer: &Peer, condition: impl Fn(&LocalSearch) -> bool) -> bool {
        let mut searches = self.searches.lock();
        let search = searches.get_mut(&peer.id).filter(|search| condition(search));
        search.map(|search| (search.withdrawn, search.caller.id) = (true, None)).is_some()
    }

    async fn pass(&self) -> Outcome {
        let searches: Vec<LocalSearch> = self.searches.lock().values().cloned().collect();
        if searches.is_empty() {
            return Ok(());
        }
        any_conflict(join_all(searches.iter().map(|search| self.end_if_over(search))).await)?;
        // Even if a room can't be stored, those whose searches have ended are told.
        let pairing = self.pair_all().await;
        let tickets: Vec<Ticket> = searches.iter().map(|search| search.ticket).collect();
        let endings: HashMap<_, _> = self.queue().endings(&tickets).await?.into_iter().collect();
        let mut paired = HashMap::<&RoomCode, Vec<&LocalSearch>>::new();
        for search in &searches {
            match endings.get(&search.ticket) {
                Some(Ending::Paired(room)) => paired.entry(room).or_default().push(search),
                Some(ending) => self.finish_unpaired(search, ending),
                None if pairing.is_ok() => self.keep_waiting(search),
                None => {}
            }
        }
        let seatings = join_all(paired.iter().map(|(room, searches)| self.finish_paired(room, searches))).await;
        seatings.into_iter().chain([pairing.map_err(Into::into)]).collect()
    }

    async fn end_if_over(&self, search: &LocalSearch) -> store::Result<()> {
        match (search.withdrawn, !search.lasting && self.has_waited_long(search)) {
            (true, _) => self.queue().end(search.ticket, Ending::Withdrawn).await,
            (false, true) => self.queue().end(search.ticket, Ending::NobodyCame).await,
            (false, false) => Ok(()),
        }
    }

    async fn pair_all(&self) -> store::Result<()> {
        let (queue, move_ms) = (self.queue(), self.node.config.move_seconds * 1000);
        loop {
            let open = queue.open().await?;
            if open.len() < 2 {
                return Ok(());
            }
            let plan = self.plan(&open.iter().map(|open| open.search).collect::<Vec<_>>()).await?;
            // Every node ends replaced searches: once any has paired the new one, nothing shows that the old was replaced.
            let replacing = plan.replaced.iter().map(|&index| queue.end(open[index].ticket, Ending::Replaced));
            // A pair is made by the node of its later search, so that nodes seldom race.
            let pairs = plan.pairs.iter().map(|pair| pair.map(|index| open[index]));
            let pairing = pairs.filter(|[_, later]| queue.is_local(later)).map(|pair| async move {
                let room =
                    NewRoom::Queue { players: BySeat(pair.map(|open| open.search.player)), move_ms, lot: draw_lot() };
                queue.pair(pair, &room.events(pair[0].search.variant)).await?;
                self.node.tally.lock().games += 1;
                Ok(())
            });
            let (replaced, paired) = tokio::join!(join_all(replacing), join_all(pairing));
            if !any_conflict([replaced, paired].concat())? {
                return Ok(());
            }
        }
    }

    /// Blocks are rare, so only the pairs that would be made are looked up, and the plan is made again without any such.
    async fn plan(&self, searches: &[Search]) -> store::Result<Plan> {
        let (store, now) = (&self.node.store, self.node.store.time().now);
        let (arrivals, mut looked_up, mut kept_apart) =
            (self.queue().arrivals(now).await?, HashSet::new(), HashSet::new());
        loop {
            let plan = matching::plan(searches, &arrivals, &kept_apart, now);
            let new: Vec<[usize; 2]> = plan.pairs.iter().copied().filter(|&pair| looked_up.insert(pair)).collect();
            let look_up =
                |&[one, other]: &[usize; 2]| store.are_kept_apart(searches[one].player, searches[other].player, true);
            let answers = try_join_all(new.iter().map(look_up)).await?;
            if !answers.contains(&true) {
                return Ok(plan);
            }
            kept_apart.extend(new.into_iter().zip(answers).filter_map(|(pair, is_apart)| is_apart.then_some(pair)));
        }
    }

    fn say_nobody_came(&self, search: &LocalSearch) {
        search.caller.peer.outbox.send(&ServerMessage::NoOpponent { variant: search.variant });
        self.node.tally.lock().unmatched += 1;
    }

    fn answer_seeking(&self, search: &LocalSearch) {
        if !search.answered && !search.withdrawn {
            search.caller.answer(&ServerMessage::Seeking { variant: search.variant, timeout_ms: self.search_ms() });
            let mut searches = self.searches.lock();
            searches
                .entry(search.caller.peer.id)
                .and_modify(|search| (search.answered, search.caller.id) = (true, None));
        }
    }

    fn keep_waiting(&self, search: &LocalSearch) {
        self.answer_seeking(search);
        if search.lasting && !search.withdrawn && self.has_waited_long(search) {
            self.say_nobody_came(search);
            self.searches.lock().entry(search.caller.peer.id).and_modify(|search| search.nobody_came_at = None);
        }
    }

    async fn finish_paired(&self, room: &RoomCode, searches: &[&LocalSearch]) -> Outcome {
        let callers = searches.iter().map(|search| search.caller.clone());
        let connected: Vec<Caller> = callers.filter(|caller| caller.peer.outbox.close_reason().is_none()).collect();
        self.rooms.add_followers(room, &connected).await?;
        searches.iter().for_each(|search| self.forget(search));
        Ok(())
    }

    fn finish_unpaired(&self, search: &LocalSearch, ending: &Ending) {
        self.answer_seeking(search);
        match ending {
            _ if search.withdrawn => {}
            Ending::Replaced => search.caller.peer.outbox.send(&ServerMessage::SeekCancelled),
            Ending::NobodyCame => self.say_nobody_came(search),
            Ending::Paired(_) | Ending::Withdrawn => {}
        }
        self.forget(search);
    }

    fn forget(&self, search: &LocalSearch) {
        self.searches.lock().remove(&search.caller.peer.id);
        self.queue().forget(search.ticket);
    }
}

/// Whether someone else ended one of the searches first, which is no failure.
fn any_conflict(outcomes: Vec<store::Result<()>>) -> store::Result<bool> {
    outcomes.into_iter().try_fold(false, |conflict, outcome| match outcome {
        Err(StoreError::Conflict) => Ok(true),
        other => other.map(|()| conflict),
    })
}
