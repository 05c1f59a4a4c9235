use std::cmp::Ordering;
use std::mem::take;

use crate::{BadPosition, BySeat, Capture, CaptureRule, Hole, Pit, Seat, Sowing, Sweep, Variant};

/// A board under one rule set, and whose turn it is.
///
/// Valid by construction: it holds at most 48 stones, and either both rows have stones or the game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    variant: Variant,
    holes: [u8; Hole::COUNT],
    turn: Seat,
}

/// How a game that was played out ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won(Seat),
    Drawn,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("pit {0} is empty")]
pub struct EmptyPit(pub Pit);

impl Outcome {
    pub fn winner(self) -> Option<Seat> {
        match self {
            Outcome::Won(seat) => Some(seat),
            Outcome::Drawn => None,
        }
    }
}

impl Position {
    pub const MAX_STONES: u8 = 48;

    pub fn start(variant: Variant, first: Seat) -> Position {
        Position { variant, holes: [4, 4, 4, 4, 4, 4, 0, 4, 4, 4, 4, 4, 4, 0], turn: first }
    }

    /// A position from its parts. If one row is empty the game is over, and the other row is swept.
    pub fn new(variant: Variant, rows: BySeat<[u8; 6]>, stores: BySeat<u8>, turn: Seat) -> Result<Self, BadPosition> {
        let mut position = Position { variant, holes: [0; Hole::COUNT], turn };
        for seat in Seat::BOTH {
            position.row_mut(seat).copy_from_slice(&rows[seat]);
            *position.at(Hole::store(seat)) = stores[seat];
        }
        let total = position.holes.iter().copied().map(u32::from).sum();
        if total > u32::from(Self::MAX_STONES) {
            return Err(BadPosition::TooManyStones(total));
        }
        position.sweep_if_over();
        Ok(position)
    }

    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The seat to move. Once the game is over, the seat that moved last.
    pub fn turn(&self) -> Seat {
        self.turn
    }

    pub fn stones(&self, hole: Hole) -> u8 {
        self.holes[hole.index()]
    }

    /// The stones in the seat's pits 1 to 6.
    pub fn row(&self, seat: Seat) -> [u8; 6] {
        Pit::ALL.map(|pit| self.stones(Hole::pit(seat, pit)))
    }

    pub fn store(&self, seat: Seat) -> u8 {
        self.stones(Hole::store(seat))
    }

    pub fn rows(&self) -> BySeat<[u8; 6]> {
        BySeat::from_fn(|seat| self.row(seat))
    }

    pub fn stores(&self) -> BySeat<u8> {
        BySeat::from_fn(|seat| self.store(seat))
    }

    /// The pits that the mover may play; none once the game is over.
    pub fn legal(&self) -> impl DoubleEndedIterator<Item = Pit> + use<> {
        let row = self.row(self.turn);
        Pit::ALL.into_iter().filter(move |pit| row[pit.index()] > 0)
    }

    /// Each legal move's sowing, and the position after it.
    pub fn successors(&self) -> impl DoubleEndedIterator<Item = (Sowing, Position)> + use<> {
        let before = *self;
        Pit::ALL.into_iter().filter_map(move |pit| {
            let mut after = before;
            Some((after.play(pit).ok()?, after))
        })
    }

    pub fn is_over(&self) -> bool {
        self.row_is_empty(self.turn)
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.is_over().then(|| match self.store(Seat::Zero).cmp(&self.store(Seat::One)) {
            Ordering::Greater => Outcome::Won(Seat::Zero),
            Ordering::Less => Outcome::Won(Seat::One),
            Ordering::Equal => Outcome::Drawn,
        })
    }

    /// Plays one ply for the seat to move. A refused move changes nothing.
    pub fn play(&mut self, pit: Pit) -> Result<Sowing, EmptyPit> {
        let seat = self.turn;
        let stones = take(self.at(Hole::pit(seat, pit)));
        if stones == 0 {
            return Err(EmptyPit(pit));
        }
        let mut sowing = Sowing::lift(self.variant, seat, pit, stones);
        for hole in sowing.path() {
            *self.at(hole) += 1;
            sowing.last = hole;
        }
        sowing.capture = self.capture(sowing.last);
        sowing.sweep = self.sweep_if_over();
        if !self.is_over() {
            sowing.again = sowing.last == Hole::store(seat);
            self.turn = if sowing.again { seat } else { !seat };
        }
        Ok(sowing)
    }

    fn capture(&mut self, last: Hole) -> Option<Capture> {
        let facing = Hole::pit(!last.owner(), last.as_pit()?.facing());
        let (rule, across) = if last.owner() != self.turn {
            (self.variant.captures_even() && self.stones(last).is_multiple_of(2))
                .then_some((CaptureRule::Even, None))?
        } else if self.stones(last) != 1 {
            return None;
        } else if self.stones(facing) > 0 {
            (CaptureRule::Across, Some(facing))
        } else {
            self.variant.captures_alone().then_some((CaptureRule::Alone, None))?
        };
        let stones = take(self.at(last)) + across.map_or(0, |hole| take(self.at(hole)));
        *self.at(Hole::store(self.turn)) += stones;
        Some(Capture { rule, across, stones })
    }

    fn sweep_if_over(&mut self) -> Option<Sweep> {
        let ran_out = Seat::BOTH.into_iter().find(|&seat| self.row_is_empty(seat))?;
        let from = !ran_out;
        let to = if self.variant.rewards_running_out() { ran_out } else { from };
        let stones = self.row_mut(from).iter_mut().map(take).sum();
        *self.at(Hole::store(to)) += stones;
        (stones > 0).then_some(Sweep { from, to, stones })
    }

    fn row_is_empty(&self, seat: Seat) -> bool {
        self.row(seat) == [0; 6]
    }

    fn row_mut(&mut self, seat: Seat) -> &mut [u8] {
        &mut self.holes[Hole::pit(seat, Pit::ALL[0]).index()..Hole::store(seat).index()]
    }

    fn at(&mut self, hole: Hole) -> &mut u8 {
        &mut self.holes[hole.index()]
    }
}
