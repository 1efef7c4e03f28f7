//! Audits of large numbered grids, against the time that `wc -w` needs to read them.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::Command;

use crate::measure::{Measured, destrier, measure};

/// The least of three runs, since other work on the machine only ever adds time.
fn fastest(run: impl Fn() -> Measured) -> Measured {
    (0..3).map(|_| run()).min_by(|a, b| a.cpu_seconds.total_cmp(&b.cpu_seconds)).expect("three")
}

/// A tour by Warnsdorff's rule, with ties going to the square furthest from the centre.
fn write_tour(path: &Path, side: i32) -> io::Result<()> {
    const STEPS: [(i32, i32); 8] =
        [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
    let index = |(x, y): (i32, i32)| (y * side + x) as usize;
    let mut numbers = vec![0_u32; index((0, side))];
    let mut next = Some((0, 0));
    for number in 1..=numbers.len() as u32 {
        let here = next.expect("the rule finishes on these sizes");
        numbers[index(here)] = number;
        let is_free = |&(x, y): &(i32, i32)| {
            (0..side).contains(&x) && (0..side).contains(&y) && numbers[index((x, y))] == 0
        };
        let onward = |(x, y): (i32, i32)| {
            STEPS.map(|step| (x + step.0, y + step.1)).into_iter().filter(is_free)
        };
        let distance = |(x, y): (i32, i32)| (2 * x - side + 1).pow(2) + (2 * y - side + 1).pow(2);
        next = onward(here).min_by_key(|&to| (onward(to).count(), -distance(to)));
    }
    let mut out = BufWriter::new(File::create(path)?);
    for row in numbers.chunks(side as usize) {
        row.iter().try_for_each(|number| write!(out, "{number} "))?;
        writeln!(out)?;
    }
    out.flush()
}

/// Returns the CPU seconds for each cell.
fn audit_grid(folder: &Path, side: u64) -> f64 {
    let path = folder.join("tour.txt");
    write_tour(&path, side as i32).expect("a scratch file");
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

/// Returns the CPU seconds for each tour.
fn audit_many(folder: &Path, count: usize) -> f64 {
    fs::write(folder.join("many.txt"), "1 4 7\n6 . 2\n3 8 5\n\n".repeat(count))
        .expect("a scratch file");
    let audit = destrier(folder, "audit many.txt");
    assert!(audit.stdout.contains(&format!("{count} of {count} tours are valid")));
    println!("{count} tours of 3 x 3: {audit}");
    audit.cpu_seconds / count as f64
}

pub fn run() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let [few, many] = [10_000, 100_000].map(|count| audit_many(folder.path(), count));
    assert!(many <= 2.0 * few, "the time should be linear in the number of tours");
    let [small, large] = [1000, 3164].map(|side| audit_grid(folder.path(), side));
    println!("{:.0} ns a cell at 10^6 cells, and {:.0} ns at 10^7", small * 1e9, large * 1e9);
    assert!(large <= 1.5 * small, "the time should be linear");
}
