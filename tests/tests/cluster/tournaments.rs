use std::collections::HashSet;

use futures_util::future::join_all;
use mangala_protocol::{ErrorCode, ServerMessage, Status, TournamentStatus};
use mangala_tests::tournament::{Organiser, Screen, check, play, settings};
use serde_json::json;

use crate::nodes;

#[tokio::test]
async fn a_class_on_three_nodes_plays_a_tournament_and_loses_the_organisers_node() {
    let mut nodes = nodes::<3>(&[]);
    let mut teacher = Organiser::create(nodes[0].address, settings("swiss", 1)).await;
    // All at once, so that the nodes race for each entrant's number.
    let mut pupils = join_all((0..16).map(|at| Screen::pupil(nodes[at % 3].address, &teacher.code, "Deniz"))).await;
    assert_eq!(pupils.iter().map(|pupil| pupil.view().you).collect::<HashSet<_>>().len(), 16);

    // The organiser's link is open on a second node too, and both press the button.
    let mut twin = Screen::open(nodes[1].address).await;
    for round in 1..=4 {
        let start = teacher.message(json!({ "do": "start_round", "round": round }));
        let (answer, ()) = tokio::join!(twin.ask(start), teacher.start(round));
        assert!(matches!(answer, ServerMessage::Organised { .. }), "{answer:?}");
        if round == 2 {
            join_all(pupils.iter_mut().map(|pupil| pupil.sit_down(round))).await;
            nodes[0].kill();
            teacher.screen.reconnect(nodes[2].address, Some(&teacher.key)).await;
            join_all(pupils.iter_mut().step_by(3).map(|pupil| pupil.reconnect(nodes[1].address, None))).await;
        }
        join_all(pupils.iter_mut().map(|pupil| play(pupil, round))).await;
        teacher.screen.until(|it| it.view().status != TournamentStatus::Playing).await;
    }
    check(teacher.screen.view(), 16, 4);
    twin.follow(json!({ "tournament": teacher.code, "key": teacher.key })).await;
    assert_eq!(twin.view(), teacher.screen.view());
}

#[tokio::test]
async fn a_rename_a_change_of_phone_and_a_deletion_reach_the_other_nodes() {
    let [one, other] = nodes(&[]);
    let mut teacher = Organiser::create(one.address, settings("knockout", 3)).await;
    let [mut old_phone, mut opponent] = teacher.first_board([other.address; 2], ["Ayşe", "Can"]).await;
    let entrant = old_phone.view().you;
    teacher.make(json!({ "do": "rename", "entrant": entrant, "name": "Ece" })).await;
    opponent.until(|it| it.view().entrants.iter().any(|row| row.name == "Ece")).await;

    let code = old_phone.view().entrants.iter().find_map(|row| row.code.clone()).unwrap();
    let mut new_phone = Screen::pupil(one.address, &code, "").await;
    let room = new_phone.sit_down(1).await.unwrap();
    new_phone.client.play(&room, 1).await;
    old_phone.until_room(|room| room.ply == 1 && room.you.is_none()).await;

    teacher.delete().await;
    let enter = json!({ "type": "enter_tournament", "code": teacher.code, "name": "Can" });
    assert_eq!(Screen::open(other.address).await.refused(enter).await, ErrorCode::TournamentNotFound);
    assert_eq!(opponent.answer().await, ServerMessage::TournamentDeleted { tournament: teacher.code.clone() });
    opponent.until_room(|room| room.status == Status::Finished).await;
}

#[tokio::test]
async fn the_organiser_sees_a_pupil_come_and_go_on_another_node() {
    let [one, other] = nodes(&[]);
    let mut teacher = Organiser::create(one.address, settings("swiss", 1)).await;
    let codes = teacher.add(&["Ayşe", "Can"]).await;
    teacher.start(1).await;
    let mut pupil = Screen::pupil(other.address, &codes[0], "").await;
    pupil.sit_down(1).await;
    let is_anyone_here = |screen: &Screen| screen.boards()[0].progress.unwrap().here.0.contains(&true);
    teacher.screen.until(is_anyone_here).await;
    drop(pupil);
    teacher.screen.until(|it| !is_anyone_here(it)).await;
}
