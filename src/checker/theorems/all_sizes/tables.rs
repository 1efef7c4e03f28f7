//! A potential for each field, from a table for a side and a table for a corner. These are steps 3
//! and 4 of `models/fields.md`.
//!
//! Weights have 32 bits and a corner has about 10^4 cells at most, so no sum overflows 64 bits.

use serde_json::Value;

use crate::checker::fault::{Result, limit, require};
use crate::checker::geometry::{Cell, Codes, Leaper, opposite};
use crate::checker::syntax::json::{self, Object};
use crate::checker::theorems::all_sizes::corners::{charges, least_charge};
use crate::checker::theorems::all_sizes::fields::{Field, Fields};
use crate::checker::watch::Watch;

const MOST_CASES: usize = 1000;

/// The weights for one field, at the ends where the moves' codes are below 4.
struct FieldWeights {
    /// By 4y + code, for the moves from column 0.
    side: Vec<i32>,
    /// By y, and then by 4x + code.
    corner: Vec<Vec<i32>>,
}

pub(crate) struct Tables {
    knight: Leaper,
    pub scale: i64,
    /// Cells of this depth or more follow the field.
    pub depth: isize,
    /// The side of a corner square. It is `depth` + 2, so no move from it reaches a far side.
    pub size: isize,
    pub fields: Fields,
    weights: Vec<FieldWeights>,
}

impl Tables {
    pub(crate) fn read(claim: &Object, depth: isize) -> Result<Self> {
        let scale = i64::from(claim.get::<i32>("scale")?);
        require!(scale >= 1, "the scale must be at least 1");
        let listed = claim.read("cases", json::list)?;
        limit("cases", listed.len(), MOST_CASES)?;
        let size = depth + 2;
        let read = |value: &Value| {
            let object = Object::new(value, &["field", "side", "corner"])?;
            let case = FieldWeights { side: object.get("side")?, corner: object.get("corner")? };
            let rows = size.cast_unsigned();
            let is_full = case.corner.iter().chain([&case.side]).all(|list| list.len() == 4 * rows);
            require!(
                case.corner.len() == rows && is_full,
                "the corner needs {rows} rows, and each row and the side {} weights",
                4 * rows
            );
            Ok((Field::new(object.get("field")?)?, case))
        };
        let numbered = (1_usize..).zip(listed);
        let (fields, weights) = numbered
            .map(|(number, value)| read(value).map_err(|it| it.at(format_args!("case {number}"))))
            .collect::<Result<(Vec<_>, Vec<_>)>>()?;
        let (knight, fields) = (Leaper::new(1, 2)?, Fields::new(fields)?);
        Ok(Self { knight, scale, depth, size, fields, weights })
    }

    /// Confirms that the floors show 8n - `constant` turns, whatever the field and the even n.
    /// Returns each field's **deficit**: what the floors of a corner that sees it lack of 4 × `size`.
    pub(crate) fn expect_bound(&self, constant: i64, watch: &Watch) -> Result<Vec<i64>> {
        let (size, scale) = (self.size, self.scale);
        let mut deficits = Vec::new();
        for field in 0..self.weights.len() {
            watch.ask()?;
            // Step 3. Every line across a side is column `size` under some shift of the field.
            let line: i64 = (0..size).map(|y| self.floor(field, Cell(size, y))).sum();
            require!(
                line >= 2 * scale,
                "case {}: a line across a side holds only {line}/{scale} turns, and 8n needs 2",
                field + 1
            );
            let cells = (0..size).flat_map(|y| (0..size).map(move |x| Cell(x, y)));
            let floors: i64 = cells.map(|cell| self.floor(field, cell)).sum();
            deficits.push(4 * size as i64 * scale - floors);
        }
        // Step 4. Only even boards have 2-factors, and the corners see only n modulo the period.
        for (field, pattern) in self.fields.all.iter().enumerate() {
            let period = pattern.period();
            for n in (0..period).map(|half| 2 * half) {
                let deficit: i64 = self.views(field, n).map(|view| deficits[view]).iter().sum();
                let proved = deficit.div_euclid(scale);
                require!(
                    constant >= proved,
                    "case {}: for n = {} (mod {period}) the weights prove only 8n - {proved}",
                    field + 1,
                    n % period
                );
            }
        }
        Ok(deficits)
    }

    /// The field as seen from each corner of the n x n board, clockwise from the bottom left.
    pub(crate) fn views(&self, field: usize, n: isize) -> [usize; 4] {
        // Turning the board takes (x, y) to (n - 1 - y, x).
        let turn = |view: usize| self.fields.shifted(self.fields.turned(view), 1 - n);
        [0, 1, 2, 3].map(|turns| (0..turns).fold(field, |view, _| turn(view)))
    }

    fn floor(&self, field: usize, cell: Cell) -> i64 {
        least_charge(&self.charges(field, cell))
    }

    /// The pairs of moves that the field allows at a cell of the quarter plane, with their charges.
    pub(crate) fn charges(&self, field: usize, cell: Cell) -> Vec<(Codes, i64)> {
        let direction = |Cell(x, y): Cell| {
            (x.min(y) >= self.depth).then(|| usize::from(self.fields.all[field].at(Cell(x, y))))
        };
        let (mut forced, mut moves): (Codes, _) = (0, Vec::new());
        for code in 0..8 {
            let end = cell + self.knight.step(code);
            // A move with an end in the field is used exactly when it runs in that end's direction.
            let fixed = direction(cell).or(direction(end));
            if end.0 >= 0 && end.1 >= 0 && fixed.is_none_or(|it| it == code % 4) {
                forced |= Codes::from(fixed.is_some()) << code;
                moves.push((code, self.weight(field, cell, code)));
            }
        }
        charges(&moves, forced, self.scale)
    }

    /// The layers of the corner, the bottom side and the left side, at one end of a move.
    fn weight(&self, field: usize, cell: Cell, code: usize) -> i64 {
        let corner = self.layer(cell, code, |from, to, code| {
            let is_inside = from.0.max(from.1).max(to.0).max(to.1) < self.size;
            let (x, y) = (from.0.cast_unsigned(), from.1.cast_unsigned());
            is_inside.then(|| self.weights[field].corner[y][4 * x + code])
        });
        let side = |field: usize, cell: Cell, code: usize| {
            self.layer(cell, code, |from, to, code| {
                let case = &self.weights[self.fields.shifted(field, from.0)];
                (from.1.max(to.1) < self.size).then(|| case.side[4 * from.1.cast_unsigned() + code])
            })
        };
        // A quarter-turn lays the left side along the bottom, and takes code c to code c - 2.
        let left = side(self.fields.turned(field), Cell(-cell.1, cell.0), (code + 6) % 8);
        corner + side(field, cell, code) + left
    }

    /// Reads a move's weight at the end where its code is below 4, so that the two ends cancel.
    fn layer(
        &self,
        cell: Cell,
        code: usize,
        listed: impl Fn(Cell, Cell, usize) -> Option<i32>,
    ) -> i64 {
        let end = cell + self.knight.step(code);
        if code < 4 {
            listed(cell, end, code).map_or(0, i64::from)
        } else {
            -listed(end, cell, opposite(code)).map_or(0, i64::from)
        }
    }
}
