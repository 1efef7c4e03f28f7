//! A set of moves, held as one byte of move codes per cell, with its turns and pieces.

use crate::checker::fault::{Fault, Result, require};
use crate::checker::geometry::{Board, Cell, Codes, Leaper, each_code, is_turn, opposite};
use crate::checker::watch::Watch;

/// Moves that stay on the board and are listed at both ends, with at most two at any cell.
pub(crate) struct Grid<'a> {
    board: &'a Board,
    leaper: &'a Leaper,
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
        for hole in board.holes() {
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

    pub(crate) fn board(&self) -> &Board {
        self.board
    }

    pub(crate) fn leaper(&self) -> &Leaper {
        self.leaper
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
    require!(codes.count_ones() <= 2, "square {cell} has more than two moves");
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

/// Reads rows of words, top row first, into codes by index. Holes give 0, and so does the word
/// `blank`, if there is one.
pub(crate) fn read_rows(
    board: &Board,
    rows: &[&str],
    blank: Option<&str>,
    watch: &Watch,
) -> Result<Vec<Codes>> {
    let (width, height) = (board.width(), board.height());
    require!(
        rows.len().cast_signed() == height,
        "there are {} rows, but the board has {height}",
        rows.len()
    );
    let mut codes = Vec::new();
    for (y, row) in (0..).zip(rows.iter().rev()) {
        let mut words = row.split_ascii_whitespace();
        for x in 0..width {
            watch.spend(1)?;
            let cell = Cell(x, y);
            let read = match (words.next(), board.contains(cell)) {
                (None, _) => Err(format!("the row has fewer than {width} words")),
                (Some("."), false) => Ok(0),
                (Some(_), false) => Err("a hole must be written `.`".to_owned()),
                (word, true) if word == blank => Ok(0),
                (Some(word), true) => read_codes(word)
                    .ok_or_else(|| format!("`{word}` is not move codes in rising order")),
            };
            let placed = |cause| Fault::rejected(cause).at(format_args!("square {cell}"));
            codes.push(read.map_err(placed)?);
        }
        require!(words.next().is_none(), "row {} has more than {width} words", height - y);
    }
    Ok(codes)
}

#[inline]
fn read_codes(word: &str) -> Option<Codes> {
    word.bytes().try_fold(0, |codes: Codes, digit| {
        let bit = matches!(digit, b'0'..=b'7').then(|| 1 << (digit - b'0'))?;
        (bit > codes).then_some(codes | bit)
    })
}

/// The inverse of [`read_rows`], with `?` for a cell that has no codes.
pub(crate) fn write_rows(board: &Board, codes: &[Codes]) -> Vec<String> {
    let word = |cell| match codes[board.index(cell)] {
        _ if !board.contains(cell) => ".".to_owned(),
        0 => "?".to_owned(),
        codes => each_code(codes).map(|code| code.to_string()).collect(),
    };
    let row = |y| (0..board.width()).map(|x| word(Cell(x, y))).collect::<Vec<_>>();
    (0..board.height()).rev().map(|y| row(y).join(" ")).collect()
}
