//! The guide: Markdown from `web/guide/`, with boards drawn through the engine.

mod counting;
mod diagram;
mod example;

use mangala_engine::Variant;
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use crate::files::Files;
use crate::html::{escape, fill};
use crate::language::Texts;
use example::Examples;

/// What a page of the guide is about.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Topic {
    Rules(Variant),
    Teachers,
    /// It has the guide's form, but an address of its own.
    Privacy,
}

impl Topic {
    /// Those under `guide/`.
    pub fn all() -> impl Iterator<Item = Topic> {
        Variant::ALL.map(Topic::Rules).into_iter().chain([Topic::Teachers])
    }

    pub fn name(self) -> &'static str {
        match self {
            Topic::Rules(variant) => variant.name(),
            Topic::Teachers => "teachers",
            Topic::Privacy => "privacy",
        }
    }

    /// The rule set that the page's figures follow.
    fn variant(self) -> Variant {
        if let Topic::Rules(variant) = self { variant } else { Variant::default() }
    }
}

pub fn path(language: &str, topic: Topic) -> String {
    if topic == Topic::Privacy {
        format!("privacy?lang={language}")
    } else {
        format!("guide/{language}/{}", topic.name())
    }
}

/// One page of the guide in one language.
pub struct Guide<'a> {
    pub files: &'a Files,
    pub texts: &'a Texts,
    pub language: &'a str,
    pub topic: Topic,
}

impl Guide<'_> {
    pub fn article(&self) -> Option<String> {
        let source = self.with_parts(&self.files.text(&format!("guide/{}/{}.md", self.language, self.topic.name()))?);
        // Each line of HTML stands alone in the source, so Markdown passes it through.
        let source = fill(&source, |name| match name {
            "contents" => Some(self.contents(&source)),
            "counting" => Some(counting::table(self.topic.variant(), self.texts)),
            _ => None,
        });
        let examples = Examples::parse(&self.files.text("guide/examples.json")?);
        let mut events = parser(&source);
        let with_boards = std::iter::from_fn(|| match events.next()? {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                let (name, caption) = (info.trim_start_matches("board "), text_until(&mut events, TagEnd::CodeBlock));
                let figure = examples.figure(name, self.topic.variant(), &caption, self.texts);
                let broken = |error: String| format!(r#"<p class="guide-broken">{name}: {}</p>"#, escape(&error));
                Some(Event::Html(figure.unwrap_or_else(broken).into()))
            }
            event => Some(event),
        });
        let mut html = String::from(diagram::GRADIENTS);
        pulldown_cmark::html::push_html(&mut html, with_boards);
        Some(html)
    }

    /// Replaces each `{{part NAME}}` with that file, recursively.
    fn with_parts(&self, source: &str) -> String {
        fill(source, |name| {
            let file = format!("guide/{}/parts/{}.md", self.language, name.strip_prefix("part ")?);
            Some(self.with_parts(&self.files.text(&file)?))
        })
    }

    fn contents(&self, source: &str) -> String {
        let (mut events, mut items) = (parser(source), String::new());
        while let Some(event) = events.next() {
            if let Event::Start(Tag::Heading { level: level @ HeadingLevel::H2, id: Some(id), .. }) = event {
                let heading = text_until(&mut events, TagEnd::Heading(level));
                items += &format!(r##"<li><a href="#{id}">{heading}</a></li>"##);
            }
        }
        format!(
            r#"<nav class="guide-contents" aria-label="{}"><ol>{items}</ol></nav>"#,
            self.texts.html("guide.contents")
        )
    }
}

fn parser(source: &str) -> Parser<'_> {
    Parser::new_ext(source, Options::ENABLE_HEADING_ATTRIBUTES)
}

/// The text of the element that has just started, ready for HTML.
fn text_until(events: &mut Parser, end: TagEnd) -> String {
    let inside = events.take_while(|event| *event != Event::End(end));
    inside.filter_map(|event| if let Event::Text(text) = event { Some(escape(&text)) } else { None }).collect()
}
