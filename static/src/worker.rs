//! The service worker. Its texts are written into it, so that it fetches nothing to show a notification.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::files::Files;
use crate::language;

pub fn script(files: &Files) -> Option<String> {
    let catalogue = |language: String| {
        let texts: Value = serde_json::from_str(&files.text(&format!("lang/push/{language}.json"))?).ok()?;
        Some((language, texts))
    };
    let texts: BTreeMap<_, _> = language::all(files).into_iter().filter_map(catalogue).collect();
    Some(format!("self.TEXTS = {};\n{}", json!(texts), files.text("js/push/worker.js")?))
}
