//! Audits of large numbered grids, against the time that `wc -w` needs to read them.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use crate::measure::{Measured, destrier, measure};

/// The least of three runs, since other work on the machine only ever adds time.
fn fastest(run: impl Fn() -> Measured) -> Measured {
    (0..3).map(|_| run()).min_by(|a, b| a.cpu_seconds.total_cmp(&b.cpu_seconds)).expect("three")
}

/// Returns the CPU seconds for each cell.
fn audit_grid(folder: &Path, side: u64) -> f64 {
    let path = folder.join("tour.txt");
    let mut tour = Command::new(env!("CARGO_BIN_EXE_destrier"));
    tour.args(["tour", &side.to_string()]).stdout(File::create(&path).expect("a scratch file"));
    assert!(tour.status().expect("the program starts").success());
    let (cells, bytes) = (side * side, fs::metadata(&path).expect("it was written").len());
    let words = fastest(|| measure(Command::new("wc").arg("-w").arg(&path)));
    let audit = fastest(|| destrier(folder, "audit tour.txt --json"));
    assert!(audit.json()["crossings"].is_u64());
    let ratio = audit.cpu_seconds / words.cpu_seconds;
    let extra = audit.peak_bytes.saturating_sub(bytes) as f64 / cells as f64;
    println!("{side} x {side}, {} MB: wc -w {words}; audit {audit}", bytes / 1_000_000);
    println!("  {ratio:.1} times wc -w, and {extra:.1} bytes a cell beyond the file");
    if cells >= 10_000_000 {
        assert!(ratio <= 5.0 && extra <= 16.0, "the targets are 5 times and 16 bytes");
        let convert = destrier(folder, "convert tour.txt --to algebraic -o squares.txt");
        println!("  convert to algebraic: {convert}");
        println!("  audit of that: {}", destrier(folder, "audit squares.txt"));
    }
    audit.cpu_seconds / cells as f64
}

pub fn run() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let [small, large] = [1000, 3164].map(|side| audit_grid(folder.path(), side));
    println!("{:.0} ns a cell at 10^6 cells, and {:.0} ns at 10^7", small * 1e9, large * 1e9);
    assert!(large <= 1.5 * small, "the time should be linear");
}
