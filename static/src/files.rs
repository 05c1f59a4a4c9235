//! The files of `web/`: inside the binary or, for a developer, on disk.

use std::borrow::Cow;
use std::fs;
use std::path::PathBuf;

use crate::walk::files_under;

struct Embedded {
    path: &'static str,
    plain: &'static [u8],
    compressed: Option<Compressed>,
}

/// A file as the build compressed it.
#[derive(Clone, Copy)]
pub struct Compressed {
    pub brotli: &'static [u8],
    pub gzip: &'static [u8],
}

include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

pub struct File {
    pub plain: Cow<'static, [u8]>,
    pub compressed: Option<Compressed>,
}

pub enum Files {
    Embedded,
    Disk(PathBuf),
}

impl Files {
    /// The folder that the files are served under. Embedded, its name changes whenever any file does.
    pub fn folder(&self) -> String {
        format!("a/{}", if self.can_change() { "disk" } else { RELEASE })
    }

    pub fn can_change(&self) -> bool {
        matches!(self, Files::Disk(_))
    }

    pub fn paths(&self) -> Vec<Cow<'static, str>> {
        match self {
            Files::Embedded => EMBEDDED.iter().map(|file| file.path.into()).collect(),
            Files::Disk(root) => files_under(root).unwrap_or_default().into_iter().map(Cow::from).collect(),
        }
    }

    pub fn get(&self, path: &str) -> Option<File> {
        match self {
            Files::Embedded => {
                let file = &EMBEDDED[EMBEDDED.binary_search_by_key(&path, |file| file.path).ok()?];
                Some(File { plain: file.plain.into(), compressed: file.compressed })
            }
            Files::Disk(root) => {
                // Only a listed path is opened, so no request reaches outside the folder.
                let listed = self.paths().into_iter().find(|listed| listed == path)?;
                Some(File { plain: fs::read(root.join(&*listed)).ok()?.into(), compressed: None })
            }
        }
    }

    pub fn text(&self, path: &str) -> Option<String> {
        Some(String::from_utf8_lossy(&self.get(path)?.plain).into_owned())
    }
}

pub fn content_type(path: &str) -> &'static str {
    match path.rsplit('.').next().unwrap_or_default() {
        "js" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "json" => "application/json",
        "webmanifest" => "application/manifest+json",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "jpg" => "image/jpeg",
        "webp" => "image/webp",
        "ico" => "image/x-icon",
        "woff2" => "font/woff2",
        // HTML and Markdown files are the sources of pages, never pages themselves.
        "txt" | "html" | "md" => "text/plain; charset=utf-8",
        _ => "application/octet-stream",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_disk_offers_the_embedded_files_and_nothing_beside_them() {
        let disk = Files::Disk(concat!(env!("CARGO_MANIFEST_DIR"), "/web").into());
        assert_eq!(disk.paths(), Files::Embedded.paths());
        for path in disk.paths() {
            let mut expected = disk.get(&path).unwrap().plain;
            if path.ends_with(".js") {
                expected = crate::comments::without_comments(&disk.text(&path).unwrap()).into_bytes().into();
            }
            assert!(expected == Files::Embedded.get(&path).unwrap().plain, "{path}");
        }
        assert!(disk.get("../Cargo.toml").is_none());
        assert_ne!(disk.folder(), Files::Embedded.folder());
    }
}
