//! `POST /api/class-list`.

use std::sync::Arc;

use axum::body::{Body, to_bytes};
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use mangala_protocol::{ErrorCode, ListFault};
use serde_json::json;

use super::Refused;
use crate::api::App;
use crate::base::limits::Address;

pub async fn read(
    State(app): State<Arc<App>>,
    Extension(address): Extension<Address>,
    body: Body,
) -> Result<Response, Refused> {
    let receive = |max_bytes| async move { to_bytes(body, max_bytes).await.ok().map(Vec::from) };
    Ok(app.services.class_lists.read(address, receive).await?.map_or_else(refusal, |lists| Json(lists).into_response()))
}

fn refusal(fault: ListFault) -> Response {
    let message = "no class list could be read from this file; `fault` says why";
    (StatusCode::BAD_REQUEST, Json(json!({ "code": ErrorCode::BadMessage, "message": message, "fault": fault })))
        .into_response()
}
