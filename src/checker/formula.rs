//! Formula files. A clause gets out of this file only when its rule has justified it.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};

use crate::checker::declarations::Declarations;
use crate::checker::fault::{Fault, Result, limit, require};
use crate::checker::lrat::Clauses;
use crate::checker::problem::OwnRules;
use crate::checker::rules::Judge;
use crate::checker::watch::Watch;
use crate::checker::words::Words;

const LONGEST_LINE: usize = 1 << 26;
const MOST_CLAUSES: usize = 200_000_000;

/// Reads a refutation's main formula: declarations, then clauses.
pub(crate) fn read(
    file: File,
    declarations: &mut Declarations,
    own_rules: &dyn OwnRules,
    watch: &Watch,
) -> Result<Clauses> {
    Lines::read(file, watch, |lines| {
        loop {
            let mut words = Words::new(&lines.line);
            match words.word()? {
                "c" | "end" => break,
                keyword => declarations.declare(keyword, &mut words)?,
            }
            lines.advance()?;
        }
        lines.clauses(&mut Judge::new(declarations, own_rules, watch))
    })
}

/// Reads a formula file with no declarations.
pub(crate) fn read_clauses(file: File, judge: &mut Judge, watch: &Watch) -> Result<Clauses> {
    Lines::read(file, watch, |lines| lines.clauses(judge))
}

/// A formula file, open at a line that is not blank.
struct Lines<'a> {
    source: BufReader<File>,
    line: String,
    number: u64,
    watch: &'a Watch<'a>,
}

impl<'a> Lines<'a> {
    /// Reads the header, leaves the rest to `body`, and names the line in any fault.
    fn read(
        file: File,
        watch: &'a Watch<'a>,
        body: impl FnOnce(&mut Self) -> Result<Clauses>,
    ) -> Result<Clauses> {
        let mut lines = Self {
            source: BufReader::with_capacity(1 << 16, file),
            line: String::new(),
            number: 0,
            watch,
        };
        let clauses = lines.header().and_then(|()| body(&mut lines));
        clauses.map_err(|fault| fault.at(format_args!("line {}", lines.number)))
    }

    fn header(&mut self) -> Result<()> {
        self.advance()?;
        let mut words = Words::new(self.line.trim_start_matches('\u{feff}'));
        require!(
            words.next() == Some("destrier-formula"),
            "the first line must be `destrier-formula 1`"
        );
        let version: u64 = words.number()?;
        if version != 1 {
            return Err(Fault::unreadable(format_args!(
                "this checker reads version 1 of `destrier-formula`, not version {version}"
            )));
        }
        words.end()?;
        self.advance()
    }

    /// Moves to the next line, if there is one.
    fn next_line(&mut self) -> Result<bool> {
        loop {
            self.number += 1;
            let mut bytes = std::mem::take(&mut self.line).into_bytes();
            bytes.clear();
            let mut source = self.source.by_ref().take(LONGEST_LINE as u64 + 1);
            let length = source.read_until(b'\n', &mut bytes).map_err(Fault::unreadable)?;
            self.watch.spend(length)?;
            limit("bytes in one line", length, LONGEST_LINE)?;
            self.line =
                String::from_utf8(bytes).map_err(|_| Fault::rejected("this is not text"))?;
            if length == 0 || !self.line.trim_ascii().is_empty() {
                return Ok(length > 0);
            }
        }
    }

    fn advance(&mut self) -> Result<()> {
        require!(self.next_line()?, "the file is cut off: it has no `end` line");
        Ok(())
    }

    /// Reads from the current line to the end of the file.
    fn clauses(&mut self, judge: &mut Judge) -> Result<Clauses> {
        let mut clauses = Clauses::default();
        loop {
            let mut words = Words::new(&self.line);
            match words.word()? {
                "c" => {
                    let number = clauses.len() + 1;
                    limit("clauses", number, MOST_CLAUSES)?;
                    let clause = judge.admit(&mut words);
                    clauses.push(clause.map_err(|it| it.at(format_args!("clause {number}")))?);
                }
                "end" => {
                    let (said, found) = (words.number::<usize>()?, clauses.len());
                    require!(said == found, "`end` counts {said} clauses, but there are {found}");
                    words.end()?;
                    require!(!self.next_line()?, "there is text after the `end` line");
                    return Ok(clauses);
                }
                other => {
                    return Err(Fault::rejected(format_args!(
                        "only a clause or `end` may stand here, not `{other}`"
                    )));
                }
            }
            self.advance()?;
        }
    }
}
