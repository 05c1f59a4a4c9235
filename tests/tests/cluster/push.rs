use mangala_protocol::ServerMessage;
use mangala_tests::{Client, Postgres, PushService, Server, eventually, pushes_become};
use serde_json::json;

/// The host opens a slow invite and stays in it, and a guest comes on `node`.
async fn guest_comes(host: &mut Client, node: &Server) -> String {
    host.backlog().await;
    host.send(json!({ "type": "create_slow_room", "variant": "mangala", "days": 1 })).await;
    let room = host.room_where(|view| view.game.is_none()).await.room;
    node.player("Can").await.join(&room).await;
    room
}

#[tokio::test]
async fn nodes_share_one_key_and_know_who_is_looking_on_another() {
    let (service, database) = (PushService::start().await, Postgres::shared().create_database());
    let node = |environment: &[(&str, &str)]| Server::start_with(&["--database-url", &database], environment);
    let [a, b] = [(); 2].map(|()| PushService::environment(&[&service], node));
    let (mut ayse, mut ece) = (a.player("Ayşe").await, b.player("Ece").await);
    let ask_key = json!({ "type": "push_key" });
    let (on_a, on_b) = tokio::join!(ayse.ask(ask_key.clone()), ece.ask(ask_key));
    assert_eq!(on_a, on_b);
    service.subscribe(&mut ayse, "/ayse").await;

    guest_comes(&mut ayse, &b).await;
    pushes_become(&b, "looking", 1).await;

    let mut other_tab = a.again(&ayse).await;
    other_tab.ask(json!({ "type": "set_looking", "looking": true })).await;
    ayse.ask(json!({ "type": "set_looking", "looking": false })).await;
    guest_comes(&mut ayse, &b).await;
    pushes_become(&b, "looking", 2).await;

    other_tab.hang_up().await;
    let is_forgotten =
        async || (Postgres::shared().sql(&database, "SELECT count(*) FROM looking") == "1").then_some(());
    eventually("the closed tab is forgotten", is_forgotten).await;
    // Each is pushed once, by the node that stored it.
    for node in [&b, &a] {
        let room = guest_comes(&mut ayse, node).await;
        let pushed = service.accept().await;
        assert_eq!((pushed.message.room, &ServerMessage::PushKey { key: pushed.key }), (room, &on_a));
        pushes_become(node, "sent", 1).await;
    }
    assert!(!a.log().contains("job failed"));
}
