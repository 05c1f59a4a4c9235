//! `robots.txt` and the sitemap.

use crate::guide::{self, Topic};
use crate::html::escape;
use crate::routes::APP_ROUTES;

/// Rooms stay open to robots, since chat apps obey this file when they preview a link; their pages say `noindex`.
pub fn robots(public_url: Option<&str>) -> String {
    let sitemap = public_url.map(|root| format!("Sitemap: {root}/sitemap.xml\n")).unwrap_or_default();
    format!("User-agent: *\nAllow: /\n{sitemap}")
}

pub fn sitemap(public_url: &str, languages: &[String]) -> String {
    let root = escape(public_url);
    let app = APP_ROUTES.iter().filter(|route| route.public).map(|route| route.pattern.to_owned());
    let paths = app.chain(languages.iter().flat_map(|language| Topic::all().map(|topic| guide::path(language, topic))));
    let urls: String = paths.map(|path| format!("<url><loc>{root}/{path}</loc></url>\n")).collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <urlset xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n{urls}</urlset>\n"
    )
}
