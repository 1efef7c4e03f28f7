//! Boards, the conditions on their tours, and the questions that are solved and checked.

use std::path::PathBuf;

use destrier::{Cell, Leaper, Limit, Outcome, Shape, Tours};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use serde_json::json;

use crate::call::Call;
use crate::keywords::{Keywords, Square, TextOrPath};
use crate::tour::Tour;
use crate::{Shown, exception, refusal, shown};

/// A rectangle of cells, less any holes: `Board(8)`, `Board(6, 8)` or `Board(3, holes=["b2"])`.
#[pyclass(frozen, eq, hash, from_py_object, module = "destrier")]
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board(pub destrier::Board);

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (width, height = None, holes = None))]
    fn new(width: usize, height: Option<usize>, holes: Option<Bound<PyAny>>) -> PyResult<Self> {
        if holes.as_ref().is_some_and(PyAnyMethods::is_instance_of::<PyString>) {
            return Err(PyTypeError::new_err("give holes as a list, such as [\"d4\"]"));
        }
        let mut cells = Vec::new();
        for hole in holes.map(|it| it.try_iter()).transpose()?.into_iter().flatten() {
            cells.push(hole?.extract::<Square>()?.0);
        }
        let whole = destrier::Board::rectangle(width, height.unwrap_or(width));
        whole.and_then(|it| it.with_holes(cells)).map(Self).map_err(exception)
    }

    /// Reads a size such as "6x8", the rows of a mask (# a cell, . a hole), or a mask file's name.
    #[staticmethod]
    fn read(text: &str) -> PyResult<Self> {
        let is_drawn = text.contains('\n') || text.chars().all(|mark| "#. ".contains(mark));
        let board = if is_drawn { text.parse() } else { destrier::Board::named(text) };
        board.map(Self).map_err(exception)
    }

    /// The number of columns.
    #[getter]
    const fn width(&self) -> i32 {
        self.0.width()
    }

    /// The number of rows.
    #[getter]
    const fn height(&self) -> i32 {
        self.0.height()
    }

    /// The holes as (x, y), row by row from the bottom.
    #[getter]
    fn holes(&self) -> Vec<(i32, i32)> {
        let all = (0..self.height()).flat_map(|y| (0..self.width()).map(move |x| (x, y)));
        all.filter(|&(x, y)| !self.0.contains(Cell::new(x, y))).collect()
    }

    /// The cells as (x, y), row by row from the bottom.
    fn cells(&self) -> Vec<(i32, i32)> {
        self.0.cells().map(|cell| (cell.x, cell.y)).collect()
    }

    fn __getnewargs__(&self) -> (i32, i32, Vec<(i32, i32)>) {
        (self.width(), self.height(), self.holes())
    }

    fn __repr__(&self) -> String {
        match self.__getnewargs__() {
            (width, height, holes) if holes.is_empty() => format!("Board({width}, {height})"),
            (width, height, holes) => format!("Board({width}, {height}, holes={holes:?})"),
        }
    }
}

/// The chess name of a square: `square((1, 2))` is "b3".
#[pyfunction]
pub fn square(cell: Square) -> String {
    cell.0.to_string()
}

/// The (x, y) of a square, from 0 at the bottom left: `coordinates("b3")` is (1, 2).
#[pyfunction]
pub const fn coordinates(cell: Square) -> (i32, i32) {
    (cell.0.x, cell.0.y)
}

/// The two steps of a piece that is written as `--leaper` takes it.
#[pyfunction]
pub fn leaper(text: &str) -> PyResult<(u32, u32)> {
    Ok(<[u32; 2]>::from(text.parse::<Leaper>().map_err(exception)?).into())
}

fn rules(keywords: &Keywords) -> PyResult<Vec<TextOrPath>> {
    Ok(keywords.take("rules")?.unwrap_or_default())
}

/// Takes the board and all the conditions.
pub fn tours(keywords: &Keywords) -> PyResult<Tours> {
    let tours = tours_but_for_rules(keywords)?;
    rules(keywords)?.into_iter().try_fold(tours, Tours::with_rules).map_err(exception)
}

fn tours_but_for_rules(keywords: &Keywords) -> PyResult<Tours> {
    let Board(board) = keywords.take("board")?.ok_or_else(|| refusal("give a board"))?;
    let moves = |key| keywords.take::<Vec<String>>(key).map(Option::unwrap_or_default);
    let named = json!({"board": board, "require": moves("require")?, "forbid": moves("forbid")?});
    let mut tours: Tours = serde_json::from_value(named).map_err(refusal)?;
    tours.shape = match (keywords.flag("open")?, keywords.flag("two_factor")?) {
        (true, true) => return Err(refusal("give open or two_factor, not both")),
        (true, _) => Shape::Open,
        (_, true) => Shape::TwoFactor,
        _ => Shape::Closed,
    };
    tours.leaper = keywords.leaper()?.unwrap_or_default();
    tours.symmetry = keywords.choice("symmetry")?;
    tours.straight_depth = keywords.take("straight_depth")?;
    (tours.start, tours.end) = (keywords.cell("start")?, keywords.cell("end")?);
    tours.max_turns = keywords.take("max_turns")?;
    tours.max_crossings = keywords.take("max_crossings")?;
    let pattern = keywords.take::<TextOrPath>("pattern")?;
    pattern.into_iter().try_fold(tours, Tours::with_pattern).map_err(exception)
}

#[pyclass(frozen, module = "destrier._native")]
pub struct Instance(destrier::Instance);

type Solved = (Shown, Option<Tour>);

fn is_interrupted(outcome: &Outcome) -> bool {
    outcome.stopped == Some(Limit::Interrupt)
}

#[pymethods]
impl Instance {
    /// A question about a board's tours. It takes its keywords, and leaves the others.
    #[staticmethod]
    fn of_tours(kind: &str, keywords: Keywords) -> PyResult<Self> {
        let mut instance = match kind {
            "turns" => destrier::Instance::turns(tours(&keywords)?),
            "crossings" => destrier::Instance::crossings(tours(&keywords)?),
            "tour" => destrier::Instance::tour(tours(&keywords)?),
            "cost" => destrier::Instance::cost(tours_but_for_rules(&keywords)?, rules(&keywords)?)
                .map_err(exception)?,
            _ => return Err(refusal(format!("give turns, crossings or cost, and not {kind:?}"))),
        };
        if keywords.flag("most")? {
            instance = instance.most().map_err(exception)?;
        }
        Ok(Self(instance))
    }

    #[staticmethod]
    fn of_settings(kind: &str, settings: &str) -> PyResult<Self> {
        let settings = serde_json::from_str(settings).map_err(refusal)?;
        destrier::Instance::of(kind, settings).map(Self).map_err(exception)
    }

    #[staticmethod]
    fn read(path: PathBuf) -> PyResult<Self> {
        destrier::Instance::read(path).map(Self).map_err(exception)
    }

    fn save(&self, path: PathBuf, keywords: Keywords) -> PyResult<()> {
        keywords.expect_no_more()?;
        self.0.save(path).map_err(exception)
    }

    fn solve(&self, keywords: Keywords) -> PyResult<Solved> {
        let solve = |options: &_| self.0.solve(options);
        let outcome = Call::of_search(keywords)?.run_or_keep(solve, is_interrupted)?;
        Ok((shown(&outcome, &self.0.describe(&outcome))?, outcome.cover().map(Tour::from)))
    }

    fn improve(&self, start: &Tour, keywords: Keywords) -> PyResult<Solved> {
        let improve = |options: &_| self.0.improve(start.0.cover(), options);
        let result =
            Call::of_search(keywords)?.run_or_keep(improve, |it| is_interrupted(&it.outcome))?;
        let lines = format!("{}started at {}", self.0.describe(&result.outcome), result.started_at);
        Ok((shown(&result, &lines)?, result.outcome.cover().map(Tour::from)))
    }
}

#[pyfunction]
pub fn check(paths: Vec<PathBuf>, keywords: Keywords) -> PyResult<Shown> {
    let report = Call::new(keywords)?.run(|options| destrier::check_within(&paths, options))?;
    shown(&report, &report)
}
