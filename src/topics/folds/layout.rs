//! A layout as a user gives it: fields in triangles whose corners are fractions of the board, and what
//! the seams between them may cost. See `docs/formats/folds.md`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::board::{Cell, parse_codes};
use crate::checker::family::folds::Folding;
use crate::engine::budget::Budget;
use crate::engine::files::{self, Versioned};

const FORMAT: Versioned = Versioned { name: "destrier-layout", version: 1 };
const BUILT_IN: [(&str, &str); 3] = [
    ("wall", include_str!("layouts/wall.json")),
    ("star", include_str!("layouts/star.json")),
    ("pinwheel", include_str!("layouts/pinwheel.json")),
];
/// The width of a seam that the layout does not list.
const PLAIN_WIDTH: u8 = 2;
const WIDEST: u8 = 8;

/// `S` is what is said of a seam: what is wanted of it, or its pattern.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layout<S = Wanted> {
    pub period: u16,
    /// In units of the board's size over the period.
    points: Vec<[u16; 2]>,
    triangles: Vec<Triangle>,
    seams: Vec<S>,
}

/// The keys of [`Layout`] are repeated, because an error within a flattened one would lose its line.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    #[serde(rename = "version")]
    _version: IgnoredAny,
    period: u16,
    points: Vec<[u16; 2]>,
    triangles: Vec<Triangle>,
    seams: Vec<Wanted>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Triangle {
    corners: [u8; 3],
    field: String,
}

/// A seam whose pattern is to be found.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wanted {
    pub ends: [u8; 2],
    /// How often the pattern repeats along the edge, in one period.
    pub steps: u8,
    /// How far from the edge a cell may differ from its field.
    pub width: u8,
    /// In one step.
    pub crossings: u16,
}

/// A seam as a certificate has it.
#[derive(Clone, Serialize)]
pub struct Seam {
    pub ends: [u8; 2],
    pub steps: u8,
    pub cells: Vec<(i32, i32, String)>,
}

impl<S> Layout<S> {
    pub fn point(&self, number: u8) -> Cell {
        self.points[usize::from(number)].map(i32::from).into()
    }

    pub fn with_seams<T>(&self, seams: Vec<T>) -> Layout<T> {
        let (points, triangles) = (self.points.clone(), self.triangles.clone());
        Layout { period: self.period, points, triangles, seams }
    }

    fn edges(&self) -> impl Iterator<Item = ([u8; 2], &Triangle)> {
        self.triangles.iter().flat_map(|triangle @ &Triangle { corners: [a, b, c], .. }| {
            [[a, b], [b, c], [c, a]].map(|edge| (edge, triangle))
        })
    }

    /// The fields to the left and to the right of an edge; none beyond a side of the board.
    pub fn fields_beside(&self, [a, b]: [u8; 2]) -> [Option<u8>; 2] {
        let field = |edge| parse_codes(&self.edges().find(|it| it.0 == edge)?.1.field);
        [field([a, b]), field([b, a])]
    }
}

impl Layout<Seam> {
    /// As the key `layout` of a claim.
    pub fn in_claim(&self) -> Value {
        json!({"points": self.points, "triangles": self.triangles, "seams": self.seams})
    }

    /// The checker's reading of it, which gives the members.
    pub fn folding(&self, size: usize) -> Result<Folding> {
        Ok(Folding::read(&self.in_claim(), size.cast_signed(), self.period)?)
    }
}

impl Layout {
    /// A built-in layout by its name, or else a file.
    pub fn read(path: &Path, budget: &Budget) -> Result<Self> {
        let File { period, points, triangles, seams, .. } =
            match BUILT_IN.iter().find(|(name, _)| path == Path::new(name)) {
                Some((_, text)) => FORMAT.parse(text)?,
                None => FORMAT.read_within(path, budget)?,
            };
        let layout = Self { period, points, triangles, seams };
        layout.wanted().with_context(|| format!("cannot read {}", files::name(path)))?;
        Ok(layout)
    }

    /// Every seam that needs a pattern. Unless it is listed, a side costs 1 and a fold nothing.
    pub fn wanted(&self) -> Result<Vec<Wanted>> {
        let bare = |it: &Wanted| Seam { ends: it.ends, steps: it.steps, cells: Vec::new() };
        self.with_seams(self.seams.iter().map(bare).collect()).folding(self.period.into())?;
        let mut wanted = self.seams.clone();
        for Wanted { ends, width, .. } in &wanted {
            ensure!(
                (1..=WIDEST).contains(width),
                "the seam {ends:?} needs a width from 1 to {WIDEST}"
            );
        }
        for (ends @ [a, b], _) in self.edges() {
            let [left, right] = self.fields_beside(ends);
            if left != right && !wanted.iter().any(|it| it.ends == ends || it.ends == [b, a]) {
                let (from, to) = (self.point(a), self.point(b));
                let divides = |by: &i32| (to.x - from.x) % by == 0 && (to.y - from.y) % by == 0;
                let steps = (1..=self.period.into()).rfind(divides).unwrap_or(1) as u8;
                let crossings = right.is_none().into();
                wanted.push(Wanted { ends, steps, width: PLAIN_WIDTH, crossings });
            }
        }
        Ok(wanted)
    }
}
