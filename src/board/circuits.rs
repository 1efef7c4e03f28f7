use anyhow::{Result, bail};

use super::{Cell, Cover};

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
