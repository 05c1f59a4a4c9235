//! What a client may say. It states only its choices; the server works out the rest.

use mangala_engine::{Level, Rung, Seat, Variant};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    ClassChange, ClassLink, ClassSettings, OrganiserLink, PuzzleTry, ReportCause, TournamentChange, TournamentSettings,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ClientMessage {
    Hello {
        protocol: i64,
        #[ts(optional)]
        token: Option<String>,
        #[ts(optional)]
        name: Option<String>,
        /// The language of a new player's generated name, such as `tr`.
        #[ts(optional)]
        language: Option<String>,
    },
    /// Answered by `renamed`.
    Rename {
        name: String,
    },
    /// Answered by `identity_deleted`. Every socket of the player then closes.
    DeleteIdentity,
    CreateRoom {
        variant: Variant,
        #[ts(optional)]
        previews: Option<bool>,
        /// 1, 3 or 5. More than one makes the room a match.
        #[ts(optional)]
        sets: Option<i64>,
        /// The move clock, in place of the server's.
        #[ts(optional)]
        move_seconds: Option<i64>,
    },
    Join {
        room: String,
    },
    Seek {
        variant: Variant,
    },
    CancelSeek,
    PlayBot {
        variant: Variant,
        level: Level,
        /// Try again from a finished game's position, as the side to move there.
        #[ts(optional)]
        from: Option<GamePly>,
    },
    /// Two people on one device: the sender holds both seats.
    PlayLocal {
        variant: Variant,
    },
    Move {
        room: String,
        round: i64,
        ply: i64,
        pit: i64,
    },
    Resign {
        room: String,
        round: i64,
    },
    Rematch {
        room: String,
        round: i64,
        agree: bool,
    },
    /// Against a bot or on one device: opens the next round just before the sender's last move.
    TakeBack {
        room: String,
        round: i64,
    },
    /// The host of an invite room turns move previews on or off, for both players.
    SetPreviews {
        room: String,
        on: bool,
    },
    /// The host of an invite room changes what `create_room` chose, until the game starts.
    SetTerms {
        room: String,
        sets: i64,
        move_seconds: i64,
    },
    /// Answered by `said`, to everyone in the room.
    Say {
        room: String,
        phrase: Phrase,
    },
    Leave {
        room: String,
    },
    /// Answered by `games`, newest first.
    MyGames {
        /// The `next` of the previous answer.
        #[ts(optional)]
        before: Option<String>,
    },
    /// Answered by `review`, again and again until nothing is `left`.
    Review {
        game: String,
    },
    /// Answered by `analysis`, again and again until it is `done`.
    Analyse {
        variant: Variant,
        /// Position text; by default the start.
        #[ts(optional)]
        position: Option<String>,
        /// The seat that the answer gives to the side to move; by default 0.
        #[ts(optional)]
        turn: Option<Seat>,
    },
    /// Against a bot. Answered by `hint`, and then by another that has the advice.
    Hint {
        room: String,
        round: i64,
        ply: i64,
    },
    /// Answered by `tournament_created`.
    CreateTournament {
        settings: TournamentSettings,
    },
    /// Answered by `tournament`, now and after every change. Sent again, it replaces `key` and `brief`.
    FollowTournament {
        tournament: String,
        /// The organiser's, to see the personal codes.
        #[ts(optional)]
        key: Option<String>,
        /// Only what concerns the sender: enough for a pupil's screen, and small however large the tournament.
        #[ts(optional)]
        brief: Option<bool>,
    },
    /// Answered by `tournament_left`. An entrant stays one.
    LeaveTournament {
        tournament: String,
    },
    /// Answered by `entered`. A personal code makes the sender that entrant, in place of any earlier device.
    /// The tournament's code needs a `name`, unless the sender has entered already, and else gets `name_required`.
    EnterTournament {
        code: String,
        #[ts(optional)]
        name: Option<String>,
    },
    /// Answered by `organised`, which comes after the new `tournament` if this socket follows it.
    Organise {
        tournament: String,
        key: String,
        change: TournamentChange,
    },
    /// Answered by `tournaments`: the latest 20 that the sender has entered, newest first.
    MyTournaments,
    /// Answered by `tournament_list`: those of `my_tournaments`, and those that the first 20 links open; newest first.
    ListTournaments {
        organised: Vec<OrganiserLink>,
    },
    /// Answered by `entrant_released`. The sender is no longer an entrant, and can enter as another. The entrant stays,
    /// and so does their personal code.
    ReleaseEntrant {
        tournament: String,
        entrant: u32,
    },
    /// Answered by `scorecard`: how an entrant's points and tie-breaks add up.
    Scorecard {
        tournament: String,
        entrant: u32,
    },
    Ping,
    /// Answered by `me`, now and after every change.
    FollowMe,
    /// Answered by `opponents`: the latest ten, newest first.
    MyOpponents,
    /// As `seek`, but the search goes on after `no_opponent`.
    KeepSeeking {
        variant: Variant,
    },
    /// An invite whose other seat only that player can take.
    Challenge {
        player: String,
        variant: Variant,
        #[ts(optional)]
        sets: Option<i64>,
        #[ts(optional)]
        move_seconds: Option<i64>,
    },
    /// The host withdraws a waiting room, or the challenged player declines. Answered by `room_cancelled`.
    CancelRoom {
        room: String,
    },
    /// An invite with 1, 3 or 7 days for each move.
    CreateSlowRoom {
        variant: Variant,
        days: i64,
    },
    /// The host makes a waiting invite a slow one, of single games. `set_terms` makes it a quick one again.
    SetDays {
        room: String,
        days: i64,
    },
    /// Calls off a game from the queue before both have moved.
    Abort {
        room: String,
        round: i64,
    },
    /// Wins a match whose other player has lost the latest set on time, and is offline.
    Claim {
        room: String,
        round: i64,
    },
    /// As `rename`, but strangers are given the alias in its place.
    SetPrivateName {
        name: String,
    },
    /// Makes the alias the player's only name. Answered by `renamed`.
    ClearName,
    /// Answered by `renamed`.
    DrawAlias {
        /// Such as `tr`.
        language: String,
    },
    /// Answered by `blocked`. The other player isn't told.
    Block {
        player: String,
        on: bool,
    },
    /// Answered by `blocks`, newest first.
    MyBlocks,
    /// Tells the site's host. Answered by `reported`.
    Report {
        player: String,
        cause: ReportCause,
    },
    /// Answered by `token_replaced`. The old token is unknown from then on, and the player's other sockets close.
    ReplaceToken {
        /// The new one, from a client that saves it first in case the answer is lost: 32 random hexadecimal digits.
        #[ts(optional)]
        token: Option<String>,
    },
    /// Answered by `transfer_code`. The player's earlier code stops working.
    CreateTransferCode,
    /// Answered by `transferred`, once for each code. The socket stays the player that it was.
    UseTransferCode {
        code: String,
    },
    /// Answered by `my_data`, a part at a time.
    DownloadMyData {
        /// The last part's `next`.
        #[ts(optional)]
        before: Option<String>,
    },
    /// Answered by `push_key`.
    PushKey,
    /// A browser's Web Push subscription, with its keys in base64url. Answered by `push_subscribed`.
    SubscribePush {
        endpoint: String,
        p256dh: String,
        auth: String,
        /// Comes back in each message, such as `tr`.
        language: String,
    },
    /// Answered by `push_unsubscribed`.
    UnsubscribePush {
        endpoint: String,
    },
    /// Whether this socket's page is in view. Nothing is pushed to a player who is looking. Answered by `looking`.
    SetLooking {
        looking: bool,
    },
    /// As `play_bot`, against a rung of the ladder.
    PlayRung {
        variant: Variant,
        rung: Rung,
        #[ts(optional)]
        from: Option<GamePly>,
    },
    /// Answered by `progress`.
    GetProgress {
        variant: Variant,
    },
    /// The end of a lesson, or a wrong move in it. Answered by `lesson_noted`.
    TryLesson {
        lesson: String,
        finished: bool,
    },
    /// Answered by `tried`.
    TryPuzzle(PuzzleTry),
    /// Answered by `practice`.
    GetPractice {
        variant: Variant,
    },
    /// As `try_puzzle`, for one of the player's own mistakes.
    TryPractice(PuzzleTry),
    /// What a browser noted by itself. Answered by `progress_imported`.
    ImportProgress {
        lessons: Vec<String>,
        puzzles: Vec<String>,
    },
    /// Answered by `class_created`.
    CreateClass {
        settings: ClassSettings,
    },
    /// Answered by `class`.
    GetClass(ClassLink),
    /// Answered by `class`.
    ChangeClass {
        class: String,
        key: String,
        change: ClassChange,
    },
    /// Answered by `grid`.
    GetGrid(ClassLink),
    /// Answered by `season`.
    GetSeason {
        class: String,
        key: String,
        /// Leaves out the tournaments that were made before this time.
        #[ts(optional)]
        since: Option<i64>,
    },
    /// Enters every pupil of these classes. Answered by `class_tournament_created`.
    CreateClassTournament {
        classes: Vec<ClassLink>,
        settings: TournamentSettings,
    },
    /// Answered by `class_deleted`.
    DeleteClass(ClassLink),
    /// Answered by `card`.
    ReadCard {
        code: String,
    },
    /// Answered by `card_used`. The socket stays the player that it was.
    UseCard {
        code: String,
    },
    /// Makes the sender's own player the card's pupil. Answered by `card_linked`.
    LinkCard {
        code: String,
    },
    /// Answered by `card_unlinked`.
    UnlinkCard,
    /// Answered by `my_class`.
    MyClass,
}

/// The position of a game after `ply` sowings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct GamePly {
    pub game: String,
    pub ply: u32,
}

/// All that players can say to each other: children play here, so there is no free text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Phrase {
    Hello,
    GoodLuck,
    NiceMove,
    Oops,
    Thanks,
    GoodGame,
}
