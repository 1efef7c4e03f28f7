//! The independent checker: it reads certificates and words what they prove.
//!
//! Nothing here is shared with the code that builds models or writes certificates, so that one
//! mistake cannot be made on both sides. Each part uses only those before it in this list: `quote`,
//! `fault`, `watch`, `geometry`, `kernel`, `syntax`, `wording`, `problems`, `claims`, `theorems`,
//! `audit`, `dispatch`, `report`. `docs/trust.md` gives an order in which to read the files.

pub(crate) mod audit;
mod claims;
mod dispatch;
mod fault;
mod geometry;
mod kernel;
mod problems;
mod quote;
mod report;
mod syntax;
mod theorems;
mod watch;
mod wording;

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::Value;

pub use crate::checker::dispatch::verify_claim_until;
pub use crate::checker::fault::Fault;
#[allow(unused_imports, reason = "for callers with a budget")]
pub use crate::checker::report::{Report, check, check_until};
#[allow(unused_imports, reason = "for callers with a budget")]
pub use crate::checker::watch::Stop;
pub use crate::checker::wording::{Statement, combine};

/// As [`verify_claim_until`], with a flag.
pub fn verify_claim(
    claim: &Value,
    folder: Option<&Path>,
    stop: &AtomicBool,
) -> Result<Statement, Fault> {
    verify_claim_until(claim, folder, &|| stop.load(Ordering::Relaxed))
}

pub(crate) mod cover {
    pub(crate) use crate::checker::problems::cover::Objective;
}

pub(crate) mod family {
    pub(crate) use crate::checker::theorems::family::{
        Examination as Verdict, Theorem, examine_until, for_every_even_size,
    };
}

pub(crate) mod greedy {
    pub(crate) use crate::checker::theorems::greedy::{Numbering, Walker, audit_until};
}

pub(crate) mod problem {
    use std::sync::atomic::{AtomicBool, Ordering};

    use serde_json::Value;

    use crate::checker::dispatch::read_problem;
    use crate::checker::fault::Result;
    use crate::checker::problems::Problem;
    use crate::checker::watch::Watch;

    /// A problem that is read once, to recount many answers.
    pub(crate) struct Recounter(Box<dyn Problem>);

    pub(crate) fn read(value: &Value, stop: &AtomicBool) -> Result<Recounter> {
        read_problem(value, &Watch::new(&|| stop.load(Ordering::Relaxed))).map(Recounter)
    }

    impl Recounter {
        pub(crate) fn cost(&self, answer: &Value, stop: &AtomicBool) -> Result<i64> {
            self.0.cost(answer, &Watch::new(&|| stop.load(Ordering::Relaxed)))
        }
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;
    use std::sync::atomic::{AtomicUsize, Ordering};

    use crate::checker::check_until;

    /// Stops each check at its first question, its second, and so on up to its last.
    #[test]
    fn a_stopped_check_is_neither_verified_nor_rejected() {
        for sample in ["certificate-v1", "all-sizes-by-field", "families", "link-v1", "walks"] {
            let paths = [Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(sample)];
            let asked = AtomicUsize::new(0);
            let run = |last| check_until(&paths, &|| asked.fetch_add(1, Ordering::Relaxed) >= last);
            assert!(run(usize::MAX).verified);
            let questions = asked.swap(0, Ordering::Relaxed);
            for last in (0..questions).step_by(1 + questions / 20) {
                assert_eq!(run(last).exit_code(), 3, "{sample}, stopped at question {last}");
                asked.store(0, Ordering::Relaxed);
            }
        }
    }
}
