use std::net::SocketAddr;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use mangala::tools::Tool;
use mangala::{Config, Server, logs};

use super::Shared;

signatures! {
    logs::start => fn(&Config);
    Config::socket_threads => fn(&Config) -> usize;
    Server::greeting => fn(&Server) -> String;
    Tool::run => fn(Tool) -> anyhow::Result<()>;
}

has_fields! {
    Config {
        listen: SocketAddr,
        public_url: Option<String>,
        database_url: Option<String>,
        move_seconds: u32,
        seek_seconds: u32,
        trusted_proxy: Vec<ipnet::IpNet>,
        socket_threads: Option<NonZeroUsize>,
        metrics_listen: Option<SocketAddr>,
        log_level: tracing::Level,
    }
    Tool::Perft { depth: u32 }
    Tool::Best {}
    Tool::Solve {}
    Tool::Health {}
    Tool::Backup {}
    Tool::Restore {}
    Tool::MoveToPostgres {}
}

implements!([Config]: clap::Args + Clone + Shared);
implements!([Tool]: clap::Subcommand + Shared);
implements!([Server]: Shared);

// The types of these fields have no public name.
const _: fn(Config) = |config| {
    fn choice(_: impl clap::ValueEnum + Copy) {}
    let _: anyhow::Result<PathBuf> = config.data_dir.path();
    let _: bool = config.limits.eq(&config.limits);
    choice(config.limits);
    choice(config.log_format);
};

// A program may run the server as a task.
const _: fn(Config) = |config| {
    tokio::spawn(async {
        let started: anyhow::Result<Server> = Server::start(config).await;
        let () = started.unwrap().run(std::future::pending::<()>()).await;
    });
};
