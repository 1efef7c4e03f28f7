//! The lemmas that a proof must establish, each by adding a clause that is a subset of it.

use crate::checker::fault::{Fault, Result};
use crate::checker::kernel::lrat::clauses::Literal;
use crate::checker::watch::Watch;

pub(super) struct Lemmas<'a> {
    wanted: &'a [Vec<Literal>],
    established: Vec<bool>,
    /// Every literal of every lemma, with that lemma's place, sorted.
    index: Vec<(Literal, usize)>,
    watch: &'a Watch<'a>,
}

impl<'a> Lemmas<'a> {
    pub(super) fn new(lemmas: &'a [Vec<Literal>], watch: &'a Watch) -> Self {
        let mut index = Vec::new();
        for (place, lemma) in lemmas.iter().enumerate() {
            index.extend(lemma.iter().map(|&literal| (literal, place)));
        }
        index.sort_unstable();
        index.dedup();
        Self { wanted: lemmas, established: vec![false; lemmas.len()], index, watch }
    }

    /// Marks every lemma that holds all the literals of `clause`.
    pub(super) fn establish_by(&mut self, clause: &[Literal]) -> Result<()> {
        // Only the lemmas that hold the clause's rarest literal need a closer look.
        let mut fewest: Option<&[(Literal, usize)]> = None;
        for &literal in clause {
            let from = &self.index[self.index.partition_point(|it| it.0 < literal)..];
            let holders = &from[..from.partition_point(|it| it.0 == literal)];
            if holders.is_empty() {
                return Ok(());
            }
            fewest = fewest.filter(|it| it.len() <= holders.len()).or(Some(holders));
        }
        let Some(holders) = fewest else {
            self.established.fill(true);
            return self.watch.spend(self.established.len());
        };
        for &(_, place) in holders {
            self.watch.spend(clause.len())?;
            let holds = |&literal: &Literal| self.index.binary_search(&(literal, place)).is_ok();
            self.established[place] = self.established[place] || clause.iter().all(holds);
        }
        Ok(())
    }

    pub(super) fn expect_established(&self, model_is_kept: bool) -> Result<()> {
        let Some(place) = self.established.iter().position(|&done| !done) else {
            return Ok(());
        };
        let number = place + 1;
        Err(Fault::rejected(if self.wanted[place].is_empty() {
            "the proof ends without adding the empty clause".to_owned()
        } else if model_is_kept {
            format!("the proof does not establish lemma {number}")
        } else {
            format!("lemma {number} is not established before a RAT step on a declared variable")
        }))
    }
}
