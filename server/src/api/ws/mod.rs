//! One WebSocket, in one task: it takes a request when all that was owed is written, and writes on while handling it.
//!
//! A request never waits for its own client, so it can't stall a room that it holds.

mod coach;
mod parse;
mod session;
mod wire;

use std::future::poll_fn;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use futures_util::FutureExt;
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::tungstenite::{Error, Message};

pub use crate::base::peers::{Farewell, Outbox, Peer, Peers, TICK, encode};
use session::Session;
pub use wire::Wire;

use crate::api::App;
use crate::base::limits::Address;

const TIME_FOR_FAREWELL: Duration = Duration::from_secs(1);

pub async fn serve(app: Arc<App>, mut wire: Box<Wire>, address: Address) {
    let peer = app.peers.add();
    if app.stopping.is_cancelled() {
        peer.outbox.close(Farewell::RESTARTING);
    }
    let mut session = Session::new(&app, &peer, address);
    // A panic ends this socket and the room that it held, and nothing else.
    let farewell = AssertUnwindSafe(converse(&mut wire, &mut session, &peer)).catch_unwind().await;
    peer.outbox.close(farewell.unwrap_or(Farewell::FAULT));
    app.peers.remove(&peer);
    // Boxed, here and for each request, so that an idle socket's task stays small.
    Box::pin(async { tokio::join!(session.end(), part(&mut wire, &peer.outbox)) }).await;
}

async fn converse(wire: &mut Wire, session: &mut Session<'_>, peer: &Peer) -> Farewell {
    loop {
        let mut handling = match poll_fn(|cx| poll_request(wire, &peer.outbox, cx)).await {
            Ok(message) => Box::pin(session.handle(message)),
            Err(farewell) => return farewell,
        };
        peer.heard();
        poll_fn(|cx| {
            let handled = handling.as_mut().poll(cx);
            if handled.is_pending() {
                let _ = poll_deliver(wire, &peer.outbox, cx);
            }
            handled
        })
        .await;
        go_last().await;
    }
}

fn poll_request(wire: &mut Wire, outbox: &Outbox, cx: &mut Context) -> Poll<Result<Message, Farewell>> {
    ready!(poll_deliver(wire, outbox, cx))?;
    Poll::Ready(match ready!(wire.poll_read(cx)) {
        Err(Error::Capacity(_)) => Err(Farewell::TOO_BIG),
        Ok(Message::Close(_)) | Err(_) => Err(Farewell::DONE),
        Ok(message) => Ok(message),
    })
}

/// Ready once the outbox is written out, or the socket is at its end.
fn poll_deliver(wire: &mut Wire, outbox: &Outbox, cx: &mut Context) -> Poll<Result<(), Farewell>> {
    outbox.watch(cx.waker())?;
    wire.poll_write(cx, std::iter::from_fn(|| outbox.pop())).map_err(|_| Farewell::DONE)
}

/// Lets the tasks that are ready run first, so that a busy client shares the thread, and a move reaches the opponent,
/// whose clock is running, before its own sender. Tokio's `yield_now` would also cost a system call.
async fn go_last() {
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
async fn part(wire: &mut Wire, outbox: &Outbox) {
    let Farewell(code, reason) = outbox.farewell().unwrap_or(Farewell::DONE);
    tracing::debug!(%code, reason, "closed");
    let goodbye = Message::Close(Some(CloseFrame { code, reason: reason.into() }));
    let last_words = std::iter::from_fn(|| outbox.pop()).chain([goodbye]);
    let _ = tokio::time::timeout(TIME_FOR_FAREWELL, wire.close(last_words)).await;
}
