//! Small numbers packed into a few machine words, so that a state is quick to copy, hash and compare.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Packed<const WORDS: usize>([u64; WORDS]);

/// Some bits of one word. The default has none: it reads as 0, and writing to it does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Field {
    first_bit: usize,
    mask: u64,
}

impl Field {
    #[inline]
    pub const fn new(first_bit: usize, bits: u32) -> Self {
        Self { first_bit, mask: if bits == 0 { 0 } else { u64::MAX >> (64 - bits) } }
    }

    const fn word(self) -> usize {
        self.first_bit / 64
    }

    const fn shift(self) -> usize {
        self.first_bit % 64
    }
}

impl<const WORDS: usize> Packed<WORDS> {
    pub const ZERO: Self = Self([0; WORDS]);

    // The remainder changes nothing, but spares a bounds check in the innermost loops.
    #[inline]
    pub const fn get(&self, field: Field) -> u64 {
        self.0[field.word() % WORDS] >> field.shift() & field.mask
    }

    #[inline]
    pub const fn set(&mut self, field: Field, value: u64) {
        let word = &mut self.0[field.word() % WORDS];
        *word = *word & !(field.mask << field.shift()) | (value & field.mask) << field.shift();
    }

    /// A hash of this many bits, from 1 up.
    #[inline]
    pub fn hashed(&self, bits: u32) -> usize {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let mix = |hash: u64, word: &u64| (hash.rotate_left(29) ^ word).wrapping_mul(ODD);
        let hash = self.0.iter().fold(0, mix);
        ((hash ^ hash >> 32).wrapping_mul(ODD) >> (64 - bits)) as usize
    }
}

/// Hands out fields, and takes them back for reuse.
#[derive(Default)]
pub struct Layout {
    taken: Vec<u64>,
}

impl Layout {
    /// The first free field that is this wide.
    pub fn take(&mut self, bits: u32) -> Field {
        let fields =
            (0..).step_by(bits.next_power_of_two() as usize).map(|at| Field::new(at, bits));
        let is_free = |field: &Field| {
            self.taken.get(field.word()).is_none_or(|word| word >> field.shift() & field.mask == 0)
        };
        let field = fields.into_iter().find(is_free).unwrap_or_default();
        self.taken.resize(self.taken.len().max(field.word() + 1), 0);
        self.taken[field.word()] |= field.mask << field.shift();
        field
    }

    pub fn free(&mut self, field: Field) {
        if let Some(word) = self.taken.get_mut(field.word()) {
            *word &= !(field.mask << field.shift());
        }
    }

    /// The most words that were ever in use.
    pub const fn words(&self) -> usize {
        self.taken.len()
    }
}

/// How many bits hold every number up to this one.
pub const fn bits_for(most: u64) -> u32 {
    u64::BITS - most.leading_zeros()
}
