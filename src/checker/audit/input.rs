//! What an audit is given. None of it is trusted: any values at all get a verdict or an error.

/// `[x, y]`, from 0, with y up. It need not lie on the board.
pub type Square = [i32; 2];

/// In [`Moves::Numbers`], a square with no number.
pub const UNNUMBERED: u32 = u32::MAX;

/// Moves as they were written down. Tables run row by row from the bottom.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Moves {
    /// When each square is visited, counting from `first`.
    Numbers { numbers: Vec<u32>, first: u32 },
    /// Squares in visiting order, cut into walks at the rising offsets `cuts`. A walk may repeat
    /// its start at its end. If there are several, each is meant as a cycle.
    Walks { squares: Vec<Square>, cuts: Vec<usize> },
    /// One bit for each move code of each square.
    Codes(Vec<u8>),
    /// Moves by their two squares, in any order. Unless each `is_directed` from its first square
    /// to its second, a move may be listed from either end or from both.
    Edges { edges: Vec<[Square; 2]>, is_directed: bool },
}

/// Something that is said of the moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assertion {
    Closed,
    /// A path through every cell. Its ends may be a move apart.
    Open,
    TwoFactor,
    Cycles(i64),
    Turns(i64),
    TurnsMinus8n(i64),
    Crossings(i64),
    Cells(i64),
    /// Width and height.
    Board([i64; 2]),
    /// The board's two sides, in either order.
    Sides([i64; 2]),
    Leaper([u32; 2]),
    Start(Square),
    /// The last square. A closed tour may also be said to end where it starts.
    End(Square),
    /// All rows have one sum of visit numbers, and so have all columns.
    SemiMagic,
    /// It is semi-magic, and on a square board both diagonals have that sum too.
    Magic,
    /// It is semi-magic, and this is the sum of its rows or of its columns.
    Sum(i64),
}

/// A board, a piece, and moves that are said to cover the board.
pub struct Input<'a> {
    pub width: i32,
    pub height: i32,
    pub holes: &'a [Square],
    pub leaper: [u32; 2],
    pub moves: &'a Moves,
    /// Leave a path open even if its ends are a move apart.
    pub keep_open: bool,
}
