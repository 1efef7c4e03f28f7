//! The final formula of a refutation: its shared clauses, then the lazy cuts of all its parts.

use std::io::{BufRead, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rustc_hash::FxHashMap;

use super::inside;
use crate::engine::files;
use crate::engine::model::export::{write_clause, write_dimacs_header};
use crate::engine::store::Refutation;

pub struct FinalFormula {
    path: PathBuf,
    variables: usize,
    pub shared: usize,
    /// Each different cut, with its line in a formula file.
    cuts: Vec<(Vec<i32>, String)>,
    /// For each case and then the finish, the ids that its own clauses have here.
    pub own: Vec<Vec<u64>>,
}

/// Calls `visit` with each clause of a formula file and its line. Returns the number of variables.
fn read_clauses(path: &Path, mut visit: impl FnMut(Vec<i32>, &str) -> Result<()>) -> Result<usize> {
    let place = || format!("cannot read {}", path.display());
    let mut variables = 0;
    let file = files::open_unpacked(path).with_context(place)?;
    for (number, line) in (1_usize..).zip(file.lines()) {
        let line = line.with_context(place)?;
        let mut words = line.split_whitespace();
        match words.next() {
            Some("var") => variables += 1,
            Some("c") => {
                let literals = words.map(str::parse).take_while(|literal| *literal != Ok(0));
                let clause = literals.collect::<Result<_, _>>();
                visit(clause.with_context(|| format!("{}: line {number}", place()))?, &line)?;
            }
            _ => {}
        }
    }
    Ok(variables)
}

impl FinalFormula {
    pub(super) fn read(folder: &Path, refutation: &Refutation) -> Result<Self> {
        let (path, mut shared) = (inside(folder, &refutation.formula)?, 0);
        let variables = read_clauses(&path, |_, _| {
            shared += 1;
            Ok(())
        })?;
        let (mut cuts, mut own, mut ids) = (Vec::new(), Vec::new(), FxHashMap::default());
        for stage in refutation.stages() {
            let mut listed = Vec::new();
            if let Some(name) = &stage.clauses {
                read_clauses(&inside(folder, name)?, |clause, line| {
                    listed.push(*ids.entry(clause).or_insert_with_key(|clause| {
                        cuts.push((clause.clone(), line.to_owned()));
                        (shared + cuts.len()) as u64
                    }));
                    Ok(())
                })?;
            }
            own.push(listed);
        }
        Ok(Self { path, variables, shared, cuts, own })
    }

    pub const fn clause_count(&self) -> usize {
        self.shared + self.cuts.len()
    }

    pub fn write_dimacs(&self, mut out: &mut dyn Write, statement: &str) -> Result<()> {
        writeln!(out, "c If these clauses have no model, then: {statement}")?;
        write_dimacs_header(out, self.variables, self.clause_count())?;
        read_clauses(&self.path, |clause, _| Ok(write_clause(&mut out, clause)?))?;
        Ok(self.cuts.iter().try_for_each(|(cut, _)| write_clause(&mut out, cut.iter().copied()))?)
    }

    /// The cuts with their rules, as a formula file.
    pub fn write_cuts(&self, out: &mut dyn Write) -> Result<()> {
        writeln!(out, "destrier-formula 1")?;
        self.cuts.iter().try_for_each(|(_, line)| writeln!(out, "{line}"))?;
        Ok(writeln!(out, "end {}", self.cuts.len())?)
    }
}
