use std::io::{self, BufReader, Read, Seek};
use std::path::{Path, PathBuf};

use crate::packed::{Board, Index};
use crate::search::{Entry, HashTable};
use crate::{Position, checksummed_file};

/// Proofs of fewer nodes than two to this power are quicker to redo than to keep.
const LEAST_PRIORITY: u32 = 10;

/// A file with the costly proofs of an unfinished solve. They stay valid with any number of threads and any memory.
pub(super) struct Checkpoint {
    path: PathBuf,
    label: String,
}

impl Checkpoint {
    pub fn of(position: &Position, folder: &Path) -> Checkpoint {
        let (variant, key) = (position.variant(), Index::KEYS.of(Board::of(position)));
        Checkpoint {
            path: folder.join(format!("{variant}-{key}.checkpoint")),
            label: format!("checkpoint 1, {variant}"),
        }
    }

    pub fn save(&self, proofs: &HashTable) -> io::Result<()> {
        let costly = proofs.entries().filter(|entry| entry.priority() >= LEAST_PRIORITY);
        checksummed_file::write(&self.path, &self.label, costly.map(|entry| entry.0.to_le_bytes()))
    }

    /// A missing or damaged checkpoint restores nothing.
    pub fn restore(&self, proofs: &HashTable) -> io::Result<()> {
        let (mut file, length) = checksummed_file::open(&self.path, &self.label)?;
        file.rewind()?;
        let (mut file, mut entry) = (BufReader::new(file), [0; size_of::<Entry>()]);
        for _ in 0..length / entry.len() as u64 {
            file.read_exact(&mut entry)?;
            proofs.put(Entry(u64::from_le_bytes(entry)));
        }
        Ok(())
    }

    pub fn remove(&self) {
        std::fs::remove_file(&self.path).ok();
    }
}
