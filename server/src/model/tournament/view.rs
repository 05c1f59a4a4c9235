//! What followers see. It is worked out once for each state, however many they are.

use std::collections::HashMap;

use mangala_protocol::{BoardPairing, BoardProgress, EntrantStatus, EntrantView, RoundView, TournamentView};

use super::{Board, Round, Tournament, index};
use crate::model::ids::{PersonalCode, PlayerId, RoomCode};

pub struct Views {
    /// With no entrants and no rounds.
    outline: TournamentView,
    standings: Vec<EntrantView>,
    rounds: Vec<RoundView>,
    /// In order of entry.
    entrants: Vec<EntrantIndex>,
    players: HashMap<PlayerId, u32>,
}

/// Where one entrant's row and boards are.
struct EntrantIndex {
    code: PersonalCode,
    row: usize,
    /// Indexes of a round and a board.
    boards: Vec<(usize, usize)>,
}

impl Views {
    pub fn new(tournament: &Tournament, progress: impl Fn(&RoomCode) -> BoardProgress) -> Views {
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
        let codes = tournament.entrants.iter().map(|entrant| entrant.code.clone());
        let mut entrants: Vec<_> = codes.map(|code| EntrantIndex { code, row: 0, boards: Vec::new() }).collect();
        standings.iter().enumerate().for_each(|(row, view)| entrants[index(view.entrant)].row = row);
        for (round, Round { boards, .. }) in tournament.rounds.iter().enumerate() {
            for (at, board) in boards.iter().enumerate() {
                board.seated().for_each(|(_, entrant)| entrants[index(entrant)].boards.push((round, at)));
            }
        }
        let outline = TournamentView {
            you: None,
            tournament: tournament.code.to_string(),
            organiser: false,
            brief: false,
            settings: tournament.settings.clone(),
            status: tournament.status(),
            can_enter: tournament.admits_anyone().is_ok(),
            entered: tournament.entered() as u32,
            planned_rounds: tournament.planned_rounds(),
            entrants: Vec::new(),
            rounds: Vec::new(),
        };
        let rounds = (1..).zip(&tournament.rounds).map(round).collect();
        let players =
            tournament.entrants.iter().filter_map(|entrant| Some((entrant.player?, entrant.number))).collect();
        Views { outline, standings, rounds, entrants, players }
    }

    pub fn entrant_of(&self, player: PlayerId) -> Option<u32> {
        self.players.get(&player).copied()
    }

    /// Everything, as someone who is no entrant sees it.
    pub fn whole(&self, organiser: bool) -> TournamentView {
        let entrants = self.standings.iter().map(|row| self.row(row, organiser)).collect();
        TournamentView { organiser, entrants, rounds: self.rounds.clone(), ..self.outline.clone() }
    }

    /// An entrant's own boards, and the rows of those who sit at them.
    pub fn brief(&self, you: Option<u32>, organiser: bool) -> TournamentView {
        let empty = |round: &RoundView| RoundView { boards: Vec::new(), ..*round };
        let mut rounds: Vec<RoundView> = self.rounds.iter().map(empty).collect();
        let mut shown = Vec::from_iter(you);
        for &(round, at) in you.iter().flat_map(|&you| &self.entrants[index(you)].boards) {
            let board = &self.rounds[round].boards[at];
            shown.extend(board.entrants.0.into_iter().flatten());
            rounds[round].boards.push(board.clone());
        }
        let mut rows: Vec<usize> = shown.into_iter().map(|entrant| self.entrants[index(entrant)].row).collect();
        rows.sort_unstable();
        rows.dedup();
        let rows = rows.into_iter().map(|row| &self.standings[row]);
        let entrants = rows.map(|row| self.row(row, organiser || you == Some(row.entrant))).collect();
        TournamentView { you, organiser, brief: true, entrants, rounds, ..self.outline.clone() }
    }

    fn row(&self, row: &EntrantView, with_code: bool) -> EntrantView {
        let with_code = with_code && row.status != EntrantStatus::Removed;
        EntrantView { code: with_code.then(|| self.entrants[index(row.entrant)].code.to_string()), ..row.clone() }
    }
}
