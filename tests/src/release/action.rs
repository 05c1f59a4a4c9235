//! One thing that a client does, and all that the server says in return.

use std::collections::BTreeMap;
use std::net::SocketAddr;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Variables;
use crate::{Client, request};

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum Action {
    /// A socket is opened when it is first named. The answer is a list of `{SOCKET: FRAME}`, from all the sockets.
    Socket {
        socket: String,
        send: Value,
        /// For an answer that comes later: earlier frames of this one's type are passed over.
        #[serde(skip_serializing_if = "Option::is_none")]
        until: Option<Value>,
    },
    Http {
        method: String,
        path: String,
        #[serde(default, skip_serializing_if = "String::is_empty")]
        body: String,
    },
}

/// The open sockets to one server, by name.
pub struct Sockets {
    address: SocketAddr,
    open: BTreeMap<String, Client>,
}

impl Sockets {
    pub fn to(address: SocketAddr) -> Sockets {
        Sockets { address, open: BTreeMap::new() }
    }

    pub async fn perform(&mut self, action: &Action) -> Value {
        match action {
            Action::Socket { socket, send, until } => self.exchange(socket, send, until.as_ref()).await,
            Action::Http { method, path, body } => {
                let reply = request(self.address, method, path, &[], body.as_bytes()).await;
                let media_type = reply.header("content-type").and_then(|value| value.split(';').next());
                let body = (media_type == Some("application/json")).then(|| reply.json::<Value>());
                json!({ "status": reply.status, "type": media_type, "location": reply.header("location"), "body": body })
            }
        }
    }

    async fn exchange(&mut self, sender: &str, message: &Value, until: Option<&Value>) -> Value {
        let mut client = match self.open.remove(sender) {
            Some(client) => client,
            None => Client::connect(self.address).await,
        };
        client.send(message.clone()).await;
        let mut frames = match until {
            Some(until) => frames_until(&mut client, until).await,
            None => Vec::new(),
        };
        let mut answer = Vec::new();
        // The sender is first: once it has its pong, the others' frames are on their way too.
        for (name, mut client) in [(sender.to_owned(), client)].into_iter().chain(std::mem::take(&mut self.open)) {
            if !frames.last().is_some_and(is_close) {
                frames.extend(backlog(&mut client).await);
            }
            if !frames.last().is_some_and(is_close) {
                self.open.insert(name.clone(), client);
            }
            answer.extend(frames.drain(..).map(|frame| json!({ &name: frame })));
        }
        answer.into()
    }
}

async fn frames_until(client: &mut Client, until: &Value) -> Vec<Value> {
    let mut frames = Vec::new();
    loop {
        let frame = next_frame(client).await;
        let is_last = is_close(&frame) || Variables::default().compare(until, &frame).is_ok();
        if is_last || frame["type"] != until["type"] {
            frames.push(frame);
        }
        if is_last {
            return frames;
        }
    }
}

/// Every frame that was on its way before now.
async fn backlog(client: &mut Client) -> Vec<Value> {
    client.send(json!({ "type": "ping" })).await;
    let mut frames = Vec::new();
    while !frames.last().is_some_and(is_close) {
        match next_frame(client).await {
            // Before `hello`, a ping is refused.
            frame if frame["type"] == "pong" || frame["request"] == "ping" => break,
            frame => frames.push(frame),
        }
    }
    frames
}

/// The end of a socket is written as one more frame.
async fn next_frame(client: &mut Client) -> Value {
    match client.try_json().await {
        Some(frame) => frame,
        None => json!({ "type": "(close)", "code": client.closed().await }),
    }
}

fn is_close(frame: &Value) -> bool {
    frame["type"] == "(close)"
}
