//! Complete models, in the files that other solvers read. `models/complete.md` has the mathematics.
//!
//! Each file carries a stamp of its problem that every solution repeats, so that a solution to
//! another problem is known for one even where the two have the same variables.

mod clauses;
mod lp;
mod mps;
mod numbered;
mod paths;
mod reading;
#[cfg(all(test, feature = "solvers"))]
mod tests;

use std::io::{self, Write};

use anyhow::Result;

use sha2::{Digest, Sha256};

pub use numbered::{SYMMETRY_WARNING, write_clause, write_dimacs_header};
pub use paths::{Graph, PathDemand};
pub use reading::{NamedValue, flaw, truth_of};

use super::cnf::Formula;
use super::linear::{LinearModel, Relation};
use super::{Model, Potential};
use crate::engine::budget::Budget;
use crate::engine::store::Problem;
use clauses::Clauses;

const STAMP_BITS: usize = 32;
const STAMP_PREFIX: &str = "instance_";
/// Some readers have a short buffer for a line, even for a comment.
const COMMENT_WIDTH: usize = 96;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileFormat {
    /// Clauses, for a SAT solver
    Dimacs,
    /// Free MPS, for a MILP solver
    Mps,
    /// CPLEX LP, for a MILP solver or a person
    Lp,
    /// Inequalities over 0/1 variables, for a pseudo-Boolean solver
    Opb,
    /// The same, with the longer header that RoundingSat needs to log a proof, and clasp refuses.
    OpbWithSizes,
}

/// A model, with what ties it to the files that are written for it and the solutions to them.
pub struct Export<'a> {
    model: &'a Model,
    problem: String,
    stamp: u32,
    at_most: Option<i64>,
    /// Further lines for the opening comments.
    pub notes: Vec<String>,
}

/// A linear model with what its text needs. It has at least one column.
struct Named {
    linear: LinearModel,
    names: Vec<String>,
}

impl<'a> Export<'a> {
    /// `at_most` bounds the cost.
    pub fn new(model: &'a Model, problem: &Problem, at_most: Option<i64>) -> Self {
        let problem = serde_json::json!(problem).to_string();
        let mut hash = Sha256::new_with_prefix(&problem);
        model.atoms.iter().for_each(|atom| hash.update(atom));
        let digest = hash.finalize();
        // Never 0, which is what a file that lists no values would show.
        let stamp = u32::from_be_bytes([digest[0], digest[1], digest[2], digest[3]]).max(1);
        Self { model, problem, stamp, at_most, notes: Vec::new() }
    }

    /// Only DIMACS uses the potential, and only MPS and LP the rows that `tighten` adds. Returns
    /// whether the file leaves out solutions that are images of others.
    pub fn write(
        &self,
        out: &mut dyn Write,
        format: FileFormat,
        demands: &[PathDemand],
        potential: &Potential,
        tighten: impl Fn(&mut LinearModel),
        budget: &Budget,
    ) -> Result<bool> {
        match format {
            FileFormat::Dimacs => {
                let formula = Formula::new(self.model, potential, self.at_most, budget)?;
                let mut more = Clauses::after(formula.variables as usize);
                self.model.counts.iter().for_each(|count| more.complete_count(count));
                for demand in demands {
                    demand.add_clauses(&mut more);
                }
                self.write_dimacs(out, &formula, &more)?;
                return Ok(formula.breaks_symmetry());
            }
            FileFormat::Opb | FileFormat::OpbWithSizes => {
                let mut linear = LinearModel::from_model(self.model, self.at_most);
                let mut more = Clauses::after(linear.columns.len());
                for demand in demands {
                    demand.add_clauses(&mut more);
                }
                more.add_to(&mut linear);
                self.write_opb(out, &linear, format == FileFormat::OpbWithSizes)?;
            }
            FileFormat::Mps => {
                self.write_comments(out, '*')?;
                mps::write(out, &self.named(demands, tighten))?;
            }
            FileFormat::Lp => {
                self.write_comments(out, '\\')?;
                lp::write(out, &self.named(demands, tighten))?;
            }
        }
        Ok(false)
    }

    fn named(&self, demands: &[PathDemand], tighten: impl Fn(&mut LinearModel)) -> Named {
        let mut linear = LinearModel::from_model(self.model, self.at_most);
        tighten(&mut linear);
        for demand in demands {
            demand.add_rows(&mut linear);
        }
        let mut names: Vec<String> = self.model.atoms.iter().map(|it| column_name(it)).collect();
        names.extend((names.len()..linear.columns.len()).map(|column| format!("y{column}")));
        // Solvers print it last, so a file that has it is not cut off.
        let stamp = linear.add_column(0.0, 1.0, false, 0.0);
        linear.add_row(vec![(stamp, 1.0)], Relation::Equal, 1.0);
        names.push(self.stamp_name());
        Named { linear, names }
    }

    fn stamp_name(&self) -> String {
        format!("{STAMP_PREFIX}{:08x}", self.stamp)
    }

    /// The variables that spell the stamp, which follow the atoms, with their values.
    fn stamp_bits(&self) -> impl Iterator<Item = (usize, bool)> {
        (0..STAMP_BITS).map(|bit| (self.model.atoms.len() + 1 + bit, self.stamp >> bit & 1 == 1))
    }

    fn write_comments(&self, out: &mut dyn Write, mark: char) -> io::Result<()> {
        writeln!(out, "{mark} destrier-export 1")?;
        let problem: Vec<char> = self.problem.chars().collect();
        for part in problem.chunks(COMMENT_WIDTH) {
            writeln!(out, "{mark} problem {}", String::from_iter(part))?;
        }
        self.notes.iter().try_for_each(|note| writeln!(out, "{mark} {note}"))?;
        self.at_most.map_or(Ok(()), |cost| writeln!(out, "{mark} cost at most {cost}"))
    }
}

/// An atom's name in the characters that every reader allows. The prefix keeps `end:0,0` from
/// being taken for a keyword or an exponent.
fn column_name(atom: &str) -> String {
    let safe = atom.chars().map(|symbol| match symbol {
        '-' => 'm',
        _ if symbol.is_ascii_alphanumeric() => symbol,
        _ => '_',
    });
    "x_".chars().chain(safe).collect()
}
