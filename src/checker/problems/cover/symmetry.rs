//! The rule `symmetry NAME`, by which a proof skips mirror images.
//!
//! List each rival's values at the nodes of the `order` line. If there are rivals, one has the
//! least list in dictionary order, and all clauses are about that one. A symmetry maps it to another
//! rival, so it is a contradiction if the image's list would be less. There is one `order` line for
//! a whole refutation, so all cases and all symmetries speak of the same rival.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::OnceLock;

use crate::checker::fault::{Fault, Result, require};
use crate::checker::geometry::Symmetry;
use crate::checker::kernel::declarations::{Declarations, Parts, Term};
use crate::checker::kernel::potential::Potential;
use crate::checker::kernel::structure::State;
use crate::checker::kernel::supposed::Supposed;
use crate::checker::problems::cover::definition::{Cover, Objective};
use crate::checker::problems::cover::sites::{cell_states, site_name};
use crate::checker::quote::shown;

/// Each node N of the `order` line, with the node whose terms are the images of its terms.
type NodeImages = Vec<(usize, usize)>;

/// Remembers, for each symmetry, that it was found to map rivals to rivals.
#[derive(Default)]
pub(super) struct SymmetryRule([OnceLock<Result<NodeImages>>; 7]);

impl SymmetryRule {
    pub(super) fn justify(&self, cover: &Cover, name: &str, supposed: &Supposed) -> Result<()> {
        let mut known = Symmetry::ALL.into_iter().zip(&self.0);
        let Some((symmetry, pairs)) = known.find(|(symmetry, _)| symmetry.name == name) else {
            return Err(Fault::rejected(format_args!("unknown symmetry `{}`", shown(name))));
        };
        let pairs = pairs.get_or_init(|| pair_nodes(cover, symmetry, supposed));
        for &(node, image) in pairs.as_ref().map_err(Fault::clone)? {
            supposed.watch.spend(1)?;
            if node == image {
                continue;
            }
            let (least, most) = (supposed.range(node).least, supposed.range(image).most);
            if least > most {
                return Ok(());
            }
            require!(
                least == most,
                "node {} can still be less than its image, node {}",
                node + 1,
                image + 1
            );
        }
        Err(Fault::rejected("every node of the order can still equal its image"))
    }
}

fn pair_nodes(cover: &Cover, symmetry: Symmetry, supposed: &Supposed) -> Result<NodeImages> {
    let declarations = supposed.declarations;
    // This leaves the cells as the only sites, apart from those of caps.
    require!(
        cover.objective == Objective::Turns && cover.symmetry.is_none(),
        "the rule needs the objective `turns` and a problem with no `symmetry`"
    );
    require!(
        cover.conditions.caps_are_symmetric(),
        "the rule needs every term of the problem's `rules` to count on the whole board"
    );
    let Some(order) = &declarations.order else {
        return Err(Fault::rejected("the formula has no `order` line"));
    };
    let tallies = order.iter().map(|&node| declarations.nodes[node].tally).collect();
    let images = site_images(cover, symmetry, &tallies, supposed)?;
    let mut pairs = Vec::new();
    for &node in order {
        supposed.watch.spend(declarations.nodes[node].size)?;
        let Some(image) = node_image(declarations, node, &images) else {
            return Err(Fault::rejected(format_args!(
                "no node is the image of node {} under `{}`",
                node + 1,
                symmetry.name
            )));
        };
        pairs.push((node, image));
    }
    Ok(pairs)
}

/// The image of each site, once the symmetry is seen to keep states, costs and values.
fn site_images(
    cover: &Cover,
    symmetry: Symmetry,
    tallies: &BTreeSet<usize>,
    supposed: &Supposed,
) -> Result<HashMap<Term, Term>> {
    let (board, declarations, name) = (&cover.board, supposed.declarations, symmetry.name);
    symmetry.expect_keeps(board)?;
    for tally in tallies {
        require!(
            declarations.slack_tallies.contains(tally),
            "the order has a node of tally {}, which is not a slack tally",
            tally + 1
        );
    }
    let weighted: HashSet<_> =
        declarations.potentials.iter().flat_map(Potential::weighted_sites).collect();
    let site_of = |cell| declarations.structure.site_named(&site_name(cell));
    let mut images = HashMap::new();
    for cell in board.cells() {
        supposed.watch.spend(64)?;
        let image = symmetry.cell(board, cell);
        let (site, image_site) = (site_of(cell)?, site_of(image)?);
        images.insert(Term::Site(site.id), Term::Site(image_site.id));
        // Repeating the symmetry comes back to this cell. So if each cell's states map into those
        // of its image, they map onto them.
        let image_states = cell_states(cover, image);
        let twin = |(codes, state): (_, State)| {
            let codes = symmetry.codes(&cover.leaper, codes);
            image_states.iter().position(|it| it.0 == codes && it.1.cost == state.cost)
        };
        let Some(twins) =
            cell_states(cover, cell).into_iter().map(twin).collect::<Option<Vec<_>>>()
        else {
            return Err(Fault::rejected(format_args!(
                "`{name}` does not keep the restrictions: square {cell} has a state that {image} lacks"
            )));
        };
        // With no weights at either site, slack depends on cost alone, and the costs agree.
        if weighted.contains(&site.id) || weighted.contains(&image_site.id) {
            for &tally in tallies {
                let [here, there] = [&site, &image_site].map(|it| declarations.values(tally, it));
                require!(
                    here.iter().zip(&twins).all(|(&value, &twin)| value == there[twin]),
                    "`{name}` does not keep the values of tally {}: squares {cell} and {image} differ",
                    tally + 1
                );
            }
        }
    }
    Ok(images)
}

/// The node of the same tally whose terms are exactly the images of this node's.
fn node_image(
    declarations: &Declarations,
    node: usize,
    images: &HashMap<Term, Term>,
) -> Option<usize> {
    let nodes = &declarations.nodes;
    let wanted = terms(declarations, node).into_iter().map(|it| images.get(&it).copied());
    let wanted = wanted.collect::<Option<BTreeSet<Term>>>()?;
    // The nodes that hold a term are its ancestors, and no two of those have the same size.
    let mut image = *declarations.tallies[nodes[node].tally].nodes.get(wanted.first()?)?;
    while nodes[image].size < wanted.len() {
        image = nodes[image].parent?;
    }
    (terms(declarations, image) == wanted).then_some(image)
}

fn terms(declarations: &Declarations, node: usize) -> BTreeSet<Term> {
    let (mut terms, mut pending) = (BTreeSet::new(), vec![node]);
    while let Some(node) = pending.pop() {
        match declarations.nodes[node].parts {
            Parts::Term(term) => terms.extend([term]),
            Parts::Sum(a, b) => pending.extend([a, b]),
        }
    }
    terms
}
