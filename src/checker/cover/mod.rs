//! The problem `cover`: tours and 2-factors of a board.

pub(crate) mod cut;
pub(crate) mod obstacles;
pub(crate) mod sites;
pub(crate) mod solution;
mod symmetry;
mod wording;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::checker::cover::sites::Atoms;
use crate::checker::cover::symmetry::SymmetryRule;
use crate::checker::fault::{Fault, Result, require};
use crate::checker::geometry::{Board, Cell, Codes, Leaper, Symmetry, is_straight};
use crate::checker::grid::{expect_moves, read_rows};
use crate::checker::json::{self, Object};
use crate::checker::problem::{OwnRules, Problem};
use crate::checker::rules::Supposed;
use crate::checker::statement::{Finding, Statement};
use crate::checker::structure::Structure;
use crate::checker::watch::Watch;
use crate::checker::words::Words;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Shape {
    TwoFactor,
    Closed,
    Open,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Objective {
    Turns,
    Crossings,
    None,
}

pub(crate) struct Cover {
    pub board: Board,
    pub leaper: Leaper,
    pub shape: Shape,
    pub objective: Objective,
    /// A rotation that maps the board to itself.
    pub symmetry: Option<Symmetry>,
    pub straight_depth: Option<usize>,
    pub start: Option<Cell>,
    /// By index, with 0 for a free cell.
    pub fixed: Option<Vec<Codes>>,
}

/// Reads `{"width": .., "height": .., "holes": [..]}`.
pub(crate) fn read_board(value: &Value) -> Result<Board> {
    let board = Object::new(value, &["width", "height", "holes"])?;
    let holes: Vec<Cell> = board.optional("holes")?.unwrap_or_default();
    Board::new(board.get("width")?, board.get("height")?, holes)
}

/// Reads `[a, b]`.
pub(crate) fn read_leaper(value: &Value) -> Result<Leaper> {
    let (a, b) = json::convert(value)?;
    Leaper::new(a, b)
}

impl Cover {
    pub(crate) fn read(value: &Value, watch: &Watch) -> Result<Self> {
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
        let leaper = object.read("leaper", read_leaper)?;
        let shape = object.get("shape")?;
        require!(
            shape != Shape::Open || board.cell_count() >= 2,
            "an open tour needs at least two cells"
        );
        let start = object.optional("start")?;
        if let Some(start) = start {
            require!(shape == Shape::Open, "only an open tour can have a `start`");
            require!(board.contains(start), "the start {start} is not on the board");
        }
        Ok(Self {
            objective: object.get("objective")?,
            symmetry: object.read_optional("symmetry", |value| read_rotation(value, &board))?,
            straight_depth: object.optional("straight_depth")?,
            fixed: object.read_optional("fixed", |it| read_fixed(it, &board, &leaper, watch))?,
            board,
            leaper,
            shape,
            start,
        })
    }

    /// What forbids a cell to have exactly these moves, if anything does. Witnesses and the states
    /// of sites both come through here, so upper and lower bounds are about the same solutions.
    #[inline]
    pub(crate) fn objection(&self, cell: Cell, codes: Codes) -> Option<&'static str> {
        let moves = codes.count_ones();
        let deep = self.straight_depth.is_some_and(|depth| self.board.depth(cell) >= depth);
        let fixed = self.fixed.as_ref().map_or(0, |fixed| fixed[self.board.index(cell)]);
        if moves != 2 && (moves != 1 || self.shape != Shape::Open) {
            Some("does not have two moves")
        } else if deep && !is_straight(codes) {
            Some("is not straight, as `straight_depth` requires")
        } else if self.start == Some(cell) && moves != 1 {
            Some("is not an end, as `start` requires")
        } else if fixed != 0 && fixed != codes {
            Some("does not have the moves that `fixed` gives it")
        } else {
            None
        }
    }
}

fn read_rotation(value: &Value, board: &Board) -> Result<Symmetry> {
    let name: &str = json::convert(value)?;
    let rotation = Symmetry::named(name)
        .filter(|_| matches!(name, "half-turn" | "quarter-turn"))
        .ok_or_else(|| Fault::unreadable("expected `half-turn` or `quarter-turn`"))?;
    board.expect_symmetry(rotation)?;
    Ok(rotation)
}

fn read_fixed(value: &Value, board: &Board, leaper: &Leaper, watch: &Watch) -> Result<Vec<Codes>> {
    let fixed = read_rows(board, &json::convert::<Vec<&str>>(value)?, Some("?"), watch)?;
    for cell in board.cells() {
        expect_moves(board, leaper, cell, fixed[board.index(cell)])?;
    }
    Ok(fixed)
}

impl Problem for Cover {
    fn statement(&self, finding: Finding) -> Statement {
        Statement::new(self.to_json(), self.wording(), finding)
    }

    fn cost(&self, answer: &Value, watch: &Watch) -> Result<i64> {
        self.cost_of(&self.solution(answer, watch)?, watch)
    }

    fn structure(&self, watch: &Watch) -> Result<(Structure, Box<dyn OwnRules + '_>)> {
        let (structure, atoms) = sites::build(self, watch)?;
        let rules = CoverRules { cover: self, atoms, symmetry: SymmetryRule::default() };
        Ok((structure, Box::new(rules)))
    }
}

/// A problem that adds conditions to a cover may reuse `cut`, but not `symmetry`, which checks
/// only the cover's own conditions to be invariant.
struct CoverRules<'a> {
    cover: &'a Cover,
    atoms: Atoms,
    symmetry: SymmetryRule,
}

impl OwnRules for CoverRules<'_> {
    fn justify(&self, rule: &str, arguments: &mut Words, supposed: &Supposed) -> Result<()> {
        match rule {
            "cut" => cut::justify(self.cover, &self.atoms, arguments, supposed),
            "symmetry" => {
                self.symmetry.justify(self.cover, &self.atoms, arguments.word()?, supposed)
            }
            _ => Err(Fault::rejected("there is no such rule for a cover")),
        }
    }
}
