//! The web site, embedded: the client's files, the pages that load it, and the guide.
//!
//! Files are compressed by the build. A page is written when it is first asked for, so starting costs nothing.
//!
//! ```
//! let site = mangala_static::Site::new(None);
//! let (request, ()) = http::Request::get("/robots.txt").body(())?.into_parts();
//! assert_eq!(site.respond(&request).status(), 200);
//! # Ok::<(), http::Error>(())
//! ```

#[cfg(test)]
mod comments;
mod crawlers;
mod files;
mod guide;
mod html;
mod imports;
mod language;
mod lessons;
mod negotiate;
mod pages;
mod reply;
mod routes;
mod walk;
mod worker;

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use http::{Method, StatusCode, header, request::Parts};
use mangala_engine::Variant;

use crate::files::Files;
use crate::guide::Topic;
use crate::language::Texts;
pub use crate::lessons::lessons;
use crate::pages::PageWriter;
use crate::reply::{Document, Response};
use crate::routes::{AppRoute, base};

/// Answers every request that is not the game server's own.
pub struct Site {
    files: Files,
    public_url: Option<String>,
    notice_values: Mutex<HashMap<&'static str, String>>,
    /// The pages written so far, by page and language, so there are only ever a few dozen.
    cache: Mutex<HashMap<(Page, String), Arc<Document>>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Page {
    App(&'static AppRoute),
    Guide(Topic),
}

impl Site {
    /// `public_url` is the address of the home page, where it is known.
    ///
    /// A debug build reads the folder that `MANGALA_WEB_DIR` names, if it is set, in place of the embedded files.
    pub fn new(public_url: Option<String>) -> Site {
        let folder = std::env::var_os("MANGALA_WEB_DIR").filter(|folder| cfg!(debug_assertions) && !folder.is_empty());
        Site {
            files: folder.map_or(Files::Embedded, |folder| Files::Disk(folder.into())),
            public_url: public_url.map(|url| url.trim_end_matches('/').into()),
            notice_values: Mutex::default(),
            cache: Mutex::default(),
        }
    }

    /// Gives the privacy notice the plain text for each `{{notice.NAME}}`.
    pub fn set_notice_values(&self, values: impl IntoIterator<Item = (&'static str, String)>) {
        *lock(&self.notice_values) = values.into_iter().collect();
        lock(&self.cache).retain(|(page, _), _| *page != Page::Guide(Topic::Privacy));
    }

    pub fn respond(&self, request: &Parts) -> http::Response<Cow<'static, [u8]>> {
        let path = request.uri.path();
        let path = path.strip_prefix('/').unwrap_or(path);
        let response = match self.find(request, path) {
            None => self.not_found(request, path),
            Some(response) if matches!(request.method, Method::GET | Method::HEAD) => response,
            Some(_) => {
                let text = reply::text("This address can only be read, with GET or HEAD.\n");
                let mut response = reply::uncached(StatusCode::METHOD_NOT_ALLOWED, text);
                reply::set(&mut response, header::ALLOW, "GET, HEAD");
                response
            }
        };
        reply::finish(request, response)
    }

    fn find(&self, request: &Parts, path: &str) -> Option<Response> {
        let file = |path| Some(reply::file(request, path, self.files.get(path)?));
        let public_url = self.public_url.as_deref();
        let response = if let Some(asset) = path.strip_prefix(&(self.files.folder() + "/")) {
            if !self.files.can_change() {
                return file(asset).map(reply::immutable);
            }
            file(asset)?
        } else if let Some((page, language)) = self.page_at(request, path).filter(|_| trim_link(path) == path) {
            let document = self.cached_page(page, language)?;
            match (page, public_url) {
                (Page::App(_), Some(root)) => pages::with_address(&document, root, &request.uri).reply(request),
                _ => document.reply(request),
            }
        } else {
            match path {
                "robots.txt" => {
                    Document::uncompressed("text/plain; charset=utf-8", crawlers::robots(public_url)).reply(request)
                }
                "sitemap.xml" => Document::uncompressed(
                    "application/xml",
                    crawlers::sitemap(public_url?, &language::all(&self.files)),
                )
                .reply(request),
                // A worker's address stays the same in every release, and its scope is the folder that it is in.
                "service-worker.js" => {
                    Document::uncompressed("text/javascript; charset=utf-8", worker::script(&self.files)?)
                        .reply(request)
                }
                "favicon.ico" => file("icons/icon-192.png")?,
                // Home screens and chat apps hold on to these addresses, so they stay the same in every release.
                _ if path == "manifest.webmanifest" || path.starts_with("icons/") => file(path)?,
                _ => return self.redirect(request, path),
            }
        };
        Some(reply::revalidated(request, response))
    }

    fn page_at(&self, request: &Parts, path: &str) -> Option<(Page, String)> {
        if let Some((language, name)) = path.strip_prefix("guide/").and_then(|rest| rest.split_once('/')) {
            let language = language::all(&self.files).into_iter().find(|known| known == language)?;
            return Some((Page::Guide(Topic::all().find(|topic| topic.name() == name)?), language));
        }
        let page =
            if path == Topic::Privacy.name() { Page::Guide(Topic::Privacy) } else { Page::App(AppRoute::find(path)?) };
        Some((page, language::choose(&self.files, request)))
    }

    /// Completes the address of a guide, or drops a slash or punctuation from the end of a page's.
    fn redirect(&self, request: &Parts, path: &str) -> Option<Response> {
        let short = trim_link(path);
        let short = short.strip_suffix('/').unwrap_or(short);
        let (language, topic) = (language::choose(&self.files, request), Topic::Rules(Variant::default()));
        let candidates = match short.split('/').collect::<Vec<_>>()[..] {
            ["guide"] => vec![guide::path(&language, topic)],
            ["guide", either] => vec![guide::path(either, topic), format!("guide/{language}/{either}")],
            _ => vec![short.into()],
        };
        let page = candidates.iter().find(|page| *page != path && self.page_at(request, page).is_some())?;
        let query = request.uri.query().map(|query| format!("?{query}")).unwrap_or_default();
        Some(reply::redirect(&format!("{}{page}{query}", base(path))))
    }

    fn cached_page(&self, page: Page, language: String) -> Option<Arc<Document>> {
        let mut cache = lock(&self.cache);
        let key = (page, language);
        if self.files.can_change() || !cache.contains_key(&key) {
            let writer = self.writer(&key.1);
            let html = match page {
                Page::App(route) => writer.app(route)?,
                Page::Guide(topic) => writer.guide(topic)?,
            };
            cache.insert(key.clone(), Arc::new(Document::html(html)));
        }
        cache.get(&key).cloned()
    }

    fn not_found(&self, request: &Parts, path: &str) -> Response {
        let page = self.writer(&language::choose(&self.files, request)).not_found(path);
        let html = |page| Document::uncompressed("text/html; charset=utf-8", page).reply(request);
        let response = page.map_or_else(|| reply::text("Not found.\n"), html);
        reply::uncached(StatusCode::NOT_FOUND, response)
    }

    fn writer<'a>(&'a self, language: &'a str) -> PageWriter<'a> {
        let texts = Texts::load(&self.files, language);
        let notice_values = lock(&self.notice_values).clone();
        PageWriter { files: &self.files, public_url: self.public_url.as_deref(), notice_values, language, texts }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Drops what a link picks up from the sentence around it: punctuation, quotes and spaces, as a browser encodes them.
fn trim_link(mut path: &str) -> &str {
    const ENCODED: [&str; 8] = ["%20", "%22", "%29", "%3E", "%C2%A0", "%E2%80%99", "%E2%80%9D", "%E2%80%A6"];
    loop {
        path = path.trim_end_matches(['.', ',', ';', ':', '!', ')', ']', '\'', '*']);
        match ENCODED.iter().find_map(|ending| path.strip_suffix(ending)) {
            Some(shorter) => path = shorter,
            None => return path,
        }
    }
}
