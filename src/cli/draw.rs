//! `destrier draw`: a picture of a tour as the checker sees it, faults and all.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::Call;
use super::output::Exit;
use super::reading::ReadingFlags;
use super::trapped::report;
use crate::board::{Board, Cell};
use crate::checker::audit::{FlawKind, Kind, Moves, UNNUMBERED};
use crate::engine::budget::Budget;
use crate::engine::files;
use crate::notation::audit::{Examined, examine_file, piece_name};
use crate::render::{BoardPicture, Format, Picture, Trail};

/// The longest side on which visits are numbered unasked, and the most cells on request.
const NUMBERED_SIDE: i32 = 12;
const MAX_NUMBERED_CELLS: usize = 10_000;

/// Draw a tour as SVG or PNG, or animate it as a GIF
#[derive(clap::Args)]
#[command(after_help = "Examples:
  destrier draw tour.txt -o tour.svg --turns --crossings
  destrier draw out/12 -o walk.gif")]
#[allow(clippy::struct_excessive_bools)] // Each is a flag.
pub struct Args {
    /// A tour in any notation, a certificate folder, or - for standard input
    file: PathBuf,
    /// The picture: .svg, .png or .gif, or - for SVG on standard output
    #[arg(short, long = "output", value_name = "FILE")]
    out: PathBuf,
    /// Mark each turn
    #[arg(long)]
    turns: bool,
    /// Mark each crossing
    #[arg(long)]
    crossings: bool,
    /// Shade the cells at which the tour loses turns against the lower bound
    #[arg(long)]
    slack: bool,
    /// Number the visits [default: up to 12 x 12, unless there are several cycles]
    #[arg(long, overrides_with = "no_numbers")]
    numbers: bool,
    /// Leave the visits unnumbered
    #[arg(long)]
    no_numbers: bool,
    /// The title; "" for none [default: the file's]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Leave out the line that says what the checker found
    #[arg(long)]
    no_caption: bool,
    /// Which tour of the file to draw
    #[arg(long, value_name = "N", default_value_t = 1)]
    tour: usize,
    #[command(flatten)]
    reading: ReadingFlags,
}

pub fn run(args: &Args, call: &Call) -> Result<Exit> {
    let output = call.output;
    Format::of(&args.out)?;
    let tours = examine_file(&args.file, &args.reading.hints(call.budget)?, &[], call.budget)?;
    let (name, count) = (files::name(&args.file), tours.len());
    let tour = args.tour.checked_sub(1).and_then(|index| tours.get(index));
    let tour =
        tour.with_context(|| format!("{name} has no tour {}: it holds {count}", args.tour))?;
    picture(tour, args, call.budget)?.save(&args.out, call.budget)?;

    if count > 1 {
        output.note(&format!("note: this is tour {} of {count}; --tour chooses", args.tour));
    }
    let (file, caption) = (args.out.display().to_string(), caption(tour));
    let object = json!({"file": file, "kind": tour.verdict.kind, "caption": caption});
    report(output, &[&Some(args.out.clone())], &object, &format!("{file}: {caption}"))?;
    Ok(Exit::Answered)
}

fn picture<'a>(tour: &'a Examined, args: &Args, budget: &Budget) -> Result<BoardPicture<'a>> {
    let Examined { reading, verdict, .. } = tour;
    let board = &reading.board;
    let mut picture = BoardPicture::new(board)?;
    picture.title = args.title.clone().or_else(|| reading.title.clone()).unwrap_or_default();
    if !args.no_caption {
        picture.caption = caption(tour);
    }
    let written = written_numbers(board, &reading.moves);
    picture.trails = Trail::all_of(tour.legal_moves()?, &written);
    picture.is_broken = verdict.kind == Kind::Broken;

    ensure!(
        !args.numbers || board.area() <= MAX_NUMBERED_CELLS,
        "the {board} board is past the limit of {MAX_NUMBERED_CELLS} cells for --numbers"
    );
    let is_small = board.width().max(board.height()) <= NUMBERED_SIDE;
    if args.numbers || (is_small && !args.no_numbers && verdict.kind != Kind::TwoFactor) {
        if !matches!(reading.moves, Moves::Codes(_)) {
            picture.numbers = written;
        } else if !picture.is_broken {
            picture.numbers = vec![None; board.area()];
            let visits = picture.trails.iter().flat_map(|trail| trail.cells.iter().zip(1..));
            visits.for_each(|(&cell, number)| picture.numbers[board.index(cell)] = Some(number));
        }
    }
    picture.marks_turns = args.turns;
    if args.crossings {
        picture.mark_crossings(reading.leaper)?;
    }
    if args.slack {
        ensure!(
            !picture.is_broken,
            "--slack needs a tour or a 2-factor, and these moves are broken"
        );
        let slack = crate::topics::bounds::Slack::of(&tour.legal_moves()?, budget)?;
        picture.shading = Some(slack.shading());
        if !args.no_caption {
            picture.caption = format!("{}. {}", picture.caption, slack.caption());
        }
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
        Moves::Codes(_) => {}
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
fn caption(Examined { reading, verdict, problems }: &Examined) -> String {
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
    let mut faults = problems.iter().filter(|problem| problem.kind != "several-cycles");
    if let Some(first) = faults.next() {
        let more = faults.count() as u64 + verdict.flaw_count - verdict.flaws.len() as u64;
        let which = if more == 0 { "Fault".into() } else { format!("Fault 1 of {}", more + 1) };
        parts.push(format!("{which}: {}", first.text));
    }
    parts.join(". ")
}
