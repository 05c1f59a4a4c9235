//! Fits the evaluation to solved positions: `cargo run --release --example fit -- VARIANT`.
//!
//! It plays games, solves positions from them, trains the network that `evaluation.rs` describes, and rewrites
//! `data/VARIANT.weights`.

use std::collections::HashSet;
use std::error::Error;

use mangala_engine::evaluation::{COUNTS, SCALE, WIDTH};
use mangala_engine::{Engine, Goal, Level, Position, Request, Resources, Seat, Solver, Variant};
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

const TABLE_STONES: u8 = 22;
/// Each number of stones in play gets this many samples, or this many nodes of solving if they run out first.
const SAMPLES: usize = 100_000;
const NODES: u64 = 6_000_000;
/// Samples with many stones are rare, so each is repeated up to this many times in training.
const MOST_REPEATS: usize = 6;
const EPOCHS: usize = 10;
const BATCH: usize = 512;

#[derive(Clone, Copy)]
struct Sample {
    pits: [u8; 12],
    /// The mover's lead over the stones in play.
    lead: i8,
}

type Vector = [f32; WIDTH];

fn main() -> Result<(), Box<dyn Error>> {
    let variant: Variant = std::env::args().nth(1).ok_or("usage: fit VARIANT")?.parse()?;
    let mut rng = StdRng::seed_from_u64(1);
    let (mut training, mut held_out) = (Vec::new(), Vec::new());
    for samples in solved_samples(variant, &mut rng)? {
        let (unseen, seen) = samples.split_at(samples.len() / 50);
        held_out.extend_from_slice(unseen);
        training.extend(seen.repeat((SAMPLES / samples.len().max(1)).min(MOST_REPEATS)));
    }
    let weights = train(&mut training, &mut rng);
    let error = |guess: &dyn Fn(&Sample) -> f32| {
        held_out.iter().map(|sample| (guess(sample) - f32::from(sample.lead)).abs()).sum::<f32>()
            / held_out.len() as f32
    };
    let (fitted, stores) = (error(&|sample| predict(&weights, sample).0), error(&|_| 0.0));
    println!(
        "mean error on {} unseen positions: {fitted:.2} stones, against {stores:.2} by the stores alone",
        held_out.len()
    );

    let stored =
        weights.as_flattened().iter().flat_map(|weight| ((weight * SCALE as f32).round() as i16).to_le_bytes());
    Ok(std::fs::write(format!("{}/data/{variant}.weights", env!("CARGO_MANIFEST_DIR")), stored.collect::<Vec<_>>())?)
}

fn pits(position: &Position) -> [u8; 12] {
    let rows = [position.row(position.turn()), position.row(!position.turn())];
    std::array::from_fn(|pit| rows.as_flattened()[pit])
}

/// Distinct positions by stones in play, from games with good moves and bad, as a search meets them.
fn played_positions(variant: Variant, rng: &mut StdRng) -> Vec<Vec<Position>> {
    let (engine, mut seen, mut by_stones) = (Engine::new(), HashSet::new(), vec![Vec::new(); 49]);
    for _ in 0..3 * SAMPLES {
        let (mut position, care) = (Position::start(variant, Seat::Zero), rng.random_range(0.2..0.9));
        while !position.is_over() {
            let same_size = &mut by_stones[usize::from(pits(&position).iter().sum::<u8>())];
            if same_size.len() < SAMPLES && seen.insert(pits(&position)) {
                same_size.push(position);
            }
            let level = if rng.random_bool(care) { Level::Medium } else { Level::Easy };
            engine.choose(level, &position, rng, &|| false).map(|pit| position.play(pit));
        }
    }
    by_stones
}

fn solved_samples(variant: Variant, rng: &mut StdRng) -> Result<Vec<Vec<Sample>>, Box<dyn Error>> {
    let resources = Resources { threads: 1, memory: 1 << 30, folder: None, table_stones: Some(TABLE_STONES) };
    let (mut solver, mut groups) = (Solver::new(resources), Vec::new());
    solver.reserve(variant, 48, &|_| Request::Continue)?;
    for (stones, mut positions) in played_positions(variant, rng).into_iter().enumerate().skip(6) {
        positions.shuffle(rng);
        let (limit, mut samples) = (solver.nodes() + NODES, Vec::new());
        while let Some(position) = positions.pop().filter(|_| solver.nodes() < limit) {
            let margin = solver.solve(&position, Goal::OneBest, &|_| Request::Continue)?[0].margin;
            let stored = position.store(position.turn()) as i8 - position.store(!position.turn()) as i8;
            samples.push(Sample { pits: pits(&position), lead: margin - stored });
        }
        eprintln!("{stones} stones: {} positions solved", samples.len());
        let too_few = samples.len() < 50;
        groups.push(samples);
        if too_few {
            break;
        }
    }
    Ok(groups)
}

fn features(sample: &Sample) -> impl Iterator<Item = usize> {
    sample.pits.iter().enumerate().map(|(pit, &stones)| pit * COUNTS + usize::from(stones).min(COUNTS - 1))
}

/// The network's prediction, and its gradient with respect to each element of the summed vector.
fn predict(weights: &[Vector], sample: &Sample) -> (f32, Vector) {
    let mut sum = [0.0; WIDTH];
    for feature in features(sample) {
        add(&mut sum, &weights[feature], 1.0);
    }
    let (mut guess, mut slope) = (0.0, [0.0; WIDTH]);
    for (gate, value) in (0..WIDTH / 2).zip(WIDTH / 2..) {
        (slope[gate], slope[value]) = (if sum[gate] > 0.0 { sum[value] } else { 0.0 }, sum[gate].max(0.0));
        guess += slope[value] * sum[value];
    }
    (guess, slope)
}

fn add(sum: &mut Vector, vector: &Vector, times: f32) {
    sum.iter_mut().zip(vector).for_each(|(sum, element)| *sum += times * element);
}

/// Minimises the squared error with Adam. The learning rate falls linearly to zero.
fn train(samples: &mut [Sample], rng: &mut StdRng) -> Vec<Vector> {
    let zeros = vec![[0.0; WIDTH]; 12 * COUNTS];
    let mut weights: Vec<Vector> = zeros.iter().map(|zero| zero.map(|_| rng.random_range(-0.1..0.1))).collect();
    let (mut means, mut squares) = (zeros.concat(), vec![1e3f32; zeros.len() * WIDTH]);
    let (steps, mut step) = (EPOCHS * samples.len().div_ceil(BATCH), 0);
    for _ in 0..EPOCHS {
        samples.shuffle(rng);
        for batch in samples.chunks(BATCH) {
            let mut gradient = zeros.clone();
            for sample in batch {
                let (guess, slope) = predict(&weights, sample);
                features(sample)
                    .for_each(|feature| add(&mut gradient[feature], &slope, guess - f32::from(sample.lead)));
            }
            let rate = 0.01 * (1.0 - step as f32 / steps as f32);
            let moments = means.iter_mut().zip(&mut squares);
            for ((weight, slope), (mean, square)) in
                weights.as_flattened_mut().iter_mut().zip(gradient.as_flattened()).zip(moments)
            {
                // The small constants keep a rare feature's moments away from the slow subnormal numbers.
                *mean += 0.1 * (slope + 1e-9 - *mean);
                *square += 0.002 * (slope * slope + 1.0 - *square);
                *weight -= rate * (*mean / square.sqrt() + 0.001 * *weight);
            }
            step += 1;
        }
    }
    weights
}
