//! Seeded matches from the start position, for the bots' tests and the `ladder` example.

use mangala_engine::{BySeat, Engine, Level, Position, Rung, Seat, Variant, after_nodes};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IteratorRandom;

use crate::stand_ins::StandIn;

#[derive(Clone, Copy, Debug)]
pub enum Player {
    Random,
    Rung(Rung),
    Child(StandIn),
}

#[derive(Clone, Copy)]
pub struct Match {
    pub variant: Variant,
    pub games: usize,
    pub seed: u64,
    /// What Master may search for a move. It has no endgame table.
    pub master_nodes: u64,
}

impl Match {
    /// The first player's score in percent, each side opening half of the games.
    pub fn score(self, first: Player, second: Player) -> f64 {
        let (engine, rng) = (Engine::new(), &mut StdRng::seed_from_u64(self.seed));
        // One analyst for all of Master's moves saves clearing its memory thousands of times.
        let mut master = engine.analyst(self.variant);
        let mut choose = |position: &Position| match BySeat([first, second])[position.turn()] {
            Player::Random => position.legal().choose(rng),
            Player::Rung(rung) if rung == Rung::of(Level::Master) => {
                master.choose(position, rng, &after_nodes(self.master_nodes))
            }
            Player::Rung(rung) => engine.choose_for(rung, position, rng, &|| false),
            Player::Child(child) => child.choose(position, rng),
        };
        let game = |opener| {
            let mut position = Position::start(self.variant, opener);
            while let Some(pit) = choose(&position) {
                position.play(pit).unwrap();
            }
            position.outcome().unwrap().winner().map_or(0.5, |seat| f64::from(seat == Seat::Zero))
        };
        100.0 * Seat::BOTH.into_iter().cycle().take(self.games).map(game).sum::<f64>() / self.games as f64
    }
}
