//! `destrier improve`: makes a given tour better.

use std::path::PathBuf;

use anyhow::Result;

use super::solve::{SearchFlags, ToFlag, showing_progress};
use super::tour_flags::TourFlags;
use super::{Call, Exit};
use crate::board::{Leaper, Shape};
use crate::notation::{Form, Hints, read_board};
use crate::run::improve::{Start, improve, task};
use crate::run::instance::describe_saved;
use crate::topics::tours::{BestTour, Objective, Tours};

#[derive(clap::Args)]
pub struct Args {
    /// A tour in any notation, a certificate folder, or - for standard input
    file: PathBuf,
    /// What to make less [default: the certificate's, or a cost in the rules, or else turns]
    #[arg(long)]
    objective: Option<Counted>,
    /// Make it greater instead
    #[arg(long)]
    most: bool,
    /// The board: a size such as 8 or 6x8, or a mask file [default: inferred]
    #[arg(long)]
    board: Option<String>,
    /// The file's notation [default: inferred]
    #[arg(long, value_name = "NOTATION")]
    from: Option<Form>,
    #[command(flatten)]
    to: ToFlag,
    #[command(flatten)]
    flags: TourFlags,
    #[command(flatten)]
    search: SearchFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Counted {
    Turns,
    Crossings,
    Cost,
}

pub fn run(mut args: Args, call: &Call) -> Result<Exit> {
    let budget = call.budget;
    let flags = &mut args.flags;
    let hints = Hints {
        board: args.board.as_deref().map(|it| read_board(it, budget)).transpose()?,
        leaper: Some(flags.leaper).filter(|&leaper| leaper != Leaper::KNIGHT),
        from: args.from,
        expect: flags.open.then_some(Shape::Open),
        is_part: false,
    };
    let Start { cover, shape, saved } = Start::read(&args.file, &hints, budget)?;
    let shape = saved.as_ref().map_or(shape, |(_, best)| best.tours.shape);
    flags.leaper = cover.leaper();
    if !flags.open && !flags.two_factor {
        (flags.open, flags.two_factor) = (shape == Shape::Open, shape == Shape::TwoFactor);
    }
    let (tours, costs) = flags.tours_and_costs(cover.board().clone(), budget)?;
    let mut best = BestTour { tours, cost: (!costs.is_empty()).then_some(costs), most: args.most };
    let mut objective = match args.objective {
        Some(Counted::Turns) => Some(Objective::Turns),
        Some(Counted::Crossings) => Some(Objective::Crossings),
        Some(Counted::Cost) => None,
        None => best.cost.is_none().then_some(Objective::Turns),
    };
    if let Some((its_objective, its)) = saved {
        if args.objective.is_none() && best.cost.is_none() {
            objective = its_objective;
        }
        if objective == its_objective && best.cost.is_none() {
            // Naming the objective asks for its least, unless `--most` is there too.
            (best.cost, best.most) = (its.cost, best.most || its.most && args.objective.is_none());
        }
        if !best.tours.is_restricted() {
            best.tours = Tours { shape: best.tours.shape, ..its.tours };
        } else if its.tours.is_restricted() && its.tours != best.tours {
            call.output.note("note: the conditions given replace those of the certificate");
        }
    }
    let (task, options) = (task(objective, best), args.search.options(call));
    let improved = showing_progress(&options, call.output, |options| {
        improve(&cover, &task, options, call.budget)
    })?;
    let outcome = &improved.outcome;
    let lines = || {
        describe_saved(&task, outcome, &options) + &format!("started at {}\n", improved.started_at)
    };
    match args.to.starting_at(None) {
        Some(only) => only.print(outcome.cover(), &lines(), call.output)?,
        None => call.output.result(&improved, lines)?,
    }
    Ok(if outcome.stopped.is_some() { Exit::Undecided } else { Exit::Answered })
}
