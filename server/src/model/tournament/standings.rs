//! Points and tie-breaks, counted in halves and quarters so that equal means equal.

use std::cmp::Reverse;
use std::collections::HashSet;

use mangala_engine::Seat;
use mangala_protocol::{BoardResult, EntrantStatus, EntrantView, Format};

use super::{Board, Tournament, index};

/// The fields are in the order in which they decide a place.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    half_points: u32,
    /// Puts a knockout's winner above a finalist who withdrew before the final.
    survives: bool,
    half_buchholz: u32,
    quarter_sonneborn_berger: u32,
    half_sets: u32,
}

impl Tournament {
    pub(super) fn half_points(&self, board: &Board, seat: Seat) -> u32 {
        match board.result {
            Some(BoardResult::Played { sets }) if sets[seat] == sets[!seat] => 1,
            // Everyone has the same byes there, so a point for one would only mislead along the way.
            None if self.settings.format == Format::RoundRobin => 0,
            _ if board.winner().is_some_and(|winner| board.entrants()[seat] == Some(winner)) => 2,
            _ => 0,
        }
    }

    /// Best first, with no personal codes. Someone removed is last, and there only if a board names them.
    pub(super) fn standings(&self) -> Vec<EntrantView> {
        let is_bracket = self.settings.format == Format::Knockout && self.round() > 0;
        let mut scores = self.scores();
        self.survivors().filter(|_| is_bracket).for_each(|entrant| scores[index(entrant)].survives = true);
        let named: HashSet<u32> = self.boards().flat_map(Board::seated).map(|(_, entrant)| entrant).collect();
        let mut listed: Vec<_> = self.entrants.iter().zip(scores).collect();
        listed.retain(|(entrant, _)| !entrant.removed || named.contains(&entrant.number));
        listed.sort_by_key(|&(entrant, score)| (entrant.removed, Reverse(score)));

        let rank = |score| 1 + listed.partition_point(|&(other, theirs)| !other.removed && theirs > score) as u32;
        let rows = listed.iter().map(|&(entrant, score)| EntrantView {
            entrant: entrant.number,
            name: entrant.name.clone(),
            status: match () {
                () if entrant.removed => EntrantStatus::Removed,
                () if entrant.withdrawn => EntrantStatus::Withdrawn,
                () if is_bracket && !score.survives => EntrantStatus::Eliminated,
                () => EntrantStatus::Active,
            },
            claimed: entrant.player.is_some(),
            code: None,
            rank: (!entrant.removed).then(|| rank(score)),
            points: f64::from(score.half_points) / 2.0,
            buchholz: f64::from(score.half_buchholz) / 2.0,
            sonneborn_berger: f64::from(score.quarter_sonneborn_berger) / 4.0,
            sets: f64::from(score.half_sets) / 2.0,
        });
        rows.collect()
    }

    /// In order of entry.
    fn scores(&self) -> Vec<Score> {
        let mut scores = vec![Score::default(); self.entrants.len()];
        let seats = || self.boards().flat_map(|board| board.seated().map(move |(seat, who)| (board, seat, index(who))));
        for (board, seat, at) in seats() {
            scores[at].half_points += self.half_points(board, seat);
            scores[at].half_sets += self.half_sets(board, seat);
        }
        for (board, seat, at) in seats() {
            if let (Some(opponent), Some(_)) = (board.entrants()[!seat], board.result) {
                let theirs = scores[index(opponent)].half_points;
                scores[at].half_buchholz += theirs;
                scores[at].quarter_sonneborn_berger += theirs * self.half_points(board, seat);
            }
        }
        scores
    }

    /// A win without play counts the fewest sets that win a match.
    fn half_sets(&self, board: &Board, seat: Seat) -> u32 {
        match board.result {
            Some(BoardResult::Played { sets }) => (2.0 * sets[seat]) as u32,
            _ => self.half_points(board, seat) * u32::from(self.settings.sets / 2 + 1),
        }
    }
}
