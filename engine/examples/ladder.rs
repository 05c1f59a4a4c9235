//! Measures the ladder: `cargo run --release --example ladder -- VARIANT GAMES SEED`.
//!
//! A row has a rung's score in percent against each rung below it, and then against random play and each stand-in.

#[path = "../tests/matches/mod.rs"]
mod matches;
#[path = "../tests/stand_ins/mod.rs"]
mod stand_ins;

use std::error::Error;
use std::time::Instant;

use mangala_engine::{Engine, Position, Rung, Seat, Variant};
use matches::{Match, Player};
use rand::SeedableRng;
use rand::rngs::StdRng;
use stand_ins::StandIn;

/// A small part of what Master searches in play.
const MASTER_NODES: u64 = 20_000;

/// How many of the games differ when a rung plays itself, and the mean time of a move in microseconds.
fn against_itself(rung: Rung, Match { variant, games, seed, .. }: Match) -> (usize, f64) {
    let (engine, rng, began) = (Engine::new(), &mut StdRng::seed_from_u64(seed), Instant::now());
    let game = |_| {
        let mut position = Position::start(variant, Seat::Zero);
        let next_move = || position.play(engine.choose_for(rung, &position, rng, &|| false)?).ok();
        std::iter::from_fn(next_move).map(|sowing| sowing.pit).collect()
    };
    let mut played: Vec<Vec<_>> = (0..games).map(game).collect();
    let micros = began.elapsed().as_secs_f64() * 1e6 / played.concat().len() as f64;
    played.sort();
    played.dedup();
    (played.len(), micros)
}

fn main() -> Result<(), Box<dyn Error>> {
    let [variant, games, seed] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: ladder VARIANT GAMES SEED".into());
    };
    let variant: Variant = variant.parse()?;
    let games = Match { variant, games: games.parse()?, seed: seed.parse()?, master_nodes: MASTER_NODES };
    let [ref rungs @ .., master] = Rung::ALL;
    let scores = |rung, others: &mut dyn Iterator<Item = Player>| -> String {
        others.map(|other| format!("{:6.1}", games.score(Player::Rung(rung), other))).collect()
    };

    let numbers: String = (1..rungs.len()).map(|number| format!("{number:6}")).collect();
    println!("rung{numbers} | random, and children of 1 to 4 plies | against itself");
    for (place, &rung) in rungs.iter().enumerate() {
        let below = scores(rung, &mut rungs[..place].iter().copied().map(Player::Rung));
        let others = scores(rung, &mut [Player::Random].into_iter().chain(StandIn::ALL.map(Player::Child)));
        let (different, micros) = against_itself(rung, games);
        println!("{rung:4}{below:60} | {others:36} | {different} different games, {micros:.0} µs a move");
    }
    let last = rungs[rungs.len() - 1];
    println!("Master scores {:.1} against rung {last}", games.score(Player::Rung(master), Player::Rung(last)));
    Ok(())
}
