//! What each subject adds to an outcome, gathered in one type.

use std::fmt;

use serde::Serialize;

use crate::engine;
use crate::topics::bounds::BoundDetails;
use crate::topics::families::heel::HeelRows;
use crate::topics::families::{CornerDetails, FamilyDetails};
use crate::topics::tours::any::SpeltTour;

/// The result of a search, whatever its subject.
pub type Outcome = engine::Outcome<AnyDetails>;

/// The keys that belong to one kind of problem. They appear in the outcome's JSON.
#[doc(hidden)]
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct AnyDetails(pub(crate) Details);

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Details {
    None(()),
    Tour(SpeltTour),
    Bound(BoundDetails),
    Heel(HeelRows),
    Corners(CornerDetails),
    Family(FamilyDetails),
}

/// An outcome of one subject, as one of any.
pub fn widen<D>(outcome: engine::Outcome<D>, subject: fn(D) -> Details) -> Outcome {
    outcome.map(|details| AnyDetails(subject(details)))
}

/// The lines that follow the checker's statements.
impl fmt::Display for Details {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None(()) => Ok(()),
            Self::Tour(details) => details.fmt(out),
            Self::Bound(details) => details.fmt(out),
            Self::Heel(details) => details.fmt(out),
            Self::Corners(details) => details.fmt(out),
            Self::Family(details) => details.fmt(out),
        }
    }
}
