//! Bounds past the limit of one potential. A first potential shows that a tour with so few turns has
//! at most one in its interior, which therefore follows a field. Each field then gets its own weights.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::claim::{AllSizesClaim, CornerPotential, FieldCase};
use super::field::Field;
use super::field_program::{FieldProgram, Range, Rim, SideMove};
use super::program::{Solve, Terms, transposed};
use crate::board::{Cell, Leaper};
use crate::engine::model::linear::Relation;

/// The field starts this far inside the interior of the first potential.
const MARGIN: i32 = 3;
/// So much finer than the first potential that rounding costs a board less than half a turn.
const REFINEMENT: i64 = 240;
/// How far a side weight may move to become whole, in units of the scale.
const ROUNDING: f64 = 2.0;

type Class = BTreeSet<Field>;
type Sides = BTreeMap<SideMove, f64>;

pub struct CaseSearch<'a> {
    pub constant: u32,
    /// It leaves room for at most one turn in the interior.
    pub potential: &'a CornerPotential,
    pub solve: Solve<'a>,
    pub report: &'a dyn Fn(String),
}

/// Transposed fields have transposed corners, so one stands for both.
fn representative(field: &Field) -> Field {
    field.transposed().min(field.clone())
}

fn representatives(class: &Class) -> Class {
    class.iter().map(representative).collect()
}

impl CaseSearch<'_> {
    pub fn claim(&self) -> Result<Option<AllSizesClaim>> {
        let shared = |&(_, low, high): &SideMove| {
            (REFINEMENT * self.potential.side_weight(low, high)) as f64
        };
        let (classes, mut cases) = (Field::classes(), Vec::new());
        for (number, class) in (1..).zip(&classes) {
            (self.report)(format!("class {number} of {} classes of fields", classes.len()));
            let mut found = self.cases(class, &shared)?;
            if found.is_none()
                && let Some(own) = self.own_sides(class)?
            {
                found = self.cases(class, &|key| own.get(key).copied().unwrap_or(0.0))?;
            }
            let Some(found) = found else { return Ok(None) };
            cases.extend(found);
        }
        let (constant, potential, scale) =
            (self.constant, self.potential.clone(), self.rim().scale);
        Ok(Some(AllSizesClaim::ByField { constant, potential, scale, cases }))
    }

    const fn rim(&self) -> Rim {
        Rim { scale: REFINEMENT * self.potential.scale, depth: self.potential.size + MARGIN }
    }

    /// What the four corners must hold for 8n - C turns, with no help from rounding up.
    fn target(&self) -> f64 {
        let rim = self.rim();
        (rim.scale * (16 * i64::from(rim.size()) - i64::from(self.constant))) as f64
    }

    /// The best corners beside these side weights, if they are good enough on every board.
    fn cases(
        &self,
        class: &Class,
        side: &dyn Fn(&SideMove) -> f64,
    ) -> Result<Option<Vec<FieldCase>>> {
        let fixed = |key: &SideMove| (side(key), side(key), false);
        let (mut totals, mut weights) = (BTreeMap::new(), BTreeMap::new());
        for field in representatives(class) {
            let mut program = FieldProgram::new(self.rim(), &fixed);
            let floors = program.add_corner(&field);
            for &(floor, _) in &floors {
                program.model.columns[floor].cost = -1.0;
            }
            let Some(values) = (self.solve)(&program.model)? else { return Ok(None) };
            totals.insert(field, floors.iter().map(|&(floor, _)| values[floor]).sum::<f64>());
            for ((field, from, to), column) in program.corner {
                weights.insert((field.clone(), from, to), values[column]);
                weights.insert((field, to, from), -values[column]);
            }
        }
        // Turns are whole, so half a turn can be spared here and half in rounding.
        let enough = self.target() - 0.5 * self.rim().scale as f64;
        let total = |views: Vec<Field>| views.iter().map(|it| totals[&representative(it)]).sum();
        let mut boards = class.iter().flat_map(Field::corner_views).map(total);
        let case = |field: &Field| self.case(field, side, &weights);
        Ok(boards.all(|floors: f64| floors >= enough).then(|| class.iter().map(case).collect()))
    }

    fn case(
        &self,
        field: &Field,
        side: &dyn Fn(&SideMove) -> f64,
        corner: &BTreeMap<(Field, Cell, Cell), f64>,
    ) -> FieldCase {
        let (rim, solved) = (self.rim(), representative(field));
        let moves =
            |from: Cell| (0..4).map(move |code| (from, from.shifted(Leaper::KNIGHT.step(code))));
        let along = |(from, to)| {
            rim.side_move(field, from, to)
                .map_or(0, |(key, sign)| (sign * side(&key)).round() as i64)
        };
        let within = |(from, to)| {
            let place = |cell| if solved == *field { cell } else { transposed(cell) };
            corner.get(&(solved.clone(), place(from), place(to))).map_or(0, |it| it.round() as i64)
        };
        let span = || 0..rim.size();
        let row = |y| span().flat_map(|x| moves(Cell::new(x, y))).map(within).collect::<Vec<_>>();
        FieldCase {
            field: field.clone(),
            side: span().flat_map(|y| moves(Cell::new(0, y))).map(along).collect(),
            corner: span().map(row).collect(),
        }
    }

    /// Side weights that vary with the field, found together with all the corners of its class.
    fn own_sides(&self, class: &Class) -> Result<Option<Sides>> {
        let rim = self.rim();
        let free = |_: &SideMove| rim.free();
        let mut program = FieldProgram::new(rim, &free);
        let corners: BTreeMap<Field, Terms> = (representatives(class).iter())
            .map(|field| (field.clone(), program.add_corner(field)))
            .collect();
        for views in class.iter().flat_map(Field::corner_views) {
            let floors = views.iter().flat_map(|view| corners[&representative(view)].clone());
            program.model.add_row(floors.collect(), Relation::AtLeast, self.target());
        }
        let Some(fractional) = self.sides(class, program)? else { return Ok(None) };
        // A loss on a line would repeat along the side, so whole weights must be solved for.
        let near = |key: &SideMove| -> Range {
            let weight = fractional[key].round();
            (weight - ROUNDING, weight + ROUNDING, true)
        };
        self.sides(class, FieldProgram::new(rim, &near))
    }

    /// Adds the lines of a class to the program, and solves for the side weights.
    fn sides(&self, class: &Class, mut program: FieldProgram) -> Result<Option<Sides>> {
        for field in class {
            program.add_line(field);
        }
        let Some(values) = (self.solve)(&program.model)? else { return Ok(None) };
        Ok(Some(program.side.into_iter().map(|(key, column)| (key, values[column])).collect()))
    }
}
