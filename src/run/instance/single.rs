//! The tasks that are one model, which can be exported or split.

use std::sync::Arc;

use anyhow::{Result, bail};

use super::Task;
use crate::engine::complete::Complete;
use crate::topics::families::heel::HeelProblem;
use crate::topics::linking::encoding::LinkProblem;
use crate::topics::tours::{CoverProblem, Objective};
use crate::topics::walks::rings::RingsProblem;

impl Task {
    pub fn single_model(&self) -> Result<Arc<dyn Complete>> {
        Ok(match self {
            Self::Turns(tours) => Arc::new(CoverProblem::new(tours.clone(), Objective::Turns)?),
            Self::Crossings(tours) => {
                Arc::new(CoverProblem::new(tours.clone(), Objective::Crossings)?)
            }
            Self::Tour(request) => Arc::new(CoverProblem::new(request.tours(), Objective::None)?),
            Self::Link(linking) => Arc::new(LinkProblem::new(linking, linking.first_stage())?),
            Self::Rings(turn) => Arc::new(RingsProblem::new(turn)?),
            Self::Heel(heels) => Arc::new(HeelProblem::new(*heels)?),
            Self::Corners(corners) if corners.heel.is_none() => {
                let tours = corners.tours(&corners.frames(None)?[0])?;
                Arc::new(CoverProblem::new(tours, Objective::Turns)?)
            }
            _ => bail!(
                "this instance is not a single model, as those of turns, crossings, tour, heel, \
                 corners with given sides, link and rings are; `destrier run` answers it"
            ),
        })
    }
}
