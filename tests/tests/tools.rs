//! The subcommands, through the real binary.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

const TWO_A_PIT: &str = "2,2,2,2,2,2,0/2,2,2,2,2,2,0";
const THREE_A_PIT: &str = "3,3,3,3,3,3,0/3,3,3,3,3,3,0";
const FINISHED: &str = "0,0,0,0,0,0,20/0,0,0,0,0,0,28";

fn command(data: &TempDir, arguments: &str) -> Command {
    let mut command = Command::new(mangala_tests::binary());
    command.args(arguments.split(' ')).arg("--data-dir").arg(data.path());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Standard output on success, and standard error on failure.
fn run_in(data: &TempDir, arguments: &str, input: &str) -> Result<String, String> {
    let mut child = command(data, arguments).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap().trim_end().to_owned();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn run(arguments: &str) -> String {
    run_in(&tempdir().unwrap(), arguments, "").unwrap()
}

fn solve(arguments: &str) -> Value {
    serde_json::from_str(&run(&format!("solve --json {arguments}"))).unwrap()
}

#[test]
fn perft_counts_from_the_start_by_default() {
    assert_eq!(run("perft --depth 4"), "1233");
    assert_eq!(run("perft --depth 5 --variant kalah-strict"), "4690");
}

#[test]
fn best_plays_at_each_strength() {
    assert_eq!(run("best --level medium"), "4");
    assert_eq!(run("best --level master --variant kalah-strict"), "3");
    assert_eq!(run("best --ms 0 --variant kalah"), "3");
    for strength in ["--level easy", "--level hard", "--ms 20"] {
        assert_eq!(run(&format!("best {strength} --position 0,3,0,0,0,0,20/1,1,1,1,1,1,19")), "2");
    }
}

#[test]
fn solve_gives_the_value_and_a_move_that_gets_it() {
    let ending = "--position 5,0,0,0,0,3,18/1,0,0,0,0,0,21";
    let every = solve(&format!("--every-pit {ending}"));
    assert_eq!(every["pits"], json!([-12, null, null, null, null, -6]));
    assert_eq!(solve(ending), json!({ "value": -6, "pit": 6 }));
    assert_eq!(solve(&format!("--variant kalah --threads 2 --memory 32 --position {THREE_A_PIT}"))["value"], 2);
    assert_eq!(solve(&format!("--position {FINISHED}")), json!({ "value": -8, "pit": null }));
    assert!(run(&format!("solve --variant kalah --position {TWO_A_PIT}")).starts_with("a win by 10 with pit "));
}

#[test]
fn each_line_is_answered_before_the_next_is_read() {
    let data = tempdir().unwrap();
    for (arguments, answer) in [("perft --depth 1", "6"), ("best --level medium", "6"), ("solve", "a win by 2")] {
        let mut child = command(&data, &format!("{arguments} --position -")).spawn().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for _ in 0..2 {
            writeln!(child.stdin.as_ref().unwrap(), "{TWO_A_PIT}").unwrap();
            assert!(answers.next().unwrap().unwrap().starts_with(answer), "{arguments}");
        }
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_stream_at_full_strength_caches_its_table() {
    let data = tempdir().unwrap();
    let answers = run_in(&data, "best --ms 20 --variant kalah --position -", "0,0,0,0,2,1,20/1,1,1,1,1,1,19\n\n");
    assert_eq!(answers.as_deref(), Ok("6"));
    assert!(data.path().join("tables/kalah-18.table").exists());
}

#[test]
fn a_solve_that_runs_out_of_time_says_what_is_proven_and_resumes() {
    let (data, arguments) = (tempdir().unwrap(), format!("solve --variant kalah --position {THREE_A_PIT}"));
    let checkpoints = || {
        let files = data.path().join("tables").read_dir().unwrap();
        files.filter(|file| file.as_ref().unwrap().path().extension().is_some_and(|kind| kind == "checkpoint")).count()
    };
    assert!(run_in(&data, &format!("{arguments} --seconds 0"), "").unwrap_err().contains("proven so far: -"));
    assert_eq!(checkpoints(), 1);
    assert!(run_in(&data, &arguments, "").unwrap().starts_with("a win by 2"));
    assert_eq!(checkpoints(), 0);
}

#[test]
fn bad_input_gets_one_line_that_names_the_cause() {
    for (arguments, input, cause) in [
        ("best", "", "--level"),
        ("best --level hard --ms 5", "", "cannot be used with"),
        ("best --rung 13", "", "the rungs are 1 to 12"),
        ("best --level grandmaster", "", "unknown level"),
        (&format!("best --ms 5 --position {FINISHED}"), "", "the game is over"),
        ("solve --threads 0", "", "--threads"),
        ("solve --memory 1", "", "--memory"),
        ("solve --variant oware", "", "unknown rule set"),
        ("solve --position 9,9,9,9,9,9,0/1,0,0,0,0,0,0", "", "at most 48 stones"),
        ("perft --depth 1 --position -", &format!("{TWO_A_PIT}\n1,2/3\n"), "line 2: a side is seven numbers"),
    ] {
        let error = run_in(&tempdir().unwrap(), arguments, input).unwrap_err();
        assert!(error.contains(cause) && error.lines().count() == 1, "{arguments}: {error}");
    }
}
