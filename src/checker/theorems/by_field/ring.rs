//! The ring: the atoms and sites of the covers whose interior follows one field.
//!
//! The interior is straight, so it costs nothing, and each of its lines is a **chord** between two
//! cells of the ring that all these covers use. Only the moves within the ring have atoms.

use std::collections::HashSet;

use crate::checker::fault::{Fault, Result, require};
use crate::checker::geometry::{Board, Cell, Codes, each_code, is_turn, opposite};
use crate::checker::kernel::hashing::QuickMap;
use crate::checker::kernel::structure::{Atom, State, Structure};
use crate::checker::kernel::supposed::Supposed;
use crate::checker::problems::cover::sites::{move_name, site_name};
use crate::checker::problems::cover::{Cover, Shape};
use crate::checker::syntax::formula::OwnRules;
use crate::checker::syntax::words::Words;
use crate::checker::theorems::all_sizes::fields::Field;
use crate::checker::watch::Watch;

/// Two rectangles that cross: one is `depth` from the top and the bottom and `corner` from the left
/// and the right, and the other the reverse. With both equal, it is the cells of that depth or more.
#[derive(Clone, Copy)]
pub(super) struct Cross {
    pub depth: isize,
    pub corner: isize,
}

impl Cross {
    pub(super) fn contains(self, board: &Board, Cell(x, y): Cell) -> bool {
        let (x, y) = (x.min(board.width() - 1 - x), y.min(board.height() - 1 - y));
        x.min(y) >= self.depth && x.max(y) >= self.corner
    }
}

pub(super) struct Ring<'a> {
    cover: &'a Cover,
    field: &'a Field,
    /// By y and then x.
    pub cells: Vec<Cell>,
    /// For each cell of the ring, by code.
    atoms: QuickMap<Cell, [Option<Atom>; 8]>,
    pub structure: Structure,
}

impl<'a> Ring<'a> {
    /// The interior is the union of the crosses. Their depths must be at least 2, so that a chord
    /// stays on the board.
    pub(super) fn new(
        cover: &'a Cover,
        field: &'a Field,
        interior: &[Cross],
        watch: &Watch,
    ) -> Result<Self> {
        let board = &cover.board;
        let is_outside = |&cell: &Cell| !interior.iter().any(|cross| cross.contains(board, cell));
        let cells: Vec<Cell> = board.cells().filter(is_outside).collect();
        let atoms = cells.iter().map(|&cell| (cell, [None; 8])).collect();
        let mut ring =
            Self { cover, field, cells: Vec::new(), atoms, structure: Structure::default() };
        for &cell in &cells {
            watch.spend(8)?;
            for (code, end) in
                board.moves(&cover.leaper, cell).filter(|it| it.0 < 4 && is_outside(&it.1))
            {
                let atom = ring.structure.add_atom(format!("move:{}", move_name(cell, code)))?;
                ring.atoms.entry(cell).or_default()[code] = Some(atom);
                ring.atoms.entry(end).or_default()[opposite(code)] = Some(atom);
            }
        }
        // Cells with the same moves and the same chords have the same states.
        let mut known = QuickMap::default();
        for &cell in &cells {
            watch.spend(8)?;
            let listed = (0..8).zip(ring.atoms[&cell]).filter_map(|(code, it)| Some((code, it?)));
            let (codes, scope): (Vec<usize>, Vec<Atom>) = listed.unzip();
            let states = known
                .entry((codes, ring.chords(cell)))
                .or_insert_with_key(|(codes, chords)| states(codes, *chords));
            ring.structure.add_site(site_name(cell), &scope, states)?;
        }
        Ok(Self { cells, ..ring })
    }

    /// The moves from a cell of the ring that the field uses at their other end, in the interior.
    fn chords(&self, cell: Cell) -> Codes {
        let moves = self.cover.board.moves(&self.cover.leaper, cell);
        let inward = moves.filter(|(_, end)| !self.atoms.contains_key(end));
        inward
            .map(|(code, end)| Codes::from(usize::from(self.field.at(end)) == code % 4) << code)
            .sum()
    }
}

/// A state is a choice among the moves with these codes that makes up two with the cell's chords.
fn states(codes: &[usize], chords: Codes) -> Vec<State> {
    let mut states = Vec::new();
    for chosen in 0..=((1_u16 << codes.len()) - 1) as Codes {
        if chosen.count_ones() + chords.count_ones() == 2 {
            let pair = each_code(chosen).fold(chords, |pair, place| pair | 1 << codes[place]);
            states.push(State { truths: chosen.into(), cost: is_turn(pair).into() });
        }
    }
    states
}

/// The rule `cut X,Y ...`. With the chords between them, these cells are not all of a tour.
impl OwnRules for Ring<'_> {
    fn justify(&self, rule: &str, arguments: &mut Words, supposed: &Supposed) -> Result<()> {
        if rule != "cut" {
            return Err(Fault::rejected("there is no such rule for a ring"));
        }
        require!(self.cover.shape == Shape::Closed, "a 2-factor need not be connected");
        let cells = arguments.cells()?;
        let inside: HashSet<Cell> = cells.iter().copied().collect();
        require!(!cells.is_empty(), "the set of cells is empty");
        require!(inside.len() == cells.len(), "a square is repeated");
        require!(cells.len() < self.cells.len(), "the set of cells is the whole ring");
        for cell in cells {
            let outside = || Fault::rejected(format_args!("square {cell} is not in the ring"));
            for (code, atom) in self.atoms.get(&cell).ok_or_else(outside)?.iter().enumerate() {
                let end = cell + self.cover.leaper.step(code);
                require!(
                    atom.is_none_or(|atom| supposed.is(atom, false)) || inside.contains(&end),
                    "the clause omits the move from square {cell} to {end}, which leaves the set"
                );
            }
            for step in each_code(self.chords(cell)).map(|code| self.cover.leaper.step(code)) {
                let mut end = cell + step;
                while !self.atoms.contains_key(&end) {
                    supposed.watch.spend(1)?;
                    end = end + step;
                }
                require!(
                    inside.contains(&end),
                    "the chord from square {cell} to {end} leaves the set"
                );
            }
        }
        Ok(())
    }
}
