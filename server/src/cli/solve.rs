use std::num::NonZeroU16;
use std::time::{Duration, Instant};

use anyhow::bail;
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use mangala_engine::{Goal, Pit, PitValue, Position, Progress, Request, Resources, SolveError, Solver};
use parking_lot::Mutex;
use serde::Serialize;

use super::positions::Positions;

const SAVE_EVERY: Duration = Duration::from_secs(30);
const BAR_STEPS: u64 = 1000;

#[derive(Args)]
pub struct Solve {
    /// Print {"value":2,"pit":3} rather than a sentence
    #[arg(long)]
    json: bool,
    /// Also give the value of each pit, which takes several times as long
    #[arg(long)]
    every_pit: bool,
    /// Search on this many threads [default: every core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU16>,
    /// Use at most this many MiB, tables included
    #[arg(long, value_name = "MIB", default_value_t = 1024, value_parser = value_parser!(u32).range(32..))]
    memory: u32,
    /// Stop searching a position after this long, and say what is proven; the same command goes on from there
    #[arg(long, value_name = "N")]
    seconds: Option<u32>,
    #[command(flatten)]
    positions: Positions,
}

#[derive(Serialize)]
struct Solution {
    value: i8,
    /// `None` once the game is over.
    pit: Option<Pit>,
    /// By pit, with `None` for an empty one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pits: Option<[Option<i8>; 6]>,
}

/// Shows one position's progress, and decides when to save and to stop.
struct Watcher {
    bar: ProgressBar,
    stop_at: Option<Instant>,
    save_at: Instant,
    values: Vec<PitValue>,
}

impl Solve {
    pub fn run(self) -> anyhow::Result<()> {
        let usual = Resources::default();
        let threads = self.threads.map_or(usual.threads, |threads| threads.get().into());
        let (memory, folder) = (u64::from(self.memory) << 20, self.positions.tables());
        let mut solver = Solver::new(Resources { threads, memory, folder, ..usual });
        self.positions.answer_each(|position| {
            let solution = self.solve(&mut solver, position)?;
            Ok(if self.json { serde_json::to_string(&solution)? } else { solution.sentence() })
        })
    }

    fn solve(&self, solver: &mut Solver, position: &Position) -> anyhow::Result<Solution> {
        let goal = if self.every_pit { Goal::EveryPit } else { Goal::OneBest };
        let watcher = Mutex::new(Watcher::new(self.seconds)?);
        let solved = solver.solve(position, goal, &|progress| watcher.lock().see(progress));
        let watcher = watcher.into_inner();
        watcher.bar.finish_and_clear();
        let values = match solved {
            Err(SolveError::Stopped) => bail!("out of time, and the same command goes on; {}", proven(&watcher.values)),
            solved => solved?,
        };
        let lead = position.store(position.turn()) as i8 - position.store(!position.turn()) as i8;
        let margin = |pit| values.iter().find(|value| value.pit == pit).map(|value| value.margin);
        Ok(Solution {
            value: values.first().map_or(lead, |best| best.margin),
            pit: values.first().map(|best| best.pit),
            pits: self.every_pit.then(|| Pit::ALL.map(margin)),
        })
    }
}

impl Solution {
    fn sentence(&self) -> String {
        let result = match self.value {
            0 => "a draw".to_owned(),
            won @ 1.. => format!("a win by {won}"),
            lost => format!("a loss by {}", -lost),
        };
        let how = self.pit.map_or(": the game is over".to_owned(), |pit| format!(" with pit {pit}"));
        let pits = Pit::ALL.iter().zip(self.pits.into_iter().flatten());
        result + &how + &pits.filter_map(|(pit, margin)| Some(format!("; pit {pit} {:+}", margin?))).collect::<String>()
    }
}

impl Watcher {
    fn new(seconds: Option<u32>) -> anyhow::Result<Watcher> {
        let style = ProgressStyle::with_template("{elapsed_precise} {bar:24} {percent:>3}% {wide_msg}")?;
        Ok(Watcher {
            bar: ProgressBar::new(BAR_STEPS).with_style(style),
            stop_at: seconds.map(|seconds| Instant::now() + Duration::from_secs(seconds.into())),
            save_at: Instant::now() + SAVE_EVERY,
            values: Vec::new(),
        })
    }

    fn see(&mut self, progress: Progress) -> Request {
        match progress {
            Progress::Table { stones, done } => self.show(done, format!("endgame table, {stones} stones")),
            Progress::NotSaved(error) => self.say(&format!("cannot write to the data folder: {error}")),
            Progress::Search { pit, at_least, done, nodes, values } => {
                self.show(done, format!("pit {pit} at least {at_least:+}? {} million nodes", nodes / 1_000_000));
                self.values = values.to_vec();
                let now = Instant::now();
                if self.stop_at.is_some_and(|stop_at| now >= stop_at) {
                    return Request::SaveAndStop;
                }
                if now >= self.save_at {
                    self.save_at = now + SAVE_EVERY;
                    self.say(&proven(values));
                    return Request::Save;
                }
            }
        }
        Request::Continue
    }

    fn show(&self, done: f32, task: String) {
        self.bar.set_position((done * BAR_STEPS as f32) as u64);
        self.bar.set_message(task);
    }

    /// Unlike the bar, this also reaches a log file.
    fn say(&self, line: &str) {
        self.bar.suspend(|| eprintln!("mangala: {line}"));
    }
}

fn proven(values: &[PitValue]) -> String {
    let range =
        |least: i8, most: i8| if least == most { format!("{least:+}") } else { format!("{least:+} to {most:+}") };
    let highest = |bound: fn(&PitValue) -> i8| values.iter().map(bound).max().unwrap_or_default();
    let overall = range(highest(|value| value.at_least), highest(|value| value.at_most));
    let pits = values.iter().map(|value| format!("; pit {} {}", value.pit, range(value.at_least, value.at_most)));
    format!("proven so far: {overall}{}", pits.collect::<String>())
}
