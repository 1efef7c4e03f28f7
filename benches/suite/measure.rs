//! Runs a program and measures what it took.

use std::fmt;
use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

pub struct Measured {
    pub seconds: f64,
    pub cpu_seconds: f64,
    pub peak_bytes: u64,
    pub code: i32,
    pub stdout: String,
}

impl Measured {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).expect("the command prints JSON")
    }
}

impl fmt::Display for Measured {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let megabytes = self.peak_bytes / 1_000_000;
        write!(out, "{:.2} s, {:.2} s CPU, {megabytes} MB", self.seconds, self.cpu_seconds)
    }
}

#[allow(unsafe_code, clippy::zombie_processes)] // wait4 reaps the child, and reports on it alone.
pub fn measure(command: &mut Command) -> Measured {
    // On Linux a child's peak memory starts at its parent's, unless that is reset.
    let _ = std::fs::write("/proc/self/clear_refs", "5");
    let started = Instant::now();
    let mut child = command.stdout(Stdio::piped()).spawn().expect("the program starts");
    let mut stdout = String::new();
    child.stdout.take().expect("piped").read_to_string(&mut stdout).expect("it prints text");
    let mut status = 0;
    // SAFETY: all zeros is a valid rusage, and both pointers outlive the call.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::wait4(child.id() as i32, &raw mut status, 0, &raw mut usage);
        usage
    };
    let in_seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    Measured {
        seconds: started.elapsed().as_secs_f64(),
        cpu_seconds: in_seconds(usage.ru_utime) + in_seconds(usage.ru_stime),
        peak_bytes: usage.ru_maxrss as u64 * 1024,
        code: if libc::WIFEXITED(status) { libc::WEXITSTATUS(status) } else { -1 },
        stdout,
    }
}

/// Measures `destrier` on a line of arguments, split at spaces, in `folder`.
pub fn destrier(folder: &Path, line: &str) -> Measured {
    let mut command = Command::new(env!("CARGO_BIN_EXE_destrier"));
    let run = measure(command.current_dir(folder).args(line.split_whitespace()).arg("--quiet"));
    assert!(matches!(run.code, 0 | 3), "destrier {line} ended with {}", run.code);
    run
}
