//! How far a tournament has come, and its next round.

use mangala_engine::Seat;
use mangala_pairing::{Contender, Table, knockout, round_robin, swiss, swiss_between_schools};
use mangala_protocol::{BoardResult, ErrorCode, Format, TournamentStatus};
use rand::Rng;

use super::draft::Outcome;
use super::{Board, Draft, Event, Tournament, index};
use crate::model::refusal::refuse;

impl Tournament {
    pub fn status(&self) -> TournamentStatus {
        match self.round() {
            0 => TournamentStatus::Entering,
            _ if self.unfinished().next().is_some() => TournamentStatus::Playing,
            round if round >= self.planned_rounds() => TournamentStatus::Finished,
            _ => TournamentStatus::BetweenRounds,
        }
    }

    pub(super) fn planned_rounds(&self) -> u32 {
        let planned = match (self.settings.format, self.final_round()) {
            _ if self.ended_early => 0,
            (Format::Swiss, _) => self.settings.rounds.unwrap_or_else(|| to_find_a_winner(self.field().len())),
            (Format::RoundRobin, _) => self.round() + round_robin(&self.field()).len() as u32,
            (Format::Knockout, None) => to_find_a_winner(self.field().len()),
            (Format::Knockout, Some(_)) if self.survivors().nth(1).is_none() => 0,
            (Format::Knockout, Some(last)) => last,
        };
        planned.max(self.round())
    }

    /// Of a knockout that has begun.
    pub(super) fn final_round(&self) -> Option<u32> {
        let first = self.rounds.first().filter(|_| self.settings.format == Format::Knockout)?;
        Some(to_find_a_winner(2 * first.boards.len()))
    }

    /// Who is still in a knockout that has begun.
    pub(super) fn survivors(&self) -> impl Iterator<Item = u32> {
        let still_in = |board: &Board| if board.is_unfinished() { board.entrants().0 } else { [board.winner(), None] };
        self.latest_boards().iter().flat_map(still_in).flatten().filter(|&entrant| self.is_active(entrant))
    }

    /// Every entrant's record, in order of entry.
    pub(super) fn contenders(&self) -> Vec<Contender> {
        let contender = |id| Contender { id, withdrawn: !self.is_active(id), ..Contender::default() };
        let mut contenders: Vec<Contender> = self.entrants.iter().map(|entrant| contender(entrant.number)).collect();
        for board in self.boards() {
            for (seat, entrant) in board.seated() {
                let contender = &mut contenders[index(entrant)];
                contender.half_points += self.half_points(board, seat);
                match board.entrants()[!seat] {
                    Some(opponent) => contender.opponents.push(opponent),
                    None => contender.byes += 1,
                }
                if matches!(board.result, Some(BoardResult::Forfeit { .. })) {
                    // A point without play stands in the way of a bye, as a bye does.
                    contender.byes += u32::from(self.by_the_book && board.winner() == Some(entrant));
                } else if board.second.is_some() {
                    contender.opened.push(seat == Seat::Zero);
                }
            }
        }
        contenders
    }

    /// Those who have taken part, or are going to.
    pub(super) fn field(&self) -> Vec<Contender> {
        let mut field = self.contenders();
        field.retain(|who| !who.withdrawn || who.byes > 0 || !who.opponents.is_empty());
        field
    }

    /// The next round's tables, each with its board's number.
    fn pair(&self, rng: &mut impl Rng) -> Vec<(u32, Table)> {
        let tables = match self.settings.format {
            Format::Swiss if self.school_rules.keep_apart => {
                let schools = self.groups(|entrant| &entrant.school);
                swiss_between_schools(&self.field(), |id| Some(schools[index(id)]?.number), rng)
            }
            Format::Swiss => swiss(&self.field(), rng),
            Format::RoundRobin => round_robin(&self.field()).into_iter().next().unwrap_or_default(),
            Format::Knockout if self.round() == 0 => knockout(&self.field(), rng),
            Format::Knockout => return self.advance(),
        };
        (1..).zip(tables).collect()
    }

    /// The winners of neighbouring boards meet.
    fn advance(&self) -> Vec<(u32, Table)> {
        let (contenders, next) = (self.contenders(), |board: &Board| board.number.div_ceil(2));
        let table = |neighbours: &[Board]| {
            let mut winners = neighbours.iter().filter_map(Board::winner).filter(|&winner| self.is_active(winner));
            let table = match (winners.next()?, winners.next()) {
                (one, Some(other)) => Table::Match(contenders[index(one)].against(&contenders[index(other)])),
                (alone, None) => Table::Bye(alone),
            };
            Some((next(neighbours.first()?), table))
        };
        self.latest_boards().chunk_by(|one, other| next(one) == next(other)).filter_map(table).collect()
    }
}

fn to_find_a_winner(entrants: usize) -> u32 {
    entrants.next_power_of_two().ilog2()
}

impl Draft {
    pub(super) fn start_round(&mut self, round: u32, wooden: bool, rng: &mut impl Rng) -> Outcome {
        let next = self.round() + 1;
        if (1..next).contains(&round) {
            return Ok(());
        }
        match self.status() {
            _ if round != next => return refuse(ErrorCode::Stale, format!("the next round is {next}, not {round}")),
            TournamentStatus::Finished => return refuse(ErrorCode::TournamentOver, "the tournament is over"),
            TournamentStatus::Playing => return refuse(ErrorCode::RoundUnfinished, "a board has no result yet"),
            TournamentStatus::Entering | TournamentStatus::BetweenRounds => {}
        }
        if self.entrants.iter().filter(|entrant| entrant.is_active()).count() < 2 {
            return refuse(ErrorCode::TooFewEntrants, "a round needs two entrants");
        }
        let tables = self.pair(rng);
        self.push(Event::RoundStarted { wooden, by_the_book: self.by_the_book })?;
        tables.into_iter().try_for_each(|(board, table)| match table {
            Table::Match([first, second]) => self.push(Event::Paired { board, first, second: Some(second) }),
            Table::Bye(first) => self.push(Event::Paired { board, first, second: None }),
        })
    }

    pub(super) fn cancel_round(&mut self, round: u32) -> Outcome {
        if round > self.round() {
            return Ok(());
        }
        if round == 0 || round < self.round() {
            return refuse(ErrorCode::RoundClosed, "only the latest round can be cancelled");
        }
        self.set_finished(false)?;
        self.push(Event::RoundCancelled)
    }
}
