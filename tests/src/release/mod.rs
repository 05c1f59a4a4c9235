//! What the recorder of a release shares with the tests that replay it. `docs/developers/releases.md` is the manual.

mod action;
mod pattern;
mod site;
mod transcript;

use std::fs;
use std::path::{Path, PathBuf};

pub use action::{Action, Sockets};
pub use pattern::{Variables, wildcard};
pub use site::{Backend, OPENED_AT, Site};
pub use transcript::{Step, Transcript};

/// Holds a folder for each release.
pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("releases")
}

/// What is in a folder, in order. There must be something, or a test would check nothing.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut entries: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!entries.is_empty(), "{} is empty", folder.display());
    entries.sort();
    entries
}

/// A table file's name, its length, and the checksum that it ends in. The file is too large to keep.
pub fn table_summary(file: &Path) -> String {
    let bytes = fs::read(file).unwrap();
    let checksum = u64::from_le_bytes(*bytes.last_chunk().unwrap());
    format!("{} {} {checksum:016x}", file.file_name().unwrap().display(), bytes.len())
}
