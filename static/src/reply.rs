//! Responses: encodings, caching and the security headers.

use std::borrow::Cow;
use std::io::{self, Write};

use flate2::{Compression, write::GzEncoder};
use http::header::{self, HeaderName, HeaderValue};
use http::{Method, StatusCode, request::Parts};
use xxhash_rust::xxh64::xxh64;

use crate::files::{File, content_type};
use crate::negotiate::{listed, preferences};

pub type Response = http::Response<Cow<'static, [u8]>>;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
    manifest-src 'self'; base-uri 'self'; form-action 'self'; frame-ancestors 'self'; connect-src 'self'";

/// Safari 15 doesn't take the site's own socket for `'self'`, so a page's policy names it.
fn page_policy(request: &Parts) -> String {
    let hosts = ["host", "x-forwarded-host"].into_iter().filter_map(|name| request.headers.get(name)?.to_str().ok());
    let is_plain =
        |host: &&str| !host.is_empty() && host.chars().all(|c| c.is_ascii_alphanumeric() || ".-:".contains(c));
    hosts.filter(is_plain).fold(POLICY.into(), |policy, host| format!("{policy} ws://{host} wss://{host}"))
}

/// A page or other text that the server generates.
pub struct Document {
    content_type: &'static str,
    plain: Vec<u8>,
    gzip: Option<Vec<u8>>,
}

impl Document {
    /// For what is written anew for each request, where compressing would cost far more than all the rest.
    pub fn uncompressed(content_type: &'static str, text: String) -> Document {
        Document { content_type, gzip: None, plain: text.into_bytes() }
    }

    pub fn html(text: String) -> Document {
        Document { gzip: gzip(text.as_bytes()).ok(), ..Document::uncompressed("text/html; charset=utf-8", text) }
    }

    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.plain)
    }

    pub fn reply(&self, request: &Parts) -> Response {
        let mut response = match self.gzip.as_ref().filter(|_| accepts(request, "gzip")) {
            Some(gzip) => body(self.content_type, Some("gzip"), gzip.clone().into()),
            None => body(self.content_type, None, self.plain.clone().into()),
        };
        set(&mut response, header::VARY, "Accept-Encoding, Accept-Language");
        set(&mut response, header::CONTENT_SECURITY_POLICY, &page_policy(request));
        // Whoever has a room's address can enter it, so a page must not tell its address to another site.
        set(&mut response, header::REFERRER_POLICY, "same-origin");
        response
    }
}

pub fn file(request: &Parts, path: &str, file: File) -> Response {
    let (encoding, bytes) = match file.compressed {
        Some(compressed) if accepts(request, "br") => (Some("br"), compressed.brotli.into()),
        Some(compressed) if accepts(request, "gzip") => (Some("gzip"), compressed.gzip.into()),
        _ => (None, file.plain),
    };
    let mut response = body(content_type(path), encoding, bytes);
    set(&mut response, header::VARY, "Accept-Encoding");
    // A worker takes its policy from its script, and an SVG can be opened as a page. Other files don't need one.
    if path.ends_with(".svg") || path.ends_with("worker.js") {
        set(&mut response, header::CONTENT_SECURITY_POLICY, POLICY);
    }
    response
}

/// For an address whose content can never change.
pub fn immutable(mut response: Response) -> Response {
    set(&mut response, header::CACHE_CONTROL, "max-age=31536000, immutable");
    response
}

/// For an address that outlives a release: the browser asks each time, and gets 304 if its copy is current.
pub fn revalidated(request: &Parts, mut response: Response) -> Response {
    let tag = format!("\"{:016x}\"", xxh64(response.body(), 0));
    set(&mut response, header::CACHE_CONTROL, "no-cache");
    set(&mut response, header::ETAG, &tag);
    if listed(&request.headers, header::IF_NONE_MATCH).any(|held| held == "*" || held.trim_start_matches("W/") == tag) {
        *response.status_mut() = StatusCode::NOT_MODIFIED;
        *response.body_mut() = Cow::default();
    }
    response
}

/// An answer that no cache may keep: another node, or the next release, may have what this one lacks.
pub fn uncached(status: StatusCode, mut response: Response) -> Response {
    *response.status_mut() = status;
    set(&mut response, header::CACHE_CONTROL, "no-store");
    response
}

pub fn redirect(location: &str) -> Response {
    let mut response = uncached(StatusCode::FOUND, Response::default());
    set(&mut response, header::LOCATION, location);
    response
}

pub fn text(text: &'static str) -> Response {
    body("text/plain; charset=utf-8", None, text.as_bytes().into())
}

/// The last step for every response: the common header, and no body for HEAD.
pub fn finish(request: &Parts, mut response: Response) -> Response {
    set(&mut response, header::X_CONTENT_TYPE_OPTIONS, "nosniff");
    if request.method == Method::HEAD && response.status() != StatusCode::NOT_MODIFIED {
        let length = std::mem::take(response.body_mut()).len();
        set(&mut response, header::CONTENT_LENGTH, &length.to_string());
    }
    response
}

pub fn set(response: &mut Response, name: HeaderName, value: &str) {
    if let Ok(value) = HeaderValue::from_str(value) {
        response.headers_mut().insert(name, value);
    }
}

fn body(content_type: &str, encoding: Option<&str>, bytes: Cow<'static, [u8]>) -> Response {
    let mut response = Response::new(bytes);
    set(&mut response, header::CONTENT_TYPE, content_type);
    if let Some(encoding) = encoding {
        set(&mut response, header::CONTENT_ENCODING, encoding);
    }
    response
}

fn accepts(request: &Parts, encoding: &str) -> bool {
    preferences(&request.headers, header::ACCEPT_ENCODING).iter().any(|name| name.eq_ignore_ascii_case(encoding))
}

fn gzip(plain: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(plain)?;
    encoder.finish()
}

#[test]
fn the_policy_names_the_sites_own_socket_and_nothing_else_that_a_host_header_holds() {
    let added = |host| {
        let (request, ()) = http::Request::get("/").header("host", host).body(()).unwrap().into_parts();
        page_policy(&request).replace(POLICY, "")
    };
    assert_eq!(added("192.168.1.20:8080"), " ws://192.168.1.20:8080 wss://192.168.1.20:8080");
    assert_eq!(["a; script-src *", "*", ""].map(added), [""; 3]);
}
