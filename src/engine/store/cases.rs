//! A lower bound by cases, each of which has a model of its own: `docs/formats/by-field.md`. What the
//! cases are, and why they cover every solution, is known only to their subject and the checker.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::claim::{NamedPotential, Problem};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CaseBound {
    pub problem: Problem,
    pub bound: i64,
    pub forcing: Value,
    pub cases: Vec<Case>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    pub field: Value,
    pub potential: NamedPotential,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub narrowing: Option<Value>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub refutation: Option<Evidence>,
}

/// A refutation with one proof, less its problem and its bound.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Evidence {
    potentials: Vec<NamedPotential>,
    formula: String,
    finish: Finish,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Finish {
    clauses: String,
    proof: String,
}

impl Case {
    /// The bound is in every name, so that a better proof never overwrites the saved one. The
    /// files are packed, which more than halves a large board's certificate.
    pub fn name_files(&mut self, bound: i64, number: usize) {
        if let Some(Evidence { formula, finish: Finish { clauses, proof }, .. }) =
            &mut self.refutation
        {
            [*formula, *clauses, *proof] =
                Evidence::FILES.map(|name| format!("field-{bound}-{number}-{name}.gz"));
        }
    }
}

impl Evidence {
    /// The names of its files, until [`Case::name_files`] sets them apart.
    pub const FILES: [&str; 3] = ["formula.txt", "cuts.txt", "proof.lrat"];

    pub fn new(potentials: Vec<NamedPotential>) -> Self {
        let [formula, clauses, proof] = Self::FILES.map(String::from);
        Self { potentials, formula, finish: Finish { clauses, proof } }
    }

    /// In the order of [`Self::FILES`].
    pub fn files(&self) -> [&str; 3] {
        [&self.formula, &self.finish.clauses, &self.finish.proof]
    }
}
