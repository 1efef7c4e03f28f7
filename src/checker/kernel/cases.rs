//! How several LRAT proofs make one refutation.
//!
//! A rival would satisfy every justified clause. Each **case** shows that it satisfies some lemmas
//! too, and the **finish** derives the empty clause from all of these. So there is no rival.

use std::collections::BTreeSet;

use crate::checker::fault::{Result, require};
use crate::checker::kernel::lrat::Literal;

/// What one proof may use beside the justified clauses, and what it must establish.
pub(crate) struct Obligation {
    pub premises: Vec<Vec<Literal>>,
    pub lemmas: Vec<Vec<Literal>>,
}

impl Obligation {
    /// Each lemma must negate every assumption. A rival that breaks an assumption then satisfies
    /// the lemma at once, and the proof deals with the others.
    pub(crate) fn case(assumed: &[Literal], lemmas: Vec<Vec<Literal>>) -> Result<Self> {
        let distinct: BTreeSet<Literal> = assumed.iter().copied().collect();
        for (number, lemma) in (1_usize..).zip(&lemmas) {
            let held: BTreeSet<Literal> = lemma.iter().copied().collect();
            for &literal in &distinct {
                require!(
                    held.contains(&!literal),
                    "lemma {number} lacks the negation of the assumption {}",
                    literal.number()
                );
            }
        }
        Ok(Self { premises: assumed.iter().map(|&literal| vec![literal]).collect(), lemmas })
    }

    pub(crate) fn finish<'a>(cases: impl Iterator<Item = &'a Self>) -> Self {
        Self {
            premises: cases.flat_map(|case| case.lemmas.clone()).collect(),
            lemmas: vec![Vec::new()],
        }
    }
}
