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
pub(crate) mod witness;
pub(crate) mod words;

use std::path::Path;
use std::sync::atomic::AtomicBool;

use serde_json::Value;

pub use crate::checker::fault::Fault;
pub use crate::checker::report::{Report, check};
pub use crate::checker::statement::{Statement, combine};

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
    fault::poll(stop)?;
    match json::tag(claim, "kind")? {
        "witness" => witness::verify(claim, stop),
        "separator" => cover::obstacles::verify_separator(claim, stop),
        "degree-count" => cover::obstacles::verify_degree_count(claim, stop),
        "potential" => potential::verify(claim, stop),
        "all-sizes" => bound::verify(claim),
        "all-sizes-by-field" => bound::cases::verify(claim),
        "refutation" => refutation::verify(claim, folder, stop),
        "greedy-walk" => greedy::verify(claim, stop),
        "family" => family::verify(claim, stop),
        other => Err(Fault::unreadable(format!("unknown kind of claim `{other}`"))),
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::time::Duration;

    use serde_json::json;

    use crate::checker::certificate::{verify, with_file};
    use crate::checker::{json, lrat, verify_claim};

    #[test]
    fn a_long_check_gives_up_when_told_to() {
        let claim = json!({
            "kind": "potential", "bound": 0, "potential": {"scale": 1, "weights": {}},
            "problem": {"type": "cover", "board": {"width": 300, "height": 300},
                        "leaper": [1, 2], "shape": "closed", "objective": "crossings"}
        });
        let stop = AtomicBool::new(false);
        std::thread::scope(|scope| {
            let check = scope.spawn(|| verify_claim(&claim, None, &stop));
            std::thread::sleep(Duration::from_millis(20));
            stop.store(true, Ordering::Relaxed);
            assert!(check.join().unwrap().unwrap_err().is_interrupted());
        });
    }

    #[test]
    fn a_proof_can_be_halted_and_needs_a_folder() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/certificate-v1");
        let none = lrat::Clauses::default();
        let halted = with_file(Some(folder.as_ref()), "finish.lrat", |file| {
            lrat::check(file, [&none, &none], 0, &[], &|| true)
        });
        assert!(halted.unwrap_err().is_interrupted());
        let text = std::fs::read_to_string(format!("{folder}/certificate.json")).unwrap();
        let unplaced = verify(&json::parse(&text).unwrap(), None, &AtomicBool::new(false));
        assert!(unplaced.unwrap_err().to_string().contains("no folder"));
    }
}
