//! Entrants who are pupils of a class.
//!
//! A pupil is entered under their alias, so that nothing a tournament stores or shows by itself can give away a name.

use std::collections::{HashMap, HashSet};

use mangala_protocol::{ErrorCode, SeasonResult, TournamentStatus};

use super::draft::Outcome;
use super::{Draft, Entrant, Event, Tournament};
use crate::model::class::Pupil;
use crate::model::ids::{ClassId, PupilId};
use crate::model::refusal::refuse;

impl Entrant {
    pub(super) fn check_is_no_pupil(&self) -> Outcome {
        match self.pupil {
            Some(_) => refuse(ErrorCode::NotAllowed, "this entrant is a pupil, whose name and card are their class's"),
            None => Ok(()),
        }
    }
}

impl Tournament {
    /// Each pupil's number as an entrant, unless they were removed.
    pub fn pupils(&self) -> impl Iterator<Item = (PupilId, u32)> {
        self.entrants.iter().filter(|it| !it.removed).filter_map(|it| Some((it.pupil?, it.number)))
    }

    pub fn pupils_results(&self) -> HashMap<PupilId, SeasonResult> {
        let pupils: HashMap<u32, PupilId> = self.pupils().map(|(pupil, entrant)| (entrant, pupil)).collect();
        let standings = self.standings().into_iter();
        standings
            .filter_map(|row| Some((*pupils.get(&row.entrant)?, SeasonResult { rank: row.rank, points: row.points })))
            .collect()
    }

    /// What makes each entrant the player that their pupil is now. One who has gone before the start is taken out.
    pub fn changes_to_follow(&self, pupils: &[Pupil]) -> Vec<Event> {
        let players: HashMap<PupilId, _> = pupils.iter().filter_map(|pupil| Some((pupil.id, pupil.player?))).collect();
        let change = |it: &Entrant| match players.get(&it.pupil?) {
            Some(&player) => (it.player != Some(player)).then_some(Event::Claimed { entrant: it.number, player }),
            None if self.status() == TournamentStatus::Entering => Some(Event::Removed { entrant: it.number }),
            None => it.player.map(|_| Event::Released { entrant: it.number }),
        };
        self.entrants.iter().filter(|entrant| !entrant.removed).filter_map(change).collect()
    }
}

impl Draft {
    pub fn make_for_classes(&mut self, classes: &[ClassId]) -> Outcome {
        self.push(Event::MadeForClasses(classes.to_vec()))
    }

    /// Enters those who are in their class, and not in the tournament.
    pub fn enter_pupils(&mut self, pupils: &[Pupil]) -> Outcome {
        let entered: HashSet<PupilId> = self.pupils().map(|(pupil, _)| pupil).collect();
        for pupil in pupils.iter().filter(|pupil| !entered.contains(&pupil.id)) {
            if let (Some(player), Some(alias)) = (pupil.player, &pupil.alias) {
                let entrant = self.add(alias, false)?;
                self.push(Event::PupilSet { entrant, pupil: pupil.id })?;
                self.push(Event::Claimed { entrant, player })?;
            }
        }
        self.open_rooms()
    }

    pub fn follow_pupils(&mut self, pupils: &[Pupil]) -> Outcome {
        self.changes_to_follow(pupils).into_iter().try_for_each(|event| self.push(event))
    }
}
