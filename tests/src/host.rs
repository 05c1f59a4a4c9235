//! Whoever runs the site, at the host's page.

use std::net::SocketAddr;

use mangala_protocol::AdminView;
use serde_json::{Value, json};

use crate::{Client, Reply, Server, request};

pub struct Host {
    pub address: SocketAddr,
    pub key: String,
}

impl Host {
    pub fn of(server: &Server) -> Host {
        let link = server.admin_link(&[]);
        Host { address: server.address, key: link.split_once("/admin#").unwrap().1.to_owned() }
    }

    pub async fn request(&self, method: &str, route: &str, body: &str) -> Reply {
        let headers = [("Authorization", &*format!("Bearer {}", self.key))];
        request(self.address, method, &format!("/api/admin{route}"), &headers, body.as_bytes()).await
    }

    pub async fn view(&self) -> AdminView {
        self.request("GET", "", "").await.json()
    }

    pub async fn act(&self, action: Value) -> AdminView {
        self.request("POST", "/actions", &action.to_string()).await.json()
    }

    pub async fn act_on(&self, action: &str, player: &Client) -> AdminView {
        self.act(json!({ "do": action, "player": player.id() })).await
    }

    /// Undoes the latest action that stands.
    pub async fn undo(&self) -> AdminView {
        let latest = self.view().await.actions.into_iter().find(|action| !action.undone).unwrap();
        self.act(json!({ "do": "undo", "action": latest.id })).await
    }
}
