//! `POST /api/class-list`. Nothing of the file is stored or logged.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use mangala_protocol::{ErrorCode, ListFault, Refusal};
use serde_json::json;
use tokio::sync::Semaphore;

use super::Refused;
use crate::api::App;
use crate::base::limits::{Act, Address};
use crate::model::class_list::{self, FILE_BYTES};

/// However many files arrive, they take one core and one file's working memory from the games.
static READER: Semaphore = Semaphore::const_new(1);

pub async fn read(
    State(app): State<Arc<App>>,
    Extension(address): Extension<Address>,
    body: Body,
) -> Result<Response, Refused> {
    app.limits.spend(address, Act::ClassList)?;
    let Ok(file) = axum::body::to_bytes(body, FILE_BYTES).await else { return Ok(refusal(ListFault::TooLarge)) };
    let turn = READER.acquire().await.map_err(|closed| Refusal::new(ErrorCode::Unavailable, closed.to_string()))?;
    let reading = tokio::task::spawn_blocking(move || {
        let _turn = turn;
        class_list::read(&file)
    });
    Ok(reading.await.unwrap_or(Err(ListFault::Damaged)).map_or_else(refusal, |lists| Json(lists).into_response()))
}

fn refusal(fault: ListFault) -> Response {
    let message = "no class list could be read from this file; `fault` says why";
    (StatusCode::BAD_REQUEST, Json(json!({ "code": ErrorCode::BadMessage, "message": message, "fault": fault })))
        .into_response()
}
