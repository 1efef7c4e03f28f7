//! DIMACS and OPB, whose variables are numbers: the atoms, then the stamp, then the rest.

use std::io::{self, Write};

use super::clauses::Clauses;
use super::{Export, STAMP_BITS};
use crate::engine::model::cnf::Formula;
use crate::engine::model::linear::{LinearModel, Relation};

pub const SYMMETRY_WARNING: [&str; 3] = [
    "this formula breaks symmetry: of solutions that are rotations or reflections of one another,",
    "it keeps only some. That cannot change whether it is satisfiable. But before you add clauses",
    "or count solutions, export it again with --every-solution.",
];

pub fn write_dimacs_header(
    out: &mut dyn Write,
    variables: usize,
    clauses: usize,
) -> io::Result<()> {
    writeln!(out, "p cnf {variables} {clauses}")
}

/// One line of a DIMACS file.
pub fn write_clause(out: &mut impl Write, clause: impl IntoIterator<Item = i32>) -> io::Result<()> {
    for literal in clause {
        out.write_all(itoa::Buffer::new().format(literal).as_bytes())?;
        out.write_all(b" ")?;
    }
    out.write_all(b"0\n")
}

impl Export<'_> {
    /// The number in the file of a variable of the model, from 1.
    const fn numbered(&self, variable: usize) -> usize {
        if variable > self.model.atoms.len() { variable + STAMP_BITS } else { variable }
    }

    fn write_legend(&self, out: &mut dyn Write, mark: char) -> io::Result<()> {
        let mut atoms = (1_usize..).zip(&self.model.atoms);
        atoms.try_for_each(|(variable, atom)| writeln!(out, "{mark} var {variable} {atom}"))
    }

    pub(super) fn write_dimacs(
        &self,
        mut out: &mut dyn Write,
        formula: &Formula,
        more: &Clauses,
    ) -> io::Result<()> {
        self.write_comments(out, 'c')?;
        for line in SYMMETRY_WARNING.iter().filter(|_| formula.breaks_symmetry()) {
            writeln!(out, "c {line}")?;
        }
        self.write_legend(out, 'c')?;
        let count = STAMP_BITS + formula.clause_count() + more.count;
        write_dimacs_header(out, more.variables + STAMP_BITS, count)?;
        for (variable, value) in self.stamp_bits() {
            write_clause(&mut out, [if value { variable as i32 } else { -(variable as i32) }])?;
        }
        let numbered = |it: &i32| it.signum() * self.numbered(it.unsigned_abs() as usize) as i32;
        let mut clauses = formula.clauses().map(|(clause, _)| clause).chain(more.iter());
        clauses.try_for_each(|clause| write_clause(&mut out, clause.iter().map(numbered)))
    }

    /// Every column of the model lies between 0 and 1, and is whole in some best solution.
    pub(super) fn write_opb(
        &self,
        out: &mut dyn Write,
        linear: &LinearModel,
        with_sizes: bool,
    ) -> io::Result<()> {
        let (variables, rows) = (linear.columns.len() + STAMP_BITS, linear.rows.len() + STAMP_BITS);
        write!(out, "* #variable= {variables} #constraint= {rows}")?;
        let costs = super::lp::objective(linear);
        if with_sizes {
            let equal = linear.rows.iter().filter(|row| row.relation == Relation::Equal).count();
            // The bits needed for the sum of the sizes of the numbers in any one line.
            let size = |terms: &[(usize, f64)]| terms.iter().map(|term| term.1.abs()).sum::<f64>();
            let sizes = linear.rows.iter().map(|row| size(&row.terms) + row.constant.abs());
            let bits = (sizes.fold(size(&costs).max(2.0), f64::max) as u64).ilog2() + 1;
            write!(out, " #equal= {} intsize= {bits}", equal + STAMP_BITS)?;
        }
        writeln!(out)?;
        self.write_comments(out, '*')?;
        self.write_legend(out, '*')?;
        let sum = |out: &mut dyn Write, terms: &[(usize, f64)], sign: i64| {
            if terms.is_empty() {
                return write!(out, "+0 x1 ");
            }
            terms.iter().try_for_each(|&(column, factor)| {
                write!(out, "{:+} x{} ", sign * factor as i64, self.numbered(column + 1))
            })
        };
        if !costs.is_empty() {
            write!(out, "min: ")?;
            sum(out, &costs, 1)?;
            writeln!(out, ";")?;
        }
        for row in &linear.rows {
            let sign = if row.relation == Relation::AtMost { -1 } else { 1 };
            let relation = if row.relation == Relation::Equal { "=" } else { ">=" };
            sum(out, &row.terms, sign)?;
            writeln!(out, "{relation} {} ;", sign * row.constant as i64)?;
        }
        let mut bits = self.stamp_bits();
        bits.try_for_each(|(variable, value)| {
            writeln!(out, "+1 x{variable} = {} ;", u8::from(value))
        })
    }
}
