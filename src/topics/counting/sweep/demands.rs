//! A question as a sweep reads it: the ways in which each cell may have its moves, the sums that
//! are capped, and the symmetries that a tour must have.

use anyhow::{Result, ensure};

use crate::board::{Board, Cell, Leaper, Shape, Symmetry, codes_in, opposite};
use crate::engine::budget::Budget;
use crate::topics::counting::without_limit;
use crate::topics::tours::conditions::{Counted, Sum, Term};
use crate::topics::tours::{Goal, MAX_AREA, Objective, Tours};

/// The place of the measure among the sums. It is carried beside each count, not in the profile.
pub const MEASURE: usize = 0;

pub struct Demands {
    pub board: Board,
    pub leaper: Leaper,
    pub shape: Shape,
    /// By the board's index, the code bits that a cell may have.
    pub ways: Vec<Vec<u8>>,
    /// Each with the most that it may be. The first is the measure.
    pub sums: Vec<(Sum, Option<i64>)>,
    /// These, and so their products, map every tour to itself.
    pub symmetries: Vec<Symmetry>,
}

impl Demands {
    /// Whether a counting argument shows that there is no tour, which spares a sweep. It refuses a
    /// board that is too large for either.
    pub fn is_obstructed(tours: &Tours, budget: &Budget) -> Result<bool> {
        let board = &tours.board;
        ensure!(
            board.area() <= MAX_AREA,
            "a {board} board is past the limit of {MAX_AREA} squares"
        );
        budget.check()?;
        Ok(tours.obstruction(&tours.problem(Objective::None), budget)?.is_some())
    }

    /// The tours that `symmetry` leaves unchanged, told apart by a measure if one is given.
    pub fn new(
        tours: &Tours,
        measure: Objective,
        symmetry: Symmetry,
        budget: &Budget,
    ) -> Result<Self> {
        // A limit costs far less as the measure than as one more sum in the profile.
        let (others, measure, limit) = without_limit(tours, measure);
        let conditions = others.conditions()?;
        let mut sums = vec![(Goal::from(measure).sum(tours)?, limit)];
        sums.extend(conditions.caps.iter().map(|cap| (cap.sum.clone(), Some(cap.most))));
        let Tours { board, leaper, shape, .. } = tours;
        if *shape == Shape::Open {
            sums.push((Sum::new(&[Term::all(Counted::End)], 1, tours)?, Some(2)));
        }
        let own = Some(symmetry).filter(|&it| it != Symmetry::Identity);
        let symmetries = conditions.rotation.into_iter().chain(own).collect();
        let mut demands = Self {
            board: board.clone(),
            leaper: *leaper,
            shape: *shape,
            ways: vec![Vec::new(); board.area()],
            sums,
            symmetries,
        };
        let image = |symmetry: Symmetry, (cell, bits): (Cell, u8)| {
            (symmetry.cell(board, cell), symmetry.bits(*leaper, bits))
        };
        for cell in board.cells() {
            budget.check()?;
            let on_board = board.neighbours(*leaper, cell).fold(0, |all, it| all | 1 << it.0);
            let ways =
                (0..=on_board).filter(|bits: &u8| bits & !on_board == 0 && bits.count_ones() <= 2);
            // In a symmetric tour, a condition on one cell binds its images too.
            let is_allowed = |&bits: &u8| {
                demands.orbit((cell, bits), image).iter().all(|it| conditions.allows(it.0, it.1))
            };
            demands.ways[board.index(cell)] = ways.filter(is_allowed).collect();
        }
        demands.drop_unreturned_ways(budget)?;
        Ok(demands)
    }

    pub fn ways(&self, cell: Cell) -> &[u8] {
        &self.ways[self.board.index(cell)]
    }

    /// The moves of a cell that some way has, each with the cell to which it leads.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = (u8, Cell)> + use<> {
        let (leaper, usable) = (self.leaper, self.ways(cell).iter().fold(0, |all, it| all | it));
        codes_in(usable).map(move |code| (code, cell.shifted(leaper.step(code))))
    }

    /// Everything to which the symmetries carry a cell or a move, itself first.
    pub fn orbit<T: Copy + Eq>(&self, first: T, image: impl Fn(Symmetry, T) -> T) -> Vec<T> {
        let (mut orbit, mut next) = (vec![first], 0);
        while let Some(&known) = orbit.get(next) {
            for &symmetry in &self.symmetries {
                let found = image(symmetry, known);
                orbit.extend(Some(found).filter(|found| !orbit.contains(found)));
            }
            next += 1;
        }
        orbit
    }

    /// Keeps only the ways with which each neighbour can agree, so that a move which the conditions
    /// rule out does not widen the frontier.
    fn drop_unreturned_ways(&mut self, budget: &Budget) -> Result<()> {
        let mut pending: Vec<Cell> = self.board.cells().collect();
        while let Some(cell) = pending.pop() {
            budget.check()?;
            for (code, other) in self.board.neighbours(self.leaper, cell) {
                let can =
                    [0, 1].map(|used| self.ways(cell).iter().any(|it| it >> code & 1 == used));
                let ways = &mut self.ways[self.board.index(other)];
                let before = ways.len();
                ways.retain(|bits| can[usize::from(bits >> opposite(code) & 1)]);
                pending.extend((ways.len() < before).then_some(other));
            }
        }
        Ok(())
    }
}
