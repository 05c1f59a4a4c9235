//! A Web Push service on loopback, with one browser behind it. It checks each message's signature, and decrypts it.

use std::collections::HashMap;
use std::fs;
use std::process::Command;
use std::sync::Arc;
use std::time::SystemTime;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use mangala_protocol::{PushMessage, ServerMessage};
use ring::signature::{ECDSA_P256_SHA256_FIXED, UnparsedPublicKey};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::timeout;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::server::TlsStream;
use web_push_native::p256::SecretKey;
use web_push_native::p256::elliptic_curve::sec1::ToEncodedPoint;

use crate::{Client, PATIENCE, Server, eventually, request};

const BROWSER_KEY: [u8; 32] = [7; 32];
const AUTH: [u8; 16] = [9; 16];

pub struct PushService {
    /// With its port.
    pub host: String,
    listener: TcpListener,
    tls: TlsAcceptor,
    folder: TempDir,
}

/// A request that has not been answered yet.
pub struct Pushed {
    pub path: String,
    /// By their names in lower case.
    pub headers: HashMap<String, String>,
    pub message: PushMessage,
    /// The VAPID key that signed it.
    pub key: String,
    stream: BufReader<TlsStream<TcpStream>>,
}

impl PushService {
    pub async fn start() -> PushService {
        let folder = TempDir::new().unwrap();
        let make = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -keyout key.pem -out cert.pem \
            -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE -subj";
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let host = listener.local_addr().unwrap().to_string();
        let mut openssl = Command::new("openssl");
        openssl.args(make.split(' ')).arg(format!("/CN={host}")).current_dir(&folder);
        assert!(openssl.output().unwrap().status.success());
        let certificate = CertificateDer::from_pem_file(folder.path().join("cert.pem")).unwrap();
        let key = PrivateKeyDer::from_pem_file(folder.path().join("key.pem")).unwrap();
        #[allow(deprecated, reason = "it is the server's provider")]
        let config = rustls::ServerConfig::builder().with_no_client_auth().with_single_cert(vec![certificate], key);
        PushService { host, listener, tls: Arc::new(config.unwrap()).into(), folder }
    }

    /// Gives `start` the environment of a server that allows and trusts these services, and has metrics.
    pub fn environment<T>(services: &[&PushService], start: impl FnOnce(&[(&str, &str)]) -> T) -> T {
        let hosts: Vec<_> = services.iter().map(|service| service.host.as_str()).collect();
        // One file, since Windows and Unix write a list of folders differently.
        let trusted = services[0].folder.path().join("trusted.pem");
        let read = |service: &&PushService| fs::read_to_string(service.folder.path().join("cert.pem")).unwrap();
        fs::write(&trusted, services.iter().map(read).collect::<String>()).unwrap();
        start(&[
            ("MANGALA_PUSH_HOST", &hosts.join(",")),
            ("SSL_CERT_FILE", trusted.to_str().unwrap()),
            ("MANGALA_METRICS_LISTEN", "127.0.0.1:0"),
        ])
    }

    /// The request that subscribes a browser at `path`.
    pub fn subscription(&self, path: &str) -> Value {
        let public = SecretKey::from_slice(&BROWSER_KEY).unwrap().public_key().to_encoded_point(false);
        json!({
            "type": "subscribe_push", "endpoint": format!("https://{}{path}", self.host),
            "p256dh": BASE64.encode(public), "auth": BASE64.encode(AUTH), "language": "tr",
        })
    }

    pub async fn subscribe(&self, player: &mut Client, path: &str) {
        assert_eq!(player.ask(self.subscription(path)).await, ServerMessage::PushSubscribed);
    }

    pub async fn next(&self) -> Pushed {
        timeout(PATIENCE, self.receive()).await.expect("nothing was pushed")
    }

    /// The next request, which is accepted.
    pub async fn accept(&self) -> Pushed {
        let mut pushed = self.next().await;
        pushed.answer("201 Created").await;
        pushed
    }

    async fn receive(&self) -> Pushed {
        let mut stream = BufReader::new(self.tls.accept(self.listener.accept().await.unwrap().0).await.unwrap());
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            assert_ne!(stream.read_line(&mut head).await.unwrap(), 0);
        }
        let path = head.strip_prefix("POST ").unwrap().split(' ').next().unwrap().to_owned();
        let headers = head.lines().filter_map(|line| line.split_once(": "));
        let headers: HashMap<_, _> = headers.map(|(name, value)| (name.to_lowercase(), value.to_owned())).collect();
        assert_eq!((&*headers["content-encoding"], headers["topic"].len()), ("aes128gcm", 32));
        let mut body = vec![0; headers["content-length"].parse().unwrap()];
        stream.read_exact(&mut body).await.unwrap();
        let plain = web_push_native::decrypt(body, &SecretKey::from_slice(&BROWSER_KEY).unwrap(), &AUTH.into());
        let key = self.verify(&headers["authorization"]);
        Pushed { path, headers, message: serde_json::from_slice(&plain.unwrap()).unwrap(), key, stream }
    }

    /// Returns the key that signed.
    fn verify(&self, authorization: &str) -> String {
        let (token, key) = authorization.strip_prefix("vapid t=").unwrap().split_once(", k=").unwrap();
        let (signed, signature) = token.rsplit_once('.').unwrap();
        let decode = |text| BASE64.decode(text).unwrap();
        let public = UnparsedPublicKey::new(&ECDSA_P256_SHA256_FIXED, decode(key));
        public.verify(signed.as_bytes(), &decode(signature)).expect("the signature is wrong");
        let claims: Value = serde_json::from_slice(&decode(signed.split_once('.').unwrap().1)).unwrap();
        assert_eq!(claims["aud"], format!("https://{}", self.host));
        assert!(claims["sub"].is_string());
        let lifetime = claims["exp"].as_u64().unwrap() - SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs();
        assert!((1..=24 * 3600).contains(&lifetime));
        key.to_owned()
    }
}

impl Pushed {
    /// `head` is the status, and any headers after it.
    pub async fn answer(&mut self, head: &str) {
        let answer = format!("HTTP/1.1 {head}\r\nContent-Length: 0\r\n\r\n");
        self.stream.write_all(answer.as_bytes()).await.unwrap();
        self.stream.flush().await.unwrap();
    }
}

/// Waits until the server has counted exactly so many pushes with this outcome.
pub async fn pushes_become(server: &Server, outcome: &str, count: usize) {
    let line = format!("mangala_pushes_total{{outcome=\"{outcome}\"}} {count}\n");
    eventually(&line, async || {
        let address = server.log().rsplit_once("serving metrics address=")?.1.lines().next()?.parse().ok()?;
        request(address, "GET", "/metrics", &[], b"").await.body.contains(&line).then_some(())
    })
    .await;
}
