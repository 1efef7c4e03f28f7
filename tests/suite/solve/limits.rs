//! Stopping early, in every way, leaves a true result.

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::tempdir;

use crate::support::{Run, destrier};

pub fn start(folder: &Path, line: &str) -> Child {
    // The tests may themselves run under `nohup`, which a child would inherit.
    let mut command = Command::new("env");
    command.args(["--default-signal", env!("CARGO_BIN_EXE_destrier")]);
    command.current_dir(folder).args(line.split(' ')).stdout(Stdio::piped()).stderr(Stdio::null());
    command.spawn().unwrap()
}

pub fn wait_for(condition: impl Fn() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < Duration::from_secs(120), "waited in vain");
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn has_witness(folder: &Path) -> bool {
    std::fs::read_to_string(folder.join("out/certificate.json"))
        .is_ok_and(|text| text.contains("witness"))
}

#[test]
fn a_signal_saves_the_best_result_with_every_solver() {
    for (solver, signal) in [("cadical", "HUP"), ("varisat", "TERM"), ("highs", "INT")] {
        let folder = tempdir().unwrap();
        let search = start(
            folder.path(),
            &format!("solve turns 60 --from-scratch --solver {solver} --json -o out"),
        );
        wait_for(|| has_witness(folder.path()));
        std::thread::sleep(Duration::from_secs(2));
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill -{signal} {}", search.id())])
                .status()
                .unwrap()
                .success()
        );
        let ended = search.wait_with_output().unwrap();
        assert_eq!(ended.status.code(), Some(3), "{solver}");
        let found: serde_json::Value = serde_json::from_slice(&ended.stdout).unwrap();
        assert_eq!(
            (&found["status"], &found["stopped"]),
            (&"feasible".into(), &"interrupt".into())
        );
        assert_eq!(std::fs::read_dir(folder.path().join("out")).unwrap().count(), 1);
        let checked = destrier(folder.path(), "check out --json").exits(0).json();
        assert_eq!(checked["statements"][0]["upper"], found["value"]);
    }
}

#[test]
fn a_time_limit_ends_undecided() {
    let folder = tempdir().unwrap();
    for solver in ["cadical", "varisat", "highs"] {
        destrier(folder.path(), &format!("solve crossings 12 --solver {solver} --time-limit 1"))
            .exits(3)
            .says("stopped before the end");
    }
}

#[test]
fn a_killed_run_leaves_a_whole_certificate_and_frees_its_folder() {
    let folder = tempdir().unwrap();
    let mut search = start(folder.path(), "solve turns 60 --from-scratch -o out");
    wait_for(|| has_witness(folder.path()));
    destrier(folder.path(), "solve turns 60 --from-scratch -o out")
        .exits(2)
        .says("another run is writing there");
    search.kill().unwrap();
    search.wait().unwrap();
    destrier(folder.path(), "check out").exits(0);
    destrier(folder.path(), "solve turns 60 --from-scratch -o out --time-limit 0").exits(3);
    let names: Vec<_> = std::fs::read_dir(folder.path().join("out"))
        .unwrap()
        .map(|e| e.unwrap().file_name())
        .collect();
    assert_eq!(names, ["certificate.json"]);
}

#[test]
fn a_full_disk_is_an_error_and_leaves_nothing_false() {
    let folder = tempdir().unwrap();
    // A limit on file size makes writes fail as a full disk does: the tour fits, its proof does not.
    let script = "trap '' XFSZ; ulimit -f 100; exec \"$0\" solve turns 10 --from-scratch -o out";
    let mut shell = Command::new("sh");
    shell.current_dir(folder.path()).args(["-c", script, env!("CARGO_BIN_EXE_destrier")]);
    Run::of(&mut shell.into()).exits(2).says("cannot write");
    let statement = &destrier(folder.path(), "check out --json").exits(0).json()["statements"][0];
    assert!(
        statement["lower"].as_i64().unwrap() < 62 && statement["upper"].as_i64().unwrap() >= 62
    );
}

#[test]
fn the_memory_and_disk_limits_keep_the_best_tour() {
    for (line, limit) in [
        ("solve turns 60 --from-scratch --solver highs --memory-limit 60M", "memory"),
        ("solve turns 20 --from-scratch --disk-limit 200K", "disk"),
        ("solve turns 20 --from-scratch --disk-limit 200K -o out", "disk"),
    ] {
        let folder = tempdir().unwrap();
        let mut command = crate::support::command(folder.path(), &format!("{line} --json"));
        let found = Run::of(command.env("TMPDIR", folder.path())).exits(3).json();
        assert_eq!((&found["status"], &found["stopped"]), (&"feasible".into(), &limit.into()));
        let left = walkdir::WalkDir::new(folder.path()).min_depth(1).into_iter().flatten();
        let names: Vec<_> = left.map(|it| it.file_name().to_str().unwrap().to_owned()).collect();
        assert!(names.iter().all(|it| it == "out" || it == "certificate.json"), "{names:?}");
    }
    let folder = tempdir().unwrap();
    destrier(folder.path(), "solve turns 6 --memory-limit lots").exits(2).says("give a size");
}

#[test]
fn memory_that_the_system_refuses_is_no_crash() {
    for solver in ["cadical", "highs"] {
        let script = format!("ulimit -v 300000; exec \"$0\" solve crossings 200 --solver {solver}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_destrier")]);
        Run::of(&mut shell.into()).exits(3).says("memory");
    }
}

#[test]
fn a_small_search_reserves_few_addresses() {
    let script = "ulimit -v 1400000; exec \"$0\" solve turns 12 --from-scratch --threads 1";
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_destrier")]);
    Run::of(&mut shell.into()).exits(0).says("optimal, 77 turns");
}

#[test]
fn too_many_crossings_are_refused_before_they_take_memory() {
    destrier(tempdir().unwrap().path(), "solve crossings 100 --leaper 10,21 --memory-limit 200M")
        .exits(2)
        .says("limit of 10^7");
}
