//! From the values that a solver printed, back to the truth of each atom.

use anyhow::{Result, bail, ensure};
use rustc_hash::FxHashMap;

use super::{Export, STAMP_BITS, STAMP_PREFIX, column_name};
use crate::engine::model::Model;

/// Solvers take a value this near a whole number for it, at their loosest usual setting.
const TOLERANCE: f64 = 1e-4;
const FOREIGN: &str = "it is a solution to another instance";

/// The value that a solver printed for a variable.
pub struct NamedValue<'a> {
    pub name: &'a str,
    pub value: f64,
    pub line: usize,
}

impl NamedValue<'_> {
    fn truth(&self) -> Result<bool> {
        let Self { name, value, line } = self;
        let is_true = (value - 1.0).abs() <= TOLERANCE;
        ensure!(
            is_true || value.abs() <= TOLERANCE,
            "line {line}: the solution is fractional: {name} is {value}, not 0 or 1; \
             did the solver stop at the LP relaxation?"
        );
        Ok(is_true)
    }
}

/// The truth of variables 1 to `count`. One that no literal names is false.
pub fn truth_of(literals: &[i32], count: usize) -> Result<Vec<bool>> {
    let mut values = vec![None; count];
    for &literal in literals {
        let variable = literal.unsigned_abs() as usize;
        if let Some(value) = values.get_mut(variable.wrapping_sub(1)) {
            let earlier = value.replace(literal > 0);
            ensure!(earlier != Some(literal < 0), "variable {variable} is both true and false");
        }
    }
    Ok(values.into_iter().map(Option::unwrap_or_default).collect())
}

impl Export<'_> {
    /// The atoms, from the true literals of a solution to DIMACS or OPB.
    pub fn atoms_by_number(&self, literals: &[i32]) -> Result<Vec<bool>> {
        let mut values = truth_of(literals, self.model.atoms.len() + STAMP_BITS)?;
        ensure!(
            self.stamp_bits().all(|(variable, bit)| values[variable - 1] == bit),
            "{FOREIGN}, or is cut off: it lacks this instance's stamp"
        );
        values.truncate(self.model.atoms.len());
        Ok(values)
    }

    /// The atoms, from named values. What is not listed is 0.
    pub fn atoms_by_name(&self, entries: &[NamedValue]) -> Result<Vec<bool>> {
        // The variables of an OPB file are x1, x2, ...
        let number = |entry: &NamedValue| entry.name.strip_prefix('x')?.parse::<i32>().ok();
        if let Some(numbers) = entries.iter().map(number).collect::<Option<Vec<_>>>() {
            let signed = |(entry, number): (&NamedValue, i32)| {
                Ok(if entry.truth()? { number } else { number.saturating_neg() })
            };
            let literals: Result<Vec<i32>> = entries.iter().zip(numbers).map(signed).collect();
            return self.atoms_by_number(&literals?);
        }
        match entries.iter().find(|entry| entry.name.starts_with(STAMP_PREFIX)) {
            Some(stamp) if stamp.name == self.stamp_name() => {}
            Some(NamedValue { name, line, .. }) => {
                bail!("line {line}: {FOREIGN}: its stamp is {name}, not {}", self.stamp_name())
            }
            None => bail!(
                "it is cut off, or {FOREIGN}: it lacks the last variable, {}",
                self.stamp_name()
            ),
        }
        let atoms: FxHashMap<String, usize> =
            self.model.atoms.iter().map(|atom| column_name(atom)).zip(0..).collect();
        let mut values = vec![None; atoms.len()];
        for entry @ NamedValue { name, line, .. } in entries {
            if let Some(&atom) = atoms.get(*name) {
                let earlier = values[atom].replace(entry.truth()?);
                ensure!(earlier.is_none(), "line {line}: {name} has a value already");
            }
        }
        Ok(values.into_iter().map(Option::unwrap_or_default).collect())
    }
}

/// The first part of the model that an assignment breaks, by its name in the certificate format.
pub fn flaw(model: &Model, assignment: &[bool]) -> Option<String> {
    if let Some(site) = model.sites.iter().find(|site| site.state(assignment).is_none()) {
        return Some(format!("site {}", site.name));
    }
    if let Some(cap) = model.caps.iter().find(|cap| !cap.is_met(assignment)) {
        return Some(cap.name.clone());
    }
    let missed = model.missed_counts(assignment);
    let mut constraints = missed.iter().chain(&model.constraints);
    let broken = constraints.find(|it| it.literals.iter().all(|&(at, v)| assignment[at] != v));
    broken.map(|constraint| constraint.rule.clone())
}
