//! All the records at once, as JSON or as two tables: theorems for all sizes, and single boards.

use std::collections::BTreeMap;
use std::fmt::Write;

use anyhow::Result;
use serde::Serialize;

use super::board::{AllSizesRecord, Record, all_sizes};
use super::crossing_bounds::{CrossingBoundRecord, crossing_bounds};
use super::families::{Construction, ProvedFamily, is_in_folder, proved_families};
use super::formula::{Checking, FormulaRecord, formula_records};
use super::{constructions, folder_of, has_tour, library, published};
use crate::board::Shape::{Closed, TwoFactor};
use crate::checker::cover::{Objective, Shape};
use crate::engine::budget::Budget;
use crate::render::TableStyle;
use crate::topics::tours;

/// A row of the table lists no more formulas than this.
const MOST_FORMULAS: usize = 4;

#[derive(Serialize)]
pub struct Overview {
    lower_bounds: Vec<AllSizesRecord>,
    formula: Vec<FormulaRecord>,
    crossing_bounds: Vec<CrossingBoundRecord>,
    constructions: Vec<Summary>,
    /// The families that are part of no construction.
    families: Vec<FamilySummary>,
    /// For turns, or for crossings.
    boards: Vec<Record>,
    #[serde(skip)]
    is_of_crossings: bool,
}

#[derive(Serialize)]
struct Summary {
    name: &'static str,
    title: &'static str,
    objective: Option<Objective>,
    /// The least even size from which its families cover all.
    from: i64,
    text: String,
    published: Option<&'static str>,
    source: String,
    families: Vec<FamilySummary>,
}

#[derive(Serialize)]
struct FamilySummary {
    size: i64,
    period: i64,
    shape: Shape,
    objective: Objective,
    formula: String,
    /// The formula's constant term, times the period.
    #[serde(skip)]
    constant: i64,
    text: String,
    source: String,
}

impl FamilySummary {
    fn of(ProvedFamily { theorem, statement, source, .. }: ProvedFamily) -> Self {
        Self {
            size: theorem.size,
            period: theorem.period,
            shape: theorem.shape,
            objective: theorem.objective,
            formula: theorem.formula(),
            constant: theorem.value * theorem.period - theorem.growth * theorem.size,
            text: statement.text,
            source,
        }
    }

    fn measure(&self) -> &'static str {
        if self.objective == Objective::Crossings { "crossings" } else { "turns" }
    }
}

impl Summary {
    fn of(Construction { step, families, statement, from }: Construction) -> Self {
        Self {
            name: step.name,
            title: step.title,
            objective: families.first().map(|family| family.theorem.objective),
            from,
            text: statement.text,
            published: step.published,
            source: format!("proofs/families/{}", step.name),
            families: families.into_iter().map(FamilySummary::of).collect(),
        }
    }

    /// One formula, or one for each residue, or the dearest of many.
    fn cost(&self) -> String {
        let measure = self.families.first().map_or("", FamilySummary::measure);
        let mut families: Vec<&FamilySummary> = self.families.iter().collect();
        families.sort_by_key(|family| family.size % family.period);
        let formulas: Vec<&str> = families.iter().map(|family| &family.formula[..]).collect();
        let residues: Vec<String> =
            families.iter().map(|it| (it.size % it.period).to_string()).collect();
        match families.first() {
            None => "none".to_owned(),
            Some(first) if formulas.iter().all(|&it| it == first.formula) => {
                format!("{} {measure}", first.formula)
            }
            Some(_) if families.len() > MOST_FORMULAS => {
                // They have the same slope, so the one that is dearest anywhere is so everywhere.
                let dearest = families.iter().max_by_key(|it| it.constant);
                format!("at most {} {measure}", dearest.map_or("", |it| &it.formula))
            }
            Some(first) => format!(
                "{} {measure} for n = {} (mod {})",
                formulas.join(", "),
                residues.join(", "),
                first.period
            ),
        }
    }
}

fn number(value: Option<i64>) -> String {
    value.map_or("-".to_owned(), |value| value.to_string())
}

fn range(lower: Option<i64>, upper: Option<i64>) -> String {
    match (lower, upper) {
        (Some(lower), Some(upper)) if lower < upper => format!("{lower} to {upper}"),
        (Some(lower), None) => format!("{lower} or more"),
        (None, Some(upper)) => format!("{upper} or fewer"),
        _ => number(upper),
    }
}

impl Overview {
    pub fn verify(objective: tours::Objective, budget: &Budget) -> Result<Self> {
        let lower_bounds = all_sizes(budget)?.collect::<Result<Vec<_>>>()?;
        let formula = formula_records(budget)?;
        let is_of_crossings = objective == tours::Objective::Crossings;
        let folders = [Closed, TwoFactor].map(|shape| folder_of((shape, objective)));
        let mut sizes: Vec<usize> = folders.into_iter().flat_map(library::sizes).collect();
        sizes.retain(|&size| has_tour(size));
        sizes.sort_unstable();
        sizes.dedup();
        let record = |size: usize| {
            if is_of_crossings {
                return Record::of(size, objective, Checking::Quick, budget);
            }
            let general = lower_bounds.iter().find(|it| it.from <= size as i64);
            Record::given(size, general, &formula, budget)
        };
        let boards = sizes.into_iter().map(record).collect::<Result<_>>()?;
        let constructions = constructions(budget)?.into_iter().map(Summary::of).collect();
        let is_in_step = |claim: &_| published::STEPS.iter().any(|it| is_in_folder(claim, it.name));
        let families = proved_families(|claim| !is_in_step(claim), budget)?;
        let families = families.into_iter().map(FamilySummary::of).collect();
        let crossing_bounds = crossing_bounds(budget)?;
        Ok(Self {
            lower_bounds,
            formula,
            crossing_bounds,
            constructions,
            families,
            boards,
            is_of_crossings,
        })
    }

    pub fn tables(&self, markdown: bool) -> String {
        let style = if markdown { TableStyle::Markdown } else { TableStyle::Words };
        let link = |path: &str| if markdown { format!("[{path}](../{path})") } else { path.into() };
        let headings = ["Verified now", "Sizes", "Published", "Certificate"];
        let mut general = vec![headings.map(String::from).to_vec()];
        for it @ Summary { from, published, source, .. } in &self.constructions {
            let (cost, sizes) = (format!("a tour with {}", it.cost()), format!("even n >= {from}"));
            general.push(vec![cost, sizes, published.unwrap_or("-").into(), link(source)]);
        }
        let mut alike: BTreeMap<_, Vec<String>> = BTreeMap::new();
        for it in &self.families {
            let folder = it.source.rsplit_once('/').map_or("", |(folder, _)| folder);
            let key = (it.shape == Shape::TwoFactor, folder, &it.formula, it.measure(), it.period);
            alike.entry(key).or_default().push(it.size.to_string());
        }
        for ((is_factor, folder, formula, measure, period), bases) in alike {
            let shape = if is_factor { "2-factor" } else { "tour" };
            let cost = format!("a {shape} with {formula} {measure}");
            let sizes = format!("n = {period}t + {}", bases.join(", "));
            general.push(vec![cost, sizes, "-".into(), link(folder)]);
        }
        let mut unverified = String::new();
        for record in &self.formula {
            for (bound, sizes) in record.in_words() {
                if record.verified {
                    general.push(vec![bound, sizes, "-".into(), link(&record.source)]);
                } else {
                    let command = format!("destrier check {}", record.source);
                    let _ = write!(
                        unverified,
                        "\nToo slow to verify here: {bound}, for {sizes}. `{command}` verifies it.\n"
                    );
                }
            }
        }
        for AllSizesRecord { constant, from, source, .. } in &self.lower_bounds {
            let same = published::ALL_SIZES.iter().find(|(_, theirs)| theirs == constant);
            let same = same.map_or("-".into(), |(from, _)| format!("8n - {constant}, n >= {from}"));
            let bound = format!("no tour below 8n - {constant} turns");
            general.push(vec![bound, format!("n >= {from}"), same, link(source)]);
        }
        for CrossingBoundRecord { bound, source, .. } in &self.crossing_bounds {
            let same = published::CROSSING_BOUNDS.iter().find(|(slope, _)| *slope == bound.slope);
            let (text, sizes) =
                (format!("no tour below {bound} crossings"), format!("n >= {}", bound.from));
            general.push(vec![text, sizes, same.map_or("-", |it| it.1).into(), link(source)]);
        }
        let sourced = |value: Option<i64>, source: &Option<String>| match (value, source) {
            (Some(value), Some(source)) if markdown => format!("[{value}](../{source})"),
            (Some(value), Some(source)) => format!("{value} {source}"),
            _ => number(None),
        };
        let headings =
            ["n", "Best tour", "Less 8n", "Lower bound", "Recorded lower bound", "Published"];
        let mut boards = vec![headings.map(String::from).to_vec()];
        for Record { n, tours, published_lower, published_upper, .. } in &self.boards {
            boards.push(vec![
                n.to_string(),
                sourced(tours.upper, &tours.upper_source),
                number(tours.upper.map(|turns| turns - 8 * *n as i64)),
                sourced(tours.lower, &tours.lower_source),
                sourced(tours.only_recorded(), &tours.lower_recorded_source),
                range(*published_lower, *published_upper),
            ]);
        }
        let measure = if self.is_of_crossings { "Crossings" } else { "Turns" };
        for row in boards.iter_mut().filter(|_| self.is_of_crossings) {
            // The difference from 8n says nothing about crossings.
            row.remove(2);
        }
        let (general, boards) = (style.table(&general), style.table(&boards));
        format!(
            "{general}{unverified}\n{measure} on single boards. The best tour and the lower bound are verified now. A recorded bound is \
             not: `destrier run RECIPE` rebuilds and checks its proof.\n\n{boards}"
        )
    }
}
