//! The lessons' ids, for whoever stores which of them a player has finished.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::files::Files;

#[derive(Deserialize)]
struct Lesson {
    id: String,
}

/// Each lesson's id, in the course's order.
pub fn lessons() -> &'static [String] {
    static IDS: LazyLock<Vec<String>> = LazyLock::new(|| {
        let file = Files::Embedded.text("js/learn/lessons.json").unwrap_or_default();
        let lessons: Vec<Lesson> = serde_json::from_str(&file).expect("the embedded lessons are JSON");
        lessons.into_iter().map(|lesson| lesson.id).collect()
    });
    &IDS
}
