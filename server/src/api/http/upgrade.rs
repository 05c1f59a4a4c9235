//! `GET /ws`. The socket is taken from hyper as plain TCP, which frees its buffers and lets us close gracefully.

use std::sync::Arc;

use axum::Extension;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::response::Response;
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use mangala_protocol::{ErrorCode, Refusal};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tracing::Instrument;

use super::{Refused, origin};
use crate::api::App;
use crate::api::ws::{self, Connection};
use crate::base::limits::Address;

pub async fn websocket(
    State(app): State<Arc<App>>,
    Extension(address): Extension<Address>,
    mut request: Request,
) -> Result<Response, Refused> {
    let response = create_response_with_body(&request, Body::empty)
        .map_err(|error| Refusal::new(ErrorCode::BadMessage, format!("not a WebSocket handshake: {error}")))?;
    origin::require_own_origin(request.headers(), app.services.node.config.public_url.as_deref())?;
    let permit = app.services.node.limits.admit_socket(address)?;
    let upgrade = hyper::upgrade::on(&mut request);
    let connections = app.connections.clone();
    let serving = async move {
        let Some(connection) = take_socket(upgrade).await else { return };
        ws::serve(app, connection, address).await;
        drop(permit);
    };
    connections.spawn(serving.instrument(tracing::debug_span!("socket", ?address)));
    Ok(response)
}

async fn take_socket(upgrade: OnUpgrade) -> Option<Box<Connection>> {
    let parts = upgrade.await.ok()?.downcast::<TokioIo<TcpStream>>().ok()?;
    Some(Connection::new(parts.io.into_inner(), parts.read_buf.to_vec()))
}
