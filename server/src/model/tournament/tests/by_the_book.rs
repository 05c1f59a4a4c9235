//! Worked cases of the rules for unplayed rounds, withdrawals and knockouts.

use mangala_protocol::TieBreak;

use super::*;

fn beats(winner: u32, loser: u32) -> (u32, Option<u32>, Option<BoardResult>) {
    (winner, Some(loser), played(2.0, 0.0))
}

fn withdraw(entrant: u32, withdrawn: bool) -> TournamentChange {
    SetWithdrawn { entrant, withdrawn }
}

/// 5 has a bye and wins by forfeit; 4 plays, is absent, and is then left out.
fn swiss_with_unplayed_rounds(by_the_book: bool) -> Hall {
    let mut hall = Hall::new(Format::Swiss, 5);
    hall.replay(by_the_book, &[beats(1, 2), beats(3, 4), (5, None, None)]);
    hall.replay(by_the_book, &[beats(1, 3), (5, Some(4), absent(false, true)), (2, None, None)]);
    hall.replay(by_the_book, &[beats(5, 1), beats(3, 2)]);
    hall
}

#[test]
fn an_unplayed_round_counts_against_a_capped_dummy() {
    let hall = swiss_with_unplayed_rounds(true);
    let weights = |entrant| hall.state.scorecard(entrant).unwrap().iter().map(|line| line.weight).collect::<Vec<_>>();
    // 5's bye is capped by half the rounds, and the forfeit by 4's adjusted half point. 2's bye is at their own score.
    assert_eq!([5, 2, 3, 4].map(weights), [[1.5, 0.5, 2.0], [2.0, 1.0, 2.0], [0.5, 2.0, 1.0], [2.0, 0.0, 0.0]]);
    assert_eq!(hall.state.scorecard(6).unwrap_err().code, ErrorCode::EntrantNotFound);
}

#[test]
fn a_tournament_keeps_the_rules_that_it_started_with() {
    let mut hall = swiss_with_unplayed_rounds(false);
    let leader = |hall: &Hall| (hall.view().by_the_book, hall.view().entrants[0].buchholz);
    assert_eq!(leader(&hall), (false, 2.0));
    hall.make(CancelRound { round: 3 });
    hall.start();
    assert!(!hall.view().by_the_book && hall.state.contenders()[4].byes == 1);
    (1..=3).rev().for_each(|round| hall.make(CancelRound { round }));
    hall.start();
    assert!(hall.view().by_the_book);

    let mut hall = Hall::new(Format::Knockout, 4);
    hall.replay(false, &[beats(1, 2), (3, Some(4), played(2.0, 1.0))]);
    hall.replay(false, &[(1, Some(3), absent(true, true))]);
    assert_eq!(hall.ranks(), [(1, Some(1)), (3, Some(1)), (4, Some(3)), (2, Some(4))]);
}

#[test]
fn nobody_has_a_bye_after_a_win_by_forfeit() {
    for seed in 0..20 {
        let mut hall = Hall::new(Format::Swiss, 5);
        hall.replay(true, &[(1, Some(2), absent(false, true)), beats(3, 4), (5, None, None)]);
        [2, 4].into_iter().for_each(|entrant| hall.make(withdraw(entrant, true)));
        hall.rng = StdRng::seed_from_u64(seed);
        hall.start();
        assert_eq!(hall.board(2).entrants().0, [Some(3), None]);
    }
}

#[test]
fn who_leaves_a_round_robin_early_counts_for_nobody_and_who_leaves_late_forfeits() {
    let [a, b, c, d, e, f] = [1, 2, 3, 4, 5, 6];
    let mut hall = Hall::new(Format::RoundRobin, 6);
    hall.replay(true, &[beats(c, d), beats(a, b), beats(e, f)]);
    hall.replay(true, &[beats(e, c), beats(a, d), beats(b, f)]);
    hall.make(withdraw(c, true));
    hall.replay(true, &[beats(a, e), beats(b, d), (f, None, None)]);
    hall.replay(true, &[beats(a, f), beats(e, b), (d, None, None)]);
    hall.replay(true, &[beats(e, d)]);
    let points = |hall: &Hall| hall.view().entrants.iter().map(|it| (it.entrant, it.points)).collect::<Vec<_>>();
    // F has played three of five, and has yet to meet D.
    hall.make(withdraw(f, true));
    assert_eq!(points(&hall), [(a, 4.0), (e, 3.0), (b, 2.0), (d, 1.0), (f, 0.0), (c, 0.0)]);
    assert_eq!((hall.state.status(), &hall.ranks()[4..]), (TournamentStatus::Finished, &[(f, Some(5)), (c, None)][..]));
    hall.make(withdraw(c, false));
    assert_eq!((hall.state.status(), points(&hall)[1]), (TournamentStatus::BetweenRounds, (e, 4.0)));
}

#[test]
fn the_direct_encounter_comes_before_sonneborn_berger() {
    let mut hall = Hall::new(Format::RoundRobin, 5);
    for round in [[(2, 1), (3, 4)], [(1, 3), (2, 5)], [(1, 4), (5, 3)], [(4, 2), (1, 5)], [(2, 3), (4, 5)]] {
        hall.replay(true, &round.map(|(winner, loser)| beats(winner, loser)));
    }
    let view = hall.view();
    let top = [0, 1].map(|at| (view.entrants[at].entrant, view.entrants[at].direct_encounter.clone().unwrap()));
    assert_eq!((top, view.tie_breaks[0]), ([(2, vec![1.0]), (1, vec![0.0])], TieBreak::DirectEncounter));
}

#[test]
fn erasing_a_pupil_after_the_end_takes_no_points_from_anyone() {
    let mut hall = Hall::new(Format::RoundRobin, 6);
    hall.replay(true, &[beats(1, 2), beats(3, 4), beats(5, 6)]);
    hall.make(SetFinished { finished: true });
    hall.make(Remove { entrant: 2 });
    assert_eq!(hall.ranks()[0], (1, Some(1)));
}

#[test]
fn a_knockout_ranks_by_how_far_each_got() {
    let mut hall = Hall::new(Format::Knockout, 4);
    hall.replay(true, &[beats(1, 2), (3, Some(4), played(2.0, 1.0))]);
    hall.make(withdraw(1, true));
    assert_eq!((hall.state.status(), hall.view().final_round), (TournamentStatus::Finished, Some(2)));
    hall.make(withdraw(1, false));
    hall.start();
    hall.set(1, absent(true, true)).unwrap();
    assert_eq!(hall.ranks(), [(1, Some(2)), (3, Some(2)), (2, Some(3)), (4, Some(3))]);
    hall.set(1, None).unwrap();
    hall.finish(|_| [0.0, 2.0]);
    hall.make(withdraw(3, true));
    assert_eq!(hall.ranks(), [(3, Some(1)), (1, Some(2)), (2, Some(3)), (4, Some(3))]);
    hall.make(Remove { entrant: 3 });
    assert_eq!(hall.ranks(), [(1, Some(2)), (2, Some(3)), (4, Some(3)), (3, None)]);
}

#[test]
fn a_knockout_that_is_ended_early_says_so_and_knows_its_final() {
    let mut hall = Hall::new(Format::Knockout, 8);
    hall.play_round();
    hall.make(SetFinished { finished: true });
    assert_eq!((hall.view().ended_early, hall.view().final_round), (true, Some(3)));
}

#[test]
fn a_result_for_two_who_are_no_longer_at_that_board_is_refused() {
    let mut hall = Hall::new(Format::Swiss, 4);
    hall.replay(true, &[(1, Some(2), None), (3, Some(4), None)]);
    let mut enter = |entrants| {
        hall.try_to(SetMatchResult { round: 1, board: 1, entrants: BySeat(entrants), result: played(2.0, 0.0) })
    };
    assert_eq!([[1, 3], [2, 1], [1, 2]].map(&mut enter), [Err(ErrorCode::Stale), Err(ErrorCode::Stale), Ok(())]);
    assert_eq!(hall.board(1).winner(), Some(1));
}

#[test]
fn a_shared_device_is_handed_on_and_a_pupil_who_enters_twice_is_pointed_out() {
    let (mut hall, computer) = (Hall::new(Format::Swiss, 2), PlayerId::generate());
    let doubles = |view: TournamentView| view.entrants.iter().map(|row| row.also_entered_as).collect::<Vec<_>>();
    assert_eq!(hall.enter(computer, "Can"), Ok(3));
    hall.decide(|draft, _| draft.release(computer, 3)).unwrap();
    assert_eq!(hall.enter(computer, "Ece"), Ok(4));
    hall.decide(|draft, _| draft.release(computer, 3)).unwrap();
    for slip in [0, 1].map(|at| hall.state.entrants[at].code.clone()) {
        hall.decide(|draft, _| draft.claim(computer, &slip)).unwrap();
    }
    assert_eq!(doubles(hall.views().whole(Viewer::Organiser)), [Some(4), None, None, None]);
    assert_eq!(
        (doubles(hall.views().brief(Some(1), Viewer::Anyone)), doubles(hall.view())),
        (vec![Some(4), None], vec![None; 4])
    );
    hall.make(Remove { entrant: 4 });
    assert_eq!(doubles(hall.views().whole(Viewer::Organiser)), [None; 3]);

    assert!(!hall.views().was_removed(computer));
    hall.make(Remove { entrant: 2 });
    assert!(hall.views().was_removed(computer));
    hall.enter(computer, "Oya").unwrap();
    assert!(!hall.views().was_removed(computer));
}
