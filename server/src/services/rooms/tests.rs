use clap::Parser;
use tempfile::TempDir;

use super::*;
use crate::base::config::Config;
use crate::base::limits::Address;
use crate::base::peers::CloseReason;
use crate::model::ids::Token;
use crate::services::Services;

const FIRST_MOVE: Action = Action::Move { round: 1, ply: 0, pit: 4 };

#[derive(Parser)]
struct Flags {
    #[command(flatten)]
    config: Config,
}

async fn services() -> (Services, TempDir) {
    let folder = TempDir::new().unwrap();
    let flags = Flags::parse_from(["mangala", "--data-dir", folder.path().to_str().unwrap()]);
    (Services::open(flags.config).await.unwrap(), folder)
}

/// A new player in a game on one device.
async fn playing(Services { node, rooms, .. }: &Services) -> (Caller, RoomCode) {
    let player = node.store.create_player(&Token::generate(), "Ayşe".into()).await.unwrap().id;
    let caller = Caller { peer: node.peers.add(Address::LOOPBACK), player, id: None };
    rooms.play_local(&caller, Variant::Mangala).await.unwrap();
    let code = caller.peer.rooms.lock()[0].clone();
    (caller, code)
}

#[tokio::test]
async fn a_room_that_nobody_follows_holds_no_memory() {
    let (services, _folder) = services().await;
    let (Services { rooms, .. }, (caller, code)) = (&services, playing(&services).await);
    assert_eq!((rooms.in_memory_count(), rooms.cache.rooms_of(caller.player)), (1, vec![code.clone()]));
    rooms.leave_all(&caller.peer).await;
    assert_eq!((rooms.in_memory_count(), rooms.cache.rooms_of(caller.player)), (0, vec![]));
    assert_eq!(rooms.cache.open(&code).await.unwrap().room().seq, 4);
}

#[tokio::test]
async fn a_panic_ends_one_rooms_sockets_and_loses_nothing() {
    let (services, _folder) = services().await;
    let ((unlucky, code), (bystander, other_code)) = (playing(&services).await, playing(&services).await);
    let mut live = services.rooms.cache.open(&code).await.unwrap();
    live.act(&unlucky, FIRST_MOVE).await.unwrap();
    let fault = tokio::spawn(async move {
        let _held = live;
        panic!("a fault while holding the room");
    });
    assert!(fault.await.unwrap_err().is_panic());

    let reasons = [&unlucky, &bystander].map(|caller| caller.peer.outbox.close_reason());
    assert_eq!(reasons, [Some(CloseReason::FAULT), None]);
    assert_eq!(services.rooms.cache.codes(), std::slice::from_ref(&other_code));
    assert_eq!(services.rooms.cache.open(&code).await.unwrap().room().ply(), 1);
    services.rooms.act(&bystander, &other_code.to_string(), FIRST_MOVE).await.unwrap();
}
