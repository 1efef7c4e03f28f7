//! The text and binary encodings of LRAT. A proof may be larger than memory, so it is read as a
//! stream and handed to the kernel one step at a time.

use std::collections::HashMap;
use std::io::{ErrorKind, Read};

use crate::checker::fault::{Fault, Result, limit, require};
use crate::checker::kernel::lrat::{Literal, Proof, Step};
use crate::checker::syntax::files::Content;
use crate::checker::watch::Watch;

const BUFFER_BYTES: usize = 1 << 16;
const LONGEST_LIST: usize = 50_000_000;

/// Feeds every step of a file to a proof, and concludes it.
pub(crate) fn check(file: Content, mut proof: Proof, watch: &Watch) -> Result<()> {
    let mut reader =
        Reader { file, buffer: Vec::new(), position: 0, binary: false, count: 0, watch };
    reader.feed(&mut proof).map_err(|fault| {
        let unit = if reader.binary { "step" } else { "line" };
        fault.at(format_args!("{unit} {}", reader.count.max(1)))
    })?;
    proof.conclude()
}

#[derive(PartialEq, Eq)]
enum Action {
    Add,
    Delete,
}

/// Renumbers the variables that a proof brings in, one after another from above the declared ones.
/// The kernel's tables are indexed by variable, so a single huge number would make them huge.
fn renumbered(
    literal: Literal,
    declared: usize,
    numbers: &mut HashMap<usize, usize>,
) -> Result<Literal> {
    let next = declared + numbers.len() + 1;
    let variable = *numbers.entry(literal.variable()).or_insert(next) as i64;
    Literal::new(if literal.is_negative() { -variable } else { variable })
}

struct Reader<'a> {
    file: Content,
    /// The bytes from `position` on are still to be read.
    buffer: Vec<u8>,
    position: usize,
    binary: bool,
    /// The current line of a text proof, or step of a binary one.
    count: u64,
    watch: &'a Watch<'a>,
}

impl Reader<'_> {
    fn feed(&mut self, proof: &mut Proof) -> Result<()> {
        self.binary = matches!(self.peek()?, Some(b'a' | b'd'));
        if self.buffer.starts_with("\u{feff}".as_bytes()) {
            self.position = 3;
        }
        let (mut step, mut deleted, mut numbers) = (Step::default(), Vec::new(), HashMap::new());
        let positive = |id: i64| {
            require!(id > 0, "the id {id} is not positive");
            Ok(id.unsigned_abs())
        };
        while let Some((action, id)) =
            if self.binary { self.start_binary()? } else { self.start_text()? }
        {
            if action == Action::Delete {
                self.list(&mut deleted, positive)?;
                self.end_step()?;
                for &id in &deleted {
                    proof.delete(id);
                }
                continue;
            }
            step.id = positive(id)?;
            self.list(&mut step.clause, Literal::new)?;
            self.list(&mut step.hints, Ok)?;
            self.end_step()?;
            step.written_pivot = step.clause.first().map_or(0, |pivot| pivot.number());
            for literal in step.clause.iter_mut().filter(|it| it.variable() > proof.declared) {
                *literal = renumbered(*literal, proof.declared, &mut numbers)?;
            }
            proof.add(&step).map_err(|fault| fault.at(format_args!("clause {id}")))?;
        }
        Ok(())
    }

    fn end_step(&mut self) -> Result<()> {
        if !self.binary {
            require!(
                matches!(self.skip_blanks()?, None | Some(b'\n')),
                "the line goes on after the end of its step"
            );
            self.skip_line()?;
        }
        Ok(())
    }

    fn start_binary(&mut self) -> Result<Option<(Action, i64)>> {
        self.count += 1;
        if self.peek()?.is_none() {
            return Ok(None);
        }
        match self.byte()? {
            b'a' => Ok(Some((Action::Add, self.binary_number()?))),
            b'd' => Ok(Some((Action::Delete, 0))),
            other => Err(Fault::rejected(format_args!(
                "a step starts with `a` or `d`, not the byte {other}"
            ))),
        }
    }

    fn start_text(&mut self) -> Result<Option<(Action, i64)>> {
        loop {
            self.count += 1;
            match self.skip_blanks()? {
                None => return Ok(None),
                Some(b'c' | b'\n') => self.skip_line()?,
                Some(_) => break,
            }
        }
        let id = self.text_number()?;
        if self.skip_blanks()? == Some(b'd') {
            self.position += 1;
            return Ok(Some((Action::Delete, id)));
        }
        Ok(Some((Action::Add, id)))
    }

    /// Replaces `items` by the numbers up to a 0.
    #[inline]
    fn list<T>(&mut self, items: &mut Vec<T>, item: impl Fn(i64) -> Result<T>) -> Result<()> {
        items.clear();
        loop {
            let number = if self.binary { self.binary_number()? } else { self.text_number()? };
            if number == 0 {
                return Ok(());
            }
            if items.len() == LONGEST_LIST {
                limit("numbers in one step", items.len() + 1, LONGEST_LIST)?;
            }
            items.push(item(number)?);
        }
    }

    #[allow(clippy::inline_always, reason = "a call for each number is a fifth of the time")]
    #[inline(always)]
    fn binary_number(&mut self) -> Result<i64> {
        let mut code = 0;
        // Nine groups make 63 bits, which cannot overflow.
        for group in 0..9 {
            let byte = self.byte()?;
            code |= i64::from(byte & 0x7f) << (7 * group);
            if byte < 0x80 {
                require!(code != 1, "there is no number -0");
                return Ok(if code & 1 == 1 { -(code >> 1) } else { code >> 1 });
            }
        }
        Err(Fault::rejected("a number is too long"))
    }

    #[inline]
    fn text_number(&mut self) -> Result<i64> {
        let first = self.skip_blanks()?;
        require!(
            !matches!(first, None | Some(b'\n')),
            "the proof is cut off in the middle of a step"
        );
        let negative = first == Some(b'-');
        self.position += usize::from(negative);
        let (mut number, mut digits) = (0_i64, 0);
        while let Some(digit @ b'0'..=b'9') = self.peek()? {
            // Eighteen digits cannot overflow.
            require!(digits < 18, "a number is too long");
            number = 10 * number + i64::from(digit - b'0');
            digits += 1;
            self.position += 1;
        }
        let ended = self.peek()?.is_none_or(|byte| byte.is_ascii_whitespace());
        require!(digits > 0 && ended, "expected a number");
        require!(!negative || number != 0, "there is no number -0");
        Ok(if negative { -number } else { number })
    }

    /// Returns the first byte that is not blank, without taking it.
    #[inline]
    fn skip_blanks(&mut self) -> Result<Option<u8>> {
        loop {
            match self.peek()? {
                Some(b' ' | b'\t' | b'\r') => self.position += 1,
                other => return Ok(other),
            }
        }
    }

    fn skip_line(&mut self) -> Result<()> {
        while self.peek()?.is_some() && self.byte()? != b'\n' {}
        Ok(())
    }

    #[inline]
    fn byte(&mut self) -> Result<u8> {
        let Some(byte) = self.peek()? else {
            return Err(Fault::rejected("the proof is cut off in the middle of a step"));
        };
        self.position += 1;
        Ok(byte)
    }

    #[inline]
    fn peek(&mut self) -> Result<Option<u8>> {
        match self.buffer.get(self.position) {
            Some(&byte) => Ok(Some(byte)),
            None => self.refill(),
        }
    }

    #[cold]
    fn refill(&mut self) -> Result<Option<u8>> {
        self.watch.ask()?;
        self.buffer.resize(BUFFER_BYTES, 0);
        let length = loop {
            match self.file.read(&mut self.buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                other => break other.map_err(Fault::unreadable)?,
            }
        };
        self.buffer.truncate(length);
        self.position = 0;
        Ok(self.buffer.first().copied())
    }
}
