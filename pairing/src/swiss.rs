//! A Swiss round is the cheapest perfect matching of the whole field.

use std::cmp::Reverse;
use std::collections::HashMap;

use rand::Rng;
use rand::seq::SliceRandom;

use crate::matching::{Edge, cheapest_perfect_matching};
use crate::{Contender, Table};

/// The penalties of one table, most important first. No sum of later ones outweighs an earlier one.
#[derive(Default)]
struct Penalties {
    earlier_byes: u32,
    earlier_meetings: u32,
    points_of_bye: u32,
    gap_squared: u32,
    schoolmates: u32,
    /// How strongly both players are due the first move, or both the second.
    first_move_conflict: u32,
}

impl Penalties {
    /// The bits for the sum of one penalty over a round: 500 tables with a gap of 30 half points need 19.
    const BITS_EACH: u32 = 22;

    fn cost(&self) -> i128 {
        let kinds = [
            self.earlier_byes,
            self.earlier_meetings,
            self.points_of_bye,
            self.gap_squared,
            self.schoolmates,
            self.first_move_conflict,
        ];
        kinds.iter().fold(0, |cost, &penalty| (cost << Self::BITS_EACH) + i128::from(penalty))
    }
}

/// Pairs the next round, with the leaders' table first and the bye last. Ties between pairings are broken at random.
pub fn swiss(field: &[Contender], rng: &mut impl Rng) -> Vec<Table> {
    swiss_between_schools(field, |_| None, rng)
}

/// As [`swiss`], with as few schoolmates meeting as the scores allow. `school_of` gives a number for an id's school.
pub fn swiss_between_schools(
    field: &[Contender],
    school_of: impl Fn(u32) -> Option<u32>,
    rng: &mut impl Rng,
) -> Vec<Table> {
    let mut field: Vec<&Contender> = field.iter().filter(|who| !who.withdrawn).collect();
    field.shuffle(rng);
    field.sort_by_cached_key(|who| Reverse((who.half_points, who.surplus())));
    let schools: Vec<Option<u32>> = field.iter().map(|who| school_of(who.id)).collect();

    let mut pairs = cheapest_perfect_matching(field.len().next_multiple_of(2), possible_tables(&field, &schools));
    pairs.sort_by_key(|&[upper, lower]| (lower == field.len(), upper));
    let table = |[upper, lower]: [usize; 2]| match field.get(lower) {
        Some(lower) if rng.next_u32().is_multiple_of(2) => Table::Match(lower.against(field[upper])),
        Some(lower) => Table::Match(field[upper].against(lower)),
        None => Table::Bye(field[upper].id),
    };
    pairs.into_iter().map(table).collect()
}

/// Returns an edge for each pair of indexes into `field`. In an odd field, the index after the last is the bye.
fn possible_tables(field: &[&Contender], schools: &[Option<u32>]) -> Vec<Edge> {
    let places: HashMap<u32, usize> = field.iter().enumerate().map(|(place, who)| (who.id, place)).collect();
    let surpluses: Vec<i32> = field.iter().map(|who| who.surplus()).collect();
    let discounts: Vec<i128> =
        discounts(field).into_iter().zip(school_discounts(field, schools)).map(|(a, b)| a + b).collect();
    let mut tables = Vec::with_capacity(field.len() * field.len() / 2);
    for (upper, who) in field.iter().enumerate() {
        let mut meetings = vec![0; field.len()];
        who.opponents.iter().filter_map(|id| places.get(id)).for_each(|&place| meetings[place] += 1);
        // From the far end, so that the first table that costs nothing joins the two who are least alike.
        for lower in (upper + 1..field.len()).rev() {
            let (one, other) = (surpluses[upper], surpluses[lower]);
            let penalties = Penalties {
                earlier_meetings: meetings[lower],
                gap_squared: (who.half_points - field[lower].half_points).pow(2),
                schoolmates: u32::from(schools[upper].is_some() && schools[upper] == schools[lower]),
                first_move_conflict: if one * other > 0 { one.unsigned_abs().min(other.unsigned_abs()) } else { 0 },
                ..Penalties::default()
            };
            let cost = 2 * penalties.cost() - discounts[upper] - discounts[lower];
            tables.push(Edge { ends: [upper, lower], cost });
        }
    }
    if field.len() % 2 == 1 {
        let cost = |(who, discount): (&&Contender, &i128)| {
            let penalties =
                Penalties { earlier_byes: who.byes, points_of_bye: who.half_points, ..Penalties::default() };
            2 * penalties.cost() - discount
        };
        let costs: Vec<i128> = field.iter().zip(&discounts).map(cost).collect();
        let least = costs.iter().copied().min().unwrap_or(0);
        tables.extend((0..).zip(costs).map(|(who, cost)| Edge { ends: [who, field.len()], cost: cost - least }));
    }
    tables
}

/// What to take off the doubled cost of each player's every table. All pairings get cheaper by the same sum.
///
/// Where most of a score group are due the same move, conflicts can't be avoided, few tables would cost nothing, and
/// the matching would be slow. The fewest come from pairing those above the group's median surplus with those below.
/// These discounts make just such tables cost nothing, and none less.
fn discounts(field: &[&Contender]) -> Vec<i128> {
    let mut discounts = Vec::with_capacity(field.len());
    for group in field.chunk_by(|one, other| one.half_points == other.half_points) {
        let median = group[group.len() / 2].surplus();
        let discount = |who: &&Contender| 2 * (who.surplus() * median.signum()).clamp(0, median.abs()) - median.abs();
        discounts.extend(group.iter().map(discount).map(i128::from));
    }
    discounts
}

/// The same for a score group that is mostly of one school. Some of those must meet, and no two of the others should.
fn school_discounts(field: &[&Contender], mut schools: &[Option<u32>]) -> Vec<i128> {
    let meeting = Penalties { schoolmates: 1, ..Penalties::default() }.cost();
    let mut discounts = Vec::with_capacity(field.len());
    for group in field.chunk_by(|one, other| one.half_points == other.half_points) {
        let group = schools.split_off(..group.len()).unwrap_or_default();
        let size = |school: &Option<u32>| group.iter().filter(|&other| other == school).count();
        let majority = group.iter().find(|school| school.is_some() && 2 * size(school) > group.len());
        discounts
            .extend(group.iter().map(|school| majority.map_or(0, |it| if school == it { meeting } else { -meeting })));
    }
    discounts
}
