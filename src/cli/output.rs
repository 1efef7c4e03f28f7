//! What every command shares: its exit code, and where results and progress go.

use std::io::{self, Write};

use anyhow::Result;
use serde::Serialize;

/// The exit codes that scripts rely on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Answered = 0,
    False = 1,
    BadInput = 2,
    Undecided = 3,
}

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Output {
    /// Print the result as one JSON object
    #[arg(long, global = true)]
    pub json: bool,
    /// Print no progress
    #[arg(long, short, global = true)]
    pub quiet: bool,
}

impl Output {
    /// Prints a result on standard output: as JSON if asked, or else as these plain lines.
    pub fn result(self, object: &impl Serialize, lines: impl FnOnce() -> String) -> Result<()> {
        let text = if self.json { serde_json::to_string(object)? } else { lines() };
        Ok(writeln!(io::stdout().lock(), "{}", text.trim_end())?)
    }

    /// Prints a remark on standard error, unless told to be quiet.
    pub fn note(self, remark: &str) {
        if !self.quiet {
            // A closed standard error is no reason to lose a result.
            let _ = writeln!(io::stderr(), "{remark}");
        }
    }
}
