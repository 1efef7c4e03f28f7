//! Gives up on a path as soon as no entry that begins with it can pass the filter.
//!
//! This only saves time: the filter still tests each entry.

use super::formula::code;
use super::{Filter, Formula, Group};
use crate::board::{Board, Cell, Leaper, Move};

/// What is known of a path so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    crossings: usize,
    /// The placements before this one are ruled out.
    placement: usize,
}

#[derive(Clone)]
pub(super) struct Prospects<'a> {
    board: &'a Board,
    group: Group,
    formula: Option<&'a Formula>,
    most_crossings: Option<usize>,
    /// Every way to lay the wanted polygon on the board, starting with a move to be deleted.
    placements: Option<Vec<[Cell; 8]>>,
    /// By cell: the place on the path, and the symmetry, of which it was last the image.
    origin: Vec<(usize, usize)>,
}

impl<'a> Prospects<'a> {
    pub fn new(board: &'a Board, group: Group, filter: &'a Filter) -> Self {
        Self {
            board,
            group,
            formula: filter.formula.as_ref(),
            most_crossings: filter.self_crossings,
            placements: filter
                .polygon
                .map(|named| named.placements(board).map(|it| it.1).collect()),
            origin: vec![(0, 0); board.area()],
        }
    }

    /// The outlook after the path's last cell, given the one before it. `None` if it is hopeless.
    pub fn extend(&mut self, path: &[Cell], mut outlook: Outlook) -> Option<Outlook> {
        if self.formula.is_some_and(|formula| !self.spells(formula, path)) {
            return None;
        }
        if let Some(most) = self.most_crossings {
            let mut moves =
                path.windows(2).filter_map(|two| Move::between(Leaper::KNIGHT, two[0], two[1]));
            if let Some(last) = moves.next_back() {
                outlook.crossings += moves.filter(|step| step.crosses(last)).count();
            }
            if outlook.crossings > most {
                return None;
            }
        }
        if let Some(placements) = &self.placements {
            let head = path.len() - 1;
            for (number, symmetry) in self.group.symmetries().into_iter().enumerate() {
                self.origin[self.board.index(symmetry.cell(self.board, path[head]))] =
                    (head, number);
            }
            let left = &placements[outlook.placement..];
            outlook.placement += left.iter().position(|cells| self.may_link(cells, path))?;
        }
        Some(outlook)
    }

    /// Whether the path begins the formula, read from either end.
    fn spells(&self, formula: &Formula, path: &[Cell]) -> bool {
        let (spelt, codes) = (path.iter().map(|&cell| code(self.board, cell)), formula.codes());
        spelt.clone().zip(codes).all(|(a, &b)| a == b)
            || spelt.zip(codes.iter().rev()).all(|(a, &b)| a == b)
    }

    /// Whether alternate sides of the polygon can still lie one on each image of a closed path.
    fn may_link(&self, cells: &[Cell; 8], path: &[Cell]) -> bool {
        let origin = |cell: Cell| {
            let (place, number) = self.origin[self.board.index(cell)];
            let image = self.group.symmetries()[number].cell(self.board, *path.get(place)?);
            (image == cell).then_some((place, number))
        };
        let mut opened = [false; 4];
        cells.chunks(2).all(|side| {
            let (holds, circuit) = match (origin(side[0]), origin(side[1])) {
                (None, None) => return true,
                (Some((one, circuit)), Some((other, same))) => {
                    (circuit == same && one.abs_diff(other) == 1, circuit)
                }
                (Some((place, circuit)), None) | (None, Some((place, circuit))) => {
                    (place == 0 || place + 1 == path.len(), circuit)
                }
            };
            holds && !std::mem::replace(&mut opened[circuit], true)
        })
    }
}
