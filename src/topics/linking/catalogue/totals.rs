//! What is counted over a catalogue, without holding its entries.

use std::collections::BTreeMap;
use std::fmt;

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::{End, Entry, Formula, Group};
use crate::render::TableStyle;
use crate::topics::linking::{Class, Tally};

#[derive(Default)]
pub(crate) struct Totals {
    pub entries: u64,
    /// Marlow's tables: the entries under each heading, for each group and number of circuits.
    tables: BTreeMap<(Group, usize), BTreeMap<Formula, u64>>,
    linkings: Tally,
    tours: FxHashSet<u128>,
    unlinkable: u64,
}

/// The totals as they are printed.
#[derive(Serialize)]
pub(crate) struct Counts<'a> {
    entries: u64,
    by_circuits: BTreeMap<usize, u64>,
    by_symmetry: BTreeMap<Group, u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tables: Option<Vec<Table<'a>>>,
    #[serde(flatten)]
    linkings: Option<Linkings>,
    complete: bool,
    #[serde(skip)]
    totals: &'a Totals,
}

#[derive(Serialize)]
struct Table<'a> {
    symmetry: Group,
    circuits: usize,
    counts: &'a BTreeMap<Formula, u64>,
}

#[derive(Serialize)]
pub(super) struct Linkings {
    #[serde(flatten)]
    tally: Tally,
    tours: usize,
    unlinkable: u64,
}

impl fmt::Display for Counts<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.tables.is_some() {
            out.write_str(&TableStyle::Numbers.table(&self.totals.table()))?;
        } else {
            for ((group, circuits), count) in self.totals.sums(|group, circuits| (group, circuits))
            {
                writeln!(out, "  {}: {count}", kind(group, circuits))?;
            }
        }
        self.linkings.iter().try_for_each(|linkings| linkings.fmt(out))
    }
}

impl fmt::Display for Linkings {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "simple linkings: {}", self.tally)?;
        writeln!(out, "different tours over all entries: {}", self.tours)?;
        writeln!(out, "pseudotours with no simple linking: {}", self.unlinkable)
    }
}

impl Totals {
    /// Counts an entry, with its linkings if they were looked for.
    pub fn add(&mut self, entry: &Entry, classes: Option<&[Class]>) {
        self.entries += 1;
        let table = self.tables.entry((entry.group, entry.circuit_count())).or_default();
        *table.entry(entry.formula().heading()).or_default() += 1;
        if let Some(classes) = classes {
            self.linkings.add(classes);
            self.tours.extend(classes.iter().map(|class| class.key));
            self.unlinkable += u64::from(classes.is_empty() && entry.circuit_count() > 1);
        }
    }

    fn sums<K: Ord>(&self, key: impl Fn(Group, usize) -> K) -> BTreeMap<K, u64> {
        let mut sums = BTreeMap::new();
        for (&(group, circuits), table) in &self.tables {
            *sums.entry(key(group, circuits)).or_default() += table.values().sum::<u64>();
        }
        sums
    }

    pub fn counts(&self, end: End, with_tables: bool, with_linkings: bool) -> Counts<'_> {
        let table = |(&(symmetry, circuits), counts)| Table { symmetry, circuits, counts };
        Counts {
            entries: self.entries,
            by_circuits: self.sums(|_, circuits| circuits),
            by_symmetry: self.sums(|group, _| group),
            tables: with_tables.then(|| self.tables.iter().map(table).collect()),
            linkings: with_linkings.then(|| self.linkings()),
            complete: end == End::Complete,
            totals: self,
        }
    }

    pub(super) fn linkings(&self) -> Linkings {
        Linkings { tally: self.linkings, tours: self.tours.len(), unlinkable: self.unlinkable }
    }

    /// Marlow's tables as rows of words, the first of which has the headings.
    pub fn table(&self) -> Vec<Vec<String>> {
        let mut codes: Vec<u16> = (self.tables.values().flat_map(BTreeMap::keys))
            .flat_map(|heading| heading.codes().iter().copied())
            .collect();
        codes.sort_unstable();
        codes.dedup();
        let pairs = codes
            .iter()
            .flat_map(|&a| codes.iter().filter(move |&&b| a <= b).map(move |&b| vec![a, b]));
        let headings: Vec<Formula> = pairs.map(Formula::new).collect();
        let row = |first: String, cells: Vec<String>, last: String| {
            [vec![first], cells, vec![last]].concat()
        };
        let names = headings.iter().map(Formula::to_string).collect();
        let mut rows = vec![row("codes".into(), names, "total".into())];
        for (&(group, circuits), table) in &self.tables {
            let counts =
                headings.iter().map(|heading| table.get(heading).unwrap_or(&0).to_string());
            let total = table.values().sum::<u64>().to_string();
            rows.push(row(kind(group, circuits), counts.collect(), total));
        }
        rows
    }
}

/// A path is closed if it is a circuit by itself, and otherwise open.
pub(super) fn kind(group: Group, circuits: usize) -> String {
    let path = match circuits {
        4 => "closed, 4 circuits",
        2 => "open, 2 circuits",
        _ => "open, 1 circuit",
    };
    format!("{} {path}", group.name())
}
