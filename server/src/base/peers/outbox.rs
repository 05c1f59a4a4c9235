//! What is waiting to be written to one socket. Pushing never waits, so a slow reader delays nobody.

use std::collections::VecDeque;
use std::task::Waker;

use mangala_protocol::{RequestId, ServerMessage};
use parking_lot::{Mutex, MutexGuard};
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::{Bytes, Message, Utf8Bytes};

use crate::model::ids::RoomKey;

const CAPACITY: usize = 256;

/// Why the server ends a socket.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Farewell(pub CloseCode, pub &'static str);

impl Farewell {
    pub const DONE: Farewell = Farewell(CloseCode::Normal, "");
    pub const RESTARTING: Farewell = Farewell(CloseCode::Restart, "the server is restarting");
    pub const CUT_OFF: Farewell = Farewell(CloseCode::Again, "this node can't reach the database; connect again");
    pub const FAULT: Farewell = Farewell(CloseCode::Error, "something went wrong here; connect again");
    pub const DELETED: Farewell = Farewell(CloseCode::Library(4001), "this identity has been deleted");
    pub const TOO_BIG: Farewell = Farewell(CloseCode::Size, "a message is at most 16 KiB");
    pub const SILENT: Farewell = Farewell(CloseCode::Away, "no answer to pings");
    pub const NO_HELLO: Farewell = Farewell(CloseCode::Policy, "no hello within 10 seconds");
    pub const NOT_READING: Farewell = Farewell(CloseCode::Policy, "too many frames left unread");
}

enum Frame {
    /// Must arrive, or the socket must close.
    Answer(Utf8Bytes),
    /// A room's whole state, which a later one can stand in for.
    Room(RoomKey, Utf8Bytes),
    /// Can be lost.
    Passing(Message),
}

#[derive(Default)]
pub struct Outbox(Mutex<State>);

#[derive(Default)]
struct State {
    frames: VecDeque<Frame>,
    farewell: Option<Farewell>,
    watcher: Option<Waker>,
    unanswered: Option<RequestId>,
}

pub fn encode(message: &ServerMessage) -> String {
    let mut json = Vec::with_capacity(1024);
    serde_json::to_writer(&mut json, message).expect("wire types have no map keys that could fail to encode");
    String::from_utf8(json).expect("JSON is UTF-8")
}

impl Outbox {
    pub fn answer(&self, message: &ServerMessage) {
        self.push(Frame::Answer(encode(message).into()));
    }

    /// As [`Outbox::answer`], for a frame that many share.
    pub fn encoded(&self, frame: Utf8Bytes) {
        self.push(Frame::Answer(frame));
    }

    /// Has `done` follow the next frame that must arrive.
    pub fn expect_answer(&self, id: Option<RequestId>) {
        self.0.lock().unanswered = id;
    }

    pub fn is_empty(&self) -> bool {
        self.0.lock().frames.is_empty()
    }

    pub fn room(&self, room: RoomKey, frame: Utf8Bytes) {
        self.push(Frame::Room(room, frame));
    }

    pub fn passing(&self, frame: Utf8Bytes) {
        self.push(Frame::Passing(Message::Text(frame)));
    }

    pub fn ping(&self) {
        self.push(Frame::Passing(Message::Ping(Bytes::new())));
    }

    /// Takes no more frames. The first reason given stands.
    pub fn close(&self, farewell: Farewell) {
        let mut state = self.0.lock();
        state.farewell.get_or_insert(farewell);
        wake(state);
    }

    pub fn farewell(&self) -> Option<Farewell> {
        self.0.lock().farewell
    }

    pub fn pop(&self) -> Option<Message> {
        Some(match self.0.lock().frames.pop_front()? {
            Frame::Answer(text) | Frame::Room(_, text) => Message::Text(text),
            Frame::Passing(message) => message,
        })
    }

    /// Has the socket's task woken by the next frame or by closing, unless that has happened already.
    pub fn watch(&self, waker: &Waker) -> Result<(), Farewell> {
        let mut state = self.0.lock();
        state.farewell.map_or(Ok(()), Err)?;
        state.watcher.get_or_insert_with(|| waker.clone());
        Ok(())
    }

    fn push(&self, frame: Frame) {
        let mut state = self.0.lock();
        if state.farewell.is_some() {
            return;
        }
        let answered = state.unanswered.take_if(|_| !matches!(frame, Frame::Passing(_)));
        state.frames.push_back(frame);
        state.frames.extend(answered.map(|id| Frame::Answer(encode(&ServerMessage::Done { id }).into())));
        if state.frames.len() > CAPACITY {
            state.drop_superseded();
        }
        if state.frames.len() > CAPACITY {
            state.farewell = Some(Farewell::NOT_READING);
        }
        wake(state);
    }
}

fn wake(mut state: MutexGuard<State>) {
    if let Some(watcher) = state.watcher.take() {
        drop(state);
        watcher.wake();
    }
}

impl State {
    fn drop_superseded(&mut self) {
        let mut rooms_seen = Vec::new();
        for frame in std::mem::take(&mut self.frames).into_iter().rev() {
            match frame {
                Frame::Passing(_) => continue,
                Frame::Room(room, _) if rooms_seen.contains(&room) => continue,
                Frame::Room(room, _) => rooms_seen.push(room),
                Frame::Answer(_) => {}
            }
            self.frames.push_front(frame);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(outbox: &Outbox) -> Vec<String> {
        std::iter::from_fn(|| outbox.pop()).map(|message| message.to_string()).collect()
    }

    #[test]
    fn every_frame_is_kept_until_the_queue_overflows() {
        let outbox = Outbox::default();
        (0..CAPACITY).for_each(|ply| outbox.room(RoomKey(1), ply.to_string().into()));
        assert_eq!(texts(&outbox).len(), CAPACITY);
    }

    #[test]
    fn an_overflow_keeps_answers_and_each_rooms_newest_state() {
        let outbox = Outbox::default();
        outbox.room(RoomKey(2), "other room".into());
        outbox.passing("said".into());
        outbox.answer(&ServerMessage::Pong);
        (3..=CAPACITY).for_each(|ply| outbox.room(RoomKey(1), ply.to_string().into()));
        assert_eq!(texts(&outbox), ["other room", r#"{"type":"pong"}"#, "256"]);
        assert_eq!(outbox.farewell(), None);
    }

    #[test]
    fn a_socket_that_would_lose_an_answer_is_closed_instead() {
        let outbox = Outbox::default();
        (0..10 * CAPACITY).for_each(|_| outbox.answer(&ServerMessage::Pong));
        assert_eq!(outbox.farewell(), Some(Farewell::NOT_READING));
        assert_eq!(texts(&outbox).len(), CAPACITY + 1);
    }
}
