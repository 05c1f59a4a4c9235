//! One socket. It sends plain JSON, as an outside program would, and reads in the background so that it answers pings.

use std::net::SocketAddr;

use futures_util::stream::SplitSink;
use futures_util::{SinkExt, StreamExt};
use mangala_protocol::{Me, Need, Refusal, RoomView, ServerMessage, Welcome};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use crate::PATIENCE;

pub struct Client {
    sink: SplitSink<WebSocketStream<MaybeTlsStream<TcpStream>>, Message>,
    frames: mpsc::UnboundedReceiver<Value>,
    /// Ends with the close code, if there was one.
    reader: JoinHandle<Option<u16>>,
    welcome: Option<Welcome>,
}

impl Client {
    /// A socket that has not said hello.
    pub async fn connect(address: SocketAddr) -> Client {
        Client::try_connect(&format!("ws://{address}/ws")).await.expect("cannot connect")
    }

    pub async fn try_connect(url: &str) -> Option<Client> {
        Some(Client::over(connect_async_with_config(url, None, true).await.ok()?.0))
    }

    /// Takes over a socket that was opened some other way.
    pub fn over(socket: WebSocketStream<MaybeTlsStream<TcpStream>>) -> Client {
        let (sink, mut stream) = socket.split();
        let (received, frames) = mpsc::unbounded_channel();
        let reader = tokio::spawn(async move {
            loop {
                match stream.next().await?.ok()? {
                    Message::Text(text) => received.send(serde_json::from_str(&text).unwrap()).ok()?,
                    Message::Close(frame) => return frame.map(|frame| frame.code.into()),
                    _ => {}
                }
            }
        });
        Client { sink, frames, reader, welcome: None }
    }

    /// Connects and says hello with these extra fields.
    pub async fn hello(address: SocketAddr, fields: Value) -> Client {
        Client::connect(address).await.greet(fields).await
    }

    /// Says hello with these extra fields.
    pub async fn greet(mut self, mut fields: Value) -> Client {
        (fields["type"], fields["protocol"]) = (json!("hello"), json!(1));
        self.send(fields).await;
        match self.next().await {
            ServerMessage::Welcome(welcome) => self.welcome = Some(welcome),
            other => panic!("expected a welcome, got {other:?}"),
        }
        self
    }

    pub fn welcome(&self) -> &Welcome {
        self.welcome.as_ref().unwrap()
    }

    pub fn id(&self) -> &str {
        &self.welcome().player.id
    }

    pub async fn send(&mut self, message: Value) {
        self.send_frame(Message::text(message.to_string())).await;
    }

    /// A closed socket shows in what is read next.
    pub async fn send_frame(&mut self, frame: Message) {
        let _ = self.sink.send(frame).await;
    }

    /// The next frame, or `None` once the socket has closed.
    pub async fn try_json(&mut self) -> Option<Value> {
        tokio::time::timeout(PATIENCE, self.frames.recv()).await.expect("no frame came")
    }

    pub async fn json(&mut self) -> Value {
        self.try_json().await.expect("the socket closed")
    }

    pub async fn next(&mut self) -> ServerMessage {
        serde_json::from_value(self.json().await).unwrap()
    }

    /// The next frame, which must be a room.
    pub async fn room(&mut self) -> RoomView {
        self.room_where(|_| true).await
    }

    /// Passes over rooms until one is as wanted. Any other frame is a failure.
    pub async fn room_where(&mut self, wanted: impl Fn(&RoomView) -> bool) -> RoomView {
        loop {
            match self.next().await {
                ServerMessage::Room(room) if wanted(&room) => return *room,
                ServerMessage::Room(_) => {}
                other => panic!("expected a room, got {other:?}"),
            }
        }
    }

    pub async fn follow_me(&mut self) -> Me {
        self.send(json!({ "type": "follow_me" })).await;
        self.me_where(|_| true).await
    }

    /// Passes over rooms and `me` frames until one of the latter is as wanted.
    pub async fn me_where(&mut self, wanted: impl Fn(&Me) -> bool) -> Me {
        loop {
            match self.past_rooms().await {
                ServerMessage::Me(me) if wanted(&me) => return me,
                ServerMessage::Me(_) => {}
                other => panic!("expected `me`, got {other:?}"),
            }
        }
    }

    /// Waits until these are what the player's rooms need of them, newest first.
    pub async fn needs(&mut self, needs: &[Option<Need>]) -> Me {
        self.me_where(|me| me.rooms.iter().map(|room| &room.needs_you).eq(needs)).await
    }

    /// Sends a request and returns the next frame that is not a room.
    pub async fn ask(&mut self, message: Value) -> ServerMessage {
        self.send(message).await;
        self.past_rooms().await
    }

    pub async fn past_rooms(&mut self) -> ServerMessage {
        loop {
            match self.next().await {
                ServerMessage::Room(_) => {}
                other => return other,
            }
        }
    }

    pub async fn refused(&mut self, message: Value) -> Refusal {
        // The ping makes a request that was not refused fail at once.
        self.send(message.clone()).await;
        let ServerMessage::Error(refusal) = self.ask(json!({ "type": "ping" })).await else {
            panic!("allowed: {message}")
        };
        self.past_rooms().await;
        refusal
    }

    /// Every frame that was on its way before now.
    pub async fn backlog(&mut self) -> Vec<ServerMessage> {
        self.send(json!({ "type": "ping" })).await;
        let mut frames = Vec::new();
        loop {
            match self.next().await {
                ServerMessage::Pong => return frames,
                frame => frames.push(frame),
            }
        }
    }

    /// Sends a request with an `id`, and returns its answer. Every other frame until then is passed over.
    pub async fn answer_to(&mut self, mut message: Value) -> Value {
        message["id"] = json!(rand::random::<u32>());
        self.send(message.clone()).await;
        let mut previous = Value::Null;
        loop {
            let frame = self.json().await;
            if frame["id"] == message["id"] {
                return if frame["type"] == "done" { previous } else { frame };
            }
            previous = frame;
        }
    }

    pub async fn join(&mut self, room: &str) -> RoomView {
        self.send(json!({ "type": "join", "room": room })).await;
        self.room().await
    }

    /// Sends the move that follows `view`.
    pub async fn play(&mut self, view: &RoomView, pit: impl Into<u8>) {
        self.send(
            json!({ "type": "move", "room": view.room, "round": view.round, "ply": view.ply, "pit": pit.into() }),
        )
        .await;
    }

    /// Waits for the server to close the socket, and returns its close code.
    pub async fn closed(&mut self) -> Option<u16> {
        tokio::time::timeout(PATIENCE, &mut self.reader).await.expect("the socket stayed open").unwrap()
    }

    /// Closes the socket, and keeps the identity for [`Server::again`](crate::Server::again).
    pub async fn hang_up(&mut self) {
        let _ = self.sink.close().await;
        self.closed().await;
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.reader.abort();
    }
}
