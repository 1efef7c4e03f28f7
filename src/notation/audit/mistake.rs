//! The checker's flaws, and the claims that it refutes, in words and with their lines.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::board::{Cell, Leaper, Shape};
use crate::checker::audit::{Assertion, Counts, Flaw, FlawKind, Judgement, Kind, Moves, Sums};
use crate::notation::{Form, Reading, Stated};

/// How many squares or cycles a sentence names.
const NAMED: usize = 8;

/// A fault in a tour's moves, or a false claim about them.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Mistake {
    /// A fixed name, such as `jump` or `false-claim`. `docs/audit.md` lists them.
    pub kind: &'static str,
    /// What is wrong, in words.
    pub text: String,
    /// The number in a numbered grid, or the place in a list of squares, from 1.
    pub step: Option<u64>,
    /// The squares at fault.
    #[serde(serialize_with = "by_name")]
    pub squares: Vec<Cell>,
    /// The line of the file, from 1.
    pub line: Option<u32>,
}

fn by_name<S: Serializer>(cells: &[Cell], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(cells.iter().map(Cell::to_string))
}

impl fmt::Display for Mistake {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(out, "line {line}: ")?;
        }
        out.write_str(&self.text)
    }
}

pub fn piece_name(leaper: Leaper) -> String {
    if leaper == Leaper::KNIGHT { "knight".into() } else { format!("({leaper})-leaper") }
}

/// A number of turns as "8n - 18", from its excess over 8n.
pub fn against_8n(excess: i64) -> String {
    format!("8n {} {}", if excess < 0 { '-' } else { '+' }, excess.unsigned_abs())
}

/// The first few of `count` things, with commas between.
pub fn some_of(things: impl Iterator<Item = impl ToString>, count: u64) -> String {
    let named: Vec<String> = things.take(NAMED).map(|thing| thing.to_string()).collect();
    format!("{}{}", named.join(", "), if count > named.len() as u64 { ", ..." } else { "" })
}

pub fn all(reading: &Reading, verdict: &Judgement, expect: Option<Shape>) -> Vec<Mistake> {
    let mut mistakes: Vec<Mistake> = verdict.flaws.iter().map(|f| of_flaw(f, reading)).collect();
    let counts = verdict.counts.as_ref();
    if let Some(counts) = counts.filter(|c| c.cycles > 1 && expect != Some(Shape::TwoFactor)) {
        mistakes.push(several_cycles(counts, expect));
    }
    let mut refuted: Vec<Assertion> = Vec::new();
    for &stated in &reading.assertions {
        if verdict.holds(stated.assertion) == Some(false) && !refuted.contains(&stated.assertion) {
            refuted.push(stated.assertion);
            mistakes.push(false_claim(stated, reading, verdict));
        }
    }
    mistakes
}

fn several_cycles(counts: &Counts, expect: Option<Shape>) -> Mistake {
    let cycles = counts.first_cycles.iter();
    let named = cycles.clone().map(|&(at, length)| format!("{length} through {}", Cell::from(at)));
    let text = format!(
        "it is a 2-factor and no tour: it has {} cycles, of lengths {}{}",
        counts.cycles,
        some_of(named, counts.cycles),
        if expect.is_none() { " (--expect two-factor accepts that)" } else { "" }
    );
    let squares = cycles.map(|&(start, _)| start.into()).collect();
    Mistake { kind: "several-cycles", text, step: None, squares, line: None }
}

fn of_flaw(flaw: &Flaw, reading: &Reading) -> Mistake {
    let squares: Vec<Cell> = flaw.squares.iter().map(|&square| square.into()).collect();
    let (kind, text) = describe(flaw, &squares, reading);
    // A jump is placed where it lands.
    let lands =
        usize::from(flaw.kind == FlawKind::Jump && !matches!(reading.moves, Moves::Edges { .. }));
    let offset = flaw.step.and_then(|step| (step as usize + lands).checked_sub(1));
    let line = reading.line_of(squares.get(lands).copied(), offset);
    Mistake { kind, text, step: flaw.step, squares, line }
}

fn describe(flaw: &Flaw, squares: &[Cell], reading: &Reading) -> (&'static str, String) {
    let (step, board) = (flaw.step.unwrap_or(0), &reading.board);
    let [one, other] = [0, 1].map(|at| squares.get(at).copied().unwrap_or(Cell::new(0, 0)));
    let is_ordered = !matches!(reading.moves, Moves::Edges { .. });
    let at_step =
        flaw.step.filter(|_| is_ordered).map(|step| format!("step {step}: ")).unwrap_or_default();
    let is_no_move = format!(
        "{one} to {other} is a jump of ({},{}), not a move of the {}",
        one.x.abs_diff(other.x),
        one.y.abs_diff(other.y),
        piece_name(reading.leaper)
    );
    match flaw.kind {
        FlawKind::Wrapped { modulus } => (
            "wrapped",
            format!(
                "the numbering looks wrapped modulo {modulus}: it stops there, but the board has \
                 {} squares; write the numbers in full",
                board.cell_count()
            ),
        ),
        FlawKind::RepeatedNumber => {
            ("repeated-number", format!("the number {step} appears twice, on {one} and on {other}"))
        }
        FlawKind::MissingNumbers { to } if to == step => {
            ("missing-number", format!("the number {step} is missing"))
        }
        FlawKind::MissingNumbers { to } => {
            ("missing-number", format!("the numbers {step} to {to} are missing"))
        }
        FlawKind::StrayNumber => (
            "stray-number",
            format!("the number {step} on {one} is too high for {} squares", board.cell_count()),
        ),
        FlawKind::Jump if !is_ordered => ("jump", is_no_move),
        FlawKind::Fork => ("branch", format!("two moves lead to {one}, or two leave it")),
        FlawKind::Jump => ("jump", format!("step {step} to {}: {is_no_move}", step + 1)),
        FlawKind::NoReturn if reading.leaper.code_between(one, other).is_some() => {
            ("not-closed", format!("{at_step}a circuit of two squares is no cycle"))
        }
        FlawKind::NoReturn => ("not-closed", format!("{at_step}it does not close: {is_no_move}")),
        FlawKind::OffBoard if board.encloses(one) => {
            ("off-board", format!("{at_step}{one} is a hole"))
        }
        FlawKind::OffBoard => ("off-board", format!("{at_step}{one} is off the {board} board")),
        FlawKind::Revisit { earlier } => {
            ("revisit", format!("{at_step}{one} is visited twice; it was step {earlier} too"))
        }
        FlawKind::Unvisited { count } => ("unvisited", unvisited(count, squares, reading)),
        FlawKind::BadCode { code } if reading.leaper.codes().any(|c| usize::from(c) == code) => {
            ("off-board", format!("move {code} of {one} leaves the board"))
        }
        FlawKind::BadCode { code } => {
            ("bad-code", format!("{one} has the code {code}, which this leaper lacks"))
        }
        FlawKind::OneWay => (
            "not-reciprocal",
            format!("the move is not reciprocal: {one} goes to {other}, which does not go back"),
        ),
        FlawKind::Branch { moves } => ("branch", format!("{one} has {moves} moves")),
        FlawKind::LooseEnds { ends, pieces } => (
            "loose-ends",
            format!(
                "the moves are not one path: they form {pieces} pieces, with {ends} loose ends ({})",
                some_of(squares.iter(), ends)
            ),
        ),
    }
}

fn unvisited(count: u64, squares: &[Cell], reading: &Reading) -> String {
    let cells = reading.board.cell_count() as u64;
    let may_be_holes = !matches!(reading.form, Form::Grid | Form::Codes | Form::Json)
        && !reading.board.has_holes();
    format!(
        "it is partial, with {} of {cells} squares visited; never visited: {}{}",
        cells - count,
        some_of(squares.iter(), count),
        if may_be_holes { " (for a board with holes, give --board MASK)" } else { "" }
    )
}

fn false_claim(
    Stated { assertion: claim, line }: Stated,
    reading: &Reading,
    verdict: &Judgement,
) -> Mistake {
    let count = |of: fn(&Counts) -> u64| verdict.counts.as_ref().map_or(0, of);
    let board = &reading.board;
    let is_open = verdict.kind == Kind::Open;
    let ends = verdict.codes.iter().enumerate().filter(|(_, codes)| codes.is_power_of_two());
    let is_about_ends = is_open && matches!(claim, Assertion::Closed | Assertion::TwoFactor);
    let squares: Vec<Cell> =
        ends.take(2 * usize::from(is_about_ends)).map(|(at, _)| board.cell(at)).collect();
    let shape = match (&squares[..], verdict.kind) {
        ([one, other], _) => format!("it is open: no move joins its ends, {one} and {other}"),
        (_, Kind::Closed) => "its moves close it".into(),
        _ => format!("it has {} cycles", count(|counts| counts.cycles)),
    };
    let [first, last] = verdict.ends.unwrap_or_default().map(Cell::from);
    let sums = match verdict.sums {
        Some(Sums { row, diagonals: Some([one, other]), .. }) => format!(
            "its rows and columns sum to {row}, and its diagonals to {one} and {other}{}",
            if [one, other] == [row; 2] { "" } else { ": it is semi-magic" }
        ),
        Some(Sums { row, column, .. }) => {
            format!("its rows sum to {row}, and its columns to {column}")
        }
        None => "its rows, or its columns, have different sums".into(),
    };
    let (said, found) = match claim {
        Assertion::Leaper([a, b]) => {
            (format!("the leaper {a},{b}"), format!("it is of the {}", piece_name(reading.leaper)))
        }
        Assertion::Start(at) => (
            format!("a start on {}", Cell::from(at)),
            format!("it starts on {first} and ends on {last}"),
        ),
        Assertion::End(at) => (
            format!("an end on {}", Cell::from(at)),
            format!("it starts on {first} and ends on {last}"),
        ),
        Assertion::SemiMagic => ("a semi-magic tour".into(), sums),
        Assertion::Magic => ("a magic tour".into(), sums),
        Assertion::Sum(sum) => (format!("a magic sum of {sum}"), sums),
        Assertion::Closed => ("a closed tour".into(), shape),
        Assertion::Open => ("an open tour".into(), shape),
        Assertion::TwoFactor => ("a 2-factor".into(), shape),
        Assertion::Cycles(n) => (format!("{n} cycles"), format!("it has {}", count(|c| c.cycles))),
        Assertion::Turns(n) => (format!("{n} turns"), format!("it has {}", count(|c| c.turns))),
        Assertion::Crossings(n) => {
            (format!("{n} crossings"), format!("it has {}", count(|c| c.crossings)))
        }
        Assertion::TurnsMinus8n(n) => (
            format!("{} turns", against_8n(n)),
            match verdict.counts.as_ref().and_then(|counts| counts.turns_minus_8n) {
                Some(excess) => format!("it has {}", against_8n(excess)),
                None => "its board is no full square".into(),
            },
        ),
        Assertion::Cells(n) => (format!("{n} squares"), format!("it has {}", board.cell_count())),
        Assertion::Board([a, b]) | Assertion::Sides([a, b]) => {
            (format!("a board of {a} x {b}"), format!("its board is {board}"))
        }
    };
    let source = if line.is_some() { "the file" } else { "the command line" };
    let text = format!("{source} claims {said}, but {found}");
    Mistake { kind: "false-claim", text, step: None, squares, line }
}
