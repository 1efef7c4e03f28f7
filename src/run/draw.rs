//! The picture of a tour from a file, as the checker sees it: its faults are marked, and the
//! caption says what the checker found.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use serde_json::{Value, json};

use super::draw_heel::draw_heel;
use crate::board::{Board, Cell, Cover, Pseudotour, Shape};
use crate::checker::audit::{FlawKind, Kind, Moves, UNNUMBERED};
use crate::engine::budget::Budget;
use crate::engine::files::{self, Source};
use crate::notation::audit::{Examined, examine_source, piece_name, read_covers};
use crate::notation::{Hints, Reading};
use crate::render::{BoardPicture, Exchanged, Format, Look, Picture, Trail};
use crate::topics::bounds::Slack;
use crate::topics::families::heel::SavedHeel;

/// The longest side on which visits are numbered unasked, and the most cells on request.
const NUMBERED_SIDE: i32 = 12;
const MAX_NUMBERED_CELLS: usize = 10_000;

/// What a picture shows.
pub struct Style {
    /// Which tour of the file, from 1.
    pub tour: usize,
    /// Whether to number the visits. `None` numbers a small tour that has no marks.
    pub numbers: Option<bool>,
    pub marks_turns: bool,
    pub marks_crossings: bool,
    pub shades_slack: bool,
    pub circuits: Circuits,
    pub look: Look,
}

/// The circuits of which the tour is shown as a linking.
pub enum Circuits {
    /// Those of the problem, if the tour is the witness of a linking.
    OfCertificate,
    Given(Cover),
    Hidden,
}

impl Circuits {
    /// The one 2-factor of a file. Of the tour's `hints`, only the board and the piece apply.
    pub fn read(file: &Path, hints: &Hints, budget: &Budget) -> Result<Self> {
        let hints = Hints { expect: Some(Shape::TwoFactor), from: None, ..hints.clone() };
        let (covers, name) = (read_covers(file, &hints, budget)?, files::name(file));
        let [cover] = &covers[..] else { bail!("{name} holds several sets of circuits") };
        Ok(Self::Given(Pseudotour::new(cover.clone()).context(name)?.cover().clone()))
    }

    fn exchanged_in(&self, tour: &Examined) -> Result<Option<Exchanged>> {
        let between =
            |circuits: &Cover| Exchanged::between(circuits, &tour.legal_moves()?).map(Some);
        let Reading { board, leaper, linked_circuits, .. } = &tour.reading;
        match (self, linked_circuits) {
            (Self::Given(circuits), _) => between(circuits),
            (Self::OfCertificate, Some(rows)) => {
                let circuits = Cover::from_rows(board.clone(), *leaper, rows);
                between(circuits.and_then(Pseudotour::new).context("in the circuits")?.cover())
            }
            _ => Ok(None),
        }
    }
}

/// A picture that has been written.
#[derive(Serialize)]
pub struct Drawing {
    file: String,
    /// The checker's [`Kind`] of tour, or `heel`.
    kind: Value,
    caption: String,
    #[serde(skip)]
    pub tours_in_file: usize,
}

impl fmt::Display for Drawing {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}", self.file, self.caption)
    }
}

/// Draws a tour of a file, `-` or a certificate folder, in the format that `out` is named for.
pub fn draw(
    file: &Path,
    hints: &Hints,
    style: &Style,
    out: &Path,
    budget: &Budget,
) -> Result<Drawing> {
    let (bytes, drawing) = render(&file.into(), hints, style, Format::of(out)?, budget)?;
    files::write_whole(out, budget, |out| Ok(out.write_all(&bytes)?))?;
    Ok(Drawing { file: out.display().to_string(), ..drawing })
}

/// The bytes of the picture, and what it shows.
pub fn render(
    source: &Source,
    hints: &Hints,
    style: &Style,
    format: Format,
    budget: &Budget,
) -> Result<(Vec<u8>, Drawing)> {
    let (examined, file) = (examine_source(source, hints, &[], budget), String::new());
    // A heel is looked for only now, since a tour's certificate may be too large to read twice.
    if let (Err(_), Source::File(path)) = (&examined, source)
        && let Some(heel) = SavedHeel::find(path)?
    {
        let (bytes, caption) = (draw_heel(&heel, style, format, budget)?, heel.statement.text);
        return Ok((bytes, Drawing { file, kind: json!("heel"), caption, tours_in_file: 1 }));
    }
    let tours = examined?;
    let (name, count) = (source.name(), tours.len());
    let tour = style.tour.checked_sub(1).and_then(|index| tours.get(index));
    let tour =
        tour.with_context(|| format!("{name} has no tour {}: it holds {count}", style.tour))?;
    let bytes = picture(tour, style, budget)?.render(format, &style.look, budget)?;
    let kind = json!(tour.verdict.kind);
    Ok((bytes, Drawing { file, kind, caption: caption(tour), tours_in_file: count }))
}

fn picture<'a>(tour: &'a Examined, style: &Style, budget: &Budget) -> Result<BoardPicture<'a>> {
    let Examined { reading, verdict, .. } = tour;
    let board = &reading.board;
    let mut picture = BoardPicture::new(board)?;
    picture.title = reading.title.clone().unwrap_or_default();
    picture.caption = caption(tour);
    picture.exchanged = style.circuits.exchanged_in(tour)?;
    if let Some(Exchanged { deleted, inserted, .. }) = &picture.exchanged {
        let counts = format!("{} deleted, {} inserted", deleted.len(), inserted.len());
        picture.caption = format!("{}. Moves exchanged: {counts}", picture.caption);
    }
    let written = written_numbers(board, &reading.moves);
    picture.trails = Trail::all_of(tour.legal_moves()?, &written);
    picture.is_broken = verdict.kind == Kind::Broken;

    ensure!(
        style.numbers != Some(true) || picture.area_in_view(&style.look) <= MAX_NUMBERED_CELLS,
        "the {board} board is past the limit of {MAX_NUMBERED_CELLS} cells for --numbers; crop it"
    );
    let is_small = board.width().max(board.height()) <= NUMBERED_SIDE;
    let has_marks = style.marks_turns
        || style.marks_crossings
        || style.shades_slack
        || picture.exchanged.is_some();
    if style.numbers.unwrap_or(is_small && !has_marks && verdict.kind != Kind::TwoFactor) {
        if !matches!(reading.moves, Moves::Codes(_) | Moves::Edges { .. }) {
            picture.numbers = written;
        } else if !picture.is_broken {
            picture.numbers = vec![None; board.area()];
            let visits = picture.trails.iter().flat_map(|trail| trail.cells.iter().zip(1..));
            visits.for_each(|(&cell, number)| picture.numbers[board.index(cell)] = Some(number));
        }
    }
    picture.marks_turns = style.marks_turns;
    if style.marks_crossings {
        picture.mark_crossings(reading.leaper, budget)?;
    }
    if style.shades_slack {
        ensure!(
            !picture.is_broken,
            "--slack needs a tour or a 2-factor, and these moves are broken"
        );
        let slack = Slack::of(&tour.legal_moves()?, budget)?;
        picture.shading = Some(slack.shading());
        picture.caption = format!("{}. {}", picture.caption, slack.caption());
    }
    mark_faults(&mut picture, tour);
    Ok(picture)
}

/// By the board's index, the number that the file gives each square, or its first place in the list.
fn written_numbers(board: &Board, moves: &Moves) -> Vec<Option<u32>> {
    let mut numbers = vec![None; board.area()];
    match moves {
        Moves::Numbers { numbers, .. } => {
            return numbers
                .iter()
                .map(|&number| (number != UNNUMBERED).then_some(number))
                .collect();
        }
        Moves::Walks { squares, .. } => {
            let visits = squares.iter().map(|&square| Cell::from(square)).zip(1..);
            for (cell, number) in visits.filter(|&(cell, _)| board.contains(cell)) {
                numbers[board.index(cell)].get_or_insert(number);
            }
        }
        Moves::Codes(_) | Moves::Edges { .. } => {}
    }
    numbers
}

fn mark_faults(picture: &mut BoardPicture, Examined { reading, verdict, .. }: &Examined) {
    let is_in_view = |cell: &Cell| reading.board.encloses(*cell);
    for flaw in &verdict.flaws {
        let cells: Vec<Cell> =
            flaw.squares.iter().map(|&at| at.into()).filter(is_in_view).collect();
        match (flaw.kind, &cells[..], &reading.moves) {
            (FlawKind::Jump | FlawKind::NoReturn | FlawKind::OneWay, &[from, to], _) => {
                picture.faulty_moves.push([from, to]);
            }
            // A square outside the picture is shown by those before and after it.
            (FlawKind::OffBoard, [], Moves::Walks { squares, .. }) => {
                let step = flaw.step.unwrap_or(0) as usize;
                let beside = [step.wrapping_sub(2), step].map(|at| squares.get(at).copied());
                let beside = beside.into_iter().flatten().map(Cell::from);
                picture.faulty_cells.extend(beside.filter(is_in_view));
            }
            _ => picture.faulty_cells.extend(cells),
        }
    }
}

/// The checker's verdict and counts, and the first thing that is wrong.
fn caption(Examined { reading, verdict, mistakes, .. }: &Examined) -> String {
    let what = match verdict.kind {
        Kind::Closed => "Closed tour",
        Kind::Open => "Open tour",
        Kind::TwoFactor => "2-factor",
        Kind::Broken => "Broken moves",
    };
    let mut parts =
        vec![format!("{what} of the {} on {}", piece_name(reading.leaper), reading.board)];
    if let Some(counts) = &verdict.counts {
        let cycles = (counts.cycles > 1).then(|| format!("{} cycles, ", counts.cycles));
        let (cycles, turns) = (cycles.unwrap_or_default(), counts.turns);
        parts[0] = format!("{}: {cycles}{turns} turns, {} crossings", parts[0], counts.crossings);
    }
    // That a 2-factor has several cycles is said already.
    let mut faults = mistakes.iter().filter(|mistake| mistake.kind != "several-cycles");
    if let Some(first) = faults.next() {
        let more = faults.count() as u64 + verdict.flaw_count - verdict.flaws.len() as u64;
        let which = if more == 0 { "Fault".into() } else { format!("Fault 1 of {}", more + 1) };
        parts.push(format!("{which}: {}", first.text));
    }
    parts.join(". ")
}
