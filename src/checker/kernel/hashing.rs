//! A hash map for the inner loops, where the standard one spends most of its time hashing. A map
//! compares the keys themselves, so a poor hash could slow a check but never change its verdict.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

pub(crate) type QuickMap<K, V> = HashMap<K, V, BuildHasherDefault<QuickHasher>>;

/// 2^64 divided by the golden ratio, whose multiples spread evenly.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Default)]
pub(crate) struct QuickHasher(u64);

impl Hasher for QuickHasher {
    fn write(&mut self, bytes: &[u8]) {
        for word in bytes.chunks(8) {
            self.write_u64(word.iter().fold(0, |high, &byte| high << 8 | u64::from(byte)));
        }
    }

    fn write_u64(&mut self, word: u64) {
        // A product's high bits are the well mixed ones, and a map looks at the low bits.
        self.0 = (self.0 ^ word).wrapping_mul(SPREAD).rotate_left(26);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
