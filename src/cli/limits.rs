//! The limits that every command takes, and the signals that stop it.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use crate::engine::Options;

#[derive(clap::Args)]
#[allow(clippy::struct_field_names, reason = "each is named as its flag is")]
pub struct LimitFlags {
    /// Stop after this long, with the best result so far; in a table, this is for each board
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds, help_heading = "Limits")]
    time_limit: Option<Duration>,
    /// Stop at this much memory, such as 500M or 4G [default: 90% of the machine's]
    #[arg(long, global = true, value_name = "SIZE", value_parser = bytes, help_heading = "Limits")]
    memory_limit: Option<u64>,
    /// Stop once this much has been added to the disk, such as 500M or 4G
    #[arg(long, global = true, value_name = "SIZE", value_parser = bytes, help_heading = "Limits")]
    disk_limit: Option<u64>,
}

impl LimitFlags {
    /// The default options with these limits, set to stop at a signal.
    pub fn options(&self) -> Result<Options> {
        let Self { time_limit, memory_limit, disk_limit } = *self;
        let options = Options { time_limit, memory_limit, disk_limit, ..Options::default() };
        for signal in [SIGINT, SIGTERM].into_iter().chain(hears_hangups().then_some(SIGHUP)) {
            signal_hook::flag::register(signal, Arc::clone(&options.stop))?;
        }
        Ok(options)
    }
}

/// False under `nohup`, whose user wants the work to outlive the terminal.
#[allow(unsafe_code)]
fn hears_hangups() -> bool {
    // SAFETY: it sets no handler of ours; it ignores the signal, and returns what was set before.
    unsafe { libc::signal(SIGHUP, libc::SIG_IGN) != libc::SIG_IGN }
}

pub fn seconds(text: &str) -> Result<Duration> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.context("give a number of seconds, 0 or more")
}

/// As in Slurm and `ulimit`, the units are powers of 1024.
fn bytes(text: &str) -> Result<u64> {
    let size = parse_size::Config::new().with_binary().parse_size(text);
    size.ok().context("give a size in bytes, or with a unit: 800K, 500M, 1.5G")
}
