//! The rules that justify a clause for every type of problem. With all the clause's literals
//! supposed false, a rule succeeds only if it finds a contradiction. Every rival then satisfies the
//! clause.

use crate::checker::fault::{Fault, Result, require};
use crate::checker::kernel::declarations::{Declarations, Parts, Term};
use crate::checker::kernel::structure::Atom;
use crate::checker::kernel::supposed::Supposed;

/// `budget N`: in a rival, every node lies between 0 and its tally's budget.
pub(crate) fn budget(node: usize, supposed: &Supposed) -> Result<()> {
    let range = supposed.range(node);
    require!(
        range.is_empty(),
        "node {} can still be {}, which is within its budget",
        node + 1,
        range.least
    );
    Ok(())
}

/// `overdrawn T`: the terms of a tally are never negative, so no rival keeps a budget below 0.
pub(crate) fn overdrawn(tally: usize, supposed: &Supposed) -> Result<()> {
    let budget = supposed.declarations.tallies[tally].budget;
    require!(budget < 0, "tally {} has a budget of {budget}, which is not negative", tally + 1);
    Ok(())
}

/// `sum N`: the node is the sum of its two parts.
pub(crate) fn sum(node: usize, supposed: &Supposed) -> Result<()> {
    let Parts::Sum(a, b) = supposed.declarations.nodes[node].parts else {
        return Err(Fault::rejected(format_args!("node {} is not a sum", node + 1)));
    };
    let (a, b, sum) = (supposed.range(a), supposed.range(b), supposed.range(node));
    require!(
        a.is_empty()
            || b.is_empty()
            || sum.is_empty()
            || a.least + b.least > sum.most
            || a.most + b.most < sum.least,
        "the parts of node {} can still add up to it",
        node + 1
    );
    Ok(())
}

/// `site NAME`: a rival puts the site in one of its states. The rule remembers the last site, since
/// the clauses of one site come together.
#[derive(Default)]
pub(crate) struct SiteRule {
    name: Option<String>,
    scope: Vec<Atom>,
    candidates: Vec<Candidate>,
}

/// A state that is within every budget.
struct Candidate {
    truths: u64,
    /// Each node of this site, with the value that it has in this state.
    values: Vec<(usize, i128)>,
}

impl SiteRule {
    pub(crate) fn justify(&mut self, name: &str, supposed: &Supposed) -> Result<()> {
        if self.name.as_deref() != Some(name) {
            *self = Self::load(name, supposed.declarations)?;
        }
        let (mut trues, mut falses) = (0, 0);
        for (place, &atom) in self.scope.iter().enumerate() {
            trues |= u64::from(supposed.is(atom, true)) << place;
            falses |= u64::from(supposed.is(atom, false)) << place;
        }
        let in_range = |&(node, value): &(usize, i128)| supposed.range(node).contains(value);
        let Some(left) = self.candidates.iter().find(|state| {
            state.truths & trues == trues
                && state.truths & falses == 0
                && state.values.iter().all(in_range)
        }) else {
            return Ok(());
        };
        let true_atoms: Vec<&str> = (0..self.scope.len())
            .filter(|place| left.truths >> place & 1 == 1)
            .map(|place| supposed.declarations.structure.atom_name(self.scope[place]))
            .collect();
        Err(Fault::rejected(format_args!(
            "a state of `{name}` remains, whose true atoms are [{}]",
            true_atoms.join(" ")
        )))
    }

    fn load(name: &str, declarations: &Declarations) -> Result<Self> {
        let site = declarations.structure.site_named(name)?;
        let tallies: Vec<_> = (declarations.tallies_of(&site).iter())
            .map(|&number| {
                let tally = &declarations.tallies[number];
                let node = tally.nodes.get(&Term::Site(site.id)).copied();
                (i128::from(tally.budget), node, declarations.values(number, &site))
            })
            .collect();
        let candidates = (site.states.iter().enumerate())
            .filter(|&(at, _)| tallies.iter().all(|(budget, _, values)| values[at] <= *budget))
            .map(|(at, state)| {
                let values = tallies.iter().filter_map(|(_, node, all)| Some(((*node)?, all[at])));
                Candidate { truths: state.truths, values: values.collect() }
            })
            .collect();
        Ok(Self { name: Some(name.to_owned()), scope: site.scope.into_owned(), candidates })
    }
}
