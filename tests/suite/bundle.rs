//! `destrier bundle`. `scripts/install-check bundle` also builds the checker that an archive holds.

use std::fs;
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;
use tempfile::{TempDir, tempdir};
use walkdir::WalkDir;

use crate::support::{Run, command, destrier, project};

/// A folder with copies of a refutation, as `turns/6`, and of a linking, as `.hidden/6`.
fn desk() -> TempDir {
    let desk = tempdir().unwrap();
    for (sample, name) in [("refuted", "turns/6"), ("link", ".hidden/6")] {
        fs::create_dir_all(desk.path().join(name)).unwrap();
        let saved = project("tests/samples/released/0.1.0/saved/certificates").join(sample);
        for file in fs::read_dir(saved).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), desk.path().join(name).join(file.file_name())).unwrap();
        }
    }
    desk
}

fn files_below(folder: &Path) -> Vec<String> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.map(|file| file.path().strip_prefix(folder).unwrap().display().to_string()).collect()
}

/// Unpacks `a.tar.gz`, whose certificates must prove just what it says.
fn unpack_and_check(desk: &Path) -> PathBuf {
    let archive = GzDecoder::new(fs::File::open(desk.join("a.tar.gz")).unwrap());
    tar::Archive::new(archive).unpack(desk).unwrap();
    let top = desk.join("destrier-bundle");
    let stated = fs::read_to_string(top.join("statements.txt")).unwrap();
    assert_eq!(destrier(&top, "check certificates").exits(0).stdout, stated);
    top
}

#[test]
fn an_archive_holds_the_named_files_the_whole_checker_and_nothing_private() {
    let desk = desk();
    let wanted = files_below(&desk.path().join("turns/6"));
    fs::write(desk.path().join("turns/6/notes.txt"), "private").unwrap();
    fs::write(desk.path().join("turns/6/refutation-old.lrat"), "stale").unwrap();
    destrier(desk.path(), "bundle turns .hidden/6 -o a.tar.gz").exits(0).says("board is 32");
    let top = unpack_and_check(desk.path());
    assert_eq!(files_below(&top.join("certificates/turns/6")), wanted);
    let stated = fs::read_to_string(top.join("statements.txt")).unwrap();
    assert!(stated.contains("[certificates/_hidden/6/certificate.json]"), "{stated}");
    assert!(
        stated.contains("proves nothing by itself; it is for `destrier run certificates/turns")
    );
    for folder in ["src/checker", "docs/formats", "models"] {
        assert_eq!(files_below(&top.join(folder)), files_below(&project(folder)));
    }
    let manifest = fs::read_to_string(top.join("Cargo.toml")).unwrap();
    assert!(manifest.contains(concat!("version = \"", env!("CARGO_PKG_VERSION"))));
}

#[test]
fn every_kind_of_claim_keeps_its_files() {
    let desk = tempdir().unwrap();
    let samples = WalkDir::new(project("tests/samples")).into_iter().map(Result::unwrap);
    let certificates = samples.filter(|it| it.file_name() == "certificate.json");
    let mut bundle = command(desk.path(), "bundle -o a.tar.gz");
    Run::of(bundle.args(certificates.map(walkdir::DirEntry::into_path))).exits(0);
    unpack_and_check(desk.path());
}

#[test]
fn the_same_certificates_give_the_same_bytes() {
    let (one, other) = (desk(), desk());
    destrier(one.path(), "bundle turns/6 .hidden/6 -o a.tar.gz").exits(0);
    let line = "bundle ../.hidden/6/certificate.json 6 6 -o b.tgz --json";
    let report = destrier(&other.path().join("turns"), line).exits(0).json();
    assert_eq!(report["recipes"][1], "certificates/turns/6/recipe.json");
    let read = |desk: &TempDir, name| fs::read(desk.path().join(name)).unwrap();
    assert!(read(&one, "a.tar.gz") == read(&other, "turns/b.tgz"));
}

#[test]
fn nothing_is_written_unless_everything_is_verified() {
    let desk = desk();
    let run = |line| destrier(desk.path(), line);
    run("bundle turns -o a.zip").exits(2).says(".tar.gz");
    run("bundle turns missing -o a.tar.gz").exits(2).says("missing");
    run("bundle turns/6/recipe.json -o a.tar.gz").exits(2).says("not a certificate folder");
    run("bundle turns -o a.tar.gz --time-limit 0").exits(3);
    fs::write(desk.path().join("turns/6/refutation-32-0.lrat"), "").unwrap();
    run("bundle .hidden turns -o a.tar.gz").exits(1).says("rejected").says("not written");
    fs::remove_file(desk.path().join("turns/6/certificate.json")).unwrap();
    run("bundle turns -o a.tar.gz").exits(3).says("only recipes");
    assert!(!desk.path().join("a.tar.gz").exists());
}

#[test]
fn the_referee_builds_with_the_crates_that_are_tested_here() {
    let read = |name| fs::read_to_string(project(name)).unwrap();
    let (ours, theirs) = (read("Cargo.lock"), read("bundle/lock.toml"));
    let checksums: Vec<&str> = theirs.lines().filter(|it| it.starts_with("checksum")).collect();
    assert!(checksums.len() >= 3);
    for checksum in checksums {
        assert!(
            ours.contains(checksum),
            "run scripts/bundle-lock: {checksum} is not in Cargo.lock"
        );
    }
}
