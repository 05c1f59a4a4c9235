//! LibreOffice's `.ods`. A row, a cell or a space may say "repeat me a million times", so those are added up first.

use calamine::{Ods, OdsError, Reader};
use mangala_protocol::ListFault;
use quick_xml::events::{BytesStart, Event};

use super::{MAX_AREA, Sheet, UNPACKED_BYTES, Zipped, damaged, put_range, visible_sheets};

pub fn read(zipped: Zipped) -> Result<Vec<Sheet>, ListFault> {
    let mut workbook = Ods::new(zipped.bounded_copy(allowance, check)?).map_err(|error| match error {
        OdsError::Password => ListFault::OtherWorkbook,
        OdsError::InvalidMime(_) => ListFault::NotAList,
        _ => ListFault::Damaged,
    })?;
    let listed = workbook.sheets_metadata().to_vec();
    visible_sheets(&listed, |_, name, sheet| put_range(sheet, &workbook.worksheet_range(name).map_err(damaged)?))
}

fn allowance(part: &str) -> Option<u64> {
    ["mimetype", "meta-inf/manifest.xml", "content.xml"].contains(&part).then_some(UNPACKED_BYTES)
}

fn check(part: &str, bytes: &[u8]) -> Result<(), ListFault> {
    let has = |text: &[u8]| bytes.windows(text.len()).any(|window| window == text);
    // These come before a fault in the contents, which are then not a spreadsheet's XML.
    match part {
        "mimetype" if !has(b"opendocument.spreadsheet") => Err(ListFault::NotAList),
        "content.xml" if !has(b"<office:") => Err(ListFault::OtherWorkbook),
        "content.xml" => measure(bytes),
        _ => Ok(()),
    }
}

/// What the tables come to once they are repeated out. The numbers are floats so that they can't overflow.
#[derive(Default)]
struct Size {
    /// Of the tables before this one.
    area: f64,
    bytes: f64,
    /// The end of the present row and cell.
    rows: f64,
    columns: f64,
    /// The furthest row and column with a value.
    height: f64,
    width: f64,
}

fn measure(content: &[u8]) -> Result<(), ListFault> {
    let mut reader = quick_xml::Reader::from_reader(content);
    reader.config_mut().expand_empty_elements = true;
    let mut size = Size::default();
    // How often the open row and the open cell are repeated. An empty cell counts for nothing.
    let (mut row, mut cell) = (None, None);
    let mut is_in_table = false;
    loop {
        let start = reader.buffer_position();
        match reader.read_event().map_err(damaged)? {
            Event::Start(tag) => match (tag.name().0, is_in_table, row, cell) {
                ("table:table", false, None, None) => {
                    is_in_table = true;
                    size = Size { area: size.area + size.height * size.width, bytes: size.bytes, ..Size::default() };
                }
                ("table:table-row", true, None, None) => {
                    let repeats = count(&tag, "table:number-rows-repeated")?;
                    (size.rows, size.columns, row) = (size.rows + repeats, 0.0, Some(repeats));
                }
                ("table:table-cell" | "table:covered-table-cell", true, Some(_), None) => {
                    let repeats = count(&tag, "table:number-columns-repeated")?;
                    size.columns += repeats;
                    cell = Some(0.0);
                    if has_value(&tag) {
                        (size.height, size.width, cell) = (size.rows, size.width.max(size.columns), Some(repeats));
                    }
                }
                // One inside another would be counted wrongly.
                ("table:table" | "table:table-row" | "table:table-cell" | "table:covered-table-cell", ..) => {
                    return Err(ListFault::Damaged);
                }
                ("text:s", _, Some(rows), Some(cells)) => size.bytes += rows * cells * count(&tag, "text:c")?,
                _ => {}
            },
            Event::End(tag) => match tag.name().0 {
                "table:table" => is_in_table = false,
                "table:table-row" => row = None,
                "table:table-cell" | "table:covered-table-cell" => cell = None,
                _ => {}
            },
            Event::Eof => return Ok(()),
            _ => {}
        }
        size.bytes += row.unwrap_or(0.0) * cell.unwrap_or(0.0) * (reader.buffer_position() - start) as f64;
        if size.area + size.height * size.width > MAX_AREA as f64 || size.bytes > UNPACKED_BYTES as f64 {
            return Err(ListFault::TooLarge);
        }
    }
}

/// An attribute's number, and at least 1.
fn count(tag: &BytesStart, name: &str) -> Result<f64, ListFault> {
    tag.attributes().with_checks(false).try_fold(1.0, |most: f64, attribute| {
        let attribute = attribute.map_err(damaged)?;
        let stated: u64 = if attribute.key.0 == name { attribute.value.parse().map_err(damaged)? } else { 1 };
        Ok(most.max(stated as f64))
    })
}

fn has_value(tag: &BytesStart) -> bool {
    tag.attributes().with_checks(false).flatten().any(|attribute| {
        let name = attribute.key.0;
        name == "table:formula" || name.starts_with("office:") || name.starts_with("calcext:")
    })
}
