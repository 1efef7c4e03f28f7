//! Showing only a corner, a side or the middle of a picture.
//!
//! Lines are cut where they leave the window, and marks outside it are left out. So a corner of a
//! huge board is a small file, and no format has to clip.

use std::str::FromStr;

use anyhow::{Context, Error, Result};

use super::svg::Point;

/// The cells across a corner or the middle, and the depth of a side, unless the user says.
const DEFAULT_CELLS: i64 = 12;

/// Where a part lies along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
    Low,
    Middle,
    High,
}

/// A part of a picture as a user names it: `top-left`, `bottom:4` or `left:6x20`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crop {
    /// For x and then y, where it lies and how many cells it takes at most.
    spans: [(Place, i64); 2],
}

impl FromStr for Crop {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        use Place::{High, Low, Middle};
        let text = text.to_lowercase();
        let (name, size) = text.split_once(':').map_or((&*text, None), |(a, b)| (a, Some(b)));
        let places = match name.trim() {
            "left" => [Low, Middle],
            "right" => [High, Middle],
            "bottom" => [Middle, Low],
            "top" => [Middle, High],
            "bottom-left" => [Low, Low],
            "bottom-right" => [High, Low],
            "top-left" => [Low, High],
            "top-right" => [High, High],
            "centre" | "center" => [Middle, Middle],
            _ => anyhow::bail!(
                "a crop is left, right, top, bottom, top-left, top-right, bottom-left, \
                 bottom-right or centre, and then perhaps a size, as in top-left:8 or bottom:20x6"
            ),
        };
        let count = |digits: &str| {
            let count = digits.trim().parse::<i64>().ok().filter(|&count| count > 0);
            count.context("a crop's size is a number of cells such as 8, or two such as 20x6")
        };
        let counts = if let Some((width, height)) = size.and_then(|size| size.split_once('x')) {
            [count(width)?, count(height)?]
        } else {
            // A side runs the whole length of the picture.
            let depth = size.map_or(Ok(DEFAULT_CELLS), count)?;
            let is_side = places != [Middle, Middle];
            places.map(|place| if is_side && place == Middle { i64::MAX } else { depth })
        };
        Ok(Self { spans: [(places[0], counts[0]), (places[1], counts[1])] })
    }
}

/// The cells in view: a rectangle between two of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Window {
    pub least: (i64, i64),
    pub most: (i64, i64),
    /// Whether the picture goes on past the left, the right, the bottom and the top.
    pub cut_sides: [bool; 4],
}

impl Window {
    /// What a crop leaves of the cells from `least` to `most`.
    pub fn new(least: (i64, i64), most: (i64, i64), crop: Option<Crop>) -> Self {
        let part = |axis: usize, least: i64, most: i64| {
            let (place, count) = crop.map_or((Place::Low, i64::MAX), |crop| crop.spans[axis]);
            let spare = (most - least + 1 - count).max(0);
            let before = match place {
                Place::Low => 0,
                Place::Middle => spare / 2,
                Place::High => spare,
            };
            (least + before, most - (spare - before))
        };
        let ((left, right), (bottom, top)) = (part(0, least.0, most.0), part(1, least.1, most.1));
        let cut_sides = [left > least.0, right < most.0, bottom > least.1, top < most.1];
        Self { least: (left, bottom), most: (right, top), cut_sides }
    }

    /// In cells.
    pub fn size(self) -> Point {
        ((self.most.0 - self.least.0 + 1) as f64, (self.most.1 - self.least.1 + 1) as f64)
    }

    /// The outer corner of the top left cell, in the units of [`centre`](super::svg::centre).
    pub fn corner(self) -> Point {
        (self.least.0 as f64 - 0.5, -(self.most.1 as f64) - 0.5)
    }

    pub fn shows(self, point: Point) -> bool {
        self.part_of(point, point).is_some()
    }

    /// The pieces in view of the line that joins some points.
    pub fn pieces(self, points: impl IntoIterator<Item = Point>) -> Vec<Vec<Point>> {
        let (mut pieces, mut last) = (Vec::<Vec<Point>>::new(), None);
        for point in points {
            let Some(before) = last.replace(point) else { continue };
            match (self.part_of(before, point), pieces.last_mut()) {
                (Some([from, to]), _) if from == to => {}
                (Some([from, to]), Some(piece)) if piece.last() == Some(&from) => piece.push(to),
                (ends, _) => pieces.extend(ends.map(Vec::from)),
            }
        }
        pieces
    }

    /// The part in view of a straight line, by the method of Liang and Barsky.
    fn part_of(self, from: Point, to: Point) -> Option<[Point; 2]> {
        let (corner, size, step) = (self.corner(), self.size(), (to.0 - from.0, to.1 - from.1));
        let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
        for (gap, length, step) in
            [(corner.0 - from.0, size.0, step.0), (corner.1 - from.1, size.1, step.1)]
        {
            if step != 0.0 {
                let (near, far) = (gap / step, (gap + length) / step);
                (enters, leaves) = (enters.max(near.min(far)), leaves.min(near.max(far)));
            } else if gap > 0.0 || gap + length < 0.0 {
                return None;
            }
        }
        let at = |share: f64| (from.0 + share * step.0, from.1 + share * step.1);
        (enters <= leaves).then(|| [at(enters), at(leaves)])
    }
}
