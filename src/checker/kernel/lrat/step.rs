//! Whether one added clause follows from the live ones. With the clause supposed false, its hints
//! must lead by unit propagation to a conflict. Failing that it is a RAT step: making its first
//! literal, the pivot, true must be shown to break no live clause.

use std::collections::HashSet;

use crate::checker::fault::{Fault, Result, require};
use crate::checker::kernel::lrat::clauses::{Literal, LiveClauses};
use crate::checker::watch::Watch;

/// A clause to add, with the ids of the clauses that justify it.
#[derive(Default)]
pub(crate) struct Step {
    pub id: u64,
    pub clause: Vec<Literal>,
    pub hints: Vec<i64>,
    /// The first literal as the file has it, for messages.
    pub written_pivot: i64,
}

#[derive(Clone, Copy)]
pub(super) enum Inference {
    /// Every model of the live clauses satisfies the new one.
    Implied,
    /// A model that breaks the new clause is mended by making this literal true.
    Rat(Literal),
}

pub(super) struct StepChecker<'a> {
    /// By literal. It covers both literals of every variable of every live clause.
    is_false: Vec<bool>,
    /// The literals that are false, in the order in which they became so.
    trail: Vec<Literal>,
    watch: &'a Watch<'a>,
}

impl<'a> StepChecker<'a> {
    pub(super) fn new(variables: usize, watch: &'a Watch<'a>) -> Self {
        Self { is_false: vec![false; 2 * variables + 2], trail: Vec::new(), watch }
    }

    pub(super) fn check(&mut self, step: &Step, live: &mut LiveClauses) -> Result<Inference> {
        self.undo_to(0);
        let needed = step.clause.iter().map(|it| 2 * it.variable() + 2).max().unwrap_or(0);
        if self.is_false.len() < needed {
            self.is_false.resize(needed, false);
        }
        let (units, groups) = split_at_negative(&step.hints);
        if self.falsify(step.clause.iter().copied()) || self.propagate(units, live)? {
            return Ok(Inference::Implied);
        }
        let Some(&pivot) = step.clause.first() else {
            return Err(Fault::rejected("the hints give no conflict for the empty clause"));
        };
        self.check_rat(pivot, step.written_pivot, groups, live)?;
        Ok(Inference::Rat(pivot))
    }

    #[inline]
    fn set_false(&mut self, literal: Literal) {
        if !std::mem::replace(&mut self.is_false[literal.index()], true) {
            self.trail.push(literal);
        }
    }

    #[inline]
    fn undo_to(&mut self, length: usize) {
        for literal in self.trail.drain(length..) {
            self.is_false[literal.index()] = false;
        }
    }

    /// Supposes the literals false. Returns true if one of them is already true.
    #[inline]
    fn falsify(&mut self, literals: impl Iterator<Item = Literal>) -> bool {
        for literal in literals {
            if self.is_false[(!literal).index()] {
                return true;
            }
            self.set_false(literal);
        }
        false
    }

    /// The live clause that a hint of either sign names.
    #[inline]
    fn hinted<'c>(&mut self, hint: i64, live: &'c LiveClauses) -> Result<&'c [Literal]> {
        let Some(clause) = live.get(hint.unsigned_abs()) else {
            return Err(Fault::rejected(format_args!("hint {hint} is not a live clause")));
        };
        self.watch.spend(clause.len() + 1)?;
        Ok(clause)
    }

    /// Follows hints that must be unit. Returns true on reaching one that is false throughout.
    fn propagate(&mut self, hints: &[i64], live: &LiveClauses) -> Result<bool> {
        for &hint in hints {
            let mut unit = None;
            for &literal in self.hinted(hint, live)? {
                if !self.is_false[literal.index()] {
                    require!(unit.is_none_or(|it| it == literal), "hint {hint} is not unit");
                    unit = Some(literal);
                }
            }
            match unit {
                Some(literal) => self.set_false(!literal),
                None => return Ok(true),
            }
        }
        Ok(false)
    }

    /// Every live clause that holds the pivot's negation must be made true by its other literals.
    /// `groups` names such clauses by negative hints, each followed by the hints that show this.
    fn check_rat(
        &mut self,
        pivot: Literal,
        written: i64,
        mut groups: &[i64],
        live: &mut LiveClauses,
    ) -> Result<()> {
        let mut unaccounted = live.occurrences(!pivot);
        let mut listed = HashSet::new();
        let start = self.trail.len();
        let is_other = |literal: &Literal| *literal != !pivot;
        while let Some((&hint, rest)) = groups.split_first() {
            let (units, rest) = split_at_negative(rest);
            groups = rest;
            let candidate = self.hinted(hint, live)?;
            let repeats = candidate.iter().filter(|it| !is_other(it)).count();
            require!(repeats > 0, "the RAT hint {hint} does not hold {}", -written);
            require!(listed.insert(hint.unsigned_abs()), "the RAT hint {hint} is repeated");
            unaccounted -= repeats;
            require!(
                self.falsify(candidate.iter().copied().filter(is_other))
                    || self.propagate(units, live)?,
                "the hints after the RAT hint {hint} give no conflict"
            );
            self.undo_to(start);
        }
        if unaccounted == 0 {
            return Ok(());
        }
        for (id, clause) in live.all() {
            self.watch.spend(clause.len() + 1)?;
            let is_true = |it: &Literal| is_other(it) && self.is_false[(!*it).index()];
            require!(
                !clause.contains(&!pivot) || listed.contains(&id) || clause.iter().any(is_true),
                "the hints give no conflict, and as a RAT step on {written} they omit clause {id}"
            );
        }
        Ok(())
    }
}

#[inline]
fn split_at_negative(hints: &[i64]) -> (&[i64], &[i64]) {
    hints.split_at(hints.iter().position(|&hint| hint < 0).unwrap_or(hints.len()))
}
