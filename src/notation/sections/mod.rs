//! The parts of a file that declare their own notation, by a key, a heading or a keyword. Each
//! parser is given the text from a line on, and returns how much of it it has read.

mod columns;
mod json;
mod mapping;
pub mod native;
mod object;
mod oeis;
mod pgn;
mod tsplib;

use anyhow::Result;

use super::choose::Block;
use super::reading::Clues;
use super::text::Scan;

/// Reads the section that starts at a line, if one does. JSON gives blocks, and the others tables.
pub fn read(
    scan: &mut Scan,
    blocks: &mut Vec<Block>,
    text: &str,
    line: u32,
    clues: &Clues,
) -> Result<Option<usize>> {
    let length = (json::read(scan, blocks, text, line, clues).transpose()?)
        .or_else(|| mapping::read(scan, text, line, clues))
        .or_else(|| {
            let readers = [tsplib::read, oeis::read, pgn::read];
            readers.iter().find_map(|read| read(scan, text, line, clues.budget))
        })
        .or_else(|| columns::read(scan, text, line, clues));
    clues.budget.check()?;
    Ok(length)
}
