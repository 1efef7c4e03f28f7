//! How a cover is named in a statement.

use serde_json::{Value, json};

use crate::checker::cover::{Cover, Objective, Shape};
use crate::checker::geometry::{Board, Cell};
use crate::checker::grid::write_rows;
use crate::checker::statement::{Wording, fingerprint};

const MOST_HOLES_LISTED: usize = 16;

impl Cover {
    /// The problem in one standard form, so that equal problems are equal as JSON.
    pub(crate) fn to_json(&self) -> Value {
        let mut board = json!({"width": self.board.width(), "height": self.board.height()});
        let holes: Vec<Cell> = self.board.holes().collect();
        if !holes.is_empty() {
            board["holes"] = json!(holes);
        }
        let mut problem = json!({
            "type": "cover",
            "board": board,
            "leaper": self.leaper.leap(),
            "shape": self.shape,
            "objective": self.objective,
        });
        for (key, value) in [
            ("symmetry", json!(self.symmetry.map(|it| it.name))),
            ("straight_depth", json!(self.straight_depth)),
            ("start", json!(self.start)),
            ("fixed", json!(self.fixed.as_ref().map(|it| write_rows(&self.board, it)))),
        ] {
            if !value.is_null() {
                problem[key] = value;
            }
        }
        problem
    }

    pub(crate) fn wording(&self) -> Wording {
        // Naming every field makes a new restriction a compile error until it is worded.
        let Self { board, leaper, shape, objective, symmetry, straight_depth, start, fixed } = self;
        let (piece, place) = (leaper.name(), board_name(board));
        let restrictions = [
            symmetry.map(|it| format!("the moves are unchanged by a {}", it.name)),
            straight_depth.map(|it| format!("every cell of depth {it} or more is straight")),
            start.map(|it| format!("one end is at {it}")),
            fixed.as_ref().map(|codes| {
                let cells = codes.iter().filter(|&&codes| codes != 0).count();
                let grid = fingerprint(&json!(write_rows(board, codes)));
                format!("the moves are fixed at {cells} of the cells ({grid})")
            }),
        ];
        Wording {
            solution: match shape {
                Shape::TwoFactor => format!("{piece}'s 2-factor of {place}"),
                Shape::Closed => format!("closed {piece}'s tour of {place}"),
                Shape::Open => format!("open {piece}'s tour of {place}"),
            },
            measure: match objective {
                Objective::Turns => Some("turns".to_owned()),
                Objective::Crossings => Some("crossings".to_owned()),
                Objective::None => None,
            },
            restrictions: restrictions.into_iter().flatten().collect(),
            maximised: false,
        }
    }
}

fn board_name(board: &Board) -> String {
    let rectangle = format!("the {} x {} board", board.width(), board.height());
    let holes: Vec<Cell> = board.holes().collect();
    match holes.len() {
        0 => rectangle,
        1 => format!("{rectangle} less the cell {}", holes[0]),
        2..=MOST_HOLES_LISTED => {
            let names: Vec<String> = holes.iter().map(Cell::to_string).collect();
            format!("{rectangle} less the cells {}", names.join(", "))
        }
        many => format!("{rectangle} less {many} of its cells ({})", fingerprint(&json!(holes))),
    }
}
