//! One board as SVG, with seat 0 at the bottom. Its colours are in `guide/guide.css`.

use mangala_engine::{Hole, Pit, Position, Seat, Sowing};

use crate::language::Texts;

/// The gradients that every board on a page refers to.
pub const GRADIENTS: &str = concat!(
    r##"<svg class="guide-gradients" aria-hidden="true"><linearGradient id="hollow" x2="0.25" y2="1">"##,
    r##"<stop stop-color="#140600" stop-opacity=".85"/><stop offset=".45" stop-color="#241003" stop-opacity=".5"/>"##,
    r##"<stop offset="1" stop-color="#2a1002" stop-opacity=".25"/></linearGradient></svg>"##,
);

const WIDTH: f32 = 340.0;
const HEIGHT: f32 = 156.0;
const PIT_SPACING: f32 = 40.0;
/// A count moves aside for its badge, so that the two stand together over their pit.
const BADGE_SHIFT: f32 = 9.0;
const COLOURS: usize = 5;
/// The angle between one stone and the next, in radians. It spreads any number of them evenly.
const GOLDEN_ANGLE: f32 = 2.4;

#[derive(Clone, Copy)]
pub enum Marks {
    None,
    /// Where a move that is about to be played will sow.
    Next(Sowing),
    /// What the move just played won.
    Last(Sowing),
}

pub fn board(position: &Position, marks: Marks, texts: &Texts) -> String {
    let shapes = Seat::BOTH.into_iter().flat_map(|seat| {
        Pit::ALL.map(|pit| Hole::pit(seat, pit)).into_iter().chain([Hole::store(seat)]).map(HoleShape::of)
    });
    let (mut bowls, mut badges, mut stones) = (String::new(), String::new(), [const { String::new() }; COLOURS]);
    for shape in shapes {
        let count = position.stones(shape.hole);
        bowls += &shape.bowl_and_labels(count, marks);
        badges.extend(marks.added(shape.hole).map(|added| shape.badge(added)));
        for stone in 0..count {
            stones[(shape.hole.index() * 2 + usize::from(stone)) % COLOURS] += &shape.stone(stone, count);
        }
    }
    // A stone is a line of no length with round ends, so that all those of a colour are one short path.
    let all = stones.concat();
    let colours: String = stones.iter().map(|dots| format!(r#"<path d="{dots}"/>"#)).collect();
    format!(
        r#"<svg class="guide-diagram" viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{}"><g aria-hidden="true">{bowls}<path class="guide-shade" d="{all}"/><g class="guide-stones">{colours}</g><path class="guide-shine" d="{all}"/>{badges}</g></svg>"#,
        description(position, texts)
    )
}

fn description(position: &Position, texts: &Texts) -> String {
    let [pits, theirs] = Seat::BOTH.map(|seat| position.row(seat).map(|stones| stones.to_string()).join(", "));
    let [store, their_store] = position.stores().0;
    let values =
        [("pits", &pits as _), ("store", &store as _), ("theirPits", &theirs as _), ("theirStore", &their_store as _)];
    texts.html_with("diagram.board", &values)
}

impl Marks {
    fn ring(self, hole: Hole) -> &'static str {
        match self {
            Marks::Next(sowing) if hole == Hole::pit(sowing.seat, sowing.pit) => " guide-chosen",
            Marks::Next(sowing) if hole == sowing.last => " guide-landing",
            Marks::Last(sowing) if sowing.emptied().any(|emptied| emptied == hole) => " guide-taken",
            _ => "",
        }
    }

    /// The number on a hole's badge, if it has one.
    fn added(self, hole: Hole) -> Option<usize> {
        let added = match self {
            Marks::None => 0,
            Marks::Next(sowing) if hole == Hole::pit(sowing.seat, sowing.pit) => 0,
            Marks::Next(sowing) => sowing.path().filter(|&sown| sown == hole).count(),
            Marks::Last(sowing) => {
                let captured = if hole == Hole::store(sowing.seat) { sowing.captured() } else { 0 };
                let swept = sowing.sweep.filter(|sweep| hole == Hole::store(sweep.to));
                usize::from(captured + swept.map_or(0, |sweep| sweep.stones))
            }
        };
        (added > 0).then_some(added)
    }
}

/// Where a hole is drawn: its middle, and half its height.
struct HoleShape {
    hole: Hole,
    x: f32,
    y: f32,
    half_height: f32,
    /// 1 for the near seat and -1 for the far one, whose half is the same turned about the middle.
    side: f32,
}

impl HoleShape {
    fn of(hole: Hole) -> HoleShape {
        let side = if hole.owner() == Seat::Zero { 1.0 } else { -1.0 };
        let (right, down, half_height) = match hole.as_pit() {
            Some(pit) => ((f32::from(pit.number()) - 3.5) * PIT_SPACING, 41.0, 21.0),
            None => (3.55 * PIT_SPACING, -11.0, 51.0),
        };
        HoleShape { hole, x: WIDTH / 2.0 + side * right, y: HEIGHT / 2.0 + side * down, half_height, side }
    }

    fn bowl_and_labels(&self, count: u8, marks: Marks) -> String {
        let HoleShape { hole, x, y, half_height, side } = *self;
        let ring = marks.ring(hole);
        let (left, top, height) = (x - 18.0, y - half_height, 2.0 * half_height);
        let bowl =
            format!(r#"<rect class="guide-bowl{ring}" x="{left}" y="{top}" width="36" height="{height}" rx="18"/>"#);
        let text = |class: &str, x: f32, down: f32, number: u8| {
            format!(r#"<text class="{class}" x="{x}" y="{}">{number}</text>"#, y + side * down)
        };
        let Some(pit) = self.hole.as_pit() else { return bowl + &text("guide-total", x, half_height + 14.0, count) };
        let (tip, line, back) = (x + side * 25.0, y + side * 29.0, -side * 2.5);
        let arrow = format!(
            r#"<path class="guide-arrow" d="M{tip} {line}h{}m{} -2.5L{tip} {line}l{back} 2.5"/>"#,
            4.0 * back,
            -3.0 * back
        );
        let beside_badge = if marks.added(hole).is_some() { x - BADGE_SHIFT } else { x };
        bowl + &text("guide-count", beside_badge, -31.0, count) + &text("guide-number", x, 29.0, pit.number()) + &arrow
    }

    fn stone(&self, stone: u8, count: u8) -> String {
        let angle = f32::from(stone) * GOLDEN_ANGLE + self.x;
        let spread = if count == 1 { 0.0 } else { (f32::from(stone) + 0.9).sqrt() };
        // Many stones are drawn closer together, so that they fit in the hole.
        let widest = f32::from(count).sqrt();
        let (across, along) = (
            5.8_f32.min(12.0 / widest),
            (self.half_height / 21.0 * 5.8).min(9.0).min((self.half_height - 6.0) / widest),
        );
        format!("M{:.0} {:.0}h0", self.x + spread * across * angle.cos(), self.y + spread * along * angle.sin())
    }

    fn badge(&self, added: usize) -> String {
        // Beside a pit's count, where it hides no stone; at the end of a store.
        let (right, down) =
            if self.hole.as_pit().is_some() { (BADGE_SHIFT - 2.0, -31.0) } else { (0.0, self.half_height - 1.0) };
        let (x, y) = (self.x + right, self.y + self.side * down);
        format!(
            r#"<path class="guide-badge" d="M{} {y}h6"/><text class="guide-added" x="{x}" y="{y}">+{added}</text>"#,
            x - 3.0
        )
    }
}
