//! The server's layers import only those before them, and `model/` is pure.

use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: [&str; 8] = ["model", "base", "store", "cluster", "services", "api", "jobs", "cli"];

/// The names by which code gets at a socket, a store, a lock or a clock.
const IMPURE: &str = "tokio tokio_tungstenite tokio_util axum hyper net TcpStream Peer Outbox \
    rusqlite tokio_postgres Store fs File \
    parking_lot dashmap Mutex RwLock thread \
    Instant SystemTime wall_clock";

/// Each source file of a layer, by its path below `src`, with its comments left out.
fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut found = Vec::new();
    for entry in fs::read_dir(root.join(folder)).unwrap() {
        let path = folder.join(entry.unwrap().file_name());
        if root.join(&path).is_dir() {
            found.extend(sources(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(root.join(&path)).unwrap();
            found.push((path, text.lines().filter(|line| !line.trim_start().starts_with("//")).collect()));
        }
    }
    found
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_')
}

/// What `code` names at the crate's root, other than the `allowed` layers. A group, as in `crate::{a, b}`, is never
/// allowed, so that each import shows its layer.
fn forbidden_imports(path: &Path, code: &str, allowed: &[&str]) -> Vec<String> {
    let depth = path.components().count() - usize::from(path.ends_with("mod.rs"));
    // In a file's own test module, `super` is the file.
    let outside_tests = code.split("#[cfg(test)]mod tests {").next().unwrap();
    let to_root = "super::".repeat(depth);
    let paths = code.split("crate::").skip(1).chain(outside_tests.split(&to_root).skip(1));
    let roots = paths.map(|rest| words(rest).next().unwrap());
    roots.filter(|root| !allowed.contains(root)).map(|root| format!("{} imports `{root}`", path.display())).collect()
}

#[test]
fn a_layer_imports_only_those_before_it() {
    let mut found = Vec::new();
    for (index, layer) in LAYERS.iter().enumerate() {
        for (path, code) in sources(Path::new(layer)) {
            found.extend(forbidden_imports(&path, &code, &LAYERS[..=index]));
        }
    }
    assert_eq!(found, [""; 0]);
}

#[test]
fn an_import_of_a_later_layer_is_found_however_it_is_written() {
    let found = |path, code| forbidden_imports(Path::new(path), code, &["model", "base"]).len();
    assert_eq!(found("base/logs.rs", "use crate::model::ids; use super::config;"), 0);
    assert_eq!(found("base/logs.rs", "crate::store::sql!(); use super::super::api; use crate::{model, jobs};"), 3);
    assert_eq!(found("base/mod.rs", "use super::services;"), 1);
}

#[test]
fn every_module_is_in_a_layer() {
    let outside = |(path, _): &(PathBuf, String)| !LAYERS.iter().any(|layer| path.starts_with(layer));
    let mut outside: Vec<_> = sources(Path::new("")).into_iter().filter(outside).map(|(path, _)| path).collect();
    outside.sort();
    assert_eq!(outside, ["launch/desktop.rs", "launch/mod.rs", "lib.rs", "main.rs", "server.rs"].map(PathBuf::from));
}

#[test]
fn the_model_names_no_socket_store_lock_or_clock() {
    for (path, code) in sources(Path::new("model")) {
        let impure = words(&code).find(|word| IMPURE.split_whitespace().any(|name| name == *word));
        assert_eq!(impure, None, "in {}", path.display());
    }
}
