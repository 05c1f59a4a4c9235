//! A teacher with a class.

use std::net::SocketAddr;

use mangala_protocol::{ClassView, PupilView};
use serde_json::{Value, json};

use crate::Client;

pub struct Teacher {
    pub client: Client,
    pub class: String,
    pub key: String,
}

impl Teacher {
    pub async fn with_class(node: SocketAddr, names: &[&str]) -> Teacher {
        let mut client = Client::hello(node, json!({ "language": "tr" })).await;
        let settings = json!({ "name": "5-A", "variant": "mangala", "strangers": true });
        let link = client.answer_to(json!({ "type": "create_class", "settings": settings })).await;
        let [class, key] = ["class", "key"].map(|field| link[field].as_str().expect("no class").to_owned());
        let mut teacher = Teacher { client, class, key };
        teacher.add(names, "first").await;
        teacher
    }

    pub fn link(&self) -> Value {
        json!({ "class": self.class, "key": self.key })
    }

    /// Sends a request with the class's link.
    pub async fn ask(&mut self, kind: &str, mut fields: Value) -> Value {
        (fields["type"], fields["class"], fields["key"]) = (json!(kind), json!(self.class), json!(self.key));
        self.client.answer_to(fields).await
    }

    pub async fn view(&mut self) -> ClassView {
        view_in(self.ask("get_class", json!({})).await)
    }

    pub async fn change(&mut self, change: Value) -> ClassView {
        view_in(self.ask("change_class", json!({ "change": change })).await)
    }

    pub async fn add(&mut self, names: &[&str], batch: &str) -> ClassView {
        let add: Vec<_> = names.iter().map(|name| json!({ "name": name })).collect();
        self.change(json!({ "do": "change_pupils", "add": add, "edit": [], "batch": batch })).await
    }

    pub async fn pupil(&mut self, name: &str) -> PupilView {
        self.view().await.pupils.into_iter().find(|pupil| pupil.name == name).expect("no such pupil")
    }

    /// A new device that has scanned the pupil's card.
    pub async fn device_of(&mut self, name: &str, node: SocketAddr) -> Client {
        scan(node, &self.pupil(name).await.code).await
    }
}

pub async fn scan(node: SocketAddr, code: &str) -> Client {
    let used = Client::hello(node, json!({})).await.answer_to(json!({ "type": "use_card", "code": code })).await;
    assert_eq!(used["type"], "card_used", "{used}");
    Client::hello(node, json!({ "token": used["token"] })).await
}

fn view_in(answer: Value) -> ClassView {
    serde_json::from_value(answer["view"].clone()).unwrap_or_else(|_| panic!("{answer}"))
}
