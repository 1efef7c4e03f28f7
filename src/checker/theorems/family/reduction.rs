//! Counts the cycles of a system of bundles for all large s at once, by joining bundles until only
//! single arcs are left. It knows nothing of boards. See `models/families.md`, section 5.
//!
//! The proof rests on the rules of `bundle`, on `Case::add` and on `Case::is_one_cycle`. The choice
//! of which rule to apply can only fail to end.

use std::cell::Cell;

use crate::checker::fault::Fault;
use crate::checker::theorems::family::bundle::{Affine, Bundle, Modulus, Part, Point, fixed, gcd};
use crate::checker::watch::Watch;

/// The limits: on the modulus of a case, on what one case holds, and on the work of all cases, which
/// is a unit for each bundle or arc that is made or looked at.
const LARGEST_MODULUS: isize = 20_160;
const MOST_HELD: usize = 2_000_000;
const MOST_WORK: usize = 40_000_000;

/// Why a system was not shown to be one cycle for all large s.
pub(super) enum Doubt {
    /// For some large s it has several.
    Splits,
    /// The reduction did not end within the limits.
    Unfinished,
    Stopped(Fault),
}

type Reduced<T = ()> = Result<T, Doubt>;

pub(super) struct Effort<'a> {
    pub watch: &'a Watch<'a>,
    pub spent: Cell<usize>,
}

impl Effort<'_> {
    fn spend(&self, work: usize) -> Reduced {
        self.spent.set(self.spent.get() + work);
        if self.spent.get() > MOST_WORK {
            return Err(Doubt::Unfinished);
        }
        self.watch.spend(work).map_err(Doubt::Stopped)
    }
}

/// The members t = `member`(s) for s >= `least`, as arcs that meet in pairs at every point.
pub(super) struct Case<'a> {
    member: Affine,
    least: isize,
    /// The bundles whose counts grow with s. One that a rule has used up leaves a gap.
    bundles: Vec<Option<Bundle>>,
    /// For each track, the bundles that end on it, and by which end.
    on_track: Vec<Vec<(usize, usize)>>,
    arcs: Vec<[Point; 2]>,
    effort: &'a Effort<'a>,
}

impl<'a> Case<'a> {
    pub(super) const fn new(member: Affine, least: isize, effort: &'a Effort<'a>) -> Self {
        Self { member, least, bundles: Vec::new(), on_track: Vec::new(), arcs: Vec::new(), effort }
    }

    /// Adds a bundle, and gives up the s at which a count that grows is below 1.
    pub(super) fn add(&mut self, bundle: Bundle) -> Reduced {
        let Affine { slope, constant } = bundle.count;
        let items = if slope == 0 { constant.unsigned_abs() } else { 1 };
        if bundle.count < fixed(0) || self.bundles.len() + self.arcs.len() + items > MOST_HELD {
            return Err(Doubt::Unfinished);
        }
        self.effort.spend(items)?;
        if slope == 0 {
            let arc = |number| bundle.ends.map(|end| end.point(fixed(number)));
            self.arcs.extend((0..constant).map(arc));
            return Ok(());
        }
        self.least = self.least.max((slope - constant).div_euclid(slope));
        for (end, track) in bundle.ends.map(|end| end.track).into_iter().enumerate() {
            self.on_track.resize(self.on_track.len().max(track + 1), Vec::new());
            self.on_track[track].push((self.bundles.len(), end));
        }
        self.bundles.push(Some(bundle));
        Ok(())
    }

    /// A t such that every later member of this case is one cycle.
    pub(super) fn settle(mut self) -> Reduced<isize> {
        // Whatever needs no remainder of s is done first, and so once for all remainders.
        let (mut number, mut needed) = (0, Vec::new());
        while number < self.bundles.len() {
            needed.extend(self.use_up(number)?.err());
            number += 1;
        }
        if self.bundles.iter().all(Option::is_none) {
            let last_left_out = self.member.at(fixed(self.least - 1)).constant;
            return if self.is_one_cycle()? { Ok(last_left_out) } else { Err(Doubt::Splits) };
        }
        let Modulus(modulus) = needed.into_iter().min().ok_or(Doubt::Unfinished)?;
        if self.member.slope * modulus > LARGEST_MODULUS {
            return Err(Doubt::Unfinished);
        }
        (0..modulus).try_fold(0, |last, constant| {
            Ok(self.narrowed(Affine { slope: modulus, constant })?.settle()?.max(last))
        })
    }

    /// The case with `inner` in the place of s.
    fn narrowed(&self, inner: Affine) -> Reduced<Self> {
        let least = (self.least - inner.constant + inner.slope - 1).div_euclid(inner.slope);
        let mut case = Self::new(self.member.at(inner), least, self.effort);
        self.effort.spend(self.arcs.len())?;
        let narrow = |(track, place): Point| (track, place.at(inner));
        case.arcs = self.arcs.iter().map(|arc| arc.map(narrow)).collect();
        for mut bundle in self.bundles.iter().flatten().copied() {
            bundle.count = bundle.count.at(inner);
            bundle.ends.iter_mut().for_each(|end| end.start = end.start.at(inner));
            case.add(bundle)?;
        }
        Ok(case)
    }

    /// Applies a rule to a bundle, unless every rule that it has needs a remainder of s.
    fn use_up(&mut self, number: usize) -> Reduced<Result<(), Modulus>> {
        let Some(bundle) = self.bundles[number] else { return Ok(Ok(())) };
        if let Some(arc) = (0..2).find_map(|end| bundle.seen_from(end).collapsed()) {
            self.bundles[number] = None;
            self.arcs.push(arc);
            return Ok(Ok(()));
        }
        let mut needed = Ok(());
        for end in 0..2 {
            let mine = bundle.seen_from(end);
            let track = mine.ends[0].track;
            self.effort.spend(self.on_track[track].len())?;
            self.on_track[track].retain(|&(other, _)| self.bundles[other].is_some());
            for at in 0..self.on_track[track].len() {
                let (other, other_end) = self.on_track[track][at];
                let Some(theirs) =
                    self.bundles[other].filter(|_| (other, other_end) != (number, end))
                else {
                    continue;
                };
                let theirs = theirs.seen_from(other_end);
                let parts = match shared(mine, theirs) {
                    Ok(None) => continue,
                    Ok(Some([part, _])) if other == number => {
                        own_part(mine, part).map(|it| [it; 2])
                    }
                    Ok(Some(parts)) => Ok(parts),
                    Err(modulus) => Err(modulus),
                };
                match parts {
                    Ok(parts) => {
                        return self.exchange([(number, mine), (other, theirs)], parts).map(Ok);
                    }
                    Err(modulus) => needed = Err(modulus),
                }
            }
        }
        Ok(needed)
    }

    /// Splits a part off each of two bundles and joins the parts. Given one bundle twice, only splits.
    fn exchange(&mut self, pair: [(usize, Bundle); 2], parts: [Part; 2]) -> Reduced {
        let [(number, mine), (other, theirs)] = pair;
        (self.bundles[number], self.bundles[other]) = (None, None);
        let taken = mine.part(parts[0]);
        mine.without(parts[0]).try_for_each(|rest| self.add(rest))?;
        if number == other {
            // If the two ends are all the same points, the arcs close in ones or twos.
            return if taken == mine { Err(Doubt::Splits) } else { self.add(taken) };
        }
        theirs.without(parts[1]).try_for_each(|rest| self.add(rest))?;
        self.add(taken.joined(theirs.part(parts[1])).ok_or(Doubt::Unfinished)?)
    }

    /// Whether the single arcs, paired where their points are the same function of s, form one cycle.
    fn is_one_cycle(&self) -> Reduced<bool> {
        self.effort.spend(self.arcs.len())?;
        let mut ends: Vec<(Point, usize)> = self.arcs.iter().flatten().copied().zip(0..).collect();
        ends.sort_unstable();
        let mut partner = vec![0; ends.len()];
        for meeting in ends.chunk_by(|one, other| one.0 == other.0) {
            let &[(_, one), (_, other)] = meeting else { return Err(Doubt::Unfinished) };
            (partner[one], partner[other]) = (other, one);
        }
        // The two ends of arc k have the numbers 2k and 2k + 1.
        let onward = |&end: &usize| Some(*partner.get(end ^ 1)?).filter(|&next| next != 0);
        Ok(std::iter::successors(Some(0), onward).count() == self.arcs.len())
    }
}

/// The parts of two bundles at which their first ends, which rise along one track, have the same
/// points. `None` unless the number of those grows with s, for the s that the steps divide.
fn shared(one: Bundle, other: Bundle) -> Result<Option<[Part; 2]>, Modulus> {
    let ends = [one.ends[0], other.ends[0]];
    let last = |bundle: Bundle| bundle.ends[0].point(bundle.count - fixed(1)).1;
    let last = last(one).min(last(other));
    let (early, late) =
        if ends[0].start <= ends[1].start { ends } else { [ends[1], ends[0]] }.into();
    let (lead, common) = (late.start - early.start, || gcd(early.step, late.step));
    if last.slope <= late.start.slope || lead.constant % common() != 0 {
        return Ok(None);
    }
    let step = early.step / common() * late.step;
    // If the divisions below will need a remainder of s, the search before them is not worth making.
    (last - late.start).over(step).and(lead.over(early.step))?;
    let is_shared = |place: &Affine| (*place - early.start).constant % early.step == 0;
    let mut places = (0..step / late.step).map(|number| late.point(fixed(number)).1);
    let Some(first) = places.find(is_shared) else { return Ok(None) };
    let count = (last - first).over(step)? + fixed(1);
    let [one, other] = ends.map(|end| {
        Ok(Part { skip: (first - end.start).over(end.step)?, stride: step / end.step, count })
    });
    Ok(Some([one?, other?]))
}

/// What to split off a bundle whose two ends share the points of `part`. If each arc leads a fixed
/// number d of places on, every d-th arc makes a path, which can then be collapsed.
fn own_part(bundle: Bundle, part: Part) -> Result<Part, Modulus> {
    let [from, to] = bundle.ends;
    let shift = to.start - from.start;
    if from.step != to.step || shift.slope != 0 || shift.constant == 0 {
        return Ok(part);
    }
    let stride = shift.constant.abs() / from.step;
    let count = (bundle.count - fixed(1)).over(stride)? + fixed(1);
    Ok(Part { skip: fixed(0), stride, count })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::checker::theorems::family::bundle::End;

    /// Settles bundles on one track, each given as a count and a start and a step for either end.
    fn settle(bundles: &[(Affine, [(Affine, isize); 2])]) -> Reduced<isize> {
        let effort = Effort { watch: &Watch::new(&|| false), spent: 0.into() };
        let mut case = Case::new(Affine { slope: 1, constant: 0 }, 0, &effort);
        for &(count, ends) in bundles {
            case.add(Bundle {
                ends: ends.map(|(start, step)| End { track: 0, start, step }),
                count,
            })?;
        }
        case.settle()
    }

    /// A circle of p + q points, turned by q, is one cycle just when p and q are coprime.
    #[test]
    fn rotations_agree_with_euclid() {
        let lengths =
            || (0..6).flat_map(|slope| (1..9).map(move |constant| Affine { slope, constant }));
        let (mut proved, mut split) = (0, 0);
        for (p, q) in lengths().flat_map(|p| lengths().map(move |q| (p, q))) {
            let splits = |s: isize| gcd(p.at(fixed(s)).constant, q.at(fixed(s)).constant) > 1;
            match settle(&[(p, [(fixed(0), 1), (q, 1)]), (q, [(p, 1), (fixed(0), 1)])]) {
                Ok(last) if !(last + 1..last + 200).any(splits) => proved += 1,
                Err(Doubt::Splits) if (100..300).any(splits) => split += 1,
                _ => panic!("the verdict on {p:?} and {q:?} is wrong"),
            }
        }
        assert!(proved > 200 && split > 200, "{proved} proved, {split} split");
    }

    #[test]
    fn a_system_that_stretches_is_never_proved() {
        // The perfect shuffle of 2s points.
        let half = Affine { slope: 1, constant: 0 };
        let shuffle = [(half, [(fixed(0), 1), (fixed(1), 2)]), (half, [(half, 1), (fixed(0), 2)])];
        assert!(matches!(settle(&shuffle), Err(Doubt::Unfinished)));
    }
}
