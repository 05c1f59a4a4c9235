//! Who plays whom in a tournament's next round. `docs/players/teachers.md` states the rules.

mod knockout;
mod matching;
mod round_robin;
mod swiss;

pub use knockout::knockout;
pub use round_robin::round_robin;
pub use swiss::{swiss, swiss_between_schools};

/// An entrant, with their results so far.
#[derive(Clone, Debug, Default)]
pub struct Contender {
    pub id: u32,
    pub withdrawn: bool,
    pub half_points: u32,
    pub byes: u32,
    /// The opponent of each match, so an id may be here twice.
    pub opponents: Vec<u32>,
    /// For each match that was played, in order, whether they had the first move.
    pub opened: Vec<bool>,
}

/// One pairing of a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Table {
    /// The first of the two has the first move.
    Match([u32; 2]),
    Bye(u32),
}

impl Contender {
    /// How many more matches they have opened than their opponents have.
    pub fn surplus(&self) -> i32 {
        self.opened.iter().map(|&opened| if opened { 1 } else { -1 }).sum()
    }

    /// Orders the two for a match. The first move goes to whoever has had it less often, else less recently, else to
    /// `self`.
    pub fn against(&self, other: &Contender) -> [u32; 2] {
        let latest_first = |who: &Contender| who.opened.iter().rev().copied().collect::<Vec<_>>();
        let first_move_history = |who: &Contender| (who.surplus(), latest_first(who));
        if first_move_history(self) <= first_move_history(other) { [self.id, other.id] } else { [other.id, self.id] }
    }
}
