//! How a cover is named in a statement: its piece, its board and every restriction.

use serde_json::{Value, json};

use crate::checker::geometry::{Board, Cell};
use crate::checker::problems::cover::condition_words;
use crate::checker::problems::cover::definition::{Cover, Objective, Shape};
use crate::checker::syntax::rows::write_rows;
use crate::checker::wording::{Wording, fingerprint};

const MOST_HOLES_LISTED: usize = 16;

pub(super) fn describe(cover: &Cover) -> (Value, Wording) {
    // Naming every field makes a new restriction a compile error until it is worded.
    let Cover {
        board,
        leaper,
        shape,
        objective,
        symmetry,
        straight_depth,
        start,
        fixed,
        conditions: _,
        goal,
    } = cover;
    let mut problem = json!({
        "type": "cover",
        "board": {"width": board.width(), "height": board.height()},
        "leaper": leaper.leap(),
        "shape": shape,
        "objective": objective,
    });
    if !board.holes().is_empty() {
        problem["board"]["holes"] = json!(board.holes());
    }
    let mut restrictions = Vec::new();
    let mut restrict = |key: &str, value: Value, words: String| {
        problem[key] = value;
        restrictions.push(words);
    };
    if let Some(name) = symmetry.map(|it| it.name) {
        restrict("symmetry", json!(name), format!("the moves are unchanged by a {name}"));
    }
    if let Some(depth) = straight_depth {
        let words = format!("every cell of depth {depth} or more is straight");
        restrict("straight_depth", json!(depth), words);
    }
    if let Some(start) = start {
        restrict("start", json!(start), format!("one end is at {start}"));
    }
    if let Some(codes) = fixed {
        let cells = codes.iter().filter(|&&codes| codes != 0).count();
        let rows = json!(write_rows(board, codes));
        let words = format!("the moves are fixed at {cells} of the cells ({})", fingerprint(&rows));
        restrict("fixed", rows, words);
    }
    condition_words::conditions(cover, restrict);
    let piece = leaper.name();
    let place = board_name(board);
    let solution = match shape {
        Shape::TwoFactor => format!("{piece}'s 2-factor of {place}"),
        Shape::Closed => format!("closed {piece}'s tour of {place}"),
        Shape::Open => format!("open {piece}'s tour of {place}"),
    };
    let measure = match objective {
        Objective::Turns => Some("turns".to_owned()),
        Objective::Crossings => Some("crossings".to_owned()),
        Objective::None => None,
    };
    let mut wording = Wording { solution, measure, restrictions, ceiling: None, own_cost: None };
    if let Some(goal) = goal {
        condition_words::goal(goal, &mut problem, &mut wording);
    }
    (problem, wording)
}

fn board_name(board: &Board) -> String {
    let rectangle = format!("the {} x {} board", board.width(), board.height());
    let holes = board.holes();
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
