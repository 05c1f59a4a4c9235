//! Players' pages and the leaderboard, under `/api`.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::routing::get;
use axum::{Json, Router};
use mangala_engine::Variant;
use mangala_protocol::{Leaderboard, Profile, RatedGames};
use serde::Deserialize;

use super::{Answer, MaybeQuery, parse_query};
use crate::api::App;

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

async fn profile(State(app): State<Arc<App>>, Path(id): Path<String>) -> Answer<Profile> {
    Ok(Json(app.services.players.profile(&id).await?))
}

async fn games(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
    query: MaybeQuery<Selection>,
) -> Answer<RatedGames> {
    let Selection { variant, before } = parse_query(query)?;
    Ok(Json(app.services.players.rated_games(&id, variant, before).await?))
}

async fn leaderboard(State(app): State<Arc<App>>, query: MaybeQuery<Selection>) -> Answer<Leaderboard> {
    Ok(Json(app.services.players.leaderboard(parse_query(query)?.variant).await?))
}
