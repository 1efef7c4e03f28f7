//! Atoms, sites and counts: the terms in which every lower bound is argued.
//!
//! An atom is a statement that each solution makes true or false. A site looks at a few atoms, its
//! scope, and lists the states that they may be in. A type of problem fills a [`Structure`] from its
//! definition alone, and must ensure this: every solution puts each site in one of its states,
//! costs a constant plus the sum of the costs at the sites of no cap, and meets every count and cap.

use std::borrow::Cow;
use std::ops::Range;

use crate::checker::fault::{Fault, Result, limit, require};
use crate::checker::kernel::hashing::QuickMap;
use crate::checker::quote::shown;

const MOST_NAMES: usize = 10_000_000;
const WIDEST_SCOPE: usize = 64;

/// Atoms, listed sites and counts are each numbered from 0 in the order of their creation.
pub(crate) type Atom = usize;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum SiteId {
    Listed(usize),
    Unlisted(Atom, Atom),
}

pub(crate) struct Site<'a> {
    pub id: SiteId,
    /// The cap that its costs belong to, or `None` for the problem's own cost.
    pub cap: Option<usize>,
    pub scope: Cow<'a, [Atom]>,
    pub states: Cow<'a, [State]>,
}

/// Makes the site of a given name, for a problem with too many sites to list. The problem must add
/// their cheapest states to the least costs itself, since a certificate need not name them all.
type Unlisted = Box<dyn Fn(&Structure, &str) -> Option<Site<'static>> + Sync>;

/// One way to make the atoms of a scope true or false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    /// Bit i is set if atom i of the scope is true.
    pub truths: u64,
    pub cost: i32,
}

/// Every solution makes exactly `number` of `atoms` true.
pub(crate) struct Count {
    /// Distinct and sorted.
    pub atoms: Vec<Atom>,
    pub number: u32,
}

/// In every solution, the costs at the cap's sites add up to at most `most`.
pub(crate) struct Cap {
    pub most: i64,
    /// The sum, over its sites, of the cost of the cheapest state.
    pub least_cost: i128,
}

/// The numbers of the names of one sort of thing.
#[derive(Default)]
struct Names(QuickMap<Box<str>, usize>);

impl Names {
    fn add(&mut self, name: String) -> Result<usize> {
        let number = self.0.len();
        limit("atoms, sites or counts", number + 1, MOST_NAMES)?;
        let earlier = self.0.insert(name.into(), number);
        require!(earlier.is_none(), "`{}` is defined twice", self.name(number));
        Ok(number)
    }

    fn find(&self, sort: &str, name: &str) -> Result<usize> {
        let unknown =
            || Fault::rejected(format_args!("the problem has no {sort} `{}`", shown(name)));
        self.0.get(name).copied().ok_or_else(unknown)
    }

    /// Slow: for messages only.
    fn name(&self, number: usize) -> &str {
        let entry = self.0.iter().find(|entry| *entry.1 == number);
        entry.map_or("", |entry| entry.0)
    }
}

#[derive(Default)]
pub(crate) struct Structure {
    atom_names: Names,
    site_names: Names,
    count_names: Names,
    cap_names: Names,
    /// For each site: where its scope is in `scopes`, which of `tables` holds its states, and its cap.
    sites: Vec<(Range<usize>, usize, Option<usize>)>,
    scopes: Vec<Atom>,
    /// Millions of sites share a few lists of states.
    tables: Vec<Vec<State>>,
    table_numbers: QuickMap<Vec<State>, usize>,
    counts: Vec<Count>,
    pub caps: Vec<Cap>,
    /// The constant, plus the cost of the cheapest state of each site of no cap.
    pub least_cost: i128,
    pub unlisted: Option<Unlisted>,
}

impl Structure {
    pub(crate) fn add_atom(&mut self, name: String) -> Result<Atom> {
        self.atom_names.add(name)
    }

    pub(crate) fn add_site(
        &mut self,
        name: String,
        scope: &[Atom],
        states: &[State],
    ) -> Result<()> {
        self.least_cost += least_cost(states);
        self.list_site(name, scope, states, None)
    }

    /// Starts a cap. `unlisted_cost` is the least cost of its sites that will not be listed.
    pub(crate) fn add_cap(&mut self, name: String, most: i64, unlisted_cost: i64) -> Result<()> {
        self.caps.push(Cap { most, least_cost: unlisted_cost.into() });
        self.cap_names.add(name).map(drop)
    }

    /// Adds a site to the newest cap.
    pub(crate) fn add_cap_site(
        &mut self,
        name: String,
        scope: &[Atom],
        states: &[State],
    ) -> Result<()> {
        let cap = self.caps.len() - 1;
        self.caps[cap].least_cost += least_cost(states);
        self.list_site(name, scope, states, Some(cap))
    }

    fn list_site(
        &mut self,
        name: String,
        scope: &[Atom],
        states: &[State],
        cap: Option<usize>,
    ) -> Result<()> {
        limit("atoms in one site", scope.len(), WIDEST_SCOPE)?;
        let table = self.table_numbers.get(states).copied().unwrap_or_else(|| {
            self.table_numbers.insert(states.to_vec(), self.tables.len());
            self.tables.push(states.to_vec());
            self.tables.len() - 1
        });
        let start = self.scopes.len();
        self.scopes.extend(scope);
        self.sites.push((start..self.scopes.len(), table, cap));
        self.site_names.add(name).map(drop)
    }

    pub(crate) fn add_count(
        &mut self,
        name: String,
        mut atoms: Vec<Atom>,
        number: u32,
    ) -> Result<()> {
        atoms.sort_unstable();
        require!(atoms.is_sorted_by(|a, b| a < b), "the count `{name}` repeats an atom");
        self.count_names.add(name)?;
        self.counts.push(Count { atoms, number });
        Ok(())
    }

    pub(crate) fn atom_named(&self, name: &str) -> Result<Atom> {
        self.atom_names.find("atom", name)
    }

    pub(crate) fn site_named(&self, name: &str) -> Result<Site<'_>> {
        if let Some(site) = self.unlisted.as_ref().and_then(|make| make(self, name)) {
            return Ok(site);
        }
        let number = self.site_names.find("site", name)?;
        let (span, table, cap) = self.sites[number].clone();
        let (scope, states) = (self.scopes[span].into(), self.tables[table][..].into());
        Ok(Site { id: SiteId::Listed(number), cap, scope, states })
    }

    pub(crate) fn count_named(&self, name: &str) -> Result<&Count> {
        Ok(&self.counts[self.count_names.find("count", name)?])
    }

    pub(crate) fn cap_named(&self, name: &str) -> Result<usize> {
        self.cap_names.find("cap", name)
    }

    /// Slow: for messages only.
    pub(crate) fn atom_name(&self, atom: Atom) -> &str {
        self.atom_names.name(atom)
    }

    pub(crate) fn atom_count(&self) -> usize {
        self.atom_names.0.len()
    }
}

/// A site with no states rules out every solution, so any cost is true of it.
pub(crate) fn least_cost(states: &[State]) -> i128 {
    states.iter().map(|state| state.cost.into()).min().unwrap_or(0)
}
