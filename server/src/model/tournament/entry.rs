//! Entering a tournament, withdrawing and being removed.

use std::collections::HashSet;

use mangala_engine::BySeat;
use mangala_protocol::{BoardResult, ErrorCode, Format, NewEntrant, TournamentStatus};

use super::draft::Outcome;
use super::{Board, Draft, Entrant, Event, Tournament, index};
use crate::model::ids::{PersonalCode, PlayerId};
use crate::model::names;
use crate::model::refusal::refuse;

const NAME_CHARS: usize = 60;
const BATCH_BYTES: usize = 64;
/// Someone removed still takes up a number.
const MAX_NUMBERS: usize = 3000;

pub fn most_entrants(format: Format) -> usize {
    if format == Format::RoundRobin { 40 } else { 1000 }
}

/// A refusal never quotes the name.
pub fn clean_name(typed: &str, most: usize) -> Outcome<String> {
    let Some(name) = names::visible(typed) else { return refuse(ErrorCode::NameRequired, "a name is needed") };
    match name.chars().count() {
        length if length > most => {
            refuse(ErrorCode::NameTooLong, format!("a name is at most {most} characters, and this one has {length}"))
        }
        _ => Ok(name),
    }
}

impl Tournament {
    /// How many entrants there are, not counting those removed.
    pub(super) fn entered(&self) -> usize {
        self.entrants.iter().filter(|entrant| !entrant.removed).count()
    }

    /// Whether a pupil could enter with the tournament's code.
    pub(super) fn admits_anyone(&self) -> Outcome {
        if !self.settings.open {
            return refuse(ErrorCode::EntryClosed, "this tournament is entered only with a personal code");
        }
        self.has_a_place()
    }

    fn has_a_place(&self) -> Outcome {
        let most = most_entrants(self.settings.format);
        if self.status() == TournamentStatus::Finished {
            return refuse(ErrorCode::TournamentOver, "the tournament is over");
        }
        if self.settings.format == Format::Knockout && self.round() > 0 && self.byes_to_fill().next().is_none() {
            return refuse(ErrorCode::EntryClosed, "the knockout has begun, and has no bye left to fill");
        }
        if self.entered() >= most || self.entrants.len() >= MAX_NUMBERS {
            return refuse(ErrorCode::TournamentFull, format!("a tournament of this format takes {most} entrants"));
        }
        Ok(())
    }

    /// Whether someone who comes now is in time for the latest round.
    fn takes_latecomers(&self) -> bool {
        match self.settings.format {
            Format::Knockout => self.round() == 1 && self.status() != TournamentStatus::Finished,
            Format::Swiss | Format::RoundRobin => self.status() == TournamentStatus::Playing,
        }
    }

    fn byes_to_fill(&self) -> impl Iterator<Item = &Board> {
        let boards = if self.takes_latecomers() { self.latest_boards() } else { &[] };
        boards.iter().filter(|board| board.second.is_none() && self.is_active(board.first))
    }

    /// The entrant whom this one's player left behind, if nobody has taken them up or out since.
    pub(super) fn double_of(&self, entrant: &Entrant) -> Option<u32> {
        let double = self.entrant(entrant.entered_before_as?)?;
        (double.is_active() && double.player.is_none() && !entrant.removed).then_some(double.number)
    }

    pub(super) fn present_entrant(&self, number: u32) -> Outcome<&Entrant> {
        let entrant = self.entrant(number).filter(|entrant| !entrant.removed);
        entrant.map_or_else(|| refuse(ErrorCode::EntrantNotFound, format!("there is no entrant {number}")), Ok)
    }
}

impl Draft {
    /// Entry by the tournament's code. Returns the player's entrant, who may have been there already.
    pub fn enter(&mut self, player: PlayerId, name: &str) -> Outcome<u32> {
        if let Some(entrant) = self.entrant_of(player) {
            return Ok(entrant);
        }
        self.admits_anyone()?;
        let entrant = self.add(name, true)?;
        self.push(Event::Claimed { entrant, player })?;
        self.open_rooms().map(|()| entrant)
    }

    /// Entry by a personal code.
    pub fn claim(&mut self, player: PlayerId, code: &PersonalCode) -> Outcome<u32> {
        let holder =
            self.entrants.iter().find(|entrant| entrant.code == *code && !entrant.removed && entrant.pupil.is_none());
        let Some(&Entrant { number: entrant, player: earlier, .. }) = holder else {
            return refuse(ErrorCode::TournamentNotFound, "this personal code is no longer anyone's");
        };
        if earlier != Some(player) {
            self.push(Event::Claimed { entrant, player })?;
        }
        Ok(entrant)
    }

    /// Frees a shared device for the next pupil. It names the entrant, so that a late repeat can't release that pupil.
    pub fn release(&mut self, player: PlayerId, entrant: u32) -> Outcome {
        if self.entrant_of(player) == Some(entrant) { self.push(Event::Released { entrant }) } else { Ok(()) }
    }

    pub(super) fn add_batch(&mut self, entrants: &[NewEntrant], batch: &str) -> Outcome {
        if batch.len() > BATCH_BYTES {
            return refuse(ErrorCode::BadMessage, format!("`batch` is at most {BATCH_BYTES} bytes"));
        }
        if entrants.is_empty() || self.batches.contains(batch) {
            return Ok(());
        }
        self.push(Event::BatchAdded(batch.to_owned()))?;
        entrants.iter().try_for_each(|NewEntrant { name, school, category }| {
            let entrant = self.add(name, false)?;
            self.set_details(entrant, school.as_deref(), category.as_deref())
        })
    }

    pub(super) fn rename(&mut self, entrant: u32, name: &str) -> Outcome {
        self.present_entrant(entrant)?.check_is_no_pupil()?;
        self.push(Event::Renamed { entrant, name: clean_name(name, NAME_CHARS)? })
    }

    pub(super) fn set_withdrawn(&mut self, entrant: u32, withdrawn: bool) -> Outcome {
        if self.present_entrant(entrant)?.withdrawn == withdrawn {
            return Ok(());
        }
        self.push(Event::WithdrawnSet { entrant, withdrawn })?;
        if withdrawn { self.forfeit(entrant) } else { self.seat_latecomer(entrant) }
    }

    pub(super) fn remove(&mut self, entrant: u32) -> Outcome {
        if self.entrant(entrant).is_some_and(|entrant| entrant.removed) {
            return Ok(());
        }
        self.present_entrant(entrant)?;
        self.push(Event::Removed { entrant })?;
        self.forfeit(entrant)
    }

    pub(super) fn add(&mut self, name: &str, by_name: bool) -> Outcome<u32> {
        self.has_a_place()?;
        let (entrant, name) = (self.entrants.len() as u32 + 1, clean_name(name, NAME_CHARS)?);
        self.push(Event::Entered { entrant, name, code: PersonalCode::generate(), by_name })?;
        self.seat_latecomer(entrant).map(|()| entrant)
    }

    fn forfeit(&mut self, entrant: u32) -> Outcome {
        let absent = |board: &Board| BySeat(board.entrants().0.map(|seated| seated == Some(entrant)));
        let Some(board) = self.unfinished().find(|board| absent(board).0.contains(&true)) else { return Ok(()) };
        let result = Some(BoardResult::Forfeit { absent: absent(board) }.into());
        self.push(Event::ResultSet { round: self.round(), board: board.number, result })
    }

    /// Pairs someone who has no board in the latest round with whoever has its bye, or else with another latecomer.
    fn seat_latecomer(&mut self, entrant: u32) -> Outcome {
        let seated: HashSet<u32> = self.latest_boards().iter().flat_map(Board::seated).map(|(_, who)| who).collect();
        if !self.takes_latecomers() || seated.contains(&entrant) {
            return Ok(());
        }
        let contenders = self.contenders();
        let latecomer = &contenders[index(entrant)];
        // A bracket can't grow.
        let new_board = self.latest_boards().last().filter(|_| self.settings.format != Format::Knockout);
        let waiting = contenders.iter().filter(|who| !who.withdrawn && who.id != entrant && !seated.contains(&who.id));
        let waiting = waiting.filter_map(|who| Some((new_board?.number + 1, who.id)));
        let mut places = self.byes_to_fill().map(|bye| (bye.number, bye.first)).chain(waiting);
        let place = places.find(|(_, opponent)| !latecomer.opponents.contains(opponent));
        drop(places);
        let Some((board, opponent)) = place else { return Ok(()) };
        let [first, second] = contenders[index(opponent)].against(latecomer);
        self.push(Event::Paired { board, first, second: Some(second) })
    }
}
