//! `destrier solve`: each kind of problem turns its arguments into a task.

mod construction;
mod cover;
mod flags;
mod link;
mod rings;
mod tour;

use anyhow::Result;

pub use cover::{AngleFlag, BestFlags};
pub use flags::{SearchFlags, showing_progress};
pub use tour::ToFlag;

use super::Call;
use super::Exit;
use super::paths::OutputFile;
use crate::run::instance::{Instance, Task, describe_saved};
use crate::topics::bounds::{WantedBound, WantedFormula};
use crate::topics::folds::{DEFAULT_ROUNDS, FoldedTour};
use crate::topics::tiles::WantedCrossingBound;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    subject: Subject,
    #[command(flatten)]
    search: SearchFlags,
    /// Write the problem as an instance file, and solve nothing
    #[arg(long, global = true, value_name = "FILE", help_heading = "Search")]
    save_instance: Option<OutputFile>,
}

#[derive(clap::Subcommand)]
enum Subject {
    /// Find a tour with the fewest turns, and prove that none has fewer
    #[command(after_help = "Example:\n  destrier solve turns 12 -o out/12")]
    Turns(cover::Args),
    /// Find a tour with the fewest crossings, and prove that none has fewer
    #[command(after_help = "Example:\n  destrier solve crossings 5x6 -o out/crossings")]
    Crossings(cover::Args),
    /// Find a tour with the least cost of your own, and prove that none has less
    #[command(after_help = "Example:\n  destrier solve cost 6 --angles 37=1,53=1")]
    Cost(cover::CostArgs),
    /// Find any tour of a board or mask, or prove that there is none
    #[command(after_help = "Example:\n  destrier solve tour 9 --open --start e5 --to grid")]
    Tour(tour::Args),
    /// Join separate circuits into one tour, or audit a claimed way to join them
    #[command(after_help = "Example:\n  destrier pseudotours 8 --name aladdin --to algebraic \
                            | destrier solve link - --all")]
    Link(link::Args),
    /// Prove a lower bound of 8n - C turns for every large n x n board, with HiGHS
    #[command(after_help = "Example:\n  destrier solve bound --constant 24 -o out/8n-24")]
    Bound(construction::BoundArgs),
    /// Prove that the best known tours and 2-factors have the fewest turns, for every even n >= 54
    #[command(after_help = "Example:\n  destrier solve formula -o out/formula")]
    Formula {
        /// Only the 2-factors, which take a second and not a minute
        #[arg(long)]
        two_factor: bool,
    },
    /// Prove a lower bound of 4n - C or 5n - C crossings for every large n x n board
    #[command(after_help = "Example:\n  destrier solve crossing-bound -o out/5n")]
    CrossingBound {
        /// The bound is S × n - C, with the least C that its argument gives
        #[arg(long, value_name = "S", default_value_t = WantedCrossingBound::DEFAULT_SLOPE)]
        #[arg(value_parser = clap::value_parser!(u32).range(4..=5))]
        slope: u32,
    },
    /// Find the So-Soo-Yoo turn that lands on the most rings, and prove that none has more
    #[command(
        after_help = "Example:\n  destrier solve rings --start 6 --moves 4 --rings 7,12,24,199"
    )]
    Rings(rings::Args),
    /// Find the best repeating pattern (a heel) for a side of the board, and prove it best
    #[command(after_help = "Example:\n  destrier solve heel --rule lanes -o out/heel")]
    Heel(construction::HeelArgs),
    /// Finish given sides, or a heel, to a tour with the fewest turns in the corners
    #[command(after_help = "Example:\n  destrier solve corners 48 -o out/corners")]
    Corners(construction::CornersArgs),
    /// Find a tour with rows and columns that can be repeated, and prove it a tour at every size
    #[command(after_help = "Example:\n  destrier solve family 20 --period 8 -o out/family")]
    Family(construction::FamilyArgs),
    /// Find a tour of folded fields with few crossings, and prove that it grows to every size
    #[command(after_help = "Example:\n  destrier solve folds 72 -o out/folds")]
    Folds(construction::FoldArgs),
    /// Find a tour of one square board with few crossings, by a search that repeats exactly
    #[command(after_help = "Example:\n  destrier solve folded-tour 24 --rounds 20 -o out/24")]
    FoldedTour {
        #[command(flatten)]
        board: construction::SquareBoard,
        /// How long to search; a round takes about a tenth of a second
        #[arg(long, value_name = "K", default_value_t = DEFAULT_ROUNDS)]
        rounds: u32,
    },
}

pub fn run(args: Args, call: &Call) -> Result<Exit> {
    let output = call.output;
    let tour_only = match &args.subject {
        Subject::Turns(cover) | Subject::Crossings(cover) => cover.to.starting_at(None),
        Subject::Cost(cost) => cost.cover.to.starting_at(None),
        Subject::Tour(tour) => tour.tour_only(),
        Subject::Link(link) => link.tour_only(),
        _ => None,
    };
    let task = match args.subject {
        Subject::Turns(cover) => Task::Turns(cover.best_tour(call.budget)?),
        Subject::Crossings(cover) => Task::Crossings(cover.best_tour(call.budget)?),
        Subject::Cost(cost) => Task::Cost(cost.best_tour(call.budget)?),
        Subject::Tour(tour) => Task::Tour(tour.request(call.budget)?),
        Subject::Link(link) => match &link.audit {
            Some(claim) => return link.judge(claim, &args.search.options(call), call),
            None => Task::Link(link.linking(call)?),
        },
        Subject::Bound(args) => {
            Task::Bound(WantedBound { constant: args.constant, field_depth: args.field_depth })
        }
        Subject::Formula { two_factor } => Task::Formula(WantedFormula { two_factor }),
        Subject::CrossingBound { slope } => Task::CrossingBound(WantedCrossingBound { slope }),
        Subject::Rings(args) => Task::Rings(args.hunt()?),
        Subject::Heel(args) => Task::Heel(args.heels()?),
        Subject::Corners(args) => Task::Corners(args.corners(call.budget)?),
        Subject::Family(args) => Task::Family(args.families(call.budget)?),
        Subject::FoldedTour { board, rounds } => {
            let seed = Some(args.search.options(call).seed);
            Task::FoldedTour(FoldedTour { size: board.size(), rounds, seed }.validated()?)
        }
        Subject::Folds(folds) => {
            Task::Folds(folds.folds(args.search.options(call).seed, call.budget)?)
        }
    };
    let instance = Instance::new(task);
    if let Some(path) = &args.save_instance {
        crate::engine::files::write_json(path, &instance)?;
        return Ok(Exit::Answered);
    }
    let options = args.search.options(call);
    let outcome =
        showing_progress(&options, output, |options| instance.solve_within(options, call.budget))?;
    let lines = || describe_saved(&instance.task, &outcome, &options);
    match tour_only {
        Some(only) => only.print(outcome.cover(), &lines(), output)?,
        None => output.result(&outcome, lines)?,
    }
    Ok(if outcome.is_decided { Exit::Answered } else { Exit::Undecided })
}
