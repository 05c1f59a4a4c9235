use mangala_engine::coach::{Advice, Difficulty, Merit, Report, Theme};
use mangala_engine::{BySeat, CaptureRule, Hole, Level, Pit, Position, Seat, Sowing, Sweep, Variant};
use mangala_protocol::{
    Analysis, Attempt, BoardPairing, BoardProgress, BoardResult, BoardView, ClassList, ClientMessage, EntrantStatus,
    EntrantView, ErrorCode, Format, GamePly, GameRecord, GameResult, GameSummary, Leader, Leaderboard, ListFault,
    ListedPupil, Lobby, MatchView, MoveView, PROTOCOL, Person, Phrase, PlayerView, PositionView, Profile, PuzzleList,
    PuzzleSet, PuzzleStep, PuzzleView, QrCode, RatedGame, RatedGames, RatingPoint, RatingView, Reason, Refusal, Replay,
    Results, RoomKind, RoomView, RoundView, Searching, ServerMessage, SkippedRow, Status, Steps, TournamentChange,
    TournamentSettings, TournamentStatus, TournamentSummary, TournamentView, Welcome, declarations,
};

use super::Wire;

signatures! {
    PROTOCOL => u32;
    declarations => fn() -> String;
    Refusal::new => fn(ErrorCode, String) -> Refusal;
    Refusal::new => fn(ErrorCode, &'static str) -> Refusal;
    PuzzleList::new => fn(Variant, u64) -> PuzzleList;
    PuzzleView::find => fn(Variant, &str) -> Option<PuzzleView>;
}

// Requests, and their parts.
built_from! {
    ClientMessage::Hello { protocol: i64, token: Option<String>, name: Option<String>, language: Option<String> }
    ClientMessage::Rename { name: String }
    ClientMessage::CreateRoom { variant: Variant, previews: Option<bool>, sets: Option<i64>, move_seconds: Option<i64> }
    ClientMessage::Join { room: String }
    ClientMessage::Seek { variant: Variant }
    ClientMessage::PlayBot { variant: Variant, level: Level, from: Option<GamePly> }
    ClientMessage::PlayLocal { variant: Variant }
    ClientMessage::Move { room: String, round: i64, ply: i64, pit: i64 }
    ClientMessage::Resign { room: String, round: i64 }
    ClientMessage::Rematch { room: String, round: i64, agree: bool }
    ClientMessage::TakeBack { room: String, round: i64 }
    ClientMessage::SetPreviews { room: String, on: bool }
    ClientMessage::SetTerms { room: String, sets: i64, move_seconds: i64 }
    ClientMessage::Say { room: String, phrase: Phrase }
    ClientMessage::Leave { room: String }
    ClientMessage::MyGames { before: Option<String> }
    ClientMessage::Review { game: String }
    ClientMessage::Analyse { variant: Variant, position: Option<String>, turn: Option<Seat> }
    ClientMessage::Hint { room: String, round: i64, ply: i64 }
    ClientMessage::CreateTournament { settings: TournamentSettings }
    ClientMessage::FollowTournament { tournament: String, key: Option<String>, brief: Option<bool> }
    ClientMessage::LeaveTournament { tournament: String }
    ClientMessage::EnterTournament { code: String, name: Option<String> }
    ClientMessage::Organise { tournament: String, key: String, change: TournamentChange }
    GamePly { game: String, ply: u32 }
    TournamentSettings {
        name: String,
        format: Format,
        variant: Variant,
        sets: u8,
        move_seconds: u32,
        rounds: Option<u32>,
        open: bool,
    }
    TournamentChange::Configure { settings: TournamentSettings }
    TournamentChange::AddEntrants { names: Vec<String>, batch: String }
    TournamentChange::Rename { entrant: u32, name: String }
    TournamentChange::SetWithdrawn { entrant: u32, withdrawn: bool }
    TournamentChange::Remove { entrant: u32 }
    TournamentChange::StartRound { round: u32, wooden: Option<bool> }
    TournamentChange::CancelRound { round: u32 }
    TournamentChange::SetResult { round: u32, board: u32, result: Option<BoardResult> }
    TournamentChange::SetFinished { finished: bool }
    BoardResult::Played { sets: BySeat<f64> }
    BoardResult::Forfeit { absent: BySeat<bool> }
}

// Answers, and their parts.
has_fields! {
    Steps {
        seat: Seat,
        pit: Pit,
        again: bool,
        captured: u8,
        path: Vec<Hole>,
        rule: Option<CaptureRule>,
        taken: Vec<Hole>,
        sweep: Option<Sweep>,
    }
    BoardView { pits: BySeat<[u8; 6]>, stores: BySeat<u8>, turn: Option<Seat>, position: String }
    MoveView { steps: Steps, after: BoardView }
    PositionView { variant: Variant, board: BoardView, moves: Vec<MoveView> }
    ClassList { sheet: Option<String>, pupils: Vec<ListedPupil>, skipped: Vec<SkippedRow> }
    ListedPupil { name: String, details: Vec<String> }
    SkippedRow { row: u32, text: String }
    ListFault::TooManyNames { most: usize }
    ListFault::OpenQuote { row: u32 }
    ListFault::Garbled { row: u32, text: String }
    ListFault::NameTooLong { row: u32, text: String, most: usize }
    Analysis { position: PositionView, advice: Option<Advice>, done: bool }
    PuzzleList { daily: Option<String>, sets: Vec<PuzzleSet> }
    PuzzleSet { theme: Theme, difficulty: Difficulty, puzzles: Vec<String> }
    PuzzleView { puzzle: String, variant: Variant, theme: Theme, difficulty: Difficulty, steps: Vec<PuzzleStep> }
    PuzzleStep { board: BoardView, attempts: Vec<Attempt>, answer: Pit, merit: Merit, replies: Vec<MoveView> }
    Attempt { played: MoveView, margin: i8 }
    Refusal { code: ErrorCode, message: String, expired: Option<bool>, request: Option<String>, room: Option<String> }
    GameResult { winner: Option<Seat>, reason: Reason }
    Person { id: String, name: String, bot: Option<Level> }
    GameRecord {
        game: String,
        variant: Variant,
        kind: RoomKind,
        players: BySeat<Person>,
        first: Seat,
        moves: Vec<Pit>,
        stores: BySeat<u8>,
        result: Option<GameResult>,
        started_at: i64,
    }
    Replay { record: GameRecord, start: BoardView, plies: Vec<MoveView> }
    GameSummary {
        game: String,
        room: String,
        variant: Variant,
        kind: RoomKind,
        you: Seat,
        players: BySeat<Person>,
        stores: Option<BySeat<u8>>,
        result: Option<GameResult>,
        started_at: i64,
    }
    Profile { player: Person, record: Results, ratings: Vec<RatingView> }
    Results { wins: u32, draws: u32, losses: u32 }
    RatingView { variant: Variant, rating: i32, provisional: bool, record: Results, history: Vec<RatingPoint> }
    RatingPoint { games: u32, rating: i32 }
    RatedGames { games: Vec<RatedGame>, next: Option<u32> }
    RatedGame { game: String, opponent: Person, won: Option<bool>, rating: i32, change: i32, ended_at: i64 }
    Leaderboard { variant: Variant, leaders: Vec<Leader> }
    Leader { id: String, name: String, rating: i32, games: u32 }
    RoomView {
        you: Option<Seat>,
        room: String,
        seq: u32,
        variant: Variant,
        kind: RoomKind,
        status: Status,
        players: BySeat<Option<PlayerView>>,
        round: u32,
        game: Option<String>,
        first: Option<Seat>,
        ply: u32,
        turn: Option<Seat>,
        pits: BySeat<[u8; 6]>,
        stores: BySeat<u8>,
        legal: Vec<Pit>,
        last: Option<Steps>,
        previews: Option<Vec<Steps>>,
        clock_ms: Option<u32>,
        move_ms: Option<u32>,
        result: Option<GameResult>,
        rematch: BySeat<bool>,
        wins: BySeat<u32>,
        watching: u32,
        series: Option<MatchView>,
    }
    MatchView {
        sets: u32,
        points: BySeat<f64>,
        over: bool,
        winner: Option<Seat>,
        stopped: bool,
        results: Vec<Option<Seat>>,
        next_set_ms: Option<u32>,
    }
    PlayerView {
        id: String,
        name: String,
        bot: Option<Level>,
        online: bool,
        rating: Option<i32>,
        provisional: bool,
        rating_change: Option<i32>,
    }
    ServerMessage::Renamed { player: Person }
    ServerMessage::Seeking { variant: Variant, timeout_ms: u32 }
    ServerMessage::NoOpponent { variant: Variant }
    ServerMessage::Said { room: String, seat: Seat, phrase: Phrase }
    ServerMessage::Left { room: String }
    ServerMessage::Games { games: Vec<GameSummary>, next: Option<String> }
    ServerMessage::Review { game: String, report: Report }
    ServerMessage::Hint { room: String, round: u32, ply: u32, advice: Option<Advice> }
    ServerMessage::TournamentCreated { tournament: String, key: String }
    ServerMessage::TournamentLeft { tournament: String }
    ServerMessage::TournamentDeleted { tournament: String }
    ServerMessage::Entered { tournament: String, entrant: u32 }
    ServerMessage::Organised { tournament: String }
    ServerMessage::Tournaments { tournaments: Vec<TournamentSummary> }
    Welcome {
        protocol: u32,
        token: String,
        player: Person,
        rooms: Vec<String>,
        public_url: Option<String>,
        network_url: Option<String>,
        move_seconds: u32,
    }
    Lobby { online: u32, searching: Vec<Searching> }
    Searching { variant: Variant, players: u32 }
    QrCode { size: u32, path: String }
    TournamentView {
        you: Option<u32>,
        tournament: String,
        organiser: bool,
        brief: bool,
        settings: TournamentSettings,
        status: TournamentStatus,
        can_enter: bool,
        entered: u32,
        planned_rounds: u32,
        entrants: Vec<EntrantView>,
        rounds: Vec<RoundView>,
    }
    EntrantView {
        entrant: u32,
        name: String,
        status: EntrantStatus,
        claimed: bool,
        code: Option<String>,
        rank: Option<u32>,
        points: f64,
        buchholz: f64,
        sonneborn_berger: f64,
        sets: f64,
    }
    RoundView { round: u32, wooden: bool, boards: Vec<BoardPairing> }
    BoardPairing {
        board: u32,
        entrants: BySeat<Option<u32>>,
        result: Option<BoardResult>,
        room: Option<String>,
        progress: Option<BoardProgress>,
    }
    BoardProgress { arrived: BySeat<bool>, started: bool, sets: BySeat<f64> }
    TournamentSummary { tournament: String, name: String }
}

// The other variants of the enums that may gain more.
signatures! {
    ClientMessage::DeleteIdentity => ClientMessage;
    ClientMessage::CancelSeek => ClientMessage;
    ClientMessage::MyTournaments => ClientMessage;
    ClientMessage::Ping => ClientMessage;
    ErrorCode::RateLimited => ErrorCode;
    ErrorCode::BadMessage => ErrorCode;
    ErrorCode::HelloRequired => ErrorCode;
    ErrorCode::UnsupportedProtocol => ErrorCode;
    ErrorCode::RoomNotFound => ErrorCode;
    ErrorCode::GameNotFound => ErrorCode;
    ErrorCode::PlayerNotFound => ErrorCode;
    ErrorCode::PuzzleNotFound => ErrorCode;
    ErrorCode::NotAPlayer => ErrorCode;
    ErrorCode::NotAllowed => ErrorCode;
    ErrorCode::GameRunning => ErrorCode;
    ErrorCode::Stale => ErrorCode;
    ErrorCode::WrongStatus => ErrorCode;
    ErrorCode::NotYourTurn => ErrorCode;
    ErrorCode::IllegalMove => ErrorCode;
    ErrorCode::TournamentNotFound => ErrorCode;
    ErrorCode::NotOrganiser => ErrorCode;
    ErrorCode::EntrantNotFound => ErrorCode;
    ErrorCode::BoardNotFound => ErrorCode;
    ErrorCode::EntryClosed => ErrorCode;
    ErrorCode::TournamentOver => ErrorCode;
    ErrorCode::TournamentFull => ErrorCode;
    ErrorCode::NameRequired => ErrorCode;
    ErrorCode::NameTooLong => ErrorCode;
    ErrorCode::RoundUnfinished => ErrorCode;
    ErrorCode::TooFewEntrants => ErrorCode;
    ErrorCode::BadResult => ErrorCode;
    ErrorCode::NeedsWinner => ErrorCode;
    ErrorCode::RoundClosed => ErrorCode;
    ErrorCode::Unavailable => ErrorCode;
    ServerMessage::Welcome => fn(Welcome) -> ServerMessage;
    ServerMessage::IdentityDeleted => ServerMessage;
    ServerMessage::Room => fn(Box<RoomView>) -> ServerMessage;
    ServerMessage::SeekCancelled => ServerMessage;
    ServerMessage::Analysis => fn(Box<Analysis>) -> ServerMessage;
    ServerMessage::Tournament => fn(Box<TournamentView>) -> ServerMessage;
    ServerMessage::Pong => ServerMessage;
    ServerMessage::Error => fn(Refusal) -> ServerMessage;
    TournamentChange::Delete => TournamentChange;
}

closed_enums! {
    ListFault: TooLarge | TooManyNames | NotAList | OtherWorkbook | Damaged | NoNames | UnclearColumns | OnlySurnames
        | OpenQuote | Garbled | NameTooLong;
    Phrase: Hello | GoodLuck | NiceMove | Oops | Thanks | GoodGame;
    Reason: Stones | Timeout | Resign | TakenBack | Abandoned | Stopped;
    Status: Waiting | Playing | Finished;
    RoomKind: Invite | Queue | Bot | Local | Tournament;
    Format: Swiss | RoundRobin | Knockout;
    BoardResult: Played | Forfeit;
    TournamentStatus: Entering | Playing | BetweenRounds | Finished;
    EntrantStatus: Active | Withdrawn | Eliminated | Removed;
}

implements!([
    Steps, BoardView, MoveView, PositionView, ClassList, ListedPupil, SkippedRow, ListFault, ClientMessage, GamePly,
    Phrase, Analysis, PuzzleList, PuzzleSet, PuzzleView, PuzzleStep, Attempt, ErrorCode, Refusal, GameResult, Reason,
    Person, GameRecord, Replay, GameSummary, Profile, Results, RatingView, RatingPoint, RatedGames, RatedGame,
    Leaderboard, Leader, RoomView, MatchView, Status, RoomKind, PlayerView, ServerMessage, Welcome, Lobby, Searching,
    QrCode, Format, TournamentSettings, TournamentChange, BoardResult, TournamentView, TournamentStatus, EntrantView,
    EntrantStatus, RoundView, BoardPairing, BoardProgress, TournamentSummary,
]: Wire);
implements!([
    Phrase, ErrorCode, GameResult, Reason, Results, RatingPoint, Status, RoomKind, Format, BoardResult,
    TournamentStatus, EntrantStatus, BoardProgress,
]: Copy);
implements!([
    Phrase, ErrorCode, GameResult, Reason, Results, RatingPoint, Status, RoomKind, Format, TournamentStatus,
    EntrantStatus,
]: Eq);
implements!([Results, BoardProgress]: Default);
implements!([Steps]: From<Sowing>);
implements!([MoveView]: From<(Sowing, Position)>);
implements!([BoardView, PositionView]: for<'a> From<&'a Position>);
