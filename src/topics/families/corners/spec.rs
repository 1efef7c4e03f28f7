//! Finishing given sides to a tour: a cover in which all but the corner squares is fixed.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::board::{Band, Board, Pattern};
use crate::topics::families::frame::Frame;
use crate::topics::families::sides::Sides;
use crate::topics::tours::Tours;

pub const DEFAULT_CORNER: u32 = 6;
const MOST_HEEL_CELLS: usize = 512;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Corners {
    pub size: u32,
    /// The width of each free square.
    pub corner: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sides: Option<Sides>,
    /// Instead of sides: a heel, whose shifts are searched. With neither, the published sides.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub heel: Option<Pattern>,
}

/// The closed knight's tours of a square board of even size that a solver model can hold.
pub fn square_tours(size: u32) -> Result<Tours> {
    ensure!(
        size.is_multiple_of(2),
        "the size must be even: no {size} x {size} board has a closed tour"
    );
    let tours = Tours::on(Board::rectangle(size as usize, size as usize)?);
    tours.validate()?;
    Ok(tours)
}

impl Corners {
    /// Each way to lay the sides that some corners might finish, and that repeats along the band.
    /// If there is none, the error says where the sides fail to meet.
    pub fn frames(&self, band: Option<Band>) -> Result<Vec<Frame>> {
        square_tours(self.size)?;
        ensure!(self.sides.is_none() || self.heel.is_none(), "give sides or a heel, not both");
        ensure!(
            self.corner <= self.size / 2,
            "corners of {} overlap on a board of size {}",
            self.corner,
            self.size
        );
        let heel_cells =
            self.heel.as_ref().map_or(0, |heel| heel.width() as usize * heel.height() as usize);
        ensure!(
            heel_cells <= MOST_HEEL_CELLS,
            "the shifts of a heel are searched up to the limit of {MOST_HEEL_CELLS} cells a period"
        );
        let choices = match &self.heel {
            Some(heel) => Sides::around(heel),
            None => vec![self.sides.clone().unwrap_or_else(Sides::published)],
        };
        let (count, mut frames, mut first_fault) = (choices.len(), Vec::new(), None);
        for sides in choices {
            let frame = sides.frame(self.size as i32, self.corner as i32)?;
            let repeats = || band.map_or(Ok(()), |band| frame.expect_to_repeat(band));
            match frame.expect_completable().and_then(|()| repeats()) {
                Ok(()) => frames.push(frame),
                Err(fault) => first_fault = first_fault.or(Some(fault)),
            }
        }
        match first_fault.filter(|_| frames.is_empty()) {
            Some(fault) if count == 1 => Err(fault).context("the sides cannot meet"),
            Some(fault) => Err(fault).context(format!(
                "the sides cannot meet at any of {count} shifts (a larger --corner may help); at the first"
            )),
            None => Ok(frames),
        }
    }

    pub fn tours(&self, frame: &Frame) -> Result<Tours> {
        Ok(Tours { fixed: Some(frame.rows()), ..square_tours(self.size)? })
    }
}
