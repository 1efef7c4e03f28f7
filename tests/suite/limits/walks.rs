//! `trapped` and `reach` at a limit, directly and under `run`. Each would take far longer.

use crate::support::destrier;

#[test]
fn a_stopped_walk_is_summed_up_and_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let line = "trapped --traps all --steps 100000000 --time-limit 0.05 --b-file b --json";
    let summary = destrier(folder.path(), line).exits(3).says("cannot write b").json();
    assert_eq!((&summary["status"], &summary["stopped"]), (&"stopped".into(), &"time".into()));
    assert!(summary["visited"].as_u64().unwrap() >= 1024 && summary["primes"].is_null());
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn reach_at_the_disk_limit_prints_its_figures_and_leaves_no_draft() {
    let folder = tempfile::tempdir().unwrap();
    let line = "reach --size 5000 --distances d.csv --disk-limit 1M --json";
    let reached = destrier(folder.path(), line).exits(3).json();
    assert!(reached["stopped"] == "disk" && reached["diameter"].is_number());
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn both_heed_the_time_limit_under_run() {
    let folder = tempfile::tempdir().unwrap();
    for task in [
        r#""reach": {"size": 200000, "moves": 100}"#,
        r#""trapped": {"leaper": [1, 2], "numbering": "spiral", "start": 1, "steps": 100000000}"#,
    ] {
        let text =
            format!(r#"{{"format": "destrier-instance", "version": 1, "solve": {{{task}}}}}"#);
        std::fs::write(folder.path().join("i.json"), text).unwrap();
        let run = destrier(folder.path(), "run i.json --time-limit 0.05 --json").exits(3).json();
        assert_eq!(run["results"][0]["stopped"], "time");
    }
}

#[test]
fn two_outputs_cannot_have_one_name() {
    let folder = tempfile::tempdir().unwrap();
    for line in ["reach --csv x --distances x", "trapped -o x.svg --chart x.svg"] {
        destrier(folder.path(), line).exits(2).says("would overwrite the other output");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
