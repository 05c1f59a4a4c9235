//! Reaching the database: among several hosts, over TLS, and as the manual sets it up.

use std::fs;

use mangala_tests::{Postgres, Server};

use crate::starting::complaint_with;
use crate::{health_becomes, node, table};

/// Replaces the data of `standby`, which is stopped, with a copy that follows `primary`.
fn follow(standby: &Postgres, primary: &Postgres) {
    let (folder, url) = (standby.folder(), primary.url("postgres"));
    let settings = fs::read(folder.join("postgresql.conf")).unwrap();
    fs::remove_dir_all(&folder).unwrap();
    standby
        .run("pg_basebackup", &["-D", "data", "--write-recovery-conf", "--checkpoint=fast", "--no-sync", "-d", &url]);
    fs::write(folder.join("postgresql.conf"), settings).unwrap();
    standby.resume();
}

/// Signals the server, and then each of its processes.
fn signal(postgres: &Postgres, name: &str) {
    let script = format!("p=$(head -1 data/postmaster.pid); kill -{name} $p $(cat /proc/$p/task/$p/children); true");
    postgres.run("sh", &["-c", &script]);
}

/// Thaws a frozen server however the test ends, so that it can be stopped.
struct Frozen<'a>(&'a Postgres);

impl Drop for Frozen<'_> {
    fn drop(&mut self) {
        signal(self.0, "CONT");
    }
}

#[tokio::test]
async fn a_node_finds_the_primary_past_a_standby_and_past_a_frozen_host() {
    let [a, b] = [Postgres::start(), Postgres::start()];
    a.run("sh", &["-c", "echo 'host replication postgres 127.0.0.1/32 trust' >> data/pg_hba.conf"]);
    a.run("pg_ctl", &["reload"]);
    let url = format!("postgres://postgres@{},{}/postgres", a.address, b.address);
    let running = node(&url, &[]);
    b.stop("immediate");
    follow(&b, &a);

    // The node is paused, so that it first looks when the old primary is back as a standby.
    running.signal("STOP");
    a.stop("fast");
    b.run("pg_ctl", &["promote"]);
    follow(&a, &b);
    running.signal("CONT");
    health_becomes(&running, 200).await;
    table(&running, &node(&url, &[])).await.both_move().await;

    let _frozen = Frozen(&b);
    signal(&b, "STOP");
    health_becomes(&running, 503).await;
    a.run("pg_ctl", &["promote"]);
    health_becomes(&running, 200).await;
    let frozen_first = format!("postgres://postgres@{},{}/postgres", b.address, a.address);
    table(&running, &node(&frozen_first, &[])).await.both_move().await;
}

#[test]
fn certificates_made_as_in_postgresqls_manual_work_and_the_environment_is_honoured() {
    let postgres = Postgres::start();
    let openssl = |args: &str| postgres.run("openssl", &args.split(' ').collect::<Vec<_>>());
    let file = |name: &str| postgres.folder().with_file_name(name).display().to_string();
    let url = |host: &str| format!("postgres://postgres@{host}:{}/postgres", postgres.address.port());
    let starts = |mode: &str, root: &str| {
        Server::start_with(
            &["--database-url", &url("localhost")],
            &[("PGSSLMODE", mode), ("PGSSLROOTCERT", &file(root))],
        )
    };
    let assert_refused = |host: &str, root: &str, cause: &str| {
        let environment = [("PGSSLMODE", "verify-full"), ("PGSSLROOTCERT", &file(root))];
        let complaint = complaint_with(&["--database-url", &url(host)], &environment);
        assert!(complaint.contains(cause), "{complaint}");
    };
    let restart_with = |setting: &str| {
        postgres.sql(&postgres.url("postgres"), &format!("ALTER SYSTEM SET {setting}"));
        postgres.stop("fast");
        postgres.resume();
    };
    openssl("req -new -x509 -days 2 -nodes -text -out root.crt -keyout root.key -subj /CN=root");
    assert_refused("localhost", "root.crt", "does not support TLS");
    Server::start_with(&["--database-url", &(url("localhost") + "?sslmode=disable")], &[("PGSSLMODE", "require")]);

    openssl("req -new -x509 -days 2 -nodes -text -out data/server.crt -keyout data/server.key -subj /CN=localhost");
    restart_with("ssl = on");
    starts("verify-full", "data/server.crt");
    assert_refused("127.0.0.1", "data/server.crt", "NotValidForName");
    assert_refused("localhost", "root.crt", "invalid peer certificate");

    openssl("req -new -nodes -text -out server.csr -keyout data/server.key -subj /CN=localhost");
    openssl("x509 -req -in server.csr -text -days 2 -CA root.crt -CAkey root.key -CAcreateserial -out data/server.crt");
    for protocol in ["TLSv1.2", "TLSv1.3"] {
        restart_with(&format!("ssl_max_protocol_version = '{protocol}'"));
        starts("prefer", "root.crt");
        starts("verify-full", "data/server.crt");
    }
    // Later releases of OpenSSL make version 3.
    if openssl("x509 -in data/server.crt -noout -text").contains("Version: 1") {
        assert_refused("localhost", "root.crt", "name that certificate itself in sslrootcert");
    }
}

#[tokio::test]
async fn the_manuals_commands_make_a_database_that_works() {
    let (postgres, manual) = (Postgres::start(), include_str!("../../../docs/hosts/many-nodes.md"));
    for command in manual.lines().filter_map(|line| line.strip_prefix("sudo -u postgres ")) {
        // With no terminal, the password is read from standard input.
        let superuser = format!("PGHOST=127.0.0.1 PGPORT={} PGUSER=postgres", postgres.address.port());
        postgres.run("sh", &["-c", &format!("printf 'word\\nword\\n' | {superuser} setsid --wait {command}")]);
    }
    let url = format!("postgres://mangala@{}/mangala", postgres.address);
    let node = Server::start_with(&["--database-url", &url], &[("PGPASSWORD", "word")]);
    table(&node, &node).await.both_move().await;
}
