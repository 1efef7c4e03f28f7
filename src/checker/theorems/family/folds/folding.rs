//! The members of a folded family. The board is cut into triangles that grow with it, and a cell's
//! weights in its triangle say whether it copies a junction of the base, lies on a seam, or is straight.
//! See section 1 of `models/folds.md`.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde_json::Value;

use crate::checker::fault::{Fault, Result, limit, require};
use crate::checker::geometry::{Cell, Codes, Leaper, is_straight};
use crate::checker::quote::shown;
use crate::checker::syntax::json::{self, Object};
use crate::checker::syntax::rows::read_codes;
use crate::checker::theorems::family::bundle::gcd;
use crate::checker::watch::{Stop, Watch};

const LONGEST_PERIOD: usize = 120;
const MOST_TRIANGLES: usize = 100;
/// A cell is weighed a little to the right of its centre, and this many times less above it. With the
/// period so limited, that breaks every tie between weights and changes no other comparison.
const FINE: i64 = 1024;

pub(super) const fn cross(one: Cell, other: Cell) -> isize {
    one.0 * other.1 - one.1 * other.0
}

pub(super) const fn times(factor: isize, Cell(x, y): Cell) -> Cell {
    Cell(factor * x, factor * y)
}

pub(super) struct Triangle {
    /// Anticlockwise.
    corners: [u8; 3],
    pub field: Codes,
    /// Twice its area.
    area: isize,
}

/// What repeats along one edge of the triangles.
pub(super) struct Seam {
    /// From its lower-numbered end to the other, `steps` times over.
    pub step: Cell,
    pub steps: isize,
    /// By [`Self::reduced`] cell. Any other cell has the field of its triangle.
    words: HashMap<Cell, Codes>,
}

impl Seam {
    /// One cell that stands for all that lie whole steps apart, and the steps from it to this one.
    pub(super) fn reduced(&self, cell: Cell) -> (Cell, isize) {
        let along = |to: Cell| to.0 * self.step.0 + to.1 * self.step.1;
        let steps = along(cell).div_euclid(along(self.step));
        (cell - times(steps, self.step), steps)
    }
}

/// Where a cell of a member lies.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(super) cell: Cell,
    pub(super) triangle: u8,
    /// The triangle's corners, the heaviest first.
    pub(super) corners: [u8; 3],
    /// How many of those own the cell: 1 in a junction, 2 on a seam and 3 in a field.
    pub(super) owners: u8,
    /// By how much the first corner outweighs the second, in units of [`Folding::unit`].
    pub(super) lead: i64,
}

impl Place {
    /// The point whose junction holds the cell, if one does.
    pub(crate) fn junction(&self) -> Option<usize> {
        (self.owners == 1).then_some(self.corners[0].into())
    }
}

/// The `layout` of a claim, about a base of one size.
pub(crate) struct Folding {
    pub(super) size: isize,
    pub(super) period: isize,
    points: Vec<Cell>,
    pub(super) triangles: Vec<Triangle>,
    /// For every edge, by its ends in rising order.
    seams: BTreeMap<[u8; 2], Seam>,
}

impl Folding {
    pub(crate) fn read(layout: &Value, size: isize, period: u16) -> Result<Self> {
        let layout = Object::new(layout, &["points", "triangles", "seams"])?;
        limit("columns in the period", period.into(), LONGEST_PERIOD)?;
        require!(period > 0 && period.is_multiple_of(2), "the period must be even, and not 0");
        let points: Vec<[u16; 2]> = layout.get("points")?;
        require!(
            points.iter().flatten().all(|&at| at <= period),
            "the coordinates of a point must be from 0 to the period"
        );
        let points = points.iter().map(|&[x, y]| Cell(x as isize, y as isize)).collect();
        let (period, triangles, seams) = (period as isize, Vec::new(), BTreeMap::new());
        let mut folding = Self { size, period, points, triangles, seams };
        layout.read("triangles", |triangles| folding.read_triangles(json::list(triangles)?))?;
        layout.read("seams", |seams| folding.read_seams(json::list(seams)?))?;
        Ok(folding)
    }

    /// Confirms that the triangles tile the square, and gives each edge a seam with no words.
    fn read_triangles(&mut self, triangles: &[Value]) -> Result<()> {
        limit("triangles", triangles.len(), MOST_TRIANGLES)?;
        let mut edges = HashSet::new();
        for triangle in triangles {
            let triangle = Object::new(triangle, &["corners", "field"])?;
            let corners @ [a, b, c]: [u8; 3] = triangle.get("corners")?;
            let is_known = corners.iter().all(|&corner| usize::from(corner) < self.points.len());
            require!(is_known, "a corner of {corners:?} is not the number of a point");
            let area = cross(self.point(b) - self.point(a), self.point(c) - self.point(a));
            require!(area > 0, "the corners {corners:?} do not run anticlockwise");
            let field = read_codes(triangle.get("field")?).filter(|&word| is_straight(word));
            let field = field.ok_or_else(|| Fault::rejected("a field is 04, 15, 26 or 37"))?;
            for edge in [[a, b], [b, c], [c, a]] {
                require!(edges.insert(edge), "two triangles overlap at the edge {edge:?}");
            }
            self.triangles.push(Triangle { corners, field, area });
        }
        for [a, b] in self.triangles.iter().flat_map(Triangle::edges) {
            let (from, to) = (self.point(a.min(b)), self.point(a.max(b)));
            let is_side = |one: isize, other: isize| one == other && one % self.period == 0;
            require!(
                edges.contains(&[b, a]) || is_side(from.0, to.0) || is_side(from.1, to.1),
                "the edge {:?} is neither on a side nor shared by two triangles",
                [a, b]
            );
            let Cell(x, y) = to - from;
            let steps = gcd(x, y);
            let seam = Seam { step: Cell(x / steps, y / steps), steps, words: HashMap::new() };
            self.seams.insert([a.min(b), a.max(b)], seam);
        }
        let area: isize = self.triangles.iter().map(|triangle| triangle.area).sum();
        require!(area == 2 * self.period.pow(2), "the triangles do not cover the square once");
        Ok(())
    }

    fn read_seams(&mut self, seams: &[Value]) -> Result<()> {
        let mut unlisted: HashSet<[u8; 2]> = self.seams.keys().copied().collect();
        for seam in seams {
            let seam = Object::new(seam, &["ends", "steps", "cells"])?;
            let ends @ [a, b]: [u8; 2] = seam.get("ends")?;
            let key = [a.min(b), a.max(b)];
            require!(unlisted.remove(&key), "{ends:?} is no edge of a triangle, or has two seams");
            let Cell(x, y) = self.point(key[1]) - self.point(key[0]);
            let steps = isize::from(seam.get::<u8>("steps")?);
            require!(
                steps > 0 && gcd(x, y) % steps == 0,
                "the edge {ends:?} does not divide into {steps} whole steps"
            );
            let mut read = Seam { step: Cell(x / steps, y / steps), steps, words: HashMap::new() };
            for (x, y, word) in seam.get::<Vec<(i16, i16, &str)>>("cells")? {
                let codes = read_codes(word).filter(|codes| codes.count_ones() == 2);
                let unread = format_args!("`{}` is not two move codes, rising", shown(word));
                let codes = codes.ok_or_else(|| Fault::rejected(unread))?;
                require!(
                    read.words.insert(read.reduced(Cell(x.into(), y.into())).0, codes).is_none(),
                    "the seam {ends:?} lists ({x}, {y}) after a cell whole steps from it"
                );
            }
            self.seams.insert(key, read);
        }
        Ok(())
    }

    pub(super) fn point(&self, number: u8) -> Cell {
        self.points[usize::from(number)]
    }

    pub(super) fn seam(&self, one: u8, other: u8) -> &Seam {
        &self.seams[&[one.min(other), one.max(other)]]
    }

    /// Confirms that a move from a field cannot leave its triangle: it changes no weight by more than
    /// a third of the base's size.
    pub(crate) fn expect_margins(&self) -> Result<()> {
        let knight = Leaper::new(1, 2)?;
        for triangle in &self.triangles {
            let step = knight.step(triangle.field.trailing_zeros() as usize);
            let fits = |[a, b]: [u8; 2]| {
                let across = cross(self.point(b) - self.point(a), step).abs();
                3 * self.period * across <= self.size * triangle.area
            };
            require!(
                triangle.edges().into_iter().all(fits),
                "the triangle {:?} is too thin on a base of this size",
                triangle.corners
            );
        }
        Ok(())
    }

    /// The weights that [`Self::places`] computes in a triangle are multiplied by this.
    pub(super) fn unit(&self, triangle: u8) -> i64 {
        2 * self.triangles[usize::from(triangle)].area as i64 * FINE * FINE
    }

    /// The place of a cell of member t, if it lies in this triangle.
    fn place(&self, cell: Cell, t: isize, triangle: u8) -> Option<Place> {
        let [a, b, c] = self.triangles[usize::from(triangle)].corners;
        let (size, centre) = (self.size + self.period * t, times(2, cell) + Cell(1, 1));
        let weight = |from: u8, to: u8| {
            let edge = self.point(to) - self.point(from);
            let whole =
                self.period * cross(edge, centre) - 2 * size * cross(edge, self.point(from));
            (whole as i64 * FINE - edge.1 as i64) * FINE + edge.0 as i64
        };
        let mut weights = [(weight(b, c), a), (weight(c, a), b), (weight(a, b), c)];
        if weights.iter().any(|&(weight, _)| weight < 0) {
            return None;
        }
        weights.sort_unstable();
        let [(light, third), (middle, second), (heavy, first)] = weights;
        let base = self.size as i64 * self.unit(triangle);
        let owners = 1 + u8::from(2 * middle + light > base) + u8::from(3 * light > base);
        Some(Place {
            cell,
            triangle,
            corners: [first, second, third],
            owners,
            lead: heavy - middle,
        })
    }

    /// The places of the cells of member t, row by row from the bottom.
    pub(crate) fn places(&self, t: isize) -> impl Iterator<Item = Place> {
        let (size, mut last) = (self.size + self.period * t, 0);
        let cells = (0..size).flat_map(move |y| (0..size).map(move |x| Cell(x, y)));
        cells.filter_map(move |cell| {
            let mut triangles = std::iter::once(last).chain(0..self.triangles.len() as u8);
            let place = triangles.find_map(|triangle| self.place(cell, t, triangle))?;
            last = place.triangle;
            Some(place)
        })
    }

    /// Where a cell of member t would be in the base if it moved with its heaviest corner.
    fn pulled_back(&self, place: &Place, t: isize) -> Cell {
        place.cell - times(t, self.point(place.corners[0]))
    }

    /// The index of the base's cell that a cell in a junction of member t copies.
    pub(crate) fn source(&self, place: &Place, t: isize) -> usize {
        let Cell(x, y) = self.pulled_back(place, t);
        (y * self.size + x).cast_unsigned()
    }

    /// The word that the seam from a cell's heaviest corner to another lists for it.
    fn listed(&self, place: &Place, t: isize, other: usize) -> Option<Codes> {
        let seam = self.seam(place.corners[0], place.corners[other]);
        seam.words.get(&seam.reduced(self.pulled_back(place, t)).0).copied()
    }

    /// The codes of a cell of member t.
    pub(crate) fn word(&self, place: &Place, t: isize, base: &[Codes]) -> Codes {
        let field = self.triangles[usize::from(place.triangle)].field;
        match place.owners {
            1 => base[self.source(place, t)],
            2 => self.listed(place, t, 1).unwrap_or(field),
            _ => field,
        }
    }

    /// The codes of all the cells of member t, row by row from the bottom.
    pub(crate) fn words(&self, t: isize, base: &[Codes], stop: Stop) -> Result<Vec<Codes>> {
        let watch = Watch::new(stop);
        self.places(t).map(|place| watch.spend(1).map(|()| self.word(&place, t, base))).collect()
    }

    /// The codes of a cell of the base if the seams ran on through the junctions. Only a search needs it.
    pub(crate) fn plain_word(&self, place: &Place) -> Codes {
        let listed = self.listed(place, 0, 1).or_else(|| self.listed(place, 0, 2));
        listed.unwrap_or(self.triangles[usize::from(place.triangle)].field)
    }
}

impl Triangle {
    const fn edges(&self) -> [[u8; 2]; 3] {
        let [a, b, c] = self.corners;
        [[a, b], [b, c], [c, a]]
    }
}
