//! The cookie in which a browser keeps its players, and their names, under `/api/device`.
//!
//! No other route reads the cookie, so it lets nobody act: it only hands the tokens back to this site's own page.

use std::sync::Arc;

use axum::extract::State;
use axum::extract::rejection::JsonRejection;
use axum::http::{HeaderMap, header};
use axum::response::{AppendHeaders, IntoResponse};
use axum::routing::post;
use axum::{Extension, Json, Router};
use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use mangala_protocol::{DeviceChange, TokenOwner, TokenQuery};

use super::{Answer, Refused, origin};
use crate::api::App;
use crate::base::limits::Address;
use crate::model::device::{COOKIE_LIFETIME, Device};
use crate::services::{Outcome, bad_message};

pub fn routes() -> Router<Arc<App>> {
    Router::new().route("/device/cookie", post(change_cookie)).route("/device/players", post(players))
}

/// `Json` insists on its content type, which another site's page can't send without a consent that is never given.
fn parse_body<T>(body: Result<Json<T>, JsonRejection>) -> Outcome<T> {
    body.map(|Json(parsed)| parsed).map_err(|rejection| bad_message(rejection.body_text()))
}

async fn change_cookie(
    State(app): State<Arc<App>>,
    headers: HeaderMap,
    body: Result<Json<DeviceChange>, JsonRejection>,
) -> Result<impl IntoResponse, Refused> {
    let public_url = app.services.node.config.public_url.as_deref();
    origin::require_own_origin(&headers, public_url)?;
    let jar = Jar::new(&headers, public_url);
    let change = parse_body(body)?;
    // A read that set the cookie again could undo a change that another tab has made meanwhile.
    let is_read = change == DeviceChange::default();
    let device = jar.read().apply(change)?;
    let written = jar.write(&device).filter(|_| !is_read);
    let cookies: Vec<_> = written.map(|cookie| (header::SET_COOKIE, cookie.to_string())).collect();
    Ok((AppendHeaders(cookies), Json(device.view())))
}

async fn players(
    State(app): State<Arc<App>>,
    Extension(address): Extension<Address>,
    body: Result<Json<Vec<TokenQuery>>, JsonRejection>,
) -> Answer<Vec<TokenOwner>> {
    Ok(Json(app.services.players.owners_of(address, parse_body(body)?).await?))
}

/// This site's two cookies in one request: the players, and the choice to forget them, which must outlive them.
struct Jar<'a> {
    headers: &'a HeaderMap,
    is_secure: bool,
    players: String,
    forget: String,
}

impl<'a> Jar<'a> {
    /// A browser shares a host's cookies among its ports, so the port is in the name.
    fn new(headers: &'a HeaderMap, public_url: Option<&str>) -> Jar<'a> {
        let is_secure = origin::is_https(headers, public_url);
        let prefix = if is_secure { "__Secure-" } else { "" };
        let port = origin::port(headers).map(|port| format!("-{port}")).unwrap_or_default();
        let players = format!("{prefix}mangala{port}");
        Jar { headers, is_secure, forget: format!("{players}-forget"), players }
    }

    fn read(&self) -> Device {
        Device::from_cookie(&self.get(&self.players).unwrap_or_default(), self.get(&self.forget).is_some())
    }

    fn write(&self, device: &Device) -> impl Iterator<Item = Cookie<'_>> {
        let lifetime = Some(Duration::milliseconds(COOKIE_LIFETIME));
        let players = self.set(&self.players, device.to_cookie(), lifetime.filter(|_| !device.forget));
        players.into_iter().chain(self.set(&self.forget, device.forget.then(|| "1".into()), lifetime))
    }

    /// Another program's cookie on the same host may be anything, even bytes that aren't text.
    fn get(&self, name: &str) -> Option<String> {
        let lines = self.headers.get_all(header::COOKIE).iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
        let mut cookies = lines.flat_map(Cookie::split_parse).flatten();
        cookies.find(|cookie| cookie.name() == name).map(|cookie| cookie.value().to_owned())
    }

    /// Without a `Path`, a browser keeps a cookie for the request's own folder. That is right under any prefix, though
    /// the server never sees one, and keeps the tokens out of every other request.
    fn set<'n>(&self, name: &'n str, value: Option<String>, lifetime: Option<Duration>) -> Option<Cookie<'n>> {
        let (value, lifetime) = match value {
            Some(value) => (value, lifetime),
            None => self.get(name).map(|_| (String::new(), Some(Duration::ZERO)))?,
        };
        let mut cookie = Cookie::build((name, value)).http_only(true).same_site(SameSite::Strict).build();
        cookie.set_secure(self.is_secure);
        cookie.set_max_age(lifetime);
        Some(cookie)
    }
}
