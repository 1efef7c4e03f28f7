//! A set of moves, held as one byte of move codes per cell, with its turns and pieces.

use crate::checker::fault::{Result, require};
use crate::checker::geometry::board::{Board, Cell, Codes, Leaper, each_code, is_turn, opposite};
use crate::checker::watch::Watch;

/// Moves that stay on the board and are listed at both ends, with at most two at any cell.
pub(crate) struct Grid<'a> {
    pub board: &'a Board,
    pub leaper: &'a Leaper,
    codes: Vec<Codes>,
}

impl<'a> Grid<'a> {
    /// Checks `codes`, which has an entry for each index of the board and 0 at its holes.
    pub(crate) fn new(
        board: &'a Board,
        leaper: &'a Leaper,
        codes: Vec<Codes>,
        watch: &Watch,
    ) -> Result<Self> {
        require!(codes.len() == board.area(), "the grid is not the size of the board");
        for &hole in board.holes() {
            require!(codes[board.index(hole)] == 0, "the hole {hole} has a move");
        }
        for cell in board.cells() {
            watch.spend(1)?;
            let here = codes[board.index(cell)];
            expect_moves(board, leaper, cell, here)?;
            for code in each_code(here) {
                let end = cell + leaper.step(code);
                require!(
                    codes[board.index(end)] & 1 << opposite(code) != 0,
                    "the move from square {cell} to {end} is not listed at {end}"
                );
            }
        }
        Ok(Self { board, leaper, codes })
    }

    /// The codes of all places, by index.
    pub(crate) fn codes(&self) -> &[Codes] {
        &self.codes
    }

    /// The codes at a cell of the board.
    #[inline]
    pub(crate) fn at(&self, cell: Cell) -> Codes {
        self.codes[self.board.index(cell)]
    }

    pub(crate) fn turns(&self) -> usize {
        self.codes.iter().filter(|&&codes| is_turn(codes)).count()
    }

    /// The number of pieces that the moves connect: cycles, paths and lone cells.
    pub(crate) fn pieces(&self, watch: &Watch) -> Result<usize> {
        let strides: [isize; 8] = std::array::from_fn(|code| {
            let Cell(x, y) = self.leaper.step(code);
            y.saturating_mul(self.board.width()).saturating_add(x)
        });
        // Each cell is emptied when it is reached, which marks it as seen.
        let mut left = self.codes.clone();
        let mut pieces = 0;
        for cell in self.board.cells() {
            let start = self.board.index(cell);
            let first_moves = std::mem::take(&mut left[start]);
            pieces += usize::from(first_moves != 0 || self.codes[start] == 0);
            for first in each_code(first_moves) {
                let (mut index, mut next) = (start, Some(first));
                while let Some(code) = next {
                    watch.spend(1)?;
                    index = index.wrapping_add_signed(strides[code]);
                    let onward = std::mem::take(&mut left[index]) & !(1 << opposite(code));
                    next = each_code(onward).next();
                }
            }
        }
        Ok(pieces)
    }
}

/// Confirms that `codes` are at most two of the moves that a cell has on the board.
#[inline]
pub(crate) fn expect_moves(board: &Board, leaper: &Leaper, cell: Cell, codes: Codes) -> Result<()> {
    require!(each_code(codes).nth(2).is_none(), "square {cell} has more than two moves");
    require!(
        codes & !leaper.codes() == 0,
        "square {cell} has an odd code, which this leaper lacks"
    );
    for code in each_code(codes) {
        require!(
            board.contains(cell + leaper.step(code)),
            "move {code} from square {cell} leaves the board"
        );
    }
    Ok(())
}
