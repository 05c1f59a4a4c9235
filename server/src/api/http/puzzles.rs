//! The routes under `/api/puzzles`. Puzzles are proven in advance and say nothing of anyone's game, so all may have them.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::routing::get;
use axum::{Json, Router};
use mangala_engine::Variant;
use mangala_protocol::{ErrorCode, PuzzleList, PuzzleView, Refusal};

use crate::api::App;
use crate::api::http::Refused;
use crate::model::time::DAY;

pub fn routes() -> Router<Arc<App>> {
    Router::new().route("/{variant}", get(list)).route("/{variant}/{puzzle}", get(puzzle))
}

fn variant(name: &str) -> Result<Variant, Refusal> {
    name.parse::<Variant>().map_err(|error| Refusal::new(ErrorCode::BadMessage, error.to_string()))
}

async fn list(State(app): State<Arc<App>>, Path(name): Path<String>) -> Result<Json<PuzzleList>, Refused> {
    Ok(Json(PuzzleList::new(variant(&name)?, (app.store.time().now / DAY).unsigned_abs())))
}

async fn puzzle(Path((name, id)): Path<(String, String)>) -> Result<Json<PuzzleView>, Refused> {
    let missing = || Refusal::new(ErrorCode::PuzzleNotFound, "there is no such puzzle; check the link");
    Ok(Json(PuzzleView::find(variant(&name)?, &id).ok_or_else(missing)?))
}
