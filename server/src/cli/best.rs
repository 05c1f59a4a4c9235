use std::time::{Duration, Instant};

use anyhow::Context;
use clap::Args;
use mangala_engine::{Engine, Level, Rung};

use super::positions::Positions;
use crate::services::bots::TIME_TO_MOVE;

const OVER: &str = "the game is over";

#[derive(Args)]
#[command(group = clap::ArgGroup::new("strength").required(true))]
pub struct Best {
    /// As the server's bot: easy, medium, hard or master
    #[arg(long, group = "strength")]
    level: Option<Level>,
    /// As the bot on this rung of the ladder, from 1 to 12
    #[arg(long, value_name = "N", group = "strength")]
    rung: Option<Rung>,
    /// At full strength, in this many milliseconds on one thread
    #[arg(long, value_name = "N", group = "strength")]
    ms: Option<u32>,
    #[command(flatten)]
    positions: Positions,
}

impl Best {
    pub fn run(self) -> anyhow::Result<()> {
        let rng = &mut rand::rng();
        if let Some(rung) = self.rung.or(self.level.map(Rung::of)).filter(|&rung| rung != Rung::of(Level::Master)) {
            let engine = Engine::new();
            return self
                .positions
                .answer_each(|position| engine.choose_for(rung, position, rng, &|| false).context(OVER));
        }
        let mut analyst = self.engine().analyst(self.positions.variant);
        let time = self.ms.map_or(TIME_TO_MOVE, |ms| Duration::from_millis(ms.into()));
        self.positions.answer_each(|position| {
            let stop_at = Instant::now() + time;
            analyst.choose(position, rng, &|| Instant::now() >= stop_at).context(OVER)
        })
    }

    /// A missing table is worth building for a stream of positions, but would make a single answer late.
    fn engine(&self) -> Engine {
        let engine = self.positions.tables().map_or_else(Engine::new, Engine::with_tables);
        if !engine.open_tables(self.positions.variant) && self.positions.is_stream() {
            eprintln!("mangala: building the endgame table, once");
            if let Err(error) = engine.prepare_tables(self.positions.variant) {
                eprintln!("mangala: playing without the endgame table: {error}");
            }
        }
        engine
    }
}
