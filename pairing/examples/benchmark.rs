//! Times every round of some Swiss tournaments with random results, and fails if one takes over two seconds.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use mangala_pairing::{Contender, Table, swiss_between_schools};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

const ROUNDS: u32 = 15;
/// How often the first mover wins, in each tournament. Lopsided results are the hardest to pair.
const FIRST_MOVER_WINS: [f64; 4] = [0.5, 0.7, 0.0, 1.0];
/// Each entrant's school, by their id: none, one of twenty, and one of two of which the first has 70%.
const SCHOOLS: [(&str, SchoolOf); 3] =
    [("none", |_| None), ("twenty", |id| Some(id % 20)), ("two", |id| Some(u32::from(id % 10 >= 7)))];
type SchoolOf = fn(u32) -> Option<u32>;
const TARGET: Duration = Duration::from_secs(2);

fn main() -> ExitCode {
    let (mut rng, mut met) = (StdRng::seed_from_u64(1), true);
    println!("entrants  schools   median  slowest  greatest surplus of first moves");
    let alone = [30, 200, 499, 500, 999].map(|entrants| (entrants, SCHOOLS[0]));
    for (entrants, (schools, school_of)) in alone.into_iter().chain(SCHOOLS.map(|schools| (1000, schools))) {
        let rounds = FIRST_MOVER_WINS.into_iter().flat_map(|wins| tournament(entrants, school_of, wins, &mut rng));
        let (mut times, surpluses): (Vec<Duration>, Vec<i32>) = rounds.unzip();
        times.sort();
        let (median, slowest) = (times[times.len() / 2], times[times.len() - 1]);
        println!("{entrants:8} {schools:>8} {median:8.1?} {slowest:8.1?}  {}", surpluses.into_iter().fold(0, i32::max));
        met &= slowest <= TARGET;
    }
    if met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// How long each round took to pair, and how uneven anyone's first moves were after it.
fn tournament(entrants: u32, school_of: SchoolOf, first_mover_wins: f64, rng: &mut StdRng) -> Vec<(Duration, i32)> {
    let mut field: Vec<Contender> = (0..entrants).map(|id| Contender { id, ..Contender::default() }).collect();
    let round = |_| {
        let start = Instant::now();
        let tables = swiss_between_schools(&field, school_of, rng);
        let took = start.elapsed();
        tables.into_iter().for_each(|table| play(&mut field, table, first_mover_wins, rng));
        (took, field.iter().map(|who| who.surplus().abs()).fold(0, i32::max))
    };
    (0..ROUNDS).map(round).collect()
}

fn play(field: &mut [Contender], table: Table, first_mover_wins: f64, rng: &mut StdRng) {
    match table {
        Table::Bye(id) => {
            field[id as usize].byes += 1;
            field[id as usize].half_points += 2;
        }
        Table::Match([first, second]) => {
            let points = if rng.random_bool(0.4 * first_mover_wins * (1.0 - first_mover_wins)) {
                1
            } else {
                2 * u32::from(rng.random_bool(first_mover_wins))
            };
            for (id, opponent, points) in [(first, second, points), (second, first, 2 - points)] {
                let who = &mut field[id as usize];
                who.half_points += points;
                who.opponents.push(opponent);
                who.opened.push(id == first);
            }
        }
    }
}
