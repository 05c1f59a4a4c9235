//! What every release promised, checked against today's code. `docs/developers/releases.md` is the manual.

mod callers;
mod commands;
mod comparison;
mod stored;
mod upgrade;

use std::path::PathBuf;

use mangala_tests::release::{self, Transcript};

fn releases() -> Vec<PathBuf> {
    release::entries(&release::root())
}

#[tokio::test]
async fn released_requests_get_the_released_answers() {
    for file in releases().iter().flat_map(|folder| release::entries(&folder.join("protocol"))) {
        Transcript::replay_on_new_servers(&file).await;
    }
}
