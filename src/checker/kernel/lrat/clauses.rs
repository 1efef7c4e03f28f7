//! Literals, lists of clauses, and the clauses that are live at some point of a proof.

use std::ops::Not;

use crate::checker::fault::{Fault, Result, require};
use crate::checker::kernel::hashing::QuickMap;

pub(crate) const MOST_VARIABLES: usize = 30_000_000;

/// Twice the variable, plus 1 if it is negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Literal(u32);

impl Literal {
    /// From a DIMACS literal, which is not 0.
    #[inline]
    pub(crate) fn new(number: i64) -> Result<Self> {
        match u32::try_from(number.unsigned_abs()) {
            Ok(variable) if variable as usize <= MOST_VARIABLES => {
                Ok(Self(2 * variable + u32::from(number < 0)))
            }
            _ => Err(Fault::unreadable(format_args!(
                "the literal {number} is past the limit of {MOST_VARIABLES} variables"
            ))),
        }
    }

    /// As a DIMACS literal.
    pub(crate) fn number(self) -> i64 {
        i64::from(self.0 / 2) * if self.is_negative() { -1 } else { 1 }
    }

    #[inline]
    pub(crate) fn variable(self) -> usize {
        self.index() / 2
    }

    #[inline]
    pub(crate) fn is_negative(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// A list of clauses in one block of memory.
pub(crate) struct Clauses {
    literals: Vec<Literal>,
    /// Clause i is from `bounds[i]` up to `bounds[i + 1]`.
    bounds: Vec<usize>,
}

impl Default for Clauses {
    fn default() -> Self {
        Self { literals: Vec::new(), bounds: vec![0] }
    }
}

impl Clauses {
    pub(crate) fn push(&mut self, clause: &[Literal]) {
        self.literals.extend_from_slice(clause);
        self.bounds.push(self.literals.len());
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline]
    fn get(&self, index: usize) -> &[Literal] {
        &self.literals[self.bounds[index]..self.bounds[index + 1]]
    }
}

pub(super) struct LiveClauses<'a> {
    /// Borrowed, so that all cases share one copy of the formula.
    inputs: [&'a Clauses; 2],
    input_deleted: Vec<bool>,
    /// Where each live added clause starts and ends in `arena`.
    added: QuickMap<u64, (usize, usize)>,
    arena: Vec<Literal>,
    /// How much of `arena` belongs to deleted clauses.
    garbage: usize,
    last_id: u64,
    /// How often each literal occurs. Only RAT needs it, so it is kept from the first RAT step on.
    occurrences: Option<Vec<usize>>,
}

impl<'a> LiveClauses<'a> {
    pub(super) fn new(inputs: [&'a Clauses; 2]) -> Self {
        let count = inputs[0].len() + inputs[1].len();
        Self {
            inputs,
            input_deleted: vec![false; count],
            added: QuickMap::default(),
            arena: Vec::new(),
            garbage: 0,
            last_id: count as u64,
            occurrences: None,
        }
    }

    #[inline]
    fn input_index(&self, id: u64) -> Option<usize> {
        let index = usize::try_from(id.checked_sub(1)?).ok()?;
        (index < self.input_deleted.len()).then_some(index)
    }

    #[inline]
    fn input(&self, index: usize) -> &'a [Literal] {
        match index.checked_sub(self.inputs[0].len()) {
            None => self.inputs[0].get(index),
            Some(index) => self.inputs[1].get(index),
        }
    }

    #[inline]
    pub(super) fn get(&self, id: u64) -> Option<&[Literal]> {
        match self.input_index(id) {
            Some(index) => (!self.input_deleted[index]).then(|| self.input(index)),
            None => self.added.get(&id).map(|&(start, end)| &self.arena[start..end]),
        }
    }

    pub(super) fn add(&mut self, id: u64, clause: &[Literal]) -> Result<()> {
        require!(id > self.last_id, "ids must rise, and {} is already taken", self.last_id);
        self.last_id = id;
        if self.garbage > self.arena.len() / 2 + self.added.capacity() {
            self.collect_garbage();
        }
        self.added.insert(id, (self.arena.len(), self.arena.len() + clause.len()));
        self.arena.extend_from_slice(clause);
        if let Some(occurrences) = &mut self.occurrences {
            count_in(occurrences, clause);
        }
        Ok(())
    }

    /// Deleting a clause that is not live does nothing, and can prove nothing.
    pub(super) fn delete(&mut self, id: u64) {
        let clause = if let Some(index) = self.input_index(id) {
            if std::mem::replace(&mut self.input_deleted[index], true) {
                return;
            }
            self.input(index)
        } else if let Some((start, end)) = self.added.remove(&id) {
            self.garbage += end - start;
            &self.arena[start..end]
        } else {
            return;
        };
        if let Some(occurrences) = &mut self.occurrences {
            for literal in clause {
                occurrences[literal.index()] -= 1;
            }
        }
    }

    fn collect_garbage(&mut self) {
        let mut arena = Vec::with_capacity(self.arena.len());
        for (start, end) in self.added.values_mut() {
            let new_start = arena.len();
            arena.extend_from_slice(&self.arena[*start..*end]);
            (*start, *end) = (new_start, arena.len());
        }
        (self.arena, self.garbage) = (arena, 0);
    }

    /// Every live clause, with its id.
    pub(super) fn all(&self) -> impl Iterator<Item = (u64, &[Literal])> {
        let ids = (1..=self.input_deleted.len() as u64).chain(self.added.keys().copied());
        ids.filter_map(|id| Some((id, self.get(id)?)))
    }

    /// How often a literal occurs in the live clauses, counting repeats within a clause.
    pub(super) fn occurrences(&mut self, literal: Literal) -> usize {
        let occurrences = self.occurrences.take().unwrap_or_else(|| {
            let mut occurrences = Vec::new();
            for (_, clause) in self.all() {
                count_in(&mut occurrences, clause);
            }
            occurrences
        });
        let occurrences = self.occurrences.insert(occurrences);
        occurrences.get(literal.index()).copied().unwrap_or(0)
    }
}

fn count_in(occurrences: &mut Vec<usize>, clause: &[Literal]) {
    for literal in clause {
        if occurrences.len() <= literal.index() {
            occurrences.resize(literal.index() + 1, 0);
        }
        occurrences[literal.index()] += 1;
    }
}
