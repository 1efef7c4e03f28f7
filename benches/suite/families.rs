//! Writing the best tour, checking the stored families, and finding them again.

use std::fs;
use std::path::Path;

use crate::measure::destrier;

fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Writing 10^7 cells must take no longer than auditing them.
pub fn tour() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    for notation in ["grid", "codes"] {
        let written = destrier(folder.path(), &format!("tour 3164 --to {notation} -o tour.txt"));
        let audited = destrier(folder.path(), "audit tour.txt --expect closed --turns 25294");
        println!("{notation}: tour {written}; audit {audited}");
        assert!(written.cpu_seconds <= audited.cpu_seconds, "writing is slower than auditing");
    }
}

pub fn check() {
    let checked = destrier(project(), "check proofs/families");
    println!("check proofs/families: {checked}");
    assert!(checked.cpu_seconds < 5.0, "the families take over 5 s to check");
    for line in ["records", "records 1000", "tour 20"] {
        println!("{line}: {}", destrier(project(), line));
    }
}

pub fn search() {
    let sorted = |folder: &Path| {
        let entries = fs::read_dir(folder).expect("a folder of instances");
        let mut paths: Vec<_> = entries.map(|entry| entry.expect("an entry").path()).collect();
        paths.sort();
        paths
    };
    let instances = project().join("instances");
    let mut folders = vec![instances.join("heels"), instances.join("corners")];
    folders.extend(sorted(&instances.join("families")));
    for path in folders.iter().flat_map(|folder| sorted(folder)) {
        let name = path.strip_prefix(&instances).expect("inside").display().to_string();
        println!("{name}: {}", destrier(&instances, &format!("run {name} --threads 1")));
    }
}
