//! Games, positions and the lobby, under `/api`.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::routing::get;
use axum::{Json, Router};
use mangala_engine::{Position, Seat, Variant};
use mangala_protocol::{GameRecord, Lobby, PositionView, Replay};
use serde::Deserialize;

use super::{Answer, MaybeQuery, parse_query};
use crate::api::App;
use crate::services::bad_message;

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/games/{game}", get(game))
        .route("/games/{game}/replay", get(replay))
        .route("/lobby", get(lobby))
        .route("/position", get(position))
}

async fn game(State(app): State<Arc<App>>, Path(id): Path<String>) -> Answer<GameRecord> {
    Ok(Json(app.services.games.record(&id).await?))
}

async fn replay(State(app): State<Arc<App>>, Path(id): Path<String>) -> Answer<Replay> {
    Ok(Json(app.services.games.replay(&id).await?))
}

async fn lobby(State(app): State<Arc<App>>) -> Answer<Lobby> {
    Ok(Json(app.services.lobby.counts().await?))
}

#[derive(Deserialize)]
struct PositionQuery {
    #[serde(default)]
    variant: Variant,
    position: Option<String>,
}

async fn position(query: MaybeQuery<PositionQuery>) -> Answer<PositionView> {
    let PositionQuery { variant, position } = parse_query(query)?;
    let start = Ok(Position::start(variant, Seat::Zero));
    Ok(Json((&position.map_or(start, |text| Position::parse(variant, &text)).map_err(bad_message)?).into()))
}
