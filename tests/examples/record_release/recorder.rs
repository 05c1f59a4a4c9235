//! Performs actions and writes them down, with variables and wildcards for whatever differs from run to run.

use std::collections::HashMap;

use mangala_tests::Server;
use mangala_tests::release::{Action, OPENED_AT, Sockets, Step, wildcard};
use serde_json::Value;

/// The fields whose values are random, apart from a refusal's `code`.
const IDS: [&str; 9] = ["token", "id", "room", "rooms", "game", "tournament", "key", "code", "next"];
/// Running clocks, and a refusal's wording.
const UNPINNED: [&str; 3] = ["clock_ms", "next_set_ms", "message"];

pub struct Recorder {
    pub steps: Vec<Step>,
    /// The latest frame of each room, by its code.
    pub rooms: HashMap<String, Value>,
    /// The socket that each player last said hello on, by their id.
    pub sockets_by_player: HashMap<String, String>,
    sockets: Sockets,
    /// What is written in place of each id.
    variables: HashMap<String, String>,
    /// Earlier times were stored, and are pinned.
    stored_before: i64,
}

impl Recorder {
    pub fn new(server: &Server) -> Recorder {
        Recorder {
            steps: Vec::new(),
            rooms: HashMap::new(),
            sockets_by_player: HashMap::new(),
            sockets: Sockets::to(server.address),
            variables: HashMap::new(),
            stored_before: 0,
        }
    }

    /// Starts a new transcript on the same data, where the ids so far stand for themselves.
    pub fn reopened(self, server: &Server) -> Recorder {
        let variables = self.variables.into_keys().map(|id| (id.clone(), id)).collect();
        Recorder { variables, stored_before: OPENED_AT * 1000, ..Recorder::new(server) }
    }

    /// Returns the last frame that the sender got.
    pub async fn send(&mut self, socket: &str, send: Value) -> Value {
        self.exchange(socket, send, None).await
    }

    /// Also waits for a frame that has the fields of `until`.
    pub async fn send_until(&mut self, socket: &str, send: Value, until: Value) -> Value {
        self.exchange(socket, send, Some(until)).await
    }

    /// Returns the body of the answer.
    pub async fn http(&mut self, status: u16, method: &str, path: &str, body: &str) -> Value {
        let mut answer =
            self.record(Action::Http { method: method.into(), path: path.into(), body: body.into() }).await;
        assert_eq!(answer["status"], status, "{path}: {answer}");
        answer["body"].take()
    }

    /// Says that the last step drew lots.
    pub fn drew_lots(&mut self) {
        self.steps.last_mut().unwrap().lot = true;
    }

    /// Pins only the type of these fields of the last answer.
    pub fn unpin(&mut self, names: &[&str]) {
        unpin(&mut self.steps.last_mut().unwrap().answer, names);
    }

    /// The same, for every answer so far.
    pub fn unpin_everywhere(&mut self, names: &[&str]) {
        self.steps.iter_mut().for_each(|step| unpin(&mut step.answer, names));
    }

    async fn exchange(&mut self, socket: &str, send: Value, until: Option<Value>) -> Value {
        let answer = self.record(Action::Socket { socket: socket.into(), send, until }).await;
        let own: Vec<&Value> = answer.as_array().unwrap().iter().filter_map(|frames| frames.get(socket)).collect();
        for &frame in &own {
            if frame["type"] == "room" {
                self.rooms.insert(text(&frame["room"]), frame.clone());
            } else if frame["type"] == "welcome" {
                self.sockets_by_player.insert(text(&frame["player"]["id"]), socket.into());
            }
        }
        own.last().map_or(Value::Null, |&frame| frame.clone())
    }

    async fn record(&mut self, action: Action) -> Value {
        let answer = self.sockets.perform(&action).await;
        // A cursor has an id inside it, so the longest is replaced first.
        let mut variables: Vec<_> = self.variables.iter().collect();
        variables.sort_by_key(|(id, _)| std::cmp::Reverse(id.len()));
        let action = serde_json::to_string(&action).unwrap();
        let action = variables.iter().fold(action, |action, (id, name)| action.replace(*id, name));
        let mut pattern = answer.clone();
        self.name_variables("", &mut pattern);
        unpin(&mut pattern, &UNPINNED);
        self.steps.push(Step { action: serde_json::from_str(&action).unwrap(), lot: false, answer: pattern });
        answer
    }

    fn name_variables(&mut self, field: &str, value: &mut Value) {
        match value {
            Value::Object(fields) if fields.contains_key("message") => {
                // A refusal repeats what it was sent, and makes no id of its own.
                if let Some(Value::String(room)) = fields.get_mut("room") {
                    *room = self.variables.get(room).unwrap_or(room).clone();
                }
            }
            Value::Object(fields) => fields.iter_mut().for_each(|(field, value)| self.name_variables(field, value)),
            Value::Array(items) => items.iter_mut().for_each(|item| self.name_variables(field, item)),
            // A bot's id is its level, which is shorter than any code.
            Value::String(id) if IDS.contains(&field) && id.len() > 8 => {
                let name = format!("<{field} {}>", self.variables.len() + 1);
                *id = self.variables.entry(id.clone()).or_insert(name).clone();
            }
            Value::Number(time) if field.ends_with("_at") && time.as_i64() >= Some(self.stored_before) => {
                *value = wildcard(value);
            }
            _ => {}
        }
    }
}

pub fn text(value: &Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("{value} is no string")).to_owned()
}

fn unpin(value: &mut Value, names: &[&str]) {
    match value {
        Value::Object(fields) => {
            for (name, value) in fields {
                if names.contains(&name.as_str()) { *value = wildcard(value) } else { unpin(value, names) }
            }
        }
        Value::Array(items) => items.iter_mut().for_each(|item| unpin(item, names)),
        _ => {}
    }
}
