//! All the records at once, as JSON or as two tables: theorems for all sizes, and single boards.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;

use super::board::{AllSizesRecord, Record, all_sizes};
use super::families::{Construction, ProvedFamily, is_in_folder, proved_families};
use super::{constructions, has_tour, library, published};
use crate::checker::cover::{Objective, Shape};
use crate::engine::budget::Budget;
use crate::render::TableStyle;

#[derive(Serialize)]
pub struct Overview {
    lower_bounds: Vec<AllSizesRecord>,
    constructions: Vec<Summary>,
    /// The families that are part of no construction.
    families: Vec<FamilySummary>,
    boards: Vec<Record>,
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

    /// One formula, or one for each residue.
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
    pub fn verify(budget: &Budget) -> Result<Self> {
        let lower_bounds = all_sizes(budget)?.collect::<Result<Vec<_>>>()?;
        let mut sizes: Vec<usize> =
            library::sizes("turns").chain(library::sizes("two-factor")).collect();
        sizes.retain(|&size| has_tour(size));
        sizes.sort_unstable();
        sizes.dedup();
        let record = |size: usize| {
            Record::given(size, lower_bounds.iter().find(|it| it.from <= size as i64), budget)
        };
        let boards = sizes.into_iter().map(record).collect::<Result<_>>()?;
        let constructions = constructions(budget)?.into_iter().map(Summary::of).collect();
        let is_in_step = |claim: &_| published::STEPS.iter().any(|it| is_in_folder(claim, it.name));
        let families = proved_families(|claim| !is_in_step(claim), budget)?;
        let families = families.into_iter().map(FamilySummary::of).collect();
        Ok(Self { lower_bounds, constructions, families, boards })
    }

    pub fn tables(&self, markdown: bool) -> String {
        let style = if markdown { TableStyle::Markdown } else { TableStyle::Words };
        let link = |path: &str| if markdown { format!("[{path}]({path})") } else { path.into() };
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
        for AllSizesRecord { constant, from, source, .. } in &self.lower_bounds {
            let same = published::ALL_SIZES.iter().find(|(_, theirs)| theirs == constant);
            let same = same.map_or("-".into(), |(from, _)| format!("8n - {constant}, n >= {from}"));
            let bound = format!("no tour below 8n - {constant} turns");
            general.push(vec![bound, format!("n >= {from}"), same, link(source)]);
        }
        let sourced = |value: Option<i64>, source: &Option<String>| match (value, source) {
            (Some(value), Some(source)) if markdown => format!("[{value}]({source})"),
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
        let (general, boards) = (style.table(&general), style.table(&boards));
        format!(
            "{general}\nTurns on single boards. The best tour and the lower bound are verified now. A recorded bound is \
             not: `destrier run RECIPE` rebuilds and checks its proof.\n\n{boards}"
        )
    }
}
