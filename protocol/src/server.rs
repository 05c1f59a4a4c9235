//! What the server says.

use mangala_engine::coach::{Advice, Report};
use mangala_engine::{Seat, Variant};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    Analysis, CardView, ClassLink, ClassView, DebriefView, GameSummary, GridRow, Homework, IdeaView, ListedTournament,
    Me, Membership, Mistake, MyClass, MyData, NameKind, Opponent, Person, Phrase, Progress, Refusal, RequestId,
    RoomView, ScoreLine, Season, TournamentSummary, TournamentView, TryResult,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ServerMessage {
    Welcome(Welcome),
    Renamed {
        player: Person,
    },
    IdentityDeleted,
    Room(Box<RoomView>),
    Seeking {
        variant: Variant,
        timeout_ms: u32,
    },
    NoOpponent {
        variant: Variant,
    },
    SeekCancelled,
    Said {
        room: String,
        seat: Seat,
        phrase: Phrase,
    },
    Left {
        room: String,
    },
    Games {
        games: Vec<GameSummary>,
        /// Send it as `before` for the next page; `null` on the last.
        next: Option<String>,
    },
    Review {
        game: String,
        report: Report,
        /// `null` until `report.left` is 0.
        #[serde(default)]
        debrief: Option<DebriefView>,
    },
    Analysis(Box<Analysis>),
    Hint {
        room: String,
        round: u32,
        ply: u32,
        advice: Option<Advice>,
        /// What the first choice leads to.
        #[serde(default)]
        idea: Option<IdeaView>,
    },
    TournamentCreated {
        tournament: String,
        /// The organiser's secret. The server keeps only its hash, and can't say it again.
        key: String,
    },
    Tournament(Box<TournamentView>),
    TournamentLeft {
        tournament: String,
    },
    /// The socket no longer follows it.
    TournamentDeleted {
        tournament: String,
    },
    Entered {
        tournament: String,
        entrant: u32,
    },
    Organised {
        tournament: String,
    },
    Tournaments {
        tournaments: Vec<TournamentSummary>,
    },
    TournamentList {
        tournaments: Vec<ListedTournament>,
    },
    EntrantReleased {
        tournament: String,
    },
    Scorecard {
        lines: Vec<ScoreLine>,
    },
    Pong,
    Error(Refusal),
    /// Directly follows the first answer to a request that has an `id`.
    Done {
        id: RequestId,
    },
    Me(Me),
    Opponents {
        opponents: Vec<Opponent>,
    },
    RoomCancelled {
        room: String,
    },
    Blocked {
        player: String,
        on: bool,
    },
    Blocks {
        players: Vec<Person>,
    },
    Reported,
    TokenReplaced {
        token: String,
    },
    TransferCode {
        code: String,
        expires_in_ms: u32,
    },
    /// The player whose code it was.
    Transferred {
        token: String,
        player: Person,
    },
    MyData {
        data: Box<MyData>,
        next: Option<String>,
    },
    PushKey {
        /// The site's public VAPID key, in base64url.
        key: String,
    },
    PushSubscribed,
    PushUnsubscribed,
    Looking {
        looking: bool,
    },
    Progress {
        progress: Box<Progress>,
    },
    LessonNoted,
    Tried {
        result: TryResult,
        progress: Box<Progress>,
    },
    Practice {
        /// `null` when none is due.
        mistake: Option<Box<Mistake>>,
    },
    ProgressImported,
    /// The server keeps only the key's hash, and can't say it again.
    ClassCreated(ClassLink),
    Class {
        view: Box<ClassView>,
    },
    Grid {
        homework: Vec<Homework>,
        /// Those who have left have none.
        rows: Vec<GridRow>,
    },
    Season {
        season: Season,
    },
    ClassTournamentCreated {
        tournament: String,
    },
    ClassDeleted,
    Card {
        card: CardView,
    },
    CardUsed {
        token: String,
        player: Person,
    },
    CardLinked,
    CardUnlinked,
    MyClass {
        class: Option<Box<MyClass>>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Welcome {
    pub protocol: u32,
    /// The secret that makes a later socket the same player.
    pub token: String,
    pub player: Person,
    /// Where the player has a seat in a waiting or running game, newest first.
    pub rooms: Vec<String>,
    /// The site's address for links, ending in a slash, if its host has set one.
    pub public_url: Option<String>,
    /// An address that other devices can open, for a page that was itself opened at `localhost`.
    pub network_url: Option<String>,
    /// The move clock of a room whose host chooses none.
    pub move_seconds: u32,
    /// Whether the site sends Web Push.
    #[serde(default)]
    pub push: bool,
    #[serde(default)]
    pub name_is: NameKind,
    /// Present for someone in a class.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub pupil: Option<Membership>,
}

/// `GET /api/lobby`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Lobby {
    /// Players with an open socket.
    pub online: u32,
    pub searching: Vec<Searching>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Searching {
    pub variant: Variant,
    pub players: u32,
}

/// `POST /api/qr`, whose body is the text to encode.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct QrCode {
    /// Modules a side, without the quiet zone.
    pub size: u32,
    /// The dark modules as SVG path data, one unit a module.
    pub path: String,
}
