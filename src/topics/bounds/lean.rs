//! Potentials as Lean definitions, in the layout that `proofs/lean/Knight/Potential.lean` reads.

use super::Bound;
use crate::board::{Cell, Leaper};

const HEADER: &str = "\
import Knight.Potential

/-! Written by `destrier export-lean`. The proofs trust none of these numbers. -/

namespace Knight
";

/// A module that defines `weightsC` for each bound 8n - C.
pub fn lean_module(bounds: &[Bound]) -> String {
    let definitions: String = bounds.iter().map(definition).collect();
    format!("{HEADER}{definitions}\nend Knight\n")
}

fn definition(Bound { constant, potential }: &Bound) -> String {
    let (scale, size) = (potential.scale, potential.size);
    let deeper = |depth: i32| [1, 2].map(|step| potential.side_weight(depth, depth + step));
    let depths: Vec<_> = (0..size).map(deeper).collect();
    let rightwards = |cell: Cell| {
        let ends = [0, 1, 2, 3].map(|code| cell.shifted(Leaper::KNIGHT.step(code)));
        ends.map(|end| potential.corner_weight(cell, end))
    };
    let column = |x: i32| {
        format!("{:?}", (0..size).map(|y| rightwards(Cell::new(x, y))).collect::<Vec<_>>())
    };
    let corner = (0..size).map(column).collect::<Vec<_>>().join(",\n    ");
    format!(
        "\ndef weights{constant} : Potential where\n  scale := {scale}\n  size := {size}\n  \
         side := {depths:?}\n  corner := [\n    {corner}]\n"
    )
}
