//! Writes the tours of a file again in another notation. Only moves that the checker has found
//! sound are written, and the caller is told what the new file no longer says.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::audit::{Examined, examine_file};
use super::{Hints, Notation, write, write_from};
use crate::checker::audit::Kind;
use crate::engine::budget::Budget;
use crate::engine::files;

const MAX_REMARKS: usize = 10;

/// Converts a file, `-` or a certificate folder, and returns remarks for the user. The destination
/// may be the file itself.
pub fn convert(
    file: &Path,
    hints: &Hints,
    to: Notation,
    destination: &Path,
    budget: &Budget,
) -> Result<Vec<String>> {
    let tours = examine_file(file, hints, &[], budget)?;
    let name = |index: usize| {
        let number =
            if tours.len() > 1 { format!("tour {} of ", index + 1) } else { String::new() };
        format!("cannot convert {number}{}", files::name(file))
    };
    let is_in_place = files::expect_apart(&[file.into()], &[destination.into()]).is_err();
    ensure!(
        !is_in_place || tours.iter().all(|tour| !tour.reading.has_unread_block),
        "{} has rows that could not be read, and would lose them; write to another file",
        file.display()
    );
    let mut covers = Vec::new();
    for (index, tour) in tours.iter().enumerate() {
        let cover = tour.cover().with_context(|| name(index))?;
        // A refusal must come before any of the other tours is printed.
        if index > 0 {
            write(&cover, to, &mut std::io::sink()).with_context(|| name(index))?;
        }
        covers.push(cover);
    }
    files::write_whole(destination, budget, |out| {
        for (index, (tour, cover)) in tours.iter().zip(&covers).enumerate() {
            if index > 0 {
                writeln!(out)?;
            }
            write_from(cover, tour.opening(), to, out).with_context(|| name(index))?;
        }
        Ok(())
    })?;

    let dropped = is_in_place.then(|| {
        format!("{} now holds only the moves; any title or notes are dropped", file.display())
    });
    let of_tours = tours.iter().flat_map(|tour| remarks(tour, to)).take(MAX_REMARKS);
    Ok(dropped.into_iter().chain(of_tours).collect())
}

/// What the new file no longer says, and what the old one said wrongly.
fn remarks(tour: &Examined, to: Notation) -> Vec<String> {
    let mut remarks = tour.doubts();
    let is_list = matches!(to, Notation::Algebraic | Notation::Coordinates | Notation::Edges);
    if is_list && tour.reading.board.has_holes() {
        remarks.push("a list of squares does not show holes; read it with --board MASK".into());
    }
    if tour.verdict.kind == Kind::Open && (is_list || to == Notation::Grid) {
        let codes = tour.verdict.codes.iter().enumerate();
        let mut ends = codes.filter(|(_, codes)| codes.is_power_of_two());
        let mut end = || ends.next().map(|(index, _)| tour.reading.board.cell(index));
        if end().zip(end()).is_some_and(|(a, b)| tour.reading.leaper.code_between(a, b).is_some()) {
            remarks.push("its ends are a move apart; read it with --expect open".into());
        }
    }
    remarks
}
