//! `pseudotours`, `solve link` and `solve tour`, against the published figures.

mod any_tour;
mod catalogue;
mod page;
mod polygons;
#[cfg(feature = "solvers")]
mod solve_link;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Run, destrier};

/// A folder to work in.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With the file `p` holding the first pseudotour that these arguments pick.
    fn with_entry(arguments: &str) -> Self {
        let desk = Self::new();
        let run = desk.run(&format!("pseudotours {arguments} --limit 1 --to algebraic")).exits(0);
        desk.write("p", &run.stdout);
        desk
    }

    fn with_case(name: &str, group: &str) -> Self {
        Self::with_entry(&format!("8 --name {name} --symmetry {group}"))
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn run(&self, line: &str) -> Run {
        destrier(self.0.path(), line)
    }

    #[track_caller]
    fn json(&self, line: &str) -> Value {
        self.run(&format!("{line} --json")).exits(0).json()
    }
}

fn items(list: &Value) -> &[Value] {
    list.as_array().expect("a list")
}

fn tally(object: &Value) -> [u64; 3] {
    ["raw", "distinct", "symmetric"].map(|key| object[key].as_u64().expect(key))
}
