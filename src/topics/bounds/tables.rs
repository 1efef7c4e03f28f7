//! The built-in weights for each field, laid out on a rectangle as in step 3 of `models/fields.md`.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use super::claim::{AllSizesClaim, FieldCase, only_claim};
use super::field::Field;
use crate::board::{Board, Cell, Leaper, Move, Symmetry};

const CERTIFICATE: &str = include_str!("../../../proofs/fields/certificate.json");

pub(super) fn built_in_claim() -> serde_json::Result<AllSizesClaim> {
    only_claim(CERTIFICATE)
}

/// A side table and a corner table for each field.
pub struct FieldTables {
    pub scale: i64,
    /// The side of a corner square.
    pub size: i32,
    cases: BTreeMap<Field, FieldCase>,
}

impl FieldTables {
    pub fn built_in() -> Result<Self> {
        let AllSizesClaim::ByField { scale, cases, .. } = built_in_claim()? else {
            bail!("proofs/fields has no weights for fields");
        };
        let size = cases[0].corner.len() as i32;
        Ok(Self {
            scale,
            size,
            cases: cases.into_iter().map(|it| (it.field.clone(), it)).collect(),
        })
    }

    /// The weight of a move at its first cell, on a board whose middle follows the field.
    pub fn on<'a>(&'a self, board: &'a Board, field: &Field) -> impl Fn(Cell, Cell) -> i64 + 'a {
        use Symmetry::{HalfTurn, Identity, QuarterTurn, ThreeQuarterTurn};
        let views = [Identity, QuarterTurn, HalfTurn, ThreeQuarterTurn].map(|turn| {
            let seen = field.image(turn, board);
            let by_column = (0..seen.period()).map(|x| &self.cases[&seen.shifted(x)]);
            (turn, by_column.collect::<Vec<_>>())
        });
        move |from, to| {
            let layers = views.iter().map(|(turn, by_column)| {
                self.layers(by_column, turn.cell(board, from), turn.cell(board, to))
            });
            layers.sum()
        }
    }

    /// The weights of the bottom side and the bottom-left corner.
    fn layers(&self, by_column: &[&FieldCase], from: Cell, to: Cell) -> i64 {
        if from.y.max(to.y) >= self.size {
            return 0;
        }
        let Some(step) = Move::between(Leaper::KNIGHT, from, to) else { return 0 };
        let (x, y, code) = (step.from.x as usize, step.from.y as usize, usize::from(step.code));
        let side = by_column[x % by_column.len()].side[4 * y + code];
        let corner = if step.to.x < self.size { by_column[0].corner[y][4 * x + code] } else { 0 };
        if step.from == from { side + corner } else { -side - corner }
    }
}
