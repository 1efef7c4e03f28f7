//! The tallies and clause rules that rest on a count: a set of atoms of which every solution makes
//! an exact number true. A closed tour has no counts.

use crate::checker::fault::{Fault, Result, require};
use crate::checker::kernel::declarations::{Declarations, Parts, Term, Terms};
use crate::checker::kernel::supposed::Supposed;

/// Declares the tally of a count's atoms that have the truth value `counted`.
pub(crate) fn add_tally(declarations: &mut Declarations, name: &str, counted: bool) -> Result<()> {
    let count = declarations.structure.count_named(name)?;
    let (all, trues) = (count.atoms.len() as i128, i128::from(count.number));
    let budget = if counted { trues } else { all - trues };
    declarations.add_tally(Terms::Atoms { count, counted }, budget)
}

/// `count NAME`: too many of the count's atoms are supposed true, or too many false.
pub(crate) fn count(name: &str, supposed: &Supposed) -> Result<()> {
    let count = supposed.declarations.structure.count_named(name)?;
    let number = count.number as usize;
    let members =
        || supposed.atoms.iter().filter(|(atom, _)| count.atoms.binary_search(atom).is_ok());
    let how_many = |truth| members().filter(|it| it.1 == truth).count();
    require!(
        how_many(true) > number || count.atoms.len() - how_many(false) < number,
        "`{name}` can still have exactly {number} true atoms"
    );
    Ok(())
}

/// `term N`: the node of an atom is 1 when the atom has the counted truth value, and otherwise 0.
pub(crate) fn term(node: usize, supposed: &Supposed) -> Result<()> {
    let declared = &supposed.declarations.nodes[node];
    let terms = supposed.declarations.tallies[declared.tally].terms;
    let (Parts::Term(Term::Atom(atom)), Terms::Atoms { counted, .. }) = (declared.parts, terms)
    else {
        return Err(Fault::rejected(format_args!("node {} is not an atom's", node + 1)));
    };
    for truth in [false, true] {
        let value = i128::from(truth == counted);
        require!(
            supposed.is(atom, !truth) || !supposed.range(node).contains(value),
            "the atom of node {} can still be {truth}",
            node + 1
        );
    }
    Ok(())
}
