//! The polygon of a simple linking, which is all that tells its tour from the pseudotour, and the
//! two polygons that have names.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

use crate::board::{Board, Cell, Cover, Leaper, Move, Pseudotour};

/// The cells round which deleted and inserted moves alternate. The first move is deleted.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Polygon(Vec<Cell>);

/// A linkage polygon of eight knight's moves that has all the symmetry of a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum NamedPolygon {
    /// A translate of a1 b3 c1 a2 c3 b1 a3 c2
    Star,
    /// A translate of a4 b2 d1 f2 g4 f6 d7 b6
    Circle,
}

impl NamedPolygon {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Star => "star",
            Self::Circle => "circle",
        }
    }

    /// The cells in order, when the box round them has its lower left corner at `corner`.
    fn at(self, corner: Cell) -> [Cell; 8] {
        let offsets = match self {
            Self::Star => [(0, 0), (1, 2), (2, 0), (0, 1), (2, 2), (1, 0), (0, 2), (2, 1)],
            Self::Circle => [(0, 3), (1, 1), (3, 0), (5, 1), (6, 3), (5, 5), (3, 6), (1, 5)],
        };
        offsets.map(|offset| corner.shifted(offset))
    }

    /// Each translate on the board, with its box's lower left corner: once from each of two cells
    /// in a row, since either set of alternate sides may be the one to delete.
    pub fn placements(self, board: &Board) -> impl Iterator<Item = (Cell, [Cell; 8])> + '_ {
        let corners = (0..board.area()).map(|index| board.cell(index));
        let translates = corners.map(move |corner| (corner, self.at(corner)));
        let fitting = translates.filter(|(_, cells)| cells.iter().all(|&it| board.contains(it)));
        fitting.flat_map(|(corner, cells)| {
            [0, 1].map(|first| (corner, std::array::from_fn(|i| cells[(first + i) % 8])))
        })
    }

    /// The placements that are simple linkings.
    pub fn linkings(self, pseudotour: &Pseudotour) -> impl Iterator<Item = (Cell, Polygon)> + '_ {
        let cover = pseudotour.cover();
        let applies = pseudotour.circuit_count() == 4 && cover.leaper() == Leaper::KNIGHT;
        let placements = self.placements(cover.board()).take_while(move |_| applies);
        placements.filter_map(move |(corner, cells)| {
            let mut opened = [false; 4];
            let links = cells.chunks(2).all(|side| {
                cover.partners(side[0]).any(|partner| partner == side[1])
                    && !std::mem::replace(&mut opened[pseudotour.circuit_of(side[0])], true)
            });
            links.then(|| (corner, Polygon::new(cells.to_vec())))
        })
    }
}

impl Polygon {
    /// Takes the cells in order, starting with a deleted move, and starts them at the least cell.
    pub fn new(mut cells: Vec<Cell>) -> Self {
        let least = |cells: &[Cell]| (0..cells.len()).min_by_key(|&i| cells[i]).unwrap_or(0);
        if least(&cells) % 2 == 1 {
            cells.reverse();
        }
        let first = least(&cells);
        cells.rotate_left(first);
        Self(cells)
    }

    /// The polygon that turns a pseudotour into this tour, if that is a closed simple linking.
    pub fn between(pseudotour: &Pseudotour, tour: &Cover) -> Option<Self> {
        let factor = pseudotour.cover();
        let changed = |cell| (factor.bits(cell) ^ tour.bits(cell)).count_ones();
        let first = factor.board().cells().find(|&cell| changed(cell) > 0)?;
        let only_in = |one: &Cover, other: &Cover, cell| {
            one.partners(cell).find(|&partner| other.partners(cell).all(|cell| cell != partner))
        };
        let mut cells = Vec::new();
        let mut cell = first;
        for _ in 0..pseudotour.circuit_count() {
            let parted = only_in(factor, tour, cell)?;
            cells.extend([cell, parted]);
            cell = only_in(tour, factor, parted)?;
        }
        let total: u32 = factor.board().cells().map(changed).sum();
        (cell == first && total as usize == 2 * cells.len()).then(|| Self::new(cells))
    }

    pub fn cells(&self) -> &[Cell] {
        &self.0
    }

    /// The deleted and inserted moves in turn.
    pub fn moves(&self, leaper: Leaper) -> impl Iterator<Item = Move> + '_ {
        sides(&self.0).filter_map(move |(from, to)| Move::between(leaper, from, to))
    }

    /// The tour that exchanging these moves leaves.
    pub fn apply(&self, factor: &Cover) -> Cover {
        let mut tour = factor.clone();
        for step in self.moves(factor.leaper()) {
            tour.toggle(step);
        }
        tour
    }

    /// The number of straight sides: two moves in a line make one, so eight can form a hexagon.
    pub fn side_count(&self) -> usize {
        let steps: Vec<_> = sides(&self.0).map(|(a, b)| (b.x - a.x, b.y - a.y)).collect();
        sides(&steps).filter(|(step, next)| step != next).count()
    }

    /// The named polygon of which this is a translate.
    pub fn named(&self) -> Option<NamedPolygon> {
        let least = |along: fn(&Cell) -> i32| self.0.iter().map(along).min();
        let corner = Cell::new(least(|cell| cell.x)?, least(|cell| cell.y)?);
        // Either one's cells are joined by its own eight moves and no others.
        [NamedPolygon::Star, NamedPolygon::Circle].into_iter().find(|named| {
            self.0.len() == 8 && named.at(corner).iter().all(|cell| self.0.contains(cell))
        })
    }
}

/// Each item with the next, and the last with the first.
pub(super) fn sides<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> + '_ {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

impl fmt::Display for Polygon {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A list can hold 10^7 squares and more, so the usual ones skip the formatting machinery.
        let (mut text, mut rank) = (String::with_capacity(4 * self.0.len()), itoa::Buffer::new());
        for cell in &self.0 {
            match u8::try_from(cell.x) {
                Ok(file @ ..26) => text.push(char::from(b'a' + file)),
                _ => text += &Cell::file_name(cell.x),
            }
            text += rank.format(cell.y + 1);
        }
        out.write_str(&text)
    }
}

impl Serialize for Polygon {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
