//! The settings of a search for a family, as an instance file has them, and which of them make sense.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::Sides;
use super::corners::{Corners, DEFAULT_CORNER, square_tours};
use crate::board::{Bands, Pattern, Shape, is_turn, parse_pair};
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
    /// Instead of `band`: the first columns of several, which share the period equally.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bands: Vec<u32>,
    /// The number of bands. By default each is in the middle of its part of the side.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub zones: Option<u32>,
    /// Closed, unless it is a 2-factor.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shape: Option<Shape>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub straight_depth: Option<u32>,
    /// The words that the straight cells may have; if empty, the search chooses.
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

    pub fn shape(&self) -> Shape {
        self.shape.unwrap_or_default()
    }

    /// The depth from which the base follows one field, if the search goes field by field.
    pub fn field_depth(&self) -> Option<u32> {
        let is_by_field =
            self.zones.is_some() || !self.bands.is_empty() || self.shape() == Shape::TwoFactor;
        is_by_field.then(|| self.straight_depth.unwrap_or(CHARGED_DEPTH))
    }

    fn place_bands(&self) -> Result<Bands> {
        ensure!(
            self.band.is_none() || self.bands.is_empty(),
            "give \"band\" or \"bands\", not both"
        );
        let (size, period) = (self.size as usize, self.period as usize);
        let mut starts: Vec<usize> =
            self.band.iter().chain(&self.bands).map(|&at| at as usize).collect();
        let zones = self.zones.map_or(starts.len().max(1), |zones| zones as usize);
        ensure!((1..=size).contains(&zones), "the number of zones must be from 1 to the size");
        if starts.is_empty() {
            // The right half mirrors the left, so that mirror images of a field need no search.
            let left = |zone: usize| ((2 * zone + 1) * size).saturating_sub(period) / (2 * zones);
            let right = |zone: usize| size.saturating_sub(left(zones - 1 - zone) + period / zones);
            starts.extend(
                (0..zones).map(|zone| if 2 * zone < zones { left(zone) } else { right(zone) }),
            );
        }
        ensure!(starts.len() == zones, "{zones} zones need {zones} bands, not {}", starts.len());
        Bands::new(starts, period, size)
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

    /// The bands, once everything asked is found to make sense.
    pub fn validate(&self) -> Result<Bands> {
        let Self { size, period, .. } = *self;
        square_tours(size)?;
        self.direction_bits()?;
        ensure!(self.objective() != Objective::None, "a family's objective is turns or crossings");
        ensure!(
            period > 0 && period % 2 == 0,
            "the period must be even and positive, since no board of odd size has a closed tour"
        );
        let corner = self.corners().map(|corners| corners.corner);
        ensure!(self.shape() != Shape::Open, "a family is of closed tours or of 2-factors");
        if corner.is_some() {
            ensure!(
                self.field_depth().is_none(),
                "sides or a heel make closed tours with one band; leave out zones and 2-factors"
            );
            ensure!(
                self.straight_depth.is_none() && self.directions.is_empty(),
                "sides or a heel already settle the interior; leave out the straight depth and the directions"
            );
        } else {
            ensure!(self.corner.is_none(), "a corner size needs sides or a heel");
        }
        ensure!(
            self.field_depth().is_none_or(|depth| depth >= 2),
            "the straight depth must be at least 2, since a field's lines would leave the board"
        );
        let bands = self.place_bands()?;
        // Where the interior is given, a move out of a band must miss the next side's ring too.
        let free = self.field_depth().map_or(0, |depth| depth.saturating_add(2)).max(CHARGED_DEPTH);
        let (margin, span) = (corner.map_or(free, |corner| corner.max(2)) as usize, bands.span());
        ensure!(
            span.start >= margin && span.end + margin <= size as usize,
            "the band{}, columns {} to {}, must leave the {margin} columns of each corner clear on a board of size {size}",
            if bands.starts.len() == 1 { "" } else { "s" },
            span.start,
            span.end - 1
        );
        Ok(bands)
    }

    pub(super) fn direction_bits(&self) -> Result<Vec<u8>> {
        let straight = |word: &String| {
            let bits = parse_pair(word.trim()).ok().filter(|&bits| !is_turn(bits));
            bits.with_context(|| format!("{word:?} is not a direction; they are 04, 15, 26 and 37"))
        };
        self.directions.iter().map(straight).collect()
    }
}
