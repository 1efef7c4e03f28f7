//! What is counted over a catalogue, without holding its entries.

use std::collections::BTreeMap;
use std::fmt::Write;

use rustc_hash::FxHashSet;
use serde_json::{Map, Value, json};

use super::{Entry, Formula, Group};
use crate::topics::linking::simple::{Class, Tally};

#[derive(Default)]
pub(crate) struct Totals {
    pub entries: u64,
    /// Marlow's tables: the entries under each heading, for each group and number of circuits.
    tables: BTreeMap<(Group, usize), BTreeMap<Formula, u64>>,
    linkings: Tally,
    tours: FxHashSet<u128>,
    unlinkable: u64,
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

    pub fn json(&self, with_tables: bool, with_linkings: bool) -> Value {
        let mut object = json!({
            "entries": self.entries,
            "by_circuits": self.sums(|_, circuits| circuits),
            "by_symmetry": self.sums(|group, _| group),
        });
        if with_tables {
            let table = |(&(group, circuits), counts): (_, &BTreeMap<Formula, u64>)| {
                let counts: Map<_, _> =
                    counts.iter().map(|(k, &n)| (k.to_string(), n.into())).collect();
                json!({"symmetry": group, "circuits": circuits, "counts": counts})
            };
            object["tables"] = self.tables.iter().map(table).collect();
        }
        if with_linkings {
            object["raw"] = self.linkings.raw.into();
            object["distinct"] = self.linkings.distinct.into();
            object["symmetric"] = self.linkings.symmetric.into();
            object["tours"] = self.tours.len().into();
            object["unlinkable"] = self.unlinkable.into();
        }
        object
    }

    /// A line for each group and number of circuits.
    pub fn breakdown(&self) -> String {
        let mut text = String::new();
        for ((group, circuits), count) in self.sums(|group, circuits| (group, circuits)) {
            let _ = writeln!(text, "  {}: {count}", kind(group, circuits));
        }
        text
    }

    pub fn linkings(&self) -> String {
        format!(
            "simple linkings: {}\ndifferent tours over all entries: {}\n\
             pseudotours with no simple linking: {}\n",
            self.linkings,
            self.tours.len(),
            self.unlinkable
        )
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
