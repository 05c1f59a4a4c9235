//! Desktop mode. A script stands in for the browser, and notes each link that it is given.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpListener};
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use mangala_protocol::{DesktopView, Refusal, SavedBackup};
use mangala_tests::{Client, Host, Server, Table, binary, eventually, request};
use serde_json::json;
use tempfile::TempDir;

struct Laptop(TempDir);

impl Laptop {
    fn new() -> Laptop {
        let laptop = Laptop(TempDir::with_prefix("Öğretmen Işık ").unwrap());
        fs::write(laptop.path("browser"), "#!/bin/sh\necho \"$1\" >> \"$HOME/links\"\n").unwrap();
        fs::set_permissions(laptop.path("browser"), fs::Permissions::from_mode(0o755)).unwrap();
        laptop
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    fn environment(&self) -> [(&str, String); 4] {
        let turkish = || "tr_TR.UTF-8".to_owned();
        [("HOME", self.path("")), ("BROWSER", self.path("browser")), ("LC_ALL", turkish()), ("LANGUAGE", turkish())]
    }

    fn start(&self, flags: &[&str]) -> Server {
        let environment = self.environment();
        let environment = environment.each_ref().map(|(name, value)| (*name, value.as_str()));
        Server::start_with(&[&["--desktop"], flags].concat(), &environment)
    }

    fn command(&self, data_dir: impl AsRef<std::ffi::OsStr>, listen: &str) -> Command {
        let mut command = Command::new(binary());
        command.args(["--desktop", "--listen", listen, "--data-dir"]).arg(data_dir).envs(self.environment());
        command
    }

    async fn links(&self, count: usize) -> Vec<String> {
        let read = || Some(fs::read_to_string(self.path("links")).ok()?.lines().map(String::from).collect::<Vec<_>>());
        eventually("the browser opens", async || read().filter(|links| links.len() == count)).await
    }
}

fn host_at(link: &str) -> Host {
    Host { address: link.split('/').nth(2).unwrap().parse().unwrap(), key: link.split_once('#').unwrap().1.into() }
}

#[tokio::test]
async fn the_hosts_page_opens_in_the_systems_language_and_a_second_start_opens_the_same() {
    let laptop = Laptop::new();
    let server = laptop.start(&[]);
    let link = laptop.links(1).await.remove(0);
    assert_eq!(link, format!("http://{}/admin?lang=tr#{}", server.address, Host::of(&server).key));
    assert!(laptop.command(server.data_dir(), "127.0.0.1:0").status().unwrap().success());
    assert_eq!(laptop.links(2).await[1], link);

    assert!(host_at(&link).view().await.desktop);
    let log = fs::read_to_string(server.data_dir().join("mangala.log")).unwrap();
    assert!(log.contains("serving") && !log.contains(&host_at(&link).key) && server.log().is_empty(), "{log}");
}

#[tokio::test]
async fn the_buttons_save_a_backup_and_stop_the_server_and_the_game_goes_on_at_the_next_start() {
    let laptop = Laptop::new();
    let mut server = laptop.start(&[]);
    let (host, mut table) = (host_at(&laptop.links(1).await[0]), Table::open(&server, "mangala").await);
    table.both_move().await;
    let SavedBackup { file, damaged } = host.request("POST", "/desktop/backup", "").await.json();
    assert!(file.starts_with(&laptop.path("mangala-")) && damaged == 0, "{file}");
    let copy = Server::on_copy_of(file.as_ref(), &[]);
    assert_eq!(copy.again(&table.seats.0[0]).await.join(&table.view.room).await.ply, 2);

    assert_eq!(host.request("POST", "/desktop/stop", "").await.status, 200);
    assert!(server.wait().success());
    server.restart();
    table.reconnect(&server).await;
    assert_eq!((table.view.ply, &host_at(&laptop.links(2).await[1]).key), (2, &host.key));
}

#[tokio::test]
async fn the_buttons_need_the_key_and_this_computer_and_other_devices_are_counted_once() {
    let laptop = Laptop::new();
    let server = laptop.start(&["--trusted-proxy", "127.0.0.1"]);
    let host = host_at(&laptop.links(1).await[0]);
    let key = format!("Bearer {}", host.key);
    for path in ["/api/admin/desktop/backup", "/api/admin/desktop/stop"] {
        let cause = async |headers: &[(&str, &str)]| {
            request(server.address, "POST", path, headers, b"").await.json::<Refusal>().cause.unwrap()
        };
        assert_eq!(cause(&[]).await, "wrong_key");
        for from in ["192.168.1.30", "127.0.0.1"] {
            assert_eq!(cause(&[("Authorization", &key), ("X-Forwarded-For", from)]).await, "not_local");
        }
    }

    let mut sockets = vec![server.player("Teacher").await];
    for from in ["192.168.1.30", "192.168.1.30", "192.168.1.31"] {
        sockets.push(pupil(server.address, from).await);
    }
    let view: DesktopView = host.request("GET", "/desktop", "").await.json();
    assert_eq!((view.devices, view.is_local, view.addresses.len()), (2, true, 0));
    assert_eq!(fs::canonicalize(server.data_dir()).unwrap().to_str().unwrap(), view.data_dir);
}

#[tokio::test]
async fn a_typed_operator_is_in_the_notice_at_once_and_at_the_next_start() {
    let laptop = Laptop::new();
    let mut server = laptop.start(&["--operator", "Eski Okul"]);
    let host = Host::of(&server);
    let name = async |name: &str| {
        let body = json!({ "name": name, "contact": "kvkk@okul.example" }).to_string();
        host.request("POST", "/desktop/operator", &body).await.status
    };
    assert!(server.get("/privacy").await.body.contains("Eski Okul") && !host.view().await.health.notice);
    assert_eq!(request(server.address, "POST", "/api/admin/desktop/operator", &[], b"{}").await.status, 403);
    assert_eq!([name(" <b>Işık</b>  İlkokulu\u{202e}").await, name(&"ş".repeat(201)).await], [200, 400]);
    for _ in 0..2 {
        let page = server.get("/privacy").await.body;
        assert!(page.contains("&lt;b&gt;Işık&lt;/b&gt; İlkokulu<") && page.contains("kvkk@okul.example"), "{page}");
        assert!(Host::of(&server).view().await.health.notice);
        server.restart();
    }
}

async fn pupil(server: SocketAddr, from: &str) -> Client {
    use tokio_tungstenite::tungstenite::client::IntoClientRequest;
    let mut request = format!("ws://{server}/ws").into_client_request().unwrap();
    request.headers_mut().insert("x-forwarded-for", from.parse().unwrap());
    Client::over(tokio_tungstenite::connect_async(request).await.unwrap().0).greet(json!({})).await
}

#[tokio::test]
async fn a_taken_port_is_passed_over() {
    let (laptop, taken) = (Laptop::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let taken = taken.local_addr().unwrap();
    let mut server = laptop.command(laptop.path("data"), &taken.to_string()).stdout(Stdio::null()).spawn().unwrap();
    let host = host_at(&laptop.links(1).await[0]);
    host.request("POST", "/desktop/stop", "").await;
    assert!(server.wait().unwrap().success());
    assert!((taken.port() + 1..taken.port() + 10).contains(&host.address.port()));
}

#[test]
fn an_error_stays_on_screen_until_enter_is_pressed() {
    let laptop = Laptop::new();
    let mut command = laptop.command(laptop.path("browser/data"), "127.0.0.1:0");
    let mut process = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(process.stderr.take().unwrap()).lines().map(Result::unwrap);
    let said: Vec<String> = lines.take_while(|line| !line.starts_with("Press Enter")).collect();
    assert!(said[0].starts_with("mangala: cannot write to the data folder"), "{said:?}");
    assert!(process.try_wait().unwrap().is_none());
    process.stdin.as_mut().unwrap().write_all(b"\n").unwrap();
    assert_eq!(process.wait().unwrap().code(), Some(1));
}
