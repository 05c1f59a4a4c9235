mod by_the_book;
mod referee;
mod schools;

use mangala_engine::Variant;
use mangala_protocol::TournamentChange::{self, *};
use mangala_protocol::{EntrantStatus, ErrorCode, Refusal, TournamentStatus, TournamentView};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;

struct Hall {
    state: Tournament,
    log: Vec<Event>,
    rng: StdRng,
}

fn settings(format: Format) -> TournamentSettings {
    let (name, variant) = ("5-A".to_owned(), Variant::default());
    TournamentSettings { name, format, variant, sets: 3, move_seconds: 60, rounds: None, open: true }
}

fn played(first: f64, second: f64) -> Option<BoardResult> {
    Some(BoardResult::Played { sets: BySeat([first, second]) })
}

fn absent(first: bool, second: bool) -> Option<BoardResult> {
    Some(BoardResult::Forfeit { absent: BySeat([first, second]) })
}

fn names(count: usize) -> TournamentChange {
    AddEntrants { names: vec!["Ayşe".to_owned(); count], batch: Token::generate().reveal() }
}

impl Hall {
    fn new(format: Format, entrants: usize) -> Hall {
        let state = Tournament::new(TournamentCode::generate());
        let mut hall = Hall { state, log: Vec::new(), rng: StdRng::seed_from_u64(1) };
        hall.decide(|draft, _| draft.create(&Token::generate(), &settings(format))).unwrap();
        hall.make(names(entrants));
        hall
    }

    fn decide<T>(
        &mut self,
        decide: impl FnOnce(&mut Draft, &mut StdRng) -> Result<T, Refusal>,
    ) -> Result<T, ErrorCode> {
        let mut draft = Draft::new(&self.state);
        let answer = decide(&mut draft, &mut self.rng).map_err(|refusal| refusal.code)?;
        self.log.extend(draft.events);
        self.state = draft.after;
        Ok(answer)
    }

    fn try_to(&mut self, change: TournamentChange) -> Result<(), ErrorCode> {
        self.decide(|draft, rng| draft.organise(&change, rng))
    }

    fn make(&mut self, change: TournamentChange) {
        self.try_to(change).unwrap();
    }

    fn enter(&mut self, player: PlayerId, name: &str) -> Result<u32, ErrorCode> {
        self.decide(|draft, _| draft.enter(player, name))
    }

    fn start(&mut self) {
        self.make(StartRound { round: self.state.round() + 1, wooden: None });
    }

    fn set(&mut self, board: u32, result: Option<BoardResult>) -> Result<(), ErrorCode> {
        self.try_to(SetResult { round: self.state.round(), board, result })
    }

    /// Gives each unfinished board the sets that `score` says, for its two entrants in rising order.
    fn finish(&mut self, score: impl Fn([u32; 2]) -> [f64; 2]) {
        for Board { number, first, second, .. } in self.state.unfinished().cloned().collect::<Vec<_>>() {
            let second = second.unwrap();
            let [lower, higher] = score([first.min(second), first.max(second)]);
            self.set(number, if first < second { played(lower, higher) } else { played(higher, lower) }).unwrap();
        }
    }

    fn play_round(&mut self) {
        self.start();
        self.finish(|_| [2.0, 0.0]);
    }

    /// Plays a round of the test's own pairing, as this release would or as the first did.
    fn replay(&mut self, by_the_book: bool, boards: &[(u32, Option<u32>, Option<BoardResult>)]) {
        let draft = |draft: &mut Draft, _: &mut StdRng| {
            draft.push(Event::RoundStarted { wooden: true, by_the_book })?;
            (1..).zip(boards).try_for_each(|(board, &(first, second, result))| {
                draft.push(Event::Paired { board, first, second })?;
                draft.push(Event::ResultSet { round: draft.round(), board, result: result.map(Into::into) })
            })
        };
        self.decide(draft).unwrap();
    }

    fn ranks(&self) -> Vec<(u32, Option<u32>)> {
        self.view().entrants.iter().map(|row| (row.entrant, row.rank)).collect()
    }

    fn board(&self, number: u32) -> Board {
        self.state.board(self.state.round(), number).unwrap().clone()
    }

    fn views(&self) -> Views {
        Views::new(&self.state, &[], |_| Default::default())
    }

    fn view(&self) -> TournamentView {
        self.views().whole(Viewer::Anyone)
    }
}

#[test]
fn tie_breaks_agree_with_a_worked_table() {
    let mut hall = Hall::new(Format::RoundRobin, 4);
    while hall.state.status() != TournamentStatus::Finished {
        hall.start();
        hall.finish(|pair| match pair {
            [1, 2] | [3, 4] => [2.0, 1.0],
            [1, 3] => [0.0, 2.0],
            [1, 4] | [2, 3] => [2.0, 0.0],
            _ => [1.5, 1.5],
        });
    }
    let row = |it: &mangala_protocol::EntrantView| (it.entrant, it.points, it.buchholz, it.sonneborn_berger, it.sets);
    let table: Vec<_> = hall.view().entrants.iter().map(row).collect();
    let worked = [(3, 2.0, 0.0, 2.5, 4.0), (1, 2.0, 0.0, 2.0, 4.0), (2, 1.5, 0.0, 2.25, 4.5), (4, 0.5, 0.0, 0.75, 2.5)];
    assert_eq!(table, worked);
}

#[test]
fn buchholz_comes_first_sets_last_and_true_ties_share_a_rank() {
    let mut hall = Hall::new(Format::Swiss, 6);
    let mut round = |boards: [(u32, u32, f64); 3]| {
        hall.replay(true, &boards.map(|(first, second, conceded)| (first, Some(second), played(2.0, conceded))));
        hall.view().entrants.iter().map(|row| (row.entrant, row.rank.unwrap())).collect::<Vec<_>>()
    };
    assert_eq!(round([(1, 2, 0.0), (3, 4, 0.0), (5, 6, 1.0)]), [(1, 1), (3, 1), (5, 1), (6, 4), (2, 5), (4, 5)]);
    // 1 and 5 have both won twice, and 2 and 3 once. 1's opponents did better than 5's; 3 took a set off 1, and 2 didn't.
    assert_eq!(round([(1, 3, 1.0), (2, 6, 0.0), (5, 4, 0.0)]), [(1, 1), (5, 2), (3, 3), (2, 4), (6, 5), (4, 6)]);
}

#[test]
fn a_swiss_runs_from_entry_to_its_end() {
    let mut hall = Hall::new(Format::Swiss, 1);
    assert_eq!(hall.try_to(StartRound { round: 1, wooden: None }), Err(ErrorCode::TooFewEntrants));
    hall.make(names(4));
    assert_eq!((hall.state.status(), hall.view().planned_rounds), (TournamentStatus::Entering, 3));
    hall.start();
    assert!(hall.board(1).room.is_some() && hall.board(3).room.is_none() && hall.board(3).second.is_none());
    assert_eq!(hall.try_to(StartRound { round: 2, wooden: None }), Err(ErrorCode::RoundUnfinished));
    assert_eq!(hall.try_to(StartRound { round: 3, wooden: None }), Err(ErrorCode::Stale));
    hall.finish(|_| [2.0, 1.0]);
    hall.make(SetFinished { finished: true });
    assert_eq!((hall.state.status(), hall.view().planned_rounds), (TournamentStatus::Finished, 1));
    hall.make(SetFinished { finished: false });
    hall.make(StartRound { round: 2, wooden: Some(true) });
    assert!(hall.state.latest_boards().iter().all(|board| board.room.is_none()));
    hall.finish(|_| [2.0, 1.0]);
    hall.play_round();
    assert_eq!(hall.try_to(StartRound { round: 4, wooden: None }), Err(ErrorCode::TournamentOver));
    assert_eq!(hall.enter(PlayerId::generate(), "Can"), Err(ErrorCode::TournamentOver));
    hall.make(Configure { settings: TournamentSettings { rounds: Some(4), ..settings(Format::Swiss) } });
    assert_eq!(hall.state.status(), TournamentStatus::BetweenRounds);
}

#[test]
fn settings_are_checked_and_some_are_fixed_by_the_first_round() {
    let mut hall = Hall::new(Format::Swiss, 41);
    let mut configure = |edit: fn(&mut TournamentSettings), rounds_first| {
        (0..rounds_first).for_each(|_| hall.play_round());
        let mut settings = settings(Format::Swiss);
        edit(&mut settings);
        hall.try_to(Configure { settings })
    };
    assert_eq!(configure(|it| it.sets = 2, 0), Err(ErrorCode::BadMessage));
    assert_eq!(configure(|it| it.move_seconds = u32::MAX, 0), Err(ErrorCode::BadMessage));
    assert_eq!(configure(|it| it.rounds = Some(16), 0), Err(ErrorCode::BadMessage));
    assert_eq!(configure(|it| it.name = " \0".into(), 0), Err(ErrorCode::NameRequired));
    assert_eq!(configure(|it| it.format = Format::RoundRobin, 0), Err(ErrorCode::TournamentFull));
    assert_eq!(configure(|it| it.sets = 5, 2), Err(ErrorCode::WrongStatus));
    assert_eq!(configure(|it| it.rounds = Some(1), 0), Err(ErrorCode::WrongStatus));
    assert_eq!(configure(|it| it.move_seconds = 20, 0), Ok(()));
}

#[test]
fn a_player_is_one_entrant_and_a_personal_code_moves_to_the_latest_device() {
    let (mut hall, [phone, tablet]) = (Hall::new(Format::Swiss, 1), [(); 2].map(|()| PlayerId::generate()));
    assert_eq!(hall.enter(phone, " "), Err(ErrorCode::NameRequired));
    assert_eq!(hall.enter(phone, &"ş".repeat(61)), Err(ErrorCode::NameTooLong));
    assert_eq!([hall.enter(phone, "Can"), hall.enter(phone, "")], [Ok(2), Ok(2)]);
    hall.make(Configure { settings: TournamentSettings { open: false, ..settings(Format::Swiss) } });
    assert_eq!(hall.enter(tablet, "Can"), Err(ErrorCode::EntryClosed));
    let codes = [0, 1].map(|at| hall.state.entrants[at].code.clone());
    assert_eq!(hall.decide(|draft, _| draft.claim(tablet, &codes[1])), Ok(2));
    assert_eq!(hall.decide(|draft, _| draft.claim(tablet, &codes[0])), Ok(1));
    assert_eq!(hall.state.entrants.iter().map(|it| it.player).collect::<Vec<_>>(), [Some(tablet), None]);
    hall.make(Remove { entrant: 1 });
    assert_eq!(hall.decide(|draft, _| draft.claim(tablet, &codes[0])), Err(ErrorCode::TournamentNotFound));
}

#[test]
fn latecomers_fill_the_bye_and_then_meet_each_other() {
    let mut hall = Hall::new(Format::Swiss, 3);
    hall.start();
    let had_the_bye = hall.board(2).first;
    hall.make(names(4));
    assert_eq!([2, 3].map(|board| hall.board(board).entrants().0), [[had_the_bye, 4].map(Some), [5, 6].map(Some)]);
    assert_eq!(hall.state.unfinished().filter(|board| board.room.is_some()).count(), 3);
    hall.finish(|_| [2.0, 0.0]);
    hall.make(names(1));
    assert_eq!(hall.state.status(), TournamentStatus::BetweenRounds);
    hall.start();
    assert_eq!(hall.state.unfinished().count(), 4);
}

#[test]
fn withdrawing_forfeits_and_removal_erases() {
    let mut hall = Hall::new(Format::Swiss, 5);
    hall.make(Remove { entrant: 5 });
    hall.start();
    let [leaver, removed] = [hall.board(1).first, hall.board(2).second.unwrap()];
    hall.make(SetWithdrawn { entrant: leaver, withdrawn: true });
    hall.make(Remove { entrant: removed });
    assert_eq!([1, 2].map(|board| hall.board(board).result), [absent(true, false), absent(false, true)]);
    assert_eq!(hall.set(2, None), Err(ErrorCode::BadResult));
    assert_eq!(hall.try_to(Rename { entrant: removed, name: "Can".into() }), Err(ErrorCode::EntrantNotFound));
    let TournamentView { entrants, entered, .. } = hall.views().whole(Viewer::Organiser);
    assert_eq!((entrants.len(), entered, entrants[0].points, entrants[0].sets), (4, 3, 1.0, 2.0));
    let last = &entrants[3];
    assert_eq!((last.entrant, last.name.as_str(), last.rank, &last.code), (removed, "", None, &None));
    hall.start();
    assert_eq!(hall.state.latest_boards().len(), 1);
}

#[test]
fn a_room_decides_its_board_once_and_the_organiser_has_the_last_word() {
    let mut hall = Hall::new(Format::Swiss, 2);
    hall.start();
    let ends = |hall: &mut Hall, room: &RoomCode| {
        hall.decide(|draft, _| draft.end_match(room, BySeat([2.0, 0.0]))).unwrap();
        hall.board(1).result
    };
    let first_room = hall.board(1).room.unwrap();
    assert_eq!(ends(&mut hall, &first_room), played(2.0, 0.0));
    hall.set(1, played(1.0, 2.0)).unwrap();
    assert_eq!(ends(&mut hall, &first_room), played(1.0, 2.0));
    assert_eq!(hall.board(1).room.as_ref(), Some(&first_room));
    hall.set(1, None).unwrap();
    assert_eq!(ends(&mut hall, &first_room), None);
    let second_room = hall.board(1).room.unwrap();
    hall.set(1, absent(true, true)).unwrap();
    assert_eq!((ends(&mut hall, &second_room), hall.board(1).room), (absent(true, true), None));
}

#[test]
fn a_result_must_be_one_that_a_match_could_have() {
    let mut hall = Hall::new(Format::Swiss, 3);
    hall.start();
    let impossible = [(0.0, 0.0), (3.0, 1.0), (1.5, 1.0), (1.25, 0.75), (-1.0, 2.0), (f64::MAX, f64::MAX)];
    for result in impossible.map(|(first, second)| played(first, second)).into_iter().chain([absent(false, false)]) {
        assert_eq!(hall.set(1, result), Err(ErrorCode::BadResult), "{result:?}");
    }
    assert_eq!(hall.set(2, played(2.0, 0.0)), Err(ErrorCode::BadResult));
    assert_eq!(hall.set(3, played(2.0, 0.0)), Err(ErrorCode::BoardNotFound));
    assert_eq!([played(3.0, 0.0), played(0.5, 0.5)].map(|result| hall.set(1, result)), [Ok(()); 2]);
}

#[test]
fn a_knockout_needs_winners_and_keeps_its_bracket() {
    let mut hall = Hall::new(Format::Knockout, 7);
    hall.start();
    assert_eq!(hall.enter(PlayerId::generate(), "Can"), Ok(8));
    assert_eq!(hall.enter(PlayerId::generate(), "Ece"), Err(ErrorCode::EntryClosed));
    assert_eq!(hall.set(1, played(1.5, 1.5)), Err(ErrorCode::NeedsWinner));
    assert_eq!(hall.set(1, played(4.0, 2.0)), Err(ErrorCode::BadResult));
    let through = [hall.board(1).first, hall.board(2).first, hall.board(4).first];
    for (board, result) in (1..).zip([played(3.0, 2.0), played(2.0, 0.0), absent(true, true), played(2.0, 0.0)]) {
        hall.set(board, result).unwrap();
    }
    hall.start();
    assert_eq!(hall.board(1).entrants().0, [through[0], through[1]].map(Some));
    assert_eq!(hall.board(2).entrants().0, [Some(through[2]), None]);
    let correct = |first, second| SetResult { round: 1, board: 2, result: played(first, second) };
    assert_eq!([hall.try_to(correct(2.0, 1.0)), hall.try_to(correct(1.0, 2.0))], [Ok(()), Err(ErrorCode::RoundClosed)]);
    hall.set(1, played(0.0, 2.0)).unwrap();
    hall.make(SetWithdrawn { entrant: through[1], withdrawn: true });
    let TournamentView { status, entrants, .. } = hall.view();
    assert_eq!((status, entrants[0].entrant, entrants[1].rank), (TournamentStatus::Finished, through[2], Some(2)));
    assert_eq!(entrants[2].status, EntrantStatus::Eliminated);
}

#[test]
fn personal_codes_show_only_to_their_owner_and_the_organiser() {
    let mut hall = Hall::new(Format::Swiss, 8);
    (0..2).for_each(|_| hall.play_round());
    let with_codes = |view: &TournamentView| -> Vec<u32> {
        view.entrants.iter().filter(|row| row.code.is_some()).map(|row| row.entrant).collect()
    };
    let (views, brief) = (hall.views(), hall.views().brief(Some(3), Viewer::Anyone));
    assert_eq!(
        (with_codes(&views.whole(Viewer::Organiser)).len(), with_codes(&views.whole(Viewer::Anyone))),
        (8, vec![])
    );
    assert_eq!((with_codes(&brief), brief.entrants.len(), brief.entered), (vec![3], 3, 8));
    assert!(brief.rounds.iter().all(|round| round.boards.len() == 1 && round.boards[0].entrants.0.contains(&Some(3))));
    assert_eq!(views.brief(None, Viewer::Anyone).entrants, []);
}

fn any_change(state: &Tournament, rng: &mut StdRng) -> TournamentChange {
    let entrant = rng.random_range(0..state.entrants.len() as u32 + 2);
    let (round, board) = (state.round().saturating_sub(rng.random_range(0..8) / 7), rng.random_range(0..8));
    let results = [played(2.0, 1.0), played(0.0, 2.0), played(1.5, 1.5), absent(true, false), absent(true, true), None];
    let result = results[rng.random_range(0..results.len())];
    match (rng.random_range(0..30), state.unfinished().next()) {
        (0, _) => names(rng.random_range(1..3)),
        (1 | 2, _) => SetWithdrawn { entrant, withdrawn: rng.random() },
        (3, _) => Remove { entrant },
        (4, _) => CancelRound { round },
        (5, _) => SetFinished { finished: rng.random_bool(0.3) },
        (6..=8, _) => SetResult { round, board, result },
        (_, Some(board)) => SetResult { round: state.round(), board: board.number, result },
        (_, None) => StartRound { round: state.round() + 1, wooden: Some(rng.random()) },
    }
}

proptest! {
    #![proptest_config(Config { cases: 90, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn whatever_the_organiser_does_the_tournament_holds_together(format in 0..3usize, size in 2..12usize, seed: u64) {
        let format = [Format::Swiss, Format::RoundRobin, Format::Knockout][format];
        let (mut hall, mut rng) = (Hall::new(format, size), StdRng::seed_from_u64(seed));
        for _ in 0..60 {
            let change = any_change(&hall.state, &mut rng);
            let outcome = hall.try_to(change.clone());
            prop_assert_ne!(outcome, Err(ErrorCode::Unavailable));
            let events = hall.log.len();
            prop_assert_eq!((hall.try_to(change), hall.log.len()), (outcome, events), "twice is once");

            let (state, view) = (&hall.state, hall.view());
            for (round, Round { wooden, boards }) in (1..).zip(&state.rounds) {
                let seated: Vec<u32> = boards.iter().flat_map(Board::seated).map(|(_, who)| who).collect();
                prop_assert_eq!(seated.iter().collect::<HashSet<_>>().len(), seated.len());
                let mut unfinished = boards.iter().filter(|board| board.is_unfinished());
                prop_assert!(unfinished.all(|board| round == state.round() && board.room.is_none() == *wooden));
            }
            let meets_again = |who: &mangala_pairing::Contender| {
                who.opponents.iter().collect::<HashSet<_>>().len() < who.opponents.len()
            };
            prop_assert!(format == Format::Swiss || !state.contenders().iter().any(meets_again));
            prop_assert!(view.entrants.iter().filter_map(|row| row.rank).is_sorted());
            prop_assert!(view.planned_rounds >= state.round());
        }
        let mut replayed = Tournament::new(hall.state.code.clone());
        for event in &hall.log {
            let stored = serde_json::to_string(event).unwrap();
            prop_assert!(!stored.contains("Ayşe"));
            replayed.apply(&serde_json::from_str(&stored).unwrap()).unwrap();
        }
        hall.state.entrants.iter().for_each(|entrant| replayed.learn_name(entrant.number, entrant.name.clone()));
        prop_assert_eq!(replayed, hall.state);
    }
}
