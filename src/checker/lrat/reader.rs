//! The text and binary encodings of LRAT, read one step at a time.

use std::fs::File;
use std::io::{ErrorKind, Read};

use crate::checker::fault::{Fault, Result, limit, require};
use crate::checker::lrat::clauses::Literal;
use crate::checker::watch::Watch;

const BUFFER_BYTES: usize = 1 << 16;
const LONGEST_LIST: usize = 50_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Add,
    Delete,
}

/// The numbers of one step. Its lists are reused for the next.
#[derive(Default)]
pub(super) struct Step {
    pub id: u64,
    pub clause: Vec<Literal>,
    /// The hints, or the clauses to delete.
    pub ids: Vec<i64>,
}

pub(super) struct Reader<'a> {
    file: File,
    /// The bytes from `position` on are still to be read.
    buffer: Vec<u8>,
    position: usize,
    binary: bool,
    /// The current line of a text proof, or step of a binary one.
    count: u64,
    watch: &'a Watch<'a>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(file: File, watch: &'a Watch<'a>) -> Self {
        Self { file, buffer: Vec::new(), position: 0, binary: false, count: 0, watch }
    }

    pub(super) fn place(&self) -> String {
        format!("{} {}", if self.binary { "step" } else { "line" }, self.count.max(1))
    }

    /// Reads the next step into `step`, or returns `None` at the end of the file.
    pub(super) fn read(&mut self, step: &mut Step) -> Result<Option<Action>> {
        if self.count == 0 {
            self.binary = matches!(self.peek()?, Some(b'a' | b'd'));
            if self.buffer.starts_with("\u{feff}".as_bytes()) {
                self.position = 3;
            }
        }
        let start = if self.binary { self.start_binary()? } else { self.start_text()? };
        let Some((action, id)) = start else {
            return Ok(None);
        };
        step.id = id.unsigned_abs();
        step.clause.clear();
        step.ids.clear();
        if action == Action::Add {
            require!(id > 0, "the id {id} is not positive");
            self.list(&mut step.clause, Literal::new)?;
            self.list(&mut step.ids, Ok)?;
        } else {
            self.list(&mut step.ids, |id| {
                require!(id > 0, "the id {id} is not positive");
                Ok(id)
            })?;
        }
        if !self.binary {
            require!(
                matches!(self.skip_blanks()?, None | Some(b'\n')),
                "the line goes on after the end of its step"
            );
            self.skip_line()?;
        }
        Ok(Some(action))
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

    /// Reads numbers up to a 0.
    #[inline]
    fn list<T>(&mut self, items: &mut Vec<T>, item: impl Fn(i64) -> Result<T>) -> Result<()> {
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

    #[inline]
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
