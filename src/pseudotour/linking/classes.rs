//! Tours up to the symmetries of their board.

use rustc_hash::FxHashMap;
use sha2::{Digest, Sha256};

use super::Polygon;
use crate::board::{Board, Cover, Leaper, Symmetry, codes_in};

/// The linkings of one pseudotour whose tours are images of one another.
pub(crate) struct Class {
    /// In order; the first stands for the class.
    pub polygons: Vec<Polygon>,
    /// The symmetries other than the identity that leave the first one's tour unchanged.
    pub fixed_by: Vec<Symmetry>,
    /// 128 bits of the SHA-256 of the tour's least image: a class is told by it across pseudotours.
    pub key: u128,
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

    /// Sorts linkings of `factor` into classes, the symmetric ones first.
    pub fn classes(&self, factor: &Cover, mut polygons: Vec<Polygon>) -> Vec<Class> {
        polygons.sort();
        let mut classes: Vec<Class> = Vec::new();
        let mut places = FxHashMap::default();
        for polygon in polygons {
            let (key, fixed_by) = self.identify(&polygon.apply(factor));
            let place = *places.entry(key).or_insert_with(|| {
                classes.push(Class { polygons: Vec::new(), fixed_by, key });
                classes.len() - 1
            });
            classes[place].polygons.push(polygon);
        }
        classes.sort_by_key(|class| class.fixed_by.is_empty());
        classes
    }
}
