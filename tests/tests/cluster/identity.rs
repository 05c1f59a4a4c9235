use mangala_protocol::ServerMessage;
use mangala_tests::Client;
use serde_json::json;

use crate::nodes;

#[tokio::test]
async fn replacing_a_token_closes_its_sockets_on_another_node_and_spares_the_new_ones() {
    let [a, b] = nodes(&[]);
    let mut ayse = a.player("Ayşe").await;
    let mut school = b.again(&ayse).await;
    let ServerMessage::TokenReplaced { token } = ayse.ask(json!({ "type": "replace_token" })).await else {
        panic!("refused")
    };
    let mut home = Client::hello(b.address, json!({ "token": token })).await;
    assert_eq!(school.closed().await, Some(4002));
    assert_eq!([ayse.backlog().await, home.backlog().await], [[], []]);
}

#[tokio::test]
async fn of_two_nodes_that_race_for_a_code_one_gets_it() {
    let [a, b] = nodes(&["--limits", "off"]);
    let (mut ayse, mut on_a, mut on_b) = (a.player("Ayşe").await, a.player("Can").await, b.player("Ece").await);
    for _ in 0..10 {
        let ServerMessage::TransferCode { code, .. } = ayse.ask(json!({ "type": "create_transfer_code" })).await else {
            panic!("no code")
        };
        let request = json!({ "type": "use_transfer_code", "code": code });
        let answers: [_; 2] = tokio::join!(on_a.ask(request.clone()), on_b.ask(request)).into();
        assert_eq!(answers.iter().filter(|answer| matches!(answer, ServerMessage::Transferred { .. })).count(), 1);
    }
}
