//! The atoms and sites of every cover. Each move has an atom, which says that it is used. Each cell
//! has a site, whose states are the pairs of moves that it may have.

use crate::checker::fault::{Result, limit};
use crate::checker::geometry::{Cell, Codes, is_turn, opposite};
use crate::checker::kernel::structure::{Atom, State, Structure};
use crate::checker::problems::cover::definition::{Cover, Objective};
use crate::checker::problems::cover::sums::Goal;
use crate::checker::watch::Watch;

/// It bounds the time and memory that one claim of a few bytes can ask for.
const MOST_CELLS: usize = 250_000;

/// Which atom stands for which move.
pub(crate) struct Moves {
    /// By the board's index and the code, at both ends of each move.
    pub atoms: Vec<[Option<Atom>; 8]>,
    /// Each move from the end at which its code is below 4.
    pub by_atom: Vec<(Cell, usize)>,
}

impl Moves {
    /// Makes the moves the first atoms of a structure, in the order of the format.
    pub(crate) fn add(cover: &Cover, structure: &mut Structure, watch: &Watch) -> Result<Self> {
        let board = &cover.board;
        limit("cells for a lower bound", board.area(), MOST_CELLS)?;
        let mut moves = Self { atoms: vec![[None; 8]; board.area()], by_atom: Vec::new() };
        for cell in board.cells() {
            watch.spend(4)?;
            for (code, end) in board.moves(&cover.leaper, cell).filter(|it| it.0 < 4) {
                let atom = structure.add_atom(format!("move:{}", move_name(cell, code)))?;
                moves.by_atom.push((cell, code));
                moves.atoms[board.index(cell)][code] = Some(atom);
                moves.atoms[board.index(end)][opposite(code)] = Some(atom);
            }
        }
        Ok(moves)
    }
}

pub(crate) fn move_name(Cell(x, y): Cell, code: usize) -> String {
    format!("{x},{y},{code}")
}

pub(crate) fn site_name(Cell(x, y): Cell) -> String {
    format!("cell:{x},{y}")
}

/// `ends` is empty, or for an open tour has one more atom for each cell in order.
pub(super) fn add_cells(
    cover: &Cover,
    moves: &Moves,
    ends: &[Atom],
    structure: &mut Structure,
    watch: &Watch,
) -> Result<()> {
    let goal = cover.goal.as_ref().map(Goal::signed);
    let by_place = goal.map(|sum| sum.by_place(&cover.board, |_| true)).unwrap_or_default();
    for (number, cell) in cover.board.cells().enumerate() {
        watch.spend(4)?;
        let atoms = moves.atoms[cover.board.index(cell)].into_iter().flatten();
        let scope: Vec<Atom> = atoms.chain(ends.get(number).copied()).collect();
        let terms = by_place.get(&cover.board.index(cell)).map_or(&[][..], Vec::as_slice);
        watch.spend(32 * terms.len())?;
        let costed = |(codes, state): (Codes, State)| State {
            cost: goal.map_or(state.cost, |sum| sum.at(terms, codes)),
            ..state
        };
        let states: Vec<State> = cell_states(cover, cell).into_iter().map(costed).collect();
        structure.add_site(site_name(cell), &scope, &states)?;
    }
    Ok(())
}

/// The states of a cell's site, each with the codes of its moves. A `goal` is not yet in the costs.
pub(super) fn cell_states(cover: &Cover, cell: Cell) -> Vec<(Codes, State)> {
    let moves: Vec<usize> = cover.board.moves(&cover.leaper, cell).map(|it| it.0).collect();
    let mut states = Vec::new();
    if cover.is_lone() && cover.objection(cell, 0).is_none() {
        states.push((0, State { truths: 1, cost: 0 }));
    }
    for first in 0..moves.len() {
        // The place after the last move stands for having one move only: an open tour's end.
        for second in first + 1..=moves.len() {
            let codes = 1 << moves[first] | moves.get(second).map_or(0, |code| 1 << code);
            if cover.objection(cell, codes).is_none() {
                let truths = 1 << first | 1 << second;
                let cost = (cover.objective == Objective::Turns && is_turn(codes)).into();
                states.push((codes, State { truths, cost }));
            }
        }
    }
    states
}
