//! Tables on disk. A file that has a name is never mapped: whoever cut it short would kill the process.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use memmap2::MmapOptions;

use super::Table;
use crate::{Variant, checksummed_file, pages};

/// A checked copy of a cached table, in a file with no name. It takes no memory until it is mapped.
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

/// Whether the table's file is there, so that no room is made for one that isn't.
fn is_there(folder: &Path, variant: Variant, stones: u8) -> bool {
    path(folder, variant, stones).metadata().is_ok_and(|file| file.len() > Table::bytes(stones))
}

/// Writes the cached table's contents to `to`, if they are sound.
fn read(folder: &Path, variant: Variant, stones: u8, to: impl io::Write) -> Option<()> {
    let (_, length) = checksummed_file::copy(&path(folder, variant, stones), &label(variant, stones), to).ok()?;
    (length == Table::bytes(stones)).then_some(())
}

impl TableFile {
    pub fn open(folder: &Path, variant: Variant, stones: u8) -> Option<TableFile> {
        if !is_there(folder, variant, stones) {
            return None;
        }
        // The system's folder for temporary files comes second, since it may be held in memory.
        let file = tempfile::tempfile_in(folder).or_else(|_| tempfile::tempfile()).ok()?;
        read(folder, variant, stones, &file).map(|()| TableFile { file, stones })
    }

    #[allow(unsafe_code)]
    pub fn map(&self) -> io::Result<Table> {
        // SAFETY: the file has no name, and is not written after `open`.
        let shares = unsafe { MmapOptions::new().len(Table::bytes(self.stones) as usize).map(&self.file)? };
        Ok(Table::new(self.stones, shares))
    }
}

impl Table {
    /// Reads into memory the first table in `folder` that has one of these sizes and a valid checksum.
    pub fn load(folder: &Path, variant: Variant, sizes: impl IntoIterator<Item = u8>) -> Option<Table> {
        sizes.into_iter().filter(|&stones| is_there(folder, variant, stones)).find_map(|stones| {
            let mut shares = pages::zeroed(Table::bytes(stones).try_into().ok()?).ok()?;
            read(folder, variant, stones, &mut shares[..])?;
            Some(Table::new(stones, shares.make_read_only().ok()?))
        })
    }

    pub fn save(&self, folder: &Path, variant: Variant) -> io::Result<()> {
        checksummed_file::write(&path(folder, variant, self.stones), &label(variant, self.stones), [&self.shares])
    }
}
