use mangala_protocol::{NewEntrant, SchoolRules};

use super::*;

fn between_schools(format: Format, details: &[(&str, &str)]) -> Hall {
    let entrant = |&(school, category): &(&str, &str)| NewEntrant {
        name: "Ayşe".into(),
        school: Some(school.into()),
        category: Some(category.into()),
    };
    let mut hall = Hall::new(format, 0);
    hall.make(Enrol { entrants: details.iter().map(entrant).collect(), batch: "a".into() });
    hall
}

#[test]
fn categories_and_schools_have_standings_of_their_own() {
    let details =
        [("Gazi", "Minik"), ("Işık", "MİNİK"), ("GAZİ", "Yıldız"), ("IŞIK", "Yıldız"), ("Gazi", " "), ("", "Minik")];
    let mut hall = between_schools(Format::Swiss, &details);
    hall.make(SetSchoolRules { rules: SchoolRules { counted: 2, keep_apart: false } });
    hall.replay(
        true,
        &[(2, Some(1), played(3.0, 0.0)), (3, Some(6), played(2.0, 0.0)), (4, Some(5), played(1.5, 1.5))],
    );
    let view = hall.view();
    let rows: Vec<_> = view.entrants.iter().map(|it| (it.entrant, it.category.as_deref(), it.category_rank)).collect();
    let [minik, yildiz] = ["Minik", "Yıldız"].map(Some);
    let ranks = [(2, minik, Some(1)), (3, yildiz, Some(1)), (4, yildiz, Some(2)), (5, None, None)];
    assert_eq!(rows, [&ranks[..], &[(1, minik, Some(2)), (6, minik, Some(2))]].concat());
    let schools: Vec<_> =
        view.schools.iter().map(|it| (it.category.as_deref(), it.rank, &*it.school, it.points, it.counted)).collect();
    let overall = [(None, 1, "Işık", 1.5, 2), (None, 2, "Gazi", 1.5, 2)];
    let young = [(minik, 1, "Işık", 1.0, 1), (minik, 2, "Gazi", 0.0, 1)];
    assert_eq!(schools, [overall, young, [(yildiz, 1, "Gazi", 1.0, 1), (yildiz, 2, "Işık", 0.5, 1)]].concat());
}

#[test]
fn a_school_is_shown_only_to_its_entrant_and_the_organiser() {
    let mut hall = between_schools(Format::Knockout, &[("Gazi", "Minik"); 2]);
    hall.start();
    let shown = |view: TournamentView| view.entrants.iter().map(|row| row.school.is_some()).collect::<Vec<_>>();
    let views = [hall.views().whole(Viewer::Organiser), hall.view(), hall.views().brief(Some(2), Viewer::Anyone)];
    assert_eq!(views.map(shown), [[true, true], [false, false], [false, true]]);
    hall.set(1, absent(true, true)).unwrap();
    assert!(hall.view().entrants.iter().all(|row| row.category_rank == Some(2)));
}

#[test]
fn details_and_rules_are_checked() {
    let mut hall = between_schools(Format::Swiss, &[("Gazi", "Minik")]);
    let mut set = |entrant, school: String| hall.try_to(SetDetails { entrant, school: Some(school), category: None });
    let outcomes = [set(1, "ş".repeat(61)), set(2, "Gazi".into()), set(1, " \u{202e}Işık  İO".into())];
    assert_eq!(outcomes, [Err(ErrorCode::NameTooLong), Err(ErrorCode::EntrantNotFound), Ok(())]);
    let row = &hall.views().whole(Viewer::Organiser).entrants[0];
    assert_eq!((row.school.as_deref(), &row.category), (Some("Işık İO"), &None));
    let rules = SchoolRules { counted: 0, keep_apart: true };
    assert_eq!(hall.try_to(SetSchoolRules { rules }), Err(ErrorCode::BadMessage));
}

#[test]
fn a_swiss_keeps_schoolmates_apart_if_asked() {
    let mut hall = between_schools(Format::Swiss, &[("Gazi", ""), ("Işık", ""), ("GAZİ", ""), ("IŞIK", "")].repeat(10));
    let mut meetings = |keep_apart| {
        hall.make(CancelRound { round: 1 });
        hall.make(SetSchoolRules { rules: SchoolRules { counted: 3, keep_apart } });
        hall.start();
        hall.state.boards().filter(|board| board.first % 2 == board.second.unwrap() % 2).count()
    };
    assert!(meetings(false) > 0 && meetings(true) == 0);
}
