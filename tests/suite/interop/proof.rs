//! Refutations as plain DIMACS and LRAT, and proofs taken in.

use std::fs;
use std::path::Path;

use tempfile::{TempDir, tempdir};

use super::{clauses, numbers, read, with_instance, write};
use crate::support::{destrier, project};

/// Checks a text proof as Lean does: an added clause takes the next free id, whatever it says.
fn expect_plain_refutation(dimacs: &str, lrat: &str) {
    let mut known: Vec<Option<Vec<i64>>> = clauses(dimacs).into_iter().map(Some).collect();
    for line in lrat.lines() {
        if let Some((_, deleted)) = line.split_once('d') {
            for id in numbers(deleted).into_iter().filter(|&id| id != 0) {
                assert!(known[id as usize - 1].take().is_some(), "{line}");
            }
            continue;
        }
        let words = numbers(line);
        assert_eq!(words[0] as usize, known.len() + 1, "a gap in the ids");
        let lists: Vec<&[i64]> = words[1..].split(|&word| word == 0).collect();
        let mut falsified = lists[0].to_vec();
        let reaches_conflict = lists[1].iter().any(|&hint| {
            let mut open = known[hint as usize - 1].clone().unwrap();
            open.retain(|literal| !falsified.contains(literal));
            assert!(open.len() <= 1, "{line}");
            falsified.extend(open.first().map(|unit| -unit));
            open.is_empty()
        });
        assert!(reaches_conflict, "{line}");
        known.push(Some(lists[0].to_vec()));
    }
    assert_eq!(known.last(), Some(&Some(Vec::new())));
}

fn export(folder: &Path) {
    destrier(folder, "export-proof out --cnf f.cnf --lrat f.lrat").exits(0).says("verified");
    expect_plain_refutation(&read(folder, "f.cnf"), &read(folder, "f.lrat"));
}

fn solved(problem: &str) -> TempDir {
    let folder = tempdir().unwrap();
    destrier(folder.path(), &format!("solve {problem} -o out")).exits(0);
    folder
}

#[test]
fn one_proof_or_many_cases_become_one_plain_proof_that_serves_again() {
    for threads in [1, 3] {
        let folder = solved(&format!("turns 8 --threads {threads}"));
        let folder = folder.path();
        export(folder);
        destrier(folder, "export-proof out --cnf g.cnf --lrat g.lrat --binary").exits(0);
        for proof in ["f.lrat", "g.lrat"] {
            destrier(folder, &format!("import-proof out {proof}")).exits(0).says("at least 45");
            destrier(folder, "check out").exits(0).says("is 45");
            export(folder);
            assert_eq!(read(folder, "f.cnf"), read(folder, "g.cnf"));
        }
        let names = fs::read_dir(folder.join("out")).unwrap().map(|entry| entry.unwrap().path());
        assert_eq!(names.filter(|path| path.extension().unwrap() == "lrat").count(), 1);
    }
}

#[test]
fn merged_jobs_with_cuts_of_their_own_become_one_proof() {
    let folder = with_instance("turns 8");
    destrier(folder.path(), "split in.json --jobs 5 --at-most 44").exits(0);
    super::cluster::work_on(folder.path(), 0..5);
    destrier(folder.path(), "merge jobs -o out").exits(0);
    export(folder.path());
}

#[test]
fn a_case_with_assumptions_loses_them() {
    let folder = tempdir().unwrap();
    super::cluster::copy_folder(
        &project("tests/samples/certificate-v1"),
        &folder.path().join("out"),
    );
    assert!(read(folder.path(), "out/certificate.json").contains(r#""assume": [3]"#));
    export(folder.path());
}

#[test]
fn a_bad_proof_is_rejected_and_the_certificate_kept() {
    let folder = solved("turns 8 --threads 1");
    let folder = folder.path();
    export(folder);
    let (before, proof) = (read(folder, "out/certificate.json"), read(folder, "f.lrat"));
    let last_line = proof.trim_end().rfind('\n').unwrap();
    let sample = read(&project("tests/samples/certificate-v1"), "finish.lrat");
    for bad in [&proof[..last_line], &proof[..proof.len() / 2], "", "s UNSATISFIABLE", &sample] {
        write(folder, "bad.lrat", bad);
        destrier(folder, "import-proof out bad.lrat").exits(1).says("bad.lrat does not refute");
        assert_eq!(read(folder, "out/certificate.json"), before);
    }
    destrier(folder, "import-proof out absent.lrat").exits(2).says("absent.lrat");
    destrier(folder, "check out").exits(0);
}

#[test]
fn a_bound_proved_in_another_way_gets_a_refutation_when_one_is_asked_for() {
    let cases = [
        ("turns 6", "potential", 32),
        ("turns 32 --two-factor", "all-sizes-by-field", 234),
        ("turns 54 --two-factor --from-scratch", "by-field", 411),
    ];
    for (problem, kind, bound) in cases {
        let folder = solved(problem);
        let folder = folder.path();
        let before = read(folder, "out/certificate.json");
        assert!(before.contains(&format!(r#""{kind}""#)) && !before.contains(r#""refutation","#));
        let bound = format!("at least {bound}");
        destrier(folder, "export-proof out --cnf f.cnf --lrat f.lrat --claim 2")
            .exits(0)
            .says(&bound)
            .says("being found now");
        expect_plain_refutation(&read(folder, "f.cnf"), &read(folder, "f.lrat"));
        assert_eq!(read(folder, "out/certificate.json"), before);

        destrier(folder, "import-proof out f.lrat").exits(0).says(&bound);
        destrier(folder, "check out").exits(0);
        assert!(read(folder, "out/certificate.json").contains(&format!(r#""{kind}""#)));
        // The certificate now holds the refutation, so the recipe is not needed.
        fs::remove_file(folder.join("out/recipe.json")).unwrap();
        destrier(folder, "export-proof out --cnf g.cnf").exits(0);
        assert_eq!(read(folder, "f.cnf"), read(folder, "g.cnf"));
    }
}

#[test]
fn a_refutation_made_on_demand_trusts_neither_the_recipe_nor_the_proof() {
    let folder = solved("turns 6");
    let folder = folder.path();
    let before = read(folder, "out/certificate.json");
    // The potential alone proves this bound, so the formula is one empty clause.
    write(folder, "bad.lrat", "99999 0 2 0\n");
    destrier(folder, "import-proof out bad.lrat").exits(1).says("does not refute");
    assert_eq!(read(folder, "out/certificate.json"), before);
    super::edit(folder, "out/recipe.json", r#""bound": 32"#, r#""bound": 33"#);
    destrier(folder, "export-proof out --cnf f.cnf").exits(1).says("beats the recipe's bound");
    fs::copy(project("proofs/turns/8/recipe.json"), folder.join("out/recipe.json")).unwrap();
    destrier(folder, "export-proof out --cnf f.cnf").exits(2).says("another problem");
    fs::remove_file(folder.join("out/recipe.json")).unwrap();
    destrier(folder, "export-proof out --cnf f.cnf").exits(2).says("no recipe");
    assert!(!folder.join("f.cnf").exists());
}

#[test]
fn only_a_verified_refutation_is_exported() {
    let folder = solved("turns 8 --threads 1");
    let folder = folder.path();
    super::edit(folder, "out/certificate.json", r#""bound": 45"#, r#""bound": 46"#);
    destrier(folder, "export-proof out --cnf f.cnf").exits(1).says("rejected");
    destrier(folder, "export-proof out --cnf f.cnf --claim 1").exits(2).says("no refutation");
    // The one certificate below a folder is found, and judged alike.
    destrier(folder, "export-proof . --cnf f.cnf").exits(1).says("rejected");
    fs::create_dir(folder.join("empty")).unwrap();
    destrier(folder, "export-proof empty --cnf f.cnf").exits(2).says("no certificate.json");
    assert!(!folder.join("f.cnf").exists());
}

#[test]
fn no_output_replaces_the_certificate_or_the_other_output() {
    let folder = solved("turns 6 --threads 1");
    for flags in
        ["--cnf out/certificate.json", "--cnf f --lrat out/recipe.json", "--cnf f --lrat ./f"]
    {
        destrier(folder.path(), &format!("export-proof out {flags}"))
            .exits(2)
            .says("would overwrite");
    }
    destrier(folder.path(), "check out").exits(0);
}

#[test]
fn a_proof_packed_with_gzip_is_imported_and_can_be_exported_again() {
    let folder = solved("turns 8 --threads 1");
    let folder = folder.path();
    destrier(folder, "export-proof out --cnf f.cnf --lrat f.lrat").exits(0);
    let packed = fs::File::create(folder.join("f.lrat.gz")).unwrap();
    let mut packed = flate2::write::GzEncoder::new(packed, flate2::Compression::default());
    std::io::copy(&mut read(folder, "f.lrat").as_bytes(), &mut packed).unwrap();
    packed.finish().unwrap();
    destrier(folder, "import-proof out f.lrat.gz").exits(0);
    destrier(folder, "export-proof out --cnf g.cnf --lrat g.lrat").exits(0);
    expect_plain_refutation(&read(folder, "g.cnf"), &read(folder, "g.lrat"));
}

#[test]
fn a_proof_in_another_format_is_named() {
    let folder = solved("turns 8 --threads 1");
    let others: [(&[u8], &str); 4] = [
        (b"-3 7 0\nd 1 2 0\n0\n", "DRAT"),
        (b"a\x07\x0e\0d\x02\x04\0a\0", "DRAT"),
        (b"\xfd7zXZ\0", "xz"),
        (b"\x1f\x8b\x08\0\0", "cannot unpack theirs"),
    ];
    for (bytes, name) in others {
        std::fs::write(folder.path().join("theirs"), bytes).unwrap();
        destrier(folder.path(), "import-proof out theirs").exits(2).says(name);
    }
    std::fs::write(folder.path().join("theirs"), "900000 0 1 2 0\n").unwrap();
    destrier(folder.path(), "import-proof out theirs").exits(1).says("does not refute");
}
