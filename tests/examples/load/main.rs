//! The scenarios of `docs/performance.md`.

mod archive;
mod school;
mod sleeping;

use std::cell::Cell;
use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{Parser, Subcommand};
use futures_util::{StreamExt, TryFutureExt, TryStreamExt, stream};
use mangala_engine::Rung;
use mangala_tests::disk::{self, Shim};
use mangala_tests::load::{Load, Wait};
use mangala_tests::{Server, Usage};
use tokio::time::{Instant, sleep, sleep_until};

const WARM_UP: Duration = Duration::from_secs(2);

/// Plays real games against a Mangala site, checks every frame, and reports the delays.
#[derive(Parser)]
struct Options {
    #[command(subcommand)]
    scenario: Scenario,
    /// A running node, started with --limits off; repeat for a cluster [default: starts $MANGALA_BIN]
    #[arg(long, global = true, value_name = "ADDR")]
    server: Vec<SocketAddr>,
    /// A node on this machine whose CPU time and memory to report; may be repeated
    #[arg(long, global = true)]
    pid: Vec<u32>,
    /// How long to measure
    #[arg(long, global = true, default_value_t = 20)]
    seconds: u32,
    /// The time between a game's moves; 0 is flat out
    #[arg(long, global = true, default_value_t = 1000)]
    pace_ms: u64,
    /// Gives the server that is started a cheap laptop's disk: 8 ms a sync, and 40 MB/s
    #[arg(long, global = true)]
    slow_disk: bool,
}

#[derive(Subcommand)]
enum Scenario {
    /// This many games between people
    Games { count: usize },
    /// This many spectators on one board
    Spectators { count: usize },
    /// This many searches within one second
    Searches {
        count: usize,
        #[arg(long, default_value = "keep_seeking", value_parser = ["keep_seeking", "seek"])]
        request: String,
    },
    /// An idle server's CPU and memory, before and after this many slow games have been left asleep
    Sleeping { count: usize },
    /// This many people against a bot, beside games between people
    Bots {
        count: usize,
        #[arg(long, default_value = "11")]
        rung: Rung,
        #[arg(long, default_value_t = 1000)]
        games: usize,
    },
    /// This many new pairs a second, who play one game or walk out of it
    Churn { pairs: u32 },
    /// This many `kill -9`s, each at a random moment of play
    Kills {
        count: usize,
        #[arg(long, default_value_t = 50)]
        games: usize,
    },
    /// This many power cuts, which lose or tear whatever was not synced
    PowerCuts { count: usize },
    /// Start-up and "my games" with a thousand stored games, and with this many
    Archive { games: u32 },
    /// This many pupils behind one address scan their cards, with the limits on
    Cards { count: usize },
    /// The grid of a class of this many, after a year
    Grid { pupils: usize },
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let mut options = Options::parse();
    rlimit::increase_nofile_limit(u64::MAX)?;
    let disk = match options.scenario {
        Scenario::PowerCuts { .. } => Some(Shim::power_cut()),
        _ => options.slow_disk.then(Shim::slow_disk),
    };
    let mut own = options.server.is_empty().then(|| match &disk {
        Some(disk) => Server::start_with(&["--limits", "off"], &[disk.environment()]),
        None => Server::start(&["--limits", "off"]),
    });
    options.server.extend(own.as_ref().map(|server| server.address));
    options.pid.extend(own.as_ref().map(Server::pid));
    let own = own.as_mut().context("this scenario starts its own server, so leave out --server");
    let (load, pace) = (Load::new(&options.server), Duration::from_millis(options.pace_ms));
    match options.scenario {
        Scenario::Games { count } => drop(load.games(count, pace).await?),
        Scenario::Spectators { count } => load.spectators(count, &load.games(1, pace).await?[0]).await?,
        Scenario::Bots { count, rung, games } => {
            load.games(games, pace).await?;
            load.against_bots(count, rung, pace).await?;
        }
        Scenario::Searches { count, ref request } => {
            ensure!(count.is_multiple_of(2), "an odd one out would find no opponent");
            println!("{}", load.measure(load.searches(request, count, Duration::from_secs(1), pace)).await?);
            return audit(load).await;
        }
        Scenario::Churn { pairs } => return churn(&load, pairs, pace, &options).await,
        Scenario::Kills { count, games } => return kills(own?, count, games, pace).await,
        Scenario::Sleeping { count } => return sleeping::compare(own?, count, options.span()).await,
        Scenario::PowerCuts { count } => {
            let (audit, in_checkpoints) = disk::play_through_power_cuts(own?, count, rand::random()).await?;
            println!("all {} moves seen are stored, after {count} cuts, {in_checkpoints} in checkpoints", audit.moves);
            return Ok(());
        }
        Scenario::Cards { count } => return school::scan_cards(count).await,
        Scenario::Grid { pupils } => return school::read_grid(pupils).await,
        Scenario::Archive { games } => return archive::compare(own?, games).await,
    }
    steady(load, &options).await
}

impl Options {
    fn span(&self) -> Duration {
        Duration::from_secs(self.seconds.into())
    }

    fn usage(&self) -> Result<Vec<Usage>> {
        self.pid.iter().copied().map(Usage::of).collect()
    }
}

async fn steady(load: Load, options: &Options) -> Result<()> {
    sleep(WARM_UP).await;
    let (before, mut after) = (options.usage()?, Vec::new());
    let window = async {
        sleep(options.span()).await;
        options.usage().map(|usage| after = usage)
    };
    let delays = load.measure(window).await?;
    println!("{delays}");
    let moves: usize = [Wait::Opponent, Wait::Bot].iter().flat_map(|&wait| delays.of(wait)).map(|all| all.count).sum();
    for ((pid, before), after) in options.pid.iter().zip(before).zip(after) {
        let cpu = after.cpu - before.cpu;
        let (share, each) = (100.0 * cpu.div_duration_f64(options.span()), cpu.as_micros() / moves.max(1) as u128);
        let (mib, bytes) =
            (after.resident_kib / 1024, (after.written_bytes - before.written_bytes) / moves.max(1) as u64);
        println!(
            "process {pid}: {share:.1}% of a core, {mib} MiB; a timed move takes {each} µs and writes {bytes} bytes"
        );
    }
    audit(load).await
}

async fn audit(load: Load) -> Result<()> {
    let audit = load.audit().await?;
    println!("all {} moves seen in {} games are stored", audit.moves, audit.games);
    Ok(())
}

async fn churn(load: &Load, pairs: u32, pace: Duration, options: &Options) -> Result<()> {
    let (start, visits) = (Instant::now(), pairs * options.seconds);
    let arrivals = stream::iter(0..visits).then(async |nth| {
        sleep_until(start + Duration::from_secs(1) * nth / pairs).await;
        Ok(if nth % 4 == 0 { rand::random_range(1..20) } else { u32::MAX })
    });
    let gone = Cell::new(0);
    let visit = |plies| load.visit(plies, pace).map_ok(|()| gone.update(|players| players + 2));
    let watch = async {
        for tenth in 1..=10 {
            sleep_until(start + options.span() * tenth / 10).await;
            let resident: Vec<u64> = options.usage()?.iter().map(|usage| usage.resident_kib).collect();
            println!("{:>5} s, {:>7} players came and went: {resident:?} KiB", start.elapsed().as_secs(), gone.get());
        }
        Ok(())
    };
    tokio::try_join!(arrivals.try_for_each_concurrent(None, visit), watch).map(drop)
}

async fn kills(server: &mut Server, count: usize, games: usize, pace: Duration) -> Result<()> {
    let load = Load::through_faults(&[server.address]);
    load.games(games, pace).await?;
    let killing = async {
        for _ in 0..count {
            load.progress(games).await?;
            sleep(Duration::from_micros(rand::random_range(0..100_000))).await;
            server.restart_in_place();
        }
        Ok(())
    };
    println!("{} reconnections after {count} kills", load.measure(killing).await?.reconnections);
    audit(load).await
}
