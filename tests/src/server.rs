//! A `mangala` process with a data folder of its own.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::LazyLock;

use tempfile::TempDir;

use crate::{Client, Faketime, Postgres, Reply, request};

/// The binary under test: `$MANGALA_BIN`, or else a debug build, made now so that it can't be stale.
pub fn binary() -> &'static Path {
    static BINARY: LazyLock<PathBuf> =
        LazyLock::new(|| std::env::var_os("MANGALA_BIN").map_or_else(build, PathBuf::from));
    &BINARY
}

fn build() -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    // Build scripts that watch these would take them for a change, and rebuild.
    for (name, _) in
        std::env::vars().filter(|(name, _)| name.starts_with("CARGO_PKG") || name.starts_with("CARGO_MANIFEST"))
    {
        cargo.env_remove(name);
    }
    // Selecting a test makes cargo choose the features that it chose for this one, so nothing is built twice.
    let built = cargo.args(["build", "--quiet", "--workspace", "--bins", "--test", "declarations"]).status().unwrap();
    assert!(built.success(), "the server does not build");
    std::env::current_exe().unwrap().ancestors().nth(2).unwrap().join("mangala")
}

pub struct Server {
    pub address: SocketAddr,
    process: Child,
    flags: Vec<String>,
    environment: Vec<(String, String)>,
    home: TempDir,
}

impl Server {
    /// On SQLite, or with `$MANGALA_TEST_POSTGRES` set, on a PostgreSQL database of its own.
    pub fn start(flags: &[&str]) -> Server {
        Server::on_either(flags, &[])
    }

    /// As [`Server::start`], with environment variables.
    pub fn on_either(flags: &[&str], environment: &[(&str, &str)]) -> Server {
        if std::env::var_os("MANGALA_TEST_POSTGRES").is_none() || flags.contains(&"--database-url") {
            return Server::start_with(flags, environment);
        }
        let database = Postgres::shared().create_database();
        Server::start_with(flags, &[environment, &[("MANGALA_DATABASE_URL", &database)]].concat())
    }

    /// For a test that looks at the data folder.
    pub fn on_sqlite(flags: &[&str]) -> Server {
        Server::start_with(flags, &[])
    }

    pub fn start_with(flags: &[&str], environment: &[(&str, &str)]) -> Server {
        Server::start_in(TempDir::new().unwrap(), flags, environment)
    }

    /// On a copy of an SQLite file.
    pub fn on_copy_of(database: &Path, environment: &[(&str, &str)]) -> Server {
        let home = TempDir::new().unwrap();
        std::fs::create_dir(home.path().join("data")).unwrap();
        std::fs::write(home.path().join("data/mangala.db"), std::fs::read(database).unwrap()).unwrap();
        Server::start_in(home, &[], environment)
    }

    fn start_in(home: TempDir, flags: &[&str], environment: &[(&str, &str)]) -> Server {
        let flags: Vec<String> = flags.iter().map(ToString::to_string).collect();
        let environment: Vec<_> = environment.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        let (process, address) = spawn(home.path(), &flags, &environment, "127.0.0.1:0");
        Server { address, process, flags, environment, home }
    }

    pub fn pid(&self) -> u32 {
        self.process.id()
    }

    pub fn data_dir(&self) -> PathBuf {
        self.home.path().join("data")
    }

    /// The server's own SQLite file, for looking behind the protocol or turning back time.
    pub fn database(&self) -> rusqlite::Connection {
        assert!(self.data_dir().join("mangala.db").exists(), "start this server with Server::on_sqlite");
        rusqlite::Connection::open(self.data_dir().join("mangala.db")).unwrap()
    }

    /// How many rows a table has, in either database.
    pub fn count(&self, table: &str) -> usize {
        let query = format!("SELECT count(*) FROM {table}");
        match self.database_url() {
            Some(url) => Postgres::shared().sql(url, &query).parse().unwrap(),
            None => self.database().query_one(&query, (), |row| row.get::<_, u32>(0)).unwrap() as usize,
        }
    }

    /// Every table and view of either database, by name, with all of its values as one text.
    pub fn tables(&self) -> Vec<(String, String)> {
        if let Some(url) = self.database_url() {
            let ask = |query: &str| Postgres::shared().sql(url, query);
            let names = ask("SELECT table_name FROM information_schema.tables WHERE table_schema = current_schema()");
            return names.lines().map(|name| (name.to_owned(), ask(&format!("SELECT * FROM {name}")))).collect();
        }
        let database = self.database();
        let texts = |query: &str| -> Vec<String> {
            let mut query = database.prepare(query).unwrap();
            let columns = query.column_count();
            let text = |row: &rusqlite::Row| Ok((0..columns).filter_map(|at| row.get::<_, String>(at).ok()).collect());
            query.query_map((), text).unwrap().map(Result::unwrap).collect()
        };
        let names = texts("SELECT name FROM sqlite_schema WHERE type IN ('table', 'view')");
        names.into_iter().map(|name| (name.clone(), texts(&format!("SELECT * FROM {name}")).join("\n"))).collect()
    }

    /// What `admin-link` prints for this site.
    pub fn admin_link(&self, flags: &[&str]) -> String {
        let mut command = Command::new(binary());
        command.arg("admin-link").arg("--data-dir").arg(self.data_dir()).args(flags);
        let output = command.envs(self.database_url().map(|url| ("MANGALA_DATABASE_URL", url))).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    fn database_url(&self) -> Option<&str> {
        let from_flags = self.flags.iter().skip_while(|flag| *flag != "--database-url").nth(1);
        let from_environment = self.environment.iter().find(|(name, _)| name == "MANGALA_DATABASE_URL");
        from_flags.or(from_environment.map(|(_, url)| url)).map(String::as_str)
    }

    /// Everything logged so far, over all restarts.
    pub fn log(&self) -> String {
        std::fs::read_to_string(self.home.path().join("log")).unwrap()
    }

    /// `kill -9`.
    pub fn kill(&mut self) {
        let _ = self.process.kill();
        self.wait();
    }

    /// Stops the server gracefully, if it is running.
    pub fn stop(&mut self) -> ExitStatus {
        if self.process.try_wait().unwrap().is_none() {
            self.signal("TERM");
        }
        self.wait()
    }

    /// Sends a signal by name, such as `TERM` or `STOP`.
    pub fn signal(&self, name: &str) {
        assert!(Command::new("sh").args(["-c", &format!("kill -{name} {}", self.pid())]).status().unwrap().success());
    }

    pub fn has_exited(&mut self) -> bool {
        self.process.try_wait().unwrap().is_some()
    }

    pub fn wait(&mut self) -> ExitStatus {
        self.process.wait().unwrap()
    }

    /// Kills the server if it is running, and starts it on the same data and a new port.
    pub fn restart(&mut self) {
        self.restart_at("127.0.0.1:0");
    }

    /// As [`Server::restart`], with the machine's date this far from the true one, such as `+2d`.
    pub fn restart_at_date(&mut self, offset: &str) {
        let faketime = Faketime::offset(offset);
        self.environment.extend(faketime.environment().map(|(name, value)| (name.into(), value.into())));
        self.restart();
    }

    /// As [`Server::restart`], on the same port.
    pub fn restart_in_place(&mut self) {
        self.restart_at(&self.address.to_string());
    }

    /// A new player.
    pub async fn player(&self, name: &str) -> Client {
        Client::hello(self.address, serde_json::json!({ "name": name })).await
    }

    /// Another socket of the same player.
    pub async fn again(&self, player: &Client) -> Client {
        Client::hello(self.address, serde_json::json!({ "token": player.welcome().token })).await
    }

    pub async fn get(&self, path: &str) -> Reply {
        request(self.address, "GET", path, &[], b"").await
    }

    fn restart_at(&mut self, listen: &str) {
        self.kill();
        (self.process, self.address) = spawn(self.home.path(), &self.flags, &self.environment, listen);
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            eprintln!("the server's log:\n{}", self.log());
        }
    }
}

fn spawn(home: &Path, flags: &[String], environment: &[(String, String)], listen: &str) -> (Child, SocketAddr) {
    let log = File::options().create(true).append(true).open(home.join("log")).unwrap();
    let mut command = Command::new(binary());
    command.current_dir(home).args(["--listen", listen, "--data-dir", "data"]).args(flags);
    command.envs(environment.iter().cloned());
    let mut process = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
    let mut greeting = String::new();
    BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut greeting).unwrap();
    let Some(address) = greeting.split('/').nth(2).and_then(|address| address.parse().ok()) else {
        let _ = process.kill();
        let (status, log) = (process.wait().unwrap(), std::fs::read_to_string(home.join("log")).unwrap());
        panic!("no server, {status}: {greeting}{log}");
    };
    (process, address)
}
