//! A table's rows as text, CSV, an OEIS b-file, LaTeX or Markdown. In each, a mask's file name stays
//! text, and an undecided entry cannot be read as a value.

use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::Row;
use crate::board::{Board, Shape};
use crate::engine::Status;
use crate::notation::audit::piece_name;
use crate::render::{TableStyle, tex_escape};
use crate::topics::tours::Tours;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Text,
    Csv,
    BFile,
    Latex,
    Markdown,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Layout {
    pub format: Format,
    /// A b-file's first index. With none, each index is the side that varies.
    pub offset: Option<i32>,
    /// A b-file's term for a board with no solution. With none, that term is left out.
    pub if_none: Option<i64>,
}

#[derive(Serialize)]
pub struct Table {
    /// What the values are, such as "fewest turns".
    quantity: String,
    /// What they are about, such as "closed tours of the knight".
    among: String,
    pub rows: Vec<Row>,
}

impl Table {
    /// `tours` are those of any one of the boards.
    pub fn new(quantity: String, tours: &Tours, rows: Vec<Row>) -> Self {
        let shape = match tours.shape {
            Shape::Closed => "closed tours",
            Shape::Open => "open tours",
            Shape::TwoFactor => "2-factors",
        };
        let mut among = format!("{shape} of the {}", piece_name(tours.leaper));
        let settings = serde_json::json!(tours);
        let keys = settings.as_object().into_iter().flatten().map(|(key, _)| key.replace('_', " "));
        let conditions: Vec<String> =
            keys.filter(|key| !["board", "leaper", "shape"].contains(&key.as_str())).collect();
        if !conditions.is_empty() {
            let _ = write!(among, ", restricted by: {}", conditions.join(", "));
        }
        Self { quantity, among, rows }
    }

    /// Adds a remark to the caption.
    pub(super) fn noting(self, remark: &str) -> Self {
        Self { among: format!("{} ({remark})", self.among), ..self }
    }

    pub(super) fn caption(&self) -> String {
        format!("{}, among {}", self.quantity, self.among)
    }

    /// The headings and then the rows, with each board's name made safe by `escape`.
    fn cells(&self, escape: impl Fn(&str) -> String) -> Vec<Vec<String>> {
        let headings = vec!["board".into(), self.quantity.clone(), "status".into()];
        let row = |row: &Row| vec![escape(&on_one_line(&row.board)), row.entry(), row.standing()];
        [headings].into_iter().chain(self.rows.iter().map(row)).collect()
    }

    fn csv(&self) -> Result<String> {
        let mut out = csv::Writer::from_writer(Vec::new());
        let headings = "board,width,height,value,lower,upper,status,certified,restricted";
        out.write_record(headings.split(','))?;
        for row in &self.rows {
            let Row { board, width, height, lower, upper, status, certified, restricted, .. } = row;
            // A spreadsheet would run such a field as a formula, even between quotes.
            let is_formula = board.trim_start().starts_with(['=', '+', '-', '@']);
            let name = format!("{}{}", if is_formula { "'" } else { "" }, on_one_line(board));
            let value = row.digits();
            out.serialize((
                name, width, height, value, lower, upper, status, certified, restricted,
            ))?;
        }
        Ok(String::from_utf8(out.into_inner()?)?)
    }

    fn latex(&self) -> String {
        let lines: Vec<String> =
            self.cells(latex_name).iter().map(|row| row.join(" & ") + " \\\\\n").collect();
        format!(
            "% {}\n\\begin{{tabular}}{{lrl}}\n\\hline\n{}\\hline\n{}\\hline\n\\end{{tabular}}\n",
            self.caption(),
            lines[0],
            lines[1..].concat()
        )
    }
}

impl Layout {
    /// Refuses boards that cannot be laid out so, which is best known before they are solved.
    pub fn expect_fits<'a>(self, boards: impl Iterator<Item = &'a Board>) -> Result<()> {
        if self.format != Format::BFile {
            let is_plain = self.offset.is_none() && self.if_none.is_none();
            ensure!(is_plain, "--offset and --if-none are for --format b-file");
            return Ok(());
        }
        let boards: Vec<&Board> = boards.collect();
        let has_mask = boards.iter().any(|board| board.has_holes());
        ensure!(!has_mask || self.offset.is_some(), "a mask has no n in a b-file; give --offset");
        let sizes: Vec<_> = boards.iter().map(|board| (board.width(), board.height())).collect();
        self.indices(&sizes).map(drop)
    }

    fn indices(self, sizes: &[(i32, i32)]) -> Result<Vec<i64>> {
        if let Some(offset) = self.offset {
            return Ok((offset.into()..).take(sizes.len()).collect());
        }
        let (widths, heights): (Vec<i64>, Vec<i64>) =
            sizes.iter().map(|&(width, height)| (i64::from(width), i64::from(height))).unzip();
        let is_fixed = |sides: &[i64]| sides.windows(2).all(|pair| pair[0] == pair[1]);
        let varying = if widths == heights || is_fixed(&widths) {
            Some(heights)
        } else {
            is_fixed(&heights).then_some(widths)
        };
        varying.filter(|sides| sides.is_sorted()).context(
            "a b-file needs squares, or boards with one fixed side, in rising order; \
             or give --offset, to number the terms in turn",
        )
    }

    /// The table's text, and a warning if a reader of that alone might miss something.
    pub fn write(self, table: &Table) -> Result<(String, Option<String>)> {
        let captioned = |style: TableStyle, escape: fn(&str) -> String| {
            format!("{}\n{}\n", style.table(&table.cells(escape)), table.caption())
        };
        let text = match self.format {
            Format::Text => captioned(TableStyle::Words, str::to_owned),
            Format::Markdown => captioned(TableStyle::Markdown, markdown_text),
            Format::Csv => table.csv()?,
            Format::Latex => table.latex(),
            Format::BFile => return self.b_file(table),
        };
        Ok((text, None))
    }

    /// A line `n a(n)` for each value, and a comment for each row that is not a verified value.
    fn b_file(self, table: &Table) -> Result<(String, Option<String>)> {
        let sizes: Vec<_> = table.rows.iter().map(|row| (row.width, row.height)).collect();
        let (indices, mut text) = (self.indices(&sizes)?, format!("# {}\n", table.caption()));
        let mut left_out = 0;
        for (row, n) in table.rows.iter().zip(&indices) {
            if row.value.is_none() || !row.certified {
                let (board, entry) = (on_one_line(&row.board), row.entry());
                writeln!(text, "# n = {n}, {board}: {entry}; {}", row.standing())?;
            }
            let stand_in = self.if_none.filter(|_| row.status == Status::Infeasible);
            match row.digits().or(stand_in.map(|term| term.to_string())) {
                Some(term) => writeln!(text, "{n} {term}")?,
                None => left_out += 1,
            }
        }
        let warning = if left_out > 0 {
            Some(format!(
                "the b-file has a comment and no term for {left_out} of its {} boards, which are \
                 undecided or have no solution (see --if-none)",
                indices.len()
            ))
        } else {
            let skips = indices.windows(2).any(|pair| pair[0] + 1 != pair[1]);
            skips.then(|| "the OEIS wants every n in turn; --offset numbers the terms so".into())
        };
        Ok((text, warning))
    }
}

/// With each control character, such as a line break, spelt out.
pub(super) fn on_one_line(text: &str) -> String {
    let spelt =
        |it: char| if it.is_control() { it.escape_default().to_string() } else { it.into() };
    text.chars().map(spelt).collect()
}

fn markdown_text(text: &str) -> String {
    let is_markup = |it: char| it.is_ascii_punctuation() && !".,-/".contains(it);
    text.chars().map(|it| if is_markup(it) { format!("\\{it}") } else { it.into() }).collect()
}

fn latex_name(name: &str) -> String {
    if Board::is_size(name) && name.contains('x') {
        return format!("${}$", name.replace('x', " \\times "));
    }
    // pdflatex stops at most letters outside ASCII.
    let spelt = |it: char| if it.is_ascii() { it.into() } else { format!("<U+{:04X}>", it as u32) };
    // The braces keep a first [ or * from being read as part of the line break before it.
    format!("{{{}}}", tex_escape(&name.chars().map(spelt).collect::<String>()))
}
