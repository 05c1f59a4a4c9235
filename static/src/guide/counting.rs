//! The table of free turns, found by playing every count from every pit.

use mangala_engine::{BySeat, Pit, Position, Seat, Variant};

use crate::language::Texts;

/// How many holes one player sows into.
const LAP: u8 = 13;

pub fn table(variant: Variant, texts: &Texts) -> String {
    let text = |name| texts.html(&format!("guide.counting.{name}"));
    let row = |name, cell: &dyn Fn(Pit) -> String| {
        format!(r#"<tr><th scope="row">{}</th>{}</tr>"#, text(name), Pit::ALL.map(cell).concat())
    };
    let counts = |laps: u8| {
        move |pit| {
            let free = (laps * LAP + 1..=(laps + 1) * LAP).filter(|&stones| is_free_turn(variant, pit, stones));
            format!("<td>{}</td>", free.map(|stones| stones.to_string()).collect::<Vec<_>>().join(", "))
        }
    };
    let pits = row("pit", &|pit| format!(r#"<th scope="col">{pit}</th>"#));
    format!(
        "<table><caption>{}</caption>{pits}{}{}</table>",
        text("caption"),
        row("direct", &counts(0)),
        row("lap", &counts(1))
    )
}

fn is_free_turn(variant: Variant, pit: Pit, stones: u8) -> bool {
    let mut row = [1; 6];
    row[pit.index()] = stones;
    Position::new(variant, BySeat([row, [1; 6]]), BySeat([0, 0]), Seat::Zero)
        .is_ok_and(|mut position| position.play(pit).is_ok_and(|sowing| sowing.again))
}
