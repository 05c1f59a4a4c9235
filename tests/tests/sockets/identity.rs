//! The device's cookie, transfer codes and replacing a token.

use mangala_protocol::{DeviceView, ErrorCode, ServerMessage, TokenOwner};
use mangala_tests::{Client, Reply, Server, request};
use serde_json::{Value, json};

async fn post(server: &Server, route: &str, headers: &[(&str, &str)], body: Value) -> Reply {
    let headers = [headers, &[("Content-Type", "application/json")]].concat();
    request(server.address, "POST", &format!("/api/device/{route}"), &headers, body.to_string().as_bytes()).await
}

fn saved(client: &Client) -> Value {
    json!({ "id": client.welcome().player.id, "token": client.welcome().token })
}

/// A reply's first cookie as a browser sends it back, and its attributes.
fn cookie(reply: &Reply) -> (&str, &str) {
    reply.header("set-cookie").unwrap().split_once("; ").unwrap()
}

async fn transfer_code(client: &mut Client) -> Value {
    let ServerMessage::TransferCode { code, .. } = client.ask(json!({ "type": "create_transfer_code" })).await else {
        panic!("no code")
    };
    json!({ "type": "use_transfer_code", "code": code.to_uppercase() })
}

#[tokio::test]
async fn the_cookie_gives_a_token_back_to_this_sites_page_alone() {
    let server = Server::start(&[]);
    let (ayse, own) = (server.player("Ayşe").await, format!("http://{}", server.address));
    let set = post(&server, "cookie", &[("Origin", &own)], json!({ "play": saved(&ayse) })).await;
    let (pair, attributes) = cookie(&set);
    assert!(pair.starts_with(&format!("mangala-{}=", server.address.port())));
    assert_eq!(attributes, "HttpOnly; SameSite=Strict; Max-Age=34560000");

    let among_others = format!("şeker=ç; mangala-1=other; {pair}");
    let read = post(&server, "cookie", &[("Origin", &own), ("Cookie", &among_others)], json!({})).await;
    assert_eq!(read.json::<DeviceView>().playing.unwrap().token, ayse.welcome().token);
    assert_eq!(read.header("set-cookie"), None);

    let foreign = post(&server, "cookie", &[("Origin", "http://other.example"), ("Cookie", pair)], json!({})).await;
    let form = [("Origin", &*own), ("Cookie", pair), ("Content-Type", "text/plain")];
    let form = request(server.address, "POST", "/api/device/cookie", &form, b"{}").await;
    assert_eq!([&foreign, &form].map(|reply| (reply.status, reply.header("set-cookie"))), [(403, None), (400, None)]);

    let sign_out = json!({ "remove": [ayse.welcome().token] });
    let removed = post(&server, "cookie", &[("Origin", &own), ("Cookie", pair)], sign_out).await;
    assert!(cookie(&removed).0.ends_with('=') && cookie(&removed).1.ends_with("Max-Age=0"));
}

#[tokio::test]
async fn the_cookie_is_secure_wherever_the_site_is_known_to_be_on_https() {
    let (plain, public) = (Server::start(&[]), Server::start(&["--public-url", "https://school.example/mangala/"]));
    let (play, page) = (json!({ "play": saved(&plain.player("Ayşe").await) }), format!("https://{}", plain.address));
    for (server, header) in
        [(&plain, ("Origin", &*page)), (&plain, ("X-Forwarded-Proto", "https")), (&public, ("Accept", "*/*"))]
    {
        let reply = post(server, "cookie", &[header], play.clone()).await;
        assert!(cookie(&reply).0.starts_with("__Secure-") && cookie(&reply).1.contains("; Secure"), "{header:?}");
    }
}

#[tokio::test]
async fn a_code_works_once_and_through_a_restart_and_a_new_one_replaces_it() {
    let mut server = Server::start(&[]);
    let mut ayse = server.player("Ayşe").await;
    let (earlier, code) = (transfer_code(&mut ayse).await, transfer_code(&mut ayse).await);
    server.restart();
    let mut laptop = server.player("Can").await;
    assert_eq!(laptop.refused(earlier).await.cause.as_deref(), Some("wrong_code"));
    let ServerMessage::Transferred { token, player } = laptop.ask(code.clone()).await else { panic!("refused") };
    assert_eq!((&token, &player), (&ayse.welcome().token, &ayse.welcome().player));
    assert_eq!(laptop.refused(code).await.cause.as_deref(), Some("wrong_code"));
}

#[tokio::test]
async fn a_guesser_is_stopped_on_every_socket_and_a_classmate_is_not() {
    let server = Server::start(&[]);
    let [mut ayse, mut guesser, mut classmate] =
        [server.player("Ayşe").await, server.player("Can").await, server.player("Ece").await];
    let code = transfer_code(&mut ayse).await;
    for _ in 0..10 {
        let guess = json!({ "type": "use_transfer_code", "code": "k7m2p-9rt4b" });
        assert_eq!(guesser.refused(guess).await.code, ErrorCode::PlayerNotFound);
    }
    assert_eq!(server.again(&guesser).await.refused(code.clone()).await.code, ErrorCode::RateLimited);
    assert!(matches!(classmate.ask(code).await, ServerMessage::Transferred { .. }));
}

#[tokio::test]
async fn a_replaced_token_is_unknown_and_what_its_holders_set_up_goes() {
    let mut server = Server::start(&[]);
    let mut ayse = server.player("Ayşe").await;
    let mut school = server.again(&ayse).await;
    let code = transfer_code(&mut school).await;
    let ServerMessage::TokenReplaced { token } = ayse.ask(json!({ "type": "replace_token" })).await else {
        panic!("refused")
    };
    assert_eq!(school.closed().await, Some(4002));
    assert_eq!(ayse.refused(code).await.cause.as_deref(), Some("wrong_code"));
    let code = transfer_code(&mut ayse).await;
    assert!(matches!(ayse.ask(code).await, ServerMessage::Transferred { token: given, .. } if given == token));

    server.restart();
    let player = ayse.welcome().player.clone();
    assert_ne!(server.again(&ayse).await.welcome().player.id, player.id);
    let tokens = json!([{ "token": token }, saved(&ayse), { "token": "nobody's" }]);
    let owners = async || post(&server, "players", &[], tokens.clone()).await.json::<Vec<TokenOwner>>();
    assert_eq!(owners().await, [TokenOwner::Known { player }, TokenOwner::Replaced, TokenOwner::Unknown]);

    Client::hello(server.address, json!({ "token": token })).await.ask(json!({ "type": "delete_identity" })).await;
    assert_eq!(owners().await[1], TokenOwner::Deleted);
    assert_eq!([server.count("transfer_codes"), server.count("replaced_tokens")], [0, 0]);
}

#[tokio::test]
async fn a_client_may_choose_the_new_token_but_not_a_weak_or_used_one() {
    let server = Server::start(&[]);
    let (mut ayse, can) = (server.player("Ayşe").await, server.player("Can").await);
    let replace = |token: &str| json!({ "type": "replace_token", "token": token });
    let (first, chosen) = (ayse.welcome().token.clone(), "0123456789abcdef".repeat(2));
    for bad in ["1234", &first, &can.welcome().token] {
        assert_eq!(ayse.refused(replace(bad)).await.code, ErrorCode::BadMessage);
    }
    assert_eq!(ayse.ask(replace(&chosen)).await, ServerMessage::TokenReplaced { token: chosen.clone() });
    assert_eq!(ayse.refused(replace(&first)).await.code, ErrorCode::BadMessage);
    let again = Client::hello(server.address, json!({ "token": chosen })).await;
    assert_eq!(again.welcome().player, ayse.welcome().player);
}
