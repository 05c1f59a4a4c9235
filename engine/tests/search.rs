//! The solver and the analyst, against published values and plain minimax.

use std::collections::HashMap;
use std::fs;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use mangala_engine::Variant::{Kalah, KalahStrict, Mangala};
use mangala_engine::*;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

fn unwatched(_: Progress) -> Request {
    Request::Continue
}

fn board(variant: Variant, stones_a_pit: u8) -> Position {
    Position::new(variant, BySeat([[stones_a_pit; 6]; 2]), BySeat([0, 0]), Seat::Zero).unwrap()
}

fn scattered(variant: Variant, stones: usize, rng: &mut StdRng) -> Position {
    let mut rows = [[0; 6]; 2];
    (0..stones).for_each(|_| rows[rng.random_range(0..2)][rng.random_range(0..6)] += 1);
    let stores = BySeat::from_fn(|_| rng.random_range(0..8));
    Position::new(variant, BySeat(rows), stores, Seat::BOTH[rng.random_range(0..2)]).unwrap()
}

/// The final margin of `seat`, by the plain rules and with no pruning.
fn minimax(position: Position, seat: Seat, seen: &mut HashMap<Position, i8>) -> i8 {
    let turn = position.turn();
    let margin = seen.get(&position).copied().unwrap_or_else(|| {
        let best = position.successors().map(|(_, after)| minimax(after, turn, seen)).max();
        best.unwrap_or(position.store(turn) as i8 - position.store(!turn) as i8)
    });
    seen.insert(position, margin);
    if seat == turn { margin } else { -margin }
}

fn margins(values: &[PitValue]) -> HashMap<Pit, i8> {
    assert!(values.iter().all(PitValue::is_proven), "{values:?}");
    values.iter().map(|value| (value.pit, value.margin)).collect()
}

#[test]
fn published_values() {
    for (variant, margins) in [(Kalah, &[2, 10, 2, 10][..]), (KalahStrict, &[2, 6, 2, 8]), (Mangala, &[0, 2, 2])] {
        let mut solver = Solver::new(Resources::default());
        for (stones, &margin) in (1..).zip(margins) {
            let best = solver.solve(&board(variant, stones), Goal::OneBest, &unwatched).unwrap()[0];
            assert_eq!((best.at_least, best.at_most), (margin, margin), "{variant} with {stones} a pit");
        }
    }
}

#[test]
fn every_goal_agrees_with_plain_minimax() {
    let mut rng = StdRng::seed_from_u64(1);
    for variant in Variant::ALL {
        let (mut solver, mut analyst) = (Solver::new(Resources::default()), Engine::new().analyst(variant));
        for stones in (2..=9).cycle().take(64) {
            let (position, seen) = (scattered(variant, stones, &mut rng), &mut HashMap::new());
            let truth: HashMap<_, _> =
                position.successors().map(|(sowing, after)| (sowing.pit, minimax(after, sowing.seat, seen))).collect();
            let best = truth.values().max();

            let one = solver.solve(&position, Goal::OneBest, &unwatched).unwrap();
            assert_eq!(one.first().map(|value| &value.at_least), best, "{variant} {position}");
            assert!(one.iter().all(|value| (value.at_least..=value.at_most).contains(&truth[&value.pit])));
            let all = analyst.solve(&position, Goal::AllBest, &|| false).unwrap();
            assert!(all.iter().all(|value| (Some(&value.at_most) == best) == (Some(&truth[&value.pit]) == best)));
            assert_eq!(analyst.choose(&position, &mut rng, &|| false).map(|pit| &truth[&pit]), best);
            assert_eq!(margins(&analyst.values(&position, &|| false)), truth, "{variant} {position}");
        }
    }
}

#[test]
fn threads_and_tables_change_no_value() {
    let mut rng = StdRng::seed_from_u64(2);
    for (variant, stones) in [(Mangala, 18), (Kalah, 26), (KalahStrict, 26)] {
        let least = Resources { threads: 4, memory: 0, table_stones: Some(6), folder: None };
        let mut solvers = [least, Resources { threads: 1, ..Resources::default() }].map(Solver::new);
        for _ in 0..6 {
            let position = scattered(variant, stones, &mut rng);
            let [one, other] = solvers.each_mut().map(|solver| solver.solve(&position, Goal::EveryPit, &unwatched));
            assert_eq!(margins(&one.unwrap()), margins(&other.unwrap()), "{variant} {position}");
        }
    }
}

#[test]
fn a_stopped_analysis_passes_no_estimate_off_as_proven() {
    let position = board(Kalah, 3);
    let truth = margins(&Solver::new(Resources::default()).solve(&position, Goal::EveryPit, &unwatched).unwrap());
    for nodes in [0, 1_000, 30_000, 500_000] {
        let values = Engine::new().analyst(Kalah).values(&position, &after_nodes(nodes));
        assert_eq!(values.len(), 6);
        for value in &values {
            let bounds = value.at_least..=value.at_most;
            assert!(bounds.contains(&truth[&value.pit]) && bounds.contains(&value.margin), "{value:?}");
        }
        assert!(nodes > 1_000 || !values.iter().any(PitValue::is_proven));
    }
    assert_eq!(Engine::new().analyst(Kalah).solve(&position, Goal::OneBest, &after_nodes(100)), None);
}

#[test]
fn a_stopped_solve_resumes_from_its_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let resources =
        Resources { threads: 1, folder: Some(folder.path().into()), table_stones: Some(8), ..Resources::default() };
    let solve = |stop_at: u64| {
        let mut solver = Solver::new(resources.clone());
        let watch = |progress: Progress| match progress {
            Progress::Search { nodes, .. } if nodes >= stop_at => Request::SaveAndStop,
            _ => Request::Continue,
        };
        (solver.solve(&board(Kalah, 3), Goal::EveryPit, &watch).ok(), solver.nodes())
    };
    let (whole, nodes) = solve(u64::MAX);
    assert_eq!(solve(nodes * 3 / 4).0, None);
    let (resumed, rest) = solve(u64::MAX);
    assert_eq!(margins(&resumed.unwrap()), margins(&whole.unwrap()));
    assert!(rest < nodes * 3 / 4, "{rest} of {nodes} nodes were searched again");
    assert_eq!(solve(u64::MAX).1, nodes, "a finished solve leaves nothing to read");
}

#[test]
fn a_table_is_cached_and_a_damaged_one_rebuilt() {
    let folder = tempfile::tempdir().unwrap();
    let resources = Resources { folder: Some(folder.path().into()), table_stones: Some(14), ..Resources::default() };
    let builds = || {
        let built = AtomicBool::new(false);
        let values = Solver::new(resources.clone()).solve(&board(Kalah, 2), Goal::OneBest, &|progress| {
            built.fetch_or(matches!(progress, Progress::Table { .. }), Relaxed);
            Request::Continue
        });
        assert_eq!(values.unwrap()[0].margin, 10);
        built.into_inner()
    };
    assert!(builds() && !builds());

    let path = folder.path().join("kalah-14.table");
    let sound = fs::read(&path).unwrap();
    let mut flipped = sound.clone();
    flipped[sound.len() / 2] ^= 1;
    for damaged in [&flipped, &sound[..sound.len() / 2]] {
        fs::write(&path, damaged).unwrap();
        assert!(builds());
        assert!(fs::read(&path).unwrap() == sound);
    }
}

#[test]
fn an_unwritable_folder_is_reported_and_the_solve_goes_on() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let resources = Resources { folder: Some(file.path().into()), table_stones: Some(14), ..Resources::default() };
    let errors = Mutex::new(Vec::new());
    let values = Solver::new(resources).solve(&board(Kalah, 2), Goal::OneBest, &|progress| {
        if let Progress::NotSaved(error) = progress {
            errors.lock().unwrap().push(error.kind());
        }
        Request::Continue
    });
    assert_eq!((values.unwrap()[0].margin, errors.into_inner().unwrap().len()), (10, 1));
}

#[test]
fn a_search_outlives_its_table_being_cut_short_copied_over_or_deleted() {
    let folder = tempfile::tempdir().unwrap();
    let (engine, path) = (Engine::with_tables(folder.path()), folder.path().join("kalah-18.table"));
    let position = Position::parse(Kalah, "2,1,2,1,2,1,0/2,1,2,1,2,1,0").unwrap();
    let at_once = |mut analyst: mangala_engine::Analyst| analyst.solve(&position, Goal::EveryPit, &after_nodes(0));
    assert_eq!(at_once(engine.analyst(Kalah)), None);
    engine.prepare_tables(Kalah).unwrap();
    let values = at_once(engine.analyst(Kalah));
    assert!(values.is_some());
    for contents in [vec![0; fs::metadata(&path).unwrap().len() as usize], Vec::new()] {
        let under_way = engine.analyst(Kalah);
        fs::write(&path, contents).unwrap();
        assert_eq!(at_once(under_way), values);
    }
    fs::remove_file(&path).unwrap();
    assert_eq!(at_once(engine.analyst(Kalah)), values);
}
