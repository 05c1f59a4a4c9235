//! Excel's `.xlsx`. It is a zip file, so a small one can unpack to anything: only a bounded copy is ever parsed.

use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use mangala_protocol::ListFault;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::{MAX_CELLS, Sheet};

const UNPACKED_BYTES: u64 = 8 * 1024 * 1024;
const MAX_SHEETS: usize = 60;

pub fn read(file: &[u8]) -> Result<Vec<Sheet>, ListFault> {
    let mut workbook = Xlsx::new(bounded_copy(file)?).map_err(damaged)?;
    let shown = |sheet: &&calamine::Sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet;
    let names: Vec<_> = workbook.sheets_metadata().iter().filter(shown).map(|sheet| sheet.name.clone()).collect();
    if names.len() > MAX_SHEETS {
        return Err(ListFault::TooLarge);
    }
    let (mut sheets, mut cells) = (Vec::new(), 0);
    for name in names {
        // Cell by cell, since a whole range takes memory for every empty cell up to the furthest.
        let mut reader = workbook.worksheet_cells_reader(&name).map_err(damaged)?;
        let mut sheet = Sheet { name: Some(name), ..Sheet::default() };
        while let Some(cell) = reader.next_cell().map_err(damaged)? {
            let (row, column) = cell.get_position();
            let row = row.saturating_add(1);
            match cell.get_value() {
                DataRef::SharedString(text) => sheet.put(row, column, text)?,
                DataRef::String(text) => sheet.put(row, column, text)?,
                DataRef::Float(number) => sheet.put(row, column, &number.to_string())?,
                DataRef::Int(number) => sheet.put(row, column, &number.to_string())?,
                DataRef::Error(error) => sheet.put(row, column, &error.to_string())?,
                _ => {}
            }
        }
        cells += sheet.cells;
        if cells > MAX_CELLS {
            return Err(ListFault::TooLarge);
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}

/// The most that a part may unpack to, or `None` for one that holds no cells, such as styles and pictures.
fn allowance(part: &str) -> Option<u64> {
    let is_sheet = part.strip_prefix("xl/worksheets/").is_some_and(|name| !name.contains('/'));
    match part {
        // The reader copies a relationship for each sheet that names it, so these sizes multiply.
        "_rels/.rels" | "xl/_rels/workbook.xml.rels" => Some(16 * 1024),
        "xl/workbook.xml" => Some(64 * 1024),
        _ => (is_sheet || part == "xl/sharedstrings.xml").then_some(UNPACKED_BYTES),
    }
}

/// Counts the bytes that really come out, since the sizes that a zip file states may be false.
fn bounded_copy(file: &[u8]) -> Result<Cursor<Vec<u8>>, ListFault> {
    let mut archive = ZipArchive::new(Cursor::new(file)).map_err(damaged)?;
    let names: Vec<String> = archive.file_names().flatten().map(Into::into).collect();
    let has = |part: &str| names.iter().any(|name| plain(name) == part);
    if !has("xl/workbook.xml") {
        let is_workbook = has("content.xml") || has("xl/workbook.bin");
        return Err(if is_workbook { ListFault::OtherWorkbook } else { ListFault::NotAList });
    }
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    let mut left = UNPACKED_BYTES;
    for name in &names {
        let Some(most) = allowance(&plain(name)).map(|most| most.min(left)) else { continue };
        copy.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))
            .map_err(damaged)?;
        let size = io::copy(&mut archive.by_name(name).map_err(damaged)?.take(most + 1), &mut copy).map_err(damaged)?;
        if size > most {
            return Err(ListFault::TooLarge);
        }
        left -= size;
    }
    let mut copy = copy.finish().map_err(damaged)?;
    copy.set_position(0);
    Ok(copy)
}

fn plain(part: &str) -> String {
    part.replace('\\', "/").to_ascii_lowercase()
}

fn damaged<E>(_: E) -> ListFault {
    ListFault::Damaged
}
