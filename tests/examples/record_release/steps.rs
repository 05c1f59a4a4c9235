//! The steps that the scripts share. Each checks that it did what it says, so that no script records a mistake.

use serde_json::{Value, json};

use crate::recorder::{Recorder, text};

/// A tournament's code and its organiser's key.
pub struct Tournament {
    pub code: String,
    pub key: String,
}

impl Tournament {
    pub fn change(&self, change: Value) -> Value {
        json!({ "type": "organise", "tournament": self.code, "key": self.key, "change": change })
    }
}

pub fn settings(format: &str, sets: u8) -> Value {
    json!({ "name": "5-A Turnuvası", "format": format, "variant": "mangala", "sets": sets, "move_seconds": 600, "open": true })
}

pub fn played(round: u32, board: u32, sets: [f64; 2]) -> Value {
    json!({ "do": "set_result", "round": round, "board": board, "result": { "kind": "played", "sets": sets } })
}

impl Recorder {
    pub async fn ask(&mut self, socket: &str, request: Value) -> Value {
        let answer = self.send(socket, request.clone()).await;
        assert!(answer.is_object() && answer["type"] != "error", "{request}: {answer}");
        answer
    }

    pub async fn refused(&mut self, socket: &str, code: &str, request: Value) {
        self.send(socket, request.clone()).await;
        assert_eq!(self.steps.last().unwrap().answer[0][socket]["code"], code, "{request}");
    }

    pub async fn get(&mut self, path: &str) -> Value {
        self.http(200, "GET", path, "").await
    }

    /// A new player, on a socket of the same name. Returns the welcome.
    pub async fn hello(&mut self, name: &str) -> Value {
        self.ask(name, json!({ "type": "hello", "protocol": 1, "name": name })).await
    }

    /// Returns the code of the room that the request opens.
    pub async fn open(&mut self, socket: &str, request: Value) -> String {
        text(&self.ask(socket, request).await["room"])
    }

    pub async fn join(&mut self, socket: &str, room: &str) -> Value {
        self.ask(socket, json!({ "type": "join", "room": room })).await
    }

    pub async fn leave(&mut self, socket: &str, room: &str) {
        self.ask(socket, json!({ "type": "leave", "room": room })).await;
    }

    /// A game through an invite. `fields` are those of `create_room`.
    pub async fn invite(&mut self, [host, guest]: [&str; 2], mut fields: Value) -> String {
        fields["type"] = json!("create_room");
        let room = self.open(host, fields).await;
        self.join(guest, &room).await;
        self.drew_lots();
        room
    }

    /// A game from the queue.
    pub async fn pair(&mut self, [first, second]: [&str; 2], variant: &str) -> String {
        let seek = json!({ "type": "seek", "variant": variant });
        self.ask(first, seek.clone()).await;
        // On PostgreSQL the second search, too, may be answered by `seeking`.
        let room = text(&self.send_until(second, seek, json!({ "type": "room" })).await["room"]);
        self.drew_lots();
        room
    }

    pub fn game_in(&self, room: &str) -> String {
        text(&self.rooms[room]["game"])
    }

    /// The socket of the player to move.
    pub fn mover(&self, room: &str) -> String {
        let view = &self.rooms[room];
        let seat = view["turn"].as_u64().expect("no game is running") as usize;
        self.sockets_by_player[&text(&view["players"][seat]["id"])].clone()
    }

    /// A request about the room's present ply, or only its round.
    pub fn about(&self, room: &str, kind: &str, mut fields: Value) -> Value {
        let view = &self.rooms[room];
        (fields["type"], fields["room"], fields["round"]) = (json!(kind), json!(room), view["round"].clone());
        if matches!(kind, "move" | "hint") {
            fields["ply"] = view["ply"].clone();
        }
        fields
    }

    pub async fn play(&mut self, room: &str, pits: &[u64]) {
        for pit in pits {
            self.ask(&self.mover(room), self.about(room, "move", json!({ "pit": pit }))).await;
        }
    }

    /// Plays the first legal pit until the game ends.
    pub async fn play_out(&mut self, room: &str) {
        while let Some(pit) = self.rooms[room]["legal"][0].as_u64() {
            self.play(room, &[pit]).await;
        }
    }

    /// Plays against a bot, and waits for its reply, which may be any.
    pub async fn play_bot(&mut self, room: &str, pit: u64) {
        let request = self.about(room, "move", json!({ "pit": pit }));
        self.send_until(&self.mover(room), request, json!({ "type": "room", "turn": 0 })).await;
        self.unpin(&["seq", "ply", "pits", "stores", "legal", "last", "previews"]);
    }

    pub async fn resign(&mut self, socket: &str, room: &str) {
        self.ask(socket, self.about(room, "resign", json!({}))).await;
    }

    pub async fn rematch(&mut self, sockets: &[&str], room: &str) {
        for socket in sockets {
            self.ask(socket, self.about(room, "rematch", json!({ "agree": true }))).await;
        }
    }

    pub async fn review(&mut self, socket: &str, game: &str) {
        let finished = json!({ "type": "review", "report": { "left": 0 } });
        self.send_until(socket, json!({ "type": "review", "game": game }), finished).await;
    }

    pub async fn delete_identity(&mut self, socket: &str) {
        self.send_until(socket, json!({ "type": "delete_identity" }), json!({ "type": "(close)" })).await;
    }

    pub async fn create_tournament(&mut self, socket: &str, settings: Value) -> Tournament {
        let created = self.ask(socket, json!({ "type": "create_tournament", "settings": settings })).await;
        Tournament { code: text(&created["tournament"]), key: text(&created["key"]) }
    }

    pub async fn organise(&mut self, socket: &str, tournament: &Tournament, change: Value) {
        self.ask(socket, tournament.change(change)).await;
    }

    /// The organiser's view. The socket leaves again, since a follower's later frames come at no fixed moment.
    pub async fn look_at(&mut self, socket: &str, Tournament { code, key }: &Tournament) -> Value {
        let view = self.ask(socket, json!({ "type": "follow_tournament", "tournament": code, "key": key })).await;
        self.ask(socket, json!({ "type": "leave_tournament", "tournament": code })).await;
        view
    }
}
