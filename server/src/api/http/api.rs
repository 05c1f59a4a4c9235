//! The routes under `/api`.

use std::fmt::Write;
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Path, Query, State};
use axum::routing::{get, post};
use axum::{Json, Router};
use mangala_engine::{Position, Seat, Variant};
use mangala_protocol::{ErrorCode, GameRecord, Lobby, PositionView, QrCode, Refusal, Replay};
use serde::Deserialize;

use super::Refused;
use crate::api::App;

/// Ample for any of our links, and quick to encode.
const QR_BYTES: usize = 300;

pub type Answer<T> = Result<Json<T>, Refused>;

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/games/{game}", get(game))
        .route("/games/{game}/replay", get(replay))
        .route("/class-list", post(super::class_list::read))
        .route("/lobby", get(lobby))
        .route("/position", get(position))
        .nest("/puzzles", super::puzzles::routes())
        .route("/qr", post(qr))
}

pub fn bad_request(cause: impl ToString) -> Refusal {
    Refusal::new(ErrorCode::BadMessage, cause.to_string())
}

async fn game(State(app): State<Arc<App>>, Path(id): Path<String>) -> Answer<GameRecord> {
    Ok(Json(app.game(&id).await?.0))
}

async fn replay(State(app): State<Arc<App>>, Path(id): Path<String>) -> Answer<Replay> {
    let (record, game) = app.game(&id).await?;
    Ok(Json(Replay { record, start: (&game.opening()).into(), plies: game.plies().map(Into::into).collect() }))
}

async fn lobby(State(app): State<Arc<App>>) -> Answer<Lobby> {
    Ok(Json(app.lobby().await?))
}

#[derive(Deserialize)]
struct PositionQuery {
    #[serde(default)]
    variant: Variant,
    position: Option<String>,
}

async fn position(query: Result<Query<PositionQuery>, QueryRejection>) -> Answer<PositionView> {
    let Query(PositionQuery { variant, position }) = query.map_err(|rejection| bad_request(rejection.body_text()))?;
    let start = Ok(Position::start(variant, Seat::Zero));
    Ok(Json((&position.map_or(start, |text| Position::parse(variant, &text)).map_err(bad_request)?).into()))
}

/// A POST, so that a private link stays out of proxies' logs.
async fn qr(text: Bytes) -> Answer<QrCode> {
    if text.len() > QR_BYTES {
        return Err(bad_request(format!("a QR code here holds at most {QR_BYTES} bytes")).into());
    }
    let code = qrcode::QrCode::new(&text).map_err(bad_request)?;
    let mut path = String::new();
    for (y, row) in code.to_colors().chunks(code.width()).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(PartialEq::eq) {
            if run[0] == qrcode::Color::Dark {
                let _ = write!(path, "M{x} {y}h{0}v1h-{0}z", run.len());
            }
            x += run.len();
        }
    }
    Ok(Json(QrCode { size: code.width() as u32, path }))
}
