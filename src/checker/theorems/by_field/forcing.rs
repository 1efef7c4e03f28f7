//! Forcing: a 2-factor with few turns and no island follows one field from some depth inwards.
//! These are steps 1 to 3 of `models/search-by-field.md`.

use serde_json::Value;

use crate::checker::fault::{Fault, Result, limit, require};
use crate::checker::geometry::{Board, Cell, Leaper, Symmetry};
use crate::checker::syntax::json::Object;
use crate::checker::theorems::all_sizes::corners::Corners;
use crate::checker::theorems::all_sizes::fields::{Field, Fields};
use crate::checker::theorems::all_sizes::window;
use crate::checker::theorems::by_field::growth::{Growth, LEAST_SIDE};
use crate::checker::watch::Watch;

const MOST_FIELDS: usize = 1000;

pub(crate) struct Forcing {
    pub fields: Fields,
    pub growth: Growth,
    /// The field holds at the cells of this depth or more.
    pub depth: isize,
}

impl Forcing {
    /// For the 2-factors of a rectangle that have at most 4(w + h) - `constant` turns.
    pub(crate) fn read(value: &Value, constant: i128) -> Result<Self> {
        let object = Object::new(value, &["potential", "margin", "fields"])?;
        let potential = object.read("potential", Corners::read)?;
        let patterns: Vec<Vec<Vec<u8>>> = object.get("fields")?;
        limit("fields", patterns.len(), MOST_FIELDS)?;
        let fields = Fields::new(patterns.into_iter().map(Field::new).collect::<Result<_>>()?)?;
        Self::new(&potential, object.get("margin")?, fields, constant)
    }

    pub(crate) fn new(
        potential: &Corners,
        margin: usize,
        fields: Fields,
        constant: i128,
    ) -> Result<Self> {
        // Step 1. A turn at the potential's depth or more is a whole turn of slack.
        let turns = (i128::from(potential.constant()) - constant).max(0);
        let growth = Growth::new(turns.try_into().unwrap_or(usize::MAX), margin)?;
        Ok(Self { fields, growth, depth: Self::depth(potential, margin)? })
    }

    pub(crate) fn depth(potential: &Corners, margin: usize) -> Result<isize> {
        let margin = Growth::new(0, margin)?.margin;
        require!(margin >= window::MARGIN, "the margin must be at least {}", window::MARGIN);
        Ok(potential.size + margin)
    }

    /// Step 2 cuts the interior and a window's margin into quarters. There are at most five turns,
    /// so one quarter has at most one, and its middle must be large enough to grow.
    pub(crate) fn expect_fits(&self, board: &Board) -> Result<()> {
        let least = 2 * (self.depth + window::MARGIN + LEAST_SIDE);
        require!(
            board.width().min(board.height()) >= least,
            "a field is forced from depth {} only if both sides are at least {least}",
            self.depth
        );
        Ok(())
    }

    /// The finite checks of steps 2 and 3, which are the same for every board.
    pub(crate) fn expect_holds(&self, watch: &Watch) -> Result<()> {
        window::expect_rigid(&self.fields, watch)?;
        self.growth.expect_holds(&self.fields, watch)
    }

    /// The place in the list of the field that a cover follows when its image follows `field`.
    /// Growth is searched for in one mirror image only, so the list must hold both.
    pub(crate) fn preimage(
        &self,
        field: &Field,
        symmetry: Symmetry,
        board: &Board,
    ) -> Result<usize> {
        let knight = Leaper::new(1, 2)?;
        let direction = |x, y| {
            let straight = 0x11 << field.at(symmetry.cell(board, Cell(x, y)));
            (0..4).find(|code| symmetry.codes(&knight, 0x11 << code) == straight).unwrap_or(0)
        };
        self.place_of(&field.with(direction)).map_err(|fault| fault.at(symmetry.name))
    }

    pub(crate) fn place_of(&self, field: &Field) -> Result<usize> {
        let place = self.fields.all.iter().position(|listed| listed == field);
        place.ok_or_else(|| Fault::rejected("the field is not in the list"))
    }
}
