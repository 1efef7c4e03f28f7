//! What the variables of a formula mean, so that a rival gives each of them a truth value.
//!
//! A variable is an atom, or says that a **node** is at least some value. A node adds up some terms
//! of a **tally**, and a tally is a list of terms whose sum in a rival is known to be small.
//! Everything is numbered from 0 here, and from 1 in files and messages.

use std::collections::HashMap;

use crate::checker::fault::{Fault, Result, limit, require};
use crate::checker::kernel::lrat::{Literal, MOST_VARIABLES};
use crate::checker::kernel::potential::Potential;
use crate::checker::kernel::structure::{Atom, Cap, Count, Site, SiteId, Structure, least_cost};

const MOST_SLACK_TALLIES: usize = 256;

/// Terms that are never negative, and in a rival add up to at most `budget`.
pub(crate) struct Tally<'a> {
    pub terms: Terms<'a>,
    pub budget: i64,
    /// The node of each term that has one.
    pub nodes: HashMap<Term, usize>,
}

#[derive(Clone, Copy)]
pub(crate) enum Terms<'a> {
    /// Each site is worth its slack in whole units.
    Slack { potential: &'a Potential, unit: i64 },
    /// Each site of the cap is worth its slack. With no potential, that is its cost above the least.
    Cap { potential: Option<&'a Potential> },
    /// Each atom of the count is worth 1 when it has this truth value.
    Atoms { count: &'a Count, counted: bool },
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Term {
    Site(SiteId),
    Atom(Atom),
}

/// The sum of some of one tally's terms, none of them twice.
pub(crate) struct Node {
    pub tally: usize,
    pub parts: Parts,
    /// The sum that this node is in.
    pub parent: Option<usize>,
    /// The number of its terms.
    pub size: usize,
}

#[derive(Clone, Copy)]
pub(crate) enum Parts {
    Term(Term),
    Sum(usize, usize),
}

#[derive(Clone, Copy)]
pub(crate) enum Meaning {
    Atom(Atom),
    AtLeast { node: usize, value: i64 },
}

pub(crate) struct Declarations<'a> {
    pub structure: &'a Structure,
    pub potentials: &'a [Potential],
    /// A rival costs less than this. With no bound, every solution is a rival.
    bound: Option<i64>,
    pub tallies: Vec<Tally<'a>>,
    pub slack_tallies: Vec<usize>,
    /// The tally of each cap that has one.
    cap_tallies: Vec<Option<usize>>,
    pub nodes: Vec<Node>,
    pub variables: Vec<Meaning>,
    has_variable: Vec<bool>,
    /// The nodes by which a symmetry rule compares rivals.
    pub order: Option<Vec<usize>>,
}

impl<'a> Declarations<'a> {
    pub(crate) fn new(
        structure: &'a Structure,
        potentials: &'a [Potential],
        bound: Option<i64>,
    ) -> Self {
        Self {
            structure,
            potentials,
            bound,
            tallies: Vec::new(),
            slack_tallies: Vec::new(),
            cap_tallies: vec![None; structure.caps.len()],
            nodes: Vec::new(),
            variables: Vec::new(),
            has_variable: vec![false; structure.atom_count()],
            order: None,
        }
    }

    pub(crate) fn add_slack_tally(&mut self, number: usize, unit: i64) -> Result<()> {
        require!(number < self.potentials.len(), "there is no potential {number}");
        require!(self.potentials[number].cap.is_none(), "potential {number} is about a cap");
        require!(unit >= 1, "the unit must be at least 1");
        let bound = self.bound.ok_or_else(|| Fault::rejected("a slack tally needs a `bound`"))?;
        limit("slack tallies", self.slack_tallies.len() + 1, MOST_SLACK_TALLIES)?;
        self.slack_tallies.push(self.tallies.len());
        let potential = &self.potentials[number];
        let budget = potential.room_below(bound).div_euclid(unit.into());
        self.add_tally(Terms::Slack { potential, unit }, budget)
    }

    /// It takes the first potential that is about the cap, if there is one.
    pub(crate) fn add_cap_tally(&mut self, name: &str) -> Result<()> {
        let cap = self.structure.cap_named(name)?;
        let earlier = self.cap_tallies[cap].replace(self.tallies.len());
        require!(earlier.is_none(), "`{name}` already has a tally");
        let Cap { most, least_cost } = self.structure.caps[cap];
        let potential = self.potentials.iter().find(|potential| potential.cap == Some(cap));
        let budget = potential.map_or(i128::from(most) - least_cost, |it| it.room_below(most + 1));
        self.add_tally(Terms::Cap { potential }, budget)
    }

    /// The tallies in which a site is a term.
    pub(crate) fn tallies_of(&self, site: &Site) -> &[usize] {
        site.cap.map_or(&self.slack_tallies, |cap| self.cap_tallies[cap].as_slice())
    }

    pub(super) fn add_tally(&mut self, terms: Terms<'a>, budget: i128) -> Result<()> {
        let budget = i64::try_from(budget)
            .map_err(|_| Fault::rejected("the budget does not fit in 64 bits"))?;
        self.tallies.push(Tally { terms, budget, nodes: HashMap::new() });
        Ok(())
    }

    /// Adds the node of one term, which is named as a site or an atom according to the tally.
    pub(crate) fn add_term(&mut self, tally: usize, name: &str) -> Result<()> {
        let term = match self.tallies[tally].terms {
            Terms::Slack { .. } | Terms::Cap { .. } => {
                let site = self.structure.site_named(name)?;
                require!(
                    self.tallies_of(&site).contains(&tally),
                    "`{name}` is not a site of this tally"
                );
                Term::Site(site.id)
            }
            Terms::Atoms { count, .. } => {
                let atom = self.structure.atom_named(name)?;
                require!(
                    count.atoms.binary_search(&atom).is_ok(),
                    "`{name}` is not in the tally's count"
                );
                Term::Atom(atom)
            }
        };
        let earlier = self.tallies[tally].nodes.insert(term, self.nodes.len());
        require!(earlier.is_none(), "`{name}` already has a node in this tally");
        self.add_node(tally, Parts::Term(term), 1)
    }

    /// A node is in at most one sum, so no term is counted twice and no node passes the budget.
    pub(crate) fn add_sum(&mut self, a: usize, b: usize) -> Result<()> {
        let (sum, tally) = (self.nodes.len(), self.nodes[a].tally);
        require!(tally == self.nodes[b].tally, "the nodes are of different tallies");
        for part in [a, b] {
            let earlier = self.nodes[part].parent.replace(sum);
            require!(earlier.is_none(), "node {} is already in a sum", part + 1);
        }
        self.add_node(tally, Parts::Sum(a, b), self.nodes[a].size + self.nodes[b].size)
    }

    fn add_node(&mut self, tally: usize, parts: Parts, size: usize) -> Result<()> {
        self.nodes.push(Node { tally, parts, parent: None, size });
        limit("nodes", self.nodes.len(), MOST_VARIABLES)
    }

    pub(crate) fn add_variable(&mut self, meaning: Meaning) -> Result<()> {
        if let Meaning::Atom(atom) = meaning {
            let is_new = !std::mem::replace(&mut self.has_variable[atom], true);
            require!(is_new, "`{}` already has a variable", self.structure.atom_name(atom));
        }
        self.variables.push(meaning);
        limit("variables", self.variables.len(), MOST_VARIABLES)
    }

    /// A DIMACS literal, whose variable must be declared.
    #[inline]
    pub(crate) fn literal(&self, number: i64) -> Result<Literal> {
        let variable = number.unsigned_abs();
        require!(
            (1..=self.variables.len() as u64).contains(&variable),
            "variable {variable} is not declared"
        );
        Literal::new(number)
    }

    /// What each state of a site is worth in one of its tallies.
    pub(crate) fn values(&self, tally: usize, site: &Site) -> Vec<i128> {
        match self.tallies[tally].terms {
            Terms::Slack { potential, unit } => potential.slacks(site, unit),
            Terms::Cap { potential: Some(potential) } => potential.slacks(site, 1),
            Terms::Cap { potential: None } => {
                let least = least_cost(&site.states);
                site.states.iter().map(|state| i128::from(state.cost) - least).collect()
            }
            Terms::Atoms { .. } => Vec::new(),
        }
    }
}
