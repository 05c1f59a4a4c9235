//! The opening book: the solver's bounds on each pit of the first positions. The `book` example writes it.
//!
//! A line is a position, then `PIT=LEAST..MOST` for each legal pit, in margins.

use crate::{Pit, Position, Variant};

fn text(variant: Variant) -> &'static str {
    match variant {
        Variant::Mangala => include_str!("../data/mangala.book"),
        Variant::Kalah => include_str!("../data/kalah.book"),
        Variant::KalahStrict => include_str!("../data/kalah-strict.book"),
    }
}

/// Returns each legal pit with its least and greatest possible margin, or nothing if the position is not in the book.
pub(crate) fn bounds(position: &Position) -> impl Iterator<Item = (Pit, i8, i8)> {
    let heading = format!("{position} ");
    let line = text(position.variant()).lines().find_map(|line| line.strip_prefix(&heading));
    line.into_iter().flat_map(str::split_whitespace).filter_map(|entry| {
        let (pit, bounds) = entry.split_once('=')?;
        let (least, most) = bounds.split_once("..")?;
        Some((Pit::new(pit.parse().ok()?).ok()?, least.parse().ok()?, most.parse().ok()?))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(position: &Position) -> Option<i8> {
        bounds(position).map(|(_, least, _)| least).max()
    }

    #[test]
    fn the_guide_has_the_values_of_mangalas_first_moves() {
        let start = Position::start(Variant::Mangala, crate::Seat::Zero);
        assert!(bounds(&start).map(|(_, least, most)| (least, most)).eq([-8, -8, -8, -2, 0, -2].map(|v| (v, v))));
    }

    #[test]
    fn every_line_is_complete_and_agrees_with_those_it_leads_to() {
        for variant in Variant::ALL {
            let mut links = 0;
            for line in text(variant).lines() {
                let position = Position::parse(variant, line.split(' ').next().unwrap()).unwrap();
                assert!(bounds(&position).map(|(pit, ..)| pit).eq(position.legal()), "{line}");
                assert_eq!(bounds(&position).map(|(.., most)| most).max(), value(&position), "{line}");
                for ((sowing, after), (_, least, most)) in position.successors().zip(bounds(&position)) {
                    if let Some(next) = value(&after) {
                        assert!((least..=most).contains(&if sowing.again { next } else { -next }), "{line}");
                        links += 1;
                    }
                }
            }
            assert!(links >= 20, "{variant} has {links} links");
        }
    }
}
