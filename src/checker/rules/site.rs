//! The rule `site NAME`: the rival puts the site in one of its states, and none is left.

use crate::checker::declarations::Declarations;
use crate::checker::fault::{Fault, Result};
use crate::checker::rules::Supposed;
use crate::checker::structure::{Site, State};

/// Remembers the last site, since the clauses of one site come together.
#[derive(Default)]
pub(super) struct SiteRule {
    /// Empty until a site is loaded, which no word is.
    name: String,
    site: Site,
    /// The states that are within every budget.
    states: Vec<Candidate>,
}

struct Candidate {
    truths: u64,
    /// Each node of this site, with the value that it has in this state.
    values: Vec<(usize, i128)>,
}

impl SiteRule {
    pub(super) fn justify(&mut self, name: &str, supposed: &Supposed) -> Result<()> {
        if self.name != name {
            self.load(name, supposed.declarations)?;
        }
        let structure = supposed.declarations.structure;
        let scope = structure.scope(self.site);
        let (mut trues, mut falses) = (0, 0);
        for (place, &atom) in scope.iter().enumerate() {
            trues |= u64::from(supposed.is(atom, true)) << place;
            falses |= u64::from(supposed.is(atom, false)) << place;
        }
        let in_range = |&(node, value): &(usize, i128)| supposed.range(node).contains(value);
        let Some(left) = self.states.iter().find(|state| {
            state.truths & trues == trues
                && state.truths & falses == 0
                && state.values.iter().all(in_range)
        }) else {
            return Ok(());
        };
        let true_atoms: Vec<&str> = (0..scope.len())
            .filter(|place| left.truths >> place & 1 == 1)
            .map(|place| structure.atom_name(scope[place]))
            .collect();
        Err(Fault::rejected(format_args!(
            "a state of `{name}` remains, whose true atoms are [{}]",
            true_atoms.join(" ")
        )))
    }

    fn load(&mut self, name: &str, declarations: &Declarations) -> Result<()> {
        let site = declarations.structure.site_named(name)?;
        let candidate = |state: &State| {
            let mut values = Vec::new();
            for &number in &declarations.slack_tallies {
                let tally = &declarations.tallies[number];
                if let Some(value) = declarations.value(number, site, *state) {
                    if value > tally.budget.into() {
                        return None;
                    }
                    values.extend(tally.nodes.get(&site).map(|&node| (node, value)));
                }
            }
            Some(Candidate { truths: state.truths, values })
        };
        self.states = declarations.structure.states(site).iter().filter_map(candidate).collect();
        self.site = site;
        name.clone_into(&mut self.name);
        Ok(())
    }
}
