//! A tournament as a pure state machine over a log of events. `services/tournaments` gives it a store, rooms and followers.
//!
//! A [`Draft`] decides: it turns a request into events or a refusal. [`Tournament::apply`] folds an event in.
//! Standings and status are never stored, so a corrected result corrects everything that follows from it.

mod draft;
mod entry;
mod event;
mod organise;
mod pupils;
mod results;
mod rounds;
mod schools;
mod scorecards;
mod standings;
mod stored;
#[cfg(test)]
mod tests;
mod view;

use std::collections::HashSet;

use mangala_engine::{BySeat, Seat};
use mangala_protocol::{BoardResult, Format, SchoolRules, TournamentSettings, TournamentStatus};

pub use draft::Draft;
pub use entry::clean_name;
pub use event::Event;
pub use view::{Viewer, Views};

use crate::model::ids::{ClassId, PersonalCode, PlayerId, PupilId, RoomCode, Token, TournamentCode};
use crate::model::room::{self, BadLog, NewRoom};

#[derive(Clone, Debug, PartialEq)]
pub struct Tournament {
    pub code: TournamentCode,
    /// How many events have been folded in.
    pub seq: u32,
    /// `None` before it is created and after it is deleted.
    key_hash: Option<String>,
    pub settings: TournamentSettings,
    /// Entrant 1 is first. Someone removed keeps their place.
    entrants: Vec<Entrant>,
    batches: HashSet<String>,
    rounds: Vec<Round>,
    ended_early: bool,
    /// Whether the standings follow FIDE's rules. They do, unless an earlier release started the first round.
    by_the_book: bool,
    school_rules: SchoolRules,
    /// The players of removed entrants, until they enter again.
    removed_players: HashSet<PlayerId>,
    /// Those that it was made from, if any.
    pub classes: Vec<ClassId>,
}

#[derive(Clone, Debug, PartialEq)]
struct Entrant {
    number: u32,
    name: String,
    code: PersonalCode,
    school: Option<String>,
    category: Option<String>,
    player: Option<PlayerId>,
    pupil: Option<PupilId>,
    /// They typed their own name.
    by_name: bool,
    /// Who they were by name, before their player used this entrant's personal code.
    entered_before_as: Option<u32>,
    withdrawn: bool,
    removed: bool,
    /// They were removed only when it was all over, which is no withdrawal.
    stayed_to_the_end: bool,
}

#[derive(Clone, Debug, PartialEq)]
struct Round {
    wooden: bool,
    /// In order of their numbers. A knockout skips the number of a board that nobody reached.
    boards: Vec<Board>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    pub number: u32,
    first: u32,
    /// `None` for a bye.
    second: Option<u32>,
    result: Option<BoardResult>,
    pub room: Option<RoomCode>,
}

impl Entrant {
    fn new(number: u32, name: String, code: PersonalCode, by_name: bool) -> Entrant {
        let (school, category, player, entered_before_as, withdrawn, removed, stayed_to_the_end) = Default::default();
        Entrant {
            number,
            name,
            code,
            school,
            category,
            player,
            pupil: None,
            by_name,
            entered_before_as,
            withdrawn,
            removed,
            stayed_to_the_end,
        }
    }

    fn is_active(&self) -> bool {
        !self.withdrawn && !self.removed
    }
}

impl Board {
    fn entrants(&self) -> BySeat<Option<u32>> {
        BySeat([Some(self.first), self.second])
    }

    fn seated(&self) -> impl Iterator<Item = (Seat, u32)> + use<> {
        Seat::BOTH.into_iter().zip(self.entrants().0.into_iter().flatten())
    }

    fn is_unfinished(&self) -> bool {
        self.second.is_some() && self.result.is_none()
    }

    fn winner(&self) -> Option<u32> {
        let Some(result) = self.result else { return self.second.is_none().then_some(self.first) };
        self.entrants()[results::winner(result)?]
    }
}

impl Tournament {
    /// A tournament before its first event.
    pub fn new(code: TournamentCode) -> Tournament {
        let settings = TournamentSettings {
            name: String::new(),
            format: Format::Swiss,
            variant: Default::default(),
            sets: 1,
            move_seconds: 0,
            rounds: None,
            open: false,
        };
        let (entrants, batches, rounds, school_rules, removed_players) = Default::default();
        Tournament {
            code,
            seq: 0,
            key_hash: None,
            settings,
            entrants,
            batches,
            rounds,
            ended_early: false,
            by_the_book: true,
            school_rules,
            removed_players,
            classes: Vec::new(),
        }
    }

    pub fn apply(&mut self, event: &Event) -> Result<(), BadLog> {
        let latest = self.round();
        match event.clone() {
            Event::Created { key_hash } => self.key_hash = Some(key_hash),
            Event::Configured(settings) => self.settings = settings.into(),
            Event::BatchAdded(batch) => drop(self.batches.insert(batch)),
            Event::Entered { entrant, .. } if index(entrant) != self.entrants.len() => {
                return Err(BadLog("an entrant out of order"));
            }
            Event::Entered { entrant, name, code, by_name } => {
                self.entrants.push(Entrant::new(entrant, name, code, by_name))
            }
            Event::Claimed { entrant, player } => self.apply_claim(entrant, player)?,
            Event::Released { entrant } => self.entrant_mut(entrant)?.player = None,
            Event::Renamed { entrant, name } => self.entrant_mut(entrant)?.name = name,
            Event::DetailsSet { entrant, school, category } => {
                let entrant = self.entrant_mut(entrant)?;
                (entrant.school, entrant.category) = (school, category);
            }
            Event::SchoolRulesSet { counted, keep_apart } => self.school_rules = SchoolRules { counted, keep_apart },
            Event::WithdrawnSet { entrant, withdrawn } => self.entrant_mut(entrant)?.withdrawn = withdrawn,
            Event::Removed { entrant } => self.apply_removal(entrant)?,
            Event::RoundStarted { wooden, by_the_book } => {
                if latest == 0 {
                    self.by_the_book = by_the_book;
                }
                self.rounds.push(Round { wooden, boards: Vec::new() })
            }
            Event::RoundCancelled => {
                self.rounds.pop();
                self.by_the_book |= self.rounds.is_empty();
            }
            Event::Paired { board: number, first, second } => {
                [first].into_iter().chain(second).try_for_each(|entrant| self.entrant_mut(entrant).map(drop))?;
                let boards = &mut self.rounds.last_mut().ok_or(BadLog("a board before any round"))?.boards;
                let board = Board { number, first, second, result: None, room: None };
                match boards.binary_search_by_key(&number, |board| board.number) {
                    Ok(at) => boards[at] = board,
                    Err(at) => boards.insert(at, board),
                }
            }
            Event::RoomOpened { board, room } => self.board_mut(latest, board)?.room = Some(room),
            Event::MatchEnded { board, sets } => {
                self.board_mut(latest, board)?.result = Some(BoardResult::Played { sets })
            }
            Event::ResultSet { round, board, result } => {
                let board = self.board_mut(round, board)?;
                // Only a match that was played to its end is worth a link.
                let corrected = board.result.is_some() && result.is_some();
                (board.result, board.room) = (result.map(Into::into), board.room.take().filter(|_| corrected));
            }
            Event::MadeForClasses(classes) => self.classes = classes,
            Event::PupilSet { entrant, pupil } => self.entrant_mut(entrant)?.pupil = Some(pupil),
            Event::EndedEarly(ended) => self.ended_early = ended,
            Event::Deleted => *self = Tournament { seq: self.seq, ..Tournament::new(self.code.clone()) },
        }
        self.seq += 1;
        Ok(())
    }

    /// Names are stored beside the log. They may be read ahead of it, so an unknown entrant is no fault.
    pub fn learn_name(&mut self, entrant: u32, name: String) {
        if let Ok(entrant) = self.entrant_mut(entrant) {
            entrant.name = name;
        }
    }

    pub fn exists(&self) -> bool {
        self.key_hash.is_some()
    }

    pub fn is_opened_by(&self, key: &Token) -> bool {
        self.key_hash == Some(key.hash())
    }

    /// The number of the latest round; 0 before the first.
    pub fn round(&self) -> u32 {
        self.rounds.len() as u32
    }

    pub fn entrant_of(&self, player: PlayerId) -> Option<u32> {
        self.entrants.iter().find(|entrant| entrant.player == Some(player)).map(|entrant| entrant.number)
    }

    /// The boards that await a result. All are in the latest round.
    pub fn unfinished(&self) -> impl Iterator<Item = &Board> {
        self.latest_boards().iter().filter(|board| board.is_unfinished())
    }

    /// Who may sit at a board. The seat of an entrant whom nobody has claimed is empty.
    pub fn players(&self, board: &Board) -> BySeat<Option<PlayerId>> {
        BySeat::from_fn(|seat| self.entrant(board.entrants()[seat]?)?.player)
    }

    /// The first events of the room of a board of the latest round.
    pub fn opening(&self, board: u32) -> Option<Vec<room::Event>> {
        let TournamentSettings { format, variant, sets, move_seconds, .. } = self.settings;
        let players = self.players(self.board(self.round(), board)?);
        let format = room::MatchFormat { sets: sets.into(), decisive: format == Format::Knockout };
        Some(
            NewRoom::Board { players, move_ms: move_seconds * 1000, format, is_for_class: !self.classes.is_empty() }
                .events(variant),
        )
    }

    fn apply_claim(&mut self, entrant: u32, player: PlayerId) -> Result<(), BadLog> {
        let earlier = self.entrants.iter_mut().find(|other| other.player == Some(player));
        let by_name = earlier.and_then(|earlier| {
            earlier.player = None;
            earlier.by_name.then_some(earlier.number)
        });
        self.removed_players.remove(&player);
        let entrant = self.entrant_mut(entrant)?;
        entrant.player = Some(player).filter(|&player| player != PlayerId::NOBODY);
        entrant.entered_before_as = by_name.or(entrant.entered_before_as);
        Ok(())
    }

    fn apply_removal(&mut self, number: u32) -> Result<(), BadLog> {
        // Only a round robin's standings ask who has left.
        let is_over = self.settings.format == Format::RoundRobin && self.status() == TournamentStatus::Finished;
        let entrant = self.entrant_mut(number)?;
        (entrant.name, entrant.school, entrant.category) = Default::default();
        (entrant.removed, entrant.stayed_to_the_end) = (true, is_over);
        let player = entrant.player.take();
        self.removed_players.extend(player);
        Ok(())
    }

    fn latest_boards(&self) -> &[Board] {
        self.rounds.last().map_or(&[], |round| &round.boards)
    }

    fn boards(&self) -> impl Iterator<Item = &Board> {
        self.rounds.iter().flat_map(|round| &round.boards)
    }

    fn entrant(&self, number: u32) -> Option<&Entrant> {
        self.entrants.get(index(number))
    }

    fn is_active(&self, number: u32) -> bool {
        self.entrant(number).is_some_and(Entrant::is_active)
    }

    fn board(&self, round: u32, number: u32) -> Option<&Board> {
        self.rounds.get(index(round))?.boards.iter().find(|board| board.number == number)
    }

    fn entrant_mut(&mut self, number: u32) -> Result<&mut Entrant, BadLog> {
        self.entrants.get_mut(index(number)).ok_or(BadLog("an entrant who never entered"))
    }

    fn board_mut(&mut self, round: u32, number: u32) -> Result<&mut Board, BadLog> {
        let boards = self.rounds.get_mut(index(round)).map(|round| &mut round.boards);
        let board = boards.and_then(|boards| boards.iter_mut().find(|board| board.number == number));
        board.ok_or(BadLog("a board that was never paired"))
    }
}

/// Where the thing with this number is kept. Numbers count from 1, so 0 is nowhere.
fn index(number: u32) -> usize {
    (number as usize).wrapping_sub(1)
}
