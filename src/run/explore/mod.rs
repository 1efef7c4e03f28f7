//! The explorer: one offline page with the constructions, the bounds and the user's own tours.
//!
//! The page's markup, style and scripts are in `web/`, and `web/src/types.d.ts` describes its data.

mod families;
mod known;
mod shading;
mod tours;

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::Serialize;

use known::Known;
use tours::{UserTour, read_tours};

use crate::engine::budget::Budget;
use crate::engine::files;
use crate::notation::Hints;
use crate::render::explorer;

/// The largest board that the page builds from a construction.
const LARGEST: usize = 600;

#[derive(Serialize)]
struct Data<'a> {
    program: &'static str,
    largest: usize,
    #[serde(flatten)]
    known: Known,
    files: &'a [UserTour],
}

/// What was written.
#[derive(Serialize)]
pub struct Explored {
    page: String,
    tours: usize,
    /// The names of the tours that have faults.
    faulty: Vec<String>,
}

impl fmt::Display for Explored {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "wrote {}; open it in a browser", self.page)?;
        self.faulty.iter().try_for_each(|it| writeln!(out, "{it} has faults, which the page shows"))
    }
}

/// Verifies the built-in certificates, and writes the page with them and the tours of `inputs`.
pub fn explore(
    inputs: &[PathBuf],
    hints: &Hints,
    page: &Path,
    budget: &Budget,
) -> Result<Explored> {
    // A slip such as `explore -o tours/*` makes a tour the output, and must not cost anybody it.
    let has_content = page.metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
    let ending = page.extension().unwrap_or_default().to_ascii_lowercase();
    ensure!(
        !has_content || ending == "html" || ending == "htm" || files::is_stdout(page),
        "{} exists and is not a page; give -o a name that ends in .html",
        page.display()
    );
    let tours = read_tours(inputs, hints, budget)?;
    let program = concat!("destrier ", env!("CARGO_PKG_VERSION"));
    let known = Known::verify(LARGEST, budget)?;
    let data = Data { program, largest: LARGEST, known, files: &tours };
    files::write_whole(page, budget, |out| explorer::write(&data, out))?;
    let faulty = tours.iter().filter(|tour| !tour.audit.valid).map(|tour| tour.name.clone());
    Ok(Explored { page: page.display().to_string(), tours: tours.len(), faulty: faulty.collect() })
}
