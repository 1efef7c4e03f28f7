//! The words of one line of a formula file, read from left to right.

use std::str::{FromStr, SplitAsciiWhitespace};

use crate::checker::fault::{Fault, Result};
use crate::checker::geometry::Cell;
use crate::checker::quote::shown;

pub(crate) struct Words<'a>(SplitAsciiWhitespace<'a>);

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        self.0.next()
    }
}

impl<'a> Words<'a> {
    pub(crate) fn new(line: &'a str) -> Self {
        Self(line.split_ascii_whitespace())
    }

    /// The next word, which must be there.
    #[inline]
    pub(crate) fn word(&mut self) -> Result<&'a str> {
        self.next().ok_or_else(|| Fault::rejected("the line ends too soon"))
    }

    #[inline]
    pub(crate) fn number<T: FromStr>(&mut self) -> Result<T> {
        number(self.word()?)
    }

    /// All the remaining words, as cells.
    pub(crate) fn cells(&mut self) -> Result<Vec<Cell>> {
        self.map(cell).collect()
    }

    /// Confirms that no word is left.
    pub(crate) fn end(&mut self) -> Result<()> {
        match self.next() {
            Some(word) => Err(Fault::rejected(format_args!("unexpected word `{}`", shown(word)))),
            None => Ok(()),
        }
    }
}

#[inline]
pub(crate) fn number<T: FromStr>(word: &str) -> Result<T> {
    let fault = |_| {
        Fault::rejected(format_args!("`{}` is not an integer in the range allowed", shown(word)))
    };
    word.parse().map_err(fault)
}

/// Reads `X,Y`. The cell may be anywhere, on the board or off it.
pub(crate) fn cell(word: &str) -> Result<Cell> {
    let fault = || Fault::rejected(format_args!("`{}` is not a cell X,Y", shown(word)));
    let (x, y) = word.split_once(',').ok_or_else(fault)?;
    Ok(Cell(number(x)?, number(y)?))
}
