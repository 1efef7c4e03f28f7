//! What each subject adds to an outcome, gathered in one type.

use std::fmt;

use serde::Serialize;

use crate::engine;
use crate::topics::bounds::BoundDetails;
use crate::topics::families::heel::HeelRows;
use crate::topics::families::{CornerDetails, FamilyDetails};
use crate::topics::linking::LinkDetails;
use crate::topics::tours::any::SpeltTour;
use crate::topics::walks::reach::AllPairs;
use crate::topics::walks::rings::Route;
use crate::topics::walks::trapped::Record;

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
    Link(LinkDetails),
    Rings(Route),
    Trapped(Record),
    Reach(Option<AllPairs>),
}

/// An outcome of one subject, as one of any.
pub fn widen<D>(outcome: engine::Outcome<D>, subject: fn(D) -> Details) -> Outcome {
    outcome.map(|details| AnyDetails(subject(details)))
}

/// The lines that follow the checker's statements.
impl fmt::Display for Details {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            // Only `run` answers the last two, and it prints one line for an instance.
            Self::None(()) | Self::Trapped(_) | Self::Reach(_) => Ok(()),
            Self::Rings(details) => details.fmt(out),
            Self::Tour(details) => details.fmt(out),
            Self::Bound(details) => details.fmt(out),
            Self::Heel(details) => details.fmt(out),
            Self::Corners(details) => details.fmt(out),
            Self::Family(details) => details.fmt(out),
            Self::Link(details) => details.fmt(out),
        }
    }
}
