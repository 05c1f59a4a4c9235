//! The pages and their files, for any request that matches no other route.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

use crate::api::App;

/// Browsers follow at least 16 redirects.
const MAX_TRIES: u8 = 15;

pub async fn respond(State(app): State<Arc<App>>, request: Request) -> Response {
    let request = request.into_parts().0;
    let response = app.site.respond(&request).map(Body::from);
    let elsewhere = app.services.node.cluster.may_have_other_nodes() && response.status() == StatusCode::NOT_FOUND;
    elsewhere.then(|| try_another_node(&request.uri)).flatten().unwrap_or(response)
}

/// During a rolling upgrade a page asks for its own release's files, which only some nodes have. Asking again takes it
/// to the next node, with no help from the proxy.
fn try_another_node(uri: &Uri) -> Option<Response> {
    let tries = match uri.query() {
        Some(query) => query.strip_prefix("try=")?.parse().ok()?,
        None => 0,
    };
    (uri.path().starts_with("/a/") && tries < MAX_TRIES).then(|| {
        let headers = [(header::LOCATION, format!("?try={}", tries + 1)), (header::CACHE_CONTROL, "no-store".into())];
        (StatusCode::TEMPORARY_REDIRECT, headers).into_response()
    })
}
