//! Addresses, caching, compression and headers.

use std::io::Read;

use mangala_engine::Variant;
use mangala_static::Site;

use crate::support::{Response, ask, between, get, languages, page, text, web};

fn header<'a>(response: &'a Response, name: &str) -> &'a str {
    response.headers().get(name).map_or("", |value| value.to_str().unwrap())
}

fn main_script() -> String {
    format!("/{}", between(&page("/"), "<script type=\"module\" src=\"", "\"")[0])
}

/// An address for each route in the table that the client's router is given.
fn app_pages() -> Vec<String> {
    let routes: Vec<(String, String, Vec<String>)> =
        serde_json::from_str(between(&page("/"), "id=\"routes\">", "</script>")[0]).unwrap();
    let pages: Vec<_> = routes.iter().map(|(pattern, ..)| format!("/{}", pattern.replace('*', "abc"))).collect();
    assert!(pages.contains(&"/t/abc/r/abc".into()), "{pages:?}");
    pages
}

fn every_page() -> Vec<String> {
    let guides =
        languages().into_iter().flat_map(|language| Variant::ALL.map(|variant| format!("/guide/{language}/{variant}")));
    let others = ["/guide/en/teachers", "/guide/tr/teachers", "/no/such/page"];
    app_pages().into_iter().chain(others.map(String::from)).chain(guides).collect()
}

/// Follows a relative link as a browser does. It must not climb out of the site, which may be under a prefix.
fn follow(from: &str, link: &str) -> String {
    assert!(!link.starts_with('/') && !link.contains(':'), "{link} on {from} is not relative");
    let mut path: Vec<_> = from[1..].split('/').collect();
    path.pop();
    for segment in link.split('/').filter(|&segment| segment != ".") {
        if segment == ".." {
            path.pop().unwrap_or_else(|| panic!("{link} on {from} leaves the site"));
        } else {
            path.push(segment);
        }
    }
    format!("/{}", path.join("/"))
}

#[test]
fn every_link_on_every_page_is_relative_and_leads_somewhere() {
    let site = Site::new(None);
    for path in every_page() {
        let html = text(&ask(&site, "GET", &path, &[]));
        let mut links = [between(&html, " href=\"", "\""), between(&html, " src=\"", "\"")].concat();
        let base = if html.contains("<base ") { follow(&path, links.remove(0)) } else { path.clone() };
        for link in links.into_iter().filter(|link| !link.starts_with('#')) {
            assert_eq!(ask(&site, "GET", &follow(&base, link), &[]).status(), 200, "{link} on {path}");
        }
    }
}

#[test]
fn pages_are_filled_in_and_have_a_strict_policy() {
    for path in every_page() {
        let response = get(&path, &[]);
        let (html, policy) = (text(&response), header(&response, "content-security-policy"));
        assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"));
        assert_eq!(header(&response, "x-content-type-options"), "nosniff");
        assert_eq!(header(&response, "referrer-policy"), "same-origin");
        assert_eq!(header(&response, "vary"), "Accept-Encoding, Accept-Language");
        for unwanted in ["{{", "\"meta.", ">meta.", "<style", " style=", "<script>"] {
            assert!(!html.contains(unwanted), "{path} has {unwanted}");
        }
    }
}

#[test]
fn an_invitation_is_in_the_language_of_the_link_or_else_the_browser() {
    let (english, turkish) = ("You’re invited to a game of Mangala", "Mangala oynamaya davetlisin");
    for (query, accepted, title) in [
        ("", "", english),
        ("", "tr-TR,tr;q=0.9,en;q=0.8", turkish),
        ("", "xx, en;q=0.2, TR;q=0.5", turkish),
        ("", "tr;q=0", english),
        ("?lang=tr", "en", turkish),
        ("?a=b&lang=en", "tr", english),
        ("?lang=%22%3E", "tr", turkish),
    ] {
        let html = text(&get(&format!("/r/abc{query}"), &[("accept-language", accepted)]));
        assert_eq!(between(&html, "og:title\" content=\"", "\""), [title], "{query} {accepted}");
        assert!(html.contains("noindex"));
    }
}

#[test]
fn the_page_preloads_what_its_modules_import() {
    let html = page("/r/abc");
    let preloads = between(&html, "modulepreload\" href=\"", "\"");
    // The shell imports the settings, which import the storage.
    assert!(preloads.iter().any(|module| module.ends_with("/js/storage.js")), "{preloads:?}");
    assert!(!html.contains("js/learn/") && page("/learn").contains("js/learn/course.js"));
    assert!(!html.contains("css/learn.css") && page("/learn").contains("css/learn.css"));
}

#[test]
fn assets_are_immutable_and_every_encoding_holds_the_same_file() {
    let script = main_script();
    let source = decoded(&get(&script, &[]));
    let code = std::fs::read_to_string(web("js/main.js")).unwrap();
    assert!(String::from_utf8_lossy(&source).trim_end().ends_with(code.lines().last().unwrap()));
    for (accepted, encoding) in [("gzip, deflate, br", "br"), ("gzip, br;q=0", "gzip"), ("", "")] {
        let response = get(&script, &[("accept-encoding", accepted)]);
        assert_eq!(header(&response, "content-encoding"), encoding);
        assert_eq!(header(&response, "content-type"), "text/javascript; charset=utf-8");
        assert_eq!(header(&response, "vary"), "Accept-Encoding");
        assert!(header(&response, "cache-control").contains("immutable"));
        assert_eq!(decoded(&response), source);
    }
    let home = get("/", &[("accept-encoding", "gzip")]);
    assert_eq!((header(&home, "content-encoding"), decoded(&home)), ("gzip", page("/").into_bytes()));
}

fn decoded(response: &Response) -> Vec<u8> {
    let (body, mut plain) = (&response.body()[..], Vec::new());
    match header(response, "content-encoding") {
        "br" => brotli::Decompressor::new(body, 4096).read_to_end(&mut plain),
        "gzip" => flate2::read::GzDecoder::new(body).read_to_end(&mut plain),
        _ => return body.to_vec(),
    }
    .unwrap();
    plain
}

#[test]
fn lasting_addresses_are_revalidated() {
    for path in ["/", "/guide/tr/kalah", "/manifest.webmanifest", "/favicon.ico", "/icons/icon-512.png", "/robots.txt"]
    {
        let first = get(path, &[]);
        assert_eq!((first.status().as_u16(), header(&first, "cache-control")), (200, "no-cache"), "{path}");
        let again = get(path, &[("if-none-match", &format!("\"old\", W/{}", header(&first, "etag")))]);
        assert_eq!((again.status().as_u16(), again.body().len()), (304, 0), "{path}");
        assert_eq!(get(path, &[("if-none-match", "\"old\"")]).status(), 200, "{path}");
    }
    let english = get("/", &[]);
    assert_eq!(get("/", &[("accept-language", "tr"), ("if-none-match", header(&english, "etag"))]).status(), 200);
}

#[test]
fn anything_else_is_a_friendly_404_that_is_never_cached() {
    let outside = main_script().replace("js/main.js", "../Cargo.toml");
    let others = ["/r", "/r/", "/r/a/b", "/guide/xx/mangala", "/guide/en/chess", "/js/main.js", "/sitemap.xml"];
    for path in others.into_iter().chain(["/a/0000000000/js/main.js", "/icons/../index.html", &outside]) {
        let response = get(path, &[("accept-language", "tr")]);
        assert_eq!((response.status().as_u16(), header(&response, "cache-control")), (404, "no-store"), "{path}");
        assert!(text(&response).contains("Bu kuyu boş"), "{path}");
    }
}

#[test]
fn near_misses_are_redirected() {
    for (path, target) in [
        ("/guide", "/guide/tr/mangala"),
        ("/guide/", "/guide/tr/mangala"),
        ("/guide/en", "/guide/en/mangala"),
        ("/guide/kalah", "/guide/tr/kalah"),
        ("/guide/en/kalah/", "/guide/en/kalah"),
        ("/r/abc/?lang=en", "/r/abc?lang=en"),
        ("/r/abc.", "/r/abc"),
        ("/r/abc).%20?lang=en", "/r/abc?lang=en"),
        ("/t/abc/live%E2%80%9D,", "/t/abc/live"),
        ("/guide/en/kalah/)", "/guide/en/kalah"),
    ] {
        let response = get(path, &[("accept-language", "tr")]);
        assert_eq!(response.status(), 302, "{path}");
        assert_eq!(follow(path, header(&response, "location")), target);
    }
}

#[test]
fn only_get_and_head_are_allowed() {
    let site = Site::new(None);
    let (head, post) = (ask(&site, "HEAD", "/", &[]), ask(&site, "POST", "/", &[]));
    assert_eq!((head.body().len(), header(&head, "content-length")), (0, &*page("/").len().to_string()));
    assert_eq!((post.status().as_u16(), header(&post, "allow")), (405, "GET, HEAD"));
}

#[test]
fn a_public_url_gives_search_engines_a_map() {
    let root = "https://school.example/games/mangala";
    let site = Site::new(Some(format!("{root}/")));
    let read = |path: &str| text(&ask(&site, "GET", path, &[]));
    assert!(read("/robots.txt").contains(&format!("Sitemap: {root}/sitemap.xml")));
    let sitemap = read("/sitemap.xml");
    let listed = between(&sitemap, "<loc>", "</loc>");
    assert!(listed.contains(&&*format!("{root}/guide/tr/kalah-strict")));
    for url in listed {
        assert_eq!(between(&read(url.strip_prefix(root).unwrap()), "canonical\" href=\"", "\""), [url]);
    }
    assert!(read("/guide/en/kalah").contains(&format!("hreflang=\"tr\" href=\"{root}/guide/tr/kalah\"")));
    for path in ["/", "/r/abc", "/r/def?lang=tr"] {
        assert_eq!(between(&read(path), "og:url\" content=\"", "\""), [format!("{root}{path}")]);
    }
    assert!(read("/r/abc").contains(&format!("og:image\" content=\"{root}/icons/icon-512.png\"")));
}
