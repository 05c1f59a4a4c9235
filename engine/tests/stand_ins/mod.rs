//! Stand-ins for children, for tests and examples. They use only the plain rules, and share no code with the bots.

use mangala_engine::{Pit, Position, Seat, Sowing};
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

/// A child who plays for the best lead in the stores a few plies on.
#[derive(Clone, Copy, Debug)]
pub struct StandIn {
    pub plies: u8,
    /// The chance of miscounting a sowing of more than three stones, and so not seeing where it leads.
    pub miscounts: f64,
}

impl StandIn {
    /// Children who look one to four plies ahead. The further they look, the better they count.
    pub const ALL: [StandIn; 4] = [
        StandIn { plies: 1, miscounts: 0.25 },
        StandIn { plies: 2, miscounts: 0.15 },
        StandIn { plies: 3, miscounts: 0.1 },
        StandIn { plies: 4, miscounts: 0.05 },
    ];

    /// The pit that the child plays, at random among those that look equal; `None` once the game is over.
    pub fn choose(self, position: &Position, rng: &mut impl Rng) -> Option<Pit> {
        let mut moves: Vec<_> = position.successors().collect();
        moves.shuffle(rng);
        let best = moves.into_iter().max_by_key(|(sowing, after)| self.lead(position, sowing, after, self.plies, rng));
        best.map(|(sowing, _)| sowing.pit)
    }

    /// The lead that the child expects for whoever makes this sowing, which is the first of `plies`.
    fn lead(self, before: &Position, sowing: &Sowing, after: &Position, plies: u8, rng: &mut impl Rng) -> i32 {
        if sowing.stones > 3 && rng.random_bool(self.miscounts) {
            return lead_of(sowing.seat, before);
        }
        if plies == 1 || after.is_over() {
            return lead_of(sowing.seat, after) + i32::from(sowing.again);
        }
        let leads = after.successors().map(|(next, then)| self.lead(after, &next, &then, plies - 1, rng));
        let best = leads.max().expect("an unfinished game has a move");
        if sowing.again { best } else { -best }
    }
}

fn lead_of(seat: Seat, position: &Position) -> i32 {
    i32::from(position.store(seat)) - i32::from(position.store(!seat))
}
