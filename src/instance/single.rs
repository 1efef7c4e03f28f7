//! The tasks that are one model, which can be exported or split.

use std::sync::Arc;

use anyhow::Result;

use super::Task;
use crate::problems::complete::Complete;
use crate::problems::cover::{CoverProblem, Objective};

impl Task {
    pub fn single_model(&self) -> Result<Arc<dyn Complete>> {
        Ok(match self {
            Self::Turns(tours) => Arc::new(CoverProblem::new(tours.clone(), Objective::Turns)?),
            Self::Crossings(tours) => {
                Arc::new(CoverProblem::new(tours.clone(), Objective::Crossings)?)
            }
        })
    }
}
