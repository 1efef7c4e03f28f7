//! `split`, `work` and `merge`.

use std::fs;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use super::command::wait_until;
use super::{edit, read, with_instance, write};
use crate::support::{Run, destrier, project};

pub fn work_on(folder: &Path, jobs: impl IntoIterator<Item = usize>) {
    for job in jobs {
        destrier(folder, &format!("work jobs/job-{job:04}.json")).exits(0);
    }
}

pub fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

fn split(problem: &str, flags: &str) -> TempDir {
    let folder = with_instance(problem);
    destrier(folder.path(), &format!("split in.json {flags}")).exits(0);
    folder
}

fn finished() -> TempDir {
    let folder = split("turns 8", "--jobs 6");
    work_on(folder.path(), 0..6);
    folder
}

fn merge(folder: &TempDir) -> Run {
    destrier(folder.path(), "merge jobs -o out --json")
}

fn swap(folder: &Path, one: &str, other: &str) {
    for (from, to) in [(one, "aside"), (other, one), ("aside", other)] {
        fs::rename(folder.join(from), folder.join(to)).unwrap();
    }
}

fn start_worker(folder: &Path) -> Child {
    let mut worker = Command::new(env!("CARGO_BIN_EXE_destrier"));
    worker.current_dir(folder).args(["work", "jobs/job-0000.json"]).stdout(Stdio::null());
    worker.spawn().unwrap()
}

fn drafts(folder: &Path) -> usize {
    let names = fs::read_dir(folder.join("jobs")).unwrap().map(|it| it.unwrap().file_name());
    names.filter(|name| name.as_encoded_bytes().starts_with(b".")).count()
}

#[test]
fn the_job_list_and_the_slurm_script_run_every_job_and_merge_certifies_the_optimum() {
    let slurm = "for i in 0 1 2 3 4 5; do SLURM_ARRAY_TASK_ID=$i sh slurm.sh; done";
    for script in ["sh -e jobs.txt", slurm] {
        let folder = split("turns 8", "--jobs 6");
        let jobs = folder.path().join("jobs");
        assert!(read(&jobs, "slurm.sh").contains("#SBATCH --array=0-5\n"));
        let mut shell = assert_cmd::Command::new("sh");
        shell.current_dir(jobs).env("DESTRIER", env!("CARGO_BIN_EXE_destrier"));
        Run::of(shell.args(["-ec", script])).exits(0);
        let merged = merge(&folder).exits(0).json();
        assert_eq!((&merged["status"], &merged["value"]), (&json!("optimal"), &json!(45)));
        destrier(folder.path(), "check out").exits(0).says("is 45");
    }
}

#[test]
fn other_problems_and_any_number_of_jobs_split_too() {
    for (problem, jobs, status) in [
        ("turns 8", 1, "optimal"),
        ("turns 3x8", 4, "infeasible"),
        ("crossings 3x10", 3, "optimal"),
        ("turns 5 --open", 7, "optimal"),
        ("rings --size 30 --start 1 --moves 3 --rings 2,5,9,14,20,27", 2, "optimal"),
    ] {
        let folder = split(problem, &format!("--jobs {jobs}"));
        work_on(folder.path(), 0..jobs);
        let merged = merge(&folder).exits(0).json();
        assert_eq!((&merged["status"], &merged["certified"]), (&json!(status), &json!(true)));
    }
}

#[test]
fn a_job_needs_only_its_own_file() {
    let (folder, elsewhere) = (split("turns 8", "--jobs 2"), tempdir().unwrap());
    let job = read(folder.path(), "jobs/job-0001.json").replace('\n', "\r\n");
    write(elsewhere.path(), "moved.json", &job);
    destrier(elsewhere.path(), "work moved.json").exits(0);
    copy_folder(
        &elsewhere.path().join("moved.result"),
        &folder.path().join("jobs/job-0001.result"),
    );
    work_on(folder.path(), [0]);
    merge(&folder).exits(0);
}

#[test]
fn merge_lists_what_is_missing_and_certifies_no_bound() {
    let folder = split("turns 8", "--jobs 6");
    work_on(folder.path(), [0, 4]);
    let merged = merge(&folder).exits(3).json();
    assert_eq!((&merged["missing"], &merged["certified"]), (&json!([1, 2, 3, 5]), &json!(false)));
    destrier(folder.path(), "merge jobs").exits(3).says("missing jobs: 1-3,5");
    let statements = &destrier(folder.path(), "check out --json").exits(0).json()["statements"];
    assert!(statements[0]["lower"].is_null());
}

#[test]
fn a_better_tour_in_a_cube_is_the_result() {
    let folder = split("turns 8", "--jobs 4 --at-most 45");
    let finds = |job: &usize| {
        let run = destrier(folder.path(), &format!("work jobs/job-{job:04}.json --json"));
        run.exits(0).json()["result"] == "found"
    };
    let job = (0..4).find(finds).unwrap();
    let merged = merge(&folder).exits(0).json();
    assert_eq!((&merged["status"], &merged["value"]), (&json!("feasible"), &json!(45)));
    assert_eq!(merged["found"], json!([job]));
    destrier(folder.path(), "check out").exits(0).says("45 turns");
    fs::remove_dir_all(folder.path().join("out")).unwrap();
    let result = format!("jobs/job-{job:04}.result/result.json");
    edit(folder.path(), &result, r#""value": 45"#, r#""value": 44"#);
    assert_eq!(merge(&folder).exits(1).json()["damaged"][0]["job"], job);
}

#[test]
fn swapped_or_cut_results_are_named_and_work_repairs_them() {
    let folder = finished();
    swap(&folder.path().join("jobs"), "job-0000.result", "job-0001.result");
    write(folder.path(), "jobs/job-0002.result/proof.lrat", "a");
    let run = merge(&folder).exits(1).says("another job").says("not the size");
    assert_eq!(run.json()["damaged"].as_array().unwrap().len(), 3);
    work_on(folder.path(), 0..6);
    assert_eq!(merge(&folder).exits(0).json()["status"], "optimal");
}

#[test]
fn the_checker_judges_proofs_that_look_whole() {
    let folder = finished();
    let path = folder.path().join("jobs/job-0000.result/proof.lrat");
    let length = fs::read(&path).unwrap().len();
    fs::write(path, "\n".repeat(length)).unwrap();
    merge(&folder).exits(1).says("case 0").says("does not establish");
}

#[test]
fn the_checker_verifies_that_the_cubes_cover_every_case() {
    let folder = finished();
    merge(&folder).exits(0);
    let mut plan: Value = serde_json::from_str(&read(folder.path(), "jobs/plan.json")).unwrap();
    plan["jobs"].as_array_mut().unwrap().pop();
    write(folder.path(), "jobs/plan.json", &plan.to_string());
    destrier(folder.path(), "merge jobs -o other").exits(2).says("the cubes miss a case");
    let name = "out/certificate.json";
    let mut certificate: Value = serde_json::from_str(&read(folder.path(), name)).unwrap();
    certificate["claims"][1]["cases"].as_array_mut().unwrap().remove(0);
    write(folder.path(), name, &certificate.to_string());
    destrier(folder.path(), "check out").exits(1).says("finish");
}

#[test]
fn a_worker_may_be_killed_repeated_or_run_twice_at_once() {
    let folder = split("turns 10", "--jobs 2 --at-most 59");
    let path = folder.path();
    let mut victim = start_worker(path);
    wait_until("the worker starts", || drafts(path) > 0);
    victim.kill().unwrap();
    victim.wait().unwrap();
    assert_eq!(merge(&folder).exits(3).json()["missing"], json!([0, 1]));
    for mut twin in [start_worker(path), start_worker(path)] {
        assert!(twin.wait().unwrap().success());
    }
    destrier(path, "work jobs/job-0000.json").exits(0).says("already done");
    assert_eq!(drafts(path), 0);
    work_on(path, [1]);
    assert_eq!(merge(&folder).exits(0).json()["bound"], 60);
}

#[test]
fn a_worker_out_of_time_leaves_nothing() {
    let folder = split("turns 24", "--jobs 1 --at-most 171");
    destrier(folder.path(), "work jobs/job-0000.json --time-limit 0.1").exits(3);
    assert_eq!(drafts(folder.path()), 0);
    assert!(!folder.path().join("jobs/job-0000.result").exists());
}

#[test]
fn bad_jobs_and_folders_are_refused() {
    let folder = split("turns 8", "--jobs 2 --at-most 44");
    let path = folder.path();
    destrier(path, "split in.json").exits(2).says("in use");
    destrier(path, "work in.json").exits(2).says("destrier-job");
    destrier(path, "merge .").exits(2).says("plan.json");
    let job: Value = serde_json::from_str(&read(path, "jobs/job-0000.json")).unwrap();
    for (pointer, value, cause) in [
        ("/version", json!(2), "upgrade destrier"),
        ("/goal/bound", json!(46), "another formula"),
        ("/goal/bound", json!(i64::MIN), "not between"),
        ("/goal/potential/scale", json!(i64::MAX), "potential is damaged"),
        ("/goal/cuts", json!(["cut 99,99"]), "does not fit"),
        ("/cubes", json!([[i32::MIN]]), "no literal"),
    ] {
        let mut bad = job.clone();
        *bad.pointer_mut(pointer).unwrap() = value;
        write(path, "bad.json", &bad.to_string());
        destrier(path, "work bad.json").exits(2).says(cause);
    }
    write(path, "jobs/job-0000.result", "my notes");
    destrier(path, "work jobs/job-0000.json").exits(2).says("move it away");
    assert_eq!(read(path, "jobs/job-0000.result"), "my notes");
}

/// The frozen result holds a tour, so that it stays valid when the encoding changes.
#[test]
fn version_1_of_the_files_is_still_read() {
    let folder = tempdir().unwrap();
    copy_folder(&project("tests/samples/jobs-v1"), &folder.path().join("jobs"));
    destrier(folder.path(), "work jobs/job-0000.json").exits(0).says("already done");
    assert_eq!(merge(&folder).exits(0).json()["value"], 28);
}

#[test]
fn clutter_and_a_killed_runs_draft_do_not_put_a_folder_in_use() {
    let folder = with_instance("turns 6");
    for name in ["lost+found", ".DS_Store", ".destrier-draft"] {
        fs::create_dir_all(folder.path().join("jobs").join(name)).unwrap();
    }
    destrier(folder.path(), "split in.json --jobs 2 --at-most 31").exits(0);
}

#[test]
fn the_jobs_of_the_first_release_are_worked_and_merged() {
    let folder = tempdir().unwrap();
    copy_folder(&project("tests/samples/released/0.1.0/saved/jobs"), &folder.path().join("jobs"));
    work_on(folder.path(), 0..3);
    assert_eq!(merge(&folder).exits(0).json()["certified"], true);
}
