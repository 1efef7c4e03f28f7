//! A sum of terms: its value in a witness, and the same value spread over sites for a lower bound.
//! Both ask [`Term::at`], so upper and lower bounds are about the same number.

use std::collections::BTreeMap;

use crate::checker::fault::Result;
use crate::checker::geometry::{Board, Codes, Grid, Leaper, crossings};
use crate::checker::problems::cover::terms::{Counted, Term};
use crate::checker::watch::Watch;

/// A sum of terms, times 1 or -1.
#[derive(Clone, Copy)]
pub(super) struct Signed<'a> {
    pub terms: &'a [Term],
    pub sign: i32,
}

/// A value of the user's choosing, to be made least or greatest, in place of a plain objective.
pub(crate) struct Goal {
    /// `None` if it is a `cost`.
    pub(super) counted: Option<Counted>,
    pub(super) terms: Vec<Term>,
    pub(super) most: bool,
    /// The cost is the signed sum plus this, and so is never negative.
    pub(super) offset: i64,
}

impl Goal {
    pub(super) fn signed(&self) -> Signed<'_> {
        Signed { terms: &self.terms, sign: if self.most { -1 } else { 1 } }
    }
}

impl<'a> Signed<'a> {
    pub(super) fn per_crossing(self) -> i32 {
        let of_crossings = self.terms.iter().filter(|term| term.of == Counted::Crossings);
        self.sign * of_crossings.map(|term| term.weight).sum::<i32>()
    }

    /// `crossings` gives those of the grid, and is asked only if they matter.
    pub(super) fn value(
        self,
        grid: &Grid,
        crossings: &mut dyn FnMut() -> Result<i64>,
        watch: &Watch,
    ) -> Result<i64> {
        let mut value = match self.per_crossing() {
            0 => 0,
            weight => i64::from(weight) * crossings()?,
        };
        for term in self.terms {
            for cell in term.places(grid.board) {
                watch.spend(1)?;
                value += i64::from(self.sign * term.at(grid.at(cell)));
            }
        }
        Ok(value)
    }

    /// The least that its crossings can add: all of them if each lowers it, and otherwise none.
    pub(super) fn least_of_crossings(self, all: &mut dyn FnMut() -> Result<i64>) -> Result<i64> {
        let weight = i64::from(self.per_crossing());
        Ok(if weight < 0 { weight * all()? } else { 0 })
    }

    /// What it would be if all that lowers it happened, and nothing else.
    pub(super) fn floor(self, board: &Board, leaper: &Leaper, watch: &Watch) -> Result<i64> {
        let mut floor =
            self.least_of_crossings(&mut || crossings::possible(board, leaper, watch))?;
        for term in self.terms {
            let places = term.places(board).count();
            watch.spend(places)?;
            floor += i64::from(self.sign * term.weight).min(0) * places as i64;
        }
        Ok(floor)
    }

    /// Those of its terms that are wanted, by the index of each place.
    pub(super) fn by_place(
        self,
        board: &Board,
        is_wanted: fn(&Term) -> bool,
    ) -> BTreeMap<usize, Vec<&'a Term>> {
        let mut found: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for term in self.terms.iter().filter(|term| is_wanted(term)) {
            for cell in term.places(board) {
                found.entry(board.index(cell)).or_default().push(term);
            }
        }
        found
    }

    /// What some of its terms add at a place of theirs that has these moves.
    pub(super) fn at(self, terms: &[&Term], codes: Codes) -> i32 {
        self.sign * terms.iter().map(|term| term.at(codes)).sum::<i32>()
    }
}

/// Calls `count` the first time only.
pub(super) fn once(mut count: impl FnMut() -> Result<i64>) -> impl FnMut() -> Result<i64> {
    let mut known = None;
    move || known.map_or_else(&mut count, Ok).inspect(|&found| known = Some(found))
}
