//! What `POST /api/class-list` makes of a teacher's file.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The pupils of a text file or a sheet, or of a block of one that has its own title and header.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ClassList {
    pub sheet: Option<String>,
    /// The class that the title names, such as `5-A`. Among several blocks, any other title as it stands.
    pub name: Option<String>,
    /// In the file's order, and never empty.
    pub pupils: Vec<ListedPupil>,
    /// The first of the rows that have words but were not taken for a pupil or a header, such as a title.
    pub skipped: Vec<SkippedRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ListedPupil {
    pub name: String,
    /// What the row's class and number columns hold, to tell two of one name apart.
    pub details: Vec<String>,
    /// From the row's own columns, like `school` and `category`.
    pub class: Option<String>,
    pub school: Option<String>,
    pub category: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct SkippedRow {
    /// As a spreadsheet numbers it.
    pub row: u32,
    pub text: String,
}

/// Why a file gave no list: the `fault` of its refusal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "cause", rename_all = "snake_case")]
pub enum ListFault {
    /// In bytes, packed or unpacked, or in cells.
    TooLarge,
    TooManyNames {
        most: usize,
    },
    /// A picture, a PDF, a Word document or the like.
    NotAList,
    /// A workbook with a password, or in a format that is not read, such as `.xlsb`.
    OtherWorkbook,
    Damaged,
    NoNames,
    /// More than one column, or none, could hold the names.
    UnclearColumns,
    /// Surnames with no first names.
    OnlySurnames,
    OpenQuote {
        row: u32,
    },
    /// Letters were lost or changed when the file was saved.
    Garbled {
        row: u32,
        text: String,
    },
    NameTooLong {
        row: u32,
        text: String,
        most: usize,
    },
}
