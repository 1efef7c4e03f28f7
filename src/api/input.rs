//! Somebody's tours, in any notation: reading, auditing and drawing them.

use std::path::Path;

use anyhow::{Context, Result};

use super::{Style, Tour};
use crate::board::{Board, Cell, Error, Leaper, Shape};
use crate::checker::audit::Assertion;
use crate::engine::budget::Budget;
use crate::engine::files::{self, Source};
use crate::engine::{Options, store};
use crate::notation::audit::{Audit, examine_source};
use crate::notation::{Form, Hints, Notation, QUICK_BYTES};
use crate::render::Format;
use crate::run::audit::FileAudit;
use crate::run::draw::render;

/// A text or a file that holds tours, and what the reader is told of it. It infers the rest.
///
/// ```
/// use destrier::{Claims, Input, Options};
///
/// let mut claims = Claims::default();
/// claims.turns = Some(7);
/// let audits = Input::new("1 4 7\n6 . 2\n3 8 5").audit(&claims, &Options::default())?;
/// assert_eq!((audits[0].valid, audits[0].turns), (false, Some(8)));
/// # Ok::<(), destrier::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Input {
    /// Where the tours are.
    pub source: Source,
    /// The board.
    pub board: Option<Board>,
    /// The piece.
    pub leaper: Option<Leaper>,
    /// The notation.
    pub notation: Option<Form>,
    /// What the moves must be. `Open` leaves a path open even if its ends are a move apart.
    pub expect: Option<Shape>,
}

/// What is claimed of every tour of an input, beside whatever the input itself claims.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Claims {
    /// It has this many turns.
    pub turns: Option<u32>,
    /// It has this many crossings.
    pub crossings: Option<u32>,
    /// It starts on this square.
    pub start: Option<Cell>,
    /// It ends on this square.
    pub end: Option<Cell>,
}

impl Claims {
    pub(crate) fn assertions(self) -> Vec<Assertion> {
        let turns = self.turns.map(|count| Assertion::Turns(count.into()));
        let crossings = self.crossings.map(|count| Assertion::Crossings(count.into()));
        let start = self.start.map(|cell| Assertion::Start(cell.into()));
        let end = self.end.map(|cell| Assertion::End(cell.into()));
        [turns, crossings, start, end].into_iter().flatten().collect()
    }
}

impl Input {
    /// An input of which nothing is said.
    pub fn new(source: impl Into<Source>) -> Self {
        Self { source: source.into(), board: None, leaper: None, notation: None, expect: None }
    }

    /// The input that reads as exactly this tour, so that it can be audited or drawn.
    ///
    /// # Errors
    /// As [`Tour::write`].
    pub fn of(tour: &Tour) -> Result<Self, Error> {
        let (cover, shape) = (tour.cover(), tour.shape());
        let (written, read) = match shape {
            Shape::TwoFactor => (Notation::Json, Form::Json),
            Shape::Closed | Shape::Open => (Notation::Grid, Form::Grid),
        };
        Ok(Self {
            source: Source::Text(tour.write(written)?),
            board: Some(cover.board().clone()),
            leaper: Some(cover.leaper()),
            notation: Some(read),
            expect: Some(shape),
        })
    }

    fn hints(&self) -> Hints {
        let Self { leaper, notation, expect, .. } = *self;
        Hints { board: self.board.clone(), leaper, from: notation, expect, is_part: false }
    }

    /// Its tours and 2-factors, of which there is at least one. A false claim about sound
    /// moves is only one of a tour's [`warnings`](Tour::warnings).
    ///
    /// # Errors
    /// If it holds no tour, or the moves of any are broken.
    pub fn tours(&self, options: &Options) -> Result<Vec<Tour>, Error> {
        Ok(options.with_budget(|budget| {
            let tours = examine_source(&self.source, &self.hints(), &[], budget)?;
            tours.iter().map(Tour::read).collect::<Result<_>>().with_context(|| self.source.name())
        })?)
    }

    /// An audit of each of its tours, of which there is at least one. If all are valid and the
    /// options have an `output`, they are saved there as the witnesses of a certificate.
    ///
    /// # Errors
    /// If it cannot be read as a tour at all. A tour with faults is no error: its audit lists them.
    pub fn audit(&self, claims: &Claims, options: &Options) -> Result<Vec<Audit>, Error> {
        let work = |budget: &Budget| {
            let audit = FileAudit::of(&self.source, &self.hints(), &claims.assertions(), budget)?;
            if let Some(folder) = options.output.as_deref().filter(|_| audit.is_valid()) {
                audit.save(folder, budget)?;
            }
            Ok(audit.audits)
        };
        // A budget's thread would take as long to start as a small tour takes to audit.
        let is_quick = options.output.is_none()
            && self.board.as_ref().is_none_or(|board| board.area() < QUICK_BYTES)
            && matches!(&self.source, Source::Text(text) if text.len() < QUICK_BYTES);
        Ok(if is_quick { work(&Budget::unlimited()) } else { options.with_budget(work) }?)
    }

    /// The bytes of a picture of a tour with its faults marked, or of the heel of a certificate.
    ///
    /// # Errors
    /// If it cannot be read as a tour at all, or the style does not suit it.
    pub fn render(
        &self,
        format: Format,
        style: &Style,
        options: &Options,
    ) -> Result<Vec<u8>, Error> {
        let (hints, style) = (self.hints(), style.for_drawing()?);
        Ok(options.with_budget(|budget| render(&self.source, &hints, &style, format, budget))?.0)
    }

    /// Writes that picture, in the format that the name ends in: `.pdf`, `.tex`, `.svg`, `.png` or
    /// `.gif`.
    ///
    /// # Errors
    /// As [`Self::render`], and if the file is the input or cannot be written.
    pub fn draw(
        &self,
        path: impl AsRef<Path>,
        style: &Style,
        options: &Options,
    ) -> Result<(), Error> {
        let path = path.as_ref();
        if let Source::File(input) = &self.source {
            let inputs = [vec![input.clone()], store::files_of(input)].concat();
            files::expect_apart(&inputs, &[path.into()])?;
        }
        let bytes = self.render(Format::of(path)?, style, options)?;
        Ok(files::write_whole(path, &Budget::unlimited(), |out| Ok(out.write_all(&bytes)?))?)
    }
}
