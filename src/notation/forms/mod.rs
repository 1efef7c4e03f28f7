//! The notations that a table of values can be in. Each is a parser that offers its readings of a
//! table, or none, and never looks at what the others offer.

mod cell_numbers;
pub mod codes;
mod coordinates;
mod directions;
mod edges;
pub mod grid;
pub mod layers;
mod margins;
mod routes;
mod squares;
pub mod steps;
mod successors;

use anyhow::Result;

use super::reading::Clues;
use super::text::Table;
use super::{Form, Reading};

pub struct Parser {
    /// The values of `--from` that allow it.
    pub forms: &'static [Form],
    pub offer: fn(&Table, &Clues) -> Result<Vec<Reading>>,
    pub input: Input,
}

/// What a parser reads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Input {
    /// Numbers, laid out as the board is.
    Rows,
    /// Squares such as `b3`.
    Squares,

    /// Pairs of numbers.
    Pairs,
    /// One run of numbers, for which the board's width has to be guessed.
    List,
}

const PAIRS: [Form; 3] = [Form::Coordinates, Form::Xy, Form::RowColumn];

/// Of two readings that are equally good, the earlier is taken.
pub const PARSERS: [Parser; 11] = [
    Parser { forms: &[Form::Grid], offer: grid::offer, input: Input::Rows },
    Parser { forms: &[Form::Codes], offer: codes::offer, input: Input::Rows },
    Parser { forms: &[Form::Directions], offer: directions::offer, input: Input::Rows },
    Parser { forms: &[Form::Algebraic], offer: squares::offer, input: Input::Squares },
    Parser { forms: &PAIRS, offer: coordinates::offer, input: Input::Pairs },
    Parser { forms: &[Form::Edges, Form::Algebraic], offer: edges::offer, input: Input::Squares },
    Parser {
        forms: &[Form::Edges, PAIRS[0], PAIRS[1], PAIRS[2]],
        offer: edges::offer,
        input: Input::Pairs,
    },
    Parser {
        forms: &[Form::CellNumbers, Form::Tsplib],
        offer: cell_numbers::offer,
        input: Input::List,
    },
    Parser { forms: &[Form::Grid], offer: grid::offer_unwrapped, input: Input::List },
    Parser { forms: &[Form::Successors], offer: successors::offer, input: Input::List },
    Parser { forms: &[Form::Edges], offer: cell_numbers::offer_edges, input: Input::List },
];
