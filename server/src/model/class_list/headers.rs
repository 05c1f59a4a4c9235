//! Which rows are headers.

use std::collections::BTreeSet;

use mangala_protocol::ListFault;

use super::words::{self, Heading};
use super::{Row, Sheet, lines};

/// A whole school's classes follow each other in one sheet, with a header on every page.
const MAX_HEADERS: usize = 300;
/// Enough to tell what stands around a row.
const NEARBY_ROWS: usize = 20;

/// The rows' numbers. Only the surest kind of header in a sheet counts.
pub fn find(sheet: &Sheet) -> Result<BTreeSet<u32>, ListFault> {
    let mut found: Vec<_> =
        sheet.rows.iter().filter_map(|(&number, row)| Some((number, row, strength(row)?))).collect();
    let strongest = found.iter().map(|&(.., strength)| strength).max();
    found.retain(|&(.., strength)| Some(strength) == strongest);
    if found.len() > MAX_HEADERS {
        return Err(ListFault::TooLarge);
    }
    if strongest < Some(Strength::Several) {
        found = found.into_iter().skip_while(|&(number, row, _)| is_pupil(sheet, number, row)).collect();
        if let Some(&(_, first, _)) = found.first() {
            found.retain(|&(_, row, _)| row == first || !row.values().any(|cell| words::is_name_or_heading(cell)));
        }
    }
    Ok(found.into_iter().map(|(number, ..)| number).collect())
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Strength {
    /// "Öğrenci".
    Vague,
    /// One heading, which could be somebody's name.
    Lone,
    Several,
}

/// How surely a row is a header, if it names a column of names.
fn strength(row: &Row) -> Option<Strength> {
    if row.len() == 1 && row.values().any(|cell| words::is_line_of_headings(cell)) {
        return Some(Strength::Several);
    }
    let headings: Vec<_> = row.values().filter_map(|cell| words::heading(cell)).collect();
    if headings.iter().any(|heading| matches!(heading, Heading::FullName | Heading::Name | Heading::Surname)) {
        Some(if headings.len() > 1 { Strength::Several } else { Strength::Lone })
    } else {
        headings.contains(&Heading::Pupil).then_some(Strength::Vague)
    }
}

/// Whether a row's one heading is really a name, such as Adi or Last, by the names around it.
fn is_pupil(sheet: &Sheet, number: u32, row: &Row) -> bool {
    let Some((column, cell)) = row.iter().find(|(_, cell)| words::heading(cell).is_some()) else { return false };
    let above = sheet.rows.range(..number).rev().take(NEARBY_ROWS).map(|(_, other)| other);
    let names_above = above
        .filter(|other| other.len() >= row.len() && other.get(column).is_some_and(|cell| lines::could_be_name(cell)))
        .count();
    if !words::is_name_or_heading(cell) {
        // A title or two may look like names.
        return names_above > 1 && words::heading(cell) != Some(Heading::FullName);
    }
    let below = sheet.rows.range(number..).skip(1).take(NEARBY_ROWS).filter_map(|(_, other)| other.get(column));
    let (whole_names, first_names): (Vec<_>, Vec<_>) = below.partition(|cell| cell.contains(' '));
    names_above > 0 || cell != "ADI" && first_names.len() >= whole_names.len()
}
