//! The rule `symmetry NAME`: the rival whose `order` values are least is not beaten by its image.
//!
//! There is one `order` line for a whole refutation, so all clauses, in all cases and under all
//! symmetries, speak of the same rival.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use crate::checker::cover::sites::{Atoms, cell_states};
use crate::checker::cover::{Cover, Objective};
use crate::checker::declarations::{Declarations, Parts};
use crate::checker::fault::{Fault, Result, require};
use crate::checker::geometry::Symmetry;
use crate::checker::rules::Supposed;
use crate::checker::structure::Site;

/// Each node N of the `order` line, with g(N).
type Pairs = Vec<(usize, usize)>;

/// Remembers, for each symmetry, that it was found to map rivals to rivals.
#[derive(Default)]
pub(super) struct SymmetryRule([OnceLock<Result<Pairs>>; 7]);

impl SymmetryRule {
    pub(super) fn justify(
        &self,
        cover: &Cover,
        atoms: &Atoms,
        name: &str,
        supposed: &Supposed,
    ) -> Result<()> {
        let mut known = Symmetry::ALL.into_iter().zip(&self.0);
        let Some((symmetry, pairs)) = known.find(|(symmetry, _)| symmetry.name == name) else {
            return Err(Fault::rejected(format_args!("unknown symmetry `{name}`")));
        };
        let pairs = pairs.get_or_init(|| pair_nodes(cover, atoms, symmetry, supposed));
        for &(node, image) in pairs.as_ref().map_err(Fault::clone)? {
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

fn pair_nodes(
    cover: &Cover,
    atoms: &Atoms,
    symmetry: Symmetry,
    supposed: &Supposed,
) -> Result<Pairs> {
    let declarations = supposed.declarations;
    // This leaves the cells as the only sites.
    require!(
        cover.objective == Objective::Turns && cover.symmetry.is_none(),
        "the rule needs the objective `turns` and a problem with no `symmetry`"
    );
    let Some(order) = &declarations.order else {
        return Err(Fault::rejected("the formula has no `order` line"));
    };
    let tallies = order.iter().map(|&node| declarations.nodes[node].tally).collect();
    let images = site_images(cover, atoms, symmetry, &tallies, supposed)?;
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
    atoms: &Atoms,
    symmetry: Symmetry,
    tallies: &BTreeSet<usize>,
    supposed: &Supposed,
) -> Result<Vec<Site>> {
    let (board, declarations, name) = (&cover.board, supposed.declarations, symmetry.name);
    board.expect_symmetry(symmetry)?;
    for tally in tallies {
        require!(
            declarations.slack_tallies.contains(tally),
            "the order has a node of tally {}, which is not a slack tally",
            tally + 1
        );
    }
    let mut images = vec![Site::MAX; declarations.structure.site_count()];
    for cell in board.cells() {
        supposed.watch.spend(64 * tallies.len() + 1)?;
        let image = symmetry.cell(board, cell);
        let (site, image_site) = (atoms.cells[board.index(cell)], atoms.cells[board.index(image)]);
        images[site] = image_site;
        // Mapping into the image's states, at every cell of a finite orbit, is mapping onto them.
        let image_states = cell_states(cover, image);
        for (codes, state) in cell_states(cover, cell) {
            let codes = symmetry.codes(&cover.leaper, codes);
            let twin = image_states.iter().find(|it| it.0 == codes && it.1.cost == state.cost);
            let Some(&(_, twin)) = twin else {
                return Err(Fault::rejected(format_args!(
                    "`{name}` does not keep the restrictions: square {cell} has a state that {image} lacks"
                )));
            };
            for &tally in tallies {
                require!(
                    declarations.value(tally, site, state)
                        == declarations.value(tally, image_site, twin),
                    "`{name}` does not keep the values of tally {}: squares {cell} and {image} differ",
                    tally + 1
                );
            }
        }
    }
    Ok(images)
}

/// The node of the same tally whose terms are exactly the images of this node's.
fn node_image(declarations: &Declarations, node: usize, images: &[Site]) -> Option<usize> {
    let nodes = &declarations.nodes;
    let wanted: BTreeSet<Site> = terms(declarations, node).iter().map(|&it| images[it]).collect();
    // The nodes that hold a term are its ancestors, and no two of those have the same size.
    let mut image = *declarations.tallies[nodes[node].tally].nodes.get(wanted.first()?)?;
    while nodes[image].size < wanted.len() {
        image = nodes[image].parent?;
    }
    (terms(declarations, image) == wanted).then_some(image)
}

fn terms(declarations: &Declarations, node: usize) -> BTreeSet<Site> {
    let (mut terms, mut pending) = (BTreeSet::new(), vec![node]);
    while let Some(node) = pending.pop() {
        match declarations.nodes[node].parts {
            Parts::Term(site) => terms.extend([site]),
            Parts::Sum(a, b) => pending.extend([a, b]),
        }
    }
    terms
}
