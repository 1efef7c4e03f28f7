//! Whether repeating bands of somebody's tour gives a tour at every size. The checker decides, and
//! no solver is needed.

use std::fmt;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use serde::Serialize;

use super::claim::{BETTER_WAS_KEPT, examine};
use crate::board::{Bands, Cover, Leaper, Shape};
use crate::checker::family::Examination;
use crate::engine::budget::Budget;
use crate::engine::files;
use crate::engine::store::Store;
use crate::notation::{Hints, audit::read_covers};
use crate::topics::tours::Objective;

/// How far bands can be repeated.
#[derive(Clone, Copy, Default, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Extent {
    Proved,
    Fails,
    #[default]
    Undecided,
}

#[derive(Default, Serialize)]
pub struct Extension {
    pub status: Extent,
    proved: bool,
    /// The least size that is no tour.
    fails_at: Option<isize>,
    /// Every member up to this size was walked, and is a tour.
    walked_to: Option<isize>,
    formula: Option<String>,
    text: String,
    #[serde(skip)]
    pub note: Option<&'static str>,
}

impl fmt::Display for Extension {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)
    }
}

fn read_base(path: &Path, hints: &Hints, budget: &Budget) -> Result<Cover> {
    let name = files::name(path);
    let [base] = <[Cover; 1]>::try_from(read_covers(path, hints, budget)?)
        .map_err(|all| anyhow!("{name} holds {} tours, and extend takes one", all.len()))?;
    let (board, leaper) = (base.board(), base.leaper());
    ensure!(
        leaper == Leaper::KNIGHT,
        "{name} is for the leaper {leaper}, and extend takes the knight only"
    );
    ensure!(!board.has_holes(), "the board of {name} has holes, and extend takes a full square");
    let is_square = board.width() == board.height();
    ensure!(is_square, "the board of {name} is {board}, and extend takes a square");
    Ok(base)
}

/// Judges bands of the tour or 2-factor in a file, and saves a proved family in `folder`.
pub fn extend(
    (path, hints): (&Path, &Hints),
    (starts, period): (Vec<usize>, usize),
    kind: (Shape, Objective),
    folder: Option<&Path>,
    budget: &Budget,
) -> Result<Extension> {
    let base = read_base(path, hints, budget)?;
    let bands = &Bands::new(starts, period, base.board().width() as usize)?;
    let store = Store::for_families(base.board(), period, kind, folder, budget)?;
    Ok(match examine(&base, bands, kind, budget)? {
        Examination::Proved { theorem, walked } => {
            let (statement, is_beaten) = store.offer_family(&base, &theorem, None, budget)?;
            Extension {
                status: Extent::Proved,
                proved: true,
                fails_at: None,
                walked_to: Some(walked),
                formula: Some(theorem.formula()),
                text: format!("proved: {}", statement.text),
                note: is_beaten.then_some(BETTER_WAS_KEPT),
            }
        }
        Examination::Fails { size, cause } => {
            let text = format!("fails at n = {size}: {cause}");
            Extension { status: Extent::Fails, fails_at: Some(size), text, ..Extension::default() }
        }
        Examination::Undecided { walked, cause } => {
            let text = format!("undecided: every size up to n = {walked} is a tour, but {cause}");
            Extension { walked_to: Some(walked), text, ..Extension::default() }
        }
    })
}
