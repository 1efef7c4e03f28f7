//! Where a star or a circle can be a linking's polygon: the cycle of eight moves that are in turn
//! deleted from four circuits and inserted between them.

use crate::checker::geometry::Cell;
use crate::checker::problems::link::definition::{Figure, Link};

/// A translate whose alternate moves are on the four circuits, one on each. A closed simple
/// linking has it as its polygon exactly when it uses the other four moves.
pub(super) struct Placement {
    pub shift: Cell,
    /// The other four moves, each as a cell and a code, in the figure's order.
    pub inserted: Vec<(Cell, usize)>,
}

impl Figure {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Star => "star",
            Self::Circle => "circle",
        }
    }

    fn cells(self) -> [Cell; 8] {
        let (xs, ys) = match self {
            Self::Star => ([0, 1, 2, 0, 2, 1, 0, 2], [0, 2, 0, 1, 2, 0, 2, 1]),
            Self::Circle => ([0, 1, 3, 5, 6, 5, 3, 1], [3, 1, 0, 1, 3, 5, 6, 5]),
        };
        std::array::from_fn(|place| Cell(xs[place], ys[place]))
    }

    /// At most one for each shift. If all eight moves were on circuits, they would be on the same
    /// circuit and not on four.
    pub(super) fn placements(self, link: &Link) -> impl Iterator<Item = Placement> {
        let board = &link.cover.board;
        let shifts = (0..board.height()).flat_map(|y| (0..board.width()).map(move |x| Cell(x, y)));
        shifts.filter_map(move |shift| (0..2).find_map(|phase| self.place(link, shift, phase)))
    }

    /// The moves from the cells at places of parity `phase` are the deleted ones.
    fn place(self, link: &Link, shift: Cell, phase: usize) -> Option<Placement> {
        let (board, cells) = (&link.cover.board, self.cells().map(|cell| cell + shift));
        if link.starts.len() != 4 || !cells.iter().all(|&cell| board.contains(cell)) {
            return None;
        }
        let (mut inserted, mut opened) = (Vec::new(), [false; 4]);
        for (place, &cell) in cells.iter().enumerate() {
            let code = link.cover.leaper.code_of(cells[(place + 1) % 8] - cell)?;
            if place % 2 != phase {
                inserted.push((cell, code));
            } else if link.factor[board.index(cell)] >> code & 1 == 1 {
                opened[link.circuit_of[board.index(cell)]] = true;
            }
        }
        (opened == [true; 4]).then_some(Placement { shift, inserted })
    }
}
