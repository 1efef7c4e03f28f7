//! The weights of one corner and one side, as `docs/formats/all-sizes.md` has them.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::board::Cell;

/// Each entry is a move's two ends and its weight at the first; the second has the opposite.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CornerPotential {
    pub scale: i64,
    pub size: i32,
    /// The ends are given by their depths.
    pub side: Vec<(i32, i32, i64)>,
    pub corner: Vec<(Cell, Cell, i64)>,
}

/// Every large 2-factor has at least 8n - `constant` turns, if the checker agrees.
#[derive(Clone, Debug, Deserialize)]
pub struct Bound {
    pub constant: u32,
    pub potential: CornerPotential,
}

impl Bound {
    pub const KIND: &str = "all-sizes";

    pub fn claim(&self) -> Value {
        json!({"kind": Self::KIND, "constant": self.constant, "potential": self.potential})
    }
}

impl CornerPotential {
    pub fn side_weight(&self, from: i32, to: i32) -> i64 {
        look_up(&self.side, &from, &to)
    }

    pub fn corner_weight(&self, from: Cell, to: Cell) -> i64 {
        look_up(&self.corner, &from, &to)
    }
}

fn look_up<End: PartialEq>(entries: &[(End, End, i64)], from: &End, to: &End) -> i64 {
    let weight = |(first, second, weight): &(End, End, i64)| match (first, second) {
        ends if ends == (from, to) => Some(*weight),
        ends if ends == (to, from) => Some(-weight),
        _ => None,
    };
    entries.iter().find_map(weight).unwrap_or(0)
}
