//! Formula files: declarations, then clauses, each with the name of its rule. A clause gets out of
//! this file only when that rule has justified it.

use std::io::{BufRead, BufReader, Read};

use crate::checker::fault::{Fault, Result, limit, require};
use crate::checker::kernel::declarations::{Declarations, Meaning};
use crate::checker::kernel::lrat::{Clauses, Literal};
use crate::checker::kernel::supposed::Supposed;
use crate::checker::kernel::{counts, rules};
use crate::checker::quote::shown;
use crate::checker::syntax::files::Content;
use crate::checker::syntax::words::{self, Words};
use crate::checker::watch::Watch;

const LONGEST_LINE: usize = 1 << 26;
const MOST_CLAUSES: usize = 200_000_000;

/// The clause rules that are true of one type of problem only. One value serves one refutation.
pub(crate) trait OwnRules: Sync {
    /// Succeeds only if `rule`, with all of `arguments`, shows that no rival is as `supposed`.
    fn justify(&self, rule: &str, arguments: &mut Words, supposed: &Supposed) -> Result<()>;
}

/// Reads a refutation's main formula: declarations, then clauses.
pub(crate) fn read(
    file: Content,
    declarations: &mut Declarations,
    own_rules: &dyn OwnRules,
    watch: &Watch,
) -> Result<Clauses> {
    Lines::read(file, watch, |lines| {
        loop {
            let mut words = Words::new(&lines.line);
            match words.word()? {
                "c" | "end" => break,
                keyword => declare(keyword, &mut words, declarations)?,
            }
            lines.advance()?;
        }
        lines.clauses(declarations, own_rules)
    })
}

/// Reads a formula file with no declarations.
pub(crate) fn read_clauses(
    file: Content,
    declarations: &Declarations,
    own_rules: &dyn OwnRules,
    watch: &Watch,
) -> Result<Clauses> {
    Lines::read(file, watch, |lines| lines.clauses(declarations, own_rules))
}

/// Reads the rest of a line that starts with `keyword`.
fn declare(keyword: &str, words: &mut Words, declarations: &mut Declarations) -> Result<()> {
    let (tallies, nodes) = (declarations.tallies.len(), declarations.nodes.len());
    let node = |word| declared("node", nodes, word);
    let unknown = |sort: &str, word| {
        Err(Fault::rejected(format_args!("unknown sort of {sort} `{}`", shown(word))))
    };
    let mut sort_of_next = |so_far: usize| {
        let number: usize = words.number()?;
        require!(number == so_far + 1, "expected {keyword} {}, not {number}", so_far + 1);
        words.word()
    };
    match keyword {
        "tally" => match sort_of_next(tallies)? {
            "slack" => declarations.add_slack_tally(words.number()?, words.number()?),
            "cap" => declarations.add_cap_tally(words.word()?),
            "true" => counts::add_tally(declarations, words.word()?, true),
            "false" => counts::add_tally(declarations, words.word()?, false),
            other => unknown("tally", other),
        },
        "node" => match sort_of_next(nodes)? {
            "term" => {
                declarations.add_term(declared("tally", tallies, words.word()?)?, words.word()?)
            }
            "sum" => declarations.add_sum(node(words.word()?)?, node(words.word()?)?),
            other => unknown("node", other),
        },
        "var" => declarations.add_variable(match sort_of_next(declarations.variables.len())? {
            "atom" => Meaning::Atom(declarations.structure.atom_named(words.word()?)?),
            "ge" => Meaning::AtLeast { node: node(words.word()?)?, value: words.number()? },
            other => return unknown("variable", other),
        }),
        "order" => {
            require!(declarations.order.is_none(), "there is a second `order` line");
            declarations.order = Some(words.map(node).collect::<Result<_>>()?);
            Ok(())
        }
        _ => unknown("line", keyword),
    }?;
    words.end()
}

/// Reads a number from 1 to `so_far`, and returns it counted from 0.
fn declared(sort: &str, so_far: usize, word: &str) -> Result<usize> {
    let number: usize = words::number(word)?;
    require!((1..=so_far).contains(&number), "{sort} {number} is not declared");
    Ok(number - 1)
}

/// Reads `L1 L2 ... 0` into `clause`.
fn read_literals(
    words: &mut Words,
    declarations: &Declarations,
    clause: &mut Vec<Literal>,
) -> Result<()> {
    clause.clear();
    loop {
        match words.number()? {
            0 => return Ok(()),
            number => clause.push(declarations.literal(number)?),
        }
    }
}

/// Reads the rule that ends a clause's line, and applies it.
fn justify(
    words: &mut Words,
    supposed: &Supposed,
    site_rule: &mut rules::SiteRule,
    own_rules: &dyn OwnRules,
) -> Result<()> {
    let node = |word| declared("node", supposed.declarations.nodes.len(), word);
    let rule = words.word()?;
    let mut apply = || {
        match rule {
            "site" => site_rule.justify(words.word()?, supposed),
            "sum" => rules::sum(node(words.word()?)?, supposed),
            "budget" => rules::budget(node(words.word()?)?, supposed),
            "overdrawn" => rules::overdrawn(
                declared("tally", supposed.declarations.tallies.len(), words.word()?)?,
                supposed,
            ),
            "term" => counts::term(node(words.word()?)?, supposed),
            "count" => counts::count(words.word()?, supposed),
            _ => own_rules.justify(rule, words, supposed),
        }?;
        words.end()
    };
    apply().map_err(|fault| fault.at(format_args!("rule `{}`", shown(rule))))
}

/// A formula file, open at a line that is not blank.
struct Lines<'a> {
    source: BufReader<Content>,
    line: String,
    number: u64,
    watch: &'a Watch<'a>,
}

impl<'a> Lines<'a> {
    /// Reads the header, leaves the rest to `body`, and names the line in any fault.
    fn read(
        file: Content,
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
    fn clauses(
        &mut self,
        declarations: &Declarations,
        own_rules: &dyn OwnRules,
    ) -> Result<Clauses> {
        let (mut clauses, mut clause) = (Clauses::default(), Vec::new());
        let mut supposed = Supposed::new(declarations, self.watch);
        let mut site_rule = rules::SiteRule::default();
        loop {
            let mut words = Words::new(&self.line);
            match words.word()? {
                "c" => {
                    let number = clauses.len() + 1;
                    limit("clauses", number, MOST_CLAUSES)?;
                    read_literals(&mut words, declarations, &mut clause)
                        .and_then(|()| {
                            supposed.falsify(&clause);
                            justify(&mut words, &supposed, &mut site_rule, own_rules)
                        })
                        .map_err(|fault| fault.at(format_args!("clause {number}")))?;
                    clauses.push(&clause);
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
                        "only a clause or `end` may stand here, not `{}`",
                        shown(other)
                    )));
                }
            }
            self.advance()?;
        }
    }
}
