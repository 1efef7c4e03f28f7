//! Joins the proofs of a refutation's cases and finish into one, numbered without gaps.
//!
//! Lean's checker ignores the id of an added clause and gives it the next free one, so a gap would
//! shift every hint after it. A case's assumptions have no place in the formula: each clause that
//! the case adds takes their negations instead.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use rustc_hash::{FxHashMap, FxHashSet};

use super::formula::FinalFormula;
use super::inside;
use super::steps::{Reader, Step, Writer};
use crate::engine::store::{Refutation, Stage};

/// The new id of a clause that the assumptions make true. No hint needs it.
const NEEDLESS: i64 = 0;

struct Joiner<'a> {
    writer: Writer<&'a mut dyn Write>,
    formula: &'a FinalFormula,
    last_id: i64,
    is_refuted: bool,
}

pub fn write<'a>(
    folder: &Path,
    refutation: &Refutation,
    formula: &'a FinalFormula,
    writer: Writer<&'a mut dyn Write>,
) -> Result<()> {
    let last_id = formula.clause_count() as i64;
    let mut joiner = Joiner { writer, formula, last_id, is_refuted: false };
    let mut lemmas = Vec::new();
    for (number, stage) in refutation.stages().enumerate() {
        let mut inputs: Vec<i64> = formula.own[number].iter().map(|&id| id as i64).collect();
        if number < refutation.cases.len() {
            inputs.extend(stage.assume.iter().map(|_| NEEDLESS));
        } else {
            inputs.append(&mut lemmas);
        }
        let path = inside(folder, &stage.proof)?;
        let copied = Reader::open(&path).and_then(|reader| joiner.copy(reader, stage, &inputs));
        lemmas.extend(copied.with_context(|| format!("in {}", path.display()))?);
        if joiner.is_refuted {
            return Ok(());
        }
    }
    bail!("the proof ends without the empty clause")
}

impl Joiner<'_> {
    fn add(&mut self, clause: &[i64], hints: &[i64]) -> Result<i64> {
        self.last_id += 1;
        self.is_refuted |= clause.is_empty();
        self.writer.add(self.last_id, clause.iter().copied(), hints.iter().copied())?;
        Ok(self.last_id)
    }

    /// `inputs` has the new ids of the part's input clauses that follow the shared ones. Returns
    /// the ids of its lemmas, which are all that it leaves behind.
    fn copy(&mut self, mut reader: Reader, stage: &Stage, inputs: &[i64]) -> Result<Vec<i64>> {
        let shared = self.formula.shared as i64;
        let assumed: FxHashSet<i64> = stage.assume.iter().map(|&it| i64::from(it)).collect();
        let mut lemmas = Lemmas::new(stage.lemmas.as_deref().unwrap_or_default());
        let (mut live, mut step) = (FxHashMap::<i64, i64>::default(), Step::default());
        let mut ids = Vec::new();
        while !self.is_refuted && reader.read(&mut step)? {
            ids.clear();
            if step.id == 0 {
                // An input clause stays, since a later part may need it.
                ids.extend(step.ids.iter().filter_map(|id| live.remove(id)));
                ids.retain(|&id| id != NEEDLESS);
                self.writer.delete(self.last_id, &ids)?;
                continue;
            }
            ensure!(
                step.ids.iter().all(|&hint| hint > 0) && !step.ids.is_empty()
                    || is_tautology(&step.clause),
                "clause {} is a RAT step, which may not hold once the cases are joined; \
                 leave out --lrat, and have a solver refute the formula",
                step.id
            );
            if step.ids.is_empty() || step.clause.iter().any(|it| assumed.contains(it)) {
                live.insert(step.id, NEEDLESS);
                continue;
            }
            // The checker never looks at hints that follow a conflict, so they may name anything.
            let renamed = step.ids.iter().filter_map(|&hint| match hint - shared {
                ..=0 => Some(hint),
                after => inputs.get(after as usize - 1).or_else(|| live.get(&hint)).copied(),
            });
            ids.extend(renamed.filter(|&id| id != NEEDLESS));
            for &literal in &stage.assume {
                if !step.clause.contains(&-i64::from(literal)) {
                    step.clause.push(-i64::from(literal));
                }
            }
            let id = self.add(&step.clause, &ids)?;
            live.insert(step.id, id);
            lemmas.establish(&step.clause, id, self)?;
        }
        if !self.is_refuted {
            let mut rest: Vec<i64> = live.into_values().filter(|&id| id != NEEDLESS).collect();
            rest.sort_unstable();
            self.writer.delete(self.last_id, &rest)?;
        }
        Ok(lemmas.ids)
    }
}

fn is_tautology(clause: &[i64]) -> bool {
    clause.iter().any(|literal| clause.contains(&-literal))
}

/// A case's lemmas, each added as soon as a part of it is, which the case may later delete.
struct Lemmas {
    clauses: Vec<Vec<i64>>,
    literals: FxHashSet<i64>,
    ids: Vec<i64>,
}

impl Lemmas {
    fn new(lemmas: &[Vec<i32>]) -> Self {
        let widen = |lemma: &Vec<i32>| lemma.iter().map(|&literal| i64::from(literal)).collect();
        let clauses: Vec<Vec<i64>> = lemmas.iter().map(widen).collect();
        let literals = clauses.iter().flatten().copied().collect();
        Self { ids: vec![NEEDLESS; clauses.len()], clauses, literals }
    }

    fn establish(&mut self, clause: &[i64], id: i64, joiner: &mut Joiner) -> Result<()> {
        if joiner.is_refuted || !clause.iter().all(|literal| self.literals.contains(literal)) {
            return Ok(());
        }
        for (lemma, lemma_id) in self.clauses.iter().zip(&mut self.ids) {
            if *lemma_id == NEEDLESS && clause.iter().all(|literal| lemma.contains(literal)) {
                *lemma_id = joiner.add(lemma, &[id])?;
            }
        }
        Ok(())
    }
}
