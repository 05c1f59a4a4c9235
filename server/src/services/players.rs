//! Deleting an identity.

use std::sync::Arc;
use std::time::Duration;

use mangala_protocol::{ErrorCode, Refusal, ServerMessage};

use crate::api::App;
use crate::api::ws::{Farewell, Peer};
use crate::model::ids::PlayerId;

const POLL: Duration = Duration::from_secs(1);

/// Their games end first, while they still have a rating to lose. If this is cut short, the token still works, and they
/// can ask again.
pub async fn depart(app: &App, peer: &Peer, player: PlayerId) -> Result<(), Refusal> {
    let mut rooms = app.store.open_rooms(player).await?;
    for code in &rooms {
        match app.rooms.open(code).await {
            Ok(mut room) => room.impose(|room| room.quit(player)).await?,
            Err(refusal) if refusal.code == ErrorCode::RoomNotFound => {}
            Err(refusal) => return Err(refusal),
        }
    }
    app.store.delete_player(player).await?;
    // At once: from now on `watch` may close this socket.
    peer.outbox.answer(&ServerMessage::IdentityDeleted);
    rooms.extend(peer.following.lock().iter().cloned());
    for code in rooms {
        app.rooms.renamed(&code, player).await;
    }
    app.peers.close_players(&[player], Farewell::DELETED);
    Ok(())
}

/// Finishes the job on every node: closes the sockets of whoever has departed, and drops their names from memory.
pub async fn watch(app: Arc<App>) {
    let mut seen = Vec::new();
    loop {
        tokio::time::sleep(POLL).await;
        let Ok(departed) = app.store.departures().await else { continue };
        if !departed.is_empty() {
            // Each time, for a socket whose hello was answered as they left.
            app.peers.close_players(&departed, Farewell::DELETED);
        }
        if departed.iter().any(|player| !seen.contains(player)) {
            app.rooms.forget_names(&departed).await;
        }
        seen = departed;
    }
}
