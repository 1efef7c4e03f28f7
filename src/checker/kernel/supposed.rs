//! What follows directly from supposing that a rival makes every literal of a clause false: some
//! atoms get a truth value, and some nodes a narrower range.

use crate::checker::kernel::declarations::{Declarations, Meaning};
use crate::checker::kernel::lrat::Literal;
use crate::checker::kernel::structure::Atom;
use crate::checker::watch::Watch;

/// The values from `least` to `most`. The ends come from 64 bits, so sums of two cannot overflow.
#[derive(Clone, Copy)]
pub(crate) struct Range {
    pub least: i128,
    pub most: i128,
}

impl Range {
    pub(crate) fn is_empty(self) -> bool {
        self.least > self.most
    }

    pub(crate) fn contains(self, value: i128) -> bool {
        self.least <= value && value <= self.most
    }
}

/// The range of a node that no literal speaks of, before its tally's budget caps it.
const UNNARROWED: (i64, i64) = (0, i64::MAX);

pub(crate) struct Supposed<'a> {
    pub declarations: &'a Declarations<'a>,
    /// For a rule that takes long.
    pub watch: &'a Watch<'a>,
    /// For each atom, whether it is supposed false, and whether true.
    truths: Vec<[bool; 2]>,
    /// For each node, the least and the most that the literals allow.
    ranges: Vec<(i64, i64)>,
    /// Each atom that is supposed to have a truth value, with that value, once.
    pub(super) atoms: Vec<(Atom, bool)>,
    /// The nodes whose ranges the current clause has narrowed.
    narrowed: Vec<usize>,
}

impl<'a> Supposed<'a> {
    pub(crate) fn new(declarations: &'a Declarations<'a>, watch: &'a Watch<'a>) -> Self {
        Self {
            declarations,
            watch,
            truths: vec![[false; 2]; declarations.structure.atom_count()],
            ranges: vec![UNNARROWED; declarations.nodes.len()],
            atoms: Vec::new(),
            narrowed: Vec::new(),
        }
    }

    /// Forgets the last clause, and supposes this one false. Its variables must be declared.
    pub(crate) fn falsify(&mut self, clause: &[Literal]) {
        for (atom, _) in self.atoms.drain(..) {
            self.truths[atom] = [false; 2];
        }
        for node in self.narrowed.drain(..) {
            self.ranges[node] = UNNARROWED;
        }
        for literal in clause {
            let holds = literal.is_negative();
            match self.declarations.variables[literal.variable() - 1] {
                Meaning::Atom(atom) => {
                    if !std::mem::replace(&mut self.truths[atom][usize::from(holds)], true) {
                        self.atoms.push((atom, holds));
                    }
                }
                Meaning::AtLeast { node, value } => {
                    self.narrowed.push(node);
                    let (least, most) = &mut self.ranges[node];
                    if holds {
                        *least = value.max(*least);
                    } else {
                        *most = value.saturating_sub(1).min(*most);
                    }
                }
            }
        }
    }

    /// Whether the atom is supposed to have this truth value.
    #[inline]
    pub(crate) fn is(&self, atom: Atom, truth: bool) -> bool {
        self.truths[atom][usize::from(truth)]
    }

    /// The values that the node may still have.
    #[inline]
    pub(crate) fn range(&self, node: usize) -> Range {
        let (least, most) = self.ranges[node];
        let budget = self.declarations.tallies[self.declarations.nodes[node].tally].budget;
        Range { least: least.into(), most: most.min(budget).into() }
    }
}
