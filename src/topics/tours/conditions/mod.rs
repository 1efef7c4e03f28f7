//! The conditions on a tour, lowered to one form that has no special cases: which moves each cell
//! may have, and caps on sums. Whatever searches or counts tours reads this form alone.

mod cells;
mod pattern;
mod sum;
mod term;
mod text;

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use rustc_hash::FxHashSet;

pub use sum::Sum;
pub use term::{Counted, Inequality, NamedMove, Term, expect_within_limits};
pub use text::expect_no_cost;

use super::Tours;
use crate::board::{Board, Cell, Cover, Leaper, Shape, Symmetry, codes_in};
use cells::Pin;

/// As many as the checker reads.
const MAX_RULES: usize = 100_000;

/// A sum that may not pass a number.
#[derive(Clone, Debug)]
pub struct Cap {
    /// As the certificate format names it.
    pub name: String,
    pub sum: Sum,
    pub most: i64,
}

/// All that [`Tours`] asks, apart from being connected.
#[derive(Clone, Debug)]
pub struct Conditions {
    board: Board,
    leaper: Leaper,
    shape: Shape,
    straight_depth: Option<u32>,
    pins: BTreeMap<Cell, Pin>,
    /// It maps the moves of every tour to themselves.
    pub rotation: Option<Symmetry>,
    pub caps: Vec<Cap>,
}

impl Conditions {
    /// Fails, saying where, if a condition is impossible on its face.
    pub fn of(tours: &Tours) -> Result<Self> {
        let Tours { leaper, shape, straight_depth, .. } = *tours;
        let (board, rotation) = (tours.board.clone(), tours.symmetry.map(Symmetry::from));
        if let Some(rotation) = rotation {
            let name = rotation.name();
            ensure!(
                rotation.preserves(&board),
                "a {name} does not map this {board} board to itself"
            );
        }
        let (pins, caps) = (cells::pins(tours)?, caps(tours)?);
        Ok(Self { board, leaper, shape, straight_depth, pins, rotation, caps })
    }

    /// Whether a cell may have exactly the moves with these codes, which must stay on the board.
    pub fn allows(&self, cell: Cell, bits: u8) -> bool {
        let moves = bits.count_ones() as usize;
        let is_end =
            self.shape == Shape::Open && moves < 2 && (moves == 1 || self.board.cell_count() == 1);
        let is_deep = self.straight_depth.is_some_and(|it| self.board.depth(cell) as u32 >= it);
        (moves == 2 || is_end)
            && (!is_deep || is_straight(bits))
            && self.pins.get(&cell).is_none_or(|pin| pin.allows(bits))
    }

    /// Whether a cover meets every condition. Whether it is connected is not asked.
    pub fn admits(&self, cover: &Cover) -> bool {
        let is_kept = |cell: Cell| {
            self.rotation.is_none_or(|rotation| {
                cover.bits(rotation.cell(&self.board, cell))
                    == self.turned(rotation, cover.bits(cell))
            })
        };
        self.board.cells().all(|cell| self.allows(cell, cover.bits(cell)) && is_kept(cell))
            && self.caps.iter().all(|cap| cap.sum.of(cover) <= cap.most)
    }

    /// The symmetries of the board that map the conditions to themselves, the identity first.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        let images = |symmetry| {
            self.caps
                .iter()
                .map(move |cap| (cap.most, cap.sum.image(symmetry, &self.board, self.leaper)))
        };
        let keeps_pins = |symmetry: Symmetry| {
            self.pins.iter().all(|(&cell, &Pin { needed, barred, is_end })| {
                let [needed, barred] = [needed, barred].map(|bits| self.turned(symmetry, bits));
                self.pins.get(&symmetry.cell(&self.board, cell))
                    == Some(&Pin { needed, barred, is_end })
            })
        };
        let own: FxHashSet<_> = images(Symmetry::Identity).collect();
        let keeps_caps = |symmetry| images(symmetry).all(|image| own.contains(&image));
        Symmetry::of(&self.board)
            .into_iter()
            .filter(|&it| keeps_pins(it) && keeps_caps(it))
            .collect()
    }

    fn turned(&self, symmetry: Symmetry, bits: u8) -> u8 {
        codes_in(bits).fold(0, |image, code| image | 1 << symmetry.code(self.leaper, code))
    }
}

pub const fn is_straight(bits: u8) -> bool {
    bits != 0 && bits & 0xf == bits >> 4
}

/// A lower limit on a sum is a cap on its negative.
fn caps(tours: &Tours) -> Result<Vec<Cap>> {
    ensure!(tours.rules.len() <= MAX_RULES, "there are more rules than the limit of {MAX_RULES}");
    expect_within_limits(tours.rules.iter().map(|rule| &rule.sum[..]), &tours.board)
        .context("in the rules")?;
    let mut caps = Vec::new();
    let mut add = |name: String, terms: &[Term], sign: i32, number: Option<i64>| -> Result<()> {
        if let Some(number) = number {
            caps.push(Cap {
                name,
                sum: Sum::new(terms, sign, tours)?,
                most: i64::from(sign) * number,
            });
        }
        Ok(())
    };
    add("max_turns".into(), &[Term::all(Counted::Turn)], 1, tours.max_turns.map(i64::from))?;
    add(
        "max_crossings".into(),
        &[Term::all(Counted::Crossings)],
        1,
        tours.max_crossings.map(i64::from),
    )?;
    for (number, Inequality { sum, at_least, at_most }) in (1..).zip(&tours.rules) {
        ensure!(at_least.or(*at_most).is_some(), "rule {number} has no at_least and no at_most");
        for (key, sign, side) in [("at_least", -1, at_least), ("at_most", 1, at_most)] {
            add(format!("{key}:{number}"), sum, sign, side.map(i64::from))
                .with_context(|| format!("rule {number}"))?;
        }
    }
    Ok(caps)
}
