//! A knight's move as a tile, and the facts about tiles that every bound rests on.
//!
//! A **square** here is the unit square between four cells, named by its lower left one. Its
//! diagonals cut it into four **quarters**. A quarter is named by a point inside it, with
//! coordinates multiplied by 4: those of square (0, 0) are (2, 1), (3, 2), (2, 3) and (1, 2).

use crate::checker::fault::{Result, require};
use crate::checker::geometry::crossings::cross;
use crate::checker::geometry::{Cell, Leaper};

pub(super) type Quarter = Cell;

/// A move, with the parallelogram that has it as its long diagonal and a unit edge as its short one.
#[derive(Clone, Copy)]
pub(super) struct Tile {
    pub ends: [Cell; 2],
    pub quarters: [Quarter; 4],
}

impl Tile {
    pub(super) fn new(from: Cell, step: Cell) -> Self {
        let long = Cell(step.0 / 2, step.1 / 2);
        let short = step - long - long;
        let quarter = |(along, across): (isize, isize)| {
            Cell(
                4 * from.0 + along * long.0 + across * short.0,
                4 * from.1 + along * long.1 + across * short.1,
            )
        };
        Self { ends: [from, from + step], quarters: [(2, 1), (3, 2), (5, 2), (6, 3)].map(quarter) }
    }

    pub(super) fn shared(&self, other: &Self) -> Vec<Quarter> {
        self.quarters.into_iter().filter(|quarter| other.quarters.contains(quarter)).collect()
    }

    /// Whether it is this move, from either end.
    pub(super) fn joins(&self, [one, other]: [Cell; 2]) -> bool {
        self.ends == [one, other] || self.ends == [other, one]
    }
}

pub(super) fn square_of(Cell(x, y): Quarter) -> Cell {
    Cell(x.div_euclid(4), y.div_euclid(4))
}

/// Whether the quarter lies along a unit edge that ends at the cell.
fn is_at(quarter: Quarter, Cell(x, y): Cell) -> bool {
    matches!((quarter.0.abs_diff(4 * x), quarter.1.abs_diff(4 * y)), (1, 2) | (2, 1))
}

/// The cells within 4 of the origin. No move from any other comes near a move from the origin.
fn nearby() -> impl Iterator<Item = Cell> {
    (-4..=4).flat_map(|y| (-4..=4).map(move |x| Cell(x, y)))
}

/// Confirms Lemma 1 for each move from the origin, and so for every move.
pub(super) fn check_lemma(knight: &Leaper) -> Result<()> {
    let steps = || (0..8).map(|code| knight.step(code));
    for step in steps() {
        let tile = Tile::new(Cell(0, 0), step);
        let is_between = |at: isize, end: isize| (4 * end.min(0)..4 * end.max(0)).contains(&at);
        require!(
            tile.quarters.iter().all(|it| is_between(it.0, step.0) && is_between(it.1, step.1))
                && tile.shared(&Tile::new(step, Cell(0, 0) - step)).len() == 4,
            "the tile of {step:?} is misplaced"
        );
        for cell in nearby() {
            let count = |is_counted: &dyn Fn(Quarter) -> bool| {
                tile.quarters.into_iter().filter(|&quarter| is_counted(quarter)).count()
            };
            let [upright, sideways] = [0, 1]
                .map(|parity| count(&|it| square_of(it) == cell && it.0.rem_euclid(2) == parity));
            require!(upright == sideways, "the tile of {step:?} is uneven in the square {cell}");
            require!(
                count(&|it| is_at(it, cell)) % 3 == usize::from(tile.ends.contains(&cell)),
                "the tile of {step:?} has the wrong number of quarters at {cell}"
            );
            for other_step in steps().filter(|&it| !tile.joins([cell, cell + it])) {
                let shared = tile.shared(&Tile::new(cell, other_step)).len();
                require!(
                    shared <= 2 && (shared > 0) == cross(step, cell, other_step),
                    "the tiles of {step:?} and of {other_step:?} from {cell} share {shared} quarters"
                );
            }
        }
    }
    Ok(())
}
