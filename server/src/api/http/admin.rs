//! The host's page, under `/api/admin`. The key comes in a header: no log shows that, and no other site can make a
//! browser send it.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, header};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use mangala_protocol::{AdminKey, AdminPlayer, AdminView, DesktopView, Operator, SavedBackup};

use super::Answer;
use super::origin::is_local;
use crate::api::App;
use crate::base::limits::Address;
use crate::services::admin::Host;
use crate::services::{Outcome, bad_message};

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/admin", get(view))
        .route("/admin/actions", post(act))
        .route("/admin/desktop", get(desktop))
        .route("/admin/desktop/backup", post(back_up))
        .route("/admin/desktop/operator", post(name_operator))
        .route("/admin/desktop/stop", post(stop))
        .route("/admin/key", post(replace_key))
        .route("/admin/players/{player}", get(player))
}

async fn host<'a>(app: &'a App, Extension(address): Extension<Address>, headers: &HeaderMap) -> Outcome<Host<'a>> {
    let key = headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.strip_prefix("Bearer "));
    app.services.admin.sign_in(address, key.unwrap_or_default().to_owned().into()).await
}

async fn view(State(app): State<Arc<App>>, from: Extension<Address>, headers: HeaderMap) -> Answer<AdminView> {
    Ok(Json(host(&app, from, &headers).await?.view().await?))
}

async fn act(
    State(app): State<Arc<App>>,
    from: Extension<Address>,
    headers: HeaderMap,
    body: Bytes,
) -> Answer<AdminView> {
    let host = host(&app, from, &headers).await?;
    Ok(Json(host.act(serde_json::from_slice(&body).map_err(bad_message)?).await?))
}

async fn replace_key(State(app): State<Arc<App>>, from: Extension<Address>, headers: HeaderMap) -> Answer<AdminKey> {
    Ok(Json(AdminKey { key: host(&app, from, &headers).await?.replace_key().await? }))
}

async fn player(
    State(app): State<Arc<App>>,
    from: Extension<Address>,
    headers: HeaderMap,
    Path(id): Path<String>,
) -> Answer<AdminPlayer> {
    Ok(Json(host(&app, from, &headers).await?.player(&id).await?))
}

async fn desktop(State(app): State<Arc<App>>, from: Extension<Address>, headers: HeaderMap) -> Answer<DesktopView> {
    Ok(Json(app.services.desktop.view(&host(&app, from, &headers).await?, is_local(*from, &headers))?))
}

async fn name_operator(
    State(app): State<Arc<App>>,
    from: Extension<Address>,
    headers: HeaderMap,
    body: Bytes,
) -> Answer<Operator> {
    let host = host(&app, from, &headers).await?;
    let saved = app.services.desktop.name_operator(&host, serde_json::from_slice(&body).map_err(bad_message)?).await?;
    app.site.set_notice_values(app.services.node.notice.values());
    Ok(Json(saved))
}

async fn back_up(State(app): State<Arc<App>>, from: Extension<Address>, headers: HeaderMap) -> Answer<SavedBackup> {
    Ok(Json(app.services.desktop.back_up(&host(&app, from, &headers).await?, is_local(*from, &headers)).await?))
}

async fn stop(State(app): State<Arc<App>>, from: Extension<Address>, headers: HeaderMap) -> Answer<()> {
    Ok(Json(app.services.desktop.stop(&host(&app, from, &headers).await?, is_local(*from, &headers))?))
}
