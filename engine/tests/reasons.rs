//! What the coach says is true: each sentence of the page is checked here against the rules or the solver.

use std::collections::{BTreeSet, HashSet};
use std::sync::LazyLock;

use mangala_engine::coach::*;
use mangala_engine::*;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

type Play = (Sowing, Position);

/// Games that Medium lost to Hard, from seat 0, each with its finished review. In Mangala it opens with pit 4.
static LOST_GAMES: LazyLock<Vec<(Vec<Play>, Review)>> = LazyLock::new(|| {
    let (engine, mut rng) = (Engine::new(), StdRng::seed_from_u64(48));
    let lost_game = |variant| {
        let start = Position::start(variant, Seat::Zero);
        let (mut position, mut plays) = (start, Vec::new());
        let level = |position: &Position| BySeat([Level::Medium, Level::Hard])[position.turn()];
        while let Some(pit) = engine.choose(level(&position), &position, &mut rng, &|| false) {
            plays.push((position.play(pit).unwrap(), position));
        }
        let pits: Vec<_> = plays.iter().map(|(sowing, _)| sowing.pit).collect();
        let (mut review, mut analyst) = (Review::new(start, &pits), engine.analyst(variant));
        while review.left() > 0 {
            review.study(&mut analyst, &after_nodes(5000));
        }
        (position.outcome() == Some(Outcome::Won(Seat::One))).then_some((plays, review))
    };
    Variant::ALL.into_iter().cycle().filter_map(lost_game).take(12).collect()
});

fn exercises() -> impl Iterator<Item = &'static Exercise> {
    Variant::ALL.into_iter().flat_map(Exercise::all)
}

fn plays(line: &Line) -> Vec<Play> {
    line.plays().collect()
}

fn rule_name(rule: CaptureRule) -> String {
    format!("{rule:?}").to_lowercase()
}

/// The page's texts in these groups, without the endings that say who is meant.
fn sentences(groups: &[&str]) -> BTreeSet<String> {
    let catalogue = std::fs::read_to_string("../static/web/lang/coach/en.json").unwrap();
    let keys = catalogue.lines().filter_map(|line| line.split('"').nth(1));
    let keys = keys.filter(|key| groups.contains(&key.split('.').next().unwrap()));
    keys.map(|key| key.trim_end_matches(".you").trim_end_matches(".other").to_owned()).collect()
}

/// Checks what the page says of a reason, and returns the keys of those sentences.
fn check_reason(reason: &Reason) -> Vec<String> {
    let (start, played, better) = (reason.played.start(), plays(&reason.played), plays(&reason.better));
    let (mover, variant) = (start.turn(), start.variant());
    let (first, last, other, best_last) =
        (played[0], played[played.len() - 1].0, better[0].0, better[better.len() - 1].0);
    let reply: Vec<_> = played.iter().skip_while(|(sowing, _)| sowing.seat == mover).collect();
    // The stones that the mover's turn left in a pit, which the opponent's next turn takes.
    let left_in = |pit| {
        assert!(reply.iter().all(|(sowing, _)| sowing.seat != mover));
        played[played.len() - reply.len() - 1].1.stones(Hole::pit(mover, pit))
    };
    let taken = |pit, stones, rule| {
        assert_eq!((last.seat, last.captured(), last.capture.unwrap().rule), (!mover, stones, rule));
        assert!(last.emptied().any(|hole| hole == Hole::pit(mover, pit)));
        format!("takes.{}", rule_name(rule))
    };
    let keys: [&str; 2] = match reason.cause {
        None => ["fault.deep", ""],
        Some(Cause::OddPit { pit, stones }) => {
            assert_eq!(left_in(pit) % 2, 1);
            ["fault.odd_pit", &taken(pit, stones, CaptureRule::Even)]
        }
        Some(Cause::OpenPit { pit, stones }) => {
            assert!(left_in(pit) > 0);
            ["fault.open_pit", &taken(pit, stones, CaptureRule::Across)]
        }
        Some(Cause::LosesPit { pit, stones, rule }) => ["fault.loses_pit", &taken(pit, stones, rule)],
        Some(Cause::LastRow { stones }) if variant == Variant::Mangala => {
            assert_eq!(last.sweep, Some(Sweep { from: mover, to: !mover, stones }));
            let empties = last.seat == mover;
            assert!(!empties || last.capture.is_some());
            [if empties { "fault.empties" } else { "fault.last_row.mangala" }, "takes.last_row.mangala"]
        }
        Some(Cause::LastRow { stones }) => {
            assert_eq!(last.sweep, Some(Sweep { from: !mover, to: !mover, stones }));
            ["fault.last_row.kalah", "takes.last_row.kalah"]
        }
        Some(Cause::GivesFreeTurn) => {
            assert!(last.seat != mover && last.again);
            ["fault.gives_free_turn", ""]
        }
        Some(Cause::Feeds { stones }) => {
            let given = |sowing: &Sowing| sowing.path().filter(|hole| hole.owner() != mover).count();
            assert!(variant != Variant::Mangala && given(&first.0) == stones.into() && given(&other) < given(&first.0));
            ["fault.feeds", ""]
        }
        Some(Cause::WrongOrder { pit }) => {
            assert!(first.0.again && other.again && other.pit == pit && pit > first.0.pit);
            assert!(!first.1.clone().play(pit).unwrap().again);
            ["fault.wrong_order", ""]
        }
        Some(Cause::MissedFreeTurn) => {
            assert!(other.again && !first.0.again);
            ["fault.missed_free_turn", ""]
        }
        Some(Cause::MissedCapture { stones, rule, at_once }) => {
            assert_eq!((best_last.seat, best_last.captured(), best_last.capture.unwrap().rule), (mover, stones, rule));
            assert!(at_once == (better.len() == 1) && first.0.captured() < stones);
            [if at_once { "fault.missed_capture.now" } else { "fault.missed_capture.later" }, ""]
        }
        Some(Cause::MissedLastRow { stones }) => {
            assert_eq!(best_last.sweep.map(|sweep| (sweep.to, sweep.stones)), Some((mover, stones)));
            ["fault.missed_last_row", ""]
        }
    };
    keys.into_iter().filter(|key| !key.is_empty()).map(str::to_owned).collect()
}

#[test]
fn each_sentence_about_a_bad_move_is_true_of_its_lines() {
    let in_games = LOST_GAMES.iter().flat_map(|(_, review)| review.debrief().reasons.into_values());
    let reasons = exercises().flat_map(Exercise::refutations).chain(in_games);
    assert_eq!(
        reasons.flat_map(|reason| check_reason(&reason)).collect::<BTreeSet<_>>(),
        sentences(&["fault", "takes"])
    );
}

/// The same board with the other side to move.
fn passed(position: &Position) -> Position {
    Position::new(position.variant(), position.rows(), position.stores(), !position.turn()).unwrap()
}

/// Every capture that the side to move can make within this many sowings of its turn.
fn captures(position: &Position, sowings: u8) -> Vec<Sowing> {
    let reached = |(sowing, after): Play| match sowing.capture {
        Some(_) => vec![sowing],
        None if sowing.again && sowings > 1 => captures(&after, sowings - 1),
        None => Vec::new(),
    };
    position.successors().flat_map(reached).collect()
}

fn check_merit(before: &Position, (sowing, after): Play) -> String {
    let mover = sowing.seat;
    let can_take = |position: &Position, stones| captures(position, 4).iter().any(|it| it.captured() == stones);
    let can_empty = |position: &Position, pit| {
        captures(position, 4).iter().any(|it| it.emptied().any(|hole| hole == Hole::pit(mover, pit)))
    };
    let has_free_turn = |position: &Position| position.successors().any(|(sowing, _)| sowing.again);
    let row = |position: &Position| position.row(mover).iter().sum::<u8>();
    let merit = Merit::of(before, sowing.pit);
    let (name, is_true) = match merit {
        Merit::Forced => ("forced", before.legal().count() == 1),
        Merit::Finishes { stones } => {
            ("finishes", sowing.sweep.is_some_and(|it| (it.to, it.stones) == (mover, stones)))
        }
        Merit::Captures { rule, stones } => (
            &*format!("captures.{}", rule_name(rule)),
            sowing.capture.is_some_and(|it| (it.rule, it.stones) == (rule, stones)),
        ),
        Merit::Combination { stones } => ("combination", sowing.again && can_take(&after, stones)),
        Merit::FreeTurn => ("free_turn", sowing.again),
        Merit::Defends { pit, stones } => {
            ("defends", can_take(&passed(before), stones) && can_empty(&passed(before), pit) && !can_empty(&after, pit))
        }
        Merit::Threatens { stones } => ("threatens", can_take(&passed(&after), stones)),
        Merit::Denies => ("denies", has_free_turn(&passed(before)) && !has_free_turn(&after)),
        Merit::Sheds => ("sheds", before.variant() == Variant::Mangala && row(&after) < row(before)),
        Merit::Waits => ("waits", before.variant() != Variant::Mangala && row(&after) == row(before)),
        Merit::Safe => ("safe", captures(&after, 4).is_empty()),
        Merit::Plan => ("plan", sowing.capture.is_none() && !sowing.again),
    };
    assert!(is_true, "{} {before}, pit {}: {merit:?}", before.variant(), sowing.pit);
    format!("merit.{name}")
}

fn check_gain(idea: &Idea) -> Option<String> {
    let (mover, (last, _)) = (idea.line.start().turn(), idea.line.plays().last()?);
    let (key, is_true) = match idea.gain? {
        Gain::Capture { stones } => ("gain.capture", (last.seat, last.captured()) == (mover, stones)),
        Gain::LastRow { stones } => {
            ("gain.last_row", last.sweep.is_some_and(|it| (it.to, it.stones) == (mover, stones)))
        }
    };
    assert!(is_true, "{idea:?}");
    Some(key.to_owned())
}

#[test]
fn each_sentence_about_a_good_move_is_true_of_the_board() {
    let mut checked = BTreeSet::new();
    for branch in exercises().flat_map(Exercise::steps).flat_map(Step::branches) {
        checked.insert(check_merit(branch.line.start(), plays(&branch.line)[0]));
        checked.extend(check_gain(&branch.idea()));
    }
    assert_eq!(checked, sentences(&["merit", "gain"]));
}

#[test]
fn every_level_has_plenty_and_every_puzzle_is_there_with_its_answers() {
    for variant in Variant::ALL {
        let (all, file) =
            (Exercise::all(variant), std::fs::read_to_string(format!("data/{variant}.exercises")).unwrap());
        assert_eq!(all.iter().map(Exercise::to_string).collect::<Vec<_>>(), file.lines().collect::<Vec<_>>());
        assert!(all.is_sorted_by_key(|exercise| (exercise.level(), exercise.theme())));
        assert_eq!(all.iter().map(Exercise::id).collect::<HashSet<_>>().len(), all.len());
        for level in 1..=Exercise::TOP_LEVEL {
            assert!(all.iter().filter(|exercise| exercise.level() == level).count() >= 40, "{variant} {level}");
        }
        assert!(all.iter().filter(|exercise| exercise.level() == 1).all(|it| it.refutations().all(|it| it.is_plain())));
        for puzzle in Puzzle::all(variant) {
            let own: Vec<_> = puzzle.line.iter().filter(|ply| ply.is_own()).map(|ply| ply.sowing.pit).collect();
            assert_eq!(Exercise::find(variant, puzzle.id()).unwrap().judge(&own), Judgement::Solved, "{puzzle}");
        }
    }
}

#[test]
fn every_winning_move_is_accepted_and_every_other_is_answered_on_the_board() {
    let mut with_a_choice = 0;
    for exercise in exercises() {
        let mut pits = Vec::new();
        for step in exercise.steps() {
            assert_eq!(exercise.judge(&pits), Judgement::Unfinished);
            let is_last = pits.len() + 1 == exercise.steps().len();
            let winners: Vec<_> = step.branches().iter().filter(|it| it.margin > 0).map(Branch::pit).collect();
            assert!(is_last || winners.len() == 1, "{exercise}");
            with_a_choice += usize::from(winners.len() > 1);
            for pit in Pit::ALL {
                let judgement = exercise.judge(&[&pits[..], &[pit]].concat());
                assert_eq!(judgement != Judgement::Wrong, winners.contains(&pit), "{exercise}");
                assert_eq!(judgement == Judgement::Solved, is_last && winners.contains(&pit), "{exercise}");
            }
            pits.push(step.answer().pit());
        }
        assert_eq!(exercise.judge(&[&pits[..], &pits[..1]].concat()), Judgement::Wrong);
        for Reason { played, .. } in exercise.refutations() {
            assert!(played.plays().any(|(sowing, after)| sowing.seat == Seat::One || after.is_over()), "{exercise}");
        }
    }
    assert!(with_a_choice > 20);
}

/// This runs without the endgame tables that were used to set the exercises.
#[test]
fn the_solver_proves_that_a_sample_of_lines_is_best_play() {
    for variant in Variant::ALL {
        let mut analyst = Engine::new().analyst(variant);
        let sample = Exercise::all(variant).sample(&mut StdRng::seed_from_u64(48), 6);
        for branch in sample.flat_map(Exercise::steps).flat_map(Step::branches) {
            for (_, position) in plays(&branch.line).into_iter().rev() {
                let best = analyst.solve(&position, Goal::AllBest, &|| false).unwrap().first().map(|it| it.margin);
                let lead = best.map(|margin| if position.turn() == Seat::Zero { margin } else { -margin });
                let stores = position.stores().0.map(|stones| stones as i8);
                assert_eq!(lead.unwrap_or(stores[0] - stores[1]), branch.margin, "{variant} {branch:?}");
            }
        }
    }
}

#[test]
fn a_wrong_move_is_answered_by_the_capture_that_it_allows() {
    let step = &Exercise::find(Variant::Mangala, 0x5fe5_1bee).unwrap().steps()[0];
    let wrong = step.branches().iter().find(|branch| branch.pit().number() == 4).unwrap();
    let reason = step.reason(wrong);
    assert_eq!((wrong.margin, reason.played.plays().last().unwrap().0.captured()), (-16, 10));
    assert_eq!(reason.cause, Some(Cause::OpenPit { pit: Pit::new(5).unwrap(), stones: 10 }));
}

#[test]
fn a_lost_game_has_a_plain_main_mistake_past_the_opening_and_something_done_well() {
    let mut plain = 0;
    for (plays, review) in &*LOST_GAMES {
        let (report, Debrief { reasons, takeaways }) = (review.report(), review.debrief());
        let Takeaway { mistakes, opening, well_done } = &takeaways[Seat::Zero];
        let (main, praised) = (mistakes[0], well_done.unwrap().ply);
        assert!(main > 0);
        plain += usize::from(reasons[&main].is_plain());
        assert!(mistakes.iter().chain([&praised]).all(|&ply| plays[ply].0.seat == Seat::Zero));
        assert!(report.comments[praised].verdict.unwrap().grade <= Grade::Good);
        assert!(review.variant() != Variant::Mangala || *opening == Some(0), "pit 4 is a footnote");
    }
    assert!(plain >= LOST_GAMES.len() - 1, "only {plain}");
}

#[test]
fn a_mistake_becomes_an_exercise_that_survives_as_text() {
    for ((plays, review), seat) in LOST_GAMES.iter().flat_map(|game| Seat::BOTH.map(|seat| (game, seat))) {
        let (exercises, debrief) = (review.exercises(seat), review.debrief());
        let plain = debrief.takeaways[seat].mistakes.iter().filter(|&ply| debrief.reasons[ply].is_plain());
        assert!(plain.eq(exercises.iter().map(|(ply, _)| ply)));
        for (ply, exercise) in exercises {
            let (step, reason) = (&exercise.steps()[0], &debrief.reasons[&ply]);
            assert!(ply == 0 || exercise.start().to_string() == plays[ply - 1].1.to_string());
            assert_eq!(exercise.judge(&[plays[ply].0.pit]), Judgement::Wrong);
            assert_eq!(step.answer().pit(), reason.better.pits()[0]);
            for equal in step.branches().iter().filter(|branch| branch.margin >= step.answer().margin) {
                assert_eq!(exercise.judge(&[equal.pit()]), Judgement::Solved);
            }
            assert_eq!(Exercise::parse(review.variant(), &exercise.to_string()), Some(exercise));
        }
    }
}

#[test]
fn a_stored_exercise_reads_as_it_was_written_and_a_damaged_one_not_at_all() {
    let text = "ending 2 ~-8 5,0,0,0,0,3,18/1,0,0,0,0,0,21 6:-6,11:-12*";
    let exercise = Exercise::parse(Variant::Mangala, text).unwrap();
    let judged = [1, 6].map(|pit| exercise.judge(&[Pit::new(pit).unwrap()]));
    assert_eq!((exercise.to_string().as_str(), judged), (text, [Judgement::Wrong, Judgement::Solved]));
    for (good, bad) in [("ending", "x"), (" 2 ", " 0 "), ("~-8", "0"), (",11:-12*", ""), ("11:", "12:"), ("6:", ":")] {
        assert_eq!(Exercise::parse(Variant::Mangala, &text.replace(good, bad)), None, "{bad}");
    }
}
