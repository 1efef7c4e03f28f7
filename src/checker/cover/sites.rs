//! The atoms, sites and counts of a cover.

use crate::checker::cover::{Cover, Objective, Shape};
use crate::checker::crossings::{self, FORWARD};
use crate::checker::fault::{Result, limit};
use crate::checker::geometry::{Cell, Codes, Symmetry, each_code, is_turn, opposite};
use crate::checker::structure::{Atom, MOST_SITES, Site, State, Structure};
use crate::checker::watch::Watch;

const MOST_CELLS: usize = 250_000;

/// Where the moves and cells of a cover are in its structure. Lists are by the board's index.
pub(crate) struct Atoms {
    /// The atom of each move, by its code, at both its ends.
    pub moves: Vec<[Option<Atom>; 8]>,
    /// The site of each cell.
    pub cells: Vec<Site>,
    /// `X,Y,C` for the atom of each move.
    move_names: Vec<String>,
}

pub(crate) fn build(cover: &Cover, watch: &Watch) -> Result<(Structure, Atoms)> {
    let board = &cover.board;
    limit("cells for a lower bound", board.area(), MOST_CELLS)?;
    let crossing_kinds = match cover.objective {
        Objective::Crossings => crossing_kinds(cover)?,
        Objective::Turns | Objective::None => Vec::new(),
    };
    let mut builder = Builder {
        cover,
        watch,
        structure: Structure::default(),
        atoms: Atoms {
            moves: vec![[None; 8]; board.area()],
            cells: vec![Site::MAX; board.area()],
            move_names: Vec::new(),
        },
    };
    builder.add_moves()?;
    builder.add_cells()?;
    for kind in crossing_kinds {
        builder.add_products(kind)?;
    }
    if let Some(rotation) = cover.symmetry {
        builder.add_orbits(rotation)?;
    }
    Ok((builder.structure, builder.atoms))
}

/// The forward moves `first`, at any cell, and `second`, at `offset` from it, cross.
#[derive(Clone, Copy)]
struct CrossingKind {
    first: usize,
    offset: Cell,
    second: usize,
}

/// The kinds of crossing that fit in the rectangle, unless there are too many crossings in all.
fn crossing_kinds(cover: &Cover) -> Result<Vec<CrossingKind>> {
    let (board, leaper) = (&cover.board, &cover.leaper);
    let mut kinds = Vec::new();
    let mut total = 0;
    for offset in crossings::offsets(board, leaper) {
        for (first, second) in crossings::crossing_codes(leaper, offset) {
            let ends = [leaper.step(first), offset, offset + leaper.step(second)];
            let room = |side: isize, ends: [isize; 3]| {
                let extent =
                    ends.into_iter().fold(0, isize::max) - ends.into_iter().fold(0, isize::min);
                (side - extent).max(0).cast_unsigned()
            };
            let places = room(board.width(), ends.map(|it| it.0))
                * room(board.height(), ends.map(|it| it.1));
            total += places;
            limit("pairs of crossing moves", total, MOST_SITES)?;
            if places > 0 {
                kinds.push(CrossingKind { first, offset, second });
            }
        }
    }
    Ok(kinds)
}

struct Builder<'a> {
    cover: &'a Cover,
    watch: &'a Watch<'a>,
    structure: Structure,
    atoms: Atoms,
}

impl Builder<'_> {
    fn move_at(&self, cell: Cell, code: usize) -> Option<Atom> {
        let board = &self.cover.board;
        board.contains(cell).then(|| self.atoms.moves[board.index(cell)][code])?
    }

    /// The moves are the first atoms, in the order of the format.
    fn add_moves(&mut self) -> Result<()> {
        let board = &self.cover.board;
        for cell in board.cells() {
            self.watch.spend(1)?;
            for (code, end) in board.moves(&self.cover.leaper, cell).filter(|it| it.0 < 4) {
                let name = format!("{},{},{code}", cell.0, cell.1);
                let atom = self.structure.add_atom(format!("move:{name}"))?;
                self.atoms.move_names.push(name);
                self.atoms.moves[board.index(cell)][code] = Some(atom);
                self.atoms.moves[board.index(end)][opposite(code)] = Some(atom);
            }
        }
        Ok(())
    }

    fn add_cells(&mut self) -> Result<()> {
        let board = &self.cover.board;
        let open = self.cover.shape == Shape::Open;
        let mut ends = [Vec::new(), Vec::new()];
        for cell in board.cells() {
            self.watch.spend(1)?;
            let Cell(x, y) = cell;
            let mut scope: Vec<Atom> = (0..8).filter_map(|code| self.move_at(cell, code)).collect();
            if open {
                let end = self.structure.add_atom(format!("end:{x},{y}"))?;
                ends[usize::from((x + y) % 2 == 1)].push(end);
                scope.push(end);
            }
            let states: Vec<State> = cell_states(self.cover, cell).iter().map(|it| it.1).collect();
            let site = self.structure.add_site(format!("cell:{x},{y}"), &scope, &states)?;
            self.atoms.cells[board.index(cell)] = site;
        }
        if open {
            self.add_end_counts(ends)?;
        }
        Ok(())
    }

    fn add_end_counts(&mut self, [even, odd]: [Vec<Atom>; 2]) -> Result<()> {
        self.structure.add_count("ends".to_owned(), [&even[..], &odd].concat(), 2)?;
        // If every move changes colour, a path's ends have whichever colour it has more of.
        let (a, b) = self.cover.leaper.leap();
        let even_ends = u32::try_from(1 + even.len().cast_signed() - odd.len().cast_signed());
        if let (1, Ok(even_ends @ 0..=2)) = ((a + b) % 2, even_ends) {
            self.structure.add_count("ends:even".to_owned(), even, even_ends)?;
            self.structure.add_count("ends:odd".to_owned(), odd, 2 - even_ends)?;
        }
        Ok(())
    }

    fn add_products(&mut self, kind: CrossingKind) -> Result<()> {
        let states =
            [0b00, 0b01, 0b10, 0b11].map(|truths| State { truths, cost: (truths == 0b11).into() });
        for cell in self.cover.board.cells() {
            self.watch.spend(1)?;
            let first = self.move_at(cell, kind.first);
            if let Some((first, second)) = first.zip(self.move_at(cell + kind.offset, kind.second))
            {
                let names = &self.atoms.move_names;
                let name = format!("product:{}:{}", names[first], names[second]);
                self.structure.add_site(name, &[first, second], &states)?;
            }
        }
        Ok(())
    }

    fn add_orbits(&mut self, rotation: Symmetry) -> Result<()> {
        let (board, leaper) = (&self.cover.board, &self.cover.leaper);
        let states = [0b00, 0b11].map(|truths| State { truths, cost: 0 });
        for cell in board.cells() {
            self.watch.spend(1)?;
            for code in each_code(leaper.codes() & FORWARD) {
                let image = each_code(rotation.codes(leaper, 1 << code))
                    .find_map(|code| self.move_at(rotation.cell(board, cell), code));
                let pair = self.move_at(cell, code).zip(image);
                if let Some((atom, image)) = pair.filter(|(atom, image)| atom != image) {
                    let name = format!("orbit:{}", self.atoms.move_names[atom]);
                    self.structure.add_site(name, &[atom, image], &states)?;
                }
            }
        }
        Ok(())
    }
}

/// The states of a cell's site, each with the codes of its moves.
pub(crate) fn cell_states(cover: &Cover, cell: Cell) -> Vec<(Codes, State)> {
    let moves: Vec<usize> = cover.board.moves(&cover.leaper, cell).map(|it| it.0).collect();
    let mut states = Vec::new();
    for first in 0..moves.len() {
        // The place after the last move is that of the `end` atom, which has no code.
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
