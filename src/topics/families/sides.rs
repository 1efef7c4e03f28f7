//! The four repeating patterns along the edges of a board, and how they are laid on it. The file
//! format is in `docs/formats/sides.md`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::frame::Frame;
use crate::board::{Cell, Pattern, parse_pair};
use crate::engine::budget::Budget;
use crate::engine::files;

const FORMAT: files::Versioned = files::Versioned { name: "destrier-sides", version: 1 };

/// The heel of the 8n - 14 tours in Nil Mamano's repository nmamano/MinCrossingsKnightsTour.
const PUBLISHED_HEEL: [&str; 4] = [
    "26 26 26 26 26 26 26 26",
    "36 26 26 46 26 46 36 26",
    "25 26 25 26 26 25 26 25",
    "16 67 06 16 06 16 16 67",
];
/// The left side of those tours, and their right side after a half-turn.
const PLAIN_SIDES: [[&str; 1]; 2] = [["23 27"], ["02 24"]];
/// The left side that a 2 x 2 formation of knights makes, in "Taming the Knight's Tour".
const FORMATION_SIDE: [&str; 4] = ["23 24", "23 24", "02 27", "02 27"];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sides {
    bottom: Pattern,
    top: Pattern,
    left: Pattern,
    right: Pattern,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    interior: Option<String>,
}

impl Sides {
    /// Reads a file; the name `published` stands for [`Self::published`].
    pub fn read(path: &Path, budget: &Budget) -> Result<Self> {
        if path == Path::new("published") {
            return Ok(Self::published());
        }
        let mut fields: serde_json::Map<_, _> = FORMAT.read_within(path, budget)?;
        fields.retain(|key, _| key != "format" && key != "version");
        let read = || {
            // Read one by one first, so that a fault names its side.
            for side in
                ["bottom", "top", "left", "right"].into_iter().filter(|&it| fields.contains_key(it))
            {
                Pattern::deserialize(&fields[side]).with_context(|| format!("in \"{side}\""))?;
            }
            anyhow::Ok(Self::deserialize(&fields)?)
        };
        read().with_context(|| format!("cannot read {}", files::name(path)))
    }

    pub fn published() -> Self {
        let bottom = Pattern::built_in(&PUBLISHED_HEEL);
        let [left, right] = PLAIN_SIDES.map(|side| Pattern::built_in(&side));
        Self {
            top: bottom.upside_down().shifted((2, 0)),
            right: right.upside_down(),
            bottom,
            left,
            interior: None,
        }
    }

    /// The heel at the bottom, with every shift of it at the top and of a known side at the left
    /// and right.
    pub fn around(heel: &Pattern) -> Vec<Self> {
        let formation = (0..4).map(|shift| Pattern::built_in(&FORMATION_SIDE).shifted((0, shift)));
        let lefts: Vec<Pattern> =
            formation.chain(PLAIN_SIDES.map(|side| Pattern::built_in(&side))).collect();
        let mut choices = Vec::new();
        for top in (0..heel.width()).map(|shift| heel.upside_down().shifted((shift, 0))) {
            for (left, right) in
                lefts.iter().flat_map(|left| lefts.iter().map(move |it| (left, it)))
            {
                let (bottom, top, left) = (heel.clone(), top.clone(), left.clone());
                choices.push(Self {
                    bottom,
                    top,
                    left,
                    right: right.upside_down(),
                    interior: None,
                });
            }
        }
        choices
    }

    /// The depth of the deepest pattern.
    fn depth(&self) -> i32 {
        self.bottom.height().max(self.top.height()).max(self.left.width()).max(self.right.width())
    }

    /// Lays these sides on a square board, and leaves a square of cells free in each corner.
    pub fn frame(&self, size: i32, corner: i32) -> Result<Frame> {
        let depth = self.depth();
        ensure!(corner >= depth, "corners of {corner} are too small for sides of depth {depth}");
        let interior =
            parse_pair(self.interior.as_deref().unwrap_or("26")).context("in \"interior\"")?;
        let is_near_an_end = |at: i32| at < corner || at >= size - corner;
        let bits = |cell: Cell| match cell {
            Cell { x, y } if is_near_an_end(x) && is_near_an_end(y) => 0,
            Cell { y, .. } if y < self.bottom.height() => self.bottom.at(cell),
            Cell { y, .. } if y >= size - self.top.height() => {
                self.top.at(cell.shifted((0, -size)))
            }
            Cell { x, .. } if x < self.left.width() => self.left.at(cell),
            Cell { x, .. } if x >= size - self.right.width() => {
                self.right.at(cell.shifted((-size, 0)))
            }
            _ => interior,
        };
        Frame::new(Pattern::from_fn(size, size, bits))
    }
}
