//! Problems that one run of an outside solver can answer.

use anyhow::Result;

use super::encoding::Problem;
use super::model::export::PathRule;

pub trait Complete: Problem {
    /// Rules that an assignment of the model meets exactly when it needs no cut.
    fn path_rules(&self) -> Result<Vec<PathRule>>;
}

/// A walk's model is whole as it is.
impl Complete for super::rings::RingsProblem {
    fn path_rules(&self) -> Result<Vec<PathRule>> {
        Ok(Vec::new())
    }
}
