//! The words of one line of a formula file.

use std::str::{FromStr, SplitAsciiWhitespace};

use crate::checker::fault::{Fault, Result};
use crate::checker::geometry::Cell;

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

    /// Confirms that no word is left.
    pub(crate) fn end(&mut self) -> Result<()> {
        match self.next() {
            Some(word) => Err(Fault::rejected(format_args!("unexpected word `{word}`"))),
            None => Ok(()),
        }
    }
}

#[inline]
pub(crate) fn number<T: FromStr>(word: &str) -> Result<T> {
    let fault =
        |_| Fault::rejected(format_args!("`{word}` is not an integer in the range allowed"));
    word.parse().map_err(fault)
}

/// Reads `X,Y`. The cell may be anywhere, on the board or off it.
pub(crate) fn cell(word: &str) -> Result<Cell> {
    let fault = || Fault::rejected(format_args!("`{word}` is not a cell X,Y"));
    let (x, y) = word.split_once(',').ok_or_else(fault)?;
    Ok(Cell(number(x)?, number(y)?))
}
