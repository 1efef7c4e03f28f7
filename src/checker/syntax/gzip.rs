//! Unpacks gzip (RFC 1952) and the deflate blocks inside it (RFC 1951), as a stream.
//!
//! Whatever comes out is checked like any other file, so a mistake here cannot make a false claim
//! pass. For the same reason the checksums are not read.

use std::io::{BufRead, Bytes, Error, Read, Result};

pub(crate) const MAGIC: [u8; 2] = [0x1f, 0x8b];
/// How far back a repeat can reach.
const WINDOW: usize = 1 << 15;
/// The symbols below this are bytes, and those above it are the lengths of repeats.
const END_OF_BLOCK: usize = 256;
/// A block gives the lengths of its codes in a third code, whose own lengths come in this order.
const ORDER: [usize; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

fn damaged<T>(cause: &str) -> Result<T> {
    Err(Error::other(format!("its gzip data is damaged: {cause}")))
}

/// A file's bits, from the lowest of each byte.
struct Bits<R> {
    bytes: Bytes<R>,
    waiting: usize,
    count: usize,
}

impl<R: BufRead> Bits<R> {
    /// Whether the file has so many more bits.
    #[inline]
    fn has(&mut self, count: usize) -> Result<bool> {
        while self.count < count {
            let Some(byte) = self.bytes.next() else { return Ok(false) };
            self.waiting |= usize::from(byte?) << self.count;
            self.count += 8;
        }
        Ok(true)
    }

    /// The number in the next bits, of which there may be 16.
    #[inline]
    fn peek(&mut self, count: usize) -> Result<usize> {
        if self.has(count)? { Ok(self.waiting % (1 << count)) } else { damaged("it is cut off") }
    }

    #[inline]
    fn take(&mut self, count: usize) -> Result<usize> {
        let number = self.peek(count)?;
        (self.waiting, self.count) = (self.waiting >> count, self.count - count);
        Ok(number)
    }

    /// Goes to the end of this byte, and then so many further.
    fn skip_bytes(&mut self, count: usize) -> Result<()> {
        self.take(self.count % 8)?;
        (0..count).try_for_each(|_| self.take(8).map(drop))
    }

    /// Eight bytes follow the last block, so a sound file always has the bits to look ahead.
    #[inline]
    fn symbol(&mut self, code: &Code) -> Result<usize> {
        let (symbol, length) = code.by_bits[self.peek(code.longest)?];
        self.take(length.into())?;
        if length == 0 { damaged("some bits are no word of their code") } else { Ok(symbol.into()) }
    }

    /// The first `2 * group` symbols are the numbers from 0. After them, each `group` of symbols
    /// takes one more bit, and so covers twice as many numbers.
    fn number(&mut self, symbol: usize, group: usize) -> Result<usize> {
        match (symbol / group).checked_sub(1) {
            None => Ok(symbol),
            Some(extra) => Ok(((group + symbol % group) << extra) + self.take(extra)?),
        }
    }

    fn header(&mut self) -> Result<()> {
        if [self.take(8)?, self.take(8)?, self.take(8)?] != [MAGIC[0].into(), MAGIC[1].into(), 8] {
            return damaged("a header is wrong");
        }
        let flags = self.take(8)?;
        let [has_checksum, has_extra, has_name, has_comment] =
            [2, 4, 8, 16].map(|it| flags & it > 0);
        self.skip_bytes(6)?;
        let extra = if has_extra { self.take(16)? } else { 0 };
        self.skip_bytes(extra)?;
        while has_name && self.take(8)? != 0 {}
        while has_comment && self.take(8)? != 0 {}
        self.skip_bytes(2 * usize::from(has_checksum))
    }

    /// A block's own codes: for bytes and lengths, and for distances.
    fn codes(&mut self) -> Result<[Code; 2]> {
        let (first, second) = (257 + self.take(5)?, 1 + self.take(5)?);
        let mut lengths = [0; ORDER.len()];
        for &symbol in &ORDER[..4 + self.take(4)?] {
            lengths[symbol] = self.take(3)?;
        }
        let (code, mut lengths) = (Code::new(&lengths)?, Vec::new());
        while lengths.len() < first + second {
            let (length, times) = match (self.symbol(&code)?, lengths.last()) {
                (length @ ..16, _) => (length, 1),
                (16, Some(&last)) => (last, 3 + self.take(2)?),
                (16, None) => return damaged("a code starts with a repeat"),
                (17, _) => (0, 3 + self.take(3)?),
                _ => (0, 11 + self.take(7)?),
            };
            lengths.extend(std::iter::repeat_n(length, times));
        }
        Ok([Code::new(&lengths[..first])?, Code::new(&lengths[first..first + second])?])
    }
}

/// A Huffman code, whose words go to the symbols in order, the shortest first.
struct Code {
    longest: usize,
    /// By the next `longest` bits: the symbol, and the length of its word or else 0.
    by_bits: Vec<(u16, u8)>,
}

impl Code {
    fn new(lengths: &[usize]) -> Result<Self> {
        let longest = lengths.iter().copied().max().unwrap_or(0);
        let (mut by_bits, mut word) = (vec![(0, 0); 1 << longest], 0_u32);
        for length in 1..=longest {
            for symbol in (0..lengths.len()).filter(|&it| lengths[it] == length) {
                if word >> length > 0 {
                    return damaged("a code has too many words");
                }
                // A word comes with its highest bit first.
                let first = (word.reverse_bits() >> (32 - length)) as usize;
                for entry in by_bits[first..].iter_mut().step_by(1 << length) {
                    *entry = (symbol as u16, length as u8);
                }
                word += 1;
            }
            word *= 2;
        }
        Ok(Self { longest, by_bits })
    }

    /// For a block that gives no codes of its own.
    fn fixed() -> Result<[Self; 2]> {
        let lengths = [&[8; 144][..], &[9; 112], &[7; 24], &[8; 8]].concat();
        Ok([Self::new(&lengths)?, Self::new(&[5; 30])?])
    }
}

pub(crate) struct Gzip<R> {
    bits: Bits<R>,
    /// The codes of the block that is being read.
    codes: Option<[Code; 2]>,
    /// Whether more blocks come before the next trailer.
    has_more_blocks: bool,
    /// The bytes from `position` on are still to be read.
    unpacked: Vec<u8>,
    position: usize,
}

impl<R: BufRead> Gzip<R> {
    pub(crate) fn new(source: R) -> Result<Self> {
        let mut bits = Bits { bytes: source.bytes(), waiting: 0, count: 0 };
        bits.header()?;
        Ok(Self { bits, codes: None, has_more_blocks: true, unpacked: Vec::new(), position: 0 })
    }

    fn start_block(&mut self) -> Result<()> {
        self.has_more_blocks = self.bits.take(1)? == 0;
        match self.bits.take(2)? {
            0 => {
                self.bits.skip_bytes(0)?;
                let length = self.bits.take(16)?;
                self.bits.skip_bytes(2)?;
                for _ in 0..length {
                    self.unpacked.push(self.bits.take(8)? as u8);
                }
                return self.end_block();
            }
            1 => self.codes = Some(Code::fixed()?),
            2 => self.codes = Some(self.bits.codes()?),
            _ => return damaged("a block is of no known type"),
        }
        Ok(())
    }

    fn end_block(&mut self) -> Result<()> {
        self.codes = None;
        if !self.has_more_blocks {
            self.bits.skip_bytes(8)?;
            // Packed files may be joined end to end.
            if self.bits.has(8)? {
                self.bits.header()?;
                self.has_more_blocks = true;
            }
        }
        Ok(())
    }

    /// Starts a block, or unpacks some more of it.
    fn advance(&mut self) -> Result<()> {
        let Some([code, distances]) = &self.codes else { return self.start_block() };
        let Self { bits, unpacked, .. } = self;
        while unpacked.len() < 4 * WINDOW {
            let length = match bits.symbol(code)? {
                byte @ ..END_OF_BLOCK => {
                    unpacked.push(byte as u8);
                    continue;
                }
                END_OF_BLOCK => return self.end_block(),
                symbol @ 257..285 => 3 + bits.number(symbol - 257, 4)?,
                285 => 258,
                _ => return damaged("a repeat is too long"),
            };
            let symbol = bits.symbol(distances)?;
            let distance = 1 + bits.number(symbol, 2)?;
            if distance > unpacked.len().min(WINDOW) {
                return damaged("a repeat reaches too far back");
            }
            // It may overlap itself.
            for _ in 0..length {
                unpacked.push(unpacked[unpacked.len() - distance]);
            }
        }
        Ok(())
    }
}

impl<R: BufRead> Read for Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        while self.position == self.unpacked.len() && (self.codes.is_some() || self.has_more_blocks)
        {
            self.unpacked.drain(..self.position.saturating_sub(WINDOW));
            self.position = self.unpacked.len();
            self.advance()?;
        }
        let length = (&self.unpacked[self.position..]).read(buffer)?;
        self.position += length;
        Ok(length)
    }
}
