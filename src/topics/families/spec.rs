//! The settings of a search for a family, as an instance file has them, and which of them make sense.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::Sides;
use super::corners::{Corners, DEFAULT_CORNER, square_tours};
use crate::board::{Band, Pattern, is_turn, parse_pair};
use crate::topics::tours::Objective;

/// The columns along a side in which the lower bound of 8n - 64 finds its turns.
pub const CHARGED_DEPTH: u32 = 4;

/// Which families to search among.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Families {
    pub size: u32,
    pub period: u32,
    /// The band's first column; by default the band is in the middle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub band: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub straight_depth: Option<u32>,
    /// The words that the straight cells may have; if empty, any that the checker's argument covers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub directions: Vec<String>,
    /// What the certificate counts, if not turns. The search always looks for few turns.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub objective: Option<Objective>,
    /// With sides or a heel, only the corners are searched.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub corner: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sides: Option<Sides>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub heel: Option<Pattern>,
}

impl Families {
    pub fn objective(&self) -> Objective {
        self.objective.unwrap_or(Objective::Turns)
    }

    /// The corners problem of the base, if its sides are given.
    pub fn corners(&self) -> Option<Corners> {
        let Self { size, corner, sides, heel, .. } = self.clone();
        (sides.is_some() || heel.is_some()).then(|| Corners {
            size,
            corner: corner.unwrap_or(DEFAULT_CORNER),
            sides,
            heel,
        })
    }

    /// The band, once everything asked is found to make sense.
    pub fn validate(&self) -> Result<Band> {
        let Self { size, period, .. } = *self;
        square_tours(size)?;
        self.direction_bits()?;
        ensure!(self.objective() != Objective::None, "a family's objective is turns or crossings");
        ensure!(
            period > 0 && period % 2 == 0,
            "the period must be even and positive, since no board of odd size has a closed tour"
        );
        let corner = self.corners().map(|corners| corners.corner);
        if corner.is_some() {
            ensure!(
                self.straight_depth.is_none() && self.directions.is_empty(),
                "sides or a heel already settle the interior; leave out the straight depth and the directions"
            );
        } else {
            ensure!(self.corner.is_none(), "a corner size needs sides or a heel");
        }
        let start = self.band.unwrap_or(size.saturating_sub(period) / 2);
        let band = Band::new(start as usize, period as usize, size as usize)?;
        let margin = corner.map_or(CHARGED_DEPTH, |corner| corner.max(2)) as usize;
        ensure!(
            band.start >= margin && band.end() + margin <= size as usize,
            "the band, columns {start} to {}, must leave the {margin} columns of each corner clear on a board of size {size}",
            band.end() - 1
        );
        Ok(band)
    }

    pub(super) fn direction_bits(&self) -> Result<Vec<u8>> {
        let straight = |word: &String| {
            let bits = parse_pair(word.trim()).ok().filter(|&bits| !is_turn(bits));
            bits.with_context(|| format!("{word:?} is not a direction; they are 04, 15, 26 and 37"))
        };
        self.directions.iter().map(straight).collect()
    }
}
