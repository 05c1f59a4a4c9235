//! Requests with a release's answers. In a file, the first line has the server's flags and each other line a step.

use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Action, Sockets, Variables};
use crate::Server;

/// With two lots in a transcript, all of these miss less than once in 10¹² runs.
const MOST_TRIES: usize = 100;

#[derive(Default)]
pub struct Transcript {
    pub flags: Vec<String>,
    pub steps: Vec<Step>,
}

#[derive(Serialize, Deserialize)]
pub struct Step {
    #[serde(flatten)]
    pub action: Action,
    /// The server draws lots here, such as for who opens.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lot: bool,
    pub answer: Value,
}

impl Transcript {
    pub fn read(file: &Path) -> Transcript {
        let text = fs::read_to_string(file).unwrap();
        let mut lines = text.lines();
        let flags = serde_json::from_str(lines.next().unwrap()).unwrap();
        let steps: Vec<_> = lines.map(|line| serde_json::from_str(line).unwrap()).collect();
        assert!(!steps.is_empty(), "{} has no steps", file.display());
        Transcript { flags, steps }
    }

    pub fn write(&self, file: &Path) {
        let steps: String = self.steps.iter().map(|step| serde_json::to_string(step).unwrap() + "\n").collect();
        fs::write(file, format!("{}\n{steps}", serde_json::to_string(&self.flags).unwrap())).unwrap();
    }

    /// Replays a file on new servers, until the lots fall as they did when it was recorded.
    pub async fn replay_on_new_servers(file: &Path) {
        let transcript = Transcript::read(file);
        let flags: Vec<&str> = transcript.flags.iter().map(String::as_str).collect();
        for tries in 1.. {
            let server = Server::on_sqlite(&flags);
            let Err((at, difference)) = transcript.first_difference(&server).await else { return };
            assert!(transcript.steps[at].lot && tries < MOST_TRIES, "{}", complaint(file, at, &difference));
        }
    }

    /// Replays a file that draws no lots.
    pub async fn replay_on(file: &Path, server: &Server) {
        if let Err((at, difference)) = Transcript::read(file).first_difference(server).await {
            panic!("{}", complaint(file, at, &difference));
        }
    }

    async fn first_difference(&self, server: &Server) -> Result<(), (usize, String)> {
        let (mut sockets, mut variables) = (Sockets::to(server.address), Variables::default());
        for (at, step) in self.steps.iter().enumerate() {
            let action = variables.fill(serde_json::to_string(&step.action).unwrap());
            let answer = sockets.perform(&serde_json::from_str(&action).unwrap()).await;
            let compared = variables.compare(&step.answer, &answer);
            compared.map_err(|difference| (at, format!("{action}\nanswer{difference}")))?;
        }
        Ok(())
    }
}

fn complaint(file: &Path, step: usize, difference: &str) -> String {
    format!("{}:{}: {difference}", file.display(), step + 2)
}
