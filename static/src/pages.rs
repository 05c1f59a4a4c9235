//! The pages that the server writes, from the templates in `web/`.

use std::collections::HashMap;

use crate::files::Files;
use crate::guide::{self, Guide, Topic};
use crate::html::{escape, fill};
use crate::imports;
use crate::language::{self, Texts};
use crate::reply::Document;
use crate::routes::{self, AppRoute, base};

/// Writes pages in one language.
pub struct PageWriter<'a> {
    pub files: &'a Files,
    pub public_url: Option<&'a str>,
    pub notice_values: HashMap<&'static str, String>,
    pub language: &'a str,
    pub texts: Texts,
}

/// A page's title, description and address. The texts are HTML already.
struct PageMeta<'a> {
    path: &'a str,
    title: String,
    description: String,
    public: bool,
}

impl PageWriter<'_> {
    pub fn app(&self, route: &AppRoute) -> Option<String> {
        let template = self.files.text("index.html")?;
        let meta = self.meta(route.name, route.pattern, route.public);
        let named = template.split("{{assets}}/").skip(1).filter_map(|rest| rest.split('"').next());
        let page_module = format!("js/{}", route.module);
        let entries = named.filter(|path| path.ends_with(".js")).chain([page_module.as_str()]);
        let folder = self.files.folder();
        let styles: String = route
            .styles
            .iter()
            .map(|name| format!("<link rel=\"stylesheet\" href=\"{folder}/css/{name}.css\">\n"))
            .collect();
        let preloads: String = imports::with_static_imports(self.files, entries)
            .iter()
            .filter(|module| !template.contains(&format!("/{module}\"")))
            .map(|module| format!("<link rel=\"modulepreload\" href=\"{folder}/{module}\">\n"))
            .collect();
        let head = format!("{styles}<link rel=\"manifest\" href=\"manifest.webmanifest\">\n{preloads}");
        Some(self.fill(&template, &meta, &head))
    }

    pub fn guide(&self, topic: Topic) -> Option<String> {
        let path = guide::path(self.language, topic);
        let languages = language::all(self.files);
        let link = |href: String, attributes: String, current: bool, label: String| {
            let current = if current { r#" aria-current="page""# } else { "" };
            format!(r#"<a href="{}{href}"{attributes}{current}>{label}</a>"#, base(&path))
        };
        let to_topic = |other: Topic| {
            let name = self.texts.html(&format!("guide.name.{}", other.name()));
            link(guide::path(self.language, other), String::new(), other == topic, name)
        };
        let to_language = |other: &String| {
            let attributes = format!(r#" class="ui-nav-item" lang="{other}" hreflang="{other}""#);
            let name = Texts::load(self.files, other).html("site.language");
            link(guide::path(other, topic), attributes, other == self.language, name)
        };
        let article = Guide { files: self.files, texts: &self.texts, language: self.language, topic }.article()?;
        let template = fill(&self.files.text("guide/page.html")?, |name| match name {
            "article" => Some(article.clone()),
            "topic-links" => Some(Topic::all().map(to_topic).collect()),
            "language-links" => Some(languages.iter().map(to_language).collect()),
            _ => None,
        });
        let alternate = |other: &String| {
            let (root, path) = (escape(self.public_url?), guide::path(other, topic));
            Some(format!("<link rel=\"alternate\" hreflang=\"{other}\" href=\"{root}/{path}\">\n"))
        };
        let alternates: String = languages.iter().filter_map(alternate).collect();
        Some(self.fill(&template, &self.meta(topic.name(), &path, true), &alternates))
    }

    pub fn not_found(&self, path: &str) -> Option<String> {
        Some(self.fill(&self.files.text("not-found.html")?, &self.meta("missing", path, false), ""))
    }

    fn meta<'a>(&self, name: &str, path: &'a str, public: bool) -> PageMeta<'a> {
        let text = |part| self.texts.html(&format!("meta.{name}.{part}"));
        PageMeta { path, title: text("title"), description: text("description"), public }
    }

    fn fill(&self, template: &str, meta: &PageMeta, more_head: &str) -> String {
        fill(template, |name| match name {
            "base" => Some(base(meta.path)),
            "assets" => Some(self.files.folder()),
            "lang" => Some(self.language.into()),
            "languages" => Some(language::all(self.files).join(" ")),
            "routes" => Some(routes::as_json()),
            "title" => Some(meta.title.clone()),
            "head" => Some(self.head(meta) + more_head),
            // A value that the host has not given falls back on the text with its key.
            key => match key.strip_prefix("notice.").and_then(|name| self.notice_values.get(name)) {
                Some(value) => Some(escape(value)),
                None => key.contains('.').then(|| self.texts.html(key)),
            },
        })
    }

    fn head(&self, PageMeta { path, title, description, public }: &PageMeta) -> String {
        let mut tags = vec![
            format!(r#"<meta name="description" content="{description}">"#),
            r#"<meta property="og:type" content="website">"#.into(),
            r#"<meta property="og:site_name" content="Mangala">"#.into(),
            format!(r#"<meta property="og:title" content="{title}">"#),
            format!(r#"<meta property="og:description" content="{description}">"#),
        ];
        if !public {
            tags.push(r#"<meta name="robots" content="noindex">"#.into());
        }
        // These must be absolute, and a request's Host can't be trusted to say where we are.
        if let Some(root) = self.public_url.map(escape) {
            tags.push(format!(r#"<meta property="og:image" content="{root}/icons/icon-512.png">"#));
            tags.extend(public.then(|| format!(r#"<link rel="canonical" href="{root}/{path}">"#)));
        }
        tags.join("\n") + "\n"
    }
}

/// Adds the page's own address, which WhatsApp needs for a link's preview.
pub fn with_address(page: &Document, root: &str, uri: &http::Uri) -> Document {
    let address = escape(&format!("{root}{}", uri.path_and_query().map_or("/", |rest| rest.as_str())));
    Document::html(page.text().replacen(
        "</head>",
        &format!("<meta property=\"og:url\" content=\"{address}\">\n</head>"),
        1,
    ))
}
