//! A cover as a certificate writes it.

use serde_json::Value;

use crate::checker::fault::{Fault, Result, limit, require};
use crate::checker::geometry::{Board, Codes, Leaper, Symmetry, expect_moves};
use crate::checker::problems::cover::conditions::{self, Conditions};
use crate::checker::problems::cover::definition::{Cover, Objective, Shape};
use crate::checker::problems::cover::sums::Goal;
use crate::checker::problems::cover::terms::{Counted, TermReader};
use crate::checker::syntax::json::{self, Object};
use crate::checker::syntax::rows::read_rows;
use crate::checker::watch::Watch;

/// Its offset is worked out cell by cell, however few bytes the claim has.
const MOST_CELLS_FOR_GOAL: usize = 2_000_000;
const KEYS: [&str; 9] = [
    "type",
    "board",
    "leaper",
    "shape",
    "objective",
    "symmetry",
    "straight_depth",
    "start",
    "fixed",
];

/// Reads a cover that has no `conditions` and no `goal`, for a claim that would overlook them.
pub(crate) fn read(value: &Value, watch: &Watch) -> Result<Cover> {
    let cover = read_keys(value, &KEYS, watch)?;
    require!(cover.goal.is_none(), "the objective here is `turns`, `crossings` or `none`");
    Ok(cover)
}

pub(crate) fn read_with_conditions(value: &Value, watch: &Watch) -> Result<Cover> {
    read_keys(value, &[&KEYS[..], &conditions::KEYS, &["cost"]].concat(), watch)
}

fn read_keys(value: &Value, keys: &[&str], watch: &Watch) -> Result<Cover> {
    if json::tag(value, "type")? != "cover" {
        return Err(Fault::unreadable("the type of problem must be `cover` here"));
    }
    let object = Object::new(value, keys)?;
    let board = object.read("board", read_board)?;
    let leaper =
        object.read("leaper", |it| json::convert(it).and_then(|(a, b)| Leaper::new(a, b)))?;
    let shape = object.read("shape", json::choice)?;
    let (start, conditions) =
        (object.optional("start")?, Conditions::read(&object, &board, &leaper, watch)?);
    for (key, cell) in [("start", start), ("end", conditions.end)] {
        let Some(cell) = cell else { continue };
        require!(shape == Shape::Open, "only an open tour can have a `{key}`");
        require!(board.contains(cell), "the {key} {cell} is not on the board");
    }
    let mut cover = Cover {
        objective: Objective::None,
        symmetry: object.read_optional("symmetry", |value| read_rotation(value, &board))?,
        straight_depth: object.optional("straight_depth")?,
        fixed: object.read_optional("fixed", |it| read_fixed(it, &board, &leaper, watch))?,
        board,
        leaper,
        shape,
        start,
        conditions,
        goal: None,
    };
    read_objective(&object, &mut cover, watch)?;
    Ok(cover)
}

fn read_objective(object: &Object, cover: &mut Cover, watch: &Watch) -> Result<()> {
    let name: &str = object.get("objective")?;
    let reader = TermReader::new(&cover.board, &cover.leaper, watch);
    let cost = object.read_optional("cost", |it| reader.sum(it))?;
    let (counted, terms) = match (name, cost) {
        ("cost" | "most-cost", Some(terms)) => (None, terms),
        ("cost" | "most-cost", None) => return Err(Fault::unreadable("missing key `cost`")),
        (_, Some(_)) => return Err(Fault::unreadable("this objective takes no `cost`")),
        ("most-turns", None) => (Some(Counted::Turn), reader.all(Counted::Turn)?),
        ("most-crossings", None) => (Some(Counted::Crossings), reader.all(Counted::Crossings)?),
        _ => return object.read("objective", json::choice).map(|plain| cover.objective = plain),
    };
    limit("cells for this objective", cover.board.area(), MOST_CELLS_FOR_GOAL)?;
    let mut goal = Goal { counted, terms, most: name != "cost", offset: 0 };
    goal.offset = -goal.signed().floor(&cover.board, &cover.leaper, watch)?;
    cover.goal = Some(goal);
    Ok(())
}

fn read_board(value: &Value) -> Result<Board> {
    let board = Object::new(value, &["width", "height", "holes"])?;
    let holes = board.optional("holes")?.unwrap_or_default();
    Board::new(board.get("width")?, board.get("height")?, holes)
}

fn read_rotation(value: &Value, board: &Board) -> Result<Symmetry> {
    let name: &str = json::convert(value)?;
    let rotation = Symmetry::ALL
        .into_iter()
        .find(|it| it.name == name && matches!(name, "half-turn" | "quarter-turn"))
        .ok_or_else(|| Fault::unreadable("expected `half-turn` or `quarter-turn`"))?;
    rotation.expect_keeps(board)?;
    Ok(rotation)
}

fn read_fixed(value: &Value, board: &Board, leaper: &Leaper, watch: &Watch) -> Result<Vec<Codes>> {
    let fixed = read_rows(board, value, Some("?"), watch)?;
    for cell in board.cells() {
        expect_moves(board, leaper, cell, fixed[board.index(cell)])?;
    }
    Ok(fixed)
}
