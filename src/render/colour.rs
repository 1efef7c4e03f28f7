//! Colours that readers with a colour vision deficiency can tell apart. Red is kept for faults.

use std::fmt;

use super::Look;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Colour(pub u32);

/// From Okabe and Ito's palette, without its vermilion and its yellow, then two of Paul Tol's.
const SERIES: [u32; 8] =
    [0x00_72b2, 0xe6_9f00, 0x00_9e73, 0xcc_79a7, 0x56_b4e9, 0x33_2288, 0x99_9933, 0x44_4444];

/// The colours of `SERIES` that take turns along a walk, so that neighbours differ in hue or much
/// in lightness.
const STRIDES: [usize; 8] = [0, 1, 2, 3, 5, 4, 7, 6];

/// Samples of viridis (van der Walt and Smith), whose lightness rises evenly.
const VIRIDIS: [u32; 7] =
    [0x44_0154, 0x44_3983, 0x31_688e, 0x21_918c, 0x35_b779, 0x90_d743, 0xf0_dc20];

/// Light enough for moves to show on top.
const WASH: [u32; 3] = [0xff_f3b0, 0xf9_c55a, 0xd9_8a2b];

impl Colour {
    pub const WHITE: Self = Self(0xff_ffff);
    pub const INK: Self = Self(0x22_2222);
    pub const GREY: Self = Self(0xa0_a0a0);
    pub const RULE: Self = Self(0x66_6666);
    pub const FAULT: Self = Self(0xe0_0000);

    /// The colour of the `index`th of several things of one kind.
    pub fn series(index: usize) -> Self {
        // Steps of the golden ratio keep each colour far from the last few.
        let spread = || Self::ordered((index as f64 * 0.618_033_988_75).fract());
        SERIES.get(index).map_or_else(spread, |&colour| Self(colour))
    }

    /// The colours that strides take in turn.
    pub fn strides(look: &Look) -> Vec<Self> {
        if look.is_black_and_white {
            return vec![Self::INK, Self::GREY];
        }
        STRIDES.map(Self::series).to_vec()
    }

    /// Red, green and blue.
    pub const fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    pub fn is_grey(self) -> bool {
        self.channels() == [self.channels()[0]; 3]
    }

    /// The grey that is as light, by the weights of ITU-R BT.709. The darkest become black.
    pub fn grey(self) -> Self {
        let [red, green, blue] = self.channels().map(u32::from);
        let light = (2126 * red + 7152 * green + 722 * blue) / 10_000;
        Self(if light <= 0x30 { 0 } else { light * 0x01_0101 })
    }

    /// From dark at 0 to light at 1.
    pub fn ordered(share: f64) -> Self {
        Self::along(&VIRIDIS, share)
    }

    /// A background, from pale at 0 to strong at 1.
    pub fn wash(share: f64) -> Self {
        Self::along(&WASH, share)
    }

    fn along(stops: &[u32], share: f64) -> Self {
        let place = share.clamp(0.0, 1.0) * (stops.len() - 1) as f64;
        let below = (place as usize).min(stops.len() - 2);
        let (from, to) = (stops[below].to_be_bytes(), stops[below + 1].to_be_bytes());
        let mix = |i: usize| {
            let (from, to) = (f64::from(from[i]), f64::from(to[i]));
            (from + (to - from) * (place - below as f64)).round() as u8
        };
        Self(u32::from_be_bytes(std::array::from_fn(mix)))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "#{:06x}", self.0)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn a_hundred_cycles_get_a_hundred_colours_and_none_is_red() {
        let colours: HashSet<Colour> = (0..100).map(Colour::series).collect();
        assert_eq!(colours.len(), 100);
        for colour in colours {
            let [red, green, blue] = colour.channels();
            assert!(red / 2 <= green.max(blue), "{colour}");
        }
    }
}
