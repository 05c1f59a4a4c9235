use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use memmap2::MmapOptions;

use super::Table;
use crate::{Variant, checksummed_file};

/// A cached table that has passed its checksum. It takes no memory until it is mapped.
#[derive(Debug)]
pub(crate) struct TableFile {
    file: File,
    stones: u8,
}

fn path(folder: &Path, variant: Variant, stones: u8) -> PathBuf {
    folder.join(format!("{variant}-{stones}.table"))
}

fn label(variant: Variant, stones: u8) -> String {
    format!("endgame table 1, {variant}, {stones} stones")
}

impl TableFile {
    /// Finds the first table in `folder` that has one of these sizes and a valid checksum.
    pub fn find(folder: &Path, variant: Variant, sizes: impl IntoIterator<Item = u8>) -> Option<TableFile> {
        sizes.into_iter().find_map(|stones| {
            let (file, length) =
                checksummed_file::open(&path(folder, variant, stones), &label(variant, stones)).ok()?;
            (length == Table::bytes(stones)).then_some(TableFile { file, stones })
        })
    }

    #[allow(unsafe_code)]
    pub fn map(&self) -> io::Result<Table> {
        // Reading past the end of a file that someone has cut short would kill the process.
        if self.file.metadata()?.len() < Table::bytes(self.stones) {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        // SAFETY: a table is never changed in place; a new one is renamed over it.
        let shares = unsafe { MmapOptions::new().len(Table::bytes(self.stones) as usize).map(&self.file)? };
        Ok(Table::new(self.stones, shares))
    }
}

impl Table {
    pub fn save(&self, folder: &Path, variant: Variant) -> io::Result<()> {
        checksummed_file::write(&path(folder, variant, self.stones), &label(variant, self.stones), [&self.shares])
    }
}
