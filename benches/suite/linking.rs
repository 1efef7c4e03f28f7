//! The catalogue of pseudotours, and tours of large boards.

use crate::measure::destrier;

pub fn catalogue() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    for (arguments, entries) in
        [("8 --link", 1036), ("8 -o catalogue.html", 1036), ("10 --symmetry oblique", 415_902)]
    {
        let run = destrier(folder.path(), &format!("pseudotours {arguments} --json"));
        assert_eq!(run.json()["entries"], entries);
        println!("pseudotours {arguments}: {run}");
    }
}

pub fn any_tour() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    for (arguments, cells) in [
        ("250", 62_500),
        ("500", 250_000),
        ("1000", 1_000_000),
        ("2000", 4_000_000),
        ("4000", 16_000_000),
        ("999 --open --start c3", 998_001),
        ("3x100000", 300_000),
    ] {
        let run = destrier(folder.path(), &format!("solve tour {arguments} --json"));
        assert_eq!(run.json()["status"], "feasible");
        let each = 1e9 * run.cpu_seconds / f64::from(cells);
        println!("solve tour {arguments}: {run}, {each:.0} ns a cell");
    }
}
