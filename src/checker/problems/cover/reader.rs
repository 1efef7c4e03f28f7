//! A cover as a certificate writes it.

use serde_json::Value;

use crate::checker::fault::{Fault, Result, require};
use crate::checker::geometry::{Board, Codes, Leaper, Symmetry, expect_moves};
use crate::checker::problems::cover::definition::{Cover, Shape};
use crate::checker::syntax::json::{self, Object};
use crate::checker::syntax::rows::read_rows;
use crate::checker::watch::Watch;

pub(crate) fn read(value: &Value, watch: &Watch) -> Result<Cover> {
    if json::tag(value, "type")? != "cover" {
        return Err(Fault::unreadable("the type of problem must be `cover` here"));
    }
    let keys = [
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
    let object = Object::new(value, &keys)?;
    let board = object.read("board", read_board)?;
    let leaper =
        object.read("leaper", |it| json::convert(it).and_then(|(a, b)| Leaper::new(a, b)))?;
    let shape = object.read("shape", json::choice)?;
    require!(
        shape != Shape::Open || board.cell_count() >= 2,
        "an open tour needs at least two cells"
    );
    let start = object.optional("start")?;
    if let Some(start) = start {
        require!(shape == Shape::Open, "only an open tour can have a `start`");
        require!(board.contains(start), "the start {start} is not on the board");
    }
    Ok(Cover {
        objective: object.read("objective", json::choice)?,
        symmetry: object.read_optional("symmetry", |value| read_rotation(value, &board))?,
        straight_depth: object.optional("straight_depth")?,
        fixed: object.read_optional("fixed", |it| read_fixed(it, &board, &leaper, watch))?,
        board,
        leaper,
        shape,
        start,
    })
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
