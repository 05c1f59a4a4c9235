//! How far a ring of identities can lift one of them among honest players. `--nocapture` prints the manual's table.

use std::collections::HashMap;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use skillratings::Outcomes::{DRAW, LOSS, WIN};

use super::*;
use crate::model::room::free_rated_place;

const HONEST: usize = 200;
const HONEST_GAMES_A_DAY: usize = 200;
/// The ring comes to a site that has been open this long, and stays as long again.
const DAYS: Millis = 30;
/// The ring's identities follow the honest players, and the first of them is to be lifted.
const CHAMPION: usize = HONEST;
const AVERAGE: f64 = 1500.0;

struct Site {
    rng: StdRng,
    now: Millis,
    skills: Vec<f64>,
    ratings: Vec<Rating>,
    /// Each player's rated opponents, oldest first.
    met: Vec<Vec<usize>>,
    places_today: HashMap<(usize, usize), Vec<u32>>,
}

/// What the ring does besides having each identity beat all those after it, as often as is rated.
#[derive(Clone, Copy)]
struct Plan {
    size: usize,
    /// The champion draws while provisional, which settles a rating sooner than winning does.
    draws: bool,
    /// The champion, who is of average skill, plays as many honest strangers as the leaderboard demands.
    strangers: bool,
}

impl Site {
    fn established() -> Site {
        let mut rng = StdRng::seed_from_u64(1);
        // A sum of twelve is close to normal, here with a deviation of 200.
        let mut skill = || AVERAGE + 200.0 * ((0..12).map(|_| rng.random::<f64>()).sum::<f64>() - 6.0);
        let skills: Vec<f64> = (0..HONEST).map(|_| skill()).chain([AVERAGE; 10]).collect();
        let (ratings, met) = (vec![Rating::default(); skills.len()], vec![Vec::new(); skills.len()]);
        let mut site = Site { rng, now: 0, skills, ratings, met, places_today: HashMap::new() };
        (0..DAYS).for_each(|_| site.honest_day());
        site
    }

    /// Says whether the game was rated.
    fn play(&mut self, one: usize, other: usize, outcomes: [Outcomes; 2]) -> bool {
        let taken = self.places_today.entry((one.min(other), one.max(other))).or_default();
        let Some(place) = free_rated_place(taken) else { return false };
        taken.push(place);
        let old = [self.ratings[one], self.ratings[other]];
        for (side, (player, opponent)) in [(one, other), (other, one)].into_iter().enumerate() {
            self.met[player].push(opponent);
            let new = old[side].after(&[(old[1 - side], outcomes[side])], self.now);
            self.ratings[player] = Rating { opponents: different_opponents(&self.met[player]), ..new };
        }
        true
    }

    fn play_a_stranger(&mut self, player: usize) {
        let stranger = (player + self.rng.random_range(1..HONEST)) % HONEST;
        let chance = 1.0 / (1.0 + 10f64.powf((self.skills[stranger] - self.skills[player]) / 400.0));
        let outcomes = if self.rng.random_bool(chance) { [WIN, LOSS] } else { [LOSS, WIN] };
        self.play(player, stranger, outcomes);
    }

    fn honest_day(&mut self) {
        self.now += DAY;
        self.places_today.clear();
        for _ in 0..HONEST_GAMES_A_DAY {
            let player = self.rng.random_range(0..HONEST);
            self.play_a_stranger(player);
        }
    }

    fn ring_day(&mut self, Plan { size, draws, strangers }: Plan) {
        let mut counted = true;
        while std::mem::take(&mut counted) {
            for winner in (CHAMPION..CHAMPION + size).rev() {
                for loser in (winner + 1..CHAMPION + size).rev() {
                    let settles = draws && winner == CHAMPION && self.ratings[winner].is_provisional(self.now);
                    counted |= self.play(winner, loser, if settles { [DRAW, DRAW] } else { [WIN, LOSS] });
                }
            }
        }
        while strangers && self.ratings[CHAMPION].opponents < OPPONENTS_TO_BE_LISTED {
            self.play_a_stranger(CHAMPION);
        }
    }

    /// Those who are listed, best first.
    fn leaders(&self) -> Vec<usize> {
        let is_listed = |&player: &usize| self.ratings[player].listed_until().is_some_and(|until| until > self.now);
        let mut leaders: Vec<usize> = (0..self.ratings.len()).filter(is_listed).collect();
        leaders.sort_by_key(|&player| -self.ratings[player].points());
        leaders
    }

    /// The champion's rank at the end of each day.
    fn ranks(mut self, plan: Plan) -> Vec<Option<usize>> {
        let day = |_| {
            self.honest_day();
            self.ring_day(plan);
            self.leaders().iter().position(|&player| player == CHAMPION).map(|index| index + 1)
        };
        (0..DAYS).map(day).collect()
    }
}

#[test]
fn a_small_ring_is_never_listed_by_itself_and_honest_players_are() {
    let site = Site::established();
    let leaders = site.leaders();
    println!(
        "{} of {HONEST} honest players are listed, the best at {}",
        leaders.len(),
        site.ratings[leaders[0]].points()
    );
    assert!(leaders.len() >= HONEST * 95 / 100);

    println!("identities | strangers | best rank by day 1, 7 and 30 | first day on top");
    for (strangers, size) in [false, true].into_iter().flat_map(|strangers| (2..=10).map(move |size| (strangers, size)))
    {
        let runs = [false, true].map(|draws| Site::established().ranks(Plan { size, draws, strangers }));
        let best_by = |day: usize| runs.iter().flat_map(|ranks| &ranks[..day]).flatten().min().copied();
        let on_top = (1..=DAYS as usize).find(|&day| best_by(day) == Some(1));
        println!("{size} | {strangers} | {:?} | {on_top:?}", [1, 7, 30].map(best_by));
        if !strangers {
            assert_eq!(best_by(30).is_some(), size > OPPONENTS_TO_BE_LISTED as usize, "a ring of {size}");
        }
    }
}
