//! Which columns hold the names: as a header says, or else by what is in them.

use std::collections::{BTreeMap, BTreeSet};

use mangala_protocol::{ListFault, ListedPupil};

use super::words::{self, Heading};
use super::{Row, excerpt, join, lines};

/// Enough to tell what a column holds.
const SAMPLE_ROWS: usize = 100;

#[derive(Default)]
pub struct Columns {
    /// The parts of a name, in the order in which they are said.
    name: Vec<u32>,
    /// The year and the branch may have a column each.
    class: Vec<u32>,
    number: Vec<u32>,
    school: Option<u32>,
    category: Option<u32>,
}

impl Columns {
    pub fn from_header<'a>(header: &Row, below: impl Iterator<Item = &'a Row>) -> Result<Columns, ListFault> {
        if header.len() == 1 && header.values().any(|cell| words::is_line_of_headings(cell)) {
            return Ok(Columns { name: header.keys().copied().collect(), ..Columns::default() });
        }
        let sample: Vec<_> = below.take(SAMPLE_ROWS).collect();
        let is_filled = |column| count(&sample, column, |_| true) > 0;
        let mut headed = BTreeMap::<Heading, Vec<u32>>::new();
        for (&column, cell) in header {
            if let Some(heading) = words::heading(cell) {
                headed.entry(heading).or_default().push(column);
            }
        }
        // A form's export has its own "Name" beside the question's, and leaves it empty.
        for columns in headed.values_mut().filter(|columns| columns.iter().any(|&column| is_filled(column))) {
            columns.retain(|&column| is_filled(column));
        }
        let all = |heading| headed.get(&heading).cloned().unwrap_or_default();
        let one = |heading| match all(heading)[..] {
            [] => Ok(None),
            [column] => Ok(Some(column)),
            _ => Err(ListFault::UnclearColumns),
        };
        let (given, surname) = (one(Heading::Name)?, one(Heading::Surname)?);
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
        let first = |heading, most| all(heading).into_iter().take(most);
        Ok(Columns {
            name,
            class: first(Heading::Class, 2).collect(),
            number: first(Heading::Number, 3).collect(),
            school: first(Heading::School, 1).next(),
            category: first(Heading::Category, 1).next(),
        })
    }

    pub fn from_contents<'a>(rows: impl Iterator<Item = &'a Row>) -> Result<Columns, ListFault> {
        let mut sample: Vec<_> = rows.take(SAMPLE_ROWS).collect();
        sample.retain(|row| row.values().any(|cell| lines::could_be_name(cell)));
        let used: BTreeSet<u32> = sample.iter().flat_map(|row| row.keys().copied()).collect();
        let mut name: Vec<u32> = used.into_iter().filter(|&column| holds_names(&sample, column)).collect();
        if name.len() > 1 {
            name.retain(|&column| !is_same_for_all(&sample, column));
        }
        match name[..] {
            [] if sample.is_empty() => Err(ListFault::NoNames),
            [_] => Ok(Columns { name, ..Columns::default() }),
            // A first name and a surname, and not a pupil and a parent.
            [first, second] if holds_first_names(&sample, first) && !holds_whole_names(&sample, second) => {
                Ok(Columns { name, ..Columns::default() })
            }
            _ => Err(ListFault::UnclearColumns),
        }
    }

    /// The name is as it was written, perhaps with a number or a class beside it.
    pub fn pupil(&self, row: &Row) -> Option<ListedPupil> {
        let cells = |columns: &[u32]| -> Vec<&String> { columns.iter().filter_map(|column| row.get(column)).collect() };
        let name = join(cells(&self.name).into_iter());
        let is_total = row.values().next().is_some_and(|first| words::is_total(first));
        let is_other_header = row.len() > 1 && row.values().all(|cell| words::heading(cell).is_some());
        if words::is_remark(&lines::core(&name)) || is_total || is_other_header {
            return None;
        }
        let class = join(cells(&self.class).into_iter());
        let short = |column: Option<u32>| row.get(&column?).map(|cell| excerpt(cell));
        Some(ListedPupil {
            name,
            details: [cells(&self.class), cells(&self.number)].concat().into_iter().take(3).cloned().collect(),
            class: words::class_in(&class).or_else(|| (!class.is_empty()).then(|| excerpt(&class))),
            school: short(self.school),
            category: short(self.category),
        })
    }
}

fn count(rows: &[&Row], column: u32, fits: impl Fn(&str) -> bool) -> usize {
    rows.iter().filter(|row| row.get(&column).is_some_and(|cell| fits(cell))).count()
}

fn holds_names(rows: &[&Row], column: u32) -> bool {
    count(rows, column, lines::could_be_name) * 2 > rows.len()
}

/// Many have two first names, but not nearly all of several.
fn holds_first_names(rows: &[&Row], column: u32) -> bool {
    rows.len() == 1 || !holds_whole_names(rows, column)
}

fn holds_whole_names(rows: &[&Row], column: u32) -> bool {
    count(rows, column, |cell| lines::core(cell).contains(' ')) * 4 > rows.len() * 3
}

/// As a town's name is. Three could be one family.
fn is_same_for_all(rows: &[&Row], column: u32) -> bool {
    let cells: Vec<_> = rows.iter().filter_map(|row| row.get(&column)).collect();
    cells.len() > 3 && cells.iter().all(|cell| *cell == cells[0])
}
