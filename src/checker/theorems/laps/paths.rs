//! The paths that the cells visited so far make, as far as they could still close into a short loop.
//!
//! A path is known by the two moves or chords in which it ends. Forgetting a path is always safe,
//! since it can only hide a loop.

use crate::checker::geometry::Cell;
use crate::checker::kernel::hashing::QuickMap;

/// A loop with more chords than this is not looked for.
const MOST_CHORDS: u64 = 2;
/// A cell's x and y, and x + 2y, stay below this on every model board.
pub(super) const LIMIT: isize = 1 << 12;

/// A move within the ring, or a chord, in 27 bits: whether it is a chord, a code, x and y.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct End(u32);

impl End {
    const CHORD: u32 = 1 << 26;

    /// By its left end, and its code there.
    pub(super) fn of_move(Cell(x, y): Cell, code: usize) -> Self {
        Self(((code.cast_signed() * LIMIT + x) * LIMIT + y) as u32)
    }

    /// By the value of x + 2y on it.
    pub(super) fn of_chord(level: isize) -> Self {
        Self(Self::CHORD + level as u32)
    }

    pub(super) fn is_chord(self) -> bool {
        self.0 >= Self::CHORD
    }
}

/// One of the two moves of a cell, if it is followed. It is **new** if its other end is still to come.
pub(super) type Sighting = Option<(End, bool)>;

/// The lesser end, the greater end, and the number of chords, those that are its ends included.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Path(u64);

impl Path {
    fn new([one, other]: [End; 2], chords: u64) -> Self {
        Self(u64::from(one.min(other).0) << 32 | u64::from(one.max(other).0) << 4 | chords)
    }

    fn ends(self) -> [End; 2] {
        [End((self.0 >> 32) as u32), End(self.0 as u32 >> 4)]
    }

    fn chords(self) -> u64 {
        self.0 & 15
    }
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Paths(Vec<Path>);

impl Paths {
    /// With some more cells. `None` if they close a short loop.
    pub(super) fn with(&self, cells: &[[Sighting; 2]]) -> Option<Self> {
        let mut paths = Vec::with_capacity(self.0.len() + cells.len());
        paths.extend_from_slice(&self.0);
        for sightings in cells {
            let mut chords = 0;
            let mut ends = [None; 2];
            for (side, sighting) in sightings.iter().enumerate() {
                let Some((end, is_new)) = *sighting else { continue };
                if ends[0] == Some(end) {
                    // The path at the cell's first move comes back by its second.
                    return None;
                } else if is_new {
                    chords += u64::from(end.is_chord());
                    ends[side] = Some(end);
                } else if let Some(place) = paths.iter().position(|it| it.ends().contains(&end)) {
                    let path = paths.swap_remove(place);
                    chords += path.chords();
                    ends[side] = path.ends().into_iter().find(|&it| it != end);
                }
            }
            if let [Some(one), Some(other)] = ends
                && chords <= MOST_CHORDS
            {
                paths.push(Path::new([one, other], chords));
            }
        }
        paths.sort_unstable();
        Some(Self(paths))
    }

    /// With other names for the ends. A path with an end that gets none is forgotten.
    pub(super) fn renamed(&self, names: &QuickMap<End, End>) -> Self {
        let renamed = |path: &Path| {
            let [one, other] = path.ends().map(|end| names.get(&end).copied());
            Some(Path::new([one?, other?], path.chords()))
        };
        let mut paths: Vec<Path> = self.0.iter().filter_map(renamed).collect();
        paths.sort_unstable();
        Self(paths)
    }
}
