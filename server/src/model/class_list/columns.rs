//! Which columns hold the names: as a header says, or else by what is in them.

use std::collections::{BTreeMap, BTreeSet};

use mangala_protocol::ListFault;

use super::Row;
use super::words::{self, Heading};

/// Enough to tell what a column holds.
const SAMPLE_ROWS: usize = 100;

pub struct Columns {
    /// The parts of a name, in the order in which they are said.
    pub name: Vec<u32>,
    pub details: Vec<u32>,
}

/// How surely a row is a header: 0 if it names no column of names.
pub fn header_strength(row: &Row) -> u8 {
    let strength = |heading| match heading {
        Heading::FullName | Heading::Name | Heading::Surname => 2,
        Heading::Pupil => 1,
        _ => 0,
    };
    let strengths: Vec<u8> = row.values().filter_map(|cell| words::heading(cell)).map(strength).collect();
    // One heading alone could be a pupil called Adi.
    strengths.iter().max().map_or(0, |&best| best + u8::from(best == 2 && strengths.len() > 1))
}

impl Columns {
    pub fn from_header<'a>(header: &Row, below: impl Iterator<Item = &'a Row>) -> Result<Columns, ListFault> {
        let mut headed = BTreeMap::<Heading, Vec<u32>>::new();
        for (&column, cell) in header {
            if let Some(heading) = words::heading(cell) {
                headed.entry(heading).or_default().push(column);
            }
        }
        let all = |heading| headed.get(&heading).cloned().unwrap_or_default();
        let one = |heading| match all(heading)[..] {
            [] => Ok(None),
            [column] => Ok(Some(column)),
            _ => Err(ListFault::UnclearColumns),
        };
        let (given, surname) = (one(Heading::Name)?, one(Heading::Surname)?);
        let sample: Vec<_> = below.take(SAMPLE_ROWS).collect();
        let is_filled = |column| count(&sample, column, |_| true) > 0;
        let name = match (one(Heading::FullName)?, given, surname) {
            (_, Some(given), Some(surname)) if is_filled(surname) && !is_filled(given) => {
                return Err(ListFault::OnlySurnames);
            }
            (_, Some(_), Some(_)) => [given, one(Heading::MiddleName)?, surname].into_iter().flatten().collect(),
            (Some(whole), ..) | (None, Some(whole), None) => {
                // One heading may be merged over two columns.
                let next = whole.saturating_add(1);
                let spills =
                    !header.contains_key(&next) && holds_names(&sample, next) && holds_first_names(&sample, whole);
                [Some(whole), spills.then_some(next)].into_iter().flatten().collect()
            }
            (None, None, _) => {
                [Some(one(Heading::Pupil)?.ok_or(ListFault::OnlySurnames)?), surname].into_iter().flatten().collect()
            }
        };
        Ok(Columns { name, details: [all(Heading::Class), all(Heading::Number)].concat() })
    }

    pub fn from_contents<'a>(rows: impl Iterator<Item = &'a Row>) -> Result<Columns, ListFault> {
        let mut sample: Vec<_> = rows.take(SAMPLE_ROWS).collect();
        sample.retain(|row| row.values().any(|cell| words::could_be_name(cell)));
        let used: BTreeSet<u32> = sample.iter().flat_map(|row| row.keys().copied()).collect();
        let mut name: Vec<u32> = used.into_iter().filter(|&column| holds_names(&sample, column)).collect();
        if name.len() > 1 {
            name.retain(|&column| !is_same_for_all(&sample, column));
        }
        match name[..] {
            [] if sample.is_empty() => Err(ListFault::NoNames),
            [_] => Ok(Columns { name, details: Vec::new() }),
            // A first name and a surname, and not a pupil and a parent.
            [first, second] if holds_first_names(&sample, first) && !holds_whole_names(&sample, second) => {
                Ok(Columns { name, details: Vec::new() })
            }
            _ => Err(ListFault::UnclearColumns),
        }
    }
}

fn count(rows: &[&Row], column: u32, fits: impl Fn(&str) -> bool) -> usize {
    rows.iter().filter(|row| row.get(&column).is_some_and(|cell| fits(cell))).count()
}

fn holds_names(rows: &[&Row], column: u32) -> bool {
    count(rows, column, words::could_be_name) * 2 > rows.len()
}

/// Many have two first names, but not nearly all of several.
fn holds_first_names(rows: &[&Row], column: u32) -> bool {
    rows.len() == 1 || !holds_whole_names(rows, column)
}

fn holds_whole_names(rows: &[&Row], column: u32) -> bool {
    count(rows, column, |cell| words::unnumbered(cell).contains(' ')) * 4 > rows.len() * 3
}

/// As a town's name is. Three could be one family.
fn is_same_for_all(rows: &[&Row], column: u32) -> bool {
    let cells: Vec<_> = rows.iter().filter_map(|row| row.get(&column)).collect();
    cells.len() > 3 && cells.iter().all(|cell| *cell == cells[0])
}
