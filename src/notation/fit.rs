//! How well a way of reading numbers fits some leaper. This only chooses between readings.

use crate::board::{Cell, Leaper};

/// How many steps are enough to choose by.
pub const SAMPLE: usize = 4096;

/// The item that makes up more than half, if one does; otherwise any of them (Boyer and Moore).
pub fn majority<T: PartialEq>(items: impl Iterator<Item = T>) -> Option<T> {
    let (mut leader, mut lead) = (None, 0_usize);
    for item in items {
        if lead == 0 {
            (leader, lead) = (Some(item), 1);
        } else if leader.as_ref() == Some(&item) {
            lead += 1;
        } else {
            lead -= 1;
        }
    }
    leader
}

/// Whether a leaper is taken from the moves alone. Steps along a line or a diagonal are more
/// likely a mistake than a choice of piece, so those must be asked for.
pub fn is_inferred(leaper: Leaper) -> bool {
    let [short, long] = leaper.into();
    0 < short && short < long
}

#[derive(Clone, Copy, Debug)]
pub struct Fit {
    pub leaper: Leaper,
    /// The share of the steps that are its moves.
    pub score: f64,
    /// A leaper that makes most of the steps, but is never assumed.
    pub unassumed: Option<Leaper>,
}

impl Fit {
    pub fn of(steps: impl Iterator<Item = [Cell; 2]> + Clone, given: Option<Leaper>) -> Self {
        let leaps = steps.map(|[a, b]| Leaper::new(a.x.abs_diff(b.x), a.y.abs_diff(b.y)).ok());
        let count = |leaper| leaps.clone().filter(|&leap| leap == Some(leaper)).count();
        let total = leaps.clone().count();
        let usual = majority(leaps.clone()).flatten();
        let usual = usual.filter(|&usual| total >= 3 && 2 * count(usual) > total);
        let leaper = given.or(usual.filter(|&usual| is_inferred(usual))).unwrap_or_default();
        let score = count(leaper) as f64 / total.max(1) as f64;
        Self { leaper, score, unassumed: usual.filter(|&usual| usual != leaper) }
    }

    /// The fit of the first steps of a route.
    pub fn of_route(cells: impl Iterator<Item = Cell> + Clone, given: Option<Leaper>) -> Self {
        let cells: Vec<Cell> = cells.take(SAMPLE).collect();
        Self::of(cells.windows(2).map(|pair| [pair[0], pair[1]]), given)
    }

    pub fn is_perfect(self) -> bool {
        self.score >= 1.0
    }

    pub fn note(self) -> Option<String> {
        let other = self.unassumed?;
        Some(format!("most steps are moves of the leaper {other}; if meant, say --leaper {other}"))
    }
}
