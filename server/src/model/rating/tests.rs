use skillratings::Outcomes::{DRAW, LOSS, WIN};
use skillratings::glicko2::decay_deviation;

use super::*;

fn rating(rating: f64, deviation: f64) -> Rating {
    Rating { glicko: Glicko2Rating { rating, deviation, volatility: 0.06 }, ..Rating::default() }
}

/// Mark Glickman, "Example of the Glicko-2 system". It rounds its steps, so its last digit can be one out.
#[test]
fn the_worked_example_of_glickmans_paper_comes_out() {
    let games = [(rating(1400.0, 30.0), WIN), (rating(1550.0, 100.0), LOSS), (rating(1700.0, 300.0), LOSS)];
    let Rating { glicko, record, .. } = rating(1500.0, 200.0).after(&games, 0);
    assert!((glicko.rating - 1464.06).abs() < 0.01, "{glicko:?}");
    assert!((glicko.deviation - 151.52).abs() < 0.01, "{glicko:?}");
    assert!((glicko.volatility - 0.05999).abs() < 0.00001, "{glicko:?}");
    assert_eq!(record, Results { wins: 1, draws: 0, losses: 2 });
}

#[test]
fn a_newcomers_first_game_is_the_same_whenever_it_is_played() {
    let first = |outcome, now| Rating::default().after(&[(Rating::default(), outcome)], now).points();
    for now in [0, 20_000 * DAY] {
        assert_eq!([WIN, DRAW, LOSS].map(|outcome| first(outcome, now)), [1662, 1500, 1338]);
    }
}

#[test]
fn a_rating_settles_with_play_and_is_provisional_again_after_a_long_rest() {
    let mut player = Rating::default();
    while player.is_provisional(0) {
        player = player.after(&[(rating(1500.0, 60.0), DRAW)], 0);
    }
    assert_eq!(player.games(), 10);

    let regular = rating(1500.0, 60.0);
    let until = regular.settled_until().unwrap();
    assert_eq!((until / DAY, regular.is_provisional(until - 1), regular.is_provisional(until)), (391, false, true));
    assert!((regular.rested(until).deviation - SETTLED_DEVIATION).abs() < 1e-6);
    assert!((regular.rested(IDLE_PERIOD).deviation - decay_deviation(&regular.glicko).deviation).abs() < 1e-9);
    let gain = |now| regular.after(&[(rating(1500.0, 60.0), WIN)], now).points();
    assert!(gain(until) > gain(0));
}

#[test]
fn the_leaderboard_takes_a_settled_rating_with_five_opponents_in_its_last_twenty_games_for_thirty_days() {
    let listed_until = |deviation, opponents| Rating { opponents, ..rating(1500.0, deviation) }.listed_until();
    assert_eq!([listed_until(60.0, 5), listed_until(60.0, 4), listed_until(111.0, 5)], [Some(30 * DAY), None, None]);
    assert_eq!(listed_until(109.0, 5).map(|until| until / DAY), Some(10));
    let then_one = |games| different_opponents(&[vec![1, 2, 3, 4], vec![5; games]].concat());
    assert_eq!([16, 17, 20].map(then_one), [5, 4, 1]);
}
