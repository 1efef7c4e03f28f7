//! All the records at once, as JSON or as two tables: the theorems for all sizes, and the single boards.

use anyhow::Result;
use serde::Serialize;

use super::board::{AllSizesRecord, KnownTurns, Record, all_sizes};
use super::families::Construction;
use super::{constructions, has_tour, library, published};
use crate::checker::cover::Objective;
use crate::engine::budget::Budget;
use crate::render::TableStyle;

#[derive(Serialize)]
pub struct Overview {
    lower_bounds: Vec<AllSizesRecord>,
    constructions: Vec<Summary>,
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
    formula: String,
    text: String,
    source: String,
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
            families: (families.into_iter())
                .map(|family| FamilySummary {
                    size: family.theorem.size,
                    period: family.theorem.period,
                    formula: family.theorem.formula(),
                    text: family.statement.text,
                    source: family.source,
                })
                .collect(),
        }
    }

    /// One formula, or one for each residue.
    fn cost(&self) -> String {
        let measure =
            if self.objective == Some(Objective::Crossings) { "crossings" } else { "turns" };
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

/// Rows of cells under their headings, in Markdown or in aligned columns.
fn table(headings: &[&str], rows: impl Iterator<Item = Vec<String>>, markdown: bool) -> String {
    let headings = headings.iter().map(|&heading| heading.to_owned()).collect();
    let style = if markdown { TableStyle::Markdown } else { TableStyle::Words };
    style.table(&std::iter::once(headings).chain(rows).collect::<Vec<_>>())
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
        Ok(Self { lower_bounds, constructions, boards })
    }

    pub fn tables(&self, markdown: bool) -> String {
        let link =
            |path: &str| if markdown { format!("[{path}]({path})") } else { path.to_owned() };
        let upper = self.constructions.iter().map(|it| {
            let from = format!("even n >= {}", it.from);
            vec![
                format!("a tour with {}", it.cost()),
                from,
                it.published.unwrap_or("-").to_owned(),
                link(&it.source),
            ]
        });
        let lower = self.lower_bounds.iter().map(|it| {
            let same = published::ALL_SIZES.iter().find(|(_, constant)| *constant == it.constant);
            let same = same
                .map_or("-".to_owned(), |(from, constant)| format!("8n - {constant}, n >= {from}"));
            vec![
                format!("no tour below 8n - {} turns", it.constant),
                format!("n >= {}", it.from),
                same,
                link(&it.source),
            ]
        });
        let general = table(
            &["Verified now", "Sizes", "Published", "Certificate"],
            upper.chain(lower),
            markdown,
        );
        let sourced = |value: Option<i64>, source: &Option<String>| match (value, source) {
            (Some(value), Some(source)) if markdown => format!("[{value}]({source})"),
            (Some(value), Some(source)) => format!("{value} {source}"),
            _ => number(None),
        };
        let row = |record: &Record| {
            let KnownTurns { lower, upper, lower_recorded, .. } = record.tours;
            vec![
                record.n.to_string(),
                sourced(upper, &record.tours.upper_source),
                number(upper.map(|turns| turns - 8 * record.n as i64)),
                sourced(lower, &record.tours.lower_source),
                sourced(
                    lower_recorded.filter(|_| lower_recorded > lower),
                    &record.tours.lower_recorded_source,
                ),
                range(record.published_lower, record.published_upper),
            ]
        };
        let headings =
            ["n", "Best tour", "Less 8n", "Lower bound", "Recorded lower bound", "Published"];
        let boards = table(&headings, self.boards.iter().map(row), markdown);
        format!(
            "{general}\nTurns on single boards. The best tour and the lower bound are verified now. A recorded bound is \
             not: `destrier run RECIPE` rebuilds and checks its proof.\n\n{boards}"
        )
    }
}
