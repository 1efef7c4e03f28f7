//! What a cell of the frontier still needs, once some of its moves are decided.
//!
//! Two pasts that leave a cell with the same choices, at the same weights, are one **need**. So a
//! plain count remembers only how many moves a cell has, and a count by turns also remembers which
//! move would make it straight. Weight that every remaining choice has is charged at once.

/// Weights that are due, each with the place of its sum. None is negative.
pub type Charges = Vec<(usize, i64)>;

/// A need is numbered within these bits: there is one for no move, one for each code, and one for
/// two moves.
pub const NEED_BITS: u32 = 4;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Need {
    /// How many moves the cell has so far.
    pub moves: u32,
    /// The bits that it may still gain, each with what that adds to the cell's sums.
    pub choices: Vec<(u8, Vec<i64>)>,
}

/// What deciding one move does to a need.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Effect {
    pub need: u8,
    /// Whether the cell was the loose end of a path.
    pub was_loose: bool,
    pub charges: Charges,
}

/// The needs that one cell can have at some point of the sweep. Once any of its moves is decided,
/// need 0 is that of having both.
#[derive(Default)]
pub struct Needs {
    /// The sums in which this cell has weights.
    pub sums: Vec<usize>,
    pub all: Vec<Need>,
}

impl Need {
    /// Takes out the weights that all the choices share, and returns them.
    fn settle(&mut self, sums: usize) -> Vec<i64> {
        let least =
            |sum| self.choices.iter().map(|(_, weights): &(_, Vec<i64>)| weights[sum]).min();
        let shared: Vec<i64> = (0..sums).map(|sum| least(sum).unwrap_or(0)).collect();
        for (_, weights) in &mut self.choices {
            weights.iter_mut().zip(&shared).for_each(|(weight, shared)| *weight -= shared);
        }
        self.choices.sort_unstable();
        shared
    }
}

impl Needs {
    /// A cell with nothing decided. The least that it adds to each of the sums goes into `totals`.
    pub fn new(ways: &[u8], weight: impl Fn(usize, u8) -> i64, totals: &mut [i64]) -> Self {
        let has_weights = |&sum: &usize| ways.iter().any(|&bits| weight(sum, bits) != 0);
        let sums: Vec<usize> = (0..totals.len()).filter(has_weights).collect();
        let weighted = |&bits: &u8| (bits, sums.iter().map(|&sum| weight(sum, bits)).collect());
        let mut need = Need { moves: 0, choices: ways.iter().map(weighted).collect() };
        for (&sum, least) in sums.iter().zip(need.settle(sums.len())) {
            totals[sum] += least;
        }
        Self { sums, all: vec![need] }
    }

    pub fn charges(&self, weights: &[i64]) -> Charges {
        self.sums.iter().copied().zip(weights.iter().copied()).filter(|it| it.1 != 0).collect()
    }

    /// Decides the move with this code. Returns, for each need before, the effect of leaving the
    /// move out and of using it, where that is possible.
    pub fn decide(&mut self, code: u8) -> Vec<[Option<Effect>; 2]> {
        let before = std::mem::replace(&mut self.all, vec![Need::default()]);
        before.iter().map(|need| [0, 1].map(|used| self.follow(need, code, used))).collect()
    }

    fn follow(&mut self, before: &Need, code: u8, used: u8) -> Option<Effect> {
        let agreeing = before.choices.iter().filter(|(bits, _)| bits >> code & 1 == used);
        let choices = agreeing.map(|(bits, weights)| (bits & !(1 << code), weights.clone()));
        let mut need = Need { moves: before.moves + u32::from(used), choices: choices.collect() };
        if need.choices.is_empty() {
            return None;
        }
        let charges = self.charges(&need.settle(self.sums.len()));
        let known =
            if need.moves == 2 { Some(0) } else { self.all.iter().position(|it| *it == need) };
        let number = known.unwrap_or(self.all.len());
        self.all.resize_with(self.all.len().max(number + 1), Need::default);
        self.all[number] = need;
        Some(Effect { need: number as u8, was_loose: before.moves == 1, charges })
    }
}
