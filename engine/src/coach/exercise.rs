//! A position in which to find a good move: one from the collection, or a player's own mistake.
//!
//! Its text is `THEME LEVEL BAR POSITION STEP...`. A move is good if its margin is at least `BAR`, which has a `~` before
//! it if the margins are estimates. A step lists every legal move, the answer first, as the line that it leads to and its
//! margin: `6125:4,34:-2`. A `*` marks the move that was played in a game. The server stores this text, so it must stay
//! readable.

use std::fmt;
use std::sync::LazyLock;

use super::puzzle::id_of;
use super::theme::effort;
use super::{Idea, Line, Reason, Theme};
use crate::{ByVariant, Pit, Position, Seat, Variant};

/// Seat 0 is to move. Every step but the last has one good move, and the next step follows the best defence to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exercise {
    theme: Theme,
    level: u8,
    bar: Bar,
    steps: Vec<Step>,
}

/// The least margin of a good move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bar {
    pub margin: i8,
    pub proven: bool,
}

/// One of the solver's plies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// Every legal move, the answer first.
    pub(super) branches: Vec<Branch>,
}

/// One move that the solver might make.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Branch {
    /// The move, and best play after it.
    pub line: Line,
    /// The solver's final margin.
    pub margin: i8,
    /// Whether it is the mistake that the exercise was made from.
    pub was_played: bool,
}

/// How a solver's pits so far have gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgement {
    Solved,
    /// One of them is bad, is not legal, or comes after the end.
    Wrong,
    Unfinished,
}

static COLLECTIONS: ByVariant<LazyLock<Vec<Exercise>>> = ByVariant([
    LazyLock::new(|| read(Variant::Mangala, include_str!("../../data/mangala.exercises"))),
    LazyLock::new(|| read(Variant::Kalah, include_str!("../../data/kalah.exercises"))),
    LazyLock::new(|| read(Variant::KalahStrict, include_str!("../../data/kalah-strict.exercises"))),
]);

fn read(variant: Variant, file: &str) -> Vec<Exercise> {
    file.lines().filter_map(|line| Exercise::parse(variant, line)).collect()
}

impl Exercise {
    pub const TOP_LEVEL: u8 = 6;

    pub(super) fn new(theme: Theme, bar: Bar, steps: Vec<Step>) -> Exercise {
        let mut exercise = Exercise { theme, level: 0, bar, steps };
        let choices = exercise.steps.iter().filter(|step| step.branches.len() > 1);
        let seen: u32 = choices.map(|step| effort(step.position(), step.answer().pit())).sum();
        let is_deep = exercise.refutations().any(|reason| !reason.is_plain());
        exercise.level = match seen + 2 * u32::from(is_deep) {
            ..=1 => 1,
            2 => 2,
            3 => 3,
            4..=5 => 4,
            6..=8 => 5,
            _ => Exercise::TOP_LEVEL,
        };
        exercise
    }

    /// By level, then theme. Every [`Puzzle`](super::Puzzle) is among them, with the same id.
    pub fn all(variant: Variant) -> &'static [Exercise] {
        &COLLECTIONS[variant]
    }

    pub fn find(variant: Variant, id: u32) -> Option<&'static Exercise> {
        Exercise::all(variant).iter().find(|exercise| exercise.id() == id)
    }

    /// A hash of the starting position. Two rule sets may each have an exercise with the same id.
    pub fn id(&self) -> u32 {
        id_of(self.start())
    }

    pub fn start(&self) -> &Position {
        self.steps[0].position()
    }

    pub fn theme(&self) -> Theme {
        self.theme
    }

    /// From 1, which is one obvious move, to [`Exercise::TOP_LEVEL`].
    pub fn level(&self) -> u8 {
        self.level
    }

    /// Whether its margins are exact. Those from a player's game may be estimates.
    pub fn is_proven(&self) -> bool {
        self.bar.proven
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn is_good(&self, branch: &Branch) -> bool {
        branch.margin >= self.bar.margin
    }

    /// `pits` are the solver's alone, without the opponent's replies.
    pub fn judge(&self, pits: &[Pit]) -> Judgement {
        let is_good = |(step, &pit): (&Step, &Pit)| step.branches.iter().any(|it| it.pit() == pit && self.is_good(it));
        if pits.len() > self.steps.len() || !self.steps.iter().zip(pits).all(is_good) {
            Judgement::Wrong
        } else if pits.len() == self.steps.len() {
            Judgement::Solved
        } else {
            Judgement::Unfinished
        }
    }

    /// Why each wrong move of each step is wrong.
    pub fn refutations(&self) -> impl Iterator<Item = Reason> {
        self.steps.iter().flat_map(|step| step.branches.iter().filter(|it| !self.is_good(it)).map(|it| step.reason(it)))
    }

    /// Reads what [`Display`](fmt::Display) wrote.
    pub fn parse(variant: Variant, text: &str) -> Option<Exercise> {
        let mut words = text.split(' ');
        let theme = Theme::named(words.next()?)?;
        let level = words.next()?.parse().ok().filter(|level| (1..=Exercise::TOP_LEVEL).contains(level))?;
        let bar = words.next()?;
        let bar = Bar { margin: bar.trim_start_matches('~').parse().ok()?, proven: !bar.starts_with('~') };
        let mut position = Position::parse(variant, words.next()?).ok()?;
        let step = |word: &str| {
            let step = Step::parse(position, word).filter(|step| step.answer().margin >= bar.margin)?;
            position = step.onward().end();
            Some(step)
        };
        let steps: Vec<_> = words.map(step).collect::<Option<_>>()?;
        (!steps.is_empty()).then_some(Exercise { theme, level, bar, steps })
    }
}

impl Step {
    pub fn position(&self) -> &Position {
        self.answer().line.start()
    }

    /// Every legal move, the answer first.
    pub fn branches(&self) -> &[Branch] {
        &self.branches
    }

    pub fn answer(&self) -> &Branch {
        &self.branches[0]
    }

    /// The answer and the opponent's replies, up to the solver's next ply.
    pub fn onward(&self) -> Line {
        let line = &self.answer().line;
        line.cut(1 + line.sowings().skip(1).take_while(|sowing| sowing.seat != Seat::Zero).count())
    }

    /// Why a wrong move is worse than the answer.
    pub fn reason(&self, wrong: &Branch) -> Reason {
        Reason::new(&wrong.line, &self.answer().line)
    }

    fn parse(position: Position, text: &str) -> Option<Step> {
        let branch = |text: &str| {
            let (line, margin) = text.trim_end_matches('*').split_once(':')?;
            let (line, margin) = (Line::parse(position, line)?, margin.parse().ok()?);
            Some(Branch { line, margin, was_played: text.ends_with('*') })
        };
        let branches: Vec<_> = text.split(',').map(branch).collect::<Option<_>>()?;
        let mut pits: Vec<_> = branches.iter().map(Branch::pit).collect();
        pits.sort_unstable();
        (position.turn() == Seat::Zero && position.legal().eq(pits)).then_some(Step { branches })
    }
}

impl Branch {
    pub fn pit(&self) -> Pit {
        self.line.pits()[0]
    }

    /// What a good move achieves.
    pub fn idea(&self) -> Idea {
        Idea::new(&self.line)
    }
}

impl fmt::Display for Exercise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let estimated = if self.bar.proven { "" } else { "~" };
        write!(f, "{} {} {estimated}{} {}", self.theme.name(), self.level, self.bar.margin, self.start())?;
        for (at, branch) in self.steps.iter().flat_map(|step| step.branches.iter().enumerate()) {
            let (gap, mark) = (if at == 0 { ' ' } else { ',' }, if branch.was_played { "*" } else { "" });
            write!(f, "{gap}{}:{}{mark}", branch.line, branch.margin)?;
        }
        Ok(())
    }
}
