//! The built-in records, each with the checker's sentence about it.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;

use super::shading::{FamilySlack, SlackCells};
use crate::checker::Statement;
use crate::checker::family::Theorem;
use crate::run::records::{self, AllSizes, Record, library, published};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Known {
    constructions: Vec<Construction>,
    lower_bounds: Vec<AllSizes>,
    boards: Vec<SingleBoard>,
    published: BTreeMap<usize, (Option<i64>, Option<i64>)>,
}

#[derive(Serialize)]
struct Proved {
    text: String,
    source: String,
}

#[derive(Serialize)]
struct Construction {
    name: &'static str,
    alias: &'static str,
    title: &'static str,
    published: Option<&'static str>,
    proved: Proved,
    families: Vec<Family>,
}

#[derive(Serialize)]
struct Family {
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
    lower: Option<Bound>,
    recorded: Option<Recorded>,
}

#[derive(Serialize)]
struct BestTour {
    bound: Bound,
    rows: Vec<String>,
    slack: SlackCells,
}

#[derive(Serialize)]
struct Bound {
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
    pub fn verify(largest: usize) -> Result<Self> {
        let constructions = records::constructions()?.into_iter();
        let sizes = library::sizes("turns").filter(|&size| size <= largest);
        let even_sizes = (6..=largest).step_by(2);
        Ok(Self {
            constructions: constructions.map(Construction::of).collect::<Result<_>>()?,
            lower_bounds: records::all_sizes()?.collect::<Result<_>>()?,
            boards: sizes.map(SingleBoard::of).collect::<Result<_>>()?,
            published: even_sizes.map(|size| (size, published::turns(size as i64))).collect(),
        })
    }
}

impl Construction {
    fn of(
        records::Construction { step, families, statement }: records::Construction,
    ) -> Result<Self> {
        let family = |family: records::Family| {
            Ok(Family {
                slack: FamilySlack::of(&family)?,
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

impl Bound {
    /// The statement behind a record's figure, unless that comes from a theorem for many sizes.
    fn stated(
        figure: Option<(i64, String)>,
        side: fn(&Statement) -> Option<i64>,
    ) -> Result<Option<Self>> {
        let Some((turns, source)) = figure else { return Ok(None) };
        for claim in library::claims(source.trim_start_matches("proofs/"))? {
            let statement = claim.verify()?;
            if side(&statement) == Some(turns) && !statement.restricted {
                return Ok(Some(Self { turns, proved: Proved { text: statement.text, source } }));
            }
        }
        Ok(None)
    }
}

impl SingleBoard {
    fn of(n: usize) -> Result<Self> {
        let known = Record::of(n)?.tours;
        let tour = |bound| -> Result<BestTour> {
            let cover = records::best_tour(n, None)?;
            Ok(BestTour { bound, rows: cover.rows(), slack: SlackCells::of(&cover)? })
        };
        let upper = Bound::stated(known.upper.zip(known.upper_source), |it| it.upper)?;
        let recorded = known.lower_recorded.filter(|&turns| Some(turns) > known.lower);
        Ok(Self {
            n,
            tour: upper.map(tour).transpose()?,
            lower: Bound::stated(known.lower.zip(known.lower_source), |it| it.lower)?,
            recorded: (recorded.zip(known.lower_recorded_source))
                .map(|(turns, recipe)| Recorded { turns, recipe }),
        })
    }
}
