//! The arguments of `solve link`, and how its audit of a polygon is printed.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::tour::{ToFlag, TourOnly};
use crate::board::{Pseudotour, Rotation, Shape};
use crate::cli::reading::ReadingFlags;
use crate::cli::{Call, Exit, Output};
use crate::engine::{Options, files};
use crate::notation::audit;
use crate::topics::linking::{Exchange, Linking, NamedPolygon, WrittenPolygon};
use crate::topics::tours::Objective;

#[derive(clap::Args)]
pub struct Args {
    /// The circuits, in any notation (such as one to a line: a1 b3 ...), or - for standard input
    file: PathBuf,
    /// Which pseudotour of the file to link [default: the first]
    #[arg(long, value_name = "N")]
    tour: Option<NonZeroUsize>,
    /// List every simple linking with its polygon, classed by symmetry
    #[arg(long, conflicts_with_all = ["open", "objective", "exchange", "to"])]
    all: bool,
    /// Choose the linking with the fewest of these
    #[arg(long, value_enum)]
    objective: Option<Objective>,
    /// How many moves may be exchanged
    #[arg(long, value_enum, default_value_t)]
    exchange: Exchange,
    /// Ask for an open tour, which takes one inserted move fewer
    #[arg(long)]
    open: bool,
    /// Restrict to tours that this rotation leaves unchanged
    #[arg(long)]
    symmetry: Option<Rotation>,
    /// Restrict to this polygon
    #[arg(long, value_enum, conflicts_with = "open")]
    polygon: Option<NamedPolygon>,
    /// Say whether this polygon is a simple linking, and if not, which move is wrong
    #[arg(long, value_name = "POLYGON")]
    #[arg(conflicts_with_all = ["all", "objective", "exchange", "open", "symmetry", "polygon"])]
    #[arg(conflicts_with = "save_instance")]
    pub audit: Option<WrittenPolygon>,
    #[command(flatten)]
    to: ToFlag,
    #[command(flatten)]
    reading: ReadingFlags,
}

impl Args {
    fn pseudotour(&self, &Call { output, budget, .. }: &Call) -> Result<Pseudotour> {
        let mut hints = self.reading.hints(budget)?;
        ensure!(
            hints.expect != Some(Shape::Open),
            "the circuits must be closed; to link them into an open tour, use --open"
        );
        hints.expect = hints.expect.or(Some(Shape::TwoFactor));
        let name = files::name(&self.file);
        let tours = audit::examine_file(&self.file, &hints, &[], budget)?;
        let (number, count) = (self.tour.map_or(1, usize::from), tours.len());
        let chosen = tours
            .get(number - 1)
            .with_context(|| format!("{name} has no pseudotour {number}: it holds {count}"))?;
        if count > 1 && self.tour.is_none() {
            // The answer is about only a part of the file, so `--quiet` does not hide this.
            Output { quiet: false, ..output }
                .note(&format!("note: this is pseudotour 1 of {count} in {name}; --tour chooses"));
        }
        chosen.cover().and_then(Pseudotour::new).context(name)
    }

    pub fn tour_only(&self) -> Option<TourOnly> {
        self.to.starting_at(None)
    }

    pub fn linking(&self, call: &Call) -> Result<Linking> {
        let Self { all, objective, exchange, symmetry, polygon, .. } = *self;
        let shape = if self.open { Shape::Open } else { Shape::Closed };
        let plain = Linking::of(&self.pseudotour(call)?);
        let linking = Linking { shape, exchange, objective, symmetry, polygon, all, ..plain };
        linking.pseudotour().map(|_| linking)
    }

    pub fn judge(&self, polygon: &WrittenPolygon, options: &Options, call: &Call) -> Result<Exit> {
        let outcome = match polygon.audit(&self.pseudotour(call)?, options, call.budget)? {
            Ok(outcome) => outcome,
            Err(mistakes) => {
                return call
                    .output
                    .result(&mistakes, || mistakes.to_string())
                    .map(|()| Exit::False);
            }
        };
        let statement = &outcome.statements[0].text;
        let lines = format!("a simple linking, verified\n{statement}\n{}", outcome.details);
        match self.tour_only() {
            Some(only) => only.print(outcome.cover(), &lines, call.output)?,
            None => call.output.result(&outcome, || lines)?,
        }
        Ok(Exit::Answered)
    }
}
