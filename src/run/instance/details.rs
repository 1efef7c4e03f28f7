//! What each subject adds to an outcome, gathered in one type.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::engine;
use crate::notation::TourJson;
use crate::topics::bounds::BoundDetails;
use crate::topics::families::heel::HeelRows;
use crate::topics::families::{CornerDetails, FamilyDetails};
use crate::topics::folds::FoldDetails;
use crate::topics::linking::LinkDetails;
use crate::topics::tiles::CrossingBound;
use crate::topics::tours::any::SpeltTour;
use crate::topics::walks::reach::AllPairs;
use crate::topics::walks::rings::Route;
use crate::topics::walks::trapped::Record;

/// The largest tour that an outcome holds. Any other is in its certificate.
const MAX_TOUR_CELLS: usize = 1_000_000;

/// The result of a search, whatever its subject.
pub type Outcome = engine::Outcome<AnyDetails>;

/// The keys that belong to one kind of problem. They appear in the outcome's JSON.
#[doc(hidden)]
#[derive(Clone, Debug, Serialize)]
pub struct AnyDetails {
    #[serde(flatten)]
    pub(crate) own: Details,
    #[serde(skip_serializing_if = "Option::is_none")]
    tour: Option<TourJson>,
    /// The same, for the subjects whose own `tour` is a list of squares.
    #[serde(skip_serializing_if = "Option::is_none")]
    tour_json: Option<TourJson>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Details {
    None(()),
    Tour(SpeltTour),
    Bound(BoundDetails),
    CrossingBound(Option<CrossingBound>),
    Heel(HeelRows),
    Corners(CornerDetails),
    Family(FamilyDetails),
    Folds(FoldDetails),
    Link(LinkDetails),
    Rings(Route),
    Trapped(Record),
    Reach(Option<AllPairs>),
}

/// An outcome of one subject, as one of any.
pub fn widen<D>(outcome: engine::Outcome<D>, subject: fn(D) -> Details) -> Outcome {
    #[derive(Deserialize)]
    struct OnBoard {
        board: Board,
    }
    let on_board = outcome.witness.as_ref().and_then(|it| it.problem.read::<OnBoard>());
    let is_shown = on_board.is_some_and(|it| it.board.cell_count() <= MAX_TOUR_CELLS);
    let best = is_shown.then(|| outcome.cover()).flatten().map(TourJson);
    outcome.map(|details| match subject(details) {
        own @ (Details::Tour(_) | Details::Link(_)) => {
            AnyDetails { own, tour: None, tour_json: best }
        }
        own => AnyDetails { own, tour: best, tour_json: None },
    })
}

/// The lines that follow the checker's statements.
impl fmt::Display for Details {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            // Only `run` answers the last two, and it prints one line for an instance.
            Self::None(()) | Self::CrossingBound(_) | Self::Trapped(_) | Self::Reach(_) => Ok(()),
            Self::Rings(details) => details.fmt(out),
            Self::Tour(details) => details.fmt(out),
            Self::Bound(details) => details.fmt(out),
            Self::Heel(details) => details.fmt(out),
            Self::Corners(details) => details.fmt(out),
            Self::Family(details) => details.fmt(out),
            Self::Folds(details) => details.fmt(out),
            Self::Link(details) => details.fmt(out),
        }
    }
}
