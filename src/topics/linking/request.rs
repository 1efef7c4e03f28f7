//! What a user asks about a pseudotour, and the problems, as a certificate states them, that it
//! takes to answer.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::NamedPolygon;
use crate::board::{Board, Cover, Leaper, Pseudotour, Rotation, Shape, Symmetry};
use crate::engine::store::Problem;
use crate::topics::tours::{Objective, Tours};

/// Which linkings are wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Exchange {
    /// One move from each circuit; failing that, the fewest
    #[default]
    Simple,
    /// The fewest moves in all
    Fewest,
    /// Any number of moves, which is quick on the largest boards
    Any,
}

/// What a user asks about a pseudotour.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Linking {
    pub board: Board,
    #[serde(default)]
    pub leaper: Leaper,
    /// Rows of move codes, as in a witness.
    pub circuits: Vec<String>,
    #[serde(default)]
    pub shape: Shape,
    #[serde(default)]
    pub exchange: Exchange,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub objective: Option<Objective>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub symmetry: Option<Rotation>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub polygon: Option<NamedPolygon>,
    /// Whether to list every simple linking.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub all: bool,
}

/// One of the problems that are solved on the way to the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subproblem {
    Simple,
    Any,
    Fewest,
    /// The best linking that deletes this many moves.
    Deleting(usize),
}

impl Linking {
    /// Asks for any closed simple linking.
    pub fn of(pseudotour: &Pseudotour) -> Self {
        let cover = pseudotour.cover();
        Self {
            board: cover.board().clone(),
            leaper: cover.leaper(),
            circuits: cover.rows(),
            shape: Shape::Closed,
            exchange: Exchange::Simple,
            objective: None,
            symmetry: None,
            polygon: None,
            all: false,
        }
    }

    /// The circuits, once the question is known to make sense.
    pub fn pseudotour(&self) -> Result<Pseudotour> {
        let Self { board, all, shape, exchange, .. } = self;
        ensure!(*shape != Shape::TwoFactor, "a linking's shape is closed or open");
        ensure!(
            *shape == Shape::Closed && *exchange == Exchange::Simple
                || !all && self.polygon.is_none(),
            "only closed simple linkings have polygons to ask for or to list"
        );
        ensure!(
            self.objective.is_none() || !all && *exchange != Exchange::Any,
            "an objective chooses one among the simple linkings, or among those of fewest moves"
        );
        if let Some(symmetry) = self.symmetry.map(Symmetry::from) {
            let name = symmetry.name();
            ensure!(
                symmetry.preserves(board),
                "a {name} does not map this {board} board to itself"
            );
        }
        let cover = Cover::from_rows(board.clone(), self.leaper, &self.circuits);
        cover.and_then(Pseudotour::new).context("in the circuits")
    }

    /// All the tours of the wanted shape and symmetry.
    pub fn tours(&self) -> Tours {
        let Self { leaper, shape, symmetry, .. } = *self;
        Tours { leaper, shape, symmetry, ..Tours::on(self.board.clone()) }
    }

    /// The problem that is asked first.
    pub const fn first_subproblem(&self) -> Subproblem {
        match self.exchange {
            Exchange::Simple => Subproblem::Simple,
            Exchange::Fewest => Subproblem::Fewest,
            Exchange::Any => Subproblem::Any,
        }
    }

    /// What the value of its outcome counts.
    pub fn unit(&self) -> &'static str {
        match (self.exchange, self.objective) {
            (Exchange::Simple, Some(Objective::Turns)) => "turns",
            (Exchange::Simple, Some(Objective::Crossings)) => "crossings",
            _ => "deleted moves",
        }
    }

    /// What a subproblem minimises, apart from deleted moves.
    pub fn objective_at(&self, subproblem: Subproblem) -> Objective {
        self.objective.filter(|_| subproblem != Subproblem::Fewest).unwrap_or(Objective::None)
    }

    /// A subproblem as the certificate format states it.
    pub fn problem(&self, subproblem: Subproblem) -> Problem {
        /// The problem of all tours, with the keys that a linking adds or replaces.
        #[derive(Serialize)]
        struct Stated<'a> {
            #[serde(flatten)]
            tours: Problem,
            r#type: &'a str,
            circuits: &'a [String],
            simple: bool,
            #[serde(flatten)]
            demand: Option<Demand>,
        }
        #[derive(Serialize)]
        #[serde(rename_all = "lowercase")]
        enum Demand {
            Objective(&'static str),
            Deleted(usize),
            Polygon(NamedPolygon),
        }
        Problem::new(&Stated {
            tours: self.tours().problem(self.objective_at(subproblem)),
            r#type: "link",
            circuits: &self.circuits,
            simple: subproblem == Subproblem::Simple,
            demand: match subproblem {
                Subproblem::Fewest => Some(Demand::Objective("deleted")),
                Subproblem::Deleting(count) => Some(Demand::Deleted(count)),
                Subproblem::Simple | Subproblem::Any => self.polygon.map(Demand::Polygon),
            },
        })
    }
}
