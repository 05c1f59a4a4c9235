//! A second count of the standings, as a referee would make it from the printed pairings. It shares no code with the first.

use std::cmp::Ordering;
use std::collections::HashMap;

use super::*;

/// Points, Buchholz, Sonneborn-Berger and sets.
type Figures = [f64; 4];
type Table = Vec<(u32, Option<u32>, Figures)>;

#[derive(Clone, Copy)]
enum Entry {
    Game { opponent: u32, points: f64, sets: f64 },
    Forfeit { opponent: u32, won: bool },
    Bye,
    NotPaired,
}
use Entry::*;

/// Of a match of three sets.
const SETS_FOR_A_WALKOVER: f64 = 2.0;

fn entries(view: &TournamentView, who: u32) -> Vec<Entry> {
    let mut entries = vec![NotPaired; view.rounds.len()];
    for (entry, round) in entries.iter_mut().zip(&view.rounds) {
        for board in &round.boards {
            let Some(me) = board.entrants.0.iter().position(|&it| it == Some(who)) else { continue };
            *entry = match (board.entrants.0[1 - me], board.result) {
                (Some(opponent), Some(BoardResult::Forfeit { absent })) => Forfeit { opponent, won: !absent.0[me] },
                (Some(opponent), Some(BoardResult::Played { sets: BySeat(sets) })) => {
                    let points = match sets[me].total_cmp(&sets[1 - me]) {
                        Ordering::Greater => 1.0,
                        Ordering::Equal => 0.5,
                        Ordering::Less => 0.0,
                    };
                    Game { opponent, points, sets: sets[me] }
                }
                _ => Bye,
            };
        }
    }
    entries
}

fn points_and_sets(entry: Entry) -> (f64, f64) {
    match entry {
        Game { points, sets, .. } => (points, sets),
        Bye | Forfeit { won: true, .. } => (1.0, SETS_FOR_A_WALKOVER),
        NotPaired | Forfeit { won: false, .. } => (0.0, 0.0),
    }
}

fn swiss(view: &TournamentView) -> Table {
    let score = |who| entries(view, who).into_iter().map(|entry| points_and_sets(entry).0).sum::<f64>();
    let adjusted = |who| {
        let mut draws = 0.0;
        for entry in entries(view, who) {
            match entry {
                Game { .. } | Bye | Forfeit { won: true, .. } => draws = 0.0,
                NotPaired => draws += 0.5,
                Forfeit { won: false, .. } => {}
            }
        }
        score(who) + draws
    };
    let figures = |who| {
        let mut figures = [score(who), 0.0, 0.0, 0.0];
        for entry in entries(view, who) {
            let against = match entry {
                Game { opponent, .. } => adjusted(opponent),
                Forfeit { opponent, .. } => score(who).min(adjusted(opponent)),
                Bye | NotPaired => score(who).min(view.rounds.len() as f64 / 2.0),
            };
            let (points, sets) = points_and_sets(entry);
            figures[1] += against;
            figures[2] += against * points;
            figures[3] += sets;
        }
        figures
    };
    let all: Vec<(u32, Figures)> = view.entrants.iter().map(|row| (row.entrant, figures(row.entrant))).collect();
    let rank = |own| 1 + all.iter().filter(|other| other.1 > own).count() as u32;
    all.iter().map(|&(who, own)| (who, Some(rank(own)), own)).collect()
}

fn round_robin(view: &TournamentView) -> Table {
    let all: Vec<u32> = view.entrants.iter().map(|row| row.entrant).collect();
    let left = |who| view.entrants.iter().any(|row| row.entrant == who && row.status == EntrantStatus::Withdrawn);
    let took_part = |who| !left(who) || entries(view, who).iter().any(|entry| !matches!(entry, NotPaired));
    let games_each = all.iter().filter(|&&who| took_part(who)).count() as f64 - 1.0;
    let played = |who| entries(view, who).iter().filter(|entry| matches!(entry, Game { .. })).count() as f64;
    let counted: Vec<u32> = all.iter().copied().filter(|&who| !left(who) || played(who) >= games_each / 2.0).collect();
    let outcome = |who: u32, other: u32| {
        let is_theirs =
            |it: &Entry| matches!(*it, Game { opponent, .. } | Forfeit { opponent, .. } if opponent == other);
        let unplayed =
            (who != other && (left(who) || left(other))).then(|| Forfeit { opponent: other, won: !left(who) });
        entries(view, who).into_iter().find(is_theirs).or(unplayed).map(points_and_sets)
    };
    let pairs = counted.iter().flat_map(|&who| counted.iter().map(move |&other| (who, other)));
    let cross_table: HashMap<_, _> = pairs.map(|(who, other)| ((who, other), outcome(who, other))).collect();
    let cell = |who, other| cross_table[&(who, other)];
    let score_in = |who, group: &[u32]| group.iter().filter_map(|&it| cell(who, it)).map(|it| it.0).sum::<f64>();
    let figures = |who| {
        let mut figures = [0.0; 4];
        for (other, (points, sets)) in counted.iter().filter_map(|&other| Some((other, cell(who, other)?))) {
            figures[0] += points;
            figures[2] += points * score_in(other, &counted);
            figures[3] += sets;
        }
        figures
    };
    let rank = |who| {
        let (mut rank, mut tied) = (1, counted.clone());
        // The first pass is over everyone, and so by points. Each later one is a direct encounter.
        loop {
            let (own, before) = (score_in(who, &tied), tied.clone());
            rank += before.iter().filter(|&&other| score_in(other, &before) > own).count();
            tied.retain(|&other| score_in(other, &before) == own);
            let all_met = tied.iter().all(|&one| tied.iter().all(|&other| one == other || cell(one, other).is_some()));
            if tied == before || !all_met {
                return (rank + tied.iter().filter(|&&other| figures(other) > figures(who)).count()) as u32;
            }
        }
    };
    let row = |who| if counted.contains(&who) { (who, Some(rank(who)), figures(who)) } else { (who, None, [0.0; 4]) };
    all.iter().copied().map(row).collect()
}

/// Now and then someone comes late, withdraws or returns.
fn come_and_go(hall: &mut Hall, rng: &mut StdRng) {
    let entrant = rng.random_range(1..=hall.state.entrants.len() as u32);
    let _ = match rng.random_range(0..8) {
        0 => hall.try_to(names(1)),
        1 | 2 => hall.try_to(SetWithdrawn { entrant, withdrawn: hall.state.is_active(entrant) }),
        _ => Ok(()),
    };
}

#[test]
fn a_referee_who_counts_by_hand_gets_the_same_table() {
    let games = [played(2.0, 0.0), played(2.0, 1.0), played(1.0, 2.0), played(0.5, 2.5), played(1.5, 1.5)];
    let results = [&games[..], &games, &[absent(true, false), absent(false, true), absent(true, true)]].concat();
    let (mut kinds, mut encounters) = (Vec::new(), HashSet::new());
    for seed in 0..120 {
        let mut rng = StdRng::seed_from_u64(seed);
        let format = [Format::Swiss, Format::RoundRobin][seed as usize % 2];
        let is_swiss = format == Format::Swiss;
        let mut hall = Hall::new(format, rng.random_range(3..if is_swiss { 14 } else { 8 }));
        hall.make(Configure { settings: TournamentSettings { rounds: Some(6), ..settings(format) } });
        while hall.try_to(StartRound { round: hall.state.round() + 1, wooden: Some(true) }).is_ok() {
            come_and_go(&mut hall, &mut rng);
            for board in hall.state.unfinished().map(|board| board.number).collect::<Vec<_>>() {
                hall.set(board, results[rng.random_range(0..results.len())]).unwrap();
            }
            come_and_go(&mut hall, &mut rng);

            let view = hall.view();
            let rows = view.entrants.iter();
            let ours: Table =
                rows.map(|it| (it.entrant, it.rank, [it.points, it.buchholz, it.sonneborn_berger, it.sets])).collect();
            assert_eq!(
                ours,
                if is_swiss { swiss(&view) } else { round_robin(&view) },
                "seed {seed}: {:?}",
                view.rounds
            );
            assert!(ours.iter().map(|row| row.1.unwrap_or(u32::MAX)).is_sorted());
            encounters.extend(view.entrants.iter().filter_map(|row| Some(row.direct_encounter.as_ref()?.len())));
        }
        for row in hall.view().entrants {
            let lines = hall.state.scorecard(row.entrant).unwrap();
            assert_eq!(lines.iter().map(|line| line.weight * line.points).sum::<f64>(), row.sonneborn_berger);
            kinds.extend(lines.iter().map(|line| (line.kind, line.round.is_some())));
        }
    }
    // The random tournaments must have met each rule.
    use mangala_protocol::LineKind as Kind;
    let met = [Kind::Bye, Kind::Forfeit, Kind::Unpaired, Kind::Annulled].map(|kind| kinds.contains(&(kind, true)));
    assert!(met == [true; 4] && kinds.contains(&(Kind::Forfeit, false)) && encounters.contains(&2));
}
