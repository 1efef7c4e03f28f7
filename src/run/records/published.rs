//! Figures from the literature, shown beside ours and never used to compute anything.
//!
//! The sources are Besa, Johnson, Mamano, Osegueda and Williams, "Taming the Knight's Tour"
//! (arXiv:1904.02824), and Nil Mamano's 2026 repository nmamano/MinCrossingsKnightsTour.

use anyhow::{Context, Result};

/// A step in the history of the upper bounds. Its families are in `proofs/families/<name>/`.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub name: &'static str,
    /// Another name for it, after the figure that it is known by.
    pub alias: &'static str,
    pub title: &'static str,
    pub published: Option<&'static str>,
}

impl Step {
    pub fn named(name: &str) -> Result<Self> {
        let name = name.to_lowercase().replace(' ', "");
        STEPS.into_iter().find(|step| step.name == name || step.alias == name).with_context(|| {
            let known = STEPS.map(|step| format!("{} ({})", step.name, step.alias));
            format!("there is no construction {name:?}; the names are {}", known.join(", "))
        })
    }
}

const fn step(
    name: &'static str,
    alias: &'static str,
    title: &'static str,
    published: Option<&'static str>,
) -> Step {
    Step { name, alias, title, published }
}

pub const STEPS: [Step; 9] = [
    step("formation", "9.5n", "The heel of the 2 x 2 formation", Some("9.5n + O(1)")),
    step("boxed", "9.25n", "The best heel in the formation's box", Some("9.25n + O(1)")),
    step("lanes", "8.5n", "The best heel that keeps lanes of four lines", Some("8.5n + O(1)")),
    step("free", "8n-14", "A free heel, with plain sides", Some("8n - 14, n >= 48")),
    step(
        "one-direction",
        "8n-17",
        "Any sides, one interior direction",
        Some("8n - 17 or 8n - 16 for n = 2 or 6 (mod 8)"),
    ),
    step("two-directions", "8n-18", "Any sides, two interior directions", None),
    step("crossings", "9n", "The lanes heel with the fewest crossings", Some("9n + O(1)")),
    step("pinwheel", "6.4n", "Three straight fields between four walls", None),
    step("folds", "19n/3", "Straight fields that meet at folds", Some("(19/3)n + 142, n >= 96")),
];

/// Lower bounds of 8n - C turns, as (least n, C).
pub const ALL_SIZES: [(i64, i64); 3] = [(8, 64), (8, 28), (20, 24)];

/// Lower bounds on crossings, by their slope.
pub const CROSSING_BOUNDS: [(i64, &str); 2] = [(4, "4n - 2"), (5, "5n - 597, n >= 32")];

/// The least turns of a closed tour of the n x n board, as far as published: (lower, upper).
pub fn turns(n: i64) -> (Option<i64>, Option<i64>) {
    let general = ALL_SIZES.iter().filter(|(from, _)| n >= *from).map(|(_, saved)| *saved).min();
    // Each figure is the C of 8n - C.
    let (lower, upper) = match (n, n % 8) {
        (8, _) => (Some(19), Some(19)),
        (10, _) => (Some(18), Some(18)),
        (12, _) => (Some(20), Some(16)),
        (14 | 16, _) => (Some(20), Some(20)),
        (18, _) => (Some(21), Some(21)),
        (20, _) => (Some(21), Some(19)),
        (24, _) => (general, Some(19)),
        (28 | 34 | 38 | 48 | 54, _) => (general, Some(18)),
        (64, _) => (general, Some(15)),
        (44, _) | (48.., 2) => (general, Some(17)),
        (48.., 6) => (general, Some(16)),
        (48.., _) => (general, Some(14)),
        _ => (general, None),
    };
    (lower.map(|saved| 8 * n - saved), upper.map(|saved| 8 * n - saved))
}

/// The least crossings of a closed tour of the n x n board, as far as published: (lower, upper).
/// Knuth settles 8 x 8, in The Art of Computer Programming, Pre-Fascicle 8A. No table of larger boards
/// is published, so those here are the best tours in Mamano's repository.
pub fn crossings(n: i64) -> (Option<i64>, Option<i64>) {
    if n == 8 {
        return (Some(69), Some(69));
    }
    let single = [(24, 220), (32, 277), (48, 437), (64, 578), (72, 539), (96, 707), (120, 872)];
    let single = single.into_iter().find(|&(size, _)| size == n).map(|(_, crossings)| crossings);
    let by_folds = (n >= 96).then_some(19 * n / 3 + 142);
    // The second is stated from n = 32, and is the better only from n = 596.
    (Some((4 * n - 2).max(5 * n - 597)), single.into_iter().chain(by_folds).min())
}
