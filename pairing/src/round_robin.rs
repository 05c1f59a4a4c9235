//! The circle method, extended to allow late entries and withdrawals.
//!
//! Each pair of entrants belongs to one turn of the circle. A round is the turn with the most unplayed matches, and
//! those whom it leaves idle play unplayed matches of other turns. Without changes this is the plain circle method.

use std::cmp::Reverse;

use crate::{Contender, Table};

/// Returns every remaining round. `field` is in order of entry, and includes those who withdrew so that nobody's place
/// in the circle changes.
pub fn round_robin(field: &[Contender]) -> Vec<Vec<Table>> {
    let turns = field.len().next_multiple_of(2).saturating_sub(1);
    let turn_of = |(a, b): (usize, usize)| if b == turns { 2 * a % turns } else { (a + b) % turns };
    let is_owed = |&(a, b): &(usize, usize)| {
        !field[a].withdrawn && !field[b].withdrawn && !field[a].opponents.contains(&field[b].id)
    };
    let mut owed: Vec<_> = (0..field.len()).flat_map(|b| (0..b).map(move |a| (a, b))).filter(is_owed).collect();

    let mut rounds = Vec::new();
    while !owed.is_empty() {
        let mut matches = vec![0; turns];
        owed.iter().for_each(|&pair| matches[turn_of(pair)] += 1);
        let fullest = (0..turns).min_by_key(|&turn| Reverse(matches[turn]));
        owed.sort_by_key(|&pair| Some(turn_of(pair)) != fullest);

        let mut idle: Vec<bool> = field.iter().map(|who| !who.withdrawn).collect();
        let mut take = |&mut (a, b): &mut (usize, usize)| {
            let both_idle = idle[a] && idle[b];
            if both_idle {
                (idle[a], idle[b]) = (false, false);
            }
            both_idle
        };
        // Going by parity gives everyone the first move in half of their matches.
        let seated = |(a, b): (usize, usize)| if (a + b) % 2 == 1 { [a, b] } else { [b, a] };
        let mut round: Vec<Table> =
            owed.extract_if(.., &mut take).map(|pair| Table::Match(seated(pair).map(|at| field[at].id))).collect();
        round.extend(field.iter().zip(idle).filter(|&(_, idle)| idle).map(|(who, _)| Table::Bye(who.id)));
        rounds.push(round);
        owed.sort_unstable();
    }
    rounds
}
