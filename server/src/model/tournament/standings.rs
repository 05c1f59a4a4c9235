//! The order of the entrants, from their scorecards.

use std::collections::HashSet;

use mangala_protocol::{EntrantStatus, EntrantView, TieBreak};

use super::schools::{Group, rank_categories};
use super::scorecards::{Ranking, Scorecard};
use super::{Board, Entrant, Tournament, index};

#[derive(Default)]
struct Score {
    half_points: u32,
    /// Still in a knockout, or its champion.
    survives: bool,
    /// One for each time that the direct encounter was applied to them.
    half_encounters: Vec<u32>,
    half_buchholz: u32,
    quarter_sonneborn_berger: u32,
    half_sets: u32,
    annulled: bool,
}

impl Score {
    /// What decides a place, in order; more is better.
    fn order(&self, ranking: Ranking) -> Vec<u32> {
        let survives = u32::from(self.survives);
        if ranking == Ranking::Knockout {
            return vec![survives, self.half_points];
        }
        // Those who are level so far have as many encounters as each other, so like is compared with like.
        let tie_breaks = [self.half_buchholz, self.quarter_sonneborn_berger, self.half_sets];
        [&[self.half_points, survives][..], &self.half_encounters, &tie_breaks].concat()
    }
}

impl Tournament {
    pub(super) fn tie_breaks(&self) -> Vec<TieBreak> {
        match self.ranking() {
            Ranking::Original | Ranking::Swiss => vec![TieBreak::Buchholz, TieBreak::SonnebornBerger, TieBreak::Sets],
            Ranking::RoundRobin => vec![TieBreak::DirectEncounter, TieBreak::SonnebornBerger, TieBreak::Sets],
            Ranking::Knockout => Vec::new(),
        }
    }

    /// Best first, with all that the organiser may see. Someone removed is last, and there only if a board names them.
    pub(super) fn standings(&self) -> Vec<EntrantView> {
        let (ranking, is_bracket) = (self.ranking(), self.final_round().is_some());
        let named: HashSet<u32> = self.boards().flat_map(Board::seated).map(|(_, entrant)| entrant).collect();
        let listed = self.entrants.iter().zip(self.scores());
        let listed = listed.filter(|(entrant, _)| !entrant.removed || named.contains(&entrant.number));
        let mut listed: Vec<_> = listed
            .map(|(entrant, score)| ((!entrant.removed, !score.annulled, score.order(ranking)), entrant, score))
            .collect();
        listed.sort_by(|one, other| other.0.cmp(&one.0));
        let has_survivor = listed.first().is_some_and(|(_, _, score)| score.survives);
        let lacks_champion = ranking == Ranking::Knockout && is_bracket && !has_survivor;

        let (schools, categories) = (self.groups(|it| &it.school), self.groups(|it| &it.category));
        let group = |groups: &[Option<Group>], entrant: &Entrant| Some(groups[index(entrant.number)]?.name.to_owned());
        let from_halves = |halves: u32| f64::from(halves) / 2.0;
        let rows = listed.iter().map(|(order, entrant, score)| {
            let rank = match 1 + listed.partition_point(|other| other.0 > *order) as u32 {
                rank @ (1 | 2) if lacks_champion => rank + 1,
                rank => rank,
            };
            let encounters: Vec<f64> = score.half_encounters.iter().copied().map(from_halves).collect();
            EntrantView {
                entrant: entrant.number,
                name: entrant.name.clone(),
                status: match () {
                    () if entrant.removed => EntrantStatus::Removed,
                    () if entrant.withdrawn => EntrantStatus::Withdrawn,
                    () if is_bracket && !score.survives => EntrantStatus::Eliminated,
                    () => EntrantStatus::Active,
                },
                claimed: entrant.player.is_some(),
                code: (!entrant.removed && entrant.pupil.is_none()).then(|| entrant.code.to_string()),
                pupil: entrant.pupil.is_some(),
                school: group(&schools, entrant),
                also_entered_as: self.double_of(entrant),
                category: group(&categories, entrant),
                rank: (!entrant.removed && !score.annulled).then_some(rank),
                category_rank: None,
                points: from_halves(score.half_points),
                direct_encounter: (!encounters.is_empty()).then_some(encounters),
                buchholz: from_halves(score.half_buchholz),
                sonneborn_berger: f64::from(score.quarter_sonneborn_berger) / 4.0,
                sets: from_halves(score.half_sets),
            }
        });
        let mut rows: Vec<EntrantView> = rows.collect();
        rank_categories(&mut rows);
        rows
    }

    /// In order of entry.
    fn scores(&self) -> Vec<Score> {
        let (cards, ranking) = (self.scorecards(), self.ranking());
        let score = |card: &Scorecard| Score {
            half_points: card.half_points(),
            half_buchholz: if ranking == Ranking::RoundRobin { 0 } else { card.sum(|line| line.half_weight) },
            quarter_sonneborn_berger: card.sum(|line| line.half_weight * line.half_points),
            half_sets: card.sum(|line| line.half_sets),
            annulled: card.annulled,
            ..Score::default()
        };
        let mut scores: Vec<Score> = cards.iter().map(score).collect();
        if let Some(last) = self.final_round() {
            // A champion who withdraws afterwards is still the champion.
            let champion = self.board(last, 1).and_then(Board::winner).filter(|_| ranking == Ranking::Knockout);
            self.survivors().chain(champion).for_each(|entrant| scores[index(entrant)].survives = true);
        }
        if ranking == Ranking::RoundRobin {
            let counted = cards.iter().enumerate().filter(|(_, card)| !card.annulled);
            for tied in ties(counted.map(|(at, card)| (card.half_points(), at)).collect()) {
                apply_direct_encounter(&tied, &cards, &mut scores);
            }
        }
        scores
    }
}

/// The groups of two or more who have the same number.
fn ties(mut numbered: Vec<(u32, usize)>) -> Vec<Vec<usize>> {
    numbered.sort_unstable();
    let groups = numbered.chunk_by(|one, other| one.0 == other.0).filter(|group| group.len() > 1);
    groups.map(|group| group.iter().map(|&(_, at)| at).collect()).collect()
}

/// If those who are tied have all met, their games with each other order them, and so again for any still tied.
fn apply_direct_encounter(tied: &[usize], cards: &[Scorecard], scores: &mut [Score]) {
    let among_them = |at: usize| {
        cards[at].lines.iter().filter(|line| line.decided_against().is_some_and(|other| tied.contains(&index(other))))
    };
    if tied.iter().any(|&at| among_them(at).count() + 1 < tied.len()) {
        return;
    }
    let results: Vec<_> = tied.iter().map(|&at| (among_them(at).map(|line| line.half_points).sum(), at)).collect();
    results.iter().for_each(|&(half_points, at)| scores[at].half_encounters.push(half_points));
    for still_tied in ties(results).iter().filter(|group| group.len() < tied.len()) {
        apply_direct_encounter(still_tied, cards, scores);
    }
}
