//! The WebSocket codec on a bare connection. One task drives both directions, so nothing is split or locked.

use std::future::poll_fn;
use std::io::{self, ErrorKind, Read, Write};
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt, ReadBuf};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig, WebSocketContext};
use tokio_tungstenite::tungstenite::{Bytes, Error, Message, Result};

use crate::base::limits::MESSAGE_BYTES;

/// A long message goes in fragments of this size, so that a slow client holds a copy of only that much of it.
const FRAGMENT_BYTES: usize = 16 * 1024;

pub struct Connection {
    tcp: TcpStream,
    /// It reads, and answers pings and close frames. Our own frames bypass it, since its write buffer never shrinks.
    codec: WebSocketContext,
    /// Framed bytes that the connection has not taken yet.
    unwritten: Bytes,
    /// What is left of a long message.
    unsent: Bytes,
}

impl Connection {
    /// `already_read` is whatever the HTTP parser read past the end of the handshake.
    pub fn new(tcp: TcpStream, already_read: Vec<u8>) -> Box<Connection> {
        // The default buffers are 128 KiB each; a request is some 70 bytes.
        let config = WebSocketConfig::default()
            .read_buffer_size(256)
            .write_buffer_size(0)
            .max_frame_size(Some(MESSAGE_BYTES))
            .max_message_size(Some(MESSAGE_BYTES));
        let codec = WebSocketContext::from_partially_read(already_read, Role::Server, Some(config));
        Box::new(Connection { tcp, codec, unwritten: Bytes::new(), unsent: Bytes::new() })
    }

    /// Call it only after [`Connection::poll_write`] is ready, or the codec could put a pong inside one of our frames.
    pub(super) fn poll_read(&mut self, cx: &mut Context) -> Poll<Result<Message>> {
        pending_if_blocked(self.codec.read(&mut Polled(&mut self.tcp, cx)))
    }

    /// Ready once all is written. While the client is behind, no more of `messages` are taken.
    pub(super) fn poll_write(
        &mut self,
        cx: &mut Context,
        mut messages: impl Iterator<Item = Message>,
    ) -> Poll<Result<()>> {
        loop {
            while !self.unwritten.is_empty() {
                let written = ready!(Pin::new(&mut self.tcp).poll_write(cx, &self.unwritten))?;
                self.unwritten = self.unwritten.slice(written..);
            }
            ready!(pending_if_blocked(self.codec.flush(&mut Polled(&mut self.tcp, cx))))?;
            let mut batch = Vec::new();
            while batch.len() < FRAGMENT_BYTES
                && let Some(frame) = next_frame(&mut self.unsent, &mut messages)
            {
                batch.reserve(frame.len());
                frame.format(&mut batch)?;
            }
            if batch.is_empty() {
                return Poll::Ready(Ok(()));
            }
            self.unwritten = batch.into();
        }
    }

    /// Writes `last_frames`, if the client still listens, and waits for it to hang up.
    pub(super) async fn close(&mut self, mut last_frames: impl Iterator<Item = Message>) -> io::Result<()> {
        let _ = poll_fn(|cx| self.poll_write(cx, &mut last_frames)).await;
        // Closing with input unread would reset the connection, and the client might never see the reason.
        self.tcp.shutdown().await?;
        tokio::io::copy(&mut self.tcp, &mut tokio::io::sink()).await.map(drop)
    }
}

fn next_frame(unsent: &mut Bytes, messages: &mut impl Iterator<Item = Message>) -> Option<Frame> {
    let mut kind = Data::Continue;
    if unsent.is_empty() {
        match messages.next()? {
            Message::Ping(payload) => return Some(Frame::ping(payload)),
            Message::Close(reason) => return Some(Frame::close(reason)),
            text => (*unsent, kind) = (text.into_data(), Data::Text),
        }
    }
    let fragment = if unsent.len() > FRAGMENT_BYTES { unsent.split_to(FRAGMENT_BYTES) } else { std::mem::take(unsent) };
    Some(Frame::message(fragment, OpCode::Data(kind), unsent.is_empty()))
}

/// The connection as the codec wants it: where it would block, the task is woken later.
struct Polled<'a, 'b>(&'a mut TcpStream, &'a mut Context<'b>);

impl Read for Polled<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut buffer = ReadBuf::new(buffer);
        blocked_if_pending(Pin::new(&mut *self.0).poll_read(self.1, &mut buffer)).map(|()| buffer.filled().len())
    }
}

impl Write for Polled<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        blocked_if_pending(Pin::new(&mut *self.0).poll_write(self.1, bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn blocked_if_pending<T>(poll: Poll<io::Result<T>>) -> io::Result<T> {
    match poll {
        Poll::Ready(outcome) => outcome,
        Poll::Pending => Err(ErrorKind::WouldBlock.into()),
    }
}

fn pending_if_blocked<T>(outcome: Result<T>) -> Poll<Result<T>> {
    match outcome {
        Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => Poll::Pending,
        outcome => Poll::Ready(outcome),
    }
}

#[cfg(test)]
mod tests {
    use futures_util::{StreamExt, TryStreamExt};
    use tokio::net::TcpListener;
    use tokio_tungstenite::WebSocketStream;

    use super::*;

    #[tokio::test]
    async fn messages_of_any_length_arrive_whole_and_in_order_though_the_client_falls_behind() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let client = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        let mut connection = Connection::new(listener.accept().await.unwrap().0, Vec::new());
        // The odd byte in front puts each cut inside a character.
        let lengths = [0, FRAGMENT_BYTES / 2 - 1, FRAGMENT_BYTES / 2, 4 << 20, 1];
        let sent = lengths.map(|length| Message::text(format!("a{}", "ş".repeat(length))));
        let mut messages = sent.clone().into_iter();
        let reading = async {
            let client = WebSocketStream::from_raw_socket(client, Role::Client, None).await;
            client.take(sent.len()).try_collect::<Vec<_>>().await
        };
        let ((), received) = tokio::try_join!(poll_fn(|cx| connection.poll_write(cx, &mut messages)), reading).unwrap();
        assert!(received == sent);
    }
}
