//! The way of every change to a room. Catch up with its log, decide, commit, and only then show.

use mangala_engine::{BySeat, Seat};
use mangala_protocol::{Refusal, Status};

use super::live::LiveRoom;
use crate::model::room::{self, Command, Context, Event, Room, Sitter};
use crate::model::time::{Millis, SECOND};
use crate::store::{self, StoreError};

/// A race is lost only when someone else has won it, so a few tries are plenty.
const MOST_RACES: usize = 12;
/// A room with a log this long stays in memory for a while once read, or coming and going would read it each time.
const LONG_LOG: usize = 500;
const LINGER: Millis = 10 * SECOND;

impl LiveRoom {
    pub(super) async fn perform(&mut self, command: Command) -> Result<(), Refusal> {
        self.change(|room, context| room.decide(command, context)).await
    }

    pub(super) async fn change(
        &mut self,
        decide: impl Fn(&Room, &Context) -> Result<Vec<Event>, Refusal>,
    ) -> Result<(), Refusal> {
        for _ in 0..MOST_RACES {
            let fresh = self.settle().await?;
            let decision = decide(&self.room, &self.context());
            if decision.as_ref().map_or(true, Vec::is_empty) && self.doubt(fresh) {
                continue;
            }
            match self.commit(&decision?).await {
                Err(StoreError::Conflict) => {}
                outcome => return Ok(outcome?),
            }
        }
        Err(StoreError::Conflict.into())
    }

    /// Stores whatever is due, and says whether the room was read afresh on the way.
    pub(super) async fn settle(&mut self) -> store::Result<bool> {
        let mut fresh = false;
        for _ in 0..MOST_RACES {
            fresh |= self.catch_up().await?;
            let mut due = self.room.due(&self.context());
            if due.is_some() && self.doubt(fresh) {
                continue;
            }
            if matches!(due, Some(Event::TimedOut(_))) {
                // Nobody loses on time before the store has confirmed that the site was up all along.
                self.store.pulse().await?;
                due = self.room.due(&self.context());
            }
            let Some(event) = due else { return Ok(fresh) };
            match self.commit(&[event]).await {
                Err(StoreError::Conflict) => {}
                outcome => outcome.map(|()| self.show_change())?,
            }
        }
        Err(StoreError::Conflict)
    }

    pub(super) async fn commit(&mut self, events: &[Event]) -> store::Result<()> {
        let time = self.store.time();
        // Names are read first, so that nothing can fail between the commit and its frame.
        let reseats = events.iter().any(|event| matches!(event, Event::Seated { .. } | Event::Unseated(_)));
        let people = if reseats { Some(self.people_of(&self.room.after(events, time.now)?).await?) } else { None };
        let after = self.store.append(&self.room, events, time).await.inspect_err(|_| self.behind = true)?;
        let before = std::mem::replace(&mut self.room, after);
        self.hint_at(events, time.now);
        if let Some(people) = people {
            self.people = people;
        } else if self.room.rated_since(&before).is_some() {
            self.reload_people().await;
        }
        Ok(())
    }

    /// Reads what this copy lacks, if it is behind, and says whether it did.
    pub(super) async fn catch_up(&mut self) -> store::Result<bool> {
        if !self.behind {
            return Ok(false);
        }
        // In this order: whoever an event seats has announced themselves before it.
        let events = self.store.events(self.room.key, self.room.seq + 1, None).await?;
        let attendance = self.read_attendance().await?;
        let (mut latest, mut missed) = (self.room.clone(), Vec::new());
        let one_change =
            |(event, at): &(Event, Millis), next: &(Event, Millis)| *at == next.1 && !matches!(event, Event::Moved(_));
        for change in events.chunk_by(one_change) {
            change.iter().try_for_each(|(event, at)| latest.apply(event, *at))?;
            if self.is_followed() && latest.status() != Status::Waiting {
                missed.push(latest.clone());
            }
        }
        missed.pop();
        let people = self.people_of(&latest).await?;
        let news = !events.is_empty() || people != self.people;
        (self.people, self.attendance, self.behind) = (people, attendance, false);
        // Every ply has its own frame.
        for room in missed {
            self.room = room;
            self.broadcast();
        }
        self.room = latest;
        if news {
            self.show_change();
        }
        if events.len() > LONG_LOG {
            self.linger_until = self.store.time().now + LINGER;
        }
        Ok(true)
    }

    /// Says whether a name changed. One that can't be read now is left as it was.
    pub(super) async fn reload_people(&mut self) -> bool {
        let Ok(people) = self.people_of(&self.room).await else { return false };
        std::mem::replace(&mut self.people, people) != self.people
    }

    async fn people_of(&self, room: &Room) -> store::Result<BySeat<Option<Sitter>>> {
        let mut people = BySeat::default();
        for seat in Seat::BOTH {
            if let Some(who) = room.seats[seat] {
                people[seat] = Some(self.store.sitter(who, room.settings.variant).await?);
            }
        }
        Ok(people)
    }

    fn context(&self) -> Context {
        Context {
            time: self.store.time(),
            online: self.presence().online,
            deleted: Sitter::deleted(&self.people),
            lot: room::draw_lot(),
        }
    }
}
