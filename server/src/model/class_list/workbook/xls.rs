//! Excel's `.xls`, which is what e-Okul gives. It is a run of records, and calamine is shown only those with values.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::io::{self, Cursor, Read, Write};
use std::panic::catch_unwind;

use calamine::{Reader, Xls, XlsError, XlsOptions};
use cfb::CompoundFile;
use mangala_protocol::ListFault;

use super::super::{FILE_BYTES, MAX_CELLS};
use super::{MAX_AREA, MAX_SHEETS, Sheet, damaged, put, put_range, visible_sheets};

const FORMULA: u16 = 0x0006;
const PASSWORD: u16 = 0x002F;
const CONTINUE: u16 = 0x003C;
const SHEET: u16 = 0x0085;
const SHARED_TEXT: u16 = 0x00FD;
const BEGIN: u16 = 0x0809;
/// The end of a sheet, the code page, the shared texts, and the other kinds of cell.
const PLAIN: [u16; 10] = [0x000A, 0x0042, 0x00FC, 0x00BD, 0x00D6, 0x0203, 0x0204, 0x0205, 0x0207, 0x027E];
/// No record has this type, so calamine passes over it.
const IGNORED: [u8; 2] = [0xFF; 2];
/// Calamine's time grows with their square. Each holds 8 KiB, so a real file has a few hundred at most.
const MAX_CONTINUES: usize = 4096;

pub fn read(file: &[u8]) -> Result<Vec<Sheet>, ListFault> {
    let mut records = records_of(file)?;
    let repeats = thin_out(&mut records)?;
    let mut options = XlsOptions::default();
    options.max_cells = MAX_AREA;
    let copy = wrapped(&records).map_err(damaged)?;
    // Calamine indexes past the end of some damaged records.
    let mut workbook = catch_unwind(|| Xls::new_with_options(copy, options)).map_err(damaged)?.map_err(|error| {
        if matches!(error, XlsError::CellLimitExceeded { .. }) { ListFault::TooLarge } else { ListFault::Damaged }
    })?;
    let ranges: BTreeMap<_, _> = workbook.worksheets().into_iter().collect();
    let listed = workbook.sheets_metadata();
    let value = |place: Place| ranges.get(&listed.get(place.sheet)?.name)?.get_value(place.cell);
    visible_sheets(listed, |index, name, sheet| {
        put_range(sheet, ranges.get(name).ok_or(ListFault::Damaged)?)?;
        let own = repeats.iter().filter(|repeat| repeat.place.sheet == index);
        own.filter_map(|repeat| Some((repeat.place.cell, value(repeat.first)?)))
            .try_for_each(|(cell, value)| put(sheet, cell, value))
    })
}

fn records_of(file: &[u8]) -> Result<Vec<u8>, ListFault> {
    let mut compound = CompoundFile::open(Cursor::new(file)).map_err(damaged)?;
    let Some(name) = ["Workbook", "Book"].into_iter().find(|name| compound.is_stream(name)) else {
        return Err(if compound.is_stream("EncryptedPackage") {
            ListFault::OtherWorkbook
        } else {
            ListFault::NotAList
        });
    };
    let mut records = Vec::new();
    compound.open_stream(name).map_err(damaged)?.take(FILE_BYTES as u64).read_to_end(&mut records).map_err(damaged)?;
    Ok(records)
}

fn wrapped(records: &[u8]) -> io::Result<Cursor<Vec<u8>>> {
    let mut compound = CompoundFile::create(Cursor::new(Vec::new()))?;
    let mut stream = compound.create_stream("Workbook")?;
    stream.write_all(records)?;
    stream.flush()?;
    drop(stream);
    Ok(compound.into_inner())
}

#[derive(Clone, Copy)]
struct Place {
    sheet: usize,
    cell: (u32, u32),
}

/// A cell with the same shared text as an earlier one. Calamine would copy the text, however long, for each.
struct Repeat {
    place: Place,
    first: Place,
}

/// Hides from calamine whatever it could expand: formulas, names, and each later use of a shared text.
/// No record moves, since sheets are found by their offsets.
fn thin_out(records: &mut [u8]) -> Result<Vec<Repeat>, ListFault> {
    let (mut sheets, mut sheets_begun, mut sheet) = (Vec::new(), 0, None);
    let (mut firsts, mut repeats) = (HashMap::new(), Vec::new());
    let (mut at, mut continues) = (0, 0);
    while let Some([a, b, c, d]) = bytes_at(records, at) {
        let (kind, length) = (u16::from_le_bytes([a, b]), usize::from(u16::from_le_bytes([c, d])));
        // Some programs leave padding at the end. Within a sheet, calamine reports the loss.
        let Some(body) = records.get_mut(at + 4..at + 4 + length) else { break };
        let mut is_kept = true;
        match kind {
            PASSWORD => return Err(ListFault::OtherWorkbook),
            SHEET => sheets.push(u32::from_le_bytes(bytes_at(body, 0).ok_or(ListFault::Damaged)?) as usize),
            BEGIN => {
                if let Some(index) = sheets.iter().position(|&offset| offset == at) {
                    (sheet, sheets_begun) = (Some(index), sheets_begun + 1);
                }
            }
            CONTINUE => continues += 1,
            // The value stays, and the formula's length becomes 0.
            FORMULA => body.get_mut(20..22).ok_or(ListFault::Damaged)?.fill(0),
            SHARED_TEXT => {
                let [r0, r1, c0, c1, _, _, text @ ..] = bytes_at::<10>(body, 0).ok_or(ListFault::Damaged)?;
                let cell = (u16::from_le_bytes([r0, r1]).into(), u16::from_le_bytes([c0, c1]).into());
                let place = Place { sheet: sheet.ok_or(ListFault::Damaged)?, cell };
                match firsts.entry(text) {
                    Entry::Vacant(first) => _ = first.insert(place),
                    Entry::Occupied(first) => {
                        repeats.push(Repeat { place, first: *first.get() });
                        is_kept = false;
                    }
                }
            }
            _ => is_kept = PLAIN.contains(&kind),
        }
        if sheets.len() > MAX_SHEETS || repeats.len() > MAX_CELLS || continues > MAX_CONTINUES {
            return Err(ListFault::TooLarge);
        }
        if !is_kept {
            records[at..at + 2].copy_from_slice(&IGNORED);
        }
        at += 4 + length;
    }
    // A sheet that began anywhere else would be made of records that were not seen here.
    if sheets_begun == sheets.len() { Ok(repeats) } else { Err(ListFault::Damaged) }
}

fn bytes_at<const N: usize>(bytes: &[u8], at: usize) -> Option<[u8; N]> {
    bytes.get(at..)?.first_chunk().copied()
}
