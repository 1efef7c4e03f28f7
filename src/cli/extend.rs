//! `destrier extend`

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use serde::Serialize;

use super::Call;
use super::Exit;
use super::reading::ReadingFlags;
use crate::board::{Band, Cover, Leaper};
use crate::checker::family::Verdict;
use crate::engine::files;
use crate::engine::store::Folder;
use crate::notation::audit::read_covers;
use crate::topics::families::family::search::{certify, examine, expect_room};
use crate::topics::tours::Objective;

#[derive(clap::Args)]
pub struct Args {
    /// A closed knight's tour of a square board in any notation, a certificate folder, or -
    file: PathBuf,
    /// The first column and row that repeats, counted from 0 at the left and the bottom
    #[arg(long, value_name = "A")]
    band: usize,
    /// The number of columns and rows that repeat
    #[arg(long, value_name = "K")]
    period: usize,
    /// What to count
    #[arg(long, default_value = "turns")]
    objective: Objective,
    /// If the family is proved, save its certificate in this folder
    #[arg(long, short, value_name = "DIR")]
    output: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadingFlags,
}

#[derive(Default, Serialize)]
struct Answer {
    status: &'static str,
    proved: bool,
    /// The least size that is no tour.
    fails_at: Option<isize>,
    /// Every member up to this size was walked, and is a tour.
    walked_to: Option<isize>,
    formula: Option<String>,
    text: String,
}

fn read_base(args: &Args, call: &Call) -> Result<Cover> {
    let name = files::name(&args.file);
    let [base] = match <[Cover; 1]>::try_from(read_covers(
        &args.file,
        &args.reading.hints(call.budget)?,
        call.budget,
    )?) {
        Ok(one) => one,
        Err(all) => bail!("{name} holds {} tours, and extend takes one", all.len()),
    };
    let board = base.board();
    ensure!(
        base.leaper() == Leaper::KNIGHT,
        "{name} is for the leaper {}, and extend takes the knight only",
        base.leaper()
    );
    ensure!(!board.has_holes(), "the board of {name} has holes, and extend takes a full square");
    ensure!(
        board.width() == board.height(),
        "the board of {name} is {board}, and extend takes a square"
    );
    Ok(base)
}

pub fn run(args: &Args, call: &Call) -> Result<Exit> {
    let output = call.output;
    let base = read_base(args, call)?;
    let size = base.board().width() as usize;
    let band = Band::new(args.band, args.period, size)?;
    let folder = Folder::open(args.output.as_deref(), call.budget)?;
    expect_room(&folder, size, band.period, args.objective)?;
    let (exit, answer) = match examine(&base, band, args.objective)? {
        Verdict::Proved { theorem, walked } => {
            let (statement, is_saved) = certify(&base, &theorem, &folder)?;
            if folder.path().is_some() && !is_saved {
                output.note("note: the folder keeps the better family that it had");
            }
            let (text, formula) = (format!("proved: {}", statement.text), Some(theorem.formula()));
            (
                Exit::Answered,
                Answer {
                    status: "proved",
                    proved: true,
                    walked_to: Some(walked),
                    formula,
                    text,
                    fails_at: None,
                },
            )
        }
        Verdict::Fails { size, cause } => {
            let text = format!("fails at n = {size}: {cause}");
            (
                Exit::False,
                Answer { status: "fails", fails_at: Some(size), text, ..Answer::default() },
            )
        }
        Verdict::Undecided { walked, cause } => {
            let text = format!("undecided: every size up to n = {walked} is a tour, but {cause}");
            (
                Exit::Undecided,
                Answer { status: "undecided", walked_to: Some(walked), text, ..Answer::default() },
            )
        }
    };
    output.result(&answer, || answer.text.clone())?;
    Ok(exit)
}
