//! A real PostgreSQL on loopback, in a folder of its own. It goes when the test's process does, however that ends.

use std::fs;
use std::net::{SocketAddr, TcpListener};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

use tempfile::TempDir;

/// PostgreSQL refuses to run as root.
const NOBODY: u32 = 65534;

/// No test cuts the power, and a killed process loses nothing that it has written.
const SETTINGS: &str = "listen_addresses = '127.0.0.1'
unix_socket_directories = ''
max_connections = 300
fsync = off
";

pub struct Postgres {
    pub address: SocketAddr,
    home: TempDir,
    /// Stops the server once its standard input closes.
    undertaker: Child,
    databases: AtomicU32,
    environment: Vec<(String, String)>,
}

impl Postgres {
    /// One server for all the tests that leave it running.
    pub fn shared() -> &'static Postgres {
        static SHARED: LazyLock<Postgres> = LazyLock::new(Postgres::start);
        &SHARED
    }

    /// The user `postgres` needs no password, and every other does.
    pub fn start() -> Postgres {
        Postgres::start_with(&[])
    }

    /// The server and its programs run with these environment variables.
    pub fn start_with(environment: &[(&str, &str)]) -> Postgres {
        let home = TempDir::new().unwrap();
        if home.path().metadata().unwrap().uid() == 0 {
            chown(home.path(), Some(NOBODY), Some(NOBODY)).unwrap();
        }
        let mut undertaker = command(home.path(), "sh");
        let script = r#"read _; "$0" stop -m immediate; rm -rf "$PWD""#;
        undertaker.args(["-c", script]).arg(program("pg_ctl")).process_group(0);
        let undertaker = undertaker.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        // The port is taken again after each restart, so it must not be one that the system hands out meanwhile.
        let mut ports = std::iter::repeat_with(|| rand::random_range(15_000..30_000));
        let address = ports.find_map(|port| TcpListener::bind(("127.0.0.1", port)).ok()?.local_addr().ok()).unwrap();

        let environment = environment.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        let postgres = Postgres { address, home, undertaker, databases: AtomicU32::new(0), environment };
        postgres.run("initdb", &["--no-sync", "--username=postgres", "--encoding=UTF8", "--no-locale", "--auth=trust"]);
        let access = "host all postgres 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n";
        fs::write(postgres.folder().join("pg_hba.conf"), access).unwrap();
        fs::write(postgres.folder().join("postgresql.conf"), format!("{SETTINGS}port = {}\n", address.port())).unwrap();
        postgres.resume();
        postgres
    }

    /// The URL of a new, empty database.
    pub fn create_database(&self) -> String {
        let name = format!("site{}", self.databases.fetch_add(1, Ordering::Relaxed));
        self.sql(&self.url("postgres"), &format!("CREATE DATABASE {name}"));
        self.url(&name)
    }

    pub fn url(&self, database: &str) -> String {
        format!("postgres://postgres@{}/{database}", self.address)
    }

    /// What `psql` prints: a line for each row, with `|` between its values.
    pub fn sql(&self, url: &str, sql: &str) -> String {
        self.run("psql", &["--no-psqlrc", "--quiet", "--no-align", "--tuples-only", "--command", sql, url])
    }

    /// A database as plain SQL, without the lines that depend on the version of `pg_dump`.
    pub fn dump(&self, url: &str) -> String {
        const LEFT_OUT: [&str; 4] = ["--", "\\restrict", "\\unrestrict", "SET transaction_timeout"];
        let dump = self.run("pg_dump", &["--no-owner", "--no-privileges", url]);
        let is_kept = |line: &&str| !line.is_empty() && !LEFT_OUT.iter().any(|start| line.starts_with(start));
        dump.lines().filter(is_kept).map(|line| format!("{line}\n")).collect()
    }

    /// The URL of a new database that holds this dump.
    pub fn restore(&self, dump: &Path) -> String {
        // The server's user may have no right to read the original.
        let (url, copy) = (self.create_database(), tempfile::NamedTempFile::new_in(self.home.path()).unwrap());
        fs::copy(dump, &copy).unwrap();
        fs::set_permissions(&copy, fs::Permissions::from_mode(0o644)).unwrap();
        self.run("psql", &["--no-psqlrc", "--set=ON_ERROR_STOP=1", "--file", copy.path().to_str().unwrap(), &url]);
        url
    }

    /// `fast` as an administrator would, or `immediate` as a crash would.
    pub fn stop(&self, mode: &str) {
        self.run("pg_ctl", &["stop", "--mode", mode]);
    }

    pub fn resume(&self) {
        self.run("pg_ctl", &["start", "--log", "log"]);
    }

    /// The data folder, where certificates go.
    pub fn folder(&self) -> PathBuf {
        self.home.path().join("data")
    }

    /// Runs a program as the server's user, in the folder above [`Postgres::folder`].
    pub fn run(&self, name: &str, args: &[&str]) -> String {
        let output = command(self.home.path(), program(name)).args(args).envs(self.environment.clone()).output();
        let output = output.unwrap_or_else(|error| panic!("cannot run {name}; see tests/install: {error}"));
        assert!(output.status.success(), "{name}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        // Waiting closes its standard input.
        let _ = self.undertaker.wait();
    }
}

fn command(home: &Path, program: impl AsRef<Path>) -> Command {
    let (mut command, owner) = (Command::new(program.as_ref()), home.metadata().unwrap());
    command.current_dir(home).env("PGDATA", "data").env("HOME", home).env("LC_ALL", "C");
    if owner.uid() == NOBODY {
        command.uid(NOBODY).gid(NOBODY);
    }
    command
}

/// Debian keeps the server's programs off the PATH.
fn program(name: &str) -> PathBuf {
    let versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    let installed = versions.map(|version| version.path().join("bin")).filter(|bin| bin.join("initdb").exists()).max();
    installed.map(|bin| bin.join(name)).filter(|path| path.exists()).unwrap_or_else(|| name.into())
}
