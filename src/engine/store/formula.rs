//! The formula file: what each variable means, and each clause with its rule.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;

use crate::engine::budget::Budget;
use crate::engine::files;
use crate::engine::model::cnf::{Formula, NodeKind, Rule, Tally, clause_of};
use crate::engine::model::{Constraint, Model};

const HEADER: &str = "destrier-formula 1";

pub fn write_formula(path: &Path, model: &Model, formula: &Formula, budget: &Budget) -> Result<()> {
    files::write_as_named(path, budget, |out| {
        writeln!(out, "{HEADER}")?;
        write_declarations(out, model, formula)?;
        let mut line = Vec::new();
        for (clause, rule) in formula.clauses() {
            start_clause(&mut line, clause);
            match rule {
                Rule::Site(site) => writeln!(line, "site {}", model.sites[site].name),
                Rule::CapSite(cap, site) => {
                    writeln!(line, "site {}", model.caps[cap].sites[site].name)
                }
                Rule::Overdrawn(tally) => writeln!(line, "overdrawn {}", tally + 1),
                Rule::Term(node) => writeln!(line, "term {}", node + 1),
                Rule::Sum(node) => writeln!(line, "sum {}", node + 1),
                Rule::Budget(node) => writeln!(line, "budget {}", node + 1),
                Rule::Count(count) => writeln!(line, "count {}", model.counts[count].name),
                Rule::Symmetry(at) => writeln!(line, "symmetry {}", model.regions.images[at].0),
                Rule::Given(at) => writeln!(line, "{}", model.constraints[at].rule),
            }?;
            out.write_all(&line)?;
        }
        Ok(writeln!(out, "end {}", formula.clause_count())?)
    })
}

/// Writes the lazy cuts of one proof.
pub fn write_clauses(path: &Path, constraints: &[Constraint], budget: &Budget) -> Result<()> {
    files::write_as_named(path, budget, |out| {
        writeln!(out, "{HEADER}")?;
        let mut line = Vec::new();
        for constraint in constraints {
            start_clause(&mut line, &clause_of(constraint));
            out.write_all(&line)?;
            writeln!(out, "{}", constraint.rule)?;
        }
        Ok(writeln!(out, "end {}", constraints.len())?)
    })
}

fn start_clause(line: &mut Vec<u8>, clause: &[i32]) {
    line.clear();
    line.extend(b"c ");
    for &literal in clause.iter().chain(&[0]) {
        line.extend(itoa::Buffer::new().format(literal).as_bytes());
        line.push(b' ');
    }
}

fn write_declarations(out: &mut dyn Write, model: &Model, formula: &Formula) -> io::Result<()> {
    for (number, tally) in (1..).zip(&formula.tallies) {
        match *tally {
            Tally::Slack => writeln!(out, "tally {number} slack 0 1"),
            Tally::Cap(cap) => writeln!(out, "tally {number} cap {}", model.caps[cap].name),
            Tally::Rounded { unit } => writeln!(out, "tally {number} slack 1 {unit}"),
            Tally::Count { count, value } => {
                writeln!(out, "tally {number} {value} {}", model.counts[count].name)
            }
        }?;
    }
    for (variable, name) in (1..).zip(&model.atoms) {
        writeln!(out, "var {variable} atom {name}")?;
    }
    for (number, node) in (1..).zip(&formula.nodes) {
        match node.kind {
            NodeKind::Sum(left, right) => {
                writeln!(out, "node {number} sum {} {}", left + 1, right + 1)
            }
            NodeKind::Term { tally, term } => {
                let name = match formula.tallies[tally] {
                    Tally::Cap(cap) => &model.caps[cap].sites[term].name,
                    Tally::Slack | Tally::Rounded { .. } => &model.sites[term].name,
                    Tally::Count { .. } => &model.atoms[term],
                };
                writeln!(out, "node {number} term {} {name}", tally + 1)
            }
        }?;
        for (value, variable) in &node.levels {
            writeln!(out, "var {variable} ge {number} {value}")?;
        }
    }
    if !formula.order.is_empty() {
        let numbers: Vec<String> =
            formula.order.iter().map(|node| (node + 1).to_string()).collect();
        writeln!(out, "order {}", numbers.join(" "))?;
    }
    Ok(())
}
