//! Entrants' schools and categories, and the standings of each.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use mangala_protocol::{EntrantView, ErrorCode, SchoolRules, SchoolView};

use super::draft::Outcome;
use super::entry::clean_name;
use super::{Draft, Entrant, Event, Tournament};
use crate::model::names;
use crate::model::refusal::refuse;

const SCHOOL_CHARS: usize = 60;
const CATEGORY_CHARS: usize = 30;
const MAX_COUNTED: u32 = 10;

/// A school or a category, by the number and the spelling of its first entrant.
#[derive(Clone, Copy)]
pub struct Group<'a> {
    pub number: u32,
    pub name: &'a str,
}

impl Tournament {
    /// Each entrant's group, in order of entry. `GAZİ`, `GAZI` and `Gazi` are one.
    pub(super) fn groups(&self, name_of: fn(&Entrant) -> &Option<String>) -> Vec<Option<Group<'_>>> {
        let mut known = HashMap::new();
        let groups = self.entrants.iter().map(|entrant| {
            let name = name_of(entrant).as_deref()?;
            let folded = name.replace(['İ', 'I', 'ı'], "i").to_lowercase();
            Some(*known.entry(folded).or_insert(Group { number: entrant.number, name }))
        });
        groups.collect()
    }
}

impl Draft {
    pub(super) fn set_details(&mut self, entrant: u32, school: Option<&str>, category: Option<&str>) -> Outcome {
        let clean =
            |typed: Option<&str>, most| typed.and_then(names::visible).map(|it| clean_name(&it, most)).transpose();
        let (school, category) = (clean(school, SCHOOL_CHARS)?, clean(category, CATEGORY_CHARS)?);
        let before = self.present_entrant(entrant)?;
        if before.school == school && before.category == category {
            return Ok(());
        }
        self.push(Event::DetailsSet { entrant, school, category })
    }

    pub(super) fn set_school_rules(&mut self, rules: SchoolRules) -> Outcome {
        let SchoolRules { counted, keep_apart } = rules;
        if !(1..=MAX_COUNTED).contains(&counted) {
            return refuse(ErrorCode::BadMessage, format!("`counted` is from 1 to {MAX_COUNTED}, not {counted}"));
        }
        if rules == self.school_rules { Ok(()) } else { self.push(Event::SchoolRulesSet { counted, keep_apart }) }
    }
}

/// A category keeps the order of the whole standings.
pub fn rank_categories(standings: &mut [EntrantView]) {
    let top = standings.first().and_then(|row| row.rank);
    let mut ranks_so_far: HashMap<String, Vec<u32>> = HashMap::new();
    for row in standings {
        let (Some(category), Some(rank)) = (row.category.clone(), row.rank) else { continue };
        let ranks = ranks_so_far.entry(category).or_default();
        let ahead = ranks.partition_point(|&other| other < rank) as u32;
        // A final that nobody won makes no champion of a category either.
        row.category_rank = Some(if row.rank == top { rank } else { 1 + ahead });
        ranks.push(rank);
    }
}

/// Over all entrants, and then in each category.
pub fn rank_schools(standings: &[EntrantView], rules: SchoolRules) -> Vec<SchoolView> {
    let mut tables: BTreeMap<Option<&str>, BTreeMap<&str, Vec<&EntrantView>>> = BTreeMap::new();
    for row in standings.iter().filter(|row| row.rank.is_some()) {
        let Some(school) = row.school.as_deref() else { continue };
        for category in [None].into_iter().chain(row.category.as_deref().map(Some)) {
            let team = tables.entry(category).or_default().entry(school).or_default();
            if team.len() < rules.counted as usize {
                team.push(row);
            }
        }
    }
    let mut schools = Vec::new();
    for (category, teams) in tables {
        let points = |team: &[&EntrantView]| team.iter().map(|row| row.points).sum::<f64>();
        let order = |team: &[&EntrantView]| {
            (Reverse((2.0 * points(team)) as u32), team.iter().map(|row| row.rank).collect::<Vec<_>>())
        };
        let mut teams: Vec<_> = teams.into_iter().map(|(school, team)| (order(&team), school, team)).collect();
        teams.sort_by(|one, other| one.0.cmp(&other.0));
        schools.extend(teams.iter().map(|(order, school, team)| SchoolView {
            school: (*school).to_owned(),
            category: category.map(str::to_owned),
            rank: 1 + teams.partition_point(|other| other.0 < *order) as u32,
            points: points(team),
            counted: team.len() as u32,
        }));
    }
    schools
}
