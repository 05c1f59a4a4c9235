//! Records what a release stores and answers, in `tests/releases/NAME`. `docs/developers/releases.md` is the manual.
//!
//! ```sh
//! MANGALA_BIN=path/to/mangala cargo run --example record_release -- NAME
//! ```

mod recorder;
mod requests;
mod site;
mod steps;
mod tournaments;

use std::fs;
use std::path::Path;
use std::process::Command;

use clap::Parser;
use mangala_engine::Variant;
use mangala_tests::release::{self, Backend, Site, Transcript};
use mangala_tests::{Server, binary};

use recorder::Recorder;

#[derive(Parser)]
struct Arguments {
    /// The release's version or commit
    name: String,
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let folder = release::root().join(Arguments::parse().name);
    assert!(!folder.exists(), "{} exists, and a release is recorded only once", folder.display());
    let protocol = folder.join("protocol");
    fs::create_dir_all(&protocol).unwrap();

    record(&protocol.join("identity.jsonl"), &[], requests::identity).await;
    record(&protocol.join("invite.jsonl"), &[], requests::invite).await;
    record(&protocol.join("match.jsonl"), &[], requests::three_sets).await;
    record(&protocol.join("queue.jsonl"), &[], requests::queue).await;
    record(&protocol.join("timeouts.jsonl"), &["--seek-seconds", "1"], requests::timeouts).await;
    record(&protocol.join("practice.jsonl"), &[], requests::practice).await;
    record(&protocol.join("routes.jsonl"), &["--public-url", "https://example.org/"], requests::routes).await;
    record(&protocol.join("swiss.jsonl"), &[], tournaments::swiss).await;
    record(&protocol.join("knockout.jsonl"), &[], tournaments::knockout).await;
    for backend in [Backend::Sqlite, Backend::Postgres] {
        record_site(backend, &folder).await;
    }
    fs::write(folder.join("tables.txt"), Variant::ALL.map(table_summary).concat()).unwrap();
    println!("Recorded {}", folder.display());
}

/// Each transcript is replayed at once, which shows up an answer that varies by itself.
async fn record(file: &Path, flags: &[&str], script: impl AsyncFnOnce(&mut Recorder)) {
    let server = Server::on_sqlite(flags);
    let mut recorder = Recorder::new(&server);
    script(&mut recorder).await;
    Transcript { flags: flags.iter().map(ToString::to_string).collect(), steps: recorder.steps }.write(file);
    Transcript::replay_on_new_servers(file).await;
}

async fn record_site(backend: Backend, folder: &Path) {
    let written = Site::empty(backend);
    let mut recorder = Recorder::new(&written.server);
    let contents = site::fill(&mut recorder).await;
    written.save(folder);

    let (opened, file) = (Site::open(backend, folder), backend.transcript(folder));
    let mut recorder = recorder.reopened(&opened.server);
    site::read(&mut recorder, &contents).await;
    site::play_on(&mut recorder, &contents).await;
    Transcript { steps: recorder.steps, ..Transcript::default() }.write(&file);
    Transcript::replay_on(&file, &Site::open(backend, folder).server).await;
}

/// Has the binary build the smallest table that it keeps, for a search that stops at once.
fn table_summary(variant: Variant) -> String {
    let position = match variant {
        Variant::Mangala => "3,3,3,3,2,2,8/3,3,3,3,2,2,8",
        _ => "4,3,3,3,3,3,5/4,3,3,3,3,3,5",
    };
    let data = tempfile::tempdir().unwrap();
    let solve = ["solve", "--seconds", "0", "--variant", variant.name(), "--position", position, "--data-dir"];
    Command::new(binary()).args(solve).arg(data.path()).output().unwrap();
    let files = release::entries(&data.path().join("tables"));
    let table = files.iter().find(|file| file.extension().is_some_and(|extension| extension == "table"));
    release::table_summary(table.expect("no table was written")) + "\n"
}
