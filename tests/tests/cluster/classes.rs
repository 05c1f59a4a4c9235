use mangala_tests::class::Teacher;
use mangala_tests::eventually;
use serde_json::json;

use crate::nodes;

#[tokio::test]
async fn a_teacher_on_one_node_pairs_and_signs_out_pupils_on_another() {
    let [a, b] = nodes(&[]);
    let mut teacher = Teacher::with_class(a.address, &["Ayşe", "Can", "Ece"]).await;
    let (mut ayse, mut can) = (teacher.device_of("Ayşe", b.address).await, teacher.device_of("Can", a.address).await);
    teacher.device_of("Ece", b.address).await.hang_up().await;
    eventually("Ece has gone", async || (!teacher.pupil("Ece").await.here).then_some(())).await;
    ayse.answer_to(json!({ "type": "try_lesson", "lesson": "sowing", "finished": true })).await;
    assert_eq!(teacher.ask("get_grid", json!({})).await["rows"][0]["lessons"], json!(["sowing"]));

    ayse.follow_me().await;
    let view = teacher.change(json!({ "do": "pair_everyone", "except": [] })).await;
    assert_eq!(view.pupils.iter().map(|pupil| pupil.here).collect::<Vec<_>>(), [true, true, false]);
    assert_eq!(view.boards.len(), 1);
    let board = ayse.me_where(|me| !me.rooms.is_empty()).await.rooms.remove(0);
    assert_eq!(board.opponent.unwrap().name, "Can");

    let pupil = teacher.pupil("Ayşe").await;
    teacher.change(json!({ "do": "replace_card", "pupil": pupil.pupil, "code": pupil.code })).await;
    assert_eq!((ayse.closed().await, can.backlog().await), (Some(4002), vec![]));
}
