//! The explorer: one offline page with the constructions, the bounds and the user's own tours.
//!
//! The page's markup, style and scripts are in `web/`, and `web/src/types.d.ts` describes its data.

mod known;
mod page;
mod shading;
mod tours;

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use known::Known;
pub use tours::{UserTour, read_tours};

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

/// Verifies the built-in certificates, and writes the page.
pub fn write_page(files: &[UserTour], out: &mut dyn Write) -> Result<()> {
    let program = concat!("destrier ", env!("CARGO_PKG_VERSION"));
    page::write(&Data { program, largest: LARGEST, known: Known::verify(LARGEST)?, files }, out)
}
