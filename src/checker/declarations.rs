//! What the variables of a formula mean: tallies, their nodes, and the variables themselves.
//!
//! Everything is numbered from 1 in the file and from 0 here.

use std::collections::HashMap;

use crate::checker::fault::{Fault, Result, limit, require};
use crate::checker::lrat::{Literal, MOST_VARIABLES};
use crate::checker::potential::Potential;
use crate::checker::structure::{Atom, Site, State, Structure};
use crate::checker::words::{self, Words};

const MOST_SLACK_TALLIES: usize = 256;

/// Terms that are never negative, and in a rival add up to at most `budget`.
pub(crate) struct Tally {
    pub terms: Terms,
    pub budget: i64,
    /// The node of each site or atom that has one.
    pub nodes: HashMap<usize, usize>,
}

#[derive(Clone, Copy)]
pub(crate) enum Terms {
    /// Each site is worth its slack in whole units.
    Slack { potential: usize, unit: i64 },
    /// Each atom of the count is worth 1 when it has this truth value.
    Atoms { count: usize, counted: bool },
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
    /// A site or an atom, according to the tally.
    Term(usize),
    Sum(usize, usize),
}

#[derive(Clone, Copy)]
pub(crate) enum Meaning {
    Atom(Atom),
    AtLeast { node: usize, value: i64 },
}

pub(crate) struct Declarations<'a> {
    pub structure: &'a Structure,
    potentials: &'a [Potential<'a>],
    bound: Option<i64>,
    pub tallies: Vec<Tally>,
    pub slack_tallies: Vec<usize>,
    pub nodes: Vec<Node>,
    pub variables: Vec<Meaning>,
    has_variable: Vec<bool>,
    pub order: Option<Vec<usize>>,
}

impl<'a> Declarations<'a> {
    pub(crate) fn new(
        structure: &'a Structure,
        potentials: &'a [Potential<'a>],
        bound: Option<i64>,
    ) -> Self {
        Self {
            structure,
            potentials,
            bound,
            tallies: Vec::new(),
            slack_tallies: Vec::new(),
            nodes: Vec::new(),
            variables: Vec::new(),
            has_variable: vec![false; structure.atom_count()],
            order: None,
        }
    }

    /// Reads the rest of a line that starts with `keyword`.
    pub(crate) fn declare(&mut self, keyword: &str, words: &mut Words) -> Result<()> {
        match keyword {
            "tally" => self.declare_tally(words),
            "node" => self.declare_node(words),
            "var" => self.declare_variable(words),
            "order" => {
                require!(self.order.is_none(), "there is a second `order` line");
                self.order = Some(words.map(|word| self.node(word)).collect::<Result<_>>()?);
                Ok(())
            }
            _ => Err(unknown("line", keyword)),
        }?;
        words.end()
    }

    fn declare_tally(&mut self, words: &mut Words) -> Result<()> {
        expect_next("tally", self.tallies.len(), words)?;
        let (terms, budget) = match words.word()? {
            "slack" => {
                let (potential, unit): (usize, i64) = (words.number()?, words.number()?);
                require!(potential < self.potentials.len(), "there is no potential {potential}");
                require!(unit >= 1, "the unit must be at least 1");
                let Some(bound) = self.bound else {
                    return Err(Fault::rejected("a slack tally needs a `bound`"));
                };
                limit("slack tallies", self.slack_tallies.len() + 1, MOST_SLACK_TALLIES)?;
                self.slack_tallies.push(self.tallies.len());
                let room = self.potentials[potential].room_below(bound);
                (Terms::Slack { potential, unit }, room.div_euclid(unit.into()))
            }
            sort @ ("true" | "false") => {
                let count = self.structure.count_named(words.word()?)?;
                let counted = sort == "true";
                let all = self.structure.counts()[count].atoms.len() as i128;
                let number = i128::from(self.structure.counts()[count].number);
                (Terms::Atoms { count, counted }, if counted { number } else { all - number })
            }
            other => return Err(unknown("tally", other)),
        };
        let budget = i64::try_from(budget)
            .map_err(|_| Fault::rejected("the budget does not fit in 64 bits"))?;
        self.tallies.push(Tally { terms, budget, nodes: HashMap::new() });
        Ok(())
    }

    fn declare_node(&mut self, words: &mut Words) -> Result<()> {
        let node = self.nodes.len();
        expect_next("node", node, words)?;
        limit("nodes", node + 1, MOST_VARIABLES)?;
        let (tally, parts, size) = match words.word()? {
            "term" => {
                let tally = declared("tally", self.tallies.len(), words.word()?)?;
                let name = words.word()?;
                let term = self.term(tally, name)?;
                let earlier = self.tallies[tally].nodes.insert(term, node);
                require!(earlier.is_none(), "`{name}` already has a node in this tally");
                (tally, Parts::Term(term), 1)
            }
            "sum" => {
                let (a, b) = (self.node(words.word()?)?, self.node(words.word()?)?);
                let tally = self.nodes[a].tally;
                require!(tally == self.nodes[b].tally, "the nodes are of different tallies");
                for part in [a, b] {
                    let earlier = self.nodes[part].parent.replace(node);
                    require!(earlier.is_none(), "node {} is already in a sum", part + 1);
                }
                (tally, Parts::Sum(a, b), self.nodes[a].size + self.nodes[b].size)
            }
            other => return Err(unknown("node", other)),
        };
        self.nodes.push(Node { tally, parts, parent: None, size });
        Ok(())
    }

    fn term(&self, tally: usize, name: &str) -> Result<usize> {
        let Terms::Atoms { count, .. } = self.tallies[tally].terms else {
            return self.structure.site_named(name);
        };
        let atom = self.structure.atom_named(name)?;
        let atoms = &self.structure.counts()[count].atoms;
        require!(atoms.binary_search(&atom).is_ok(), "`{name}` is not in the tally's count");
        Ok(atom)
    }

    fn declare_variable(&mut self, words: &mut Words) -> Result<()> {
        expect_next("var", self.variables.len(), words)?;
        limit("variables", self.variables.len() + 1, MOST_VARIABLES)?;
        let meaning = match words.word()? {
            "atom" => {
                let name = words.word()?;
                let atom = self.structure.atom_named(name)?;
                require!(!self.has_variable[atom], "`{name}` already has a variable");
                self.has_variable[atom] = true;
                Meaning::Atom(atom)
            }
            "ge" => Meaning::AtLeast { node: self.node(words.word()?)?, value: words.number()? },
            other => return Err(unknown("variable", other)),
        };
        self.variables.push(meaning);
        Ok(())
    }

    /// The declared node that a word names.
    pub(crate) fn node(&self, word: &str) -> Result<usize> {
        declared("node", self.nodes.len(), word)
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

    /// The value of a site's state in a tally, or `None` if it is not a slack tally.
    pub(crate) fn value(&self, tally: usize, site: Site, state: State) -> Option<i128> {
        let Terms::Slack { potential, unit } = self.tallies[tally].terms else {
            return None;
        };
        Some(self.potentials[potential].slack(site, state) / i128::from(unit))
    }
}

fn expect_next(sort: &str, so_far: usize, words: &mut Words) -> Result<()> {
    let number: usize = words.number()?;
    require!(number == so_far + 1, "expected {sort} {}, not {number}", so_far + 1);
    Ok(())
}

fn declared(sort: &str, so_far: usize, word: &str) -> Result<usize> {
    let number: usize = words::number(word)?;
    require!((1..=so_far).contains(&number), "{sort} {number} is not declared");
    Ok(number - 1)
}

fn unknown(sort: &str, word: &str) -> Fault {
    Fault::rejected(format_args!("unknown sort of {sort} `{word}`"))
}
