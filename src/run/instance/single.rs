//! The tasks that are one model, which can be exported or split.

use anyhow::{Result, bail};

use super::Task;
use crate::engine::Options;
use crate::engine::budget::Budget;
use crate::engine::encoding::Complete;
use crate::topics::families::heel::HeelEncoding;
use crate::topics::fields::ByField;
use crate::topics::linking::encoding::LinkEncoding;
use crate::topics::tours::{BestTour, CoverEncoding, Objective};
use crate::topics::walks::rings::RingsEncoding;

impl Task {
    /// The search by field, if it can take this task.
    pub fn by_field(&self, options: &Options) -> Result<Option<ByField<'_>>> {
        match self {
            Self::Turns(BestTour { tours, cost: None, most: false }) => ByField::of(tours, options),
            _ => Ok(None),
        }
    }

    pub fn single_model(&self) -> Result<Box<dyn Complete>> {
        let cover = |best: &BestTour, objective| {
            CoverEncoding::new(best.tours.clone(), best.goal(objective)?)
        };
        Ok(match self {
            Self::Turns(best) => Box::new(cover(best, Some(Objective::Turns))?),
            Self::Crossings(best) => Box::new(cover(best, Some(Objective::Crossings))?),
            Self::Cost(best) => Box::new(cover(best, None)?),
            Self::Tour(request) => Box::new(CoverEncoding::new(request.tours()?, Objective::None)?),
            Self::Link(linking) => {
                Box::new(LinkEncoding::new(linking, linking.first_subproblem())?)
            }
            Self::Rings(hunt) => Box::new(RingsEncoding::new(hunt)?),
            Self::Heel(heels) => Box::new(HeelEncoding::new(*heels)?),
            Self::Corners(corners) if corners.heel.is_none() => {
                let tours = corners.tours(&corners.frames(None, &Budget::unlimited())?[0])?;
                Box::new(CoverEncoding::new(tours, Objective::Turns)?)
            }
            _ => bail!(
                "this instance is not a single model, as those of turns, crossings, cost, tour, \
                 heel, corners with given sides, link and rings are; `destrier run` answers it"
            ),
        })
    }
}
