//! The LP format of CPLEX, in the part that CBC, GLPK, HiGHS and SCIP all read alike.

use std::io::{self, Write};

use super::Named;
use crate::engine::model::linear::{LinearModel, Relation};

/// This keeps a line well under the 255 characters that the oldest readers allow.
const TERMS_PER_LINE: usize = 6;

/// The columns that have a cost, each with it.
pub fn objective(linear: &LinearModel) -> Vec<(usize, f64)> {
    let costs = linear.columns.iter().map(|column| column.cost).enumerate();
    costs.filter(|&(_, cost)| cost != 0.0).collect()
}

/// Every integer column lies between 0 and 1.
pub fn write(out: &mut dyn Write, Named { linear, names }: &Named) -> io::Result<()> {
    write!(out, "Minimize\n cost:")?;
    write_sum(out, names, &objective(linear))?;
    writeln!(out, "\nSubject To")?;
    for (number, row) in linear.rows.iter().enumerate() {
        write!(out, " r{number}:")?;
        write_sum(out, names, &row.terms)?;
        let relation = match row.relation {
            Relation::AtMost => "<=",
            Relation::Equal => "=",
            Relation::AtLeast => ">=",
        };
        writeln!(out, " {relation} {}", row.constant)?;
    }
    let columns = || linear.columns.iter().zip(names);
    writeln!(out, "Bounds")?;
    for (column, name) in columns().filter(|(column, _)| !column.integer) {
        writeln!(out, " {} <= {name} <= {}", column.lower, column.upper)?;
    }
    // Spelt in full: CBC takes the short keyword for a name, and solves the relaxation.
    writeln!(out, "Binaries")?;
    let binaries: Vec<&str> = columns().filter(|it| it.0.integer).map(|it| &**it.1).collect();
    for line in binaries.chunks(TERMS_PER_LINE) {
        writeln!(out, " {}", line.join(" "))?;
    }
    writeln!(out, "End")
}

fn write_sum(out: &mut dyn Write, names: &[String], terms: &[(usize, f64)]) -> io::Result<()> {
    if terms.is_empty() {
        return write!(out, " 0 {}", names[0]);
    }
    for (at, &(column, factor)) in terms.iter().enumerate() {
        let gap = if at > 0 && at % TERMS_PER_LINE == 0 { "\n   " } else { " " };
        let (sign, name) = (if factor < 0.0 { '-' } else { '+' }, &names[column]);
        match factor.abs() {
            1.0 => write!(out, "{gap}{sign} {name}"),
            size => write!(out, "{gap}{sign} {size} {name}"),
        }?;
    }
    Ok(())
}
