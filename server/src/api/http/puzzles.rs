//! Puzzles, under `/api`.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::routing::get;
use axum::{Json, Router};
use mangala_protocol::{ExerciseList, ExerciseView, PuzzleList, PuzzleView};

use super::Answer;
use crate::api::App;
use crate::services::bad_message;

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/puzzles/{variant}", get(list))
        .route("/puzzles/{variant}/{puzzle}", get(puzzle))
        .route("/exercises/{variant}", get(exercises))
        .route("/exercises/{variant}/{puzzle}", get(exercise))
}

async fn list(State(app): State<Arc<App>>, Path(variant): Path<String>) -> Answer<PuzzleList> {
    Ok(Json(app.services.coach.puzzles(variant.parse().map_err(bad_message)?)))
}

async fn puzzle(State(app): State<Arc<App>>, Path((variant, id)): Path<(String, String)>) -> Answer<PuzzleView> {
    Ok(Json(app.services.coach.puzzle(variant.parse().map_err(bad_message)?, &id)?))
}

async fn exercises(State(app): State<Arc<App>>, Path(variant): Path<String>) -> Answer<ExerciseList> {
    Ok(Json(app.services.coach.exercises(variant.parse().map_err(bad_message)?)))
}

async fn exercise(State(app): State<Arc<App>>, Path((variant, id)): Path<(String, String)>) -> Answer<ExerciseView> {
    Ok(Json(app.services.coach.exercise(variant.parse().map_err(bad_message)?, &id)?))
}
