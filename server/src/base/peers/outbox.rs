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
pub struct CloseReason(pub CloseCode, pub &'static str);

impl CloseReason {
    pub const DONE: CloseReason = CloseReason(CloseCode::Normal, "");
    pub const RESTARTING: CloseReason = CloseReason(CloseCode::Restart, "the server is restarting");
    pub const CUT_OFF: CloseReason = CloseReason(CloseCode::Again, "this node can't reach the database; connect again");
    pub const KEY_CHANGED: CloseReason =
        CloseReason(CloseCode::Again, "a tournament's keys have changed; connect again");
    pub const FAULT: CloseReason = CloseReason(CloseCode::Error, "something went wrong here; connect again");
    pub const DELETED: CloseReason = CloseReason(CloseCode::Library(4001), "this identity has been deleted");
    pub const TOKEN_REPLACED: CloseReason = CloseReason(CloseCode::Library(4002), "this token has been replaced");
    pub const TOO_BIG: CloseReason = CloseReason(CloseCode::Size, "a message is at most 16 KiB");
    pub const NOT_UTF8: CloseReason = CloseReason(CloseCode::Invalid, "a text frame must be UTF-8");
    pub const BAD_FRAME: CloseReason = CloseReason(CloseCode::Protocol, "this is not a valid WebSocket frame");
    pub const SILENT: CloseReason = CloseReason(CloseCode::Away, "no answer to pings");
    pub const NO_HELLO: CloseReason = CloseReason(CloseCode::Policy, "no hello within 10 seconds");
    pub const NOT_READING: CloseReason = CloseReason(CloseCode::Policy, "too many frames left unread");
}

enum Frame {
    /// Must arrive, or the socket must close.
    Required(Utf8Bytes),
    /// The whole state of a room, or with no key the `me` frame. A later one can replace it.
    State(Option<RoomKey>, Utf8Bytes),
    Droppable(Message),
}

#[derive(Default)]
pub struct Outbox(Mutex<State>);

#[derive(Default)]
struct State {
    frames: VecDeque<Frame>,
    close_reason: Option<CloseReason>,
    waker: Option<Waker>,
}

pub fn encode(message: &ServerMessage) -> Utf8Bytes {
    let mut json = Vec::with_capacity(1024);
    serde_json::to_writer(&mut json, message).expect("wire types have no map keys that could fail to encode");
    String::from_utf8(json).expect("JSON is UTF-8").into()
}

impl Outbox {
    /// Sends a frame that must arrive.
    pub fn send(&self, message: &ServerMessage) {
        self.answer(encode(message), None);
    }

    /// Sends a frame that must arrive, and `done` right behind it if it answers a request that has an `id`.
    pub fn answer(&self, frame: Utf8Bytes, id: Option<&RequestId>) {
        let done = id.map(|id| encode(&ServerMessage::Done { id: id.clone() }));
        self.push([frame].into_iter().chain(done).map(Frame::Required));
    }

    /// Sends a room's state. A socket that falls far behind gets only the newest.
    pub fn send_room(&self, room: RoomKey, frame: Utf8Bytes) {
        self.push([Frame::State(Some(room), frame)]);
    }

    pub fn send_me(&self, frame: Utf8Bytes) {
        self.push([Frame::State(None, frame)]);
    }

    /// Sends a frame that a socket that falls far behind can do without.
    pub fn send_droppable(&self, frame: Utf8Bytes) {
        self.push([Frame::Droppable(Message::Text(frame))]);
    }

    pub fn ping(&self) {
        self.push([Frame::Droppable(Message::Ping(Bytes::new()))]);
    }

    pub fn is_empty(&self) -> bool {
        self.0.lock().frames.is_empty()
    }

    /// Takes no more frames. The first reason given stands.
    pub fn close(&self, reason: CloseReason) {
        let mut state = self.0.lock();
        state.close_reason.get_or_insert(reason);
        wake(state);
    }

    pub fn close_reason(&self) -> Option<CloseReason> {
        self.0.lock().close_reason
    }

    pub fn pop(&self) -> Option<Message> {
        Some(match self.0.lock().frames.pop_front()? {
            Frame::Required(text) | Frame::State(_, text) => Message::Text(text),
            Frame::Droppable(message) => message,
        })
    }

    /// Has the socket's task woken by the next frame or by closing. Fails if the outbox is closed already.
    pub fn register(&self, waker: &Waker) -> Result<(), CloseReason> {
        let mut state = self.0.lock();
        state.close_reason.map_or(Ok(()), Err)?;
        state.waker.get_or_insert_with(|| waker.clone());
        Ok(())
    }

    /// One lock covers all of `frames`, so no other task's frame comes between them.
    fn push(&self, frames: impl IntoIterator<Item = Frame>) {
        let mut state = self.0.lock();
        if state.close_reason.is_some() {
            return;
        }
        state.frames.extend(frames);
        if state.frames.len() > CAPACITY {
            state.drop_superseded();
        }
        if state.frames.len() > CAPACITY {
            state.close_reason = Some(CloseReason::NOT_READING);
        }
        wake(state);
    }
}

fn wake(mut state: MutexGuard<State>) {
    if let Some(waker) = state.waker.take() {
        drop(state);
        waker.wake();
    }
}

impl State {
    fn drop_superseded(&mut self) {
        let mut seen = Vec::new();
        for frame in std::mem::take(&mut self.frames).into_iter().rev() {
            match frame {
                Frame::Droppable(_) => continue,
                Frame::State(key, _) if seen.contains(&key) => continue,
                Frame::State(key, _) => seen.push(key),
                Frame::Required(_) => {}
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
        (0..CAPACITY).for_each(|ply| outbox.send_room(RoomKey(1), ply.to_string().into()));
        assert_eq!(texts(&outbox).len(), CAPACITY);
    }

    #[test]
    fn an_overflow_keeps_answers_and_each_rooms_newest_state() {
        let outbox = Outbox::default();
        outbox.send_room(RoomKey(2), "other room".into());
        outbox.send_droppable("said".into());
        outbox.send(&ServerMessage::Pong);
        (3..=CAPACITY).for_each(|ply| outbox.send_room(RoomKey(1), ply.to_string().into()));
        assert_eq!(texts(&outbox), ["other room", r#"{"type":"pong"}"#, "256"]);
        assert_eq!(outbox.close_reason(), None);
    }

    #[test]
    fn an_overflow_never_parts_an_answer_from_its_done() {
        let outbox = Outbox::default();
        outbox.answer("the answer".into(), RequestId::try_from(serde_json::json!(7)).ok().as_ref());
        (2..=CAPACITY).for_each(|ply| outbox.send_room(RoomKey(1), ply.to_string().into()));
        assert_eq!(texts(&outbox), ["the answer", r#"{"type":"done","id":7}"#, "256"]);
    }

    #[test]
    fn a_socket_that_would_lose_an_answer_is_closed_instead() {
        let outbox = Outbox::default();
        (0..10 * CAPACITY).for_each(|_| outbox.send(&ServerMessage::Pong));
        assert_eq!(outbox.close_reason(), Some(CloseReason::NOT_READING));
        assert_eq!(texts(&outbox).len(), CAPACITY + 1);
    }
}
