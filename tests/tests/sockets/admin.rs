//! The host's page.

use mangala_engine::Seat;
use mangala_protocol::{AdminKey, CauseCount, NameKind, Profile, ReportCause, ServerMessage};
use mangala_tests::{Client, Host, Server, Table};
use serde_json::json;

async fn public_name(server: &Server, player: &Client) -> String {
    server.get(&format!("/api/players/{}", player.id())).await.json::<Profile>().player.name
}

#[tokio::test]
async fn the_link_stays_until_it_is_replaced_and_is_in_no_log() {
    let mut server = Server::start(&["--log-level", "debug"]);
    assert_eq!(Host { address: server.address, key: String::new() }.request("GET", "", "").await.status, 403);
    let first = Host::of(&server).key;
    server.restart();
    let host = Host::of(&server);
    assert_eq!((&host.key, host.view().await.health.storage), (&first, true));

    let second = Host { key: host.request("POST", "/key", "").await.json::<AdminKey>().key, ..host };
    assert_eq!([host.request("GET", "", "").await.status, second.request("GET", "", "").await.status], [403, 200]);
    let link = server.admin_link(&["--replace", "--public-url", "https://okul.example/mangala"]);
    assert!(link.starts_with("https://okul.example/mangala/admin#"), "{link}");
    assert_eq!(second.request("GET", "", "").await.status, 403);
    assert!(![first, second.key].iter().any(|key| server.log().contains(key)));
}

#[tokio::test]
async fn wrong_keys_are_limited() {
    let server = Server::start(&[]);
    let guesser = Host { key: "0".repeat(32), ..Host::of(&server) };
    let mut statuses = Vec::new();
    for _ in 0..60 {
        statuses.push(guesser.request("GET", "", "").await.status);
    }
    assert!(statuses[..20] == [403; 20] && statuses.contains(&429), "{statuses:?}");
}

#[tokio::test]
async fn a_report_comes_with_its_game_and_counts_each_reporter_once() {
    let server = Server::start(&[]);
    let (host, mut table) = (Host::of(&server), Table::open(&server, "mangala").await);
    let report = json!({ "type": "report", "player": table.seats[Seat::One].id(), "cause": "stalling" });
    for _ in 0..2 {
        assert_eq!(table.seats[Seat::Zero].ask(report.clone()).await, ServerMessage::Reported);
    }
    server.player("Ece").await.ask(report.clone()).await;
    let reports = host.view().await.reports;
    assert_eq!((reports.len(), reports[0].player.typed_name.as_deref()), (1, Some("Can")));
    assert_eq!(reports[0].causes, [CauseCount { cause: ReportCause::Stalling, reporters: 2 }]);
    assert_eq!(reports[0].games, [table.view.game.clone().unwrap()]);

    host.act_on("dismiss", &table.seats[Seat::One]).await;
    table.seats[Seat::Zero].ask(report).await;
    assert_eq!(host.view().await.reports, [], "the same complaint doesn't come back");
    assert_eq!(host.undo().await.reports, reports);
}

#[tokio::test]
async fn a_reset_name_leaves_the_room_at_once_and_comes_back_if_undone() {
    let server = Server::start(&[]);
    let (host, mut table) = (Host::of(&server), Table::open(&server, "mangala").await);
    let [ayse, can] = &mut table.seats.0;
    host.act_on("reset_name", can).await;
    let actions = host.act_on("reset_name", can).await.actions;
    assert_eq!((actions.len(), actions[0].old_name.as_deref()), (1, Some("Can")));
    ayse.room_where(|view| view.players[Seat::One].as_ref().is_some_and(|it| it.name == it.alias)).await;
    assert!(host.undo().await.actions[0].undone);
    assert_eq!(public_name(&server, can).await, "Can");
}

#[tokio::test]
async fn the_host_makes_every_name_private_and_undoing_it_spares_a_later_choice() {
    let server = Server::start(&[]);
    let (host, mut ayse, can) = (Host::of(&server), server.player("Ayşe").await, server.player("Can").await);
    host.act(json!({ "do": "hide_names" })).await;
    assert_eq!(public_name(&server, &can).await, can.welcome().player.alias);
    let back = server.again(&can).await;
    assert_eq!((&*back.welcome().player.name, back.welcome().name_is), ("Can", NameKind::Private));

    ayse.ask(json!({ "type": "set_private_name", "name": "Ayşe" })).await;
    host.undo().await;
    assert_eq!(public_name(&server, &can).await, "Can");
    assert_eq!(public_name(&server, &ayse).await, ayse.welcome().player.alias);
}

#[tokio::test]
async fn a_barred_player_leaves_the_queue_and_still_plays_friends() {
    let server = Server::start(&["--seek-seconds", "600"]);
    let (host, mut can) = (Host::of(&server), server.player("Can").await);
    let seek = json!({ "type": "seek", "variant": "mangala" });
    can.ask(seek.clone()).await;
    host.act_on("bar", &can).await;
    let mut ayse = server.player("Ayşe").await;
    assert_eq!(ayse.answer_to(seek.clone()).await["type"], "seeking");
    assert_eq!(ayse.ask(json!({ "type": "cancel_seek" })).await, ServerMessage::SeekCancelled);
    can.answer_to(json!({ "type": "cancel_seek" })).await;
    assert_eq!(can.refused(seek).await.cause.as_deref(), Some("barred"));
    assert!(server.again(&can).await.follow_me().await.barred);
    Table::between(server.again(&can).await, server.player("Ece").await, json!({ "variant": "kalah" })).await;
    host.undo().await;
    Table::paired(ayse, can, "mangala").await;
}

#[tokio::test]
async fn the_day_counts_each_player_once_and_outlasts_a_restart() {
    let mut server = Server::start(&["--seek-seconds", "1"]);
    let table = Table::open(&server, "mangala").await;
    let mut again = server.again(&table.seats[Seat::Zero]).await;
    again.ask(json!({ "type": "seek", "variant": "kalah" })).await;
    assert_eq!(again.json().await["type"], "no_opponent");
    // Ctrl-C, which Windows has too.
    server.signal("INT");
    assert!(server.wait().success());
    server.restart();
    let days = Host::of(&server).view().await.days;
    // The test may run across midnight.
    let total = |count: fn(&_) -> u32| days.iter().map(count).sum::<u32>();
    assert_eq!([total(|day| day.games), total(|day| day.unmatched), days.len() as u32], [1, 1, 30]);
    assert_eq!(days.iter().map(|day| day.players).max(), Some(2));
}
