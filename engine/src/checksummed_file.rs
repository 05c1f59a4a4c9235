//! Files that end in a checksum and are replaced atomically.

use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use twox_hash::XxHash3_64;

const CHECKSUM_BYTES: u64 = 8;

/// The `label` names the file's kind and format. It goes into the checksum, so a file of another kind is refused.
fn hasher(label: &str) -> XxHash3_64 {
    let mut hasher = XxHash3_64::new();
    hasher.write(label.as_bytes());
    hasher
}

/// Writes beside `path` and renames, so that whoever has the old file open keeps it intact.
pub(crate) fn write(path: &Path, label: &str, contents: impl IntoIterator<Item: AsRef<[u8]>>) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    // The temporary name is fixed, so that crashes leave at most one such file. Without the lock, two processes that
    // save the same file would write into the same temporary one.
    let lock = File::create(path.with_file_name("lock"))?;
    lock.lock()?;
    let temporary = path.with_extension("draft");
    let mut hasher = hasher(label);
    let written = File::create(&temporary).map(BufWriter::new).and_then(|mut file| {
        for part in contents {
            hasher.write(part.as_ref());
            file.write_all(part.as_ref())?;
        }
        file.write_all(&hasher.finish().to_le_bytes())?;
        file.flush()
    });
    written.and_then(|()| fs::rename(&temporary, path)).inspect_err(|_| drop(fs::remove_file(&temporary)))
}

/// Opens a file and verifies its checksum. Returns it with the length of its contents, without the checksum.
pub(crate) fn open(path: &Path, label: &str) -> io::Result<(File, u64)> {
    copy(path, label, io::sink())
}

/// As [`open`], and writes the contents to `to` on the way, so that the very bytes that were checked are kept.
pub(crate) fn copy(path: &Path, label: &str, mut to: impl Write) -> io::Result<(File, u64)> {
    let mut file = File::open(path)?;
    let length = file.metadata()?.len().saturating_sub(CHECKSUM_BYTES);
    let (mut hasher, mut buffer, mut contents) = (hasher(label), [0; 1 << 16], (&file).take(length));
    while let count @ 1.. = contents.read(&mut buffer)? {
        hasher.write(&buffer[..count]);
        to.write_all(&buffer[..count])?;
    }
    let mut checksum = [0; CHECKSUM_BYTES as usize];
    file.read_exact(&mut checksum)?;
    if checksum != hasher.finish().to_le_bytes() {
        return Err(io::Error::new(io::ErrorKind::InvalidData, format!("{} is damaged", path.display())));
    }
    Ok((file, length))
}
