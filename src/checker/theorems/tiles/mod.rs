//! Lower bounds on a knight's crossings, from the tiles of its moves. `models/tiles.md` has the
//! arguments, and its lemmas are numbered here as they are there.
//!
//! `all_sizes` and `strip` are about every square board, and `one_board` and `sweep` about one board.

pub(crate) mod all_sizes;
pub(crate) mod one_board;
mod strip;
mod sweep;
mod tile;
