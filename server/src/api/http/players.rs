//! Players' pages and the leaderboard, under `/api`.

use std::sync::Arc;

use axum::extract::rejection::QueryRejection;
use axum::extract::{Path, Query, State};
use axum::routing::get;
use axum::{Json, Router};
use mangala_engine::Variant;
use mangala_protocol::{ErrorCode, Leaderboard, Profile, RatedGames, Refusal};
use serde::Deserialize;

use super::api::{Answer, bad_request};
use crate::api::App;
use crate::model::ids::PlayerId;

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/players/{player}", get(profile))
        .route("/players/{player}/games", get(games))
        .route("/leaderboard", get(leaderboard))
}

#[derive(Deserialize)]
struct Selection {
    #[serde(default)]
    variant: Variant,
    before: Option<u32>,
}

type Selected = Result<Query<Selection>, QueryRejection>;

fn selection(query: Selected) -> Result<Selection, Refusal> {
    query.map(|Query(selection)| selection).map_err(|rejection| bad_request(rejection.body_text()))
}

fn not_found() -> Refusal {
    Refusal::new(ErrorCode::PlayerNotFound, "there is no such player; they may have deleted their identity")
}

async fn profile(State(app): State<Arc<App>>, Path(id): Path<String>) -> Answer<Profile> {
    let player = id.parse().map_err(|_| not_found())?;
    Ok(Json(app.store.profile(player).await?.ok_or_else(not_found)?))
}

async fn games(State(app): State<Arc<App>>, Path(id): Path<String>, query: Selected) -> Answer<RatedGames> {
    let Selection { variant, before } = selection(query)?;
    let player: PlayerId = id.parse().map_err(|_| not_found())?;
    app.store.name_of(player).await?.ok_or_else(not_found)?;
    Ok(Json(app.store.rated_games(player, variant, before).await?))
}

async fn leaderboard(State(app): State<Arc<App>>, query: Selected) -> Answer<Leaderboard> {
    let Selection { variant, .. } = selection(query)?;
    Ok(Json(Leaderboard { variant, leaders: app.store.leaders(variant, app.store.time().now).await? }))
}
