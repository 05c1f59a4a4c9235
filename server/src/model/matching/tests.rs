use std::collections::VecDeque;

use mangala_engine::Variant::{Kalah, Mangala};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::model::time::MINUTE;

fn search(rating: i32, since: Millis, patient: bool) -> Search {
    Search { player: PlayerId::generate(), variant: Mangala, rating, since, patient }
}

fn pairs(searches: &[Search], arrivals: usize, now: Millis) -> Vec<[usize; 2]> {
    plan(searches, &ByVariant::from_fn(|_| arrivals), &HashSet::new(), now).pairs
}

#[test]
fn a_player_has_one_search_and_on_a_quiet_site_the_longest_waiting_are_paired_whatever_their_ratings() {
    let [ayse, can, deniz, ece] = [1000, 1000, 2000, 1000].map(|rating| search(rating, 0, true));
    let searches = [ayse, Search { variant: Kalah, ..can }, ayse, deniz, ece];
    assert_eq!(
        plan(&searches, &ByVariant::from_fn(|_| 5), &HashSet::new(), 0),
        Plan { replaced: vec![0], pairs: vec![[2, 3]] }
    );
}

#[test]
fn on_a_busy_site_the_closest_is_chosen_and_the_gap_widens_with_the_wait() {
    let searches = [1500, 1530, 1510].map(|rating| search(rating, 0, true));
    assert_eq!(pairs(&searches, BUSY_ARRIVALS, 0), [[0, 2]]);
    for (gap, paired_at) in [(160, 2 * SECOND), (900, LONGEST_WAIT)] {
        let searches = [search(1500, 0, true), search(1500 + gap, paired_at - 1, true)];
        assert_eq!([paired_at - 1, paired_at].map(|now| pairs(&searches, BUSY_ARRIVALS, now).len()), [0, 1]);
    }
}

#[test]
fn a_seek_never_waits_for_a_closer_rating() {
    for patient in [[true, false], [false, true], [false, false]] {
        assert_eq!(pairs(&[search(900, 0, patient[0]), search(2000, 0, patient[1])], BUSY_ARRIVALS, 0), [[0, 1]]);
    }
}

/// As often as the server looks again at searches that are waiting.
const POLL: Millis = SECOND / 4;
/// The simulated players give up after this long.
const GIVE_UP_AFTER: Millis = MINUTE;

/// Random arrivals with ratings of about 1500 ± 250, the same for the same rate.
fn arrivals(a_second: f64, patient: bool) -> Vec<Search> {
    let (mut rng, mut now) = (StdRng::seed_from_u64(48), 0.0);
    let arrival = |_| {
        now -= (1.0 - rng.random::<f64>()).ln() / a_second * SECOND as f64;
        let normal = (0..12).map(|_| rng.random::<f64>()).sum::<f64>() - 6.0;
        search(1500 + (250.0 * normal) as i32, now as Millis, patient)
    };
    (0..10_000).map(arrival).collect()
}

/// Each search's wait and the gap to its opponent, if it was paired.
fn simulate(searches: &[Search]) -> Vec<Option<(Millis, Millis)>> {
    let mut outcomes = vec![None; searches.len()];
    let (mut waiting, mut recent) = (Vec::<usize>::new(), VecDeque::new());
    let (mut next, mut now) = (0, 0);
    while next < searches.len() || !waiting.is_empty() {
        let next_poll = if waiting.is_empty() { Millis::MAX } else { (now / POLL + 1) * POLL };
        now = searches.get(next).map_or(next_poll, |search| search.since.min(next_poll));
        if searches.get(next).is_some_and(|search| search.since == now) {
            waiting.push(next);
            recent.push_back(now);
            next += 1;
        }
        recent.retain(|&since| since > now - ARRIVALS_COUNTED_FOR);
        let open: Vec<Search> = waiting.iter().map(|&index| searches[index]).collect();
        for pair in pairs(&open, recent.len(), now) {
            let gap = open[pair[0]].rating.abs_diff(open[pair[1]].rating).into();
            pair.into_iter().for_each(|at| outcomes[waiting[at]] = Some((now - open[at].since, gap)));
        }
        waiting.retain(|&index| outcomes[index].is_none() && now - searches[index].since < GIVE_UP_AFTER);
    }
    outcomes
}

fn percentile(outcomes: &[Option<(Millis, Millis)>], percent: usize, of: fn(&(Millis, Millis)) -> Millis) -> Millis {
    let mut values: Vec<Millis> = outcomes.iter().flatten().map(of).collect();
    values.sort_unstable();
    values[(values.len() - 1) * percent / 100]
}

/// With `--nocapture` this prints the manual's table.
#[test]
fn a_busy_queue_halves_the_gap_and_keeps_nobody_five_seconds_longer() {
    for a_second in [1.0 / 60.0, 0.1, 1.0, 3.0, 10.0, 100.0] {
        let [by_rating, in_order] = [true, false].map(|patient| simulate(&arrivals(a_second, patient)));
        let gaps = [&by_rating, &in_order].map(|outcomes| percentile(outcomes, 50, |&(_, gap)| gap));
        let both = by_rating.iter().zip(&in_order).filter_map(|(one, other)| one.zip(*other));
        let most_extra_wait = both.map(|((wait, _), (plain_wait, _))| wait - plain_wait).max().unwrap();
        let [ours, plain] = [&by_rating, &in_order].map(|outcomes| {
            let paired = outcomes.iter().flatten().count() as f64 / outcomes.len() as f64;
            let [median, p99] = [50, 99].map(|percent| percentile(outcomes, percent, |&(wait, _)| wait) as f64 / 1e3);
            format!("{:.1}% | {median:.1} s, {p99:.1} s", 100.0 * paired)
        });
        println!(
            "| {a_second:.2} | {ours} | {} | {plain} | {} | {:.1} s |",
            gaps[0],
            gaps[1],
            most_extra_wait as f64 / 1e3
        );
        if a_second <= 0.1 {
            assert_eq!(by_rating, in_order);
        } else if a_second >= 10.0 {
            assert!(2 * gaps[0] <= gaps[1] && most_extra_wait <= 5 * SECOND);
        }
    }
}
