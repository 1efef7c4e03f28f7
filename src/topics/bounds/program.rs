//! The linear program whose solutions are corner potentials: `models/bounds.md`, "Finding the
//! weights".

use std::collections::BTreeMap;

use super::claim::CornerPotential;
use crate::board::{Cell, Leaper, opposite};
use crate::engine::model::linear::{LinearModel, Relation};

/// No weight needs to be larger, in turns, and a limit keeps the search for integers finite.
pub const MAX_WEIGHT: i64 = 4;

/// Columns and their factors.
pub type Terms = Vec<(usize, f64)>;

/// Gives the value of each column, if it finds a solution.
pub type Solve<'a> = &'a dyn Fn(&LinearModel) -> anyhow::Result<Option<Vec<f64>>>;

/// What kind of potential to look for.
#[derive(Clone, Copy)]
pub struct PotentialKind {
    pub size: i32,
    pub has_corner_weights: bool,
    /// `None` allows fractions, which tells whether any scale could work.
    pub scale: Option<i64>,
}

pub struct Program {
    pub model: LinearModel,
    kind: PotentialKind,
    scale: i64,
    /// The column of each move's weight at its lesser end.
    side: BTreeMap<(i32, i32), usize>,
    corner: BTreeMap<(Cell, Cell), usize>,
}

pub const fn transposed(cell: Cell) -> Cell {
    Cell::new(cell.y, cell.x)
}

/// Adds a column for a cell's floor. It is at most the turn plus the two weights, for each pair of
/// the cell's moves that includes the `forced` codes.
pub fn add_floor(model: &mut LinearModel, moves: &[(u8, Terms)], forced: u8, scale: i64) -> usize {
    let floor = model.add_column(f64::NEG_INFINITY, f64::INFINITY, false, 0.0);
    for (place, (code, weight)) in moves.iter().enumerate() {
        for (other_code, other_weight) in &moves[..place] {
            if forced & !(1 << code | 1 << other_code) == 0 {
                let cost = if *code == opposite(*other_code) { 0 } else { scale };
                let terms = [&weight[..], other_weight, &[(floor, -1.0)]].concat();
                model.add_row(terms, Relation::AtLeast, -cost as f64);
            }
        }
    }
    floor
}

impl Program {
    /// Maximises the corner's floors, among the potentials that prove 8n - `constant`.
    pub fn new(kind: PotentialKind, constant: u32) -> Self {
        let (size, scale) = (kind.size, kind.scale.unwrap_or(1));
        let mut program = Self {
            model: LinearModel::default(),
            kind,
            scale,
            side: BTreeMap::new(),
            corner: BTreeMap::new(),
        };
        let line = (0..size).map(|depth| (program.add_cell(Cell::new(size, depth)), 1.0)).collect();
        program.model.add_row(line, Relation::AtLeast, 2.0 * scale as f64);
        // The weights are symmetric in the diagonal, so half of the corner stands for all of it.
        let mut corners = Terms::new();
        for cell in (0..size).flat_map(|x| (0..=x).map(move |y| Cell::new(x, y))) {
            let (floor, copies) =
                (program.add_cell(cell), if cell.x == cell.y { 4.0 } else { 8.0 });
            program.model.columns[floor].cost = -copies;
            corners.push((floor, copies));
        }
        // Turns are whole, so it is enough to be strictly above 8n - constant - 1.
        let one_short = scale * (16 * i64::from(size) - i64::from(constant) - 1);
        let margin = if kind.scale.is_some() { 1.0 } else { 0.01 };
        program.model.add_row(corners, Relation::AtLeast, one_short as f64 + margin);
        program
    }

    fn add_cell(&mut self, cell: Cell) -> usize {
        let ends = (0..8).map(|code| (code, cell.shifted(Leaper::KNIGHT.step(code))));
        let moves: Vec<(u8, Terms)> = ends
            .filter(|(_, end)| end.x >= 0 && end.y >= 0)
            .map(|(code, end)| (code, self.weight(cell, end)))
            .collect();
        add_floor(&mut self.model, &moves, 0, self.scale)
    }

    fn weight(&mut self, from: Cell, to: Cell) -> Terms {
        let Self { model, kind, scale, side, corner } = self;
        let limit = (MAX_WEIGHT * *scale) as f64;
        let mut unknown = || model.add_column(-limit, limit, kind.scale.is_some(), 0.0);
        let mut terms = Terms::new();
        for (here, there) in [(from.x, to.x), (from.y, to.y)] {
            if here.max(there) < kind.size {
                let key = (here.min(there), here.max(there));
                let sign = if here < there { 1.0 } else { -1.0 };
                terms.push((*side.entry(key).or_insert_with(&mut unknown), sign));
            }
        }
        let is_in_corner = [from.x, from.y, to.x, to.y].iter().all(|&depth| depth < kind.size);
        if kind.has_corner_weights && is_in_corner {
            let least = |a: Cell, b: Cell| (a, b).min((transposed(a), transposed(b)));
            let (forth, back) = (least(from, to), least(to, from));
            let sign = if forth < back { 1.0 } else { -1.0 };
            terms.push((*corner.entry(forth.min(back)).or_insert_with(unknown), sign));
        }
        terms
    }

    /// Rounds a solution to a potential, leaving out the weights that are 0.
    pub fn decode(&self, values: &[f64]) -> CornerPotential {
        let rounded = |column: usize| Some(values[column].round() as i64).filter(|&it| it != 0);
        let side = self.side.iter().filter_map(|(&(a, b), &column)| Some((a, b, rounded(column)?)));
        let corner = (self.corner.iter())
            .filter_map(|(&(a, b), &column)| Some((a, b, rounded(column)?)))
            .flat_map(|(a, b, weight)| [(a, b, weight), (transposed(a), transposed(b), weight)]);
        CornerPotential {
            scale: self.scale,
            size: self.kind.size,
            side: side.collect(),
            corner: corner.collect(),
        }
    }
}
