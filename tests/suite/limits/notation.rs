//! `audit`, `convert` and `draw` end at a limit, even while they wait on a pipe.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::destrier;

/// Far more than the two seconds that are promised, because the machine may be busy.
const PATIENCE: Duration = Duration::from_secs(30);

/// Starts a command whose input never ends, and whose output nobody reads.
fn start(folder: &Path, line: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_destrier"));
    command.current_dir(folder).args(line.split_whitespace());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
}

/// `None` if it had to be killed.
fn exit_code(mut child: Child) -> Option<i32> {
    let started = Instant::now();
    while child.try_wait().unwrap().is_none() {
        if started.elapsed() > PATIENCE {
            child.kill().unwrap();
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    child.wait().unwrap().code()
}

#[test]
fn the_time_limit_ends_a_wait_on_a_pipe() {
    let folder = tempfile::tempdir().unwrap();
    destrier(folder.path(), "tour 200 -o tour.txt").exits(0);
    assert!(Command::new("mkfifo").arg(folder.path().join("pipe")).status().unwrap().success());
    for line in [
        "audit -",
        "audit pipe",
        "audit tour.txt --board -",
        "draw - -o tour.svg",
        "convert tour.txt",
        "convert tour.txt -o pipe",
    ] {
        let child = start(folder.path(), &format!("{line} --time-limit 0.5"));
        assert_eq!(exit_code(child), Some(3), "{line}");
    }
}

#[test]
fn a_signal_ends_a_wait_on_standard_input() {
    for signal in ["-INT", "-TERM"] {
        let mut child = start(Path::new("."), "audit -");
        // More than a pipe holds, so that once this is written the command is reading.
        child.stdin.as_mut().unwrap().write_all(&vec![b' '; 1 << 20]).unwrap();
        let kill = format!("kill {signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(exit_code(child), Some(3), "{signal}");
    }
}

#[test]
fn a_stopped_picture_or_conversion_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    destrier(folder.path(), "tour 600 -o tour.txt").exits(0);
    for line in [
        "draw tour.txt -o tour.gif --turns --time-limit 1",
        "convert tour.txt -o copy.txt --time-limit 0",
        "audit tour.txt -o saved --time-limit 0",
    ] {
        assert_eq!(exit_code(start(folder.path(), line)), Some(3), "{line}");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "{line}");
    }
}
