//! Finds a potential as strong as the model's LP, and one in coarse units that is nearly so.
//!
//! The fine one gives the bound. The coarse one goes into formulas, whose counters grow with its
//! scale. `forced` sets aside what is fixed, `program` states the rest, and `ascent` solves it.
//! Where a subject knows a scale that loses nothing, `exact` looks for whole weights directly.

mod ascent;
mod exact;
mod forced;
mod program;

use anyhow::Result;

use crate::engine::Options;
use crate::engine::budget::Budget;
use crate::engine::encoding::Unknowns;
use crate::engine::model::{Model, Potential};
use ascent::Ascent;
pub use exact::find;
use forced::Forced;
use program::Program;

/// Rounding to this scale loses next to nothing.
const FINE_SCALE: i64 = 720_720;
/// The scales that are tried for the coarse potential.
const SCALES: [i64; 5] = [1, 2, 4, 6, 12];
/// As shares of a site's range of costs: a loss that is not worth a finer scale, and the least gain
/// that is.
const SMALL_LOSS: f64 = 0.2;
const LEAST_GAIN: f64 = 0.15;
/// How far above the floor, in costs, a state is put that the fixed atoms rule out.
const RULED_OUT: i64 = 32;

const MOST_STEPS: usize = 3000;
/// The steps times the program's size, for each second of a time limit, and for at most this many.
const WORK_PER_SECOND: usize = 20_000_000;
const MOST_SECONDS: u64 = 60;
/// Rounding pins the unknowns in this many lots, and climbs a thirtieth as far after each.
const LOTS: usize = 16;

/// A model's LP, solved as far as the effort went. Any weights are sound, so stopping early only
/// costs sharpness.
pub enum Relaxation<'a> {
    Exact(Potential),
    /// With the scales to round it to.
    Fractional(Box<Fractional<'a>>, &'static [i64]),
}

pub struct Fractional<'a> {
    model: &'a Model,
    forced: Forced,
    ascent: Ascent,
    steps: usize,
}

impl<'a> Relaxation<'a> {
    /// The effort follows the time limit and not the clock, so that a run repeats.
    pub fn new(
        model: &'a Model,
        unknowns: &Unknowns,
        options: &Options,
        budget: &Budget,
    ) -> Result<Self> {
        if unknowns.exact_scale.is_some() {
            return Ok(Self::Exact(find(model, unknowns, options.seed, budget)?));
        }
        let seconds =
            options.time_limit.map_or(MOST_SECONDS, |it| it.as_secs().clamp(1, MOST_SECONDS));
        let work = WORK_PER_SECOND * seconds as usize;
        let scales = if unknowns.is_weak { &[][..] } else { &SCALES };
        let solved =
            Fractional::new(model, unknowns, |size| MOST_STEPS.min(work / size.max(1)), budget)?;
        Ok(Self::Fractional(Box::new(solved), scales))
    }

    pub fn fine(&self) -> Potential {
        match self {
            Self::Exact(potential) => potential.clone(),
            Self::Fractional(it, _) => it.fine(),
        }
    }

    pub fn coarse(self, budget: &Budget) -> Potential {
        match self {
            Self::Exact(potential) => potential,
            Self::Fractional(it, scales) => it.coarse(scales, budget),
        }
    }
}

impl<'a> Fractional<'a> {
    /// `steps` says how far to climb, given the size of the program.
    pub fn new(
        model: &'a Model,
        unknowns: &Unknowns,
        steps: impl Fn(usize) -> usize,
        budget: &Budget,
    ) -> Result<Self> {
        // Which site forces an atom depends on their order, and that would spoil a symmetry.
        let forced =
            if unknowns.ties.is_empty() { Forced::propagated(model) } else { Forced::none(model) };
        let program = Program::new(model, unknowns, &forced, budget)?;
        let (steps, mut ascent) = (steps(program.size()), Ascent::new(program));
        ascent.climb(steps, budget);
        Ok(Self { model, forced, ascent, steps })
    }

    fn potential(&self, ascent: &Ascent, scale: i64, margin: i64) -> Potential {
        let mut potential = ascent.program.potential(self.model, ascent.values(), scale);
        self.forced.penalise(self.model, &mut potential, margin * scale);
        potential
    }

    pub fn fine(&self) -> Potential {
        self.at_scale(FINE_SCALE)
    }

    pub fn at_scale(&self, scale: i64) -> Potential {
        self.potential(&self.ascent, scale, 0)
    }

    /// The potential of the least scale that is nearly as good as any. With no scales it weighs only
    /// the forced atoms.
    pub fn coarse(&self, scales: &[i64], budget: &Budget) -> Potential {
        let unit = self.ascent.program.unit;
        let worth = |ascent: &Ascent| ascent.program.base(ascent.values());
        let (fine, mut best) = (worth(&self.ascent), (1, self.ascent.at_zero()));
        for &scale in scales {
            if fine - worth(&best.1) <= SMALL_LOSS * unit || budget.is_spent() {
                break;
            }
            let rounded = self.round(scale, budget);
            if worth(&rounded) > worth(&best.1) + LEAST_GAIN * unit {
                best = (scale, rounded);
            }
        }
        // A wide margin keeps the fixed parts out of the counter, unless it runs into the limit on weights.
        let [plain, wide] = [0, RULED_OUT].map(|margin| self.potential(&best.1, best.0, margin));

        let chosen = if wide.base(self.model) >= plain.base(self.model) { wide } else { plain };
        if chosen.base(self.model) < 0 { Potential::zero() } else { chosen }
    }

    /// Brings every unknown to a multiple of 1 / `scale` of the costs' common factor. Rounding all at
    /// once would lose a little at every site, so the nearest are pinned first, and the rest climb
    /// again to make up for it.
    fn round(&self, scale: i64, budget: &Budget) -> Ascent {
        let mut ascent = self.ascent.clone();
        let grain = ascent.program.common_factor / scale as f64;
        let nearest = |value: f64| (value / grain).round() * grain;
        let distance = |value: f64| (value - nearest(value)).abs();
        for lots_left in (1..=LOTS).rev() {
            let values = ascent.values().iter().copied().enumerate();
            let mut loose: Vec<(usize, f64)> =
                values.filter(|it| !ascent.is_pinned(it.0)).collect();
            loose.sort_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
            for &(unknown, value) in &loose[..(2 * loose.len()).div_ceil(lots_left + 1)] {
                ascent.pin(unknown, nearest(value));
            }
            if lots_left > 1 {
                ascent.climb(self.steps / 30, budget);
            }
        }
        ascent
    }
}
