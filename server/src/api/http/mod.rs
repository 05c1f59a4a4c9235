//! HTTP: serving one connection, and the table of routes.

mod admin;
mod class_list;
mod device;
mod games;
mod origin;
mod players;
mod puzzles;
mod qr;
mod site;
mod upgrade;

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::rejection::QueryRejection;
use axum::extract::{DefaultBodyLimit, Query, Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use mangala_protocol::{ErrorCode, Refusal};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tower_service::Service;

use crate::api::App;
use crate::base::limits::{Activity, Address, HEADER_BYTES, MESSAGE_BYTES, TIME_FOR_HEADERS};
use crate::base::metrics::METRICS;
use crate::services::{Outcome, bad_message};

/// A connection takes no new request after this long, and is dropped after twice that, however slowly it reads.
const CONNECTION_LIFETIME: Duration = Duration::from_secs(60);
/// Past its rate of fetches an address is slowed rather than refused, so that one pupil can't lock a school out.
const FLOOD_PAUSE: Duration = Duration::from_secs(1);
const TIME_TO_REFUSE: Duration = Duration::from_millis(100);

pub fn router(app: Arc<App>) -> Router {
    let api = Router::new()
        .route("/class-list", post(class_list::read))
        .route("/qr", post(qr::encode))
        .merge(admin::routes())
        .merge(device::routes())
        .merge(games::routes())
        .merge(players::routes())
        .merge(puzzles::routes());
    Router::new()
        .route("/ws", get(upgrade::websocket))
        .nest("/api", api)
        .route_layer(from_fn_with_state(app.clone(), limit_requests))
        .route("/healthz", get(health))
        .fallback(site::respond)
        .layer(DefaultBodyLimit::max(MESSAGE_BYTES))
        .with_state(app)
}

pub async fn serve(app: Arc<App>, router: Router, tcp: TcpStream, from: IpAddr) {
    let proxies = &app.services.node.config.trusted_proxy;
    // A proxy's connections carry everybody's requests, so they are not limited.
    let Ok(_permit) =
        (!origin::is_proxy(from, proxies)).then(|| app.services.node.limits.admit_connection(from.into())).transpose()
    else {
        let _ = tokio::time::timeout(TIME_TO_REFUSE, refuse_connection(tcp)).await;
        return;
    };
    let _ = tcp.set_nodelay(true);
    let service = hyper::service::service_fn(|mut request: hyper::Request<_>| {
        let address = Address::from(origin::address(from, request.headers(), proxies));
        request.extensions_mut().insert(address);
        let (flooding, mut router) =
            (app.services.node.limits.spend(address, Activity::Fetch).is_err(), router.clone());
        async move {
            if flooding {
                tokio::time::sleep(FLOOD_PAUSE).await;
            }
            router.call(request).await.inspect(|response| METRICS.responded(response.status().as_u16()))
        }
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(TIME_FOR_HEADERS)
        .max_buf_size(HEADER_BYTES)
        .serve_connection(TokioIo::new(tcp), service)
        .with_upgrades();
    tokio::pin!(connection);
    tokio::select! {
        _ = connection.as_mut() => return,
        _ = tokio::time::timeout(CONNECTION_LIFETIME, app.stopping.cancelled()) => connection.as_mut().graceful_shutdown(),
    }
    let _ = tokio::time::timeout(CONNECTION_LIFETIME, connection).await;
}

/// Closing with the request unread would reset the connection, and the client might never see the answer.
async fn refuse_connection(mut tcp: TcpStream) -> std::io::Result<u64> {
    let refusal = "HTTP/1.1 429 Too Many Requests\r\nconnection: close\r\ncontent-type: text/plain\r\n\r\n\
        too many connections from this address\n";
    tcp.write_all(refusal.as_bytes()).await?;
    tcp.shutdown().await?;
    tokio::io::copy(&mut tcp, &mut tokio::io::sink()).await
}

type Answer<T> = Result<Json<T>, Refused>;
type MaybeQuery<T> = Result<Query<T>, QueryRejection>;

/// Gives a bad query string the same form of refusal as any other bad request.
fn parse_query<T>(query: MaybeQuery<T>) -> Outcome<T> {
    query.map(|Query(parsed)| parsed).map_err(|rejection| bad_message(rejection.body_text()))
}

/// A refusal over HTTP: the same JSON as on a socket, with a status to match.
pub struct Refused(Refusal);

impl<E: Into<Refusal>> From<E> for Refused {
    fn from(refusal: E) -> Refused {
        Refused(refusal.into())
    }
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        let status = match self.0.code {
            ErrorCode::RateLimited => StatusCode::TOO_MANY_REQUESTS,
            ErrorCode::RoomNotFound
            | ErrorCode::GameNotFound
            | ErrorCode::PlayerNotFound
            | ErrorCode::PuzzleNotFound => StatusCode::NOT_FOUND,
            ErrorCode::NotAllowed => StatusCode::FORBIDDEN,
            ErrorCode::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::BAD_REQUEST,
        };
        (status, Json(self.0)).into_response()
    }
}

async fn limit_requests(
    State(app): State<Arc<App>>,
    Extension(address): Extension<Address>,
    request: Request,
    next: Next,
) -> Result<impl IntoResponse, Refused> {
    app.services.node.limits.spend(address, Activity::Request)?;
    Ok(([(header::CACHE_CONTROL, "no-store"), (header::X_CONTENT_TYPE_OPTIONS, "nosniff")], next.run(request).await))
}

async fn health(State(app): State<Arc<App>>) -> (StatusCode, &'static str) {
    if app.stopping.is_cancelled() {
        (StatusCode::SERVICE_UNAVAILABLE, "shutting down\n")
    } else if !app.services.node.store.is_up() {
        (StatusCode::SERVICE_UNAVAILABLE, "the database can't be written\n")
    } else {
        (StatusCode::OK, "ok\n")
    }
}
