//! One HTTPS request on a connection of its own. It follows no redirect, and reads no body.

use std::sync::Arc;

use anyhow::Context;
use axum::body::Body;
use hyper::Request;
use hyper::http::response::Parts;
use hyper_util::rt::TokioIo;
use rustls::{ClientConfig, RootCertStore};
use tokio::net::TcpStream;
use tokio::sync::OnceCell;
use tokio_rustls::TlsConnector;
use tokio_util::task::AbortOnDropHandle;

#[derive(Default)]
pub struct Https {
    /// The system's certificates are read on first use.
    tls: OnceCell<TlsConnector>,
}

impl Https {
    pub async fn send(&self, host: &str, port: u16, request: Request<Body>) -> anyhow::Result<Parts> {
        let tls = self.tls.get_or_try_init(async || tokio::task::spawn_blocking(connector).await?).await?;
        let stream = tls.connect(host.to_owned().try_into()?, TcpStream::connect((host, port)).await?).await?;
        let (mut sender, connection) = hyper::client::conn::http1::handshake(TokioIo::new(stream)).await?;
        let _connection = AbortOnDropHandle::new(tokio::spawn(connection));
        Ok(sender.send_request(request).await?.into_parts().0)
    }
}

fn connector() -> anyhow::Result<TlsConnector> {
    let mut trusted = RootCertStore::empty();
    trusted.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    #[allow(deprecated, reason = "it has no post-quantum key exchange, but builds in a fraction of aws-lc's time")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let config = ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
    Ok(Arc::new(config.context("no TLS version")?.with_root_certificates(trusted).with_no_client_auth()).into())
}
