//! The words by which the command line names each of the library's choices, with their help.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::board::{Rotation, Shape};
use crate::engine::model::export::FileFormat;
use crate::engine::solvers::Solver;
use crate::notation::{Form, Notation};
use crate::run::table::Format as TableFormat;
use crate::topics::families::heel::{Direction, Joining, Side};
use crate::topics::linking::catalogue::{Contact, Group, Name};
use crate::topics::linking::{Exchange, NamedPolygon};
use crate::topics::tours::Objective;
use crate::topics::walks::trapped::{Numbering, Sequence};

/// Each row is `Variant "word" | "alias": "help"`. A variant with no row cannot be typed.
macro_rules! choices {
    ($($choice:ident { $($variant:ident $word:literal $(| $alias:literal)? $(: $help:literal)?,)* })*) => {$(
        impl ValueEnum for $choice {
            fn value_variants<'a>() -> &'a [Self] {
                &[$(Self::$variant),*]
            }

            #[allow(unreachable_patterns)]
            fn to_possible_value(&self) -> Option<PossibleValue> {
                match self {
                    $(Self::$variant => Some(PossibleValue::new($word)$(.alias($alias))?$(.help($help))?),)*
                    _ => None,
                }
            }
        }
    )*};
}

choices! {
    Shape {
        Closed "closed": "One cycle through every cell",
        Open "open": "One path through every cell",
        TwoFactor "two-factor": "Two moves at every cell, in any number of cycles",
    }
    Rotation {
        HalfTurn "half-turn": "By 180 degrees",
        QuarterTurn "quarter-turn": "By 90 degrees",
    }
    FileFormat {
        Dimacs "dimacs" | "cnf": "Clauses, for a SAT solver",
        Mps "mps": "Free MPS, for a MILP solver",
        Lp "lp": "CPLEX LP, for a MILP solver or a person",
        Opb "opb": "Inequalities over 0/1 variables, for a pseudo-Boolean solver",
    }
    TableFormat {
        Text "text": "Columns, for a terminal",
        Csv "csv": "With the value and the two ends of its range in columns of their own",
        BFile "b-file" | "bfile": "Lines of n and a(n), for the OEIS",
        Latex "latex" | "tex": "A tabular, which needs no package",
        Markdown "markdown" | "md": "A table as GitHub shows one",
    }
    Solver {
        Cadical "cadical": "The SAT solver CaDiCaL",
        Varisat "varisat": "The SAT solver varisat",
        Highs "highs": "The MILP solver HiGHS",
    }
    Form {
        Grid "grid": "Each square holds the number of its visit",
        Algebraic "algebraic": "Squares such as a1 b3, in visiting order",
        Coordinates "coordinates": "Pairs of numbers, in whichever order the file or the board suggests",
        Xy "xy": "Pairs (x, y), with y up",
        RowColumn "row-column" | "row-col": "Pairs (row, column), with the first row on top",
        CellNumbers "cell-numbers" | "cells": "Cells by their numbers, counted row by row from the top left",
        Tsplib "tsplib": "A TSPLIB .tour file",
        Codes "codes": "Each square holds its move codes",
                Edges "edges": "Moves by their two squares, in any order",
        Successors "successors": "Each cell holds the number of the next",
        Directions "directions": "Each square holds one digit, for the move out of it",
        Json "json": "A JSON object",
    }
    Notation {
        Grid "grid": "Visit numbers from 1, top row first",
        Algebraic "algebraic": "Squares such as a1 b3, one circuit to a line",
        Json "json": "The destrier-tour format",
        Codes "codes": "Each square's move codes, top row first",
                Tsplib "tsplib": "A TSPLIB .tour file",
        Coordinates "coordinates" | "xy": "Squares in visiting order, as CSV with the columns x and y",
        Edges "edges": "One move to a line, such as a1-b3",
    }
    Joining {
        Boxed "boxed": "The lines and the walls of the 2 x 2 formation's heel (period 8, depth 4)",
        Lanes "lanes": "Lines 4 to 7 are joined to lines 8 to 11 in any order (period a multiple of 8)",
        Free "free": "Any lines",
    }
    Direction {
        Codes04 "04": "The knight's step (1, 2) and its reverse",
        Codes15 "15": "The knight's step (2, 1) and its reverse",
        Codes26 "26": "The knight's step (2, -1) and its reverse",
        Codes37 "37": "The knight's step (1, -2) and its reverse",
    }
    Side {
        Bottom "bottom",
        Top "top",
        Left "left",
        Right "right",
    }
    Contact {
        Edges "edges": "Edge to edge",
        Corners "corners": "Edge to edge or corner to corner",
    }
    Group {
        Direct "direct": "The two mid-line reflections and the half-turn",
        Oblique "oblique": "The four rotations",
    }
    Name {
        Vandermonde "vandermonde": "Vandermonde's four circuits of 1771, under either group",
        VandermondePairs "vandermonde-pairs": "The two circuits of 32 moves that he made from them, under either group",
        Aladdin "aladdin": "Aladdin's quarterboard, oblique",
        Dudeney "dudeney": "Dudeney's quarters, each with one square attached by a corner, oblique",
        CaseC "case-c" | "c": "Case C of Jelliss's notes, whose circuits do not cross themselves, oblique",
    }
    Exchange {
        Simple "simple": "One move from each circuit; failing that, the fewest",
        Fewest "fewest": "The fewest moves in all",
        Any "any": "Any number of moves, which is quick on the largest boards",
    }
    NamedPolygon {
        Star "star": "A translate of a1 b3 c1 a2 c3 b1 a3 c2",
        Circle "circle": "A translate of a4 b2 d1 f2 g4 f6 d7 b6",
    }
    Objective {
        Turns "turns",
        Crossings "crossings",
    }
    Sequence {
        Walk "walk": "The labels, in the order of their first visits",
        Traps "traps": "The label of each trap",
        Strides "strides": "The length of each stride",
    }
    Numbering {
        Spiral "spiral": "The whole plane: 1 at (0,0), 2 at (1,0), 3 at (1,1), and on anticlockwise",
        Quadrant "quadrant": "A quarter of the plane, along its antidiagonals: 1 at (0,0), 2 at (1,0), 3 at (0,1)",
    }
}
