//! What outside solvers print: the output of the SAT and pseudo-Boolean competitions, and the
//! solution files of HiGHS, CBC and SCIP.

use anyhow::{Context, Result, bail, ensure};

use crate::engine::model::export::NamedValue;

/// What the solver says that it found. Nothing has checked it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Said {
    Optimal,
    Feasible,
    Infeasible,
    Unknown,
}

pub enum Values<'a> {
    Literals(Vec<i32>),
    Named(Vec<NamedValue<'a>>),
}

pub struct Printed<'a> {
    pub said: Said,
    pub objective: Option<f64>,
    pub values: Values<'a>,
}

/// A line that is not blank, without the space around it, and its number.
type Line<'a> = (usize, &'a str);

fn lines(text: &str) -> Vec<Line<'_>> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty()).collect()
}

/// The rest of the first line that starts with these words.
fn after<'a>(lines: &[Line<'a>], start: &str) -> Option<&'a str> {
    lines.iter().find_map(|(_, line)| line.strip_prefix(start)).map(str::trim)
}

fn entry<'a>(line: usize, name: Option<&'a str>, value: Option<&str>) -> Result<NamedValue<'a>> {
    let value = value.and_then(|word| word.parse().ok()).filter(|value: &f64| value.is_finite());
    let entry = name.zip(value).map(|(name, value)| NamedValue { name, value, line });
    entry.with_context(|| format!("line {line}: expected a variable and its value; is it cut off?"))
}

fn name_then_value<'a>(&(line, text): &Line<'a>) -> Result<NamedValue<'a>> {
    let mut words = text.split_whitespace();
    entry(line, words.next(), words.next())
}

impl<'a> Printed<'a> {
    const fn without_values(said: Said) -> Self {
        Self { said, objective: None, values: Values::Named(Vec::new()) }
    }

    pub const fn is_from_sat(&self) -> bool {
        matches!(self.values, Values::Literals(_))
    }

    /// Tells the solver from the text.
    pub fn read(text: &'a str) -> Result<Self> {
        let lines = lines(text);
        ensure!(!lines.is_empty(), "it is empty");
        let from = |is_start: fn(&str) -> bool| {
            lines.iter().position(|(_, line)| is_start(line)).map(|at| &lines[at..])
        };
        if let Some(lines) = from(|line| line.starts_with("solution status:")) {
            Self::scip(lines)
        } else if let Some(lines) = from(|line| line == "Model status") {
            Self::highs(lines)
        } else if lines[0].1 == "Columns" || after(&lines, "Model status:").is_some() {
            Self::highs_table(&lines)
        } else if let Some(lines) = from(|line| line.contains(" - objective value")) {
            Self::cbc(lines)
        } else {
            Self::competition(text)?.context(
                "it holds no solver's answer, or is cut off before it: expected a line such as \
                 `s SATISFIABLE`, or the solution file of HiGHS, CBC or SCIP",
            )
        }
    }

    /// `None` if the text has no status line.
    pub fn competition(text: &'a str) -> Result<Option<Self>> {
        let lines = lines(text);
        // MiniSat's result file has the same content with no `s` and `v`.
        let is_bare = lines.first().is_some_and(|it| matches!(it.1, "SAT" | "UNSAT" | "INDET"));
        let tagged = |tag: char, (number, line): Line<'a>| {
            let rest = line.strip_prefix(tag).filter(|it| it.starts_with(char::is_whitespace));
            rest.map(|rest| (number, rest.trim_start()))
        };
        let (statuses, rows): (Vec<Line>, Vec<Line>) = if is_bare {
            (lines[..1].to_vec(), lines[1..].to_vec())
        } else {
            let all = |tag| lines.iter().filter_map(|&line| tagged(tag, line)).collect();
            (all('s'), all('v'))
        };
        let said = match statuses[..] {
            // CaDiCaL gives up with a comment, and no status line.
            [] if lines.iter().any(|&(_, line)| line == "c UNKNOWN") => Said::Unknown,
            [] => return Ok(None),
            [(_, "SATISFIABLE" | "SAT")] => Said::Feasible,
            [(_, "OPTIMUM FOUND")] => Said::Optimal,
            [(_, "UNSATISFIABLE" | "UNSAT")] => Said::Infeasible,
            [(_, "UNKNOWN" | "INDETERMINATE" | "INDET")] => Said::Unknown,
            [(line, _)] => {
                bail!("line {line}: the status is none that a solver gives; is it cut off?")
            }
            [_, (line, _), ..] => {
                bail!("line {line}: a second answer; give one solver run at a time")
            }
        };
        if matches!(said, Said::Infeasible | Said::Unknown) {
            return Ok(Some(Self { said, objective: None, values: Values::Literals(Vec::new()) }));
        }
        let objective = lines.iter().rev().find_map(|&line| tagged('o', line)?.1.parse().ok());
        Ok(Some(Self { said, objective, values: Values::Literals(literals(&rows)?) }))
    }

    fn scip(lines: &[Line<'a>]) -> Result<Self> {
        let status = after(lines, "solution status:").unwrap_or_default();
        if status.starts_with("infeasible") {
            return Ok(Self::without_values(Said::Infeasible));
        } else if after(lines, "no solution available").is_some() {
            return Ok(Self::without_values(Said::Unknown));
        }
        let objective = after(lines, "objective value:").and_then(|word| word.parse().ok());
        ensure!(objective.is_some(), "it is cut off: SCIP's objective value is missing");
        let entries = lines.iter().skip(2).map(name_then_value).collect::<Result<_>>()?;
        let is_optimal = status == "optimal solution found";
        let said = if is_optimal { Said::Optimal } else { Said::Feasible };
        Ok(Self { said, objective, values: Values::Named(entries) })
    }

    fn highs(lines: &[Line<'a>]) -> Result<Self> {
        let status = lines.get(1).map_or("", |line| line.1);
        if matches!(status, "Infeasible" | "Primal infeasible or unbounded") {
            return Ok(Self::without_values(Said::Infeasible));
        } else if lines.get(3).is_some_and(|line| matches!(line.1, "None" | "Infeasible")) {
            return Ok(Self::without_values(Said::Unknown));
        }
        // The count is negative in the sparse style, which leaves out zeros.
        let count = |line: &str| line.strip_prefix("# Columns ")?.parse::<isize>().ok();
        let columns = lines
            .iter()
            .enumerate()
            .find_map(|(at, line)| Some(lines[at + 1..].get(..count(line.1)?.unsigned_abs())));
        let columns = columns.flatten().context("it is cut off: HiGHS's columns are incomplete")?;
        Ok(Self {
            // HiGHS writes "Optimal" when it is only within its gap, which the file does not give.
            said: Said::Feasible,
            objective: after(lines, "Objective ").and_then(|word| word.parse().ok()),
            values: Values::Named(columns.iter().map(name_then_value).collect::<Result<_>>()?),
        })
    }

    /// The "pretty" style, which ends with its status.
    fn highs_table(lines: &[Line<'a>]) -> Result<Self> {
        let status =
            after(lines, "Model status:").context("it is cut off before HiGHS's status")?;
        let objective = after(lines, "Objective value:").and_then(|word| word.parse().ok());
        let objective = objective.filter(|value: &f64| value.is_finite());
        if status == "Infeasible" {
            return Ok(Self::without_values(Said::Infeasible));
        } else if objective.is_none() && status != "Optimal" {
            return Ok(Self::without_values(Said::Unknown));
        }
        let column = |&(line, text): &Line<'a>| {
            // The index and the two bounds come first. Other fields may be blank.
            let mut numbers = text.split_whitespace().filter(|word| word.parse::<f64>().is_ok());
            entry(line, text.split_whitespace().next_back(), numbers.nth(3))
        };
        let columns = lines.iter().skip(2).take_while(|line| line.1 != "Rows");
        let values = Values::Named(columns.map(column).collect::<Result<_>>()?);
        Ok(Self { said: Said::Feasible, objective, values })
    }

    fn cbc(lines: &[Line<'a>]) -> Result<Self> {
        let (status, objective) = lines[0].1.split_once(" - objective value").unwrap_or_default();
        let said = match status {
            "Optimal" => Said::Optimal,
            "Infeasible" | "Integer infeasible" => {
                return Ok(Self::without_values(Said::Infeasible));
            }
            _ if status.contains("no integer solution") => {
                return Ok(Self::without_values(Said::Unknown));
            }
            _ => Said::Feasible,
        };
        let column = |&(line, text): &Line<'a>| {
            // Two stars mark a value that is out of its bounds. The column's number follows.
            let words: Vec<&str> = text.trim_start_matches('*').split_whitespace().collect();
            entry(line, words.get(1).copied(), words.get(2).copied())
        };
        let values = Values::Named(lines[1..].iter().map(column).collect::<Result<_>>()?);
        Ok(Self { said, objective: objective.trim().parse().ok(), values })
    }
}

/// Reads `3 -4 0`, or the pseudo-Boolean `x3 -x4`, which has no end mark.
fn literals(rows: &[Line]) -> Result<Vec<i32>> {
    ensure!(
        !rows.is_empty(),
        "it has no `v` lines: it is cut off, or the solver printed no values"
    );
    let (mut literals, mut is_ended) = (Vec::new(), false);
    for &(line, row) in rows {
        for word in row.split_whitespace() {
            let (sign, rest) = word.strip_prefix('-').map_or((1, word), |rest| (-1, rest));
            let digits = rest.strip_prefix('x').unwrap_or(rest);
            let variable = digits.parse::<i32>().ok().filter(|&variable| variable >= 0);
            let variable = variable.with_context(|| {
                format!("line {line}: {word:.40} is no literal; is it cut off?")
            })?;
            is_ended = variable == 0 || digits != rest;
            literals.extend((variable != 0).then_some(sign * variable));
        }
    }
    ensure!(is_ended, "it is cut off: its values do not end with 0");
    Ok(literals)
}
