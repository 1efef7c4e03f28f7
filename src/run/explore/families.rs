//! The constructions as the page takes them. It grows the members of a family from its base, so only
//! the bases are sent.

use anyhow::{Context, Result};
use serde::Serialize;
use serde_json::Value;

use super::shading::FamilySlack;
use crate::checker::family::Theorem;
use crate::engine::budget::Budget;
use crate::run::records::published::Step;
use crate::run::records::{self, Construction, ProvedFamily};

/// These families reach only some residues, so they are no step of the records' own.
const ZONES: Step =
    Step { name: "zones", alias: "zones", title: "Two zones to each side", published: None };

/// A sentence of the checker's, and the certificate that it comes from.
#[derive(Serialize)]
pub struct Proved {
    pub text: String,
    pub source: String,
}

#[derive(Serialize)]
pub struct ShownConstruction {
    name: &'static str,
    alias: &'static str,
    title: &'static str,
    published: Option<&'static str>,
    proved: Option<ForEveryEvenSize>,
    families: Vec<ShownFamily>,
}

#[derive(Serialize)]
struct ForEveryEvenSize {
    from: i64,
    #[serde(flatten)]
    proved: Proved,
}

#[derive(Serialize)]
struct ShownFamily {
    formula: String,
    theorem: Theorem,
    proved: Proved,
    rows: Vec<String>,
    growth: Growth,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Growth {
    Bands {
        starts: Vec<usize>,
        width: usize,
        #[serde(flatten)]
        slack: FamilySlack,
    },
    Folds {
        layout: Value,
    },
}

impl ShownFamily {
    fn of(family: ProvedFamily, budget: &Budget) -> Result<Self> {
        let growth = match family.bands() {
            Some(bands) => Growth::Bands {
                starts: bands.starts.clone(),
                width: bands.width,
                slack: FamilySlack::of(&family.base, bands, budget)?,
            },
            None => Growth::Folds { layout: family.layout.context("a family has no layout")? },
        };
        Ok(Self {
            formula: family.theorem.formula(),
            theorem: family.theorem,
            proved: Proved { text: family.statement.text, source: family.source },
            rows: family.base.rows(),
            growth,
        })
    }
}

impl ShownConstruction {
    /// Every construction, each verified now.
    pub fn all(budget: &Budget) -> Result<Vec<Self>> {
        let mut all = Vec::new();
        for Construction { step, families, statement, from } in records::constructions(budget)? {
            let source = format!("proofs/families/{}", step.name);
            let proved = ForEveryEvenSize { from, proved: Proved { text: statement.text, source } };
            all.push(Self::of(step, Some(proved), families, budget)?);
        }
        all.push(Self::of(ZONES, None, records::families_in(ZONES.name, budget)?, budget)?);
        Ok(all)
    }

    fn of(
        Step { name, alias, title, published }: Step,
        proved: Option<ForEveryEvenSize>,
        families: Vec<ProvedFamily>,
        budget: &Budget,
    ) -> Result<Self> {
        let families = families.into_iter().map(|family| ShownFamily::of(family, budget));
        let families = families.collect::<Result<_>>()?;
        Ok(Self { name, alias, title, published, proved, families })
    }
}
