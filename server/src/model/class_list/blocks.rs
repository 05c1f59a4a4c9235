//! Cutting a sheet into classes. A class begins with its own title and header; a header alone only begins a page.

use mangala_protocol::{ListFault, ListedPupil};

use super::columns::Columns;
use super::{Row, Sheet, excerpt, headers, join, words};

/// How far above its header a title may stand.
const TITLE_ROWS: usize = 12;

#[derive(Default)]
pub struct Block<'a> {
    pub title: Option<String>,
    /// Every row but the headers.
    pub entries: Vec<Entry<'a>>,
}

pub struct Entry<'a> {
    pub number: u32,
    pub row: &'a Row,
    pub pupil: Option<ListedPupil>,
}

pub fn split(sheet: &Sheet) -> Result<Vec<Block<'_>>, ListFault> {
    let headers = headers::find(sheet)?;
    let mut columns = if headers.is_empty() { Some(Columns::from_contents(sheet.rows.values())?) } else { None };
    let (mut blocks, mut block) = (Vec::new(), Block::default());
    let mut has_begun = false;
    for (&number, row) in &sheet.rows {
        let below = || sheet.rows.range(number..).skip(1).map(|(_, row)| row);
        if headers.contains(&number) {
            columns = Some(Columns::from_header(row, below())?);
            if let Some(next) = block.end_at(row) {
                blocks.push(std::mem::replace(&mut block, next));
            }
            continue;
        }
        let is_title = headers.is_empty() && !has_begun && stands_above(row, below());
        let pupil = columns.as_ref().filter(|_| !is_title).and_then(|columns| columns.pupil(row));
        has_begun |= pupil.is_some();
        block.entries.push(Entry { number, row, pupil });
    }
    if headers.is_empty() {
        let above = block.entries.iter().take(TITLE_ROWS).take_while(|entry| entry.pupil.is_none());
        block.title = above.map(Entry::text).find(|text| words::class_in(text).is_some());
    }
    blocks.push(block);
    Ok(blocks)
}

/// With no header to mark where a table starts, its title is a row that fills only one of its columns.
fn stands_above<'a>(row: &Row, below: impl Iterator<Item = &'a Row>) -> bool {
    row.len() == 1 && below.take(20).filter(|row| row.len() > 1).count() > 1
}

impl<'a> Block<'a> {
    /// The class that the title names or, if that is all that tells it from others, the title itself.
    pub fn name(&self, among_others: bool) -> Option<String> {
        let title = self.title.as_ref()?;
        // e-Okul's title names the province and the school first.
        let own = title.rsplit("Müdürlüğü ").next()?.trim_end_matches(" Sınıf Listesi");
        words::class_in(title).or_else(|| among_others.then(|| excerpt(own)))
    }

    /// At a header: gives up the last rows as the start of the next class, if they have a new title.
    fn end_at(&mut self, header: &Row) -> Option<Block<'a>> {
        self.reclaim_title(header);
        let gap = self.entries.iter().rev().take(TITLE_ROWS).take_while(|entry| entry.pupil.is_none()).count();
        let start = self.entries.len() - gap;
        let is_empty = self.entries.iter().all(|entry| entry.pupil.is_none());
        let last = |fits: &dyn Fn(&Entry, &str) -> bool| {
            self.entries[start..]
                .iter()
                .map(|entry| (entry, entry.text()))
                .rposition(|(entry, text)| !words::is_count(&text) && fits(entry, &text))
        };
        let plain_title = |entry: &Entry, text: &str| {
            entry.row.len() == 1 && text.contains(char::is_alphabetic) && !words::is_footer(text)
        };
        let at = start + last(&|_, text| words::class_in(text).is_some()).or_else(|| last(&plain_title))?;
        let title = Some(self.entries[at].text());
        if is_empty {
            self.title = title;
            return None;
        }
        let was_counted = self.entries[start..at].iter().any(|entry| words::is_count(&entry.text()));
        (was_counted || title != self.title).then(|| Block { title, entries: self.entries.split_off(at) })
    }

    /// A title such as "Papatyalar" reads as a pupil when it is in the column of names.
    fn reclaim_title(&mut self, header: &Row) {
        if let [.., before, last] = &mut self.entries[..]
            && self.title.is_some()
            && last.row.len() == 1
            && (header.len() > 1 && before.row.len() > 1 || last.number - before.number > 1)
        {
            last.pupil = None;
        }
    }
}

impl Entry<'_> {
    pub fn text(&self) -> String {
        join(self.row.values())
    }
}
