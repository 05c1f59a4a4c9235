//! A school behind one address, and a large class's grid after a year.

use std::time::{Duration, Instant};

use anyhow::Result;
use futures_util::{StreamExt, stream};
use mangala_engine::Variant;
use mangala_engine::coach::Exercise;
use mangala_tests::Server;
use mangala_tests::class::{Teacher, scan};
use rusqlite::params;
use serde_json::json;

const CLASS_SIZE: usize = 60;
const PUZZLES_A_YEAR: usize = 400;
const HOMEWORK_A_YEAR: usize = 72;

async fn class_of(server: &Server, size: usize) -> Teacher {
    let names: Vec<String> = (0..size).map(|number| format!("Öğrenci {number}")).collect();
    Teacher::with_class(server.address, &names.iter().map(String::as_str).collect::<Vec<_>>()).await
}

/// With the limits on, every pupil scans their card at once on a new device, and stays.
pub async fn scan_cards(count: usize) -> Result<()> {
    let (server, mut codes) = (Server::start(&[]), Vec::new());
    while codes.len() < count {
        let pupils = class_of(&server, CLASS_SIZE.min(count - codes.len())).await.view().await.pupils;
        codes.extend(pupils.into_iter().map(|pupil| pupil.code));
    }
    let began = Instant::now();
    let arrive = async |code: &String| {
        let mut device = scan(server.address, code).await;
        assert_eq!(device.answer_to(json!({ "type": "my_class" })).await["type"], "my_class");
        device
    };
    let devices: Vec<_> = stream::iter(&codes).map(arrive).buffer_unordered(400).collect().await;
    println!("{} pupils were in their classes after {:.1?}", devices.len(), began.elapsed());
    Ok(())
}

/// Every pupil has done every lesson, met every rung, and solved ten puzzles a week.
pub async fn read_grid(size: usize) -> Result<()> {
    let mut server = Server::start(&[]);
    let mut teacher = class_of(&server, size).await;
    let due_at = teacher.view().await.removed_at - 300 * 86_400_000;
    for number in 0..HOMEWORK_A_YEAR {
        let task = json!({ "kind": "puzzles", "count": 5 });
        teacher
            .change(json!({ "do": "set_homework", "homework": number.to_string(), "task": task, "due_at": due_at }))
            .await;
    }
    server.stop();
    let mut database = server.database();
    let year = database.transaction()?;
    for (number, exercise) in (0..).zip(&Exercise::all(Variant::Mangala)[..PUZZLES_A_YEAR]) {
        let (id, at) = (format!("{:08x}", exercise.id()), due_at + number);
        year.execute(
            "INSERT INTO puzzle_records SELECT player, 'mangala', ?1, ?2, 0, 9, ?2, 0 FROM pupils",
            params![id, at],
        )?;
        if number < 100 {
            year.execute(
                "INSERT INTO mistakes SELECT player, 'mangala', ?1, ?2, '', 0, 3, NULL, ?3 FROM pupils",
                params![id, exercise.to_string(), at],
            )?;
        }
    }
    for number in 1..=14 {
        year.execute("INSERT INTO lesson_records SELECT player, ?1, 1, 1 FROM pupils", [format!("lesson {number}")])?;
        year.execute("INSERT OR IGNORE INTO rung_records (player, variant, rung, played_at) SELECT player, 'mangala', ?1, 1 FROM pupils", [number.min(12)])?;
    }
    year.commit()?;
    drop(database);
    server.restart();
    teacher.client = server.again(&teacher.client).await;
    let mut times: Vec<Duration> = Vec::new();
    for _ in 0..9 {
        let began = Instant::now();
        assert_eq!(teacher.ask("get_grid", json!({})).await["rows"][size - 1]["puzzles"], PUZZLES_A_YEAR);
        times.push(began.elapsed());
    }
    times.sort();
    println!("the grid of {size} pupils: median {:.0?}, slowest {:.0?}", times[4], times[8]);
    Ok(())
}
