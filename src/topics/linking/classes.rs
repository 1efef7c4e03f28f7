//! Linkings up to the symmetries of their board. Two are in one class if a symmetry takes the tour
//! of one to that of the other; a class is known by a hash of its least tour.

use std::fmt;

use rustc_hash::FxHashMap;
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::{NamedPolygon, Polygon};
use crate::board::{Board, Cover, Leaper, Symmetry, codes_in};

/// The linkings of one pseudotour whose tours are images of one another.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Class {
    /// In order; the first stands for the class.
    pub polygons: Vec<Polygon>,
    /// The symmetries other than the identity that leave the first one's tour unchanged.
    pub symmetries: Vec<&'static str>,
    /// The number of the first polygon's straight sides.
    pub sides: usize,
    #[serde(rename = "figure")]
    pub named: Option<NamedPolygon>,
    /// All that in words.
    pub remarks: String,
    /// 128 bits of the SHA-256 of the tour's least image: a class is told by it across pseudotours.
    #[serde(skip)]
    pub key: u128,
}

impl Class {
    /// Its size, and whatever is special about it.
    fn describe(&self) -> String {
        let mut remarks = vec![format!("{} raw", self.polygons.len())];
        if !self.symmetries.is_empty() {
            remarks.push(format!("symmetric ({})", self.symmetries.join(", ")));
        }
        if self.sides < self.polygons[0].cells().len() {
            remarks.push(format!("{} straight sides", self.sides));
        }
        remarks.extend(self.named.map(|named| named.name().into()));
        remarks.join(", ")
    }
}

impl fmt::Display for Class {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.polygons.iter().try_for_each(|polygon| write!(out, "{polygon} "))?;
        write!(out, " {}", self.remarks)
    }
}

/// How many linkings there are, how many classes, and how many of those are symmetric.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Tally {
    pub raw: usize,
    pub distinct: usize,
    pub symmetric: usize,
}

impl Tally {
    pub fn of(classes: &[Class]) -> Self {
        let mut tally = Self::default();
        tally.add(classes);
        tally
    }

    pub fn add(&mut self, classes: &[Class]) {
        for class in classes {
            self.raw += class.polygons.len();
            self.distinct += 1;
            self.symmetric += usize::from(!class.symmetries.is_empty());
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} raw, {} distinct, {} symmetric", self.raw, self.distinct, self.symmetric)
    }
}

/// One symmetry as tables: where each square's codes come from, and what they become.
struct Mapping {
    symmetry: Symmetry,
    source: Vec<u32>,
    bits: [u8; 256],
}

pub(crate) struct Classifier(Vec<Mapping>);

impl Classifier {
    pub fn new(board: &Board, leaper: Leaper) -> Self {
        let mapping = |symmetry: Symmetry| {
            let mut source = vec![0; board.area()];
            for index in 0..board.area() {
                source[board.index(symmetry.cell(board, board.cell(index)))] = index as u32;
            }
            let bits = std::array::from_fn(|bits| {
                codes_in(bits as u8).fold(0, |image, code| image | 1 << symmetry.code(leaper, code))
            });
            Mapping { symmetry, source, bits }
        };
        Self(Symmetry::of(board).into_iter().map(mapping).collect())
    }

    /// The key of a cover's class, and the symmetries other than the identity that fix the cover.
    pub fn identify(&self, cover: &Cover) -> (u128, Vec<Symmetry>) {
        let own = cover.all_bits();
        let (mut least, mut fixed_by) = (own.to_vec(), Vec::new());
        for Mapping { symmetry, source, bits } in &self.0[1..] {
            let image = source.iter().map(|&index| bits[own[index as usize] as usize]);
            if image.clone().eq(own.iter().copied()) {
                fixed_by.push(*symmetry);
            } else if image.clone().lt(least.iter().copied()) {
                least = image.collect();
            }
        }
        let digest = Sha256::digest(&least);
        (u128::from_le_bytes(std::array::from_fn(|i| digest[i])), fixed_by)
    }
}

/// Linkings of one pseudotour, gathered by class.
#[derive(Default)]
pub(super) struct Classes(FxHashMap<u128, Class>);

impl Classes {
    /// Takes a linking, with what [`Classifier::identify`] says of its tour.
    pub fn add(&mut self, polygon: Polygon, key: u128, fixed_by: &[Symmetry]) {
        let class = self.0.entry(key).or_insert_with(|| Class { key, ..Class::default() });
        let place = class.polygons.partition_point(|other| *other < polygon);
        if place == 0 {
            class.symmetries = fixed_by.iter().map(|symmetry| symmetry.name()).collect();
            (class.sides, class.named) = (polygon.side_count(), polygon.named());
        }
        class.polygons.insert(place, polygon);
        class.remarks = class.describe();
    }

    /// The symmetric classes first, and then by their first polygons.
    pub fn sorted(self) -> Vec<Class> {
        let mut classes: Vec<Class> = self.0.into_values().collect();
        classes.sort_unstable_by(|one, other| {
            let [a, b] =
                [one, other].map(|class| (class.symmetries.is_empty(), &class.polygons[0]));
            a.cmp(&b)
        });
        classes
    }
}
