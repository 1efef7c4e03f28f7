//! `destrier solve`: each kind of problem turns its arguments into a task.

mod construction;
mod cover;
mod flags;
mod link;
mod rings;
mod tour;

use std::fmt::Write;

use anyhow::Result;

pub use cover::{AngleFlag, BestFlags};
pub use flags::{SearchFlags, showing_progress};
pub use tour::ToFlag;

use super::Call;
use super::Exit;
use super::paths::OutputFile;
use crate::engine::budget::Limit;

use crate::engine::{Options, Status};
use crate::run::instance::Outcome;
use crate::run::instance::{Instance, Task};
use crate::topics::bounds::WantedBound;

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
    /// Join the circuits of a pseudotour into one tour, or audit a claimed linking
    #[command(after_help = "Example:\n  destrier pseudotours 8 --name aladdin --to algebraic \
                            | destrier solve link - --all")]
    Link(link::Args),
    /// Prove a lower bound of 8n - C turns for every large n x n board, with HiGHS
    #[command(after_help = "Example:\n  destrier solve bound --constant 24 -o out/8n-24")]
    Bound(construction::BoundArgs),
    /// Find the So-Soo-Yoo turn that lands on the most rings, and prove that none has more
    #[command(
        after_help = "Example:\n  destrier solve rings --start 6 --moves 4 --rings 7,12,24,199"
    )]
    Rings(rings::Args),
    /// Find the best repeating pattern for an edge of the board, and prove it best
    #[command(after_help = "Example:\n  destrier solve heel --rule lanes -o out/heel")]
    Heel(construction::HeelArgs),
    /// Finish given sides, or a heel, to a tour with the fewest turns in the corners
    #[command(after_help = "Example:\n  destrier solve corners --size 48 -o out/corners")]
    Corners(construction::CornersArgs),
    /// Find a tour whose band can be repeated, and prove that it gives a tour at every size
    #[command(after_help = "Example:\n  destrier solve family --size 20 --period 8 -o out/family")]
    Family(construction::FamilyArgs),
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
        Subject::Rings(args) => Task::Rings(args.hunt()?),
        Subject::Heel(args) => Task::Heel(args.heels()?),
        Subject::Corners(args) => Task::Corners(args.corners(call.budget)?),
        Subject::Family(args) => Task::Family(args.families(call.budget)?),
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

/// One line, such as "optimal, 77 turns, verified".
pub fn headline(task: &Task, outcome: &Outcome) -> String {
    let mut parts = vec![outcome.status.to_string()];
    if outcome.restricted {
        parts[0] += " (restricted)";
    }
    parts.extend(outcome.value.map(|value| match task {
        Task::Cost(_) => format!("cost {value}"),
        _ => format!("{value} {}", task.unit()),
    }));
    parts.extend(
        outcome.bound.filter(|_| outcome.status != Status::Optimal).map(|b| format!("bound {b}")),
    );
    match (outcome.certified, outcome.status) {
        (true, _) => parts.push("verified".into()),
        (false, Status::Unknown | Status::Computed) => {}
        (false, Status::Feasible) if outcome.bound.is_none() => {
            parts.push("solution checked".into());
        }
        (false, Status::Feasible | Status::Optimal) => {
            parts.push("solution checked, bound not certified: it is the solver's word".into());
        }
        (false, _) => parts.push("not certified: it rests on the solver's word".into()),
    }
    if !outcome.is_decided && outcome.reason.is_none() {
        parts.push("stopped before the end".into());
        // These two can come unasked, so they are named.
        parts.extend(match outcome.stopped {
            Some(Limit::Memory) => Some("at the memory limit".into()),
            Some(Limit::Disk) => Some("at the disk limit or a full disk".into()),
            _ => None,
        });
    }
    parts.join(", ")
}

/// As [`describe`], with the folder of the certificate if one was saved.
pub fn describe_saved(task: &Task, outcome: &Outcome, options: &Options) -> String {
    let mut lines = describe(task, outcome);
    if let Some(folder) = options.output.as_ref().filter(|folder| folder.exists()) {
        let _ = writeln!(lines, "certificate: {}", folder.display());
    }
    lines
}

pub fn describe(task: &Task, outcome: &Outcome) -> String {
    let mut lines = headline(task, outcome) + "\n";
    for statement in &outcome.statements {
        let _ = writeln!(lines, "{}", statement.text);
    }
    if let Some(reason) = &outcome.reason {
        let _ = writeln!(lines, "reason: {reason}");
    }
    lines + &outcome.details.own.to_string()
}
