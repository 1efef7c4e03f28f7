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

pub use crate::checker::dispatch::{Recounter, verify_claim_until};
pub use crate::checker::fault::Fault;
pub(crate) use crate::checker::problems::cover;
pub use crate::checker::problems::cover::recount::recount;
pub use crate::checker::report::{Report, check, check_until};
pub use crate::checker::theorems::tiles::one_board::cheapest_rival;
pub(crate) use crate::checker::theorems::{family, greedy};
pub use crate::checker::wording::{Statement, combine};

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
