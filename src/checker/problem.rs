//! What the kernel asks of a type of problem. Witnesses, potentials and refutations need no more.

use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::Value;

use crate::checker::cover::Cover;
use crate::checker::fault::{Fault, Result};
use crate::checker::heel::Heel;
use crate::checker::json;
use crate::checker::link::Link;
use crate::checker::rules::Supposed;
use crate::checker::statement::{Finding, Statement};
use crate::checker::structure::Structure;
use crate::checker::watch::Watch;
use crate::checker::words::Words;

/// Reads the `problem` of a claim.
pub(crate) fn read_any(value: &Value, watch: &Watch) -> Result<Box<dyn Problem>> {
    Ok(match json::tag(value, "type")? {
        "cover" => Box::new(Cover::read(value, watch)?),
        "rings" => Box::new(crate::checker::rings::Rings::read(value)?),
        "heel" => Box::new(Heel::read(value, watch)?),
        "link" => Box::new(Link::read(value, watch)?),
        other => return Err(Fault::unreadable(format!("unknown type of problem `{other}`"))),
    })
}

/// A set of solutions, each with a cost that is to be made small.
pub(crate) trait Problem {
    /// Words a finding about this problem, usually through [`Statement::new`].
    fn statement(&self, finding: Finding) -> Statement;

    /// The cost of a witness's `answer`, which is rejected unless it is a solution.
    fn cost(&self, answer: &Value, watch: &Watch) -> Result<i64>;

    /// The `value` that a witness of this cost states.
    fn value(&self, cost: i64) -> i64 {
        cost
    }

    /// The atoms, sites and counts that hold of every solution, and the rules that go with them.
    fn structure(&self, watch: &Watch) -> Result<(Structure, Box<dyn OwnRules + '_>)>;
}

/// The clause rules that are true of one type of problem only. One value serves one refutation.
pub(crate) trait OwnRules: Sync {
    /// Succeeds only if `rule`, with all of `arguments`, shows that no rival is as `supposed`.
    fn justify(&self, rule: &str, arguments: &mut Words, supposed: &Supposed) -> Result<()>;
}

/// A problem that is read once, to recount many answers.
pub(crate) struct Recounter(Box<dyn Problem>);

pub(crate) fn read(value: &Value, stop: &AtomicBool) -> Result<Recounter> {
    read_any(value, &Watch::new(&|| stop.load(Ordering::Relaxed))).map(Recounter)
}

impl Recounter {
    pub(crate) fn cost(&self, answer: &Value, stop: &AtomicBool) -> Result<i64> {
        self.0.cost(answer, &Watch::new(&|| stop.load(Ordering::Relaxed)))
    }
}
