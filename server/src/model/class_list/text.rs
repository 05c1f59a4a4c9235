//! CSV, and cells pasted from a spreadsheet.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use mangala_protocol::ListFault;

use super::{Sheet, words};

/// Enough to tell what parts the cells.
const SAMPLE_LINES: usize = 200;

pub fn read(file: &[u8]) -> Result<Sheet, ListFault> {
    let text = decode(file).replace("\r\n", "\n").replace('\r', "\n");
    let start = text.trim_start();
    // An export may leave a stray NUL, but a picture has many.
    if text.matches('\0').count() > 2 || ["%PDF", "{", "[", "<"].iter().any(|sign| start.starts_with(sign)) {
        return Err(ListFault::NotAList);
    }
    // With one space in each empty line, the reader counts it as a spreadsheet would.
    let text: String = text.lines().flat_map(|line| [if line.is_empty() { " " } else { line }, "\n"]).collect();
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter(&text))
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut sheet = Sheet::default();
    let unpaired_quote = text.matches('"').count() % 2 == 1;
    let (mut record, mut row) = (csv::StringRecord::new(), 0);
    while reader.read_record(&mut record).map_err(|_| ListFault::Damaged)? {
        row += 1;
        for (column, cell) in (0..).zip(&record) {
            if unpaired_quote && cell.contains('\n') {
                return Err(ListFault::OpenQuote { row });
            }
            // The reader sees no quotes that follow a space.
            let unquoted = cell.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
            sheet.put(row, column, unquoted.unwrap_or(cell))?;
        }
    }
    Ok(sheet)
}

fn decode(file: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(file, true);
    detector.guess(Some(b"tr"), Utf8Detection::Allow).decode(file).0
}

/// Whichever is in most lines. One that is in few is part of a name or a title, unless it is in the header.
fn delimiter(text: &str) -> u8 {
    let lines: Vec<_> = text.lines().filter(|line| *line != " ").take(SAMPLE_LINES).collect();
    let is_heading = |cell: &str| words::heading(cell).is_some();
    let score = |mark: char| {
        let parted: Vec<_> = lines.iter().filter(|line| line.contains(mark)).collect();
        let in_header = parted.iter().any(|line| line.split(mark).filter(|cell| is_heading(cell)).count() > 1);
        let in_most = parted.len() * 2 >= lines.len();
        (in_header || in_most).then_some((in_header, parted.len()))
    };
    // Of equals, the last wins.
    [b',', b'|', b';', b'\t'].into_iter().max_by_key(|&mark| score(mark.into())).unwrap_or(b'\t')
}
