//! The positions of `guide/examples.json`, which every language shares, as figures.

use std::collections::HashMap;

use mangala_engine::{Pit, Position, Seat, Variant};
use serde::Deserialize;

use super::diagram::{self, Marks};
use crate::language::Texts;

#[derive(Deserialize)]
struct Example {
    position: String,
    /// Pits, each played by whoever is to move.
    play: Vec<Pit>,
}

pub struct Examples(serde_json::Result<HashMap<String, Example>>);

impl Examples {
    pub fn parse(json: &str) -> Examples {
        Examples(serde_json::from_str(json))
    }

    /// A board for each ply of the example, and one for the outcome.
    pub fn figure(&self, name: &str, variant: Variant, caption: &str, texts: &Texts) -> Result<String, String> {
        let example = self.0.as_ref().map_err(ToString::to_string)?.get(name).ok_or("no such example")?;
        let mut position = Position::parse(variant, &example.position).map_err(|error| error.to_string())?;
        // A guide is two folders below the site's root.
        let (start, label) = (position.to_string(), texts.html("diagram.analyse"));
        let link = format!(
            r#"<p class="guide-explore"><a href="../../analysis/{variant}/{start}" rel="nofollow">{label}</a></p>"#
        );
        let frame = |label: String, position: &Position, marks: Marks| {
            format!("<div>{label}{}</div>", diagram::board(position, marks, texts))
        };
        let (mut frames, mut outcome) = (String::new(), (String::new(), Marks::None));
        for &pit in &example.play {
            let before = position;
            let sowing = position.play(pit).map_err(|error| error.to_string())?;
            let key = if sowing.seat == Seat::Zero { "diagram.you-play" } else { "diagram.they-play" };
            frames +=
                &frame(format!("<p>{}</p>", texts.html_with(key, &[("pit", &pit)])), &before, Marks::Next(sowing));
            outcome = (format!("<p>{}</p>", texts.html("diagram.after")), Marks::Last(sowing));
        }
        frames += &frame(outcome.0, &position, outcome.1);
        Ok(format!(
            r#"<figure id="board-{name}"><div class="guide-frames">{frames}</div>{link}<figcaption>{caption}</figcaption></figure>"#
        ))
    }
}
