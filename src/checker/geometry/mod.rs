//! Boards, leapers and sets of moves, as `docs/formats/certificate.md` defines them.

pub(crate) mod angles;
mod board;
pub(crate) mod crossings;
mod grid;
mod symmetry;

pub(crate) use crate::checker::geometry::board::{
    Board, Cell, Codes, FORWARD, Leaper, each_code, is_straight, is_turn, opposite,
};
pub(crate) use crate::checker::geometry::grid::{Grid, expect_moves};
pub(crate) use crate::checker::geometry::symmetry::Symmetry;
