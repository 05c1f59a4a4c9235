//! Class lists as teachers save them: bytes become rows of cells, and the pupils are found among the rows.

mod blocks;
mod columns;
mod headers;
mod lines;
mod pupils;
#[cfg(test)]
mod tests;
mod text;
mod words;
mod workbook;

use std::collections::BTreeMap;

use mangala_protocol::{ClassList, ListFault};
use unicode_normalization::UnicodeNormalization;

use crate::model::names;

pub const FILE_BYTES: usize = 2 * 1024 * 1024;
const MAX_CELLS: usize = 100_000;
/// No name or title is this long, and a workbook can repeat one huge text in every cell.
const CELL_CHARS: usize = 300;
const NAME_CHARS: usize = 60;

/// A list for each class: a sheet that has pupils, or a block of one.
pub fn read(file: &[u8]) -> Result<Vec<ClassList>, ListFault> {
    let sheets = workbook::read(file).unwrap_or_else(|| Ok(vec![text::read(file)?]))?;
    let (mut lists, mut why_none) = (Vec::new(), ListFault::NoNames);
    for sheet in &sheets {
        match pupils::find(sheet) {
            Ok(found) => lists.extend(found),
            // A workbook may have sheets about other things.
            Err(ListFault::NoNames) => {}
            Err(fault @ ListFault::UnclearColumns) => why_none = fault,
            Err(fault) => return Err(fault),
        }
    }
    if lists.is_empty() { Err(why_none) } else { Ok(lists) }
}

/// The cells that hold something, by column.
type Row = BTreeMap<u32, String>;

#[derive(Default)]
struct Sheet {
    name: Option<String>,
    /// By the numbers that a spreadsheet shows.
    rows: BTreeMap<u32, Row>,
    cells: usize,
}

impl Sheet {
    fn named(name: &str) -> Sheet {
        Sheet { name: Some(excerpt(name)), ..Sheet::default() }
    }

    fn put(&mut self, row: u32, column: u32, text: &str) -> Result<(), ListFault> {
        let spaced = text.chars().take(CELL_CHARS).map(|c| if c.is_whitespace() { ' ' } else { c });
        // C1 controls stay, as the sign of a wrong encoding.
        let shown: String = spaced.filter(|&c| !names::is_hidden(c) || words::is_debris(c)).nfc().collect();
        let text = shown.split_whitespace().collect::<Vec<_>>().join(" ");
        if !text.is_empty() {
            self.rows.entry(row).or_default().insert(column, text);
            self.cells += 1;
        }
        if self.cells > MAX_CELLS { Err(ListFault::TooLarge) } else { Ok(()) }
    }
}

fn join<'a>(cells: impl Iterator<Item = &'a String>) -> String {
    cells.map(String::as_str).collect::<Vec<_>>().join(" ")
}

fn excerpt(text: &str) -> String {
    let mut starts = text.char_indices().map(|(start, _)| start).skip(NAME_CHARS - 1);
    match (starts.next(), starts.next()) {
        (Some(end), Some(_)) => format!("{}…", &text[..end]),
        _ => text.to_owned(),
    }
}
