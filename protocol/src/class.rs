//! Classes. `docs/clients/classes.md` is the manual. Times are milliseconds since 1970.

use mangala_engine::{BySeat, Rung, Variant};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Status, TournamentStatus};

/// The two halves of a teacher's private link.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ClassLink {
    pub class: String,
    pub key: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ClassSettings {
    /// 1 to 80 characters.
    pub name: String,
    /// The rule set of its pairings, its homework and its grid.
    pub variant: Variant,
    /// Whether its pupils may play strangers.
    pub strangers: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct NewPupil {
    /// 1 to 60 characters. Two may be the same.
    pub name: String,
    /// Up to 40 characters that only the teacher sees, such as a school number.
    #[serde(default)]
    pub detail: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct PupilEdit {
    pub pupil: String,
    pub name: String,
    pub detail: String,
    /// Someone who has left keeps their past results, but their card opens nothing.
    pub left: bool,
}

/// What a teacher can do. Sending one twice does no harm.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum ClassChange {
    Configure {
        settings: ClassSettings,
    },
    /// Makes all of these changes or none. A message is at most 16 KiB, so send a long list 50 at a time.
    ChangePupils {
        add: Vec<NewPupil>,
        edit: Vec<PupilEdit>,
        /// Any random text of up to 64 bytes. Pupils whose batch was already added are not added again.
        batch: String,
    },
    /// Gives the pupil a new card, if `code` is still theirs, and signs out every device that used the old one.
    ReplaceCard {
        pupil: String,
        code: String,
    },
    /// Erases the pupil, their name in the class's tournaments, and the identity that the class made for them.
    DeletePupil {
        pupil: String,
    },
    /// `homework` is any random text of up to 64 bytes. Homework that has it already is replaced.
    SetHomework {
        homework: String,
        task: Task,
        due_at: i64,
    },
    DeleteHomework {
        homework: String,
    },
    /// Puts those who are here and not in a game at boards, and calls off the boards that never started.
    PairEveryone {
        /// Pupils to leave out.
        except: Vec<String>,
    },
    /// Enters the pupils who have come since the tournament was made.
    EnterTournament {
        tournament: String,
    },
    /// The old link stops working. The client chooses the key, 32 random hexadecimal digits, and saves it first.
    ReplaceKey {
        key: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Task {
    Lessons {
        lessons: Vec<String>,
    },
    /// 1 to 100, solved after the homework was set.
    Puzzles {
        count: u32,
    },
    /// A win against this rung or a higher one.
    Rung {
        rung: Rung,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Homework {
    pub homework: String,
    pub task: Task,
    pub set_at: i64,
    pub due_at: i64,
}

/// How far one pupil is with one homework. It is finished when `done` reaches `of`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct HomeworkDone {
    pub done: u32,
    pub of: u32,
    /// It was finished after its date.
    pub late: bool,
}

/// A class as its teacher sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ClassView {
    pub class: String,
    pub settings: ClassSettings,
    /// When it will be removed, unless its link is opened before then.
    pub removed_at: i64,
    /// In the order in which they were added.
    pub pupils: Vec<PupilView>,
    /// By date.
    pub homework: Vec<Homework>,
    /// The latest pairing, and older boards that are still being played.
    pub boards: Vec<ClassBoard>,
    /// Newest first. The class's key is also their organiser's key.
    pub tournaments: Vec<ClassTournament>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct PupilView {
    pub pupil: String,
    pub name: String,
    pub detail: String,
    /// What outsiders call them in the class's tournaments.
    pub alias: String,
    /// The code on their card, such as `k7m2p9-rt4bx3`.
    pub code: String,
    pub left: bool,
    /// They have the site open now.
    pub here: bool,
    /// `null` until their card has been used.
    pub seen_at: Option<i64>,
    /// They have said that a player of their own is them.
    pub own_player: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ClassBoard {
    /// Anyone may `join` it to watch.
    pub room: String,
    pub pupils: BySeat<String>,
    pub status: Status,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ClassTournament {
    pub tournament: String,
    pub name: String,
    pub created_at: i64,
}

/// One pupil's line of the grid, in the class's rule set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct GridRow {
    pub pupil: String,
    pub lessons: Vec<String>,
    /// The highest that has been beaten.
    pub rung: Option<Rung>,
    /// Those that the server has checked.
    pub puzzles: u32,
    pub puzzle_level: u8,
    /// In the order of the class's homework.
    pub homework: Vec<HomeworkDone>,
    pub stuck: Vec<Stuck>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "on", rename_all = "snake_case")]
pub enum Stuck {
    /// They have answered wrongly several times, and not finished it.
    Lesson { lesson: String, misses: u32 },
    /// They have lost to their next rung several times.
    Rung { rung: Rung, losses: u32 },
    /// Most of their latest puzzles went wrong at the first try.
    Puzzles { missed: u32, of: u32 },
}

/// The class's tournaments, added up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Season {
    /// Those that have started, oldest first.
    pub tournaments: Vec<SeasonTournament>,
    /// Best first. Only pupils who played in one of them.
    pub rows: Vec<SeasonRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct SeasonTournament {
    #[serde(flatten)]
    pub summary: ClassTournament,
    pub status: TournamentStatus,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct SeasonRow {
    pub pupil: String,
    /// Shared by those with the same points.
    pub rank: u32,
    pub points: f64,
    /// In the order of the tournaments; `null` for one that they weren't in.
    pub results: Vec<Option<SeasonResult>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct SeasonResult {
    pub rank: Option<u32>,
    pub points: f64,
}

/// Whose a card is, as someone who holds it is told.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct CardView {
    pub class_name: String,
    pub name: String,
    /// The id of the player whom it opens.
    pub player: String,
    /// Whether the sender could say, with `link_card`, that their own player is this pupil.
    pub can_link: bool,
}

/// That a player is a pupil.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Membership {
    pub class_name: String,
    pub name: String,
    /// Whether they may play strangers.
    pub strangers: bool,
    /// This socket was opened by their card, and so has only their life in the class.
    pub by_card: bool,
    /// The player is their own, linked to the card, and not the one that the class made.
    pub own_player: bool,
}

/// A class as one of its pupils sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct MyClass {
    pub variant: Variant,
    /// By date. Homework is listed until two weeks after it.
    pub homework: Vec<MyHomework>,
    pub classmates: Vec<Classmate>,
    /// Newest first.
    pub tournaments: Vec<ClassTournament>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct MyHomework {
    #[serde(flatten)]
    pub homework: Homework,
    #[serde(flatten)]
    pub done: HomeworkDone,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Classmate {
    /// The id to `challenge`.
    pub player: String,
    pub name: String,
    pub here: bool,
}
