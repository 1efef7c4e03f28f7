//! A forecast of the memory that a sweep needs, so that a hopeless one is refused in seconds.
//!
//! The needs of the frontier bound the number of profiles and of states at every step. Only a share
//! of those occur. The share is measured on the profiles found so far, and applied to the widest step.

use super::demands::Demands;
use super::needs::Needs;
use crate::board::{Cell, Shape};
use crate::engine::budget::Limit;

/// Fewer profiles than this say too little, and cost too little to matter.
const TELLING_PROFILES: usize = 1 << 19;
/// A key and a count, before and after a step.
const BYTES_PER_STATE: f64 = 32.0;
/// Its edges, over all the steps that are as wide.
const BYTES_PER_PROFILE: f64 = 400.0;
/// The forecast is rough, so a sweep is tried unless it passes the memory this many times over.
const MARGIN: f64 = 3.0;

/// How many profiles and states a frontier could have, if its cells were independent.
#[derive(Clone, Copy, Debug)]
pub struct Spread {
    profiles: f64,
    states: f64,
}

/// A sweep that was not begun, because it would not fit in memory.
#[derive(Debug, thiserror::Error)]
#[error("the board is too wide to sweep: {0}")]
pub struct TooWide(pub String, #[source] pub Limit);

impl Spread {
    pub fn of<'a>(demands: &Demands, frontier: impl Iterator<Item = (Cell, &'a Needs)>) -> Self {
        // By the number of loose ends.
        let mut profiles = vec![1.0];
        for (cell, needs) in frontier {
            let orbit = demands.orbit(cell, |symmetry, it| symmetry.cell(&demands.board, it));
            if orbit.iter().all(|&image| cell <= image) {
                let possible = needs.all.iter().filter(|need| !need.choices.is_empty());
                let loose = possible.clone().filter(|need| need.moves == 1).count() as f64;
                let others = possible.count() as f64 - loose;
                profiles.push(0.0);
                for ends in (0..profiles.len()).rev() {
                    let fewer = ends.checked_sub(1).map_or(0.0, |fewer| profiles[fewer]);
                    profiles[ends] = profiles[ends] * others + fewer * loose;
                }
            }
        }
        let (mut pairings, mut states) = (1.0, 0.0);
        for (ends, profiles) in profiles.iter().enumerate() {
            if ends % 2 == 1 && demands.shape != Shape::TwoFactor {
                // Paths that cannot cross pair up in a Catalan number of ways.
                let (ends, can_cross) = (ends as f64, demands.leaper.step(0) != (0, 1));
                pairings *= if can_cross { ends } else { 4.0 * ends / (ends + 3.0) };
            }
            states += profiles * pairings;
        }
        Self { profiles: profiles.iter().sum(), states }
    }
}

/// Refuses a sweep that has `found` profiles after the first of these steps, if the rest will not
/// fit in `memory` bytes.
pub fn expect_room(spreads: &[Spread], found: usize, memory: u64) -> Result<(), TooWide> {
    if found < TELLING_PROFILES {
        return Ok(());
    }
    let share = found as f64 / spreads[0].profiles;
    let most = |of: fn(&Spread) -> f64| share * spreads.iter().map(of).fold(0.0, f64::max);
    let states = most(|it| it.states);
    let bytes = BYTES_PER_STATE * states + BYTES_PER_PROFILE * most(|it| it.profiles);
    if bytes <= MARGIN * memory as f64 {
        return Ok(());
    }
    let gigabytes = |bytes: f64| match bytes / f64::from(1 << 30) {
        small @ ..10.0 => format!("{small:.2} GB"),
        middling @ ..1e4 => format!("{middling:.0} GB"),
        large => format!("{large:.0e} GB"),
    };
    let (needed, allowed) = (gigabytes(bytes), gigabytes(memory as f64));
    let forecast = format!(
        "it would hold roughly {states:.0e} states at once, in {needed}, and may use {allowed}"
    );
    Err(TooWide(forecast, Limit::Memory))
}
