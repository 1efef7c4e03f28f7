//! What sums add to a cover's sites: those of each cap, and those of two moves that cross.

use crate::checker::fault::Result;
use crate::checker::geometry::crossings;
use crate::checker::kernel::structure::{State, Structure};
use crate::checker::problems::cover::conditions::Cap;
use crate::checker::problems::cover::definition::{Cover, Objective};
use crate::checker::problems::cover::sites::{Moves, cell_states, move_name, site_name};
use crate::checker::problems::cover::sums::{Signed, once};
use crate::checker::problems::products;
use crate::checker::watch::Watch;

/// The structure must have the sites of the cells.
pub(super) fn add(
    cover: &Cover,
    moves: &Moves,
    structure: &mut Structure,
    watch: &Watch,
) -> Result<()> {
    let mut all_crossings = once(|| crossings::possible(&cover.board, &cover.leaper, watch));
    let mut weight = i32::from(cover.objective == Objective::Crossings);
    if let Some(goal) = &cover.goal {
        weight = goal.signed().per_crossing();
        structure.least_cost +=
            i128::from(goal.offset + goal.signed().least_of_crossings(&mut all_crossings)?);
    }
    let mut by_cap = Vec::new();
    for Cap { name, sum, most } in cover.conditions.caps() {
        structure.add_cap(name.clone(), most, sum.least_of_crossings(&mut all_crossings)?)?;
        add_sites(sum, &name, cover, moves, structure, watch)?;
        by_cap.push(sum.per_crossing());
    }
    let (leaper, by_atom) = (cover.leaper, moves.by_atom.clone());
    products::add_weighted(structure, weight, by_cap, move |first, second| {
        let ((from, code), (other, other_code)) = (by_atom[first], by_atom[second]);
        crossings::cross(leaper.step(code), other - from, leaper.step(other_code)).into()
    });

    Ok(())
}

/// Gives the newest cap a site for each cell and each move that has terms.
fn add_sites(
    sum: Signed,
    name: &str,
    cover: &Cover,
    moves: &Moves,
    structure: &mut Structure,
    watch: &Watch,
) -> Result<()> {
    let board = &cover.board;
    for (index, terms) in sum.by_place(board, |term| term.code.is_none()) {
        watch.spend(32 * terms.len())?;
        let cell = board.cell(index);
        let scope = structure.site_named(&site_name(cell))?.scope.into_owned();
        let costed = |(codes, state)| State { cost: sum.at(&terms, codes), ..state };
        let states: Vec<State> = cell_states(cover, cell).into_iter().map(costed).collect();
        structure.add_cap_site(format!("{name}/{}", site_name(cell)), &scope, &states)?;
    }
    for (index, terms) in sum.by_place(board, |term| term.code.is_some()) {
        watch.spend(8 * terms.len())?;
        for (code, atom) in moves.atoms[index].into_iter().enumerate() {
            if let Some(atom) = atom.filter(|_| terms.iter().any(|it| it.code == Some(code))) {
                let used = State { truths: 1, cost: sum.at(&terms, 1 << code) };
                let site = format!("{name}/move:{}", move_name(board.cell(index), code));
                structure.add_cap_site(site, &[atom], &[State { truths: 0, cost: 0 }, used])?;
            }
        }
    }
    Ok(())
}
