//! The audit of somebody else's walk: an OEIS b-file, a table of the same two columns, or a list of
//! labels. The terms are only read here; the checker holds them against the rule.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;

use super::{Numbering, Walk};
use crate::checker::{Statement, greedy};
use crate::engine::budget::Budget;
use crate::engine::files;

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Judgement {
    Right { verified: bool, terms: usize, statements: [Box<Statement>; 1] },
    Wrong { verified: bool, first_wrong: WrongTerm },
}

#[derive(Serialize)]
pub(crate) struct WrongTerm {
    /// As the file numbers it.
    term: u64,
    line: u32,
    found: Option<u64>,
    expected: Option<i128>,
    cause: String,
    #[serde(skip)]
    hint: &'static str,
}

impl Walk {
    /// Judges whether the terms of a file are the beginning of this walk. If they count `from_zero`,
    /// each is one less than its label, and the verdict speaks of the labels.
    pub fn audit(&self, path: &Path, from_zero: bool, budget: &Budget) -> Result<Judgement> {
        let written = Written::parse(&files::read_text(path, budget)?, budget);
        let Written { mut terms, lines, first_index, misnumbered } =
            written.with_context(|| format!("cannot read {}", files::name(path)))?;
        for term in terms.iter_mut().filter(|_| from_zero) {
            *term = term.saturating_add(1);
        }
        let numbering = match self.numbering {
            Numbering::Spiral => greedy::Numbering::Spiral,
            Numbering::Quadrant => greedy::Numbering::Quadrant,
        };
        let walker = greedy::Walker {
            leaper: self.leaper.into(),
            numbering,
            start: self.start,
            traps: self.traps,
        };
        let verdict = greedy::audit_until(walker, &terms, &|| budget.is_spent());
        budget.check()?;
        let (position, line, expected, cause) = match (verdict?, misnumbered) {
            (Ok(statement), None) => {
                return Ok(Judgement::Right {
                    verified: true,
                    terms: terms.len(),
                    statements: [Box::new(statement)],
                });
            }
            (Ok(_), Some((line, cause))) => (terms.len(), line, None, cause),
            (Err(wrong), _) => (wrong.position, lines[wrong.position], wrong.expected, wrong.cause),
        };
        let (term, found) =
            (first_index.unwrap_or(1) + position as u64, terms.get(position).copied());
        let hint = match (found, expected) {
            (Some(0), _) => "\nLabels count from 1. If the file's count from 0, add --from-zero.",
            _ if from_zero => "\nThese labels count from 1, so each is one more than in the file.",
            (Some(_), None) => "\nIf the walk goes on past its traps, add --traps all.",
            (Some(_), _) if position < 2 => {
                "\nThe rule is set by --leaper, --numbering and --start."
            }
            _ => "",
        };
        let first_wrong = WrongTerm { term, line, found, expected, cause, hint };
        Ok(Judgement::Wrong { verified: false, first_wrong })
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Right { statements, .. } => write!(out, "verified: {}", statements[0].text),
            Self::Wrong { first_wrong: WrongTerm { term, line, cause, hint, .. }, .. } => {
                write!(
                    out,
                    "rejected: the first wrong term is term {term}, on line {line}: {cause}{hint}"
                )
            }
        }
    }
}

/// The terms of a file.
#[derive(Default)]
struct Written {
    terms: Vec<u64>,
    /// The line of each term.
    lines: Vec<u32>,
    /// The index that the file gives its first term, if it has indices.
    first_index: Option<u64>,
    /// Where and why the terms stop early: the next index is out of order.
    misnumbered: Option<(u32, String)>,
}

fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    let is_separator = |mark: char| mark.is_whitespace() || ",;|\"'[]{}`\u{feff}".contains(mark);
    let before_comment = line.split('#').next().unwrap_or(line);
    // A list is often closed by a full stop or by dots.
    let words = before_comment.split(is_separator).map(|word| word.trim_end_matches(['.', '…']));
    words.filter(|word| !word.is_empty())
}

fn whole_number(word: &str) -> Option<u64> {
    // A spreadsheet may write 10 as 10.0 or 1.00E+01. Floats are exact far beyond this range.
    let is_exact = |value: &f64| value.fract() == 0.0 && (0.0..1e12).contains(value);
    word.parse().ok().or_else(|| word.parse().ok().filter(is_exact).map(|value| value as u64))
}

fn number(word: &str, line: u32) -> Result<u64> {
    whole_number(word).with_context(|| {
        let shown: String = word.chars().take(30).collect();
        format!("line {line}: {shown:?} is not a label, which is a whole number below 2^64")
    })
}

/// A line of words, even if a number comes first, as in "2016 terms of the walk".
fn is_title(line: &str) -> bool {
    let mut opening = words(line).map(|word| whole_number(word).is_some());
    !opening.next().unwrap_or(false) || (opening.next() == Some(false) && opening.next().is_some())
}

/// The layout of a file that numbers its terms.
#[derive(Clone, Copy)]
struct Table {
    index_column: usize,
    first_index: u64,
    /// Whether columns of notes follow the index and the term.
    is_wide: bool,
}

impl Table {
    /// Looks for a column that counts up, in the first few lines.
    fn of(lines: &[&str]) -> Option<Self> {
        let is_wide = words(lines[0]).count() > 2;
        let is_table = match lines {
            // One line of two numbers: a list would have a comma.
            [line] => !is_wide && !line.contains(','),
            // A list in lines of seven begins them with 1 and 2 by chance.
            _ => !is_wide || lines.len() > 2,
        };
        let counting = |index_column: usize| {
            let index = |line: &&str| whole_number(words(line).nth(index_column)?);
            let first_index = index(&lines[0]).filter(|&first| first <= 1 || lines.len() > 1)?;
            let mut later = (1..).zip(&lines[1..]).take(if is_wide { 2 } else { 1 });
            let counts = later.all(|(step, line)| index(line) == first_index.checked_add(step));
            counts.then_some(Self { index_column, first_index, is_wide })
        };
        (0..2).filter(|_| is_table && words(lines[0]).count() > 1).find_map(counting)
    }

    fn index_and_term(self, line: &str, line_number: u32) -> Result<(u64, u64)> {
        let mut words = words(line);
        let (Some(one), Some(other), true) =
            (words.next(), words.next(), self.is_wide || words.next().is_none())
        else {
            bail!("line {line_number}: a line of a b-file holds an index and a term");
        };
        let (one, other) = (number(one, line_number)?, number(other, line_number)?);
        Ok(if self.index_column == 0 { (one, other) } else { (other, one) })
    }
}

impl Written {
    fn parse(text: &str, budget: &Budget) -> Result<Self> {
        let rows = (1..).zip(text.lines()).filter(|(_, line)| words(line).next().is_some());
        let rows = rows.skip_while(|(_, line)| is_title(line));
        let opening: Vec<&str> = rows.clone().take(3).map(|(_, line)| line).collect();
        ensure!(!opening.is_empty(), "it has no terms: give a b-file, or labels such as 1, 10, 3");
        let table = Table::of(&opening);

        let first_index = table.map(|table| table.first_index);
        let mut written = Self { first_index, ..Self::default() };
        for (line_number, line) in rows {
            budget.check()?;
            let Some(table) = table else {
                for word in words(line) {
                    budget.check()?;
                    written.push(number(word, line_number)?, line_number);
                }
                continue;
            };
            ensure!(
                table.first_index <= 1,
                "line {line_number}: the first index is {}, but a walk is checked from its start",
                table.first_index
            );
            let (index, term) = table.index_and_term(line, line_number)?;
            let due = table.first_index + written.terms.len() as u64;
            if index != due {
                let fault = format!("the index {index} should be {due}");
                written.misnumbered = Some((line_number, fault));
                break;
            }
            written.push(term, line_number);
        }
        Ok(written)
    }

    fn push(&mut self, term: u64, line: u32) {
        self.terms.push(term);
        self.lines.push(line);
    }
}
