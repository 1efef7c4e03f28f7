//! An outcome in words, as the command line and the library both show it.

use std::fmt::Write;

use super::{Outcome, Task};
use crate::engine::budget::Limit;
use crate::engine::{Options, Status};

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
