//! All large members of a folded family as one system of bundles. Each cell of a sample member that
//! is in no field stands for its copies in the later ones. See sections 2 and 3 of `models/folds.md`.

use std::collections::HashMap;

use crate::checker::fault::Result;
use crate::checker::geometry::{Cell, Grid, each_code};
use crate::checker::theorems::family::bundle::{Affine, Bundle, End};
use crate::checker::theorems::family::folds::folding::{Folding, Place, cross, times};
use crate::checker::theorems::family::reduction::{Case, Doubt, Effort};
use crate::checker::watch::Watch;

/// The ends of two moves that cross are at most this far apart in each axis.
const REACH: isize = 3;

/// A track holds the chords of one field, or the copies of one move, which is given by the cell and
/// the code of its left end.
#[derive(PartialEq, Eq, Hash)]
enum Track {
    Chords(u8),
    InJunction(Cell, usize),
    OnSeam([u8; 2], Cell, usize),
}

/// Member t, for a t of at least 2. It is a 2-factor.
pub(super) struct Sample<'a> {
    pub folding: &'a Folding,
    pub t: isize,
    pub places: Vec<Place>,
    pub grid: &'a Grid<'a>,
}

impl Sample<'_> {
    fn place(&self, cell: Cell) -> Option<&Place> {
        let board = self.grid.board;
        board.contains(cell).then(|| &self.places[board.index(cell)])
    }

    fn outside_fields(&self) -> impl Iterator<Item = &Place> {
        self.places.iter().filter(|place| place.owners < 3)
    }

    /// The corners that a cell's copies move with. In the middle step of a seam they are its two ends,
    /// in rising order. Any other cell has one copy, and its heaviest corner is given twice.
    fn movers(&self, place: &Place) -> [u8; 2] {
        let [first, second, _] = place.corners;
        let steps = self.folding.seam(first, second).steps as i64;
        let two_periods = 2 * self.folding.period as i64 * self.folding.unit(place.triangle);
        let is_middle = place.owners == 2 && first > second && place.lead * steps < two_periods;
        [if is_middle { second } else { first }, first]
    }

    /// Whether a square, on the board or off it, goes along with whatever moves with this corner.
    fn follows(&self, square: Cell, corner: u8) -> bool {
        if let Some(place) = self.place(square) {
            return place.corners[..place.owners.into()].contains(&corner);
        }
        let (Cell(x, y), size) = (self.folding.point(corner), self.grid.board.width());
        let stays_off = |at: isize, corner: isize| {
            (at >= 0 || corner == 0) && (at < size || corner == self.folding.period)
        };
        stays_off(square.0, x) && stays_off(square.1, y)
    }

    /// Whether every copy of a cell has the same surroundings as the cell.
    pub(super) fn is_typical(&self, watch: &Watch) -> Result<bool> {
        for place in self.outside_fields() {
            watch.spend(100)?;
            let mut around = (-REACH..=REACH)
                .flat_map(|y| (-REACH..=REACH).map(move |x| place.cell + Cell(x, y)));
            let [one, other] = self.movers(place);
            if !around.all(|square| self.follows(square, one) && self.follows(square, other)) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The track of the edge that leaves a cell by this code, the places of its copies, and how far
    /// apart those are if the cell is in the middle of a seam.
    fn edge(&self, from: &Place, code: usize) -> Option<(Track, Affine, isize)> {
        let (folding, [mover, other]) = (self.folding, self.movers(from));
        let to = self.place(from.cell + self.grid.leaper.step(code))?;
        if to.owners == 3 {
            let line = |cell| cross(cell, self.grid.leaper.step(code % 4));
            let start = Affine { slope: line(folding.point(mover)), constant: line(from.cell) };
            let step = if mover == other { 1 } else { line(folding.seam(mover, other).step) };
            return (step != 0).then_some((Track::Chords(to.triangle), start, step));
        }
        let left = if code < 4 { from } else { to };
        if left.owners == 1 {
            return Some((
                Track::InJunction(left.cell, code % 4),
                Affine { slope: 0, constant: 0 },
                1,
            ));
        }
        let [first, second, _] = left.corners;
        let (low, seam) = (first.min(second), folding.seam(first, second));
        let (cell, constant) = seam.reduced(left.cell - times(self.t, folding.point(low)));
        let start = Affine { slope: if mover == low { 0 } else { seam.steps }, constant };
        Some((Track::OnSeam([low, first.max(second)], cell, code % 4), start, 1))
    }

    /// A t such that every later member is one cycle. The sample must be typical.
    pub(super) fn last_needed(&self, effort: &Effort) -> std::result::Result<isize, Doubt> {
        let mut case = Case::new(Affine { slope: 1, constant: self.t }, 0, effort);
        let mut tracks = HashMap::new();
        for place in self.outside_fields() {
            let mut ends = each_code(self.grid.at(place.cell)).map_while(|code| {
                let ((track, start, step), next) = (self.edge(place, code)?, tracks.len());
                Some(End { track: *tracks.entry(track).or_insert(next), start, step })
            });
            let ends = ends.next().zip(ends.next()).ok_or(Doubt::Unfinished)?.into();
            let [one, other] = self.movers(place);
            let slope = if one == other { 0 } else { self.folding.seam(one, other).steps };
            case.add(Bundle { ends, count: Affine { slope, constant: 1 } })?;
        }
        case.settle()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;
    use crate::checker::geometry::{Board, Leaper};
    use crate::checker::syntax::rows::read_rows;

    /// The reduction from member 5 of a family in `tests/forgeries/folds`, and that member's cycles.
    fn reduced(name: &str) -> (std::result::Result<isize, Doubt>, usize) {
        let path = format!("tests/forgeries/folds/{name}/certificate.json");
        let certificate: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
        let (claim, watch) = (&certificate["claims"][0], &Watch::new(&|| false));
        let [base, board] = [30, 90].map(|size| Board::new(size, size, Vec::new()).unwrap());
        let base = read_rows(&base, &claim["answer"], None, watch).unwrap();
        let (folding, knight) =
            (&Folding::read(&claim["layout"], 30, 12).unwrap(), Leaper::new(1, 2).unwrap());
        let words = folding.words(5, &base, watch.stop).unwrap();
        let grid = &Grid::new(&board, &knight, words, watch).unwrap();
        let sample = Sample { folding, t: 5, places: folding.places(5).collect(), grid };
        assert!(sample.is_typical(watch).unwrap());
        (sample.last_needed(&Effort { watch, spent: 0.into() }), grid.pieces(watch).unwrap())
    }

    /// A whole check would have rejected the second family before it reached the sample.
    #[test]
    fn a_sample_that_is_a_tour_shows_whether_later_members_split() {
        assert!(matches!(reduced("star"), (Ok(_), 1)));
        assert!(matches!(reduced("splits-at-every-other-size"), (Err(Doubt::Splits), 1)));
    }
}
