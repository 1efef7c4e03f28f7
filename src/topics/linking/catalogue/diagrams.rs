//! Entries of the catalogue as one figure for a paper, each above its name or its formula.

use std::path::Path;

use anyhow::{Result, ensure};

use super::{Entry, Listing};
use crate::board::Cover;
use crate::engine::budget::Budget;
use crate::render::{BoardPicture, Exchanged, Look, Picture, Sheet};

struct Diagram {
    label: String,
    circuits: Cover,
    /// The tour of one simple linking, if they were sought and there is one.
    tour: Option<Cover>,
}

#[derive(Default)]
pub(crate) struct Diagrams(Vec<Diagram>);

impl Diagrams {
    const MOST: usize = 200;

    pub fn add(&mut self, entry: &Entry, listing: &Listing) -> Result<()> {
        ensure!(
            self.0.len() < Self::MOST,
            "a figure holds at most {} entries; choose some with a filter or --limit",
            Self::MOST
        );
        let circuits = entry.pseudotour().cover().clone();
        self.0.push(Diagram {
            label: listing.name.map_or(listing.formula.to_string(), |name| name.title().into()),
            tour: listing.shown_polygon().map(|polygon| polygon.apply(&circuits)),
            circuits,
        });
        Ok(())
    }

    /// `caption` says which entries these are.
    pub fn save(&self, caption: &str, path: &Path, look: &Look, budget: &Budget) -> Result<()> {
        ensure!(!self.0.is_empty(), "there is no entry to draw: {caption}");
        let mut diagrams = Vec::new();
        for Diagram { label, circuits, tour } in &self.0 {
            let mut picture = BoardPicture::of(tour.as_ref().unwrap_or(circuits))?;
            picture.exchanged =
                tour.as_ref().map(|it| Exchanged::between(circuits, it)).transpose()?;
            diagrams.push((label.clone(), picture));
        }
        Sheet { title: String::new(), caption: caption.into(), diagrams }.save(path, look, budget)
    }
}
