//! The encoding of a linking: that of all tours, with an atom for each place at which a circuit may
//! be opened. `models/linking.md` has the mathematics.

mod build;
#[cfg(all(test, feature = "solvers"))]
pub mod tests;

use std::sync::OnceLock;

use anyhow::Result;
use serde_json::Value;

use super::{Linking, Polygon, Subproblem, first_simple};
use crate::board::{Cover, Move, Pseudotour, Shape};
use crate::engine::budget::Budget;
use crate::engine::encoding::{Complete, Encoding};
use crate::engine::model::export::PathDemand;
use crate::engine::model::{Constraint, Model, Potential};
use crate::engine::store::Problem;
use crate::topics::tours::{CoverEncoding, Objective, construct as tour};

/// Above this many squares, a direct search for a first simple linking saves the solver's time.
const SMALL_AREA: usize = 400;

pub struct LinkEncoding {
    linking: Linking,
    subproblem: Subproblem,
    pseudotour: Pseudotour,
    cover: CoverEncoding,
    /// The moves of each circuit. Their `opened` atoms follow the cover's atoms, in this order.
    circuits: Vec<Vec<Move>>,
    /// The places where the wanted polygon links the circuits, by name. Their atoms come last.
    placements: Vec<(String, Polygon)>,
    model: OnceLock<Model>,
}

impl LinkEncoding {
    pub fn new(linking: &Linking, subproblem: Subproblem) -> Result<Self> {
        let pseudotour = linking.pseudotour()?;
        let cover = CoverEncoding::new(linking.tours(), linking.objective_at(subproblem))?;
        let mut circuits = vec![Vec::new(); pseudotour.circuit_count()];
        for step in pseudotour.cover().moves() {
            circuits[pseudotour.circuit_of(step.from)].push(step);
        }
        let placements = (linking.polygon.iter().flat_map(|named| named.linkings(&pseudotour)))
            .map(|(corner, polygon)| (format!("polygon:{},{}", corner.x, corner.y), polygon))
            .collect();
        let (linking, model) = (linking.clone(), OnceLock::new());
        Ok(Self { linking, subproblem, pseudotour, cover, circuits, placements, model })
    }

    /// Whether each circuit must lose a move: a closed tour that is given whole need not.
    fn opens_circuits(&self) -> bool {
        self.circuits.len() > 1 || self.linking.shape == Shape::Open
    }

    fn encode(&self, tour: &Cover) -> Vec<bool> {
        let mut assignment = self.cover.encode(tour);
        for moves in &self.circuits {
            let first = moves.iter().position(|&step| !tour.has(step));
            let first = first.filter(|_| self.opens_circuits());
            assignment.extend((0..moves.len()).map(|place| Some(place) == first));
        }
        let factor = self.pseudotour.cover();
        assignment.extend(self.placements.iter().map(|(_, shape)| shape.apply(factor) == *tour));
        assignment
    }
}

/// A linking found without a solver, if one is to be had quickly.
pub fn quick(
    linking: &Linking,
    pseudotour: &Pseudotour,
    subproblem: Subproblem,
    budget: &Budget,
) -> Option<Cover> {
    let factor = pseudotour.cover();
    match (subproblem, linking.polygon) {
        _ if linking.symmetry.is_some() => None,
        (Subproblem::Deleting(_), _) => None,
        (Subproblem::Any | Subproblem::Fewest, _) => {
            tour::link(factor, linking.shape, &|| budget.is_spent())
        }
        (Subproblem::Simple, Some(named)) => {
            Some(named.linkings(pseudotour).next()?.1.apply(factor))
        }
        (Subproblem::Simple, None) if pseudotour.circuit_count() == 1 => {
            tour::link(factor, linking.shape, &|| budget.is_spent())
        }
        (Subproblem::Simple, None) => {
            let polygon = first_simple(pseudotour, &|| budget.is_spent())?;
            let mut tour = polygon.apply(factor);
            if linking.shape == Shape::Open {
                tour.toggle(polygon.moves(factor.leaper()).last()?);
            }
            Some(tour)
        }
    }
}

impl Encoding for LinkEncoding {
    fn problem(&self) -> Problem {
        self.linking.problem(self.subproblem)
    }

    fn model(&self) -> &Model {
        self.model.get_or_init(|| self.build())
    }

    fn cuts(&self, assignment: &[bool]) -> Vec<Constraint> {
        self.cover.cuts(assignment)
    }

    fn cut_named(&self, rule: &str) -> Option<Constraint> {
        self.cover.cut_named(rule)
    }

    fn answer(&self, assignment: &[bool]) -> Value {
        self.cover.answer(assignment)
    }

    fn is_decision(&self) -> bool {
        self.subproblem != Subproblem::Fewest
            && self.linking.objective_at(self.subproblem) == Objective::None
    }

    fn is_restricted(&self) -> bool {
        self.linking.symmetry.is_some()
            || self.linking.polygon.is_some()
            || matches!(self.subproblem, Subproblem::Deleting(_))
    }

    fn suggestion(&self, _seed: u32, budget: &Budget) -> Option<Vec<bool>> {
        if self.subproblem == Subproblem::Simple && self.linking.board.area() <= SMALL_AREA {
            return None;
        }
        Some(self.encode(&quick(&self.linking, &self.pseudotour, self.subproblem, budget)?))
    }

    fn potential(&self) -> Option<Potential> {
        (!self.is_decision()).then(|| self.weigh())
    }
}

impl Complete for LinkEncoding {
    fn path_demands(&self) -> Result<Vec<PathDemand>> {
        self.cover.path_demands()
    }
}
