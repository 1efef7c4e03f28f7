//! Potentials as Lean definitions, in the form that `proofs/lean/Knight/Potential.lean` reads, so that
//! Lean can prove the same bounds with no trust in this program.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::claim::Weights;
use crate::board::{Cell, Leaper};
use crate::engine::budget::Budget;
use crate::engine::store;

const HEADER: &str = "\
import Knight.Potential

/-! Written by `destrier export-lean`. The proofs trust none of these numbers. -/

namespace Knight
";

/// A claim is picked by its kind alone, so that a damaged one is refused and not passed over.
#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum Unread {
    AllSizes(serde_json::Value),
}

/// A module that defines `weightsC` for each bound 8n - C that these certificate folders prove.
pub fn export_lean(folders: &[PathBuf], budget: &Budget) -> Result<String> {
    let mut all: Vec<Weights> = Vec::new();
    for path in folders {
        let name = path.display();
        for new in read(path, budget).with_context(|| format!("cannot export {name}"))? {
            let is_first = all.iter().all(|earlier| earlier.constant != new.constant);
            ensure!(is_first, "{name} is a second proof of 8n - {}", new.constant);
            all.push(new);
        }
    }
    Ok(format!("{HEADER}{}\nend Knight\n", all.iter().map(definition).collect::<String>()))
}

fn read(path: &Path, budget: &Budget) -> Result<Vec<Weights>> {
    let claims: Vec<Unread> = store::read_claims(&store::locate(path)?)?;
    let fault = "it holds no `all-sizes` claim, the only kind that the Lean proofs take";
    ensure!(!claims.is_empty(), fault);
    let verified = |claim @ Unread::AllSizes(keys): &Unread| {
        store::verify(claim, None, budget)?;
        Ok(Weights::deserialize(keys)?)
    };
    claims.iter().map(verified).collect()
}

fn definition(Weights { constant, potential }: &Weights) -> String {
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
