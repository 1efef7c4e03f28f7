//! Cuts a proof down to the steps that its empty clause depends on. Most of a large formula is never
//! used, so this makes a certificate many times smaller, and as much quicker to check.

use std::cmp::Reverse;
use std::ops::Range;
use std::path::Path;

use anyhow::{Result, bail};

use super::steps::{Reader, Step, Writer};
use crate::engine::budget::Budget;
use crate::engine::files;

/// Binary LRAT writes so many of the first ids in one byte, and in two.
const SHORT_IDS: [usize; 2] = [(1 << 6) - 1, (1 << 13) - 1];

/// Writes the needed steps of a solver's proof, whose `inputs` are so many clauses of a formula and
/// then so many cuts. `cut_formula` is told which of each to keep and in what order, and gives back
/// the new number of each variable.
pub fn trim(
    source: &Path,
    inputs: [usize; 2],
    cut_formula: impl FnOnce(&[Vec<usize>; 2]) -> Vec<i32>,
    target: &Path,
    budget: &Budget,
) -> Result<()> {
    let [clauses, cuts] = inputs;
    let uses = count_uses(source, clauses + cuts, budget)?;
    let needed = |ids: Range<usize>| ids.filter(|&id| uses[id] > 0).collect::<Vec<_>>();
    let mut order = needed(1..clauses + 1);
    // The clauses that are named most get the shortest ids. Those of one length keep their order,
    // since the checker is quickest when a site's clauses come together.
    order.sort_by_key(|&id| Reverse(uses[id]));
    let [one_byte, two_bytes] = SHORT_IDS.map(|count| count.min(order.len()));
    order[one_byte..two_bytes].sort_unstable();
    order[two_bytes..].sort_unstable();
    let kept_cuts = needed(clauses + 1..clauses + cuts + 1);
    let from = |first: usize, ids: &[usize]| ids.iter().map(|id| id - first).collect();
    let variables = cut_formula(&[from(1, &order), from(clauses + 1, &kept_cuts)]);
    order.extend(needed(clauses + 1..uses.len()));
    let rename = |it: &i64| {
        it.signum()
            * variables.get(it.unsigned_abs() as usize).map_or(it.abs(), |&new| i64::from(new))
    };
    let mut new_ids = vec![0; uses.len()];
    for (new, id) in (1_i64..).zip(order) {
        new_ids[id] = new;
    }
    let renumber = |id: &i64| id.signum() * new_ids[id.unsigned_abs() as usize];
    files::write_as_named(target, budget, |out| {
        let (mut reader, mut step) = (Reader::open(source)?, Step::default());
        let mut writer = Writer::new(out, true);
        let is_kept = |id: &i64| uses.get(*id as usize).is_some_and(|&uses| uses > 0);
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

/// By id, how often the steps that the first empty clause depends on name the clause.
fn count_uses(source: &Path, inputs: usize, budget: &Budget) -> Result<Vec<u32>> {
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
    let mut uses = vec![0; inputs.max(step.id as usize) + 1];
    uses[step.id as usize] = 1;
    for (id, start) in added.into_iter().rev() {
        if uses[id] > 0 {
            hints[start..].iter().for_each(|&hint| uses[hint as usize] += 1);
        }
        hints.truncate(start);
    }
    Ok(uses)
}
