//! `--database-url`. It may hold a password, so no error quotes it.

use std::path::PathBuf;
use std::sync::atomic::AtomicUsize;

use anyhow::{Context, bail, ensure};
use percent_encoding::percent_decode_str;
use tokio_postgres::Config;
use tokio_postgres::config::{Host, SslMode, TargetSessionAttrs};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::tls::{self, Check};

pub struct Address {
    /// Each host's name for messages, and the way to it alone. The driver would wait for ever on a frozen first one.
    pub hosts: Vec<(String, Config)>,
    /// Which of them was last found to be the primary.
    pub primary: AtomicUsize,
    pub tls: MakeRustlsConnect,
}

impl Address {
    pub fn parse(url: &str) -> anyhow::Result<Address> {
        let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let (mut config, check, roots) =
            parse(url, variable("PGSSLMODE"), variable("PGSSLROOTCERT")).context("bad --database-url")?;
        if let (None, Some(password)) = (config.get_password(), variable("PGPASSWORD")) {
            config.password(password);
        }
        let hosts = (0..config.get_hosts().len()).map(|index| one_host(&config, index)).collect();
        Ok(Address { hosts, primary: AtomicUsize::new(0), tls: tls::connector(check, roots.as_deref())? })
    }

    /// The servers, for messages.
    pub fn place(&self) -> String {
        self.hosts.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(",")
    }
}

/// The driver can't take a host out of its settings, so the rest are copied.
fn one_host(all: &Config, index: usize) -> (String, Config) {
    let mut one = Config::new();
    let port = *all.get_ports().get(index).or(all.get_ports().first()).unwrap_or(&5432);
    let name = match &all.get_hosts()[index] {
        Host::Tcp(name) => {
            one.host(name);
            format!("{name}:{port}")
        }
        #[cfg(unix)]
        Host::Unix(folder) => {
            one.host_path(folder);
            folder.display().to_string()
        }
    };
    one.port(port)
        .target_session_attrs(TargetSessionAttrs::ReadWrite)
        .application_name(all.get_application_name().unwrap_or("mangala"))
        .ssl_mode(all.get_ssl_mode())
        .ssl_negotiation(all.get_ssl_negotiation())
        .channel_binding(all.get_channel_binding())
        .keepalives(all.get_keepalives())
        .keepalives_idle(all.get_keepalives_idle());
    all.get_hostaddrs().get(index).map(|&address| one.hostaddr(address));
    all.get_user().map(|user| one.user(user));
    all.get_password().map(|password| one.password(password));
    all.get_dbname().map(|database| one.dbname(database));
    all.get_options().map(|options| one.options(options));
    all.get_connect_timeout().map(|&timeout| one.connect_timeout(timeout));
    all.get_tcp_user_timeout().map(|&timeout| one.tcp_user_timeout(timeout));
    all.get_keepalives_interval().map(|interval| one.keepalives_interval(interval));
    all.get_keepalives_retries().map(|retries| one.keepalives_retries(retries));
    (name, one)
}

/// The driver reads all but the parameters that say how to check a certificate, which mean what they do to `psql`.
/// `mode` and `roots` are the environment's, which count where the URL is silent.
fn parse(
    url: &str,
    mode: Option<String>,
    mut roots: Option<String>,
) -> anyhow::Result<(Config, Check, Option<PathBuf>)> {
    ensure!(
        url.starts_with("postgres://") || url.starts_with("postgresql://"),
        "expected postgres://USER:PASSWORD@HOST:PORT/DATABASE"
    );
    // Part of such a password would be taken for the host, and be named in the error that followed.
    ensure!(url.matches('@').count() <= 1, "write an @ in the user's name or password as %40");
    let after_password = url.find('@').unwrap_or(0);
    let (base, query) = url.split_at(url[after_password..].find('?').map_or(url.len(), |at| after_password + at));

    let (mut mode, mut others) = (mode.as_deref().unwrap_or("prefer"), Vec::new());
    for parameter in query.trim_start_matches('?').split('&').filter(|parameter| !parameter.is_empty()) {
        match parameter.split_once('=') {
            Some(("sslmode", value)) => mode = value,
            Some(("sslrootcert", path)) => roots = Some(percent_decode_str(path).decode_utf8_lossy().into_owned()),
            _ => others.push(parameter),
        }
    }
    let (encryption, check) = match (mode, roots.as_deref()) {
        ("disable", _) => (SslMode::Disable, Check::Nothing),
        ("verify-full", _) | ("allow" | "prefer" | "require", Some("system")) => {
            (SslMode::Require, Check::IssuerAndName)
        }
        ("verify-ca", _) | ("require", Some(_)) => (SslMode::Require, Check::Issuer),
        ("require", None) => (SslMode::Require, Check::Nothing),
        ("allow" | "prefer", _) => (SslMode::Prefer, Check::Nothing),
        _ => bail!("sslmode, or PGSSLMODE, is disable, prefer, require, verify-ca or verify-full"),
    };
    let rest = if others.is_empty() { base.to_owned() } else { format!("{base}?{}", others.join("&")) };
    let mut config: Config = rest.parse()?;
    ensure!(!config.get_hosts().is_empty(), "it names no host");
    config.ssl_mode(encryption);
    Ok((config, check, roots.filter(|path| path != "system").map(PathBuf::from)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tls_parameters_mean_what_they_do_to_psql() {
        let read = |query: &str| {
            let (config, check, roots) =
                parse(&format!("postgres://me:a?b@db.example/site{query}"), None, None).unwrap();
            assert_eq!((config.get_password(), config.get_dbname()), (Some(&b"a?b"[..]), Some("site")));
            (config.get_ssl_mode(), check, roots)
        };
        assert_eq!(read(""), (SslMode::Prefer, Check::Nothing, None));
        assert_eq!(read("?connect_timeout=5&sslmode=require"), (SslMode::Require, Check::Nothing, None));
        assert_eq!(read("?sslrootcert=system"), (SslMode::Require, Check::IssuerAndName, None));
        let own_root = Some(PathBuf::from("/my ca.pem"));
        assert_eq!(read("?sslmode=require&sslrootcert=/my%20ca.pem"), (SslMode::Require, Check::Issuer, own_root));
    }

    #[test]
    fn no_complaint_quotes_the_password() {
        for url in [
            "mysql://me:hunter2@db/site",
            "postgres://me:p@hunter2@db/site",
            "postgres://me:hunter2/site",
            "postgres://me:hunter2@db:port/site",
            "postgres://me:hunter2@db/site?sslmode=yes",
            "postgres://me:hunter2@db/site?colour=blue",
            "postgres://me:hunter2@/site",
        ] {
            let complaint = format!("{:#}", Address::parse(url).err().expect(url));
            assert!(complaint.starts_with("bad --database-url: ") && !complaint.contains("hunter2"), "{complaint}");
        }
    }
}
