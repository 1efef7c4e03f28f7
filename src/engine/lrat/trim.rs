//! Cuts a proof down to the steps that its empty clause depends on. Most of a large formula is never
//! used, so this makes a certificate many times smaller, and as much quicker to check.

use std::path::Path;

use anyhow::{Result, bail};

use super::steps::{Reader, Step, Writer};
use crate::engine::budget::Budget;
use crate::engine::files;

/// Writes the needed steps of a solver's proof, numbered as if the formula had only the needed
/// clauses. `cut_formula` is told which of its `inputs` clauses those are, and gives back the new
/// number of each variable.
pub fn trim(
    source: &Path,
    inputs: usize,
    cut_formula: impl FnOnce(&[bool]) -> Vec<i32>,
    target: &Path,
    budget: &Budget,
) -> Result<()> {
    let is_needed = needed_ids(source, inputs, budget)?;
    let variables = cut_formula(&is_needed[1..=inputs]);
    let rename = |it: &i64| {
        it.signum()
            * variables.get(it.unsigned_abs() as usize).map_or(it.abs(), |&new| i64::from(new))
    };
    let count = |before: &mut i64, &is_needed: &bool| {
        *before += i64::from(is_needed);
        Some(*before)
    };
    let new_ids: Vec<i64> = is_needed.iter().scan(0, count).collect();
    let renumber = |id: &i64| id.signum() * new_ids[id.unsigned_abs() as usize];
    files::write_whole(target, budget, |out| {
        let (mut reader, mut step) = (Reader::open(source)?, Step::default());
        let mut writer = Writer::new(out, true);
        let is_kept = |id: &i64| is_needed.get(*id as usize) == Some(&true);
        let mut deleted = Vec::new();
        while reader.read(&mut step)? {
            budget.check()?;
            if step.id == 0 {
                deleted.extend(step.ids.iter().filter(|id| is_kept(id)).map(renumber));
            } else if is_kept(&step.id) {
                writer.delete(0, &std::mem::take(&mut deleted))?;
                let clause = step.clause.iter().map(rename);
                writer.add(renumber(&step.id), clause, step.ids.iter().map(renumber))?;
            }
        }
        Ok(())
    })
}

/// By id, whether the first empty clause depends on the clause.
fn needed_ids(source: &Path, inputs: usize, budget: &Budget) -> Result<Vec<bool>> {
    let (mut reader, mut step) = (Reader::open(source)?, Step::default());
    // Each added clause, with the place in `hints` at which its own begin.
    let (mut added, mut hints) = (Vec::new(), Vec::<u32>::new());
    while step.id == 0 || !step.clause.is_empty() {
        budget.check()?;
        if !reader.read(&mut step)? {
            bail!("the solver's proof has no empty clause");
        } else if step.id != 0 {
            added.push((step.id as usize, hints.len()));
            hints.extend(step.ids.iter().map(|id| id.unsigned_abs() as u32));
        }
    }
    let mut is_needed = vec![false; inputs.max(step.id as usize) + 1];
    is_needed[step.id as usize] = true;
    for (id, start) in added.into_iter().rev() {
        if is_needed[id] {
            hints[start..].iter().for_each(|&hint| is_needed[hint as usize] = true);
        }
        hints.truncate(start);
    }
    Ok(is_needed)
}
