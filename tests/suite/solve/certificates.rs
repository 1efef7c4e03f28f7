//! What a solve does to its folder, and forgeries of real refutations.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::support::destrier;

fn contents(folder: &Path) -> Vec<(std::ffi::OsString, Vec<u8>)> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let mut files: Vec<_> =
        entries.map(|entry| (entry.file_name(), fs::read(entry.path()).unwrap())).collect();
    files.sort();
    files
}

#[test]
fn one_thread_and_one_seed_repeat_exactly() {
    let folder = tempdir().unwrap();
    for name in ["a", "b"] {
        destrier(folder.path(), &format!("solve turns 8x9 --threads 1 --seed 5 -o {name}"))
            .exits(0);
    }
    assert!(contents(&folder.path().join("a")) == contents(&folder.path().join("b")));
}

#[test]
fn nothing_better_or_foreign_is_overwritten() {
    let folder = tempdir().unwrap();
    let out = folder.path().join("out");
    destrier(folder.path(), "solve turns 8 --from-scratch -o out").exits(0);
    let saved = contents(&out);
    assert!(matches!(
        destrier(folder.path(), "solve turns 8 --from-scratch --time-limit 0 -o out").code,
        0 | 3
    ));
    destrier(folder.path(), "solve turns 8 --from-scratch --no-proof -o out")
        .exits(0)
        .says("optimal, 45 turns, verified");
    destrier(folder.path(), "solve turns 6 -o out").exits(2).says("another problem");
    assert!(contents(&out) == saved);

    fs::create_dir(folder.path().join("notes")).unwrap();
    fs::write(folder.path().join("notes/thesis.tex"), "mine").unwrap();
    destrier(folder.path(), "solve turns 6 -o notes").exits(2).says("thesis.tex");
    destrier(folder.path(), "solve turns 6 -o notes/thesis.tex")
        .exits(2)
        .says("a file, not a folder");
    assert_eq!(contents(&folder.path().join("notes")), [("thesis.tex".into(), b"mine".to_vec())]);
}

#[test]
fn a_damaged_proof_is_rejected_and_then_rebuilt() {
    let folder = tempdir().unwrap();
    destrier(folder.path(), "solve turns 8 --from-scratch --threads 1 -o out").exits(0);
    let proof = folder.path().join("out/refutation-45-0.lrat");
    let bytes = fs::read(&proof).unwrap();
    fs::write(&proof, &bytes[..bytes.len() / 2]).unwrap();
    destrier(folder.path(), "check out").exits(1).says("refutation-45-0.lrat");
    destrier(folder.path(), "solve turns 8 --from-scratch -o out").exits(0);
    destrier(folder.path(), "check out").exits(0).says("is 45.");
}

#[test]
fn a_real_refutation_proves_nothing_stronger() {
    let folder = tempdir().unwrap();
    destrier(folder.path(), "solve turns 8 --from-scratch --threads 2 -o out").exits(0);
    let path = folder.path().join("out/certificate.json");
    let genuine: Value = serde_json::from_str(&fs::read_to_string(&path).unwrap()).unwrap();
    let forge = |place: &str, value: Value| {
        let mut forged = genuine.clone();
        *forged["claims"][1].pointer_mut(place).unwrap() = value;
        fs::write(&path, forged.to_string()).unwrap();
        destrier(folder.path(), "check out")
    };
    forge("/bound", json!(45)).exits(0);
    // Both are false: a tour has 45 turns, and a 2-factor 44.
    forge("/bound", json!(46)).exits(1).says("formula.txt");
    forge("/problem/shape", json!("two-factor")).exits(1).says("cuts.txt");
    fs::write(folder.path().join("out/empty.lrat"), "").unwrap();
    forge("/finish/proof", json!("empty.lrat")).exits(1).says("finish");
}
