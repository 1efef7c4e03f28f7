//! Bounds past the limit of one potential. A first potential shows that a tour with so few turns has
//! at most one in its interior, which therefore follows a field. Each field then gets its own weights.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};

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

const MAX_DEPTH: i32 = 24;
/// For a search: what a corner's floors give up for each unit of weight, so that few moves have any.
const WEIGHT_COST: f64 = 0.001;
/// For a search: the least slack of a turn beside a side, in turns, past the four outer layers.
const DEEP_TURN_SLACK: f64 = 0.62;

type Class = BTreeSet<Field>;
type Sides = BTreeMap<SideMove, f64>;

pub struct CaseSearch<'a> {
    constant: u32,
    /// It leaves room for at most one turn in the interior.
    potential: CornerPotential,
    /// Its side weights serve every class that they can.
    shared: CornerPotential,
    /// Whether the weights are for the search by field, which needs deep turns to have much slack.
    is_for_search: bool,
    solve: Solve<'a>,
    report: &'a dyn Fn(String),
}

/// Transposed fields have transposed corners, so one stands for both.
fn representative(field: &Field) -> Field {
    field.transposed().min(field.clone())
}

fn representatives(class: &Class) -> Class {
    class.iter().map(representative).collect()
}

impl<'a> CaseSearch<'a> {
    pub fn new(
        constant: u32,
        mut potential: CornerPotential,
        field_depth: Option<u8>,
        solve: Solve<'a>,
        report: &'a dyn Fn(String),
    ) -> Result<Self> {
        let mut shared = potential.clone();
        if let Some(depth) = field_depth.map(i32::from) {
            let least = potential.size + MARGIN;
            ensure!(
                (least..=MAX_DEPTH).contains(&depth),
                "the field's depth must be from {least} to {MAX_DEPTH}"
            );
            // A larger corner with no further weights proves the same, and starts the field deeper.
            potential.size = depth - MARGIN;
            [shared, _] = CornerPotential::built_in()?;
        }
        Ok(Self {
            constant,
            potential,
            shared,
            is_for_search: field_depth.is_some(),
            solve,
            report,
        })
    }

    pub fn claim(&self) -> Result<Option<AllSizesClaim>> {
        let shared = |&(_, low, high): &SideMove| {
            (self.rim().scale / self.shared.scale * self.shared.side_weight(low, high)) as f64
        };
        let (classes, mut cases) = (Field::classes(), Vec::new());
        for (number, class) in (1..).zip(&classes) {
            (self.report)(format!("class {number} of {} classes of fields", classes.len()));
            let mut found = self.cases(class, &shared, self.is_for_search)?;
            if found.is_none()
                && let Some(own) = self.own_sides(class)?
            {
                found = self.cases(class, &|key| own.get(key).copied().unwrap_or(0.0), false)?;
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

    /// The best corners beside these side weights, if they are good enough on every board. If
    /// `must_excel`, they must also pass the target on the boards of some size.
    fn cases(
        &self,
        class: &Class,
        side: &dyn Fn(&SideMove) -> f64,
        must_excel: bool,
    ) -> Result<Option<Vec<FieldCase>>> {
        let fixed = |key: &SideMove| (side(key), side(key), false);
        let (mut totals, mut weights) = (BTreeMap::new(), BTreeMap::new());
        for field in representatives(class) {
            let mut program = FieldProgram::new(self.rim(), &fixed);
            let floors = program.add_corner(&field);
            for &(floor, _) in &floors {
                program.model.columns[floor].cost = -1.0;
            }
            if self.is_for_search {
                program.charge_corner_weights(WEIGHT_COST);
            }
            let Some(values) = (self.solve)(&program.model)? else { return Ok(None) };
            totals.insert(field, floors.iter().map(|&(floor, _)| values[floor]).sum::<f64>());
            for ((field, from, to), column) in program.corner {
                weights.insert((field.clone(), from, to), values[column]);
                weights.insert((field, to, from), -values[column]);
            }
        }
        // Turns are whole, so half a turn can be spared here and half in rounding.
        let half = 0.5 * self.rim().scale as f64;
        let total = |views: Vec<Field>| views.iter().map(|it| totals[&representative(it)]).sum();
        let mut by_size = BTreeMap::new();
        for (size, views) in class.iter().flat_map(|field| field.corner_views().enumerate()) {
            let least = by_size.entry(size).or_insert(f64::INFINITY);
            *least = f64::min(*least, total(views));
        }
        let is_enough = by_size.values().all(|&floors| floors >= self.target() - half);
        let excels = by_size.values().any(|&floors| floors >= self.target() + half);
        let case = |field: &Field| self.case(field, side, &weights);
        Ok((is_enough && (excels || !must_excel)).then(|| class.iter().map(case).collect()))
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
        // A search gains from every turn by which the cheapest board passes the target.
        let most_excess = if self.is_for_search { f64::INFINITY } else { 0.0 };
        let excess = program.model.add_column(0.0, most_excess, false, -1.0);
        program.model.prefers_interior_point = self.is_for_search;
        for views in class.iter().flat_map(Field::corner_views) {
            let floors = views.iter().flat_map(|view| corners[&representative(view)].clone());
            let floors = floors.chain([(excess, -1.0)]);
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
        let deep_turn_slack = if self.is_for_search { DEEP_TURN_SLACK } else { 0.0 };
        for field in class {
            program.add_line(field, (deep_turn_slack * self.rim().scale as f64) as i64);
        }
        let Some(values) = (self.solve)(&program.model)? else { return Ok(None) };
        Ok(Some(program.side.into_iter().map(|(key, column)| (key, values[column])).collect()))
    }
}
