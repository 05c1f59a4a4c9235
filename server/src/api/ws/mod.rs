//! One WebSocket, in one task. It reads a request once all earlier frames are written, and goes on writing while the
//! request is handled. A request never waits for its own client, so a slow client can't stall a room that it has locked.

mod coach;
mod connection;
mod parse;
mod session;

use std::future::poll_fn;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use futures_util::FutureExt;
use tokio_tungstenite::tungstenite::error::ProtocolError;
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::tungstenite::{Error, Message};

pub use connection::Connection;
use session::Session;

use super::App;
use crate::base::limits::Address;
use crate::base::peers::{CloseReason, Outbox, Peer};

const TIME_TO_CLOSE: Duration = Duration::from_secs(1);

pub async fn serve(app: Arc<App>, mut connection: Box<Connection>, address: Address) {
    let peer = app.services.node.peers.add(address);
    if app.stopping.is_cancelled() {
        peer.outbox.close(CloseReason::RESTARTING);
    }
    let mut session = Session::new(&app, &peer);
    // A panic ends this socket and the room that it had locked, and nothing else.
    let reason = AssertUnwindSafe(handle_requests(&mut connection, &mut session, &peer)).catch_unwind().await;
    peer.outbox.close(reason.unwrap_or(CloseReason::FAULT));
    app.services.node.peers.remove(&peer);
    // Boxed, here and for each request, so that an idle socket's task stays small.
    Box::pin(async { tokio::join!(app.services.disconnect(&peer), close(&mut connection, &peer.outbox)) }).await;
}

async fn handle_requests(connection: &mut Connection, session: &mut Session<'_>, peer: &Peer) -> CloseReason {
    loop {
        let mut handling = match poll_fn(|cx| poll_request(connection, &peer.outbox, cx)).await {
            Ok(message) => Box::pin(session.handle(message)),
            Err(reason) => return reason,
        };
        peer.begin_request();
        poll_fn(|cx| {
            let handled = handling.as_mut().poll(cx);
            if handled.is_pending() {
                let _ = poll_flush(connection, &peer.outbox, cx);
            }
            handled
        })
        .await;
        peer.end_request();
        yield_to_other_tasks().await;
    }
}

fn poll_request(connection: &mut Connection, outbox: &Outbox, cx: &mut Context) -> Poll<Result<Message, CloseReason>> {
    ready!(poll_flush(connection, outbox, cx))?;
    Poll::Ready(match ready!(connection.poll_read(cx)) {
        Err(Error::Capacity(_)) => Err(CloseReason::TOO_BIG),
        Err(Error::Utf8(_)) => Err(CloseReason::NOT_UTF8),
        Err(Error::Protocol(ProtocolError::ResetWithoutClosingHandshake)) => Err(CloseReason::DONE),
        Err(Error::Protocol(_)) => Err(CloseReason::BAD_FRAME),
        Ok(Message::Close(_)) | Err(_) => Err(CloseReason::DONE),
        Ok(message) => Ok(message),
    })
}

/// Ready once the outbox is written out, or the socket is closed.
fn poll_flush(connection: &mut Connection, outbox: &Outbox, cx: &mut Context) -> Poll<Result<(), CloseReason>> {
    outbox.register(cx.waker())?;
    connection.poll_write(cx, std::iter::from_fn(|| outbox.pop())).map_err(|_| CloseReason::DONE)
}

/// Lets the tasks that are ready run first, so that a busy client shares the thread, and a move reaches the opponent,
/// whose clock is running, before its own sender. Tokio's `yield_now` would also cost a system call.
async fn yield_to_other_tasks() {
    let mut has_waited = false;
    poll_fn(|cx| {
        if std::mem::replace(&mut has_waited, true) {
            return Poll::Ready(());
        }
        cx.waker().wake_by_ref();
        Poll::Pending
    })
    .await;
}

/// Sends what is left and the reason for closing, for as long as the client takes it promptly.
async fn close(connection: &mut Connection, outbox: &Outbox) {
    let CloseReason(code, reason) = outbox.close_reason().unwrap_or(CloseReason::DONE);
    tracing::debug!(%code, reason, "closed");
    let close_frame = Message::Close(Some(CloseFrame { code, reason: reason.into() }));
    let last_frames = std::iter::from_fn(|| outbox.pop()).chain([close_frame]);
    let _ = tokio::time::timeout(TIME_TO_CLOSE, connection.close(last_frames)).await;
}
