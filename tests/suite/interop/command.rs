//! `--solver-command`, with this test program as the solver, and with shell scripts that misbehave.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::tempdir;

use super::{competition_output, read, write};
use crate::support::{Run, command, destrier};

/// Starts a child, and one in a process group of its own, notes them, and never answers.
const STUBBORN: &str = "trap '' TERM INT; sleep 60 & a=$!; $1 sleep 60 & \
                        echo $$ $a $! > ids.new; mv ids.new ids; wait";

/// With `FORMULA` set this is the outside solver. The test runner's own lines are noise to be ignored.
#[test]
fn stand_in_solver() {
    if let Ok(path) = std::env::var("FORMULA") {
        println!("\n{}", competition_output(&fs::read_to_string(path).unwrap()));
    }
    assert!(competition_output("p cnf 1 2\n1 0\n-1 0\n").contains("s UNSATISFIABLE"));
}

fn solve(folder: &Path, problem: &str, solver: &str) -> Run {
    let line = format!("solve {problem} --json --solver-command");
    Run::of(command(folder, &line).arg(solver).env("TMPDIR", folder))
}

#[test]
fn an_outside_solver_drives_the_search_and_the_result_is_certified() {
    let program = std::env::current_exe().unwrap();
    let test = "--exact interop::command::stand_in_solver --nocapture";
    let solver = format!("echo >> calls; FORMULA={{}} '{}' {test}", program.display());
    for threads in [1, 2] {
        let folder = tempdir().unwrap();
        let run = solve(folder.path(), &format!("turns 8 --threads {threads}"), &solver);
        let outcome = run.exits(0).json();
        assert_eq!((&outcome["value"], &outcome["certified"]), (&45.into(), &true.into()));
        assert!(!read(folder.path(), "calls").is_empty());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "temporary files remain");
    }
}

#[test]
fn a_solver_that_fails_or_lies_is_reported() {
    let folder = tempdir().unwrap();
    for (solver, cause) in [
        ("no-such-solver", "not found"),
        ("echo out of memory >&2; false", "out of memory"),
        ("echo s SATISFIABLE #", "no `v` lines"),
        ("printf 's SATISFIABLE\\nv 1 2' #", "cut off"),
        ("printf 's SATISFIABLE\\nv 1 0\\n' #", "do not satisfy clause"),
    ] {
        solve(folder.path(), "crossings 5x6 --threads 1", solver).exits(2).says(cause);
    }
}

#[test]
fn a_false_denial_is_never_certified() {
    let folder = tempdir().unwrap();
    let outcome =
        solve(folder.path(), "crossings 5x6 --threads 1", "echo s UNSATISFIABLE #").json();
    assert_ne!(outcome["status"], "infeasible");
    // The least number of crossings is 49.
    assert!(outcome["bound"].as_i64().unwrap() <= 49 || outcome["certified"] == false, "{outcome}");
}

#[track_caller]
pub fn wait_until(what: &str, holds: impl Fn() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(30), "still waiting until {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[track_caller]
fn expect_no_strays(folder: &Path) {
    for id in read(folder, "ids").split_whitespace() {
        let stat = || fs::read_to_string(format!("/proc/{id}/stat"));
        wait_until("the solver ends", || stat().map_or(true, |stat| stat.contains(") Z ")));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_time_limit_ends_everything_that_the_command_started() {
    let folder = tempdir().unwrap();
    write(folder.path(), "stubborn", STUBBORN);
    let started = Instant::now();
    solve(folder.path(), "crossings 6 --threads 1 --time-limit 2", "sh stubborn setsid").exits(3);
    assert!(started.elapsed() < Duration::from_secs(10));
    expect_no_strays(folder.path());
}

#[test]
#[cfg(target_os = "linux")]
fn the_solver_ends_even_when_destrier_is_killed() {
    let folder = tempdir().unwrap();
    write(folder.path(), "stubborn", STUBBORN);
    destrier(folder.path(), "solve crossings 6 --save-instance in.json").exits(0);
    let mut run = Command::new(env!("CARGO_BIN_EXE_destrier"));
    run.current_dir(folder.path()).env("TMPDIR", folder.path()).stderr(Stdio::null());
    run.args(["run", "in.json", "--threads", "1", "--solver-command", "sh stubborn env"]);
    let mut child = run.spawn().unwrap();
    wait_until("the solver starts", || folder.path().join("ids").exists());
    child.kill().unwrap();
    child.wait().unwrap();
    expect_no_strays(folder.path());
}
