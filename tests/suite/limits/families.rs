//! The commands about families, bounds and records, stopped part of the way.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::tempdir;

use crate::support::{destrier, project};

#[test]
fn a_signal_during_tour_leaves_no_draft_and_keeps_the_old_file() {
    for signal in ["-INT", "-TERM"] {
        let folder = tempdir().unwrap();
        let (file, count) = (folder.path().join("t"), || folder.path().read_dir().unwrap().count());
        fs::write(&file, "old").unwrap();
        let mut tour = Command::new(env!("CARGO_BIN_EXE_destrier"));
        let tour = tour.args(["tour", "10000", "-o"]).arg(&file).stderr(Stdio::null());
        let mut tour = tour.spawn().unwrap();
        while count() == 1 && tour.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(5));
        }
        Command::new("sh").args(["-c", &format!("kill {signal} {}", tour.id())]).status().unwrap();
        assert_eq!(tour.wait().unwrap().code(), Some(3));
        assert_eq!((count(), fs::read_to_string(&file).unwrap()), (1, "old".into()));
    }
}

#[test]
fn a_command_with_no_partial_result_leaves_nothing() {
    let folder = tempdir().unwrap();
    let proofs = project("proofs").display().to_string();
    for line in [
        "tour 2000 -o out --disk-limit 1M",
        "tour 10000 -o out --to algebraic --time-limit 0.2",
        "records --time-limit 0",
        "explore -o out --time-limit 0",
        &format!("export-lean {proofs}/bounds/8n-24 -o out --time-limit 0"),
        &format!("extend {proofs}/families/free/24 --band 8 --period 8 -o out --time-limit 0"),
    ] {
        destrier(folder.path(), line).exits(3).says("stopped at the");
        assert_eq!(folder.path().read_dir().unwrap().count(), 0, "{line}");
    }
}

#[cfg(feature = "solvers")]
#[test]
fn a_search_says_which_limit_stopped_it() {
    let heel = project("tests/samples/families/heel-v1").display().to_string();
    for line in [
        "bound --constant 22",
        "heel --rule free --period 64 --depth 32",
        "family --size 128 --period 8",
        "folds --size 200 --rounds 100000",
        "folded-tour --size 200 --rounds 100000",
        &format!("corners --size 256 --corner 8 --heel {heel}"),
        &format!("family --size 256 --period 8 --corner 8 --heel {heel}"),
    ] {
        let folder = tempdir().unwrap();
        let line = format!("solve {line} --time-limit 0.1 --json -o out");
        assert_eq!(destrier(folder.path(), &line).exits(3).json()["stopped"], "time", "{line}");
    }
}
