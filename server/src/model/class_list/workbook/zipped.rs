//! The zip file around `.xlsx` and `.ods`.

use std::io::{self, Cursor, Read};

use mangala_protocol::ListFault;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::{UNPACKED_BYTES, damaged};

pub struct Zipped<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    names: Vec<String>,
}

impl Zipped<'_> {
    pub fn open(file: &[u8]) -> Result<Zipped<'_>, ListFault> {
        let archive = ZipArchive::new(Cursor::new(file)).map_err(damaged)?;
        let names = archive.file_names().flatten().map(Into::into).collect();
        Ok(Zipped { archive, names })
    }

    pub fn has(&self, part: &str) -> bool {
        self.names.iter().any(|name| plain(name) == part)
    }

    /// Keeps the parts for which `allowance` gives the most bytes, and shows each to `check`.
    /// It counts the bytes that really come out, since the sizes that a zip file states may be false.
    pub fn bounded_copy(
        mut self,
        allowance: fn(&str) -> Option<u64>,
        check: fn(&str, &[u8]) -> Result<(), ListFault>,
    ) -> Result<Cursor<Vec<u8>>, ListFault> {
        let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
        let mut left = UNPACKED_BYTES;
        for name in &self.names {
            let Some(most) = allowance(&plain(name)).map(|most| most.min(left)) else { continue };
            let mut part = Vec::new();
            self.archive.by_name(name).map_err(damaged)?.take(most + 1).read_to_end(&mut part).map_err(damaged)?;
            if part.len() as u64 > most {
                return Err(ListFault::TooLarge);
            }
            left -= part.len() as u64;
            check(&plain(name), &part)?;
            let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
            copy.start_file(name, stored).map_err(damaged)?;
            io::copy(&mut &part[..], &mut copy).map_err(damaged)?;
        }
        let mut copy = copy.finish().map_err(damaged)?;
        copy.set_position(0);
        Ok(copy)
    }
}

fn plain(part: &str) -> String {
    part.replace('\\', "/").to_ascii_lowercase()
}
