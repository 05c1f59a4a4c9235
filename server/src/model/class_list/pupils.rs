//! A sheet's lists, as the teacher is shown them.

use mangala_protocol::{ClassList, ListFault, ListedPupil, SkippedRow};

use super::blocks::{self, Block};
use super::{NAME_CHARS, Sheet, excerpt, lines, words};

const MAX_PUPILS: usize = 1000;
const MAX_SKIPPED: usize = 50;

pub fn find(sheet: &Sheet) -> Result<Vec<ClassList>, ListFault> {
    let blocks = blocks::split(sheet)?;
    let among_others = blocks.len() > 1;
    let lists = blocks.into_iter().map(|block| list(sheet, block.name(among_others), block));
    lists.filter(|list| !list.as_ref().is_ok_and(|list| list.pupils.is_empty())).collect()
}

fn list(sheet: &Sheet, name: Option<String>, mut block: Block) -> Result<ClassList, ListFault> {
    let mut pupils: Vec<_> = block.entries.iter_mut().filter_map(|entry| entry.pupil.as_mut()).collect();
    if pupils.len() > MAX_PUPILS {
        return Err(ListFault::TooManyNames { most: MAX_PUPILS });
    }
    lines::clean(&mut pupils);
    let mut list = ClassList { sheet: sheet.name.clone(), name, pupils: Vec::new(), skipped: Vec::new() };
    for mut entry in block.entries {
        if let Some(pupil) = entry.pupil.take().filter(|pupil| !words::is_remark(&pupil.name)) {
            list.pupils.push(checked(pupil, entry.number)?);
        } else if list.skipped.len() < MAX_SKIPPED && entry.text().contains(char::is_alphabetic) {
            list.skipped.push(SkippedRow { row: entry.number, text: excerpt(&entry.text()) });
        }
    }
    Ok(list)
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
