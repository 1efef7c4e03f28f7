//! The rules file: linear constraints and costs, one to a line. `docs/conditions.md` describes it.

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::{Counted, Inequality, Term};
use crate::board::Cell;
use crate::engine::budget::Budget;
use crate::engine::files::Source;
use crate::topics::tours::Tours;

const MAX_NUMBER: i64 = 1_000_000_000;
const FACTS: &str = "move, path, turn, straight, end, angle or crossings";

impl Tours {
    /// Adds the constraints of some rules, and returns the terms of their `cost` lines.
    pub(crate) fn add_rules(&mut self, rules: &Source, budget: &Budget) -> Result<Vec<Term>> {
        let file = rules.parse("rules", budget, |text| RulesFile::parse(text, self, budget))?;
        self.rules.extend(file.rules);
        Ok(file.cost)
    }
}

/// For a question that has no use for the `cost` lines of its rules.
pub fn expect_no_cost(terms: &[Term]) -> Result<()> {
    ensure!(terms.is_empty(), "the rules have a `cost` line, which only `solve cost` uses");
    Ok(())
}

#[derive(Debug, Default)]
struct RulesFile {
    rules: Vec<Inequality>,
    /// The terms of all its `cost` lines.
    cost: Vec<Term>,
}

impl RulesFile {
    /// Reads a file for these tours, whose board and piece its squares and moves must fit.
    fn parse(text: &str, tours: &Tours, budget: &Budget) -> Result<Self> {
        // A script that fails leaves an empty file, which must not pass for "no conditions".
        ensure!(!text.trim().is_empty(), "it is empty");
        let (mut file, mut parser) = (Self::default(), Parser { rest: text, token: text, tours });
        while !parser.rest.is_empty() {
            if text.len() > QUICK_BYTES {
                budget.check()?;
            }
            parser.line(&mut file).with_context(|| {
                let before = &text[..text.len() - parser.token.len()];
                let column = before.chars().rev().take_while(|&mark| mark != '\n').count() + 1;
                format!("line {}, column {column}", before.matches('\n').count() + 1)
            })?;
        }
        Ok(file)
    }
}

/// A shorter text is read even after a limit, so that a command can still say what it was asked.
const QUICK_BYTES: usize = 1 << 16;

/// One side of a relation.
#[derive(Clone, Default)]
struct Side {
    terms: Vec<Term>,
    constant: i64,
}

struct Parser<'a> {
    rest: &'a str,
    /// The text from the place that an error would be about.
    token: &'a str,
    tours: &'a Tours,
}

impl<'a> Parser<'a> {
    /// The next word, number or sign of this line, or nothing at its end.
    fn peek(&mut self) -> &'a str {
        let is_space = |mark: char| mark.is_whitespace() && !matches!(mark, '\r' | '\n');
        self.rest = self.rest.trim_start_matches(is_space);
        self.token = self.rest;
        let run = |is_in: fn(char) -> bool| {
            self.rest.find(|mark| !is_in(mark)).unwrap_or(self.rest.len())
        };
        let length = match self.rest.chars().next() {
            None | Some('\r' | '\n' | '#') => 0,
            Some('0'..='9') => run(|mark| mark.is_ascii_digit() || mark == '.'),
            Some('<' | '>' | '=' | '!') => run(|mark| "<>=!".contains(mark)),
            Some(mark) if mark.is_alphabetic() => run(char::is_alphanumeric),
            Some(mark) => mark.len_utf8(),
        };
        &self.rest[..length]
    }

    fn take(&mut self) -> &'a str {
        let word = self.peek();
        self.rest = &self.rest[word.len()..];
        word
    }

    fn takes(&mut self, words: &[&str]) -> bool {
        let is_next = words.contains(&self.peek());
        is_next && !self.take().is_empty()
    }

    fn expect(&mut self, word: &str) -> Result<()> {
        if self.takes(&[word]) { Ok(()) } else { Err(self.unexpected(&format!("{word:?}"))) }
    }

    fn unexpected(&mut self, wanted: &str) -> anyhow::Error {
        match self.peek() {
            "" => anyhow!("expected {wanted}, but the line ends"),
            found => anyhow!("expected {wanted}, not {:?}", format!("{found:.40}")),
        }
    }

    fn next_line(&mut self) {
        self.rest = self.rest.split_once(['\r', '\n']).map_or("", |(_, rest)| rest);
    }

    fn line(&mut self, file: &mut RulesFile) -> Result<()> {
        let (first, start) = (self.peek(), self.token);
        if first.eq_ignore_ascii_case("cost") {
            self.take();
            self.takes(&[":", "="]);
            let Side { terms, constant } = self.side()?;
            if constant != 0 {
                self.token = start;
                bail!("a cost has no constant: every number must be the weight of a term");
            }
            file.cost.extend(terms);
        } else if !first.is_empty() {
            let mut left = self.side()?;
            loop {
                let relation = self.peek();
                if !self.takes(&["<=", ">=", "=", "==", "<", ">", "≤", "≥"]) {
                    return Err(self.unexpected("+, -, <=, >= or ="));
                }
                let right = self.side()?;
                self.token = start;
                file.rules.push(inequality(left, relation, &right)?);
                left = right;
                if self.peek().is_empty() {
                    break;
                }
            }
        }
        if !self.peek().is_empty() {
            return Err(self.unexpected("+, - or the end of the line"));
        }
        self.next_line();
        Ok(())
    }

    fn side(&mut self) -> Result<Side> {
        let mut side = Side::default();
        loop {
            let mut weight = 1;
            while let sign @ ("+" | "-" | "−") = self.peek() {
                self.take();
                weight = if sign == "+" { weight } else { -weight };
                // A line that ends in a sign goes on.
                while self.peek().is_empty() && self.rest.contains('\n') {
                    self.next_line();
                }
            }
            if self.is_at_number() {
                weight *= self.number()?;
                if self.takes(&["*"]) || self.peek().starts_with(char::is_alphabetic) {
                    side.terms.push(self.term(weight)?);
                } else {
                    side.constant += i64::from(weight);
                }
            } else {
                side.terms.push(self.term(weight)?);
            }
            if !matches!(self.peek(), "+" | "-" | "−") {
                return Ok(side);
            }
        }
    }

    fn is_at_number(&mut self) -> bool {
        self.peek().starts_with(|mark: char| mark.is_ascii_digit())
    }

    fn number(&mut self) -> Result<i32> {
        if !self.is_at_number() {
            return Err(self.unexpected("a number"));
        }
        let word = self.take();
        ensure!(
            !word.contains('.'),
            "numbers are whole here; multiply them all by ten, or a hundred"
        );
        let number = word.parse().ok().filter(|&number| i64::from(number) <= MAX_NUMBER);
        number.context("this number is past the limit of 10^9")
    }

    fn term(&mut self, weight: i32) -> Result<Term> {
        let (name, start) = (self.peek(), self.token);
        let of = match &*name.to_ascii_lowercase() {
            "move" => Counted::Move,
            "path" => Counted::Path,
            "turn" | "turns" => Counted::Turn,
            "straight" => Counted::Straight,
            "end" | "ends" => Counted::End,
            "angle" | "angles" => Counted::Angle,
            "crossings" => Counted::Crossings,
            _ if Cell::from_algebraic(name).is_some() => {
                bail!("a square is not a term; write it as in move(a1, b3) or turn(d4)")
            }
            _ => return Err(self.unexpected(&format!("a number or {FACTS}"))),
        };
        self.take();
        let mut term = Term { weight, ..Term::all(of) };
        if self.takes(&["("]) {
            self.arguments(&mut term)?;
            self.expect(")")?;
        }
        self.token = start;
        term.validate(self.tours).map(|()| term)
    }

    fn arguments(&mut self, term: &mut Term) -> Result<()> {
        if term.of == Counted::Angle {
            ensure!(self.is_at_number(), "an angle starts with its degrees, as in angle(90, d4)");
            term.degrees = Some(self.number()?.try_into().ok().context("an angle is at most 180")?);
            if !self.takes(&[","]) {
                return Ok(());
            }
        }
        // Only a colon makes a rectangle, so that a list of squares is never taken for one.
        let is_walk = matches!(term.of, Counted::Move | Counted::Path);
        term.cells.push(self.square()?);
        while self.takes(if is_walk { &[",", "-"] } else { &[":"] }) {
            term.cells.push(self.square()?);
        }
        Ok(())
    }

    /// `b3`, `(1, 2)` or `1, 2`.
    fn square(&mut self) -> Result<Cell> {
        if let Some(cell) = Cell::from_algebraic(self.peek()) {
            self.take();
            return Ok(cell);
        }
        let is_bracketed = self.takes(&["("]);
        if !self.is_at_number() {
            return Err(self.unexpected("a square such as b3 or (1, 2)"));
        }
        let x = self.number()?;
        self.expect(",")?;
        let y = self.number()?;
        if is_bracketed {
            self.expect(")")?;
        }
        Ok(Cell::new(x, y))
    }
}

/// Brings the terms to one side, and the constants to the other.
fn inequality(left: Side, relation: &str, right: &Side) -> Result<Inequality> {
    let gap = right.constant - left.constant;
    let (at_least, at_most) = match relation {
        "<=" | "≤" => (None, Some(gap)),
        "<" => (None, Some(gap - 1)),
        ">=" | "≥" => (Some(gap), None),
        ">" => (Some(gap + 1), None),
        _ => (Some(gap), Some(gap)),
    };
    ensure!(gap.abs() <= MAX_NUMBER, "the constants add up to more than the limit of 10^9");
    let [at_least, at_most] = [at_least, at_most].map(|it| it.map(|number| number as i32));
    if left.terms.is_empty() {
        let [at_least, at_most] = [at_most, at_least].map(|it| it.map(|number| -number));
        return Ok(Inequality { sum: right.terms.clone(), at_least, at_most });
    }
    let mut sum = left.terms;
    sum.extend(right.terms.iter().map(|term| Term { weight: -term.weight, ..term.clone() }));
    Ok(Inequality { sum, at_least, at_most })
}
