//! The lines of a picture of a board. Any set of moves, even a broken one, is cut into trails that
//! can each be drawn without lifting the pen.

use crate::board::{Cell, Cover, Move, codes_in};

/// Cells joined in order, in a colour of their own.
pub(crate) struct Trail {
    pub cells: Vec<Cell>,
    /// Whether the last cell is joined to the first.
    pub is_closed: bool,
}

impl Trail {
    /// Every cell and move of any cover, as trails that follow the cells' numbers where they can.
    pub fn all_of(mut left: Cover, numbers: &[Option<u32>]) -> Vec<Self> {
        let board = left.board().clone();
        let rank = |cell: Cell| numbers[board.index(cell)].unwrap_or(u32::MAX);
        let mut starts: Vec<Cell> = board.cells().collect();
        // A path is begun at an end, or it would be cut in two.
        starts.sort_by_key(|&cell| (left.bits(cell).count_ones() == 2, rank(cell)));
        let lone = starts.iter().filter(|&&cell| left.bits(cell) == 0);
        let lone: Vec<Self> =
            lone.map(|&cell| Self { cells: vec![cell], is_closed: false }).collect();
        let mut trails = Vec::new();
        for start in starts {
            while left.bits(start) != 0 {
                let (mut cells, mut here) = (vec![start], start);
                while let Some(step) = codes_in(left.bits(here))
                    .map(|code| (code, here.shifted(left.leaper().step(code))))
                    .min_by_key(|&(_, next)| rank(next))
                {
                    left.toggle(Move::new(left.leaper(), here, step.0));
                    here = step.1;
                    cells.push(here);
                }
                cells.truncate(cells.len() - usize::from(here == start));
                trails.push(Self { cells, is_closed: here == start });
            }
        }
        trails.extend(lone);
        trails
    }

    pub(super) fn after(&self, index: usize) -> Option<Cell> {
        self.cells.get(index + 1).or(self.cells.first().filter(|_| self.is_closed)).copied()
    }

    fn before(&self, index: usize) -> Option<Cell> {
        let last = || self.cells.last().filter(|_| self.is_closed).copied();
        index.checked_sub(1).map_or_else(last, |index| Some(self.cells[index]))
    }

    pub(super) fn turns_at(&self, index: usize) -> bool {
        let here = self.cells[index];
        let ends = self.before(index).zip(self.after(index));
        ends.is_some_and(|(from, to)| (from.x + to.x, from.y + to.y) != (2 * here.x, 2 * here.y))
    }

    pub(super) fn steps(&self) -> impl Iterator<Item = [Cell; 2]> + '_ {
        (0..self.cells.len()).filter_map(|index| Some([self.cells[index], self.after(index)?]))
    }
}
