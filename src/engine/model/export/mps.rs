//! Free MPS.

use std::io::{self, Write};

use super::Named;
use crate::engine::model::linear::Relation;

/// Every column has 0 as its lower bound, and a finite upper one.
pub fn write(out: &mut dyn Write, Named { linear, names }: &Named) -> io::Result<()> {
    // Without the last word, CBC reads a line by position whenever its fields happen to allow it.
    writeln!(out, "NAME destrier FREE\nROWS\n N cost")?;
    let mut entries = vec![Vec::new(); names.len()];
    for (number, row) in linear.rows.iter().enumerate() {
        let kind = match row.relation {
            Relation::AtMost => 'L',
            Relation::Equal => 'E',
            Relation::AtLeast => 'G',
        };
        writeln!(out, " {kind} r{number}")?;
        for &(column, factor) in &row.terms {
            entries[column].push((number, factor));
        }
    }
    writeln!(out, "COLUMNS")?;
    // The stamp is continuous and last, so every run of integer columns is closed.
    let mut is_integer = false;
    for ((column, name), entries) in linear.columns.iter().zip(names).zip(&entries) {
        if std::mem::replace(&mut is_integer, column.integer) != column.integer {
            writeln!(out, " marker 'MARKER' '{}'", if is_integer { "INTORG" } else { "INTEND" })?;
        }
        if column.cost != 0.0 || entries.is_empty() {
            writeln!(out, " {name} cost {}", column.cost)?;
        }
        for (row, factor) in entries {
            writeln!(out, " {name} r{row} {factor}")?;
        }
    }
    writeln!(out, "RHS")?;
    for (number, row) in linear.rows.iter().enumerate().filter(|(_, row)| row.constant != 0.0) {
        writeln!(out, " rhs r{number} {}", row.constant)?;
    }
    writeln!(out, "BOUNDS")?;
    for (column, name) in linear.columns.iter().zip(names) {
        writeln!(out, " UP bound {name} {}", column.upper)?;
    }
    writeln!(out, "ENDATA")
}
