//! Bundles: many arcs at once, whose ends and number are affine in one parameter s. These are the
//! rules of `models/families.md`, section 4. None changes the number of cycles, for any s at which no
//! count is negative.

use std::ops::{Add, Mul, Sub};

/// The number `slope` s + `constant`. The order is that of the values for all large s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Affine {
    pub slope: isize,
    pub constant: isize,
}

/// A division needs to know the remainder of s modulo this number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Modulus(pub isize);

pub(super) const fn fixed(constant: isize) -> Affine {
    Affine { slope: 0, constant }
}

pub(super) fn gcd(one: isize, other: isize) -> isize {
    if other == 0 { one.abs() } else { gcd(other, one % other) }
}

impl Add for Affine {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { slope: self.slope + other.slope, constant: self.constant + other.constant }
    }
}

impl Sub for Affine {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { slope: self.slope - other.slope, constant: self.constant - other.constant }
    }
}

impl Mul<isize> for Affine {
    type Output = Self;

    fn mul(self, factor: isize) -> Self {
        Self { slope: self.slope * factor, constant: self.constant * factor }
    }
}

impl Affine {
    /// The quotient by a positive number, rounded down.
    pub(super) fn over(self, divisor: isize) -> Result<Self, Modulus> {
        if self.slope % divisor != 0 {
            return Err(Modulus(divisor / gcd(divisor, self.slope)));
        }
        Ok(Self { slope: self.slope / divisor, constant: self.constant.div_euclid(divisor) })
    }

    /// With `inner` in the place of s.
    pub(super) fn at(self, inner: Self) -> Self {
        inner * self.slope + fixed(self.constant)
    }
}

/// A track, and a place on it.
pub(super) type Point = (usize, Affine);

/// The points `start`, `start + step`, ... of one track. The step is never 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct End {
    pub track: usize,
    pub start: Affine,
    pub step: isize,
}

impl End {
    pub(super) fn point(self, number: Affine) -> Point {
        (self.track, self.start + number * self.step)
    }
}

/// The arcs that join point i of one end to point i of the other, for 0 <= i < `count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bundle {
    pub ends: [End; 2],
    pub count: Affine,
}

/// The `count` arcs of a bundle with the numbers `skip`, `skip + stride`, ...
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    pub skip: Affine,
    pub stride: isize,
    pub count: Affine,
}

impl Bundle {
    pub(super) fn part(self, Part { skip, stride, count }: Part) -> Self {
        let of = |end: End| End { start: end.point(skip).1, step: end.step * stride, ..end };
        Self { ends: self.ends.map(of), count }
    }

    /// The rule *split*: the arcs that are not in a part. They lie before it, after it or between.
    pub(super) fn without(self, Part { skip, stride, count }: Part) -> impl Iterator<Item = Self> {
        let gaps = count - fixed(1);
        let next = skip + gaps * stride + fixed(1);
        let before = Part { skip: fixed(0), stride: 1, count: skip };
        let after = Part { skip: next, stride: 1, count: self.count - next };
        let between =
            (1..stride).map(move |by| Part { skip: skip + fixed(by), stride, count: gaps });
        [before, after].into_iter().chain(between).map(move |part| self.part(part))
    }

    /// The same arcs, with this end first and its points rising.
    pub(super) fn seen_from(self, end: usize) -> Self {
        let turned = Self { ends: [self.ends[end], self.ends[1 - end]], ..self };
        if turned.ends[0].step > 0 {
            return turned;
        }
        turned.part(Part { skip: self.count - fixed(1), stride: -1, count: self.count })
    }

    /// The rule *join*, for two bundles whose first ends are the same points.
    pub(super) fn joined(self, other: Self) -> Option<Self> {
        let fits = self.ends[0] == other.ends[0] && self.count == other.count;
        fits.then_some(Self { ends: [self.ends[1], other.ends[1]], ..self })
    }

    /// The rule *collapse*, for a bundle in which each arc starts where the one before it ends.
    pub(super) fn collapsed(self) -> Option<[Point; 2]> {
        let [from, to] = self.ends;
        let is_path = from.step == to.step && from.point(fixed(1)) == to.point(fixed(0));
        is_path.then(|| [from.point(fixed(0)), from.point(self.count)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_and_the_rest_have_every_arc_once() {
        let affine = |slope, constant| Affine { slope, constant };
        let ends = [(0, affine(1, 4), 2), (1, affine(40, 0), -3)];
        let ends = ends.map(|(track, start, step)| End { track, start, step });
        let whole = Bundle { ends, count: affine(9, 2) };
        let part = Part { skip: affine(1, -1), stride: 3, count: affine(2, 1) };
        for s in (1..5).map(fixed) {
            let arcs = |bundles: Vec<Bundle>| {
                let mut arcs = Vec::new();
                for Bundle { ends, count } in bundles {
                    let arc = |number| ends.map(|end| end.point(fixed(number)).1.at(s));
                    arcs.extend((0..count.at(s).constant).map(arc));
                }
                arcs.sort_unstable();
                arcs
            };
            let pieces = whole.without(part).chain([whole.part(part)]).collect();
            assert_eq!(arcs(pieces), arcs(vec![whole]));
            assert_eq!(arcs(vec![whole.seen_from(1).seen_from(1)]), arcs(vec![whole]));
        }
    }
}
