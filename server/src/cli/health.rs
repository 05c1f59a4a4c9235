//! A health check that needs nothing but the binary, for containers.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream};
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::Args;

use crate::base::config::address;

const TIMEOUT: Duration = Duration::from_secs(3);

#[derive(Args)]
pub struct Health {
    /// Where the server listens
    #[arg(long, env = "MANGALA_LISTEN", value_name = "ADDR", default_value = "127.0.0.1:8080", value_parser = address)]
    listen: SocketAddr,
}

impl Health {
    pub fn run(mut self) -> anyhow::Result<()> {
        if self.listen.ip().is_unspecified() {
            self.listen.set_ip(if self.listen.is_ipv4() {
                Ipv4Addr::LOCALHOST.into()
            } else {
                Ipv6Addr::LOCALHOST.into()
            });
        }
        let response = self.ask().with_context(|| format!("no answer from {}", self.listen))?;
        let verdict = response.lines().last().unwrap_or_default();
        ensure!(response.split(' ').nth(1) == Some("200"), "the server at {} is unwell: {verdict}", self.listen);
        Ok(writeln!(std::io::stdout(), "{verdict}")?)
    }

    fn ask(&self) -> std::io::Result<String> {
        let mut tcp = TcpStream::connect_timeout(&self.listen, TIMEOUT)?;
        tcp.set_read_timeout(Some(TIMEOUT))?;
        tcp.write_all(b"GET /healthz HTTP/1.0\r\n\r\n")?;
        let mut response = String::new();
        tcp.take(4096).read_to_string(&mut response)?;
        Ok(response)
    }
}
