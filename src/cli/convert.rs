//! `destrier convert`

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::Call;
use super::output::Exit;
use super::reading::ReadingFlags;
use super::writing::WritingFlags;
use crate::checker::audit::Kind;
use crate::engine::files;
use crate::notation::audit::{Examined, examine_file};
use crate::notation::{self, Notation};

#[derive(clap::Args)]
pub struct Args {
    /// A tour in any notation, a certificate folder, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    writing: WritingFlags,
    #[command(flatten)]
    reading: ReadingFlags,
}

pub fn run(arguments: &Args, call: &Call) -> Result<Exit> {
    let output = call.output;
    let to = arguments.writing.notation(output)?;
    let tours =
        examine_file(&arguments.file, &arguments.reading.hints(call.budget)?, &[], call.budget)?;
    let name = |index: usize| {
        let number =
            if tours.len() > 1 { format!("tour {} of ", index + 1) } else { String::new() };
        format!("cannot convert {number}{}", files::name(&arguments.file))
    };
    let mut covers = Vec::new();
    for (index, tour) in tours.iter().enumerate() {
        let cover = tour.cover().with_context(|| name(index))?;
        // A refusal must come before any of the other tours is printed.
        if index > 0 {
            notation::write(&cover, to, &mut std::io::sink()).with_context(|| name(index))?;
        }
        covers.push(cover);
    }
    files::write_whole(&arguments.writing.destination, call.budget, |out| {
        for (index, (tour, cover)) in tours.iter().zip(&covers).enumerate() {
            if index > 0 {
                writeln!(out)?;
            }
            notation::write_from(cover, tour.opening(), to, out).with_context(|| name(index))?;
        }
        Ok(())
    })?;
    for remark in tours.iter().flat_map(|tour| remarks(tour, to)).take(10) {
        output.note(&format!("note: {remark}"));
    }
    Ok(Exit::Answered)
}

/// What the new file no longer says, and what the old one said wrongly.
fn remarks(tour: &Examined, to: Notation) -> Vec<String> {
    let refuted = tour.problems.iter().filter(|problem| problem.kind == "false-claim");
    let mut remarks: Vec<String> = refuted.map(ToString::to_string).collect();
    if to == Notation::Algebraic && tour.reading.board.has_holes() {
        remarks.push("a list of squares does not show holes; read it with --board MASK".into());
    }
    if tour.verdict.kind == Kind::Open && matches!(to, Notation::Grid | Notation::Algebraic) {
        let codes = tour.verdict.codes.iter().enumerate();
        let mut ends = codes.filter(|(_, codes)| codes.is_power_of_two());
        let mut end = || ends.next().map(|(index, _)| tour.reading.board.cell(index));
        if end().zip(end()).is_some_and(|(a, b)| tour.reading.leaper.code_between(a, b).is_some()) {
            remarks.push("its ends are a move apart; read it with --expect open".into());
        }
    }
    remarks
}
