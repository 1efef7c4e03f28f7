//! Which loose ends belong to one path, and what an edge does to that.
//!
//! A key holds, in the slot of each loose end, the slot of its path's other end, or its own if that
//! is an end of the tour. Every other slot holds 0. The measure so far is in the top bits.

use super::packed::{Field, Packed};
use super::step::{Edge, Step};

/// An edge, made ready to be applied to many keys.
#[derive(Clone, Copy)]
pub struct Link {
    joins: Option<[Option<u8>; 2]>,
    flags: u8,
    may_close_cycle: bool,
    measure: Field,
    cost: u64,
    leeway: u64,
}

/// How the keys of one sweep are read.
#[derive(Clone, Copy)]
pub struct Keys {
    pub measure: Field,
    pub is_closed: bool,
}

/// Slots take four bits in a key of one word, and a byte in any other.
const fn slot_bits(words: usize) -> usize {
    if words == 1 { 4 } else { 8 }
}

pub const fn fits(words: usize, slots: usize, measure_bits: u32) -> bool {
    slots * slot_bits(words) + measure_bits as usize <= 64 * words
}

impl Keys {
    /// `leeway` is that of the edge's target, and is not negative.
    pub fn link(self, step: &Step, edge: Edge, leeway: i32) -> Link {
        let may_close_cycle = self.is_closed && edge.flags & Edge::FINISHES != 0;
        let (joins, flags) = (step.choices[usize::from(edge.choice)].joins, edge.flags);
        let (cost, leeway) = (edge.cost.into(), leeway as u64);
        Link { joins, flags, may_close_cycle, measure: self.measure, cost, leeway }
    }
}

impl Link {
    /// The key that follows, unless the measure grows too large or a circuit is finished too soon.
    #[inline]
    pub fn apply<const WORDS: usize>(&self, mut key: Packed<WORDS>) -> Option<Packed<WORDS>> {
        let measure = key.get(self.measure) + self.cost;
        if measure > self.leeway {
            return None;
        }
        key.set(self.measure, measure);
        let Some([one, other]) = self.joins else { return Some(key) };
        let bits = slot_bits(WORDS);
        let field = |slot: u8| Field::new(usize::from(slot) * bits, bits as u32);
        // The far end of what is joined: a cell with no move yet is its own.
        let mut far_end = |near: Option<u8>, flag: u8| {
            let near = near?;
            if self.flags & flag == 0 {
                return Some(near);
            }
            let far = key.get(field(near)) as u8;
            key.set(field(near), 0);
            (far != near).then_some(far)
        };
        match (far_end(one, 1), far_end(other, 2)) {
            (far @ Some(_), Some(_)) if self.flags & 3 == 3 && far == other => {
                return self.may_close_cycle.then_some(key);
            }
            (Some(one), Some(other)) => {
                key.set(field(one), other.into());
                key.set(field(other), one.into());
            }
            (Some(only), None) | (None, Some(only)) => key.set(field(only), only.into()),
            (None, None) => return (self.flags & Edge::FINISHES != 0).then_some(key),
        }
        Some(key)
    }
}
