//! A class's tournaments, added up.

use std::collections::HashMap;

use mangala_protocol::{SeasonResult, SeasonRow};

use crate::model::ids::PupilId;

/// `tournaments` has each one's results. Pupils on the same points stay in the order given.
pub fn season_rows(pupils: &[PupilId], tournaments: &[HashMap<PupilId, SeasonResult>]) -> Vec<SeasonRow> {
    let row = |pupil: &PupilId| {
        let results: Vec<_> = tournaments.iter().map(|results| results.get(pupil).copied()).collect();
        let points = results.iter().flatten().map(|result| result.points).reduce(|sum, points| sum + points)?;
        Some(SeasonRow { pupil: pupil.to_string(), rank: 0, points, results })
    };
    let mut rows: Vec<SeasonRow> = pupils.iter().filter_map(row).collect();
    rows.sort_by(|a, b| b.points.total_cmp(&a.points));
    for at in 0..rows.len() {
        rows[at].rank = rows.partition_point(|row| row.points > rows[at].points) as u32 + 1;
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_add_up_and_equals_share_a_rank() {
        let pupils @ [ali, ece, can, _absent] = [(); 4].map(|()| PupilId::generate());
        let scored = |points| SeasonResult { rank: None, points };
        let autumn = [(ali, scored(1.0)), (ece, scored(2.5)), (can, scored(0.0))].into();
        let spring = [(ali, scored(1.5)), (PupilId::generate(), scored(3.0))].into();
        let rows = season_rows(&pupils, &[autumn, spring]);
        let table: Vec<_> = rows.iter().map(|row| (row.pupil.parse().unwrap(), row.rank, row.points)).collect();
        assert_eq!(table, [(ali, 1, 2.5), (ece, 1, 2.5), (can, 3, 0.0)]);
        assert_eq!(rows[1].results, [Some(scored(2.5)), None]);
    }
}
