use mangala_engine::{BySeat, Seat, Variant};
use tempfile::TempDir;

use super::*;
use crate::api::ws::{Farewell, Peers};
use crate::model::room::{Action, Opening};

struct Site {
    rooms: Arc<Rooms>,
    peers: Peers,
    _folder: TempDir,
}

impl Site {
    fn new() -> Site {
        let folder = TempDir::new().unwrap();
        let store = Arc::new(Store::open_sqlite(folder.path()).unwrap());
        Site { rooms: Rooms::new(store, Arc::new(Bots::new(folder.path()))), peers: Peers::default(), _folder: folder }
    }

    async fn open(&self, opening: impl FnOnce(PlayerId) -> Opening) -> (Arc<Peer>, PlayerId, RoomCode) {
        let (peer, player) = (self.peers.add(), PlayerId::generate());
        self.rooms.create(opening(player).events(Variant::Mangala), &[(&peer, player)]).await.unwrap();
        let code = peer.following.lock()[0].clone();
        (peer, player, code)
    }
}

const FIRST_MOVE: Action = Action::Move { round: 1, ply: 0, pit: 4 };

#[tokio::test]
async fn an_invite_that_nobody_follows_holds_no_memory_but_a_running_clock_does() {
    let site = Site::new();
    let (host, _, invite) =
        site.open(|host| Opening::Invite { host, move_ms: 60_000, previews: false, format: None }).await;
    let paired =
        |player| Opening::Queue { players: BySeat([player, PlayerId::generate()]), move_ms: 60_000, lot: Seat::Zero };
    let (player, _, game) = site.open(paired).await;
    site.rooms.unfollow(&invite, &host).await;
    site.rooms.unfollow(&game, &player).await;
    assert_eq!((site.rooms.slots.contains_key(&invite), site.rooms.slots.contains_key(&game)), (false, true));
    assert_eq!(site.rooms.open(&invite).await.unwrap().state().seq, 2);
}

#[tokio::test]
async fn a_panic_ends_one_rooms_sockets_and_loses_nothing() {
    let site = Site::new();
    let (unlucky, player, code) = site.open(|player| Opening::Local { player }).await;
    let (bystander, other_player, other_code) = site.open(|player| Opening::Local { player }).await;
    let mut room = site.rooms.open(&code).await.unwrap();
    room.act(&unlucky, player, FIRST_MOVE).await.unwrap();
    let fault = tokio::spawn(async move {
        let _held = room;
        panic!("a fault while holding the room");
    });
    assert!(fault.await.unwrap_err().is_panic());

    assert_eq!((unlucky.outbox.farewell(), bystander.outbox.farewell()), (Some(Farewell::FAULT), None));
    assert!(!site.rooms.slots.contains_key(&code));
    assert_eq!(site.rooms.open(&code).await.unwrap().state().ply(), 1);
    site.rooms.open(&other_code).await.unwrap().act(&bystander, other_player, FIRST_MOVE).await.unwrap();
}
