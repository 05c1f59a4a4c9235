//! Spreadsheets, through calamine. A small file can unpack or repeat to any size, so it is only ever given a bounded copy.

mod ods;
mod xls;
mod xlsx;
mod zipped;

use calamine::{Data, Range, SheetType, SheetVisible};
use mangala_protocol::ListFault;

use super::{MAX_CELLS, Sheet};
use zipped::Zipped;

const ZIP: &[u8] = b"PK\x03\x04";
/// Office's format until 2007, and since then the wrapper of a file with a password.
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";

const UNPACKED_BYTES: u64 = 8 * 1024 * 1024;
const MAX_SHEETS: usize = 60;
/// For `.xls` and `.ods`, calamine keeps every cell of the rectangle around a sheet's contents, empty or not.
const MAX_AREA: usize = 5 * MAX_CELLS;

/// The visible sheets, or `None` if the file is no workbook.
pub fn read(file: &[u8]) -> Option<Result<Vec<Sheet>, ListFault>> {
    if file.starts_with(ZIP) {
        Some(read_zipped(file))
    } else {
        file.starts_with(COMPOUND_FILE).then(|| xls::read(file))
    }
}

fn read_zipped(file: &[u8]) -> Result<Vec<Sheet>, ListFault> {
    let zipped = Zipped::open(file)?;
    if zipped.has("xl/workbook.xml") {
        xlsx::read(zipped)
    } else if zipped.has("content.xml") {
        ods::read(zipped)
    } else if zipped.has("xl/workbook.bin") || zipped.has("encrypted-package") || zipped.has("index/document.iwa") {
        Err(ListFault::OtherWorkbook)
    } else {
        Err(ListFault::NotAList)
    }
}

/// Has `fill` put in the cells of each visible sheet, given its place among all and its name.
fn visible_sheets(
    listed: &[calamine::Sheet],
    mut fill: impl FnMut(usize, &str, &mut Sheet) -> Result<(), ListFault>,
) -> Result<Vec<Sheet>, ListFault> {
    let (mut sheets, mut cells) = (Vec::new(), 0);
    for (place, listed) in listed.iter().enumerate() {
        if listed.visible == SheetVisible::Visible && listed.typ == SheetType::WorkSheet {
            let mut sheet = Sheet::named(&listed.name);
            fill(place, &listed.name, &mut sheet)?;
            cells += sheet.cells;
            sheets.push(sheet);
            if cells > MAX_CELLS || sheets.len() > MAX_SHEETS {
                return Err(ListFault::TooLarge);
            }
        }
    }
    Ok(sheets)
}

fn put_range(sheet: &mut Sheet, range: &Range<Data>) -> Result<(), ListFault> {
    let (top, left) = range.start().unwrap_or_default();
    range.used_cells().try_for_each(|(row, column, value)| put(sheet, (top + row as u32, left + column as u32), value))
}

fn put(sheet: &mut Sheet, (row, column): (u32, u32), value: &Data) -> Result<(), ListFault> {
    match value {
        Data::String(text) => sheet.put(row + 1, column, text),
        Data::Float(_) | Data::Int(_) | Data::Error(_) => sheet.put(row + 1, column, &value.to_string()),
        _ => Ok(()),
    }
}

fn damaged<E>(_: E) -> ListFault {
    ListFault::Damaged
}
