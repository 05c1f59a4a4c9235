//! Tournaments. `docs/clients/tournaments.md` is the manual.
//!
//! There are three secrets. The tournament's **code**, such as `k7m2-9rt4`, is its id, and lets anyone see it and
//! enter. An entrant's **personal code**, such as `b3cd5-x8wq2`, makes a player that entrant. The organiser's **key**
//! is the only thing that can change it. Codes are read in either case, with or without hyphens and spaces.
//!
//! Rooms carry neither the code nor entrants' names: a page finds its room among the boards, and names the seats.

use mangala_engine::{BySeat, Variant};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    /// Up to 1,000 entrants.
    Swiss,
    /// Up to 40 entrants.
    RoundRobin,
    /// Up to 1,000 entrants.
    Knockout,
}

/// What the organiser chooses. `format`, `variant` and `sets` are fixed once the first round has started.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct TournamentSettings {
    /// 1 to 80 characters.
    pub name: String,
    pub format: Format,
    pub variant: Variant,
    /// Of each match: 1, 3 or 5.
    pub sets: u8,
    /// The move clock.
    pub move_seconds: u32,
    /// Of a Swiss, 1 to 15; `null` for as many as it takes to find one winner.
    pub rounds: Option<u32>,
    /// Whether anyone with the tournament's code may enter. Personal codes always work.
    pub open: bool,
}

/// What an organiser can do. Sending one twice does no harm. `round`, `board` and `entrant` count from 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum TournamentChange {
    /// `wrong_status` if it changes what is fixed, or asks for fewer rounds than have started.
    Configure {
        settings: TournamentSettings,
    },
    /// Adds all of the names or none. A message is at most 16 KiB, so send a long list 50 names at a time.
    ///
    /// A late entrant takes the place of a bye in the round being played, or meets another who is late, or else
    /// starts with the next round.
    /// A knockout takes them only in place of its first round's byes, and then says `entry_closed`.
    AddEntrants {
        /// 1 to 60 characters each. Two may be the same.
        names: Vec<String>,
        /// Any random text of up to 64 bytes. A batch that was already added is not added again.
        batch: String,
    },
    /// As `add_entrants`, with each one's school and category.
    Enrol {
        entrants: Vec<NewEntrant>,
        batch: String,
    },
    Rename {
        entrant: u32,
        name: String,
    },
    /// Replaces both. One that is left out or blank is none.
    SetDetails {
        entrant: u32,
        #[ts(optional)]
        school: Option<String>,
        #[ts(optional)]
        category: Option<String>,
    },
    SetSchoolRules {
        rules: SchoolRules,
    },
    /// A withdrawn entrant forfeits an unfinished match, keeps their points, and is not paired until they return.
    SetWithdrawn {
        entrant: u32,
        withdrawn: bool,
    },
    /// As a withdrawal, but for good: the name, the personal code and the place in the standings go too.
    Remove {
        entrant: u32,
    },
    /// Pairs the next round. Refused with `round_unfinished`, `too_few_entrants` or `tournament_over`.
    StartRound {
        round: u32,
        /// Played on wooden boards: no rooms are opened, and the organiser enters every result.
        #[ts(optional)]
        wooden: Option<bool>,
    },
    /// Takes back the latest round, results and all.
    CancelRound {
        round: u32,
    },
    /// Enters or corrects a result, in any round, and stops the board's online match. `null`, in the latest round
    /// only, takes a result back, to be played again in a new room.
    /// Refused with `bad_result`, `needs_winner` or `round_closed`.
    SetResult {
        round: u32,
        board: u32,
        result: Option<BoardResult>,
    },
    /// As `set_result`, but `stale` unless these two sit at that board, in this order.
    SetMatchResult {
        round: u32,
        board: u32,
        entrants: BySeat<u32>,
        result: Option<BoardResult>,
    },
    /// Ends the tournament early, between rounds, or takes that back. After its last round it ends by itself.
    SetFinished {
        finished: bool,
    },
    /// Erases the tournament and every name in it. Followers get `tournament_deleted`.
    Delete,
}

/// Schools, and categories, that differ only in case are the same.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct NewEntrant {
    pub name: String,
    /// Up to 60 characters.
    #[ts(optional)]
    pub school: Option<String>,
    /// Up to 30 characters.
    #[ts(optional)]
    pub category: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct SchoolRules {
    /// How many of a school's best entrants make its score: 1 to 10.
    pub counted: u32,
    /// Whether a Swiss keeps schoolmates apart, where the scores allow.
    pub keep_apart: bool,
}

impl Default for SchoolRules {
    fn default() -> SchoolRules {
        SchoolRules { counted: 3, keep_apart: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum BoardResult {
    /// A set scores 1, ½ or 0. A match that was cut short may have fewer sets than were planned.
    Played { sets: BySeat<f64> },
    /// One side, or both, didn't play. Whoever did come wins.
    Forfeit { absent: BySeat<bool> },
}

/// The whole state of a tournament. A later frame replaces an earlier one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct TournamentView {
    /// The receiver's `entrant`, if they are one.
    pub you: Option<u32>,
    /// Set if the receiver was an entrant, and the organiser removed them.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub removed: Option<bool>,
    /// The code.
    pub tournament: String,
    /// Whether this socket follows with the key.
    pub organiser: bool,
    /// Whether `entrants` and each round's `boards` hold only the receiver, their opponents and their own boards.
    pub brief: bool,
    /// Whether it was made from classes, whose keys are its organiser's keys.
    pub for_classes: bool,
    pub settings: TournamentSettings,
    pub status: TournamentStatus,
    /// Whether `enter_tournament` would take a new name now.
    pub can_enter: bool,
    /// How many entrants there are, not counting those removed.
    pub entered: u32,
    /// How many rounds there will be in all, if nobody else comes or goes.
    pub planned_rounds: u32,
    /// In a knockout that has begun, the round that is its final, whether or not it gets that far.
    pub final_round: Option<u32>,
    /// Whether `set_finished` ended it, and so can take that back.
    pub ended_early: bool,
    /// False if it was started by a release whose standings ignored unplayed rounds. It keeps those rules.
    pub by_the_book: bool,
    /// What parts entrants on the same points, in order.
    pub tie_breaks: Vec<TieBreak>,
    pub school_rules: SchoolRules,
    /// The schools' standings over all entrants, and then in each category; best first. Empty in a brief view.
    pub schools: Vec<SchoolView>,
    /// The standings, best first.
    pub entrants: Vec<EntrantView>,
    /// Every round that has started; the last is the current one.
    pub rounds: Vec<RoundView>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TournamentStatus {
    /// Before the first round.
    Entering,
    /// A board of the current round has no result yet.
    Playing,
    /// The organiser can start the next round.
    BetweenRounds,
    Finished,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct EntrantView {
    /// Their number, in order of entry. It never changes, and tells two of one name apart.
    pub entrant: u32,
    /// Empty for someone removed.
    pub name: String,
    pub status: EntrantStatus,
    /// Whether a player has entered as them, so that they can play online.
    pub claimed: bool,
    /// The personal code: for the organiser, and in a brief view for the entrant themselves.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub code: Option<String>,
    /// A pupil of one of the tournament's classes. They have no personal code, and are renamed in their class.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub pupil: bool,
    /// Given to the same receivers as `code`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub school: Option<String>,
    /// An entrant whom this one's player entered by name before using a personal code, and whom nobody plays as now.
    /// The two may be one pupil. Given to the same receivers as `code`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub also_entered_as: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub category: Option<String>,
    /// Shared by those whom no tie-break parts. `null` for someone removed, and for one who left a round robin with
    /// under half their games played.
    pub rank: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub category_rank: Option<u32>,
    /// A match scores 1, ½ or 0. A bye scores 1, except in a round robin.
    pub points: f64,
    /// In a round robin, the points from games among those level on points, if they have all met. A further number is
    /// the same among those whom the last one left level.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub direct_encounter: Option<Vec<f64>>,
    /// This and `sonneborn_berger` are 0 unless they are among the `tie_breaks`.
    pub buchholz: f64,
    pub sonneborn_berger: f64,
    /// Sets won. A drawn one counts half, and a win without play the fewest that win a match.
    pub sets: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum EntrantStatus {
    Active,
    Withdrawn,
    /// Out of a knockout.
    Eliminated,
    /// Listed, last, only because a board names them.
    Removed,
}

/// Each is a field of `EntrantView`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TieBreak {
    DirectEncounter,
    Buchholz,
    SonnebornBerger,
    Sets,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct SchoolView {
    pub school: String,
    /// `null` in the standings over all entrants.
    pub category: Option<String>,
    /// By points, then by the rank of the best entrant, of the next, and so on.
    pub rank: u32,
    pub points: f64,
    /// How many entrants' points those are.
    pub counted: u32,
}

/// What one round gave an entrant. Buchholz is the sum of `weight`, and Sonneborn-Berger that of `weight` × `points`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ScoreLine {
    /// `null` for a game of a round robin that a withdrawal forfeited before it was paired.
    pub round: Option<u32>,
    pub kind: LineKind,
    pub opponent: Option<u32>,
    pub points: f64,
    pub sets: f64,
    /// The score that the opponent counts with, or the dummy who stands for one in an unplayed round.
    pub weight: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum LineKind {
    Played,
    Forfeit,
    Bye,
    /// They had not entered yet, or had withdrawn or gone out.
    Unpaired,
    Unfinished,
    /// One of the two left a round robin with under half their games played.
    Annulled,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct RoundView {
    pub round: u32,
    pub wooden: bool,
    pub boards: Vec<BoardPairing>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct BoardPairing {
    /// In a knockout, the winners of boards 1 and 2 meet at the next round's board 1, and so on.
    pub board: u32,
    /// By their seats in the room. Seat 0 opens the first set. Seat 1 is `null` for a bye.
    pub entrants: BySeat<Option<u32>>,
    /// `null` for a bye, and until there is one.
    pub result: Option<BoardResult>,
    /// Where the match is played online, or was played to its end. While `result` is `null`, its entrants `join` it.
    pub room: Option<String>,
    /// How the online match stands, until it has a result.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub progress: Option<BoardProgress>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct BoardProgress {
    /// Who has opened the room, at any time.
    pub arrived: BySeat<bool>,
    /// Who has it open now; both, once the match has started. Anyone else may be a no-show.
    pub here: BySeat<bool>,
    /// The match starts, and a clock first runs, when both are there at once.
    pub started: bool,
    pub sets: BySeat<f64>,
}

/// A tournament that the player is in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct TournamentSummary {
    pub tournament: String,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct OrganiserLink {
    pub tournament: String,
    pub key: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ListedTournament {
    pub tournament: String,
    pub name: String,
    /// Whether it is listed for its key, or else because the player has entered it.
    pub organiser: bool,
    pub created_at: i64,
    pub status: TournamentStatus,
}
