//! What followers see. It is worked out once for each state, however many they are.

use std::collections::{HashMap, HashSet};

use mangala_protocol::{BoardPairing, BoardProgress, EntrantView, RoundView, SchoolView, TournamentView};

use super::schools::rank_schools;
use super::{Board, Round, Tournament, index};
use crate::model::class::Pupil;
use crate::model::ids::{ClassId, PlayerId, RoomCode};

pub struct Views {
    /// With no entrants and no rounds.
    outline: TournamentView,
    standings: Vec<EntrantView>,
    schools: Vec<SchoolView>,
    rounds: Vec<RoundView>,
    /// In order of entry.
    entrants: Vec<EntrantIndex>,
    players: HashMap<PlayerId, u32>,
    removed_players: HashSet<PlayerId>,
    /// The entrants who are pupils, each with their class and their name in its list.
    names: HashMap<u32, (ClassId, String)>,
    /// The class of every pupil's player, whether or not they are entered.
    classes: HashMap<PlayerId, ClassId>,
}

/// Whose names a follower is given in place of aliases.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Viewer {
    Organiser,
    Pupil(ClassId),
    Anyone,
}

/// Where one entrant's row and boards are.
#[derive(Clone, Default)]
struct EntrantIndex {
    row: usize,
    /// Indexes of a round and a board.
    boards: Vec<(usize, usize)>,
}

impl Views {
    pub fn new(tournament: &Tournament, pupils: &[Pupil], progress: impl Fn(&RoomCode) -> BoardProgress) -> Views {
        let board = |board: &Board| BoardPairing {
            board: board.number,
            entrants: board.entrants(),
            result: board.result,
            room: board.room.as_ref().map(RoomCode::to_string),
            progress: board.room.as_ref().filter(|_| board.is_unfinished()).map(&progress),
        };
        let round = |(round, Round { wooden, boards }): (u32, &Round)| RoundView {
            round,
            wooden: *wooden,
            boards: boards.iter().map(board).collect(),
        };
        let standings = tournament.standings();
        let schools = rank_schools(&standings, tournament.school_rules);
        let mut entrants = vec![EntrantIndex::default(); tournament.entrants.len()];
        standings.iter().enumerate().for_each(|(row, view)| entrants[index(view.entrant)].row = row);
        for (round, Round { boards, .. }) in tournament.rounds.iter().enumerate() {
            for (at, board) in boards.iter().enumerate() {
                board.seated().for_each(|(_, entrant)| entrants[index(entrant)].boards.push((round, at)));
            }
        }
        let outline = TournamentView {
            you: None,
            removed: None,
            tournament: tournament.code.to_string(),
            organiser: false,
            brief: false,
            for_classes: !tournament.classes.is_empty(),
            settings: tournament.settings.clone(),
            status: tournament.status(),
            can_enter: tournament.admits_anyone().is_ok(),
            entered: tournament.entered() as u32,
            planned_rounds: tournament.planned_rounds(),
            final_round: tournament.final_round(),
            ended_early: tournament.ended_early,
            by_the_book: tournament.by_the_book,
            tie_breaks: tournament.tie_breaks(),
            school_rules: tournament.school_rules,
            schools: Vec::new(),
            entrants: Vec::new(),
            rounds: Vec::new(),
        };
        let rounds = (1..).zip(&tournament.rounds).map(round).collect();
        let players =
            tournament.entrants.iter().filter_map(|entrant| Some((entrant.player?, entrant.number))).collect();
        let numbers: HashMap<_, _> = tournament.pupils().collect();
        let name = |pupil: &Pupil| Some((*numbers.get(&pupil.id)?, (pupil.class, pupil.name.clone())));
        Views {
            names: pupils.iter().filter_map(name).collect(),
            classes: pupils.iter().filter_map(|pupil| Some((pupil.player?, pupil.class))).collect(),
            outline,
            standings,
            schools,
            rounds,
            entrants,
            players,
            removed_players: tournament.removed_players.clone(),
        }
    }

    pub fn entrant_of(&self, player: PlayerId) -> Option<u32> {
        self.players.get(&player).copied()
    }

    pub fn was_removed(&self, player: PlayerId) -> bool {
        self.removed_players.contains(&player)
    }

    pub fn viewer(&self, player: PlayerId, organiser: bool) -> Viewer {
        if organiser {
            Viewer::Organiser
        } else {
            self.classes.get(&player).map_or(Viewer::Anyone, |&it| Viewer::Pupil(it))
        }
    }

    /// Everything, as someone who is no entrant sees it.
    pub fn whole(&self, viewer: Viewer) -> TournamentView {
        let organiser = viewer == Viewer::Organiser;
        let entrants = self.standings.iter().map(|row| self.named(row_for(row, organiser), viewer)).collect();
        TournamentView {
            organiser,
            schools: self.schools.clone(),
            entrants,
            rounds: self.rounds.clone(),
            ..self.outline.clone()
        }
    }

    /// An entrant's own boards, and the rows of those who sit at them.
    pub fn brief(&self, you: Option<u32>, viewer: Viewer) -> TournamentView {
        let organiser = viewer == Viewer::Organiser;
        let empty = |round: &RoundView| RoundView { boards: Vec::new(), ..*round };
        let mut rounds: Vec<RoundView> = self.rounds.iter().map(empty).collect();
        let mut shown = Vec::from_iter(you);
        shown.extend(you.and_then(|you| self.standings[self.entrants[index(you)].row].also_entered_as));
        for &(round, at) in you.iter().flat_map(|&you| &self.entrants[index(you)].boards) {
            let board = &self.rounds[round].boards[at];
            shown.extend(board.entrants.0.into_iter().flatten());
            rounds[round].boards.push(board.clone());
        }
        let mut rows: Vec<usize> = shown.into_iter().map(|entrant| self.entrants[index(entrant)].row).collect();
        rows.sort_unstable();
        rows.dedup();
        let rows = rows.into_iter().map(|row| &self.standings[row]);
        let entrants =
            rows.map(|row| self.named(row_for(row, organiser || you == Some(row.entrant)), viewer)).collect();
        TournamentView { you, organiser, brief: true, entrants, rounds, ..self.outline.clone() }
    }

    fn named(&self, row: EntrantView, viewer: Viewer) -> EntrantView {
        match self.names.get(&row.entrant) {
            Some((class, name)) if [Viewer::Organiser, Viewer::Pupil(*class)].contains(&viewer) => {
                EntrantView { name: name.clone(), ..row }
            }
            _ => row,
        }
    }
}

/// A name with a school would tell any onlooker where to find a child, so the school is as private as the code.
fn row_for(row: &EntrantView, is_trusted: bool) -> EntrantView {
    if is_trusted {
        row.clone()
    } else {
        EntrantView { code: None, school: None, also_entered_as: None, ..row.clone() }
    }
}
