//! The built-in records as the page takes them, each with the checker's sentence about it. The page
//! grows the members of a family from its base, so only the bases are sent.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;

use super::shading::{FamilySlack, SlackCells};
use crate::checker::Statement;
use crate::checker::family::Theorem;
use crate::engine::budget::Budget;
use crate::engine::store::Claim;
use crate::run::records::{
    self, AllSizesRecord, Construction, ProvedFamily, Record, library, published,
};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Known {
    constructions: Vec<ShownConstruction>,
    lower_bounds: Vec<AllSizesRecord>,
    boards: Vec<SingleBoard>,
    published: BTreeMap<usize, (Option<i64>, Option<i64>)>,
}

#[derive(Serialize)]
struct Proved {
    text: String,
    source: String,
}

#[derive(Serialize)]
struct ShownConstruction {
    name: &'static str,
    alias: &'static str,
    title: &'static str,
    published: Option<&'static str>,
    proved: Proved,
    families: Vec<ShownFamily>,
}

#[derive(Serialize)]
struct ShownFamily {
    theorem: Theorem,
    proved: Proved,
    rows: Vec<String>,
    #[serde(flatten)]
    slack: FamilySlack,
}

/// What a board's own certificates and recipes add to the theorems for all sizes.
#[derive(Serialize)]
struct SingleBoard {
    n: usize,
    tour: Option<BestTour>,
    lower: Option<ProvedTurns>,
    recorded: Option<Recorded>,
}

#[derive(Serialize)]
struct BestTour {
    bound: ProvedTurns,
    rows: Vec<String>,
    slack: SlackCells,
}

#[derive(Serialize)]
struct ProvedTurns {
    turns: i64,
    #[serde(flatten)]
    proved: Proved,
}

/// A lower bound above the verified one. No sentence of the checker's goes with it.
#[derive(Serialize)]
struct Recorded {
    turns: i64,
    recipe: String,
}

impl Known {
    pub fn verify(largest: usize, budget: &Budget) -> Result<Self> {
        let constructions = records::constructions(budget)?.into_iter();
        let constructions = constructions.map(|it| ShownConstruction::of(it, budget));
        let sizes = library::sizes("turns").filter(|&size| size <= largest);
        let even_sizes = (6..=largest).step_by(2);
        Ok(Self {
            constructions: constructions.collect::<Result<_>>()?,
            lower_bounds: records::all_sizes(budget)?.collect::<Result<_>>()?,
            boards: sizes.map(|size| SingleBoard::of(size, budget)).collect::<Result<_>>()?,
            published: even_sizes.map(|size| (size, published::turns(size as i64))).collect(),
        })
    }
}

impl ShownConstruction {
    fn of(construction: Construction, budget: &Budget) -> Result<Self> {
        let Construction { step, families, statement, .. } = construction;
        let family = |family: ProvedFamily| {
            Ok(ShownFamily {
                slack: FamilySlack::of(&family, budget)?,
                rows: family.base.rows(),
                theorem: family.theorem,
                proved: Proved { text: family.statement.text, source: family.source },
            })
        };
        let source = format!("proofs/families/{}", step.name);
        Ok(Self {
            name: step.name,
            alias: step.alias,
            title: step.title,
            published: step.published,
            proved: Proved { text: statement.text, source },
            families: families.into_iter().map(family).collect::<Result<_>>()?,
        })
    }
}

impl ProvedTurns {
    /// The statement behind a record's figure, unless that comes from a theorem for many sizes.
    fn stated(
        figure: Option<(i64, String)>,
        side: fn(&Statement) -> Option<i64>,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let Some((turns, source)) = figure else { return Ok(None) };
        for claim in library::claims::<Claim>(source.trim_start_matches("proofs/"))? {
            let statement = claim.verify(budget)?;
            if side(&statement) == Some(turns) && !statement.restricted {
                return Ok(Some(Self { turns, proved: Proved { text: statement.text, source } }));
            }
        }
        Ok(None)
    }
}

impl SingleBoard {
    fn of(n: usize, budget: &Budget) -> Result<Self> {
        let known = Record::of(n, budget)?.tours;
        let recorded = known.only_recorded();
        let tour = |bound| -> Result<BestTour> {
            let cover = records::best_tour(n, None, budget)?;
            Ok(BestTour { bound, rows: cover.rows(), slack: SlackCells::of(&cover, budget)? })
        };
        let upper =
            ProvedTurns::stated(known.upper.zip(known.upper_source), |it| it.upper, budget)?;
        Ok(Self {
            n,
            tour: upper.map(tour).transpose()?,
            lower: ProvedTurns::stated(known.lower.zip(known.lower_source), |it| it.lower, budget)?,
            recorded: (recorded.zip(known.lower_recorded_source))
                .map(|(turns, recipe)| Recorded { turns, recipe }),
        })
    }
}
