use std::collections::HashSet;

use mangala_pairing::{Contender, Table, knockout, round_robin, swiss, swiss_between_schools};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

fn field(size: u32) -> Vec<Contender> {
    (0..size).map(|id| Contender { id, ..Contender::default() }).collect()
}

fn play(field: &mut [Contender], round: &[Table], rng: &mut StdRng) {
    play_with(field, round, || [0, 0, 1, 2, 2][rng.random_range(0..5)]);
}

/// Plays the round, having checked that it seats everyone who is there, once.
fn play_with(field: &mut [Contender], round: &[Table], mut first_movers_points: impl FnMut() -> u32) {
    let mut seated = Vec::new();
    for &table in round {
        match table {
            Table::Bye(id) => {
                let who = &mut field[id as usize];
                (who.byes, who.half_points) = (who.byes + 1, who.half_points + 2);
                seated.push(id);
            }
            Table::Match([first, second]) => {
                let points = first_movers_points();
                for (id, opponent, points) in [(first, second, points), (second, first, 2 - points)] {
                    let who = &mut field[id as usize];
                    who.half_points += points;
                    who.opponents.push(opponent);
                    who.opened.push(id == first);
                    seated.push(id);
                }
            }
        }
    }
    seated.sort_unstable();
    assert_eq!(seated, present(field));
}

fn present(field: &[Contender]) -> Vec<u32> {
    field.iter().filter(|who| !who.withdrawn).map(|who| who.id).collect()
}

/// Now and then someone enters late, withdraws or returns.
fn come_and_go(field: &mut Vec<Contender>, rng: &mut StdRng) {
    let someone = rng.random_range(0..field.len());
    match rng.random_range(0..6) {
        0 => field.push(Contender { id: field.len() as u32, ..Contender::default() }),
        1 => field[someone].withdrawn ^= true,
        _ => {}
    }
}

/// The penalties of a whole round, in the order in which the manual ranks them.
fn penalties(field: &[Contender], schools: &[Option<u32>], round: &[Table]) -> [i32; 6] {
    let [mut byes, mut repeats, mut points_of_bye, mut gaps, mut schoolmates, mut imbalance] = [0; 6];
    for &table in round {
        match table {
            Table::Bye(id) => {
                let who = &field[id as usize];
                (byes, points_of_bye) = (who.byes as i32, who.half_points as i32);
                // First moves don't decide who gets the bye, so this cancels the effect of leaving that player out
                // below.
                imbalance += who.surplus().pow(2) - 2 * who.surplus().abs();
            }
            Table::Match(ids) => {
                let [first, second] = ids.map(|id| &field[id as usize]);
                repeats += first.opponents.iter().filter(|&&id| id == second.id).count() as i32;
                gaps += (first.half_points as i32 - second.half_points as i32).pow(2);
                let [one, other] = ids.map(|id| schools[id as usize]);
                schoolmates += i32::from(one.is_some() && one == other);
                imbalance += (first.surplus() + 1).pow(2) + (second.surplus() - 1).pow(2);
            }
        }
    }
    [byes, repeats, points_of_bye, gaps, schoolmates, imbalance]
}

/// The least penalties of any round, found by trying them all.
fn best_possible(field: &[Contender], schools: &[Option<u32>], left: &[u32], round: &mut Vec<Table>) -> [i32; 6] {
    let Some((&one, rest)) = left.split_first() else { return penalties(field, schools, round) };
    let bye = (left.len() % 2 == 1).then(|| (Table::Bye(one), rest.to_vec()));
    let matches = rest.iter().map(|&other| {
        let table = Table::Match(field[one as usize].against(&field[other as usize]));
        (table, rest.iter().copied().filter(|&id| id != other).collect())
    });
    let with = |(table, left): (Table, Vec<u32>)| {
        round.push(table);
        let best = best_possible(field, schools, &left, round);
        round.pop();
        best
    };
    matches.chain(bye).map(with).min().unwrap()
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_swiss_round_could_have_been_paired_better(size in 2..9u32, school_count in 0..4u32, seed: u64) {
        let (mut field, mut rng) = (field(size), StdRng::seed_from_u64(seed));
        let schools = [(); 10].map(|()| rng.random_range(0..=school_count).checked_sub(1));
        for _ in 0..9 {
            let round = swiss_between_schools(&field, |id| schools[id as usize], &mut rng);
            let best = best_possible(&field, &schools, &present(&field), &mut Vec::new());
            prop_assert_eq!(penalties(&field, &schools, &round), best);
            play(&mut field, &round, &mut rng);
            if field.len() < 10 {
                come_and_go(&mut field, &mut rng);
            }
        }
    }

    #[test]
    fn a_swiss_of_the_usual_length_has_no_repeat_and_no_second_bye(size in 2..70u32, seed: u64) {
        let (mut field, mut rng) = (field(size), StdRng::seed_from_u64(seed));
        for _ in 0..size.next_power_of_two().ilog2() {
            let round = swiss(&field, &mut rng);
            let leader = |table: &Table| match table {
                Table::Match(ids) => ids.iter().map(|&id| field[id as usize].half_points).max(),
                Table::Bye(_) => None,
            };
            prop_assert!(round.iter().map(leader).rev().is_sorted());
            play(&mut field, &round, &mut rng);
        }
        for who in &field {
            prop_assert_eq!(who.opponents.iter().collect::<HashSet<_>>().len(), who.opponents.len());
            prop_assert!(who.byes <= 1 && who.surplus().abs() <= 3, "{who:?}");
        }
    }

    #[test]
    fn a_round_robin_whose_field_changes_still_has_everyone_meet_once(size in 2..20u32, seed: u64) {
        let (mut field, mut rng) = (field(size), StdRng::seed_from_u64(seed));
        for _ in 0..size / 2 {
            if let Some(round) = round_robin(&field).first() {
                play(&mut field, round, &mut rng);
            }
            come_and_go(&mut field, &mut rng);
        }
        let plan = round_robin(&field);
        prop_assert!(plan.len() <= field.len());
        for (played, round) in plan.iter().enumerate() {
            prop_assert_eq!(round_robin(&field).len(), plan.len() - played);
            play(&mut field, round, &mut rng);
        }
        for (one, other) in field.iter().flat_map(|one| field.iter().map(move |other| (one, other))) {
            let meetings = one.opponents.iter().filter(|&&id| id == other.id).count();
            let owed = one.id != other.id && !one.withdrawn && !other.withdrawn;
            prop_assert!(meetings <= 1 && (meetings == 1 || !owed));
        }
    }
}

#[test]
fn a_round_robin_takes_the_fewest_rounds_and_shares_out_first_moves() {
    for size in 2..=40 {
        let (mut field, mut rng) = (field(size), StdRng::seed_from_u64(1));
        let plan = round_robin(&field);
        assert_eq!(plan.len() as u32, size - 1 + size % 2);
        plan.iter().for_each(|round| play(&mut field, round, &mut rng));
        for who in &field {
            assert_eq!((who.opponents.iter().collect::<HashSet<_>>().len() as u32, who.byes), (size - 1, size % 2));
            assert!(who.surplus().abs() <= 1);
        }
    }
}

#[test]
fn a_bracket_spreads_its_byes_evenly() {
    for size in 2..=130 {
        let (mut field, mut rng) = (field(size), StdRng::seed_from_u64(1));
        let round = knockout(&field, &mut rng);
        assert_eq!(2 * round.len() as u32, size.next_power_of_two());
        play(&mut field, &round, &mut rng);
        for part in (0..round.len().ilog2()).map(|depth| 1 << depth) {
            let byes = |part: &[Table]| part.iter().filter(|table| matches!(table, Table::Bye(_))).count();
            let counts: Vec<usize> = round.chunks(part).map(byes).collect();
            assert!(counts.iter().max().unwrap() - counts.iter().min().unwrap() <= 1, "{size}: {counts:?}");
        }
    }
}

/// Pairing does no waiting, so the thread's own time is what it would take on a quiet machine.
#[cfg(target_os = "linux")]
#[test]
fn a_thousand_entrants_are_paired_quickly_however_lopsided_the_results() {
    let cpu_seconds = || {
        let stat = std::fs::read_to_string("/proc/thread-self/stat").unwrap();
        stat.rsplit(')').next().unwrap().split_whitespace().nth(11).unwrap().parse::<f64>().unwrap() / 100.0
    };
    for (size, first_mover_wins) in [(1000, 0.7), (999, 0.0)] {
        let (mut field, mut rng, mut slowest) = (field(size), StdRng::seed_from_u64(1), 0.0_f64);
        for _ in 0..10 {
            let began = cpu_seconds();
            let round = swiss(&field, &mut rng);
            slowest = slowest.max(cpu_seconds() - began);
            play_with(&mut field, &round, || 2 * u32::from(rng.random_bool(first_mover_wins)));
        }
        println!("{size} entrants, where the first mover wins {first_mover_wins}: {slowest:.2} s");
        assert!(slowest < 2.0);
    }
}
