//! Which rows are pupils.

use mangala_protocol::{ClassList, ListFault, ListedPupil, SkippedRow};

use super::columns::{Columns, header_strength};
use super::{Row, Sheet, words};

const MAX_PUPILS: usize = 1000;
const MAX_SKIPPED: usize = 50;
/// Several classes may follow each other in one sheet, each under its own header.
const MAX_HEADERS: usize = 100;
const NAME_CHARS: usize = 60;

pub fn find(Sheet { name: sheet, rows, .. }: Sheet) -> Result<ClassList, ListFault> {
    let strengths: Vec<u8> = rows.values().map(header_strength).collect();
    let strongest = strengths.iter().copied().max().filter(|&strength| strength > 0);
    if strengths.iter().filter(|&&strength| Some(strength) == strongest).count() > MAX_HEADERS {
        return Err(ListFault::TooLarge);
    }
    let mut columns = if strongest.is_none() { Some(Columns::from_contents(rows.values())?) } else { None };
    let mut list = ClassList { sheet, pupils: Vec::new(), skipped: Vec::new() };
    for ((&number, row), strength) in rows.iter().zip(strengths) {
        let below = || rows.range(number..).skip(1).map(|(_, row)| row);
        if Some(strength) == strongest {
            columns = Some(Columns::from_header(row, below())?);
            continue;
        }
        let is_title = strongest.is_none() && list.pupils.is_empty() && stands_above(row, below());
        match columns.as_ref().filter(|_| !is_title).and_then(|columns| pupil(row, columns)) {
            Some(pupil) => list.pupils.push(checked(pupil, number)?),
            None => {
                let text = join(row.values());
                if text.contains(char::is_alphabetic) && list.skipped.len() < MAX_SKIPPED {
                    list.skipped.push(SkippedRow { row: number, text: excerpt(&text) });
                }
            }
        }
        if list.pupils.len() > MAX_PUPILS {
            return Err(ListFault::TooManyNames { most: MAX_PUPILS });
        }
    }
    drop_genders(&mut list.pupils);
    if list.pupils.is_empty() { Err(ListFault::NoNames) } else { Ok(list) }
}

/// With no header to mark where a table starts, its title is a row that fills only one of its columns.
fn stands_above<'a>(row: &Row, below: impl Iterator<Item = &'a Row>) -> bool {
    row.len() == 1 && below.take(20).filter(|row| row.len() > 1).count() > 1
}

/// Lines copied from a PDF have no cells, so that the column of genders ends up in every name.
fn drop_genders(pupils: &mut [ListedPupil]) {
    let before_gender =
        |pupil: &ListedPupil| Some(pupil.name.rsplit_once(' ').filter(|(_, last)| words::is_answer(last))?.0.len());
    if let Some(ends) = pupils.iter().map(before_gender).collect::<Option<Vec<_>>>().filter(|ends| ends.len() > 1) {
        pupils.iter_mut().zip(ends).for_each(|(pupil, end)| pupil.name.truncate(end));
    }
}

fn pupil(row: &Row, columns: &Columns) -> Option<ListedPupil> {
    let name = join(columns.name.iter().filter_map(|column| row.get(column)));
    let name = words::unnumbered(&name).trim_end_matches([',', ';', ' ']);
    let is_total = row.values().next().is_some_and(|first| words::is_total(first));
    let details = columns.details.iter().filter_map(|column| row.get(column)).take(3).cloned().collect();
    (!words::is_remark(name) && !is_total).then(|| ListedPupil { name: name.to_owned(), details })
}

fn checked(pupil: ListedPupil, row: u32) -> Result<ListedPupil, ListFault> {
    let text = excerpt(&pupil.name);
    if words::is_garbled(&pupil.name) {
        Err(ListFault::Garbled { row, text })
    } else if pupil.name.chars().count() > NAME_CHARS {
        Err(ListFault::NameTooLong { row, text, most: NAME_CHARS })
    } else {
        Ok(pupil)
    }
}

fn join<'a>(cells: impl Iterator<Item = &'a String>) -> String {
    cells.map(String::as_str).collect::<Vec<_>>().join(" ")
}

fn excerpt(text: &str) -> String {
    match text.char_indices().nth(NAME_CHARS - 1) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
