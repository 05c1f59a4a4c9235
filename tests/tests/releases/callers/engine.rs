use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;
use std::ops::{IndexMut, Not};
use std::path::PathBuf;
use std::str::FromStr;

use mangala_engine::coach::{
    Advice, Choice, Comment, Difficulty, Fault, Findings, Grade, Merit, Prospector, Puzzle, PuzzlePly, Report, Review,
    Theme, Value, Verdict,
};
use mangala_engine::{
    Analyst, BadPosition, BySeat, Capture, CaptureRule, EmptyPit, Engine, Goal, Hole, Level, NoSuchPit, NoSuchSeat,
    Outcome, Pit, PitValue, Position, Progress, Request, Resources, Seat, SolveError, Solver, Sowing, Sweep,
    UnknownLevel, UnknownVariant, Variant, after_nodes, evaluation, perft,
};
use rand::rngs::StdRng;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Data, Shared, Wire};

type Stop<'a> = &'a dyn Fn() -> bool;
type Watcher<'a> = &'a (dyn Fn(Progress) -> Request + Sync);

// The rules.
signatures! {
    Variant::ALL => [Variant; 3];
    Variant::name => fn(Variant) -> &'static str;
    Variant::Mangala.leaves_first_stone() => bool;
    Variant::Mangala.captures_even() => bool;
    Variant::Mangala.captures_alone() => bool;
    Variant::Mangala.rewards_running_out() => bool;
    Seat::BOTH => [Seat; 2];
    BySeat => fn([u8; 2]) -> BySeat<u8>;
    BySeat::from_fn => fn(fn(Seat) -> u8) -> BySeat<u8>;
    BySeat::find => fn(&BySeat<u8>, fn(&u8) -> bool) -> Option<Seat>;
    Pit::ALL => [Pit; 6];
    Pit::new => fn(i64) -> Result<Pit, NoSuchPit>;
    Pit::number => fn(Pit) -> u8;
    Pit::index => fn(Pit) -> usize;
    Pit::facing => fn(Pit) -> Pit;
    Hole::pit => fn(Seat, Pit) -> Hole;
    Hole::store => fn(Seat) -> Hole;
    Hole::owner => fn(Hole) -> Seat;
    Hole::as_pit => fn(Hole) -> Option<Pit>;
    Hole::index => fn(Hole) -> usize;
    Position::MAX_STONES => u8;
    Position::start => fn(Variant, Seat) -> Position;
    Position::new => fn(Variant, BySeat<[u8; 6]>, BySeat<u8>, Seat) -> Result<Position, BadPosition>;
    Position::parse => fn(Variant, &str) -> Result<Position, BadPosition>;
    Position::text_from => fn(&Position, Seat) -> String;
    Position::variant => fn(&Position) -> Variant;
    Position::turn => fn(&Position) -> Seat;
    Position::stones => fn(&Position, Hole) -> u8;
    Position::row => fn(&Position, Seat) -> [u8; 6];
    Position::store => fn(&Position, Seat) -> u8;
    Position::rows => fn(&Position) -> BySeat<[u8; 6]>;
    Position::stores => fn(&Position) -> BySeat<u8>;
    Position::is_over => fn(&Position) -> bool;
    Position::outcome => fn(&Position) -> Option<Outcome>;
    Position::play => fn(&mut Position, Pit) -> Result<Sowing, EmptyPit>;
    Outcome::Won => fn(Seat) -> Outcome;
    Outcome::winner => fn(Outcome) -> Option<Seat>;
    EmptyPit => fn(Pit) -> EmptyPit;
    BadPosition::NotSevenNumbers => fn(usize) -> BadPosition;
    BadPosition::NotACount => fn(String) -> BadPosition;
    BadPosition::TooManyStones => fn(u32) -> BadPosition;
    Sowing::captured => fn(&Sowing) -> u8;
    perft => fn(&Position, u32) -> u64;
}

// What these return has no name, and borrows nothing.
signatures! {
    |position| Box::new(position.legal()) => fn(&Position) -> Box<dyn DoubleEndedIterator<Item = Pit>>;
    |position| Box::new(position.successors()) => fn(&Position) -> Box<dyn DoubleEndedIterator<Item = (Sowing, Position)>>;
    |sowing| Box::new(sowing.path()) => fn(&Sowing) -> Box<dyn Iterator<Item = Hole>>;
    |sowing| Box::new(sowing.emptied()) => fn(&Sowing) -> Box<dyn Iterator<Item = Hole>>;
    |nodes| Box::new(after_nodes(nodes)) => fn(u64) -> Box<dyn Fn() -> bool>;
}

// The bots and the solver.
signatures! {
    Level::ALL => [Level; 4];
    Level::name => fn(Level) -> &'static str;
    Engine::new => fn() -> Engine;
    Engine::with_tables => fn(PathBuf) -> Engine;
    Engine::with_tables => fn(&'static str) -> Engine;
    Engine::open_tables => fn(&Engine, Variant) -> bool;
    Engine::prepare_tables => fn(&Engine, Variant) -> io::Result<()>;
    Engine::analyst => fn(&Engine, Variant) -> Analyst;
    Engine::choose => fn(&Engine, Level, &Position, &mut StdRng, Stop) -> Option<Pit>;
    Analyst::values => fn(&mut Analyst, &Position, Stop) -> Vec<PitValue>;
    Analyst::solve => fn(&mut Analyst, &Position, Goal, Stop) -> Option<Vec<PitValue>>;
    Analyst::choose => fn(&mut Analyst, &Position, &mut StdRng, Stop) -> Option<Pit>;
    PitValue::is_proven => fn(&PitValue) -> bool;
    Resources::LEAST_MEMORY => u64;
    Solver::new => fn(Resources) -> Solver;
    Solver::nodes => fn(&Solver) -> u64;
    Solver::solve => fn(&mut Solver, &Position, Goal, Watcher) -> Result<Vec<PitValue>, SolveError>;
    Solver::reserve => fn(&mut Solver, Variant, u8, Watcher) -> Result<(), SolveError>;
    SolveError::OutOfMemory => fn(io::Error) -> SolveError;
    Progress::NotSaved => fn(&'static io::Error) -> Progress<'static>;
    evaluation::COUNTS => usize;
    evaluation::WIDTH => usize;
    evaluation::SCALE => i32;
}

// The coach.
signatures! {
    Advice::new => fn(&Position, &[PitValue]) -> Option<Advice>;
    Merit::of => fn(&Position, Pit) -> Merit;
    Prospector::new => fn(Variant, Analyst) -> Prospector;
    Prospector::play_game => fn(&mut Prospector, &mut StdRng) -> Vec<Puzzle>;
    Prospector::puzzle => fn(&mut Prospector, &Position) -> Option<Puzzle>;
    Puzzle::all => fn(Variant) -> &'static [Puzzle];
    Puzzle::of_day => fn(Variant, u64) -> Option<&'static Puzzle>;
    Puzzle::start => fn(&Puzzle) -> &Position;
    Puzzle::id => fn(&Puzzle) -> u32;
    PuzzlePly::is_own => fn(&PuzzlePly) -> bool;
    Review::new => fn(Position, &[Pit]) -> Review;
    Review::resume => fn(&mut Review, Findings);
    Review::variant => fn(&Review) -> Variant;
    Review::findings => fn(&Review) -> &Findings;
    Review::left => fn(&Review) -> usize;
    Review::sketch => fn(&mut Review, &mut Analyst);
    Review::study => fn(&mut Review, &mut Analyst, Stop);
    Review::report => fn(&Review) -> Report;
}

built_from! {
    Sowing {
        seat: Seat,
        pit: Pit,
        stones: u8,
        first: Hole,
        last: Hole,
        again: bool,
        capture: Option<Capture>,
        sweep: Option<Sweep>,
    }
    Capture { rule: CaptureRule, across: Option<Hole>, stones: u8 }
    PitValue { pit: Pit, margin: i8, at_least: i8, at_most: i8 }
    Resources { threads: usize, memory: u64, folder: Option<PathBuf>, table_stones: Option<u8> }
    Progress::Table { stones: u8, done: f32 }
    Progress::Search { pit: Pit, at_least: i8, done: f32, nodes: u64, values: &'static [PitValue] }
    Puzzle { line: Vec<PuzzlePly>, theme: Theme, difficulty: Difficulty }
    PuzzlePly { before: Position, sowing: Sowing, after: Position, margins: Vec<i8> }
}

// These are parts of answers.
has_fields! {
    Sweep { from: Seat, to: Seat, stones: u8 }
    Value { margin: i8, proven: bool }
    Choice { pit: Pit, value: Value }
    Advice { choices: Vec<Choice>, merit: Merit }
    Report { comments: Vec<Comment>, moments: Vec<usize>, left: usize }
    Comment { lead: Value, advice: Option<Advice>, verdict: Option<Verdict> }
    Verdict { grade: Grade, loss: u8, proven: bool, fault: Option<Fault> }
    Fault::EndsEarly { stones: u8 }
    Fault::WrongOrder { pit: Pit }
    Fault::MissedCapture { stones: u8 }
    Fault::OddPit { pit: Pit, stones: u8 }
    Fault::OpenPit { pit: Pit, stones: u8 }
    Merit::Finishes { stones: u8 }
    Merit::Captures { rule: CaptureRule, stones: u8 }
    Merit::Combination { stones: u8 }
    Merit::Defends { pit: Pit, stones: u8 }
    Merit::Threatens { stones: u8 }
}

closed_enums! {
    Variant: Mangala | Kalah | KalahStrict;
    Seat: Zero | One;
    Outcome: Won | Drawn;
    BadPosition: NotTwoSides | NotSevenNumbers | NotACount | TooManyStones;
    CaptureRule: Even | Across | Alone;
    Level: Easy | Medium | Hard | Master;
    Goal: OneBest | AllBest | EveryPit;
    Progress: Table | Search | NotSaved;
    Request: Continue | Save | SaveAndStop;
    SolveError: Stopped | OutOfMemory;
    Fault: EndsEarly | WrongOrder | MissedFreeTurn | MissedCapture | OddPit | OpenPit | GivesFreeTurn | Hasty;
    Merit: Forced | Finishes | Captures | Combination | FreeTurn | Defends | Threatens | Denies | Sheds | Waits | Safe
        | Plan;
    Grade: Best | Good | Slip | Mistake | Turning;
    Theme: FreeTurns | Even | Across | Defence | Trap | Ending;
    Difficulty: Easy | Medium | Hard;
}

implements!([Variant, Seat, BySeat<u8>, Pit, Hole, Level, Theme, Difficulty]: Wire + Copy + Eq + Hash);
implements!([CaptureRule, Sweep, Value, Choice, Verdict, Fault, Merit, Grade]: Wire + Copy + Eq);
implements!([Advice, Report, Comment]: Wire + Eq);
implements!([Position, Outcome, Sowing, Capture, Goal, PitValue, Request]: Data + Copy + Eq);
implements!([Puzzle, PuzzlePly]: Data + Eq);
implements!([Findings]: Data + Eq + Serialize + DeserializeOwned);
implements!([Resources, Review]: Clone + Debug + Shared);
implements!([Engine, Progress]: Debug + Shared);
implements!([Analyst, Solver, Prospector]: Shared);
implements!([Position]: Hash);
implements!([Pit, Goal, Grade, Theme, Difficulty]: Ord);
implements!([Variant, BySeat<u8>, Engine, Resources, Report, Findings]: Default);
implements!([Variant, Pit, Position, Level, Puzzle]: Display);
implements!([UnknownVariant, NoSuchSeat, NoSuchPit, BadPosition, EmptyPit, UnknownLevel, SolveError]: Error + Shared);
implements!([BadPosition, EmptyPit]: Eq);
implements!([Variant]: FromStr<Err = UnknownVariant>);
implements!([Level]: FromStr<Err = UnknownLevel>);
implements!([Seat]: Not<Output = Seat> + TryFrom<u8, Error = NoSuchSeat>);
implements!([Pit]: TryFrom<u8, Error = NoSuchPit>);
implements!([Hole]: TryFrom<u8, Error = &'static str>);
implements!([u8]: From<Seat> + From<Pit> + From<Hole>);
implements!([BySeat<u8>]: IndexMut<Seat, Output = u8>);
implements!([Choice]: for<'a> From<&'a PitValue>);
implements!([SolveError]: From<io::Error>);
