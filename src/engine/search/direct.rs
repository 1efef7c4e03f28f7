//! Answers that need no solver model, and so are not held to its limit on size.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use anyhow::Result;
use serde_json::Value;

use super::ledger::{Best, INFINITE, Ledger};
use super::{Limits, Options, Outcome, Progress, Status, supervise};
use crate::board::{Cell, Cover, squares};
use crate::engine::halt::Halt;

/// The largest tour that an outcome spells out. Any other is in its certificate.
const MAX_SHOWN_CELLS: usize = 1024;

/// Has the checker verify the claim that `find` makes about a problem, and saves it, unless the
/// output folder settles the problem already. The status is never `Optimal`.
pub fn attempt(
    problem: Value,
    options: &Options,
    stage: &str,
    find: impl FnOnce(&Value, &Halt) -> Option<Value> + Send + 'static,
) -> Result<Outcome> {
    (options.progress)(&Progress { stage: stage.into(), best: None, bound: None });
    let limits = Limits::starting_now(options);
    let is_decision = problem["objective"] == "none";
    let ledger = Arc::new(Ledger::open(problem, false, options.output.as_deref())?);
    let (shared, stop, halt) = (Arc::clone(&ledger), Arc::clone(&limits.stop), limits.halt());
    let ended = supervise(&limits, move || -> Result<()> {
        shared.adopt_saved(&stop);
        let is_settled = is_decision && status(&shared.best()) != Status::Unknown;
        if !is_settled
            && !halt()
            && let Some(claim) = find(shared.problem(), &halt)
        {
            shared.offer(&claim, &AtomicBool::new(false))?;
        }
        Ok(())
    });
    let best = ledger.close();
    ended.transpose()?;
    let status = status(&best);
    let Best { witness, bound } = best;
    let proof = if status == Status::Infeasible { bound.as_ref() } else { witness.as_ref() };
    let statements: Vec<_> = proof.iter().map(|entry| entry.statement.clone()).collect();
    Ok(Outcome {
        value: witness.as_ref().filter(|_| !is_decision).map(|entry| entry.number),
        certified: proof.is_some(),
        restricted: statements.iter().any(|statement| statement.restricted),
        statements,
        is_decided: status == Status::Infeasible || status == Status::Feasible && is_decision,
        least_cost: if status == Status::Infeasible { INFINITE } else { 0 },
        extra: bound
            .iter()
            .filter_map(|entry| Some(("reason".into(), reason(&entry.claim)?.into())))
            .collect(),
        witness: witness.map(|entry| entry.claim),
        ..Outcome::new(status)
    })
}

fn status(best: &Best) -> Status {
    match best {
        Best { witness: Some(_), .. } => Status::Feasible,
        Best { bound: Some(entry), .. } if entry.number == INFINITE => Status::Infeasible,
        _ => Status::Unknown,
    }
}

/// Why there is no tour, if an accepted claim rests on a set of cells.
fn reason(claim: &Value) -> Option<String> {
    const MOST_NAMED: usize = 24;
    let cells = claim["cells"].as_array()?;
    let named = cells.iter().take(MOST_NAMED).map(|cell| serde_json::from_value(cell.clone()).ok());
    let named: Vec<Cell> = named.collect::<Option<_>>()?;
    let mut set = squares(&named);
    if cells.len() > MOST_NAMED {
        set = format!("{set} and {} more", cells.len() - MOST_NAMED);
    }
    Some(match (claim["kind"].as_str()?, cells.len()) {
        ("separator", 0) => "the moves do not connect the board".into(),
        ("separator", count) => {
            format!(
                "without {count} of its squares, the board falls into more pieces than such a tour can join: {set}"
            )
        }
        _ => format!("too few moves can reach {set}"),
    })
}

/// Adds the key `tour`, from `first` if that is given, unless the tour is very long.
pub fn spell_out(outcome: &mut Outcome, tour: &Cover, first: Option<Cell>) {
    if tour.board().cell_count() <= MAX_SHOWN_CELLS {
        let cells =
            first.map_or_else(|| tour.circuits().concat(), |cell| tour.walk(cell).collect());
        outcome.extra.insert("tour".into(), squares(&cells).into());
    }
}

/// The options for a later step of a search that began at `started`.
pub fn continuing(options: &Options, started: Instant) -> Options {
    let time_limit = options.time_limit.map(|limit| limit.saturating_sub(started.elapsed()));
    Options { time_limit, ..options.clone() }
}
