//! The picture of a heel from its certificate: a few periods, of which the middle one is shaded, and
//! the lines of the interior that it joins.

use anyhow::{Result, ensure};

use super::draw::{Circuits, Style};
use crate::board::{Board, Cell, Cover, Move, codes_in};
use crate::engine::budget::Budget;
use crate::render::{BoardPicture, Format, Picture, Shading, Trail};
use crate::topics::families::heel::SavedHeel;

/// The bytes of the heel's picture.
pub fn draw_heel(
    heel: &SavedHeel,
    style: &Style,
    format: Format,
    budget: &Budget,
) -> Result<Vec<u8>> {
    ensure!(
        style.numbers != Some(true)
            && !style.shades_slack
            && !matches!(style.circuits, Circuits::Given(_)),
        "a heel has no visit numbers, slack or circuits to show"
    );
    let (strip, pattern) = (heel.heels.strip()?, &heel.pattern);
    let (leaper, side, reach) = (strip.leaper, strip.side, strip.leaper.reach());
    // Whole periods to each side, enough to show every move that touches the middle one.
    let margin = (3 * reach as u32).next_multiple_of(strip.period as u32) as i32;
    let interior = 3 * reach;
    let (width, height) = side.step(strip.period + 2 * margin, strip.depth + interior);
    let board = Board::rectangle(width as usize, height as usize)?;
    // At the top and the right, the interior comes before the strip.
    let before = if side.inwards() < (0, 0) { interior } else { 0 };
    let in_strip = |cell: Cell| cell.shifted(side.step(-margin, -before));

    let (mut moves, mut lines) = (Cover::empty(board.clone(), leaper), Vec::new());
    for cell in board.cells() {
        let is_heel = strip.contains(in_strip(cell));
        let codes = if is_heel { pattern.at(in_strip(cell)) } else { 1 << strip.exit };
        let steps = codes_in(codes).map(|code| Move::new(leaper, cell, code));
        for step in steps.filter(|step| board.contains(step.from) && board.contains(step.to)) {
            if !is_heel {
                lines.push([step.from, step.to]);
            } else if !moves.has(step) {
                moves.toggle(step);
            }
        }
    }
    let mut picture = BoardPicture::new(&board)?;
    picture.caption.clone_from(&heel.statement.text);
    picture.trails = Trail::all_of(moves, &vec![None; board.area()]);
    // The picture's edges cut the paths into pieces, whose ends and lengths mean nothing.
    picture.is_broken = true;
    picture.grey_moves = ("the interior's lines".into(), lines);
    let period = board.cells().filter(|&cell| strip.window.contains(in_strip(cell)));
    picture.shading = Some(Shading::new("one", period.map(|cell| (cell, 1)), |_| "period".into()));
    picture.marks_turns = style.marks_turns;
    if style.marks_crossings {
        picture.mark_crossings(leaper, budget)?;
    }
    picture.render(format, &style.look, budget)
}
