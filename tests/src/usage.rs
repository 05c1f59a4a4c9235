//! What a process has used, from Linux's `/proc`.

use std::fs;
use std::time::Duration;

use anyhow::{Context, Result};

/// `/proc` counts in hundredths of a second on every architecture that we run on.
const TICK: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Debug)]
pub struct Usage {
    pub cpu: Duration,
    pub resident_kib: u64,
    /// To files, as the kernel counts them on their way to the disk.
    pub written_bytes: u64,
}

impl Usage {
    pub fn of(pid: u32) -> Result<Usage> {
        let read =
            |file| fs::read_to_string(format!("/proc/{pid}/{file}")).with_context(|| format!("no process {pid}"));
        let (stat, status) = (read("stat")?, read("status")?);
        let user_and_system = stat.rsplit(") ").next().unwrap_or_default().split(' ').skip(11).take(2);
        let resident = status.split("VmRSS:").nth(1).and_then(|rest| rest.split_whitespace().next());
        let io = read("io")?;
        let written = io.split("\nwrite_bytes:").nth(1).and_then(|rest| rest.split_whitespace().next());
        Ok(Usage {
            written_bytes: written.context("no count of written bytes")?.parse()?,
            cpu: TICK * user_and_system.map(str::parse::<u32>).sum::<Result<u32, _>>()?,
            resident_kib: resident.context("the process has ended")?.parse()?,
        })
    }
}
