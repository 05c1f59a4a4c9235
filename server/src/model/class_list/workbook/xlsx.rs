//! Excel's `.xlsx`.

use calamine::{DataRef, Reader, Xlsx};
use mangala_protocol::ListFault;

use super::{Sheet, UNPACKED_BYTES, Zipped, damaged, visible_sheets};

pub fn read(zipped: Zipped) -> Result<Vec<Sheet>, ListFault> {
    let mut workbook = Xlsx::new(zipped.bounded_copy(allowance, |_, _| Ok(()))?).map_err(damaged)?;
    let listed = workbook.sheets_metadata().to_vec();
    visible_sheets(&listed, |_, name, sheet| {
        // Cell by cell, since a whole range takes memory for every empty cell up to the furthest.
        let mut reader = workbook.worksheet_cells_reader(name).map_err(damaged)?;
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
        Ok(())
    })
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
