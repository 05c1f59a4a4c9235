//! What travels between a Mangala server and its clients. `docs/clients/protocol.md` is the manual.
//!
//! Ids are opaque strings. Readers ignore fields that they don't know, so fields may be added but never changed.

mod board;
mod class;
mod class_list;
mod client;
mod coach;
mod device;
mod error;
mod exercise;
mod game;
mod me;
mod my_data;
mod progress;
mod push;
mod rating;
mod request_id;
mod room;
mod safety;
mod server;
mod tournament;
mod typescript;

pub use board::{BoardView, MoveView, PositionView, Steps};
pub use class::{
    CardView, ClassBoard, ClassChange, ClassLink, ClassSettings, ClassTournament, ClassView, Classmate, GridRow,
    Homework, HomeworkDone, Membership, MyClass, MyHomework, NewPupil, PupilEdit, PupilView, Season, SeasonResult,
    SeasonRow, SeasonTournament, Stuck, Task,
};
pub use class_list::{ClassList, ListFault, ListedPupil, SkippedRow};
pub use client::{ClientMessage, GamePly, Phrase};
pub use coach::{Analysis, Attempt, DebriefView, IdeaView, PuzzleList, PuzzleSet, PuzzleStep, PuzzleView, ReasonView};
pub use device::{DeviceChange, DeviceView, SavedPlayer, TokenOwner, TokenQuery};
pub use error::{ErrorCode, Refusal};
pub use exercise::{ExerciseList, ExerciseOption, ExerciseSet, ExerciseStep, ExerciseView, OptionResult};
pub use game::{GameRecord, GameResult, GameSummary, Person, Reason, Replay};
pub use me::{Me, MyRoom, Need, Opponent};
pub use my_data::{Account, HostAction, MyData, PlayedGame, RatingChange, SentReport, TournamentEntry};
pub use progress::{
    Learning, LessonRecord, Mistake, MistakeRecord, PracticeProgress, Progress, PuzzleProgress, PuzzleRecord,
    PuzzleTry, RungRecord, Standing, TryResult, Win,
};
pub use push::{CallCause, PushMessage};
pub use rating::{Leader, Leaderboard, Profile, RatedGame, RatedGames, RatingPoint, RatingView, Results};
pub use request_id::RequestId;
pub use room::{MatchView, PlayerView, RoomKind, RoomView, Status};
pub use safety::{
    ActionKind, AdminAction, AdminKey, AdminPlayer, AdminView, CauseCount, DayCounts, DesktopView, Health, NameKind,
    Operator, PastAction, ReportCause, ReportedPlayer, SavedBackup,
};
pub use server::{Lobby, QrCode, Searching, ServerMessage, Welcome};
pub use tournament::{
    BoardPairing, BoardProgress, BoardResult, EntrantStatus, EntrantView, Format, LineKind, ListedTournament,
    NewEntrant, OrganiserLink, RoundView, SchoolRules, SchoolView, ScoreLine, TieBreak, TournamentChange,
    TournamentSettings, TournamentStatus, TournamentSummary, TournamentView,
};
pub use typescript::declarations;

/// The version that `hello` must name.
pub const PROTOCOL: u32 = 1;
