use mangala_engine::Variant;
use mangala_protocol::{ErrorCode, GameResult, Reason, Status};

use super::*;
use crate::model::ids::{PlayerId, RoomCode, RoomKey};
use crate::model::room::{Action, Attendance, Command, Context, Event, NewRoom, Occupant, Presence, Room, Terms};
use crate::model::time::{DAY, Millis, SiteTime};

const CLOCK: Millis = 60_000;

/// `results` has a character a set: the winning seat, or `=`.
fn series(sets: u32, decisive: bool, results: &str) -> Series {
    let results = results.chars().map(|set| Seat::try_from(set.to_digit(10)? as u8).ok()).collect();
    Series { format: MatchFormat { sets, decisive }, results, stopped: false, claimed_by: None }
}

#[test]
fn a_match_ends_when_its_sets_run_out_or_one_side_cannot_be_caught() {
    for (sets, decisive, results, points, over, winner) in [
        (3, false, "", [0.0, 0.0], false, None),
        (3, false, "0=", [1.5, 0.5], false, None),
        (3, false, "00", [2.0, 0.0], true, Some(Seat::Zero)),
        (3, false, "0=1", [1.5, 1.5], true, None),
        (3, false, "==1", [1.0, 2.0], true, Some(Seat::One)),
        (5, false, "11=", [0.5, 2.5], false, None),
        (5, false, "11==", [1.0, 3.0], true, Some(Seat::One)),
        (2, false, "0", [1.0, 0.0], false, None),
        (1, true, "=", [0.5, 0.5], false, None),
        (2, true, "01=", [1.5, 1.5], false, None),
        (2, true, "01=1", [1.5, 2.5], true, Some(Seat::One)),
    ] {
        let view = series(sets, decisive, results).view(None);
        assert_eq!((view.points.0, view.over, view.winner), (points, over, winner), "{results} of {sets}");
    }
}

struct Table {
    room: Room,
    players: BySeat<PlayerId>,
    context: Context,
}

impl Table {
    fn new(sets: u32) -> Table {
        let players = BySeat::from_fn(|_| PlayerId::generate());
        let terms = Terms::choose(sets.into(), CLOCK / 1000).unwrap();
        let opening = NewRoom::Invite { host: players[Seat::Zero], terms, previews: false, challenged: None };
        let mut table = Table::open(players, opening, true);
        table.act(Seat::One, Action::Join);
        table
    }

    /// A knockout's board of one set, with nobody at it yet.
    fn board() -> Table {
        let (players, format) = (BySeat::from_fn(|_| PlayerId::generate()), MatchFormat { sets: 1, decisive: true });
        Table::open(
            players,
            NewRoom::Board { players: BySeat(players.0.map(Some)), move_ms: CLOCK as u32, format, is_for_class: false },
            false,
        )
    }

    fn open(players: BySeat<PlayerId>, opening: NewRoom, online: bool) -> Table {
        let room = Room::new(RoomKey(1), RoomCode::generate()).after(&opening.events(Variant::Mangala), 0).unwrap();
        let context = Context {
            time: SiteTime { now: 0, up_since: 0 },
            players: Attendance { online: BySeat([online; 2]), ..Attendance::default() },
            lot: Seat::Zero,
        };
        Table { room, players, context }
    }

    fn join(&mut self, seat: Seat) {
        self.act(seat, Action::Join);
        self.context.players.online[seat] = true;
    }

    fn stop(&mut self) {
        self.room = self.room.after(&self.room.stop(), self.context.time.now).unwrap();
    }

    fn rematch_refusal(&self) -> ErrorCode {
        let action = Action::Rematch { round: self.room.round().into(), agree: true };
        let command = Command { by: Occupant::Player(self.players[Seat::Zero]), action };
        self.room.decide(command, &self.context).unwrap_err().code
    }

    fn act(&mut self, seat: Seat, action: Action) {
        let events = self.room.decide(Command { by: Occupant::Player(self.players[seat]), action }, &self.context);
        self.room = self.room.after(&events.unwrap(), self.context.time.now).unwrap();
    }

    fn resign(&mut self, seat: Seat) {
        self.act(seat, Action::Resign { round: self.room.round().into() });
    }

    fn ready(&mut self, seat: Seat) {
        self.act(seat, Action::Rematch { round: self.room.round().into(), agree: true });
    }

    fn wait(&mut self, span: Millis) {
        self.context.time.now += span;
        while let Some(event) = self.room.due(&self.context) {
            self.room.apply(&event, self.context.time.now).unwrap();
        }
    }

    fn score(&self) -> MatchView {
        self.room.view(None, &BySeat::default(), Presence::default(), self.context.time).series.unwrap()
    }

    fn stage(&self) -> (u32, Status) {
        (self.room.round(), self.room.status())
    }
}

#[test]
fn the_next_set_starts_when_both_are_ready_and_the_other_seat_opens_it() {
    let mut table = Table::new(3);
    table.resign(Seat::One);
    table.ready(Seat::Zero);
    assert_eq!(table.stage(), (1, Status::Finished));
    table.ready(Seat::One);
    assert_eq!((table.stage(), table.room.turn()), ((2, Status::Playing), Some(Seat::One)));
    assert_eq!((table.score().points.0, table.score().next_set_ms), ([1.0, 0.0], None));
}

#[test]
fn the_next_set_starts_one_move_clock_after_the_last_ended() {
    let mut table = Table::new(3);
    table.wait(CLOCK / 2);
    table.resign(Seat::One);
    table.wait(CLOCK - 1);
    assert_eq!((table.stage(), table.score().next_set_ms), ((1, Status::Finished), Some(1)));
    table.wait(1);
    assert_eq!((table.stage(), table.room.turn()), ((2, Status::Playing), Some(Seat::One)));
}

#[test]
fn the_break_starts_afresh_after_the_site_was_down() {
    let mut table = Table::new(3);
    table.resign(Seat::One);
    table.context.time.up_since = 10 * CLOCK;
    table.wait(10 * CLOCK);
    assert_eq!((table.stage(), table.score().next_set_ms), ((1, Status::Finished), Some(CLOCK as u32)));
}

#[test]
fn a_match_that_both_have_left_plays_itself_out_and_then_rests() {
    let mut table = Table::new(5);
    table.context.players.online = BySeat([false; 2]);
    (0..20).for_each(|_| table.wait(CLOCK));
    assert_eq!((table.stage(), table.score().points.0), ((5, Status::Finished), [2.0, 3.0]));
    assert_eq!(table.room.deadline(table.context.time), None);
}

#[test]
fn a_rematch_after_a_match_needs_both_and_starts_a_new_one() {
    let mut table = Table::new(3);
    table.resign(Seat::One);
    table.wait(CLOCK);
    table.resign(Seat::One);
    table.ready(Seat::One);
    table.wait(10 * CLOCK);
    assert_eq!((table.stage(), table.score().winner), ((2, Status::Finished), Some(Seat::Zero)));
    table.ready(Seat::Zero);
    assert_eq!((table.stage(), table.score()), ((3, Status::Playing), series(3, false, "").view(None)));
}

#[test]
fn the_format_keeps_its_stored_form() {
    let stored = r#"{"created":{"variant":"kalah","kind":"invite","move_ms":1000,"previews":false,"format":{"sets":5,"decisive":true}}}"#;
    assert_eq!(serde_json::to_string(&serde_json::from_str::<Event>(stored).unwrap()).unwrap(), stored);
}

#[test]
fn a_board_keeps_its_seats_and_starts_with_seat_0_once_both_are_there() {
    for early in Seat::BOTH {
        let mut table = Table::board();
        table.context.lot = Seat::One;
        table.join(early);
        table.context.players.online[early] = false;
        table.wait(40 * DAY);
        table.join(!early);
        table.wait(DAY);
        assert_eq!((table.stage(), table.room.deadline(table.context.time)), ((1, Status::Waiting), None));
        table.join(early);
        assert_eq!(table.room.turn(), Some(Seat::Zero));
        assert_eq!(table.room.clock_ends_at(table.context.time), Some(41 * DAY + CLOCK));
    }
}

#[test]
fn a_board_has_no_rematch() {
    let mut table = Table::board();
    Seat::BOTH.into_iter().for_each(|seat| table.join(seat));
    table.resign(Seat::One);
    assert_eq!(table.rematch_refusal(), ErrorCode::NotAllowed);
    assert_eq!(table.room.stop(), [], "a decided match stays decided");
}

#[test]
fn a_board_can_be_stopped_before_or_during_play() {
    for seats in [&[][..], &Seat::BOTH] {
        let mut table = Table::board();
        seats.iter().for_each(|&seat| table.join(seat));
        table.stop();
        Seat::BOTH.into_iter().for_each(|seat| table.join(seat));
        table.wait(40 * DAY);
        assert_eq!(table.stage(), (1, Status::Finished));
        assert_eq!(table.room.result(), Some(GameResult { winner: None, reason: Reason::Stopped }));
        let MatchView { over, stopped, winner, results, .. } = table.score();
        assert_eq!((over, stopped, winner, results), (true, true, None, vec![]));
        assert_eq!(table.rematch_refusal(), ErrorCode::NotAllowed);
    }
}

#[test]
fn a_player_who_quits_loses_the_set_and_calls_off_a_friends_match_but_not_a_tournaments() {
    let quit = |table: &Table| table.room.quit(table.players[Seat::One]);
    let mut friends = Table::new(3);
    assert_eq!(quit(&friends), [Event::Resigned(Seat::One), Event::Stopped]);
    friends.resign(Seat::One);
    assert_eq!(quit(&friends), [Event::Stopped]);
    friends.wait(CLOCK);
    assert_eq!(quit(&friends), [Event::Resigned(Seat::One)], "which decides the match");

    let mut board = Table::board();
    assert_eq!(quit(&board), []);
    Seat::BOTH.into_iter().for_each(|seat| board.join(seat));
    assert_eq!(quit(&board), [Event::Resigned(Seat::One)]);
}

#[test]
fn a_stop_between_sets_leaves_the_last_set_as_it_ended() {
    let mut table = Table::new(3);
    table.resign(Seat::One);
    table.ready(Seat::Zero);
    table.stop();
    table.wait(10 * CLOCK);
    assert_eq!((table.stage(), table.room.offer), ((1, Status::Finished), None));
    assert_eq!((table.room.result().unwrap().reason, table.score().points.0), (Reason::Resign, [1.0, 0.0]));
}

#[test]
fn a_match_can_be_claimed_only_from_someone_who_lost_on_time_and_has_gone() {
    let mut table = Table::new(3);
    let can_claim =
        |table: &Table| Seat::BOTH.map(|seat| table.room.can(seat, table.context.players).any(|it| it == "claim"));
    table.context.players.online[Seat::Zero] = false;
    assert_eq!(can_claim(&table), [false; 2], "the clock is still running");
    table.context.players.online[Seat::Zero] = true;
    table.wait(CLOCK);
    assert_eq!(can_claim(&table), [false; 2], "the loser is still here");
    table.context.players.online[Seat::Zero] = false;
    assert_eq!(can_claim(&table), [false, true]);
    table.act(Seat::One, Action::Claim { round: 1 });
    table.wait(10 * CLOCK);
    let score = table.score();
    assert_eq!((score.points.0, score.over, score.winner, score.claimed), ([0.0, 1.0], true, Some(Seat::One), true));
}
