use std::fmt::Debug;

use mangala_pairing::{Contender, Table, knockout, round_robin, swiss};
use rand::rngs::StdRng;

use super::{Data, Shared};

signatures! {
    knockout => fn(&[Contender], &mut StdRng) -> Vec<Table>;
    round_robin => fn(&[Contender]) -> Vec<Vec<Table>>;
    swiss => fn(&[Contender], &mut StdRng) -> Vec<Table>;
    Contender::surplus => fn(&Contender) -> i32;
    Contender::against => fn(&Contender, &Contender) -> [u32; 2];
    Table::Match => fn([u32; 2]) -> Table;
    Table::Bye => fn(u32) -> Table;
}

built_from! {
    Contender { id: u32, withdrawn: bool, half_points: u32, byes: u32, opponents: Vec<u32>, opened: Vec<bool> }
}

closed_enums! {
    Table: Match | Bye;
}

implements!([Contender]: Clone + Debug + Default + Shared);
implements!([Table]: Data + Copy + Eq);
