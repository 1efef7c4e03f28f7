//! The circuits into which a set of moves falls: numbering them, and joining them into one.

use anyhow::{Result, bail};
use petgraph::unionfind::UnionFind;

use super::{Cell, Cover, Move};

/// A 2-factor, with its circuits numbered from 0 in the order of their lowest cells.
#[derive(Clone, Debug)]
pub(crate) struct Pseudotour {
    cover: Cover,
    labels: Labels,
}

/// Which circuit, or path, each cell lies on.
#[derive(Clone, Debug)]
pub(crate) struct Labels {
    /// By the board's index.
    pub of: Vec<u32>,
    /// Where each circuit starts, and how many cells it has.
    pub circuits: Vec<(Cell, usize)>,
}

impl Labels {
    pub fn new(cover: &Cover) -> Self {
        let board = cover.board();
        let mut labels = Self { of: vec![u32::MAX; board.area()], circuits: Vec::new() };
        let ends = board.cells().filter(|&cell| cover.bits(cell).count_ones() < 2);
        for start in ends.chain(board.cells()) {
            if labels.of[board.index(start)] == u32::MAX {
                let mut length = 0;
                for cell in cover.walk(start) {
                    labels.of[board.index(cell)] = labels.circuits.len() as u32;
                    length += 1;
                }
                labels.circuits.push((start, length));
            }
        }
        labels
    }
}

impl Cover {
    /// Joins circuits where each has a side of one rhombus of moves, by using the other two sides
    /// instead. That never splits a circuit, so a union-find keeps track of them.
    ///
    /// Goes over the board `sweeps` times, and makes each exchange that `accepts` allows in that
    /// sweep. Returns the number of circuits left.
    pub(crate) fn join_by_rhombi(
        &mut self,
        sweeps: usize,
        stop: &dyn Fn() -> bool,
        accepts: impl Fn(usize, &Self, [Move; 4]) -> bool,
    ) -> usize {
        let (board, labels) = (self.board().clone(), Labels::new(self));
        let label = |cell| labels.of[board.index(cell)];
        let mut left = labels.circuits.len();
        let mut joined = UnionFind::<u32>::new(left);
        for sweep in 0..sweeps {
            for cell in board.cells() {
                if left == 1 || cell.x == 0 && stop() {
                    return left;
                }
                for (_, other) in board.neighbours(self.leaper(), cell).filter(|it| it.0 < 4) {
                    if joined.find_mut(label(cell)) == joined.find_mut(label(other)) {
                        continue;
                    }
                    let found = self.rhombi(cell, other).find(|&sides| accepts(sweep, self, sides));
                    let Some(sides) = found else { continue };
                    for side in sides {
                        self.toggle(side);
                    }
                    joined.union(label(cell), label(other));
                    left -= 1;
                }
            }
        }
        left
    }

    /// Each way round four moves that starts from `one` to `other`, with the second and fourth in
    /// use. If the two cells are on different circuits, toggling all four joins those circuits.
    fn rhombi(&self, one: Cell, other: Cell) -> impl Iterator<Item = [Move; 4]> + '_ {
        let side = |from, to| Move::between(self.leaper(), from, to);
        self.partners(one).flat_map(move |fourth| {
            self.partners(other).filter_map(move |third| {
                let across = side(third, fourth)?;
                Some([side(one, other)?, side(other, third)?, across, side(fourth, one)?])
            })
        })
    }
}

impl Pseudotour {
    /// Refuses a cover in which some cell does not have two moves.
    pub fn new(cover: Cover) -> Result<Self> {
        for cell in cover.board().cells() {
            match cover.bits(cell).count_ones() {
                2 => {}
                0 => bail!("no circuit visits {cell}"),
                1 => bail!("a circuit stops at {cell} and does not close"),
                moves => bail!("circuits overlap at {cell}, which has {moves} moves"),
            }
        }
        Ok(Self { labels: Labels::new(&cover), cover })
    }

    pub const fn cover(&self) -> &Cover {
        &self.cover
    }

    pub const fn circuit_count(&self) -> usize {
        self.labels.circuits.len()
    }

    pub fn circuit_of(&self, cell: Cell) -> usize {
        self.labels.of[self.cover.board().index(cell)] as usize
    }

    /// The lowest cell of each circuit, and the circuit's length.
    pub fn starts(&self) -> &[(Cell, usize)] {
        &self.labels.circuits
    }
}

/// Cells as in `a1 b3 c1`.
pub(crate) fn squares(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
}
