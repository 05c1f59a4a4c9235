use std::process::Command;

use mangala_tests::{Nginx, Postgres, Server, binary};

use crate::{node, nodes_on, table};

const PASSWORD: &str = "s3cret-word";

/// The one line with which the server refuses to start.
fn complaint(args: &[&str]) -> String {
    complaint_with(args, &[])
}

pub fn complaint_with(args: &[&str], environment: &[(&str, &str)]) -> String {
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(binary());
    command.envs(environment.iter().copied());
    let output = command.env("MANGALA_LISTEN", "127.0.0.1:0").env("HOME", home.path()).args(args).output().unwrap();
    let complaint = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && complaint.lines().count() == 1, "{complaint}");
    assert!(!complaint.contains(PASSWORD), "{complaint}");
    complaint
}

fn assert_refused(url: &str, cause: &str) {
    let complaint = complaint(&["--database-url", url]);
    assert!(complaint.contains(cause), "{complaint}");
}

#[tokio::test]
async fn nodes_that_start_at_once_migrate_once_and_a_newer_format_is_refused() {
    let (postgres, database) = (Postgres::shared(), Postgres::shared().create_database());
    let [a, _, _, d] = nodes_on(&database, &[]);
    table(&a, &d).await;
    let counts = "SELECT (SELECT count(*) FROM mangala_format), (SELECT count(*) FROM site), count(*) FROM nodes";
    assert_eq!(postgres.sql(&database, counts), "1|1|4");
    postgres.sql(&database, "UPDATE mangala_format SET site = site + 1");
    assert_refused(&database, "from a newer release");
}

#[tokio::test]
async fn a_page_gets_its_own_releases_files_while_the_nodes_differ() {
    let database = Postgres::shared().create_database();
    // A debug build that reads its files from disk gives them a release of their own.
    let from_disk = [("MANGALA_WEB_DIR", concat!(env!("CARGO_MANIFEST_DIR"), "/../static/web"))];
    let (upgraded, [a, b]) = (Server::start_with(&["--database-url", &database], &from_disk), nodes_on(&database, &[]));
    let nginx = Nginx::start(&[a.address, b.address, upgraded.address]);
    let statuses = async |path: &str| {
        let mut replies = vec![nginx.get(path).await];
        while let Some(query) = replies.last().unwrap().header("location") {
            replies.push(nginx.get(&format!("{path}{query}")).await);
        }
        replies.iter().map(|reply| reply.status).collect::<Vec<_>>()
    };
    assert_eq!(statuses("/a/disk/js/main.js").await, [307, 307, 200]);
    assert_eq!(statuses("/a/gone/js/main.js").await, [vec![307; 15], vec![404]].concat());
    assert_eq!(statuses("/nowhere").await, [404]);
}

#[test]
fn a_wrong_url_gets_one_line_that_names_the_cause() {
    let postgres = Postgres::shared();
    let at = postgres.address;
    assert_refused(&format!("postgres://nobody:{PASSWORD}@{at}/postgres"), "password authentication failed");
    assert_refused(&format!("postgres://postgres:{PASSWORD}@{at}/absent"), "\"absent\" does not exist");
    assert_refused(&format!("postgres://postgres:{PASSWORD}@{at}/postgres?sslmode=require"), "does not support TLS");
    assert_refused(&format!("mysql://postgres:{PASSWORD}@{at}/postgres"), "expected postgres://");
    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    assert_refused(
        &format!("postgres://postgres:{PASSWORD}@{closed}/postgres"),
        &format!("{closed}: error connecting"),
    );
    assert!(complaint(&[&format!("postgres://postgres:{PASSWORD}@{at}/postgres")]).contains("a database URL"));
    postgres.sql(&postgres.url("postgres"), "CREATE DATABASE turkish ENCODING 'LATIN5' TEMPLATE template0");
    assert_refused(&postgres.url("turkish"), "names need UTF8");
}

#[tokio::test]
async fn tls_checks_the_certificate_and_no_log_holds_the_password() {
    let postgres = Postgres::start();
    let key = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2";
    let openssl = |args: &str| postgres.run("openssl", &format!("{key} {args}").split(' ').collect::<Vec<_>>());
    openssl("-subj /CN=ours -keyout ours.key -out ours.pem");
    openssl("-subj /CN=theirs -keyout theirs.key -out theirs.pem");
    openssl(
        "-subj /CN=localhost -CA ours.pem -CAkey ours.key -addext subjectAltName=DNS:localhost \
        -addext basicConstraints=CA:FALSE -keyout data/server.key -out data/server.crt",
    );
    let admin = postgres.url("postgres");
    for sql in [&format!("CREATE USER site PASSWORD '{PASSWORD}'"), "CREATE DATABASE site OWNER site"] {
        postgres.sql(&admin, sql);
    }
    postgres.sql(&admin, "ALTER SYSTEM SET ssl = on");
    postgres.stop("fast");
    postgres.resume();

    let url = |host: &str, mode: &str, root: &str| {
        let (port, root) = (postgres.address.port(), postgres.folder().with_file_name(root));
        format!("postgres://site:{PASSWORD}@{host}:{port}/site?sslmode={mode}&sslrootcert={}", root.display())
    };
    assert_refused(&url("localhost", "verify-full", "theirs.pem"), "UnknownIssuer");
    assert_refused(&url("127.0.0.1", "verify-full", "ours.pem"), "not valid for name");
    assert_refused(&url("localhost", "verify-full", "absent.pem"), "cannot read sslrootcert");
    let a = node(&url("localhost", "verify-full", "ours.pem"), &["--log-level", "debug"]);
    let b = node(&url("127.0.0.1", "verify-ca", "ours.pem"), &["--log-level", "debug"]);
    table(&a, &b).await;
    let encrypted = "SELECT bool_and(ssl) FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE usename = 'site'";
    assert_eq!(postgres.sql(&admin, encrypted), "t");
    postgres.stop("immediate");
    mangala_tests::eventually("the outage is logged", async || a.log().contains("still trying").then_some(())).await;
    assert!(!(a.log() + &b.log()).contains(PASSWORD));
}
