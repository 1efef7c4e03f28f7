//! The independent checker: it reads certificates and words what they prove.
//!
//! Nothing here is shared with the code that builds models or writes certificates, so that one
//! mistake cannot be made on both sides. `docs/trust.md` says which files each claim rests on.
//!
//! A new kind of claim is one line in [`verify_claim`]; a new type of problem is one line in
//! [`problem::read`].

pub(crate) mod audit;
pub(crate) mod bound;
pub(crate) mod certificate;
pub(crate) mod cover;
pub(crate) mod crossings;
pub(crate) mod declarations;
pub(crate) mod family;
pub(crate) mod fault;
pub(crate) mod formula;
pub(crate) mod geometry;
pub(crate) mod greedy;
pub(crate) mod grid;
pub(crate) mod heel;
pub(crate) mod json;
pub(crate) mod link;
pub(crate) mod lrat;
pub(crate) mod potential;
pub(crate) mod problem;
pub(crate) mod refutation;
pub(crate) mod report;
pub(crate) mod rings;
pub(crate) mod rules;
pub(crate) mod statement;
pub(crate) mod structure;
pub(crate) mod watch;
pub(crate) mod witness;
pub(crate) mod words;

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::Value;

pub use crate::checker::fault::Fault;
#[allow(unused_imports, reason = "for callers with a budget")]
pub use crate::checker::report::{Report, check, check_until};
pub use crate::checker::statement::{Statement, combine};
pub use crate::checker::watch::Stop;
use crate::checker::watch::Watch;

/// Verifies one claim of a certificate, whose files are in `folder`.
///
/// # Errors
///
/// If the claim cannot be read or is not proved, or soon after `stop` is set.
pub fn verify_claim(
    claim: &Value,
    folder: Option<&Path>,
    stop: &AtomicBool,
) -> Result<Statement, Fault> {
    verify_claim_until(claim, folder, &|| stop.load(Ordering::Relaxed))
}

/// As [`verify_claim`], but gives up soon after `stop` returns true.
pub fn verify_claim_until(
    claim: &Value,
    folder: Option<&Path>,
    stop: Stop,
) -> Result<Statement, Fault> {
    let watch = &Watch::new(stop);
    watch.ask()?;
    match json::tag(claim, "kind")? {
        "witness" => witness::verify(claim, watch),
        "separator" => cover::obstacles::verify_separator(claim, watch),
        "degree-count" => cover::obstacles::verify_degree_count(claim, watch),
        "potential" => potential::verify(claim, watch),
        "all-sizes" => bound::verify(claim),
        "all-sizes-by-field" => bound::cases::verify(claim, watch),
        "refutation" => refutation::verify(claim, folder, watch),
        "greedy-walk" => greedy::verify(claim, watch),
        "family" => family::verify(claim, watch),
        other => Err(Fault::unreadable(format!("unknown kind of claim `{other}`"))),
    }
}
