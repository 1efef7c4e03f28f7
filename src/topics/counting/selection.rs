//! The tours that a list or a sample is taken from: all that meet the conditions, or only the best
//! of those. A sweep numbers them where it fits. On a wider board the solver finds them one by one.

use anyhow::Result;
use num_bigint::BigUint;

use super::sweep::{Demands, Direction, Sweep, Totals, Work};
use super::without_limit;
use crate::board::{Cover, Symmetry};
use crate::topics::tours::{Goal, Objective, Tours};

/// Where the solver can take over, a sweep is not worth more memory than this.
const QUICK_SWEEP_BYTES: u64 = 256 << 20;
/// The squares of the tours that are traced back together.
const BATCH_SQUARES: usize = 1 << 23;

/// The tours to list or to draw from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Selection {
    /// The board and the conditions.
    pub tours: Tours,
    /// Only the tours with the least of this, unless it is [`Objective::None`].
    pub optimal: Objective,
    /// With the most of it instead.
    pub most: bool,
}

/// The selected tours, numbered from 0.
pub(super) struct Numbered {
    sweep: Sweep,
    blank: Cover,
    pub totals: Totals,
}

impl Selection {
    /// Selects all of these tours.
    #[must_use]
    pub const fn of(tours: Tours) -> Self {
        Self { tours, optimal: Objective::None, most: false }
    }

    /// Whether a measure singles the tours out, so that they may be few even on a wide board.
    pub(super) fn is_measured(&self) -> bool {
        without_limit(&self.tours, self.optimal).1 != Objective::None
    }

    pub(super) fn goal(&self) -> Goal {
        Goal { most: self.most, ..self.optimal.into() }
    }

    /// Sweeps the board. With `is_quick`, a sweep that would be long is refused as too wide.
    pub(super) fn numbered(&self, is_quick: bool, work: &Work) -> Result<Numbered> {
        let Self { tours, optimal, most } = self;
        let memory = if is_quick { work.memory.min(QUICK_SWEEP_BYTES) } else { work.memory };
        let is_open_to_count = !Demands::is_obstructed(tours, work.budget)?;
        let demands = || Demands::new(tours, *optimal, Symmetry::Identity, work.budget);
        let demands = is_open_to_count.then(demands);
        let sweep = Sweep::new(demands, Direction::Forwards, &Work { memory, ..*work })?;
        let totals = match optimal {
            _ if !is_open_to_count => Totals::new(),
            Objective::None => sweep.totals(None, work)?,
            _ if *most => sweep.totals(None, work)?.pop_last().into_iter().collect(),
            _ => sweep.least(work)?.into_iter().collect(),
        };
        Ok(Numbered { sweep, blank: Cover::empty(tours.board.clone(), tours.leaper), totals })
    }
}

impl Numbered {
    pub fn count(&self) -> BigUint {
        self.totals.values().sum()
    }

    /// How many tours to ask for at once.
    pub const fn batch(&self) -> usize {
        BATCH_SQUARES.div_ceil(self.blank.board().area())
    }

    /// The tours with these numbers, which are below the count. A lower measure has lower numbers.
    pub fn tours(&self, numbers: impl Iterator<Item = BigUint>, work: &Work) -> Result<Vec<Cover>> {
        let place = |mut number: BigUint| {
            for (&value, count) in &self.totals {
                if number < *count {
                    return Some((value, number));
                }
                number -= count;
            }
            None
        };
        self.sweep.tours_at(numbers.map_while(place).collect(), &self.blank, work)
    }
}
