//! Writes the moves of a cover in any notation that can hold them.

use std::io::Write;

use anyhow::{Result, ensure};
use serde::ser::Error;

use super::fit;
use super::forms::codes::are_apart;
use super::sections::native;
use crate::board::{Cell, Cover, Leaper, codes_in};

/// The notations that can be written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// Visit numbers from 1, top row first
    #[default]
    Grid,
    /// Squares such as a1 b3, one circuit to a line
    Algebraic,
    /// The destrier-tour format
    Json,
    /// Each square's move codes, top row first
    Codes,
    /// A TSPLIB .tour file
    Tsplib,
    /// Squares in visiting order, as CSV with the columns x and y
    Coordinates,
    /// One move to a line, such as a1-b3
    Edges,
}

/// Writes a tour or a 2-factor. An open tour starts at an end, and a closed one at its lowest cell.
/// Nothing is written if the notation cannot hold the moves.
pub fn write(cover: &Cover, notation: Notation, out: &mut dyn Write) -> Result<()> {
    write_from(cover, None, notation, out)
}

/// The same, but a tour begins with these two squares.
pub fn write_from(
    cover: &Cover,
    opening: Option<[Cell; 2]>,
    notation: Notation,
    out: &mut dyn Write,
) -> Result<()> {
    let mut text = Text { buffer: Vec::new(), out };
    let tour = Tour::new(cover, opening);
    let leaper = cover.leaper();
    let names_leaper = match notation {
        Notation::Codes => leaper != Leaper::KNIGHT,
        Notation::Json | Notation::Tsplib => false,
        _ => {
            !fit::is_inferred(leaper) || cover.board().cell_count() <= 8 && leaper != Leaper::KNIGHT
        }
    };
    if names_leaper {
        writeln!(text.buffer, "leaper {leaper}")?;
    }
    match notation {
        Notation::Grid => grid(&tour, &mut text)?,
        Notation::Algebraic => algebraic(&tour, &mut text)?,
        Notation::Json => json(cover, &mut text)?,
        Notation::Codes => codes(cover, &mut text)?,
        Notation::Coordinates => coordinates(&tour, &mut text)?,
        Notation::Edges => edges(&tour, &mut text)?,
        Notation::Tsplib => tsplib(&tour, &mut text)?,
    }
    Ok(text.out.write_all(&text.buffer)?)
}

/// A cover as one value of a larger JSON document, in the notation `json`.
#[derive(Clone, Debug)]
pub struct TourJson(pub Cover);

impl serde::Serialize for TourJson {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut text = Vec::new();
        write(&self.0, Notation::Json, &mut text).map_err(S::Error::custom)?;
        let value: serde_json::Value = serde_json::from_slice(&text).map_err(S::Error::custom)?;
        value.serialize(serializer)
    }
}

/// Gathers small pieces, since a call through `dyn Write` for each would cost more than the piece.
struct Text<'a> {
    buffer: Vec<u8>,
    out: &'a mut dyn Write,
}

impl Text<'_> {
    fn put(&mut self, piece: &str) {
        self.buffer.extend_from_slice(piece.as_bytes());
    }

    /// Puts what follows a value, and sends the text on if there is enough.
    fn end(&mut self, separator: &str) -> Result<()> {
        self.put(separator);
        if self.buffer.len() >= 1 << 16 {
            self.out.write_all(&self.buffer)?;
            self.buffer.clear();
        }
        Ok(())
    }

    fn number(&mut self, number: usize) {
        self.put(itoa::Buffer::new().format(number));
    }
}

/// The first circuit of a cover, which is all of it if the cover is a tour.
struct Tour<'a> {
    cover: &'a Cover,
    start: Cell,
    second: Option<Cell>,
}

impl<'a> Tour<'a> {
    fn new(cover: &'a Cover, opening: Option<[Cell; 2]>) -> Self {
        let board = cover.board();
        let lowest = || {
            let end = cover.all_bits().iter().position(|bits| bits.is_power_of_two());
            end.map(|end| board.cell(end)).or(board.cells().next()).expect("a board has a cell")
        };
        let start = opening.map_or_else(lowest, |[start, _]| start);
        Self { cover, start, second: opening.map(|[_, second]| second) }
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let leaper = self.cover.leaper();
        let first_code = self.second.and_then(|second| leaper.code_between(self.start, second));
        let mut allowed = first_code.map_or(u8::MAX, |code| 1 << code);
        let walk = std::iter::successors(Some(self.start), move |&cell| {
            let code = codes_in(self.cover.bits(cell) & allowed).next()?;
            allowed = !(1 << crate::board::opposite(code));
            Some(cell.shifted(leaper.step(code))).filter(|&next| next != self.start)
        });
        walk.take(self.cover.board().area())
    }

    /// Walks the circuit, giving `visit` each cell and its number, and says whether it is the whole
    /// cover. It flushes `text` now and then, which is how a walk that writes nothing meets a limit.
    fn is_whole(&self, text: &mut Text, mut visit: impl FnMut(Cell, u32)) -> Result<bool> {
        let mut visits = 0;
        for cell in self.cells() {
            visits += 1;
            visit(cell, visits);
            if visits % (1 << 18) == 0 {
                text.out.flush()?;
            }
        }
        Ok(visits as usize == self.cover.board().cell_count())
    }

    fn refusal(&self, name: &str) -> String {
        let count = self.cover.circuits().len();
        format!("{name} cannot hold {count} separate circuits; use algebraic, codes or json")
    }
}

fn grid(tour: &Tour, text: &mut Text) -> Result<()> {
    const SPACES: &str = "         ";
    let board = tour.cover.board();
    let mut numbers = vec![0_u32; board.area()];
    let is_whole = tour.is_whole(text, |cell, number| numbers[board.index(cell)] = number)?;
    ensure!(is_whole, tour.refusal("a numbered grid"));
    let column = board.cell_count().ilog10() as usize + 1;
    let mut digits = itoa::Buffer::new();
    for row in numbers.chunks(board.width() as usize).rev() {
        for (x, &number) in row.iter().enumerate() {
            let word = if number == 0 { "." } else { digits.format(number) };
            text.put(&SPACES[..column - word.len()]);
            text.put(word);
            text.end(if x + 1 == row.len() { "\n" } else { " " })?;
        }
    }
    Ok(())
}

/// Gives `write` the whole tour, or else each circuit. With its start repeated, a circuit cannot be
/// taken for one part of a longer walk.
fn routes(
    tour: &Tour,
    text: &mut Text,
    mut write: impl FnMut(&mut Text, &mut dyn Iterator<Item = Cell>) -> Result<()>,
) -> Result<()> {
    if tour.is_whole(text, |_, _| ())? {
        return write(text, &mut tour.cells());
    }
    let circuits = tour.cover.circuits();
    circuits.iter().try_for_each(|cells| write(text, &mut cells.iter().chain(&cells[..1]).copied()))
}

/// Writes the name of a square, with the letters of each column worked out once.
fn namer(cover: &Cover) -> impl Fn(&mut Text, Cell) {
    let files: Vec<String> = (0..cover.board().width()).map(Cell::file_name).collect();
    move |text, cell| {
        text.put(&files[cell.x as usize]);
        text.number(cell.y as usize + 1);
    }
}

fn algebraic(tour: &Tour, text: &mut Text) -> Result<()> {
    let name = namer(tour.cover);
    routes(tour, text, |text, cells| {
        let mut separator = "";
        for cell in cells {
            text.end(std::mem::replace(&mut separator, " "))?;
            name(text, cell);
        }
        text.end("\n")
    })
}

fn coordinates(tour: &Tour, text: &mut Text) -> Result<()> {
    let mut before = "x,y\n";
    routes(tour, text, |text, cells| {
        text.put(std::mem::replace(&mut before, "\n"));
        for cell in cells {
            text.number(cell.x as usize);
            text.put(",");
            text.number(cell.y as usize);
            text.end("\n")?;
        }
        Ok(())
    })
}

fn edges(tour: &Tour, text: &mut Text) -> Result<()> {
    let name = namer(tour.cover);
    let line = |text: &mut Text, from: Cell, to: Cell| {
        name(text, from);
        text.put("-");
        name(text, to);
        text.end("\n").map(|()| to)
    };
    routes(tour, text, |text, mut cells| {
        let Some(start) = cells.next() else { return Ok(()) };
        let last = Iterator::try_fold(&mut cells, start, |from, to| line(text, from, to))?;
        if last != start && tour.cover.bits(start).count_ones() == 2 {
            line(text, last, start)?;
        }
        Ok(())
    })
}

fn codes(cover: &Cover, text: &mut Text) -> Result<()> {
    // Without its size, a 2-factor that falls into bands would read as several boards.
    let (board, bits) = (cover.board(), cover.all_bits());
    let rows = bits.chunks(board.width() as usize).map(|row| row.iter().copied());
    if rows.clone().skip(1).zip(rows).any(|(upper, lower)| are_apart(upper, lower, cover.leaper()))
    {
        writeln!(text.buffer, "{}x{} board", board.width(), board.height())?;
    }
    code_rows(cover, ["", "\n", "\n"], text)
}

fn code_rows(cover: &Cover, [open, between, close]: [&str; 3], text: &mut Text) -> Result<()> {
    let mut before = open;
    for row in cover.all_bits().chunks(cover.board().width() as usize).rev() {
        for &bits in row {
            text.end(std::mem::replace(&mut before, " "))?;
            text.buffer.extend(codes_in(bits).map(|code| b'0' + code));
            text.put(if bits == 0 { "." } else { "" });
        }
        before = between;
    }
    text.end(close)
}

fn json(cover: &Cover, text: &mut Text) -> Result<()> {
    let (format, version) = (native::FORMAT, native::VERSION);
    let board = serde_json::to_string(cover.board())?;
    let leaper = serde_json::to_string(&cover.leaper())?;
    writeln!(text.buffer, "{{\n  \"format\": \"{format}\",\n  \"version\": {version},")?;
    writeln!(text.buffer, "  \"board\": {board},\n  \"leaper\": {leaper},\n  \"codes\": [")?;
    code_rows(cover, ["    \"", "\",\n    \"", "\"\n  ]\n}\n"], text)
}

fn tsplib(tour: &Tour, text: &mut Text) -> Result<()> {
    let (board, leaper) = (tour.cover.board(), tour.cover.leaper());
    ensure!(tour.is_whole(text, |_, _| ())?, tour.refusal("a TSPLIB tour"));
    let is_closed = tour.cover.bits(tour.start).count_ones() == 2;
    ensure!(is_closed, "a TSPLIB tour is closed, so it cannot hold an open one; use grid");
    ensure!(
        !board.has_holes(),
        "a TSPLIB tour visits every node, so it cannot hold holes; use grid"
    );
    let (width, height) = (board.width(), board.height());
    writeln!(text.buffer, "NAME : tour\nCOMMENT : {width}x{height} board, leaper {leaper}")?;
    writeln!(text.buffer, "TYPE : TOUR\nDIMENSION : {}\nTOUR_SECTION", board.area())?;
    for cell in tour.cells() {
        text.number(board.index(Cell::new(cell.x, height - 1 - cell.y)) + 1);
        text.end("\n")?;
    }
    text.end("-1\nEOF\n")
}
