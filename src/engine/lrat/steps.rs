//! LRAT steps, read and written in both encodings. The checker has passed whatever is read here.

use std::io::{self, BufRead, Write};
use std::path::Path;

use anyhow::{Context, Result};

use crate::engine::files;

/// An added clause; or, with the id 0, the deletion of `ids`.
#[derive(Default)]
pub struct Step {
    pub id: i64,
    pub clause: Vec<i64>,
    pub ids: Vec<i64>,
}

pub struct Reader {
    source: Box<dyn BufRead>,
    is_binary: bool,
    line: Vec<u8>,
}

impl Reader {
    pub fn open(path: &Path) -> Result<Self> {
        let mut source = files::open_unpacked(path)?;
        let is_binary = matches!(source.fill_buf()?, [b'a' | b'd', ..]);
        Ok(Self { source, is_binary, line: Vec::new() })
    }

    /// False at the end of the proof.
    pub fn read(&mut self, step: &mut Step) -> Result<bool> {
        step.clause.clear();
        step.ids.clear();
        if self.is_binary { self.read_binary(step) } else { self.read_text(step) }
    }

    /// A zero byte only ever ends a list.
    fn read_binary(&mut self, step: &mut Step) -> Result<bool> {
        self.line.clear();
        self.source.read_until(0, &mut self.line)?;
        let Some((&action, rest)) = self.line.split_first() else { return Ok(false) };
        step.id = 0;
        if action == b'a' {
            let mut numbers = binary_numbers(rest);
            step.id = numbers.next().context("the proof is cut off")?;
            step.clause.extend(numbers);
            self.line.truncate(1);
            self.source.read_until(0, &mut self.line)?;
        }
        step.ids.extend(binary_numbers(&self.line[1..]));
        Ok(true)
    }

    fn read_text(&mut self, step: &mut Step) -> Result<bool> {
        loop {
            self.line.clear();
            if self.source.read_until(b'\n', &mut self.line)? == 0 {
                return Ok(false);
            }
            let line = String::from_utf8_lossy(&self.line);
            let line = line.trim_start_matches('\u{feff}').trim();
            if line.is_empty() || line.starts_with('c') {
                continue;
            }
            let deleted = line.split_once('d').map(|(_, ids)| ids);
            let mut numbers = deleted.unwrap_or(line).split_ascii_whitespace().map(str::parse);
            let mut list =
                || numbers.by_ref().take_while(|it| *it != Ok(0)).collect::<Result<_, _>>();
            step.id = 0;
            if deleted.is_none() {
                step.clause = list()?;
                step.id = step.clause.drain(..step.clause.len().min(1)).sum();
            }
            step.ids = list()?;
            return Ok(true);
        }
    }
}

/// Those before the first zero.
fn binary_numbers(bytes: &[u8]) -> impl Iterator<Item = i64> {
    let mut bytes = bytes.iter();
    std::iter::from_fn(move || {
        let (mut code, mut shift) = (0, 0);
        loop {
            let &byte = bytes.next()?;
            code |= i64::from(byte & 0x7f).checked_shl(shift)?;
            if byte < 0x80 {
                return (code != 0).then(|| if code & 1 == 1 { -(code >> 1) } else { code >> 1 });
            }
            shift += 7;
        }
    })
}

pub struct Writer<W> {
    pub out: W,
    is_binary: bool,
    line: Vec<u8>,
}

impl<W: Write> Writer<W> {
    pub const fn new(out: W, is_binary: bool) -> Self {
        Self { out, is_binary, line: Vec::new() }
    }

    pub fn add(
        &mut self,
        id: i64,
        clause: impl IntoIterator<Item = i64>,
        hints: impl IntoIterator<Item = i64>,
    ) -> io::Result<()> {
        self.line.extend(self.is_binary.then_some(b'a'));
        self.put(id);
        clause.into_iter().for_each(|literal| self.put(literal));
        self.put(0);
        self.end(hints)
    }

    /// The text encoding starts the line with the id of the last clause added.
    pub fn delete(&mut self, last_id: i64, ids: &[i64]) -> io::Result<()> {
        if ids.is_empty() {
            return Ok(());
        } else if self.is_binary {
            self.line.push(b'd');
        } else {
            write!(self.line, "{last_id} d ")?;
        }
        self.end(ids.iter().copied())
    }

    #[inline]
    fn put(&mut self, number: i64) {
        if self.is_binary { self.put_binary(number) } else { self.put_text(number) }
    }

    #[inline]
    fn put_binary(&mut self, number: i64) {
        let mut code = number.unsigned_abs() << 1 | u64::from(number < 0);
        while code >= 0x80 {
            self.line.push(0x80 | code as u8);
            code >>= 7;
        }
        self.line.push(code as u8);
    }

    fn put_text(&mut self, number: i64) {
        self.line.extend(itoa::Buffer::new().format(number).as_bytes());
        self.line.push(b' ');
    }

    fn end(&mut self, ids: impl IntoIterator<Item = i64>) -> io::Result<()> {
        ids.into_iter().for_each(|id| self.put(id));
        self.line.extend(if self.is_binary { &b"\0"[..] } else { b"0\n" });
        let written = self.out.write_all(&self.line);
        self.line.clear();
        written
    }
}
