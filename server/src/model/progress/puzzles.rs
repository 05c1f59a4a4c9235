//! Which puzzle fits a player.

use std::collections::HashMap;

use mangala_engine::Variant;
use mangala_engine::coach::Exercise;
use serde::Deserialize;

use crate::model::time::Millis;

/// So many clean solves make up for one miss, so about three tries in four succeed.
const SOLVES_A_LEVEL: u8 = 3;

#[derive(Clone, Deserialize)]
pub struct PuzzleRow {
    pub puzzle: String,
    /// Of the first try, as are the next two.
    pub tried_at: Option<Millis>,
    pub missed: u8,
    pub skill: Skill,
    pub solved_at: Option<Millis>,
    pub imported: u8,
}

/// A player's level in puzzles, counted in solves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub struct Skill(pub u8);

impl PuzzleRow {
    pub fn is_solved(&self) -> bool {
        self.solved_at.is_some() || self.imported != 0
    }
}

impl Skill {
    pub fn level(self) -> u8 {
        (self.0 / SOLVES_A_LEVEL + 1).min(Exercise::TOP_LEVEL)
    }

    /// Missing a harder puzzle, or solving an easier one, says nothing new.
    pub fn after_first_try(self, level: u8, is_clean: bool) -> Skill {
        let top = Exercise::TOP_LEVEL * SOLVES_A_LEVEL - 1;
        Skill(match (is_clean, level.cmp(&self.level())) {
            (true, order) if order.is_gt() => self.0.saturating_add(SOLVES_A_LEVEL).min(top),
            (true, order) if order.is_eq() => self.0.saturating_add(1).min(top),
            (false, order) if order.is_le() => self.0.saturating_sub(SOLVES_A_LEVEL),
            _ => self.0,
        })
    }
}

pub fn puzzle_id(exercise: &Exercise) -> String {
    format!("{:08x}", exercise.id())
}

pub fn skill_at(rows: &[PuzzleRow], time: Millis) -> Skill {
    rows.iter().rfind(|row| row.tried_at.is_some_and(|at| at <= time)).map(|row| row.skill).unwrap_or_default()
}

/// An untried puzzle nearest the player's level, in the theme that they have gone longest without. Those that they
/// missed come last.
pub fn next(variant: Variant, rows: &[PuzzleRow]) -> Option<&'static Exercise> {
    let level = skill_at(rows, Millis::MAX).level();
    let order_of: HashMap<u32, usize> = rows
        .iter()
        .zip(0..)
        .filter_map(|(row, order)| Some((u32::from_str_radix(&row.puzzle, 16).ok()?, order)))
        .collect();
    let (mut unsolved, mut last_met) = (Vec::new(), HashMap::new());
    for exercise in Exercise::all(variant) {
        let order = order_of.get(&exercise.id()).copied();
        let latest = last_met.entry(exercise.theme()).or_insert(None);
        *latest = order.max(*latest);
        if order.is_none_or(|order| !rows[order].is_solved()) {
            unsolved.push((order, exercise));
        }
    }
    let fit = |&(order, it): &(_, &Exercise)| (order, it.level().abs_diff(level), last_met.get(&it.theme()).copied());
    unsolved.into_iter().min_by_key(fit).map(|(_, exercise)| exercise)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Takes the next puzzle each time, and solves those up to level `ability`.
    fn levels_given(ability: u8, count: usize) -> Vec<&'static Exercise> {
        let mut rows: Vec<PuzzleRow> = Vec::new();
        let take = |at| {
            let exercise = next(Variant::Mangala, &rows).unwrap();
            let is_clean = exercise.level() <= ability;
            let skill = skill_at(&rows, at).after_first_try(exercise.level(), is_clean);
            let (puzzle, solved_at) = (puzzle_id(exercise), is_clean.then_some(at));
            rows.push(PuzzleRow {
                puzzle,
                tried_at: Some(at),
                missed: (!is_clean).into(),
                skill,
                solved_at,
                imported: 0,
            });
            exercise
        };
        (0..count as Millis).map(take).collect()
    }

    #[test]
    fn the_puzzles_settle_where_three_in_four_succeed() {
        let given = levels_given(2, 18);
        let levels: Vec<u8> = given.iter().map(|exercise| exercise.level()).collect();
        assert_eq!(levels, [1, 1, 1, 2, 2, 2, 3, 2, 2, 2, 3, 2, 2, 2, 3, 2, 2, 2]);
        assert_ne!(given[0].theme(), given[1].theme());
        assert!(given.iter().enumerate().all(|(at, exercise)| !given[..at].contains(exercise)));
    }

    #[test]
    fn a_chosen_puzzle_moves_the_level_only_if_it_says_something() {
        let second = Skill(SOLVES_A_LEVEL);
        assert_eq!([(6, false), (1, true)].map(|(level, clean)| second.after_first_try(level, clean)), [second; 2]);
        assert_eq!([(6, true), (1, false)].map(|(level, clean)| second.after_first_try(level, clean).level()), [3, 1]);
    }
}
