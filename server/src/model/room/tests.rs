use mangala_engine::Pit;
use mangala_engine::Seat::{One, Zero};
use mangala_protocol::{CallCause, ErrorCode, GameResult, Reason};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::clock::ABANDON_AFTER;
use super::*;
use crate::model::time::{DAY, HOUR, MINUTE, SiteTime};
use mangala_engine::Level;

const CLOCK: Millis = 60_000;

/// A room with its surroundings, driven as the rooms service drives it.
struct Scene {
    room: Room,
    log: Vec<(Event, Millis)>,
    context: Context,
    /// The host, the guest and a stranger.
    people: [Occupant; 3],
}

impl Scene {
    fn new(opening: impl FnOnce(PlayerId, PlayerId) -> NewRoom) -> Scene {
        let ids = [(); 3].map(|()| PlayerId::generate());
        let context = Context {
            time: SiteTime { now: 0, up_since: 0 },
            players: Attendance { online: BySeat([true, false]), ..Attendance::default() },
            lot: Zero,
        };
        let room = Room::new(RoomKey(1), RoomCode::generate());
        let mut scene = Scene { room, log: Vec::new(), context, people: ids.map(Occupant::Player) };
        scene.record(opening(ids[0], ids[1]).events(Variant::Mangala));
        scene
    }

    fn invite() -> Scene {
        Scene::invite_on(Terms::single_games(CLOCK as u32), false)
    }

    fn invite_on(terms: Terms, is_challenge: bool) -> Scene {
        Scene::new(|host, guest| NewRoom::Invite {
            host,
            terms,
            previews: false,
            challenged: is_challenge.then_some(guest),
        })
    }

    fn queue() -> Scene {
        let mut scene =
            Scene::new(|zero, one| NewRoom::Queue { players: BySeat([zero, one]), move_ms: CLOCK as u32, lot: Zero });
        scene.set_online(1, true);
        scene
    }

    fn playing() -> Scene {
        let mut scene = Scene::invite();
        scene.join(1);
        scene
    }

    fn against_bot() -> Scene {
        let mut scene =
            Scene::new(|player, _| NewRoom::Bot { player, bot: Bot::of(Level::Easy), first: Zero, kept: vec![] });
        scene.people[1] = Occupant::Bot(Bot::of(Level::Easy));
        scene
    }

    fn record(&mut self, events: Vec<Event>) {
        for event in events {
            self.room.apply(&event, self.context.time.now).unwrap();
            self.log.push((event, self.context.time.now));
        }
    }

    fn settle(&mut self) {
        for _ in 0..4 {
            let Some(event) = self.room.due(&self.context) else { return };
            self.record(vec![event]);
        }
        panic!("the room never settles");
    }

    fn try_to(&mut self, person: usize, action: Action) -> Result<(), ErrorCode> {
        self.settle();
        let events = self.room.decide(Command { by: self.people[person], action }, &self.context);
        self.record(events.map_err(|refusal| refusal.code)?);
        Ok(())
    }

    fn join(&mut self, person: usize) {
        if self.try_to(person, Action::Join).is_ok() {
            self.set_online(person, true);
        }
    }

    fn set_online(&mut self, person: usize, online: bool) {
        for seat in Seat::BOTH {
            if self.room.seats[seat] == Some(self.people[person]) {
                self.context.players.online[seat] = online;
            }
        }
        self.settle();
    }

    fn wait(&mut self, span: Millis) {
        self.context.time.now += span;
        self.settle();
    }

    fn play(&mut self, pit: i64) {
        let action = Action::Move { round: self.room.round().into(), ply: self.room.ply().into(), pit };
        self.try_to(self.room.turn().unwrap() as usize, action).unwrap();
    }

    fn rematch(&mut self, person: usize, agree: bool) {
        self.try_to(person, Action::Rematch { round: self.room.round().into(), agree }).unwrap();
    }

    fn resign(&mut self, person: usize) {
        self.try_to(person, Action::Resign { round: self.room.round().into() }).unwrap();
    }

    fn game(&self) -> &Game {
        self.room.game.as_ref().unwrap()
    }
}

#[test]
fn an_invite_starts_only_when_both_are_there_and_by_lot() {
    let mut scene = Scene::invite();
    scene.context.lot = One;
    scene.set_online(0, false);
    scene.join(1);
    scene.wait(10 * CLOCK);
    assert_eq!((scene.room.status(), scene.room.seats[One]), (Status::Waiting, Some(scene.people[1])));
    scene.join(0);
    assert_eq!((scene.room.turn(), scene.room.clock_ends_at(scene.context.time)), (Some(One), Some(11 * CLOCK)));
}

#[test]
fn a_guest_who_goes_before_the_start_frees_the_seat() {
    let mut scene = Scene::invite();
    scene.set_online(0, false);
    scene.join(1);
    scene.join(2);
    assert_eq!(scene.room.seats[One], Some(scene.people[1]));
    scene.set_online(1, false);
    scene.join(2);
    assert_eq!(scene.room.seats[One], Some(scene.people[2]));
}

#[test]
fn the_host_cannot_take_the_guests_seat() {
    let mut scene = Scene::invite();
    scene.join(0);
    assert_eq!((scene.room.status(), scene.room.seats[One]), (Status::Waiting, None));
}

#[test]
fn an_invite_expires_after_a_day() {
    let mut scene = Scene::invite();
    scene.wait(DAY - 1);
    assert!(!scene.room.expired);
    scene.wait(1);
    let refusal = scene.room.decide(Command { by: scene.people[1], action: Action::Join }, &scene.context).unwrap_err();
    assert_eq!((refusal.code, refusal.expired), (ErrorCode::RoomNotFound, Some(true)));
    assert_eq!(scene.room.deadline(scene.context.time), None);
}

#[test]
fn each_ply_has_the_full_clock_and_running_out_loses() {
    let mut scene = Scene::playing();
    scene.wait(CLOCK - 1);
    scene.play(4);
    scene.set_online(0, false);
    scene.wait(CLOCK - 1);
    assert_eq!(scene.room.turn(), Some(Zero));
    scene.wait(1);
    assert_eq!(scene.game().result, Some(GameResult { winner: Some(One), reason: Reason::Timeout }));
    assert_eq!(scene.room.wins.0, [0, 1]);
}

#[test]
fn the_clock_starts_afresh_after_an_outage() {
    let mut scene = Scene::playing();
    scene.context.time = SiteTime { now: 5 * CLOCK, up_since: 5 * CLOCK };
    scene.wait(CLOCK - 1);
    assert_eq!(scene.room.status(), Status::Playing);
    scene.wait(1);
    assert_eq!(scene.room.status(), Status::Finished);
}

#[test]
fn a_game_against_a_bot_has_no_clock_and_waits_a_month() {
    let mut scene = Scene::against_bot();
    scene.wait(ABANDON_AFTER - 1);
    assert_eq!((scene.room.turn(), scene.room.clock_ends_at(scene.context.time)), (Some(Zero), None));
    scene.wait(1);
    assert_eq!(scene.game().result, Some(GameResult { winner: None, reason: Reason::Abandoned }));
}

#[test]
fn the_first_move_changes_sides_with_each_rematch() {
    for (mut scene, consenting) in [(Scene::playing(), 2), (Scene::against_bot(), 1)] {
        for (round, first) in [(2, One), (3, Zero)] {
            scene.resign(0);
            (0..consenting).for_each(|person| scene.rematch(person, true));
            assert_eq!((scene.room.round(), scene.room.turn()), (round, Some(first)));
        }
    }
}

#[test]
fn an_offer_is_not_its_own_answer_and_lapses_with_its_sender() {
    let mut scene = Scene::playing();
    scene.resign(0);
    scene.rematch(0, true);
    scene.rematch(0, true);
    scene.set_online(0, false);
    scene.set_online(0, true);
    scene.rematch(1, true);
    assert_eq!((scene.room.status(), scene.room.offer), (Status::Finished, Some(One)));
}

#[test]
fn a_take_back_opens_a_new_game_before_the_players_last_move() {
    let mut scene = Scene::against_bot();
    assert_eq!(scene.try_to(0, Action::TakeBack { round: 1 }), Err(ErrorCode::WrongStatus));
    [4, 1, 4, 1].into_iter().for_each(|pit| scene.play(pit));
    let old = scene.game().id;
    scene.try_to(0, Action::TakeBack { round: 1 }).unwrap();
    assert_eq!((scene.room.round(), &scene.game().moves, scene.room.wins.0), (2, &vec![Pit::ALL[3]], [0, 0]));
    assert_ne!(scene.game().id, old);
    assert_eq!(scene.try_to(0, Action::TakeBack { round: 1 }), Err(ErrorCode::Stale));
    assert_eq!(Scene::playing().try_to(0, Action::TakeBack { round: 1 }), Err(ErrorCode::NotAllowed));
}

#[test]
fn only_the_host_turns_previews_on() {
    let mut scene = Scene::playing();
    assert_eq!(scene.try_to(1, Action::SetPreviews { on: true }), Err(ErrorCode::NotAllowed));
    scene.try_to(0, Action::SetPreviews { on: true }).unwrap();
    let view = scene.room.view(None, &BySeat::default(), Presence::default(), scene.context.time);
    assert_eq!(view.previews.unwrap().iter().map(|steps| steps.again).position(|again| again), Some(3));
}

#[test]
fn where_several_refusals_apply_the_first_is_given() {
    use ErrorCode::*;
    let mut scene = Scene::playing();
    let mut refusal = |person, round, ply, pit| scene.try_to(person, Action::Move { round, ply, pit }).unwrap_err();
    let refusals =
        [refusal(2, 9, 9, 9), refusal(1, 9, 0, 9), refusal(1, 1, 9, 9), refusal(1, 1, 0, 9), refusal(0, 1, 0, 9)];
    assert_eq!(refusals, [NotAPlayer, Stale, Stale, NotYourTurn, IllegalMove]);
    scene.resign(0);
    assert_eq!(scene.try_to(1, Action::Move { round: 1, ply: 1, pit: 9 }), Err(Stale));
    assert_eq!(scene.try_to(1, Action::Move { round: 1, ply: 0, pit: 9 }), Err(WrongStatus));
}

#[test]
fn a_log_that_breaks_the_rules_is_refused() {
    let mut room = Scene::invite().room;
    assert!(room.apply(&Event::Moved(Pit::ALL[0]), 0).is_err());
    let mut scene = Scene::playing();
    scene.resign(0);
    assert!(scene.room.apply(&Event::Resigned(One), 0).is_err());
}

#[test]
fn nobody_is_offered_a_rematch_with_a_deleted_player() {
    let mut scene = Scene::playing();
    scene.resign(0);
    scene.rematch(0, true);
    scene.context.players.deleted[One] = true;
    assert_eq!(scene.try_to(0, Action::Rematch { round: 1, agree: true }), Err(ErrorCode::NotAllowed));
    assert_eq!(scene.room.offer, None);
    assert_eq!(scene.room.can(Zero, scene.context.players).collect::<Vec<_>>(), ["set_previews", "say"]);
}

#[test]
fn the_frame_says_what_each_seat_may_send_and_whether_the_round_is_rated() {
    let view = |scene: Scene| scene.room.view(None, &BySeat::default(), Presence::default(), scene.context.time);
    for (view, [zero, one], rated) in [
        (view(Scene::queue()), ["move resign say abort", "resign say abort"], true),
        (view(Scene::invite()), ["set_previews set_terms say set_days cancel_room", ""], false),
        (view(Scene::against_bot()), ["move resign set_previews hint say", ""], false),
    ] {
        assert_eq!((view.can.0.map(|can| can.join(" ")), view.rated), ([zero.to_owned(), one.to_owned()], rated));
    }
}

#[test]
fn a_game_finished_twice_by_a_take_back_counts_once() {
    let mut scene = Scene::against_bot();
    scene.play(4);
    scene.resign(0);
    scene.try_to(0, Action::TakeBack { round: 1 }).unwrap();
    assert_eq!(scene.room.wins.0, [0, 0]);
    scene.resign(0);
    scene.rematch(0, true);
    assert_eq!(scene.room.wins.0, [0, 1]);
}

#[test]
fn an_abort_is_possible_until_both_have_moved_and_keeps_the_opener() {
    let mut scene = Scene::queue();
    scene.play(1);
    scene.try_to(0, Action::Abort { round: 1 }).unwrap();
    assert_eq!(scene.game().result, Some(GameResult { winner: None, reason: Reason::Stopped }));
    (0..2).for_each(|person| scene.rematch(person, true));
    assert_eq!(scene.room.turn(), Some(Zero));
    [1, 1].into_iter().for_each(|pit| scene.play(pit));
    assert_eq!(scene.try_to(0, Action::Abort { round: 2 }), Err(ErrorCode::WrongStatus));
    assert_eq!(Scene::playing().try_to(0, Action::Abort { round: 1 }), Err(ErrorCode::NotAllowed));
}

#[test]
fn only_the_one_who_should_have_moved_has_walked_out() {
    // Seat 0 is to move in each.
    for (moves, is_online, waited, event, walked_out) in [
        (0, true, 0, Event::Aborted(Zero), true),
        (0, true, 5000, Event::Aborted(One), false),
        (0, true, 20_000, Event::Aborted(One), true),
        (0, false, 0, Event::Aborted(One), true),
        (0, true, 0, Event::TimedOut(Zero), true),
        (2, true, 0, Event::TimedOut(Zero), false),
        (2, false, 0, Event::TimedOut(Zero), true),
        (0, true, 0, Event::Resigned(Zero), false),
    ] {
        let mut scene = Scene::queue();
        (0..moves).for_each(|_| scene.play(1));
        scene.set_online(0, is_online);
        scene.wait(waited);
        let found = scene.room.walk_out(std::slice::from_ref(&event), &scene.context);
        assert_eq!(found, scene.people[0].player().filter(|_| walked_out), "{event:?} after {moves} moves");
    }
    assert_eq!(Scene::playing().room.walk_out(&[Event::TimedOut(Zero)], &Scene::playing().context), None);
    assert_eq!([2, 3, 4, 99].map(|count| may_search_at(count, 0) / MINUTE), [0, 2, 4, 30]);
}

#[test]
fn only_the_challenged_player_can_take_the_seat_or_decline() {
    let mut scene = Scene::invite_on(Terms::single_games(1000), true);
    scene.join(2);
    assert_eq!((scene.room.seats[One], scene.try_to(2, Action::Cancel)), (None, Err(ErrorCode::NotAPlayer)));
    scene.try_to(1, Action::Cancel).unwrap();
    let refusal = scene.room.check_not_expired().unwrap_err();
    assert_eq!((refusal.expired, refusal.cause.as_deref()), (Some(true), Some("declined")));
}

#[test]
fn a_slow_game_starts_without_its_host_and_warns_each_mover_once() {
    let mut scene = Scene::invite_on(Terms::slow(1).unwrap(), false);
    scene.set_online(0, false);
    scene.wait(3 * DAY);
    scene.join(1);
    let warnings = |scene: &Scene| scene.log.iter().filter(|(event, _)| *event == Event::ClockWarned).count();
    for (hours, warned) in [(20, 0), (1, 1), (2, 1)] {
        scene.wait(hours * HOUR);
        assert_eq!((scene.room.turn(), warnings(&scene)), (Some(Zero), warned));
    }
    scene.play(1);
    scene.wait(DAY);
    assert_eq!(
        (scene.game().result, warnings(&scene)),
        (Some(GameResult { winner: Some(Zero), reason: Reason::Timeout }), 2)
    );
}

#[test]
fn an_outage_does_not_refill_a_slow_clock_but_leaves_an_hour_on_it() {
    let mut scene = Scene::invite_on(Terms::slow(3).unwrap(), false);
    scene.join(1);
    for (back_at, left) in [(DAY, 2 * DAY), (3 * DAY - MINUTE, HOUR), (9 * DAY, HOUR)] {
        assert_eq!(scene.room.clock_left(SiteTime { now: back_at, up_since: back_at }), Some(left as u32));
    }
}

#[test]
fn an_offer_in_a_slow_game_outlasts_its_senders_visit_for_one_move() {
    let mut scene = Scene::invite_on(Terms::slow(1).unwrap(), false);
    scene.join(1);
    scene.resign(0);
    scene.rematch(0, true);
    scene.set_online(0, false);
    scene.wait(DAY - 1);
    assert_eq!(scene.room.asked_player(), scene.people[1].player());
    scene.wait(1);
    assert_eq!(scene.room.asked_player(), None);
}

#[test]
fn a_player_is_called_for_a_guest_a_challenge_a_slow_move_and_a_low_clock() {
    fn call(scene: &mut Scene, step: impl FnOnce(&mut Scene)) -> Option<(Seat, CallCause)> {
        let (before, known) = (scene.room.clone(), scene.log.len());
        step(scene);
        scene.room.call_after(&before, &scene.log[known..].iter().map(|(event, _)| event.clone()).collect::<Vec<_>>())
    }
    let mut quick = Scene::invite_on(Terms::single_games(1000), true);
    let blank = Room::new(quick.room.key, quick.room.code.clone());
    assert_eq!(quick.room.call_after(&blank, &[]), Some((One, CallCause::Challenge)));
    quick.set_online(0, false);
    assert_eq!(call(&mut quick, |scene| scene.join(1)), Some((Zero, CallCause::Guest)));
    assert_eq!(call(&mut quick, |scene| scene.join(0)), None);
    assert_eq!(call(&mut quick, |scene| scene.play(1)), None);

    let mut slow = Scene::invite_on(Terms::slow(1).unwrap(), false);
    assert_eq!(call(&mut slow, |scene| scene.join(1)), Some((Zero, CallCause::Guest)));
    assert_eq!(call(&mut slow, |scene| scene.play(4)), None, "a free turn");
    assert_eq!(call(&mut slow, |scene| scene.play(1)), Some((One, CallCause::Move)));
    assert_eq!(call(&mut slow, |scene| scene.wait(22 * HOUR)), Some((One, CallCause::ClockLow)));
}

/// Each request that needs a seat, with fields that are right for the room as it stands.
fn well_formed_requests(room: &Room) -> [(&'static str, Action); 13] {
    let (round, ply) = (room.round().into(), room.ply().into());
    let pit = room.position().legal().next().map_or(1, Pit::number).into();
    [
        ("move", Action::Move { round, ply, pit }),
        ("resign", Action::Resign { round }),
        ("rematch", Action::Rematch { round, agree: true }),
        ("rematch", Action::Rematch { round, agree: false }),
        ("take_back", Action::TakeBack { round }),
        ("set_previews", Action::SetPreviews { on: true }),
        ("set_terms", Action::SetTerms(Terms::choose(3, 60).unwrap())),
        ("hint", Action::Hint { round, ply }),
        ("say", Action::Say),
        ("set_days", Action::SetTerms(Terms::slow(3).unwrap())),
        ("cancel_room", Action::Cancel),
        ("abort", Action::Abort { round }),
        ("claim", Action::Claim { round }),
    ]
}

fn random_step(scene: &mut Scene, (kind, person, number): (u8, usize, i64)) {
    let (round, ply) = (i64::from(scene.room.round()), i64::from(scene.room.ply()));
    let mover = scene.room.turn().map_or(person, |turn| turn as usize);
    let _ = match kind {
        0 | 1 => return scene.join(person),
        2 => return scene.set_online(person, false),
        3 => return scene.wait([1, CLOCK / 2, CLOCK, DAY][number as usize % 4] * (number / 5)),
        4 => scene.try_to(person, Action::Resign { round: round + number / 3 }),
        5..=7 => scene.try_to(person, Action::Rematch { round, agree: number > 1 }),
        8 => scene.try_to(person, Action::TakeBack { round }),
        9 => scene.try_to(person, Action::Move { round, ply: ply + number % 2, pit: number }),
        _ => scene.try_to(mover, Action::Move { round, ply, pit: number }),
    };
    scene.settle();
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(48), failure_persistence: None, ..Default::default() })]

    #[test]
    fn random_commands_keep_a_rooms_invariants(
        kind in 0..3,
        steps in prop::collection::vec((0..60u8, 0..3usize, 0..8i64), 1..400),
    ) {
        let mut scene = match kind {
            0 => Scene::invite(),
            1 => Scene::against_bot(),
            _ => Scene::new(|player, _| NewRoom::Local { player }),
        };
        for step in steps {
            let before = scene.room.clone();
            random_step(&mut scene, step);
            let (room, time) = (&scene.room, scene.context.time);
            prop_assert!(room.seq > before.seq || *room == before);
            prop_assert!(room.deadline(time).is_none_or(|deadline| deadline > time.now));
            prop_assert!(room.offer.is_none_or(|seat| room.status() == Status::Finished && scene.context.players.online[seat]));
            prop_assert!(room.wins[Zero] + room.wins[One] <= room.rounds);
            let Some((old, new)) = before.game.as_ref().zip(room.game.as_ref()) else { continue };
            prop_assert_eq!(room.seats, before.seats);
            prop_assert_eq!(new.plies().last().map_or(new.opening(), |(_, after)| after), new.position);
            if old.id == new.id {
                prop_assert!(new.moves.starts_with(&old.moves) && (old.result.is_none() || old == new));
            } else {
                prop_assert!(room.rounds == before.rounds + 1 && (kind > 0 || old.result.is_some() && new.first != old.first));
            }
        }
        let mut replayed = Room::new(scene.room.key, scene.room.code.clone());
        scene.log.iter().for_each(|(event, at)| replayed.apply(event, *at).unwrap());
        prop_assert_eq!(replayed, scene.room);
    }

    #[test]
    fn can_lists_exactly_the_requests_that_decide_accepts(
        kind in 0..8,
        steps in prop::collection::vec((0..40u8, 0..3usize, 0..8i64), 1..200),
    ) {
        let (move_ms, format) = (CLOCK as u32, MatchFormat { sets: 3, decisive: false });
        let mut scene = match kind {
            0 => Scene::invite(),
            1 => Scene::invite_on(Terms::choose(3, 60).unwrap(), false),
            6 => Scene::invite_on(Terms::slow(1).unwrap(), false),
            7 => Scene::invite_on(Terms::choose(3, 60).unwrap(), true),
            2 => Scene::against_bot(),
            3 => Scene::new(|player, _| NewRoom::Local { player }),
            4 => Scene::new(|zero, one| NewRoom::Queue { players: BySeat([zero, one]), move_ms, lot: One }),
            _ => Scene::new(|zero, one| NewRoom::Board { players: BySeat([Some(zero), Some(one)]), move_ms, format, is_for_class: false }),
        };
        for (step, person, number) in steps {
            match (step, number, scene.people[person].player()) {
                (38, 0, _) => scene.record(scene.room.stop()),
                (39, 0, Some(player)) => {
                    scene.record(scene.room.quit(player));
                    let was_deleted = scene.context.players.deleted;
                    scene.context.players.deleted = BySeat::from_fn(|seat| was_deleted[seat] || scene.room.holds(seat, player));
                }
                (30..=37, ..) => {
                    let (_, action) = well_formed_requests(&scene.room)[12 - number as usize];
                    let _ = scene.try_to(person, action);
                }
                _ => random_step(&mut scene, (step, person, number)),
            }
            let Scene { room, context, people, .. } = &scene;
            for &by in people.iter().filter(|who| who.player().is_some()) {
                let Some(seat) = room.seat_of(by).filter(|&seat| !context.players.deleted[seat]) else { continue };
                let can: Vec<_> = room.can(seat, context.players).collect();
                for (name, action) in well_formed_requests(room) {
                    let decision = room.decide(Command { by, action }, context);
                    prop_assert_eq!(can.contains(&name), decision.is_ok(), "{} gave {:?} in {:?}", name, decision, room);
                    prop_assert!(decision.is_err() || room.after(&decision.unwrap(), context.time.now).is_ok());
                }
            }
        }
    }
}
