//! "Pair everyone": each pupil with someone of like strength.

use std::collections::HashSet;

use mangala_engine::Rung;
use rand::Rng;
use rand::seq::{IteratorRandom, SliceRandom};

use crate::model::ids::{PlayerId, PupilId};

/// A rung wins about seven games in ten against the one below, which is worth this much rating.
const POINTS_A_RUNG: i32 = 140;
const POINTS_A_WIN: i32 = 30;
const MOST_WINS_COUNTED: i32 = 10;
/// How far down the order to look for someone other than the last opponent.
const NEIGHBOURS: usize = 3;

#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub pupil: PupilId,
    pub player: PlayerId,
    pub strength: i32,
    /// At the class's latest pairing, if they had a board in it.
    pub last_opponent: Option<PupilId>,
}

/// `lead` is their wins less their losses at boards.
pub fn strength(rung: Option<Rung>, rating: i32, lead: i32) -> i32 {
    let rung = rung.map_or(0, |rung| i32::from(rung.number()));
    rating + rung * POINTS_A_RUNG + lead.clamp(-MOST_WINS_COUNTED, MOST_WINS_COUNTED) * POINTS_A_WIN
}

/// Each pair is in the order of its seats. Nobody meets a player whom they have blocked, or who has blocked them.
pub fn pair(mut free: Vec<Candidate>, blocks: &HashSet<[PlayerId; 2]>, rng: &mut impl Rng) -> Vec<[Candidate; 2]> {
    free.shuffle(rng);
    if free.len() % 2 == 1 {
        let played_last_time = (0..free.len()).filter(|&at| free[at].last_opponent.is_some()).choose(rng);
        free.remove(played_last_time.unwrap_or(0));
    }
    free.sort_by_key(|candidate| candidate.strength);
    let mut pairs = Vec::new();
    while let Some(one) = free.pop() {
        let may_meet = |&at: &usize| {
            !blocks.contains(&[one.player, free[at].player]) && !blocks.contains(&[free[at].player, one.player])
        };
        let nearest: Vec<usize> = (0..free.len()).rev().filter(may_meet).take(NEIGHBOURS).collect();
        if let Some(&at) = nearest.iter().find(|&&at| one.last_opponent != Some(free[at].pupil)).or(nearest.first()) {
            let mut pair = [one, free.remove(at)];
            pair.shuffle(rng);
            pairs.push(pair);
        }
    }
    pairs
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::StdRng;

    use super::*;

    fn class(size: i32) -> Vec<Candidate> {
        let (pupil, player) = (PupilId::generate, PlayerId::generate);
        (0..size)
            .map(|strength| Candidate { pupil: pupil(), player: player(), strength, last_opponent: None })
            .collect()
    }

    fn strengths(class: &[Candidate], blocks: &[[usize; 2]], seed: u64) -> Vec<[i32; 2]> {
        let blocks = blocks.iter().map(|pair| pair.map(|at| class[at].player)).collect();
        let pairs = pair(class.to_vec(), &blocks, &mut StdRng::seed_from_u64(seed));
        pairs.iter().map(|[a, b]| [a.strength.max(b.strength), a.strength.min(b.strength)]).collect()
    }

    #[test]
    fn neighbours_meet_unless_they_just_did_or_one_has_blocked_the_other() {
        let mut class = class(4);
        assert_eq!(strengths(&class, &[], 0), [[3, 2], [1, 0]]);
        assert_eq!(strengths(&class, &[[2, 3]], 0), [[3, 1], [2, 0]]);
        assert_eq!(strengths(&class[..2], &[[1, 0]], 0), [[0; 2]; 0]);
        (0..4).for_each(|at| class[at].last_opponent = Some(class[at ^ 1].pupil));
        assert_eq!(strengths(&class, &[], 0), [[3, 1], [2, 0]]);
        assert_eq!(strengths(&class[..2], &[], 0), [[1, 0]]);
    }

    #[test]
    fn whoever_sat_out_plays_next_time() {
        let mut class = class(5);
        (0..4).for_each(|at| class[at].last_opponent = Some(class[at ^ 1].pupil));
        for seed in 0..50 {
            let pairs = strengths(&class, &[], seed);
            assert!(pairs.len() == 2 && pairs[0][0] == 4, "{pairs:?}");
        }
    }
}
