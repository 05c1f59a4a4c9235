//! What each round gave each entrant. The standings are sums of these lines, so showing them explains a rank.
//!
//! Scores are counted in halves, so that equal means equal.

use mangala_engine::Seat;
use mangala_protocol::{BoardResult, Format, LineKind, ScoreLine, TournamentStatus};

use super::draft::Outcome;
use super::{Board, Tournament, index};

const DRAW: u32 = 1;
const WIN: u32 = 2;

/// The rules by which a tournament is ranked.
#[derive(Clone, Copy, PartialEq)]
pub enum Ranking {
    /// That of a tournament begun by the first release, in any format. Only paired games count for tie-breaks.
    Original,
    Swiss,
    RoundRobin,
    Knockout,
}

#[derive(Clone, Copy)]
pub struct Line {
    round: Option<u32>,
    kind: LineKind,
    pub opponent: Option<u32>,
    pub half_points: u32,
    pub half_sets: u32,
    pub half_weight: u32,
}

pub struct Scorecard {
    pub lines: Vec<Line>,
    /// They left a round robin with under half their games played.
    pub annulled: bool,
}

impl Line {
    fn empty(round: Option<u32>, kind: LineKind, opponent: Option<u32>) -> Line {
        Line { round, kind, opponent, half_points: 0, half_sets: 0, half_weight: 0 }
    }

    /// The opponent, if the game has a result that counts.
    pub fn decided_against(&self) -> Option<u32> {
        self.opponent.filter(|_| matches!(self.kind, LineKind::Played | LineKind::Forfeit))
    }

    fn was_available(&self) -> bool {
        match self.kind {
            LineKind::Unpaired => false,
            LineKind::Forfeit => self.half_points == WIN,
            _ => true,
        }
    }
}

impl Scorecard {
    pub fn sum(&self, term: impl Fn(&Line) -> u32) -> u32 {
        self.lines.iter().map(term).sum()
    }

    pub fn half_points(&self) -> u32 {
        self.sum(|line| line.half_points)
    }

    /// What they count for in their opponents' tie-breaks: leaving early doesn't drag those down.
    fn adjusted_half_points(&self) -> u32 {
        let since_available = self.lines.iter().rev().take_while(|line| !line.was_available());
        self.half_points() + DRAW * since_available.filter(|line| line.kind == LineKind::Unpaired).count() as u32
    }
}

impl Tournament {
    pub fn scorecard(&self, entrant: u32) -> Outcome<Vec<ScoreLine>> {
        self.present_entrant(entrant)?;
        let view = |&Line { round, kind, opponent, half_points, half_sets, half_weight }: &Line| {
            let [points, sets, weight] = [half_points, half_sets, half_weight].map(|halves| f64::from(halves) / 2.0);
            ScoreLine { round, kind, opponent, points, sets, weight }
        };
        Ok(self.scorecards()[index(entrant)].lines.iter().map(view).collect())
    }

    pub(super) fn ranking(&self) -> Ranking {
        match self.settings.format {
            _ if !self.by_the_book => Ranking::Original,
            Format::Swiss => Ranking::Swiss,
            Format::RoundRobin => Ranking::RoundRobin,
            Format::Knockout => Ranking::Knockout,
        }
    }

    pub(super) fn half_points(&self, board: &Board, seat: Seat) -> u32 {
        match board.result {
            Some(BoardResult::Played { sets }) if sets[seat] == sets[!seat] => DRAW,
            // Everyone has the same byes there, so a point for one would only mislead along the way.
            None if self.settings.format == Format::RoundRobin => 0,
            _ if board.winner().is_some_and(|winner| board.entrants()[seat] == Some(winner)) => WIN,
            _ => 0,
        }
    }

    /// In order of entry.
    pub(super) fn scorecards(&self) -> Vec<Scorecard> {
        let unpaired = || (1..=self.round()).map(|round| Line::empty(Some(round), LineKind::Unpaired, None)).collect();
        let mut cards: Vec<_> =
            self.entrants.iter().map(|_| Scorecard { lines: unpaired(), annulled: false }).collect();
        for (round, boards) in (1..).zip(self.rounds.iter().map(|round| &round.boards)) {
            for board in boards {
                for (seat, entrant) in board.seated() {
                    cards[index(entrant)].lines[index(round)] = self.line(round, board, seat);
                }
            }
        }
        match self.ranking() {
            Ranking::Original => weigh_by_points(&mut cards),
            Ranking::Swiss => weigh_with_unplayed_rounds(&mut cards, self.round()),
            Ranking::RoundRobin => {
                self.settle_withdrawals(&mut cards);
                weigh_by_points(&mut cards);
            }
            Ranking::Knockout => {}
        }
        cards
    }

    fn line(&self, round: u32, board: &Board, seat: Seat) -> Line {
        let (opponent, half_points) = (board.entrants()[!seat], self.half_points(board, seat));
        let (kind, half_sets) = match board.result {
            Some(BoardResult::Played { sets }) => (LineKind::Played, (2.0 * sets[seat]) as u32),
            Some(BoardResult::Forfeit { .. }) => (LineKind::Forfeit, self.half_sets_without_play(half_points)),
            None if opponent.is_none() => (LineKind::Bye, self.half_sets_without_play(half_points)),
            None => (LineKind::Unfinished, 0),
        };
        Line { half_points, half_sets, ..Line::empty(Some(round), kind, opponent) }
    }

    /// A win without play counts the fewest sets that win a match.
    fn half_sets_without_play(&self, half_points: u32) -> u32 {
        half_points * u32::from(self.settings.sets / 2 + 1)
    }

    /// Who leaves a round robin with under half their games played counts for nobody. Anyone else forfeits the rest.
    fn settle_withdrawals(&self, cards: &mut [Scorecard]) {
        if self.round() == 0 {
            return;
        }
        let (games, is_over) =
            (self.field().len().saturating_sub(1) as u32, self.status() == TournamentStatus::Finished);
        let left: Vec<bool> =
            self.entrants.iter().map(|it| it.withdrawn || it.removed && !(it.stayed_to_the_end && is_over)).collect();
        let played = |card: &Scorecard| card.sum(|line| u32::from(line.kind == LineKind::Played));
        let annulled: Vec<bool> =
            cards.iter().zip(&left).map(|(card, &left)| left && 2 * played(card) < games).collect();
        let counted: Vec<u32> = (1..=cards.len() as u32).filter(|&entrant| !annulled[index(entrant)]).collect();
        for (at, card) in cards.iter_mut().enumerate() {
            card.annulled = annulled[at];
            for line in &mut card.lines {
                if line.opponent.is_some_and(|opponent| annulled[at] || annulled[index(opponent)]) {
                    *line = Line::empty(line.round, LineKind::Annulled, line.opponent);
                }
            }
            for &other in counted.iter().filter(|&&other| index(other) != at && !annulled[at]) {
                if (left[at] || left[index(other)]) && card.lines.iter().all(|line| line.opponent != Some(other)) {
                    let half_points = if left[at] { 0 } else { WIN };
                    let half_sets = self.half_sets_without_play(half_points);
                    card.lines.push(Line {
                        half_points,
                        half_sets,
                        ..Line::empty(None, LineKind::Forfeit, Some(other))
                    });
                }
            }
        }
    }
}

fn weigh_by_points(cards: &mut [Scorecard]) {
    let half_points: Vec<u32> = cards.iter().map(Scorecard::half_points).collect();
    for line in cards.iter_mut().flat_map(|card| &mut card.lines) {
        line.half_weight = line.decided_against().map_or(0, |opponent| half_points[index(opponent)]);
    }
}

/// FIDE's tie-break rules (C.07), article 16. An unplayed round is a game against a dummy on one's own score, capped.
fn weigh_with_unplayed_rounds(cards: &mut [Scorecard], rounds: u32) {
    let adjusted: Vec<u32> = cards.iter().map(Scorecard::adjusted_half_points).collect();
    for card in cards {
        let own = card.half_points();
        for line in &mut card.lines {
            line.half_weight = match (line.kind, line.opponent) {
                (_, None) => own.min(DRAW * rounds),
                (LineKind::Played, Some(opponent)) => adjusted[index(opponent)],
                (LineKind::Forfeit, Some(opponent)) => own.min(adjusted[index(opponent)]),
                _ => 0,
            };
        }
    }
}
