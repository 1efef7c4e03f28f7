//! The claims that every large 2-factor has at least 8n - C turns, as `docs/formats/all-sizes.md` and
//! `all-sizes-by-field.md` define them, and which of two is worth keeping.

use serde::{Deserialize, Serialize};

use super::field::Field;
use crate::board::Cell;
use crate::checker::Statement;
use crate::engine::store::{Checked, Policy};

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", deny_unknown_fields)]
pub enum AllSizesClaim {
    #[serde(rename = "all-sizes")]
    ByPotential(Weights),
    #[serde(rename = "all-sizes-by-field")]
    ByField { constant: u32, potential: CornerPotential, scale: i64, cases: Vec<FieldCase> },
}

/// A bound that one potential proves.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weights {
    pub constant: u32,
    pub potential: CornerPotential,
}

/// The weights of one corner and one side. Each is listed as a move's two ends and its weight at
/// the first; the second has the opposite.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CornerPotential {
    pub scale: i64,
    pub size: i32,
    /// The ends are given by their depths.
    pub side: Vec<(i32, i32, i64)>,
    pub corner: Vec<(Cell, Cell, i64)>,
}

/// The weights for a board whose middle follows one field.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FieldCase {
    pub field: Field,
    pub side: Vec<i64>,
    pub corner: Vec<Vec<i64>>,
}

/// What the checker found that a claim proves: at least 8n - `constant` turns for all n >= `from`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct AllSizes {
    pub constant: i64,
    pub from: i64,
}

impl AllSizes {
    pub fn of(statement: &Statement) -> serde_json::Result<Self> {
        Self::deserialize(&statement.problem)
    }
}

impl AllSizesClaim {
    pub const fn constant(&self) -> u32 {
        let (Self::ByPotential(Weights { constant, .. }) | Self::ByField { constant, .. }) = self;
        *constant
    }
}

/// The claim of a built-in certificate that has just one.
pub fn only_claim(certificate: &str) -> serde_json::Result<AllSizesClaim> {
    #[derive(Deserialize)]
    struct Certificate {
        claims: [AllSizesClaim; 1],
    }
    serde_json::from_str(certificate).map(|Certificate { claims: [claim] }| claim)
}

/// Keeps the claims of which none implies another.
pub struct Strongest;

impl Policy for Strongest {
    type Claim = AllSizesClaim;

    fn admits(&self, _: &AllSizesClaim) -> bool {
        true
    }

    fn is_as_good(&self, one: &Checked<AllSizesClaim>, other: &Checked<AllSizesClaim>) -> bool {
        matches!((AllSizes::of(&one.statement), AllSizes::of(&other.statement)),
            (Ok(one), Ok(other)) if one.constant <= other.constant && one.from <= other.from)
    }
}

impl CornerPotential {
    pub fn side_weight(&self, from: i32, to: i32) -> i64 {
        look_up(&self.side, &from, &to)
    }

    pub fn corner_weight(&self, from: Cell, to: Cell) -> i64 {
        look_up(&self.corner, &from, &to)
    }
}

fn look_up<End: PartialEq>(weights: &[(End, End, i64)], from: &End, to: &End) -> i64 {
    let weight = |(first, second, weight): &(End, End, i64)| match (first, second) {
        ends if ends == (from, to) => Some(*weight),
        ends if ends == (to, from) => Some(-weight),
        _ => None,
    };
    weights.iter().find_map(weight).unwrap_or(0)
}
