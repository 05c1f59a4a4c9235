//! Lists the files of a folder. The build script uses it too.

use std::path::Path;
use std::{fs, io};

/// The sorted paths of the files under a folder, relative to it. Editors' hidden and backup files are left out.
pub fn files_under(folder: &Path) -> io::Result<Vec<String>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') || name.ends_with('~') {
            continue;
        }
        if entry.path().is_dir() {
            paths.extend(files_under(&entry.path())?.into_iter().map(|path| format!("{name}/{path}")));
        } else {
            paths.push(name);
        }
    }
    paths.sort();
    Ok(paths)
}
