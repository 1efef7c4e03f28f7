//! A plain count of a small cover's solutions, as a second opinion on a count made another way. It
//! tries every way to give each cell its moves, and judges each result as it would a witness.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::checker::fault::Result;
use crate::checker::geometry::{Cell, Codes, Grid, each_code, opposite};
use crate::checker::problems::Problem;
use crate::checker::problems::cover::definition::{Cover, Shape};
use crate::checker::problems::cover::reader::read_with_conditions;
use crate::checker::problems::cover::sites::cell_states;
use crate::checker::syntax::rows::write_rows;
use crate::checker::watch::{Stop, Watch};

const MOST_CELLS: usize = 64;
/// Each is a look at one cell, so this is well under a second's work.
const MOST_TRIES: usize = 30_000_000;

struct Search<'a> {
    cover: &'a Cover,
    watch: &'a Watch<'a>,
    /// These three are by the board's index: the sets of codes that a cell may have, the codes that
    /// it has so far, and those of its moves that are decided.
    ways: Vec<Vec<Codes>>,
    codes: Vec<Codes>,
    decided: Vec<Codes>,
    tries: usize,
    found: BTreeMap<i64, u64>,
}

/// How many solutions of a cover have each value, or `None` if that would take too long.
///
/// # Errors
///
/// If the problem cannot be read, or soon after `stop` returns true.
pub fn recount(problem: &Value, stop: Stop) -> Result<Option<BTreeMap<i64, u64>>> {
    let watch = &Watch::new(stop);
    let cover = &read_with_conditions(problem, watch)?;
    let board = &cover.board;
    if board.area() > MOST_CELLS || board.cell_count() < 2 {
        return Ok(None);
    }
    let mut ways = vec![Vec::new(); board.area()];
    for cell in board.cells() {
        ways[board.index(cell)] = cell_states(cover, cell).iter().map(|it| it.0).collect();
    }
    let blank = vec![0; board.area()];
    let (codes, decided, found) = (blank.clone(), blank, BTreeMap::new());
    let mut search = Search { cover, watch, ways, codes, decided, tries: 0, found };
    search.extend(&mut board.cells().collect::<Vec<_>>(), 0)?;
    let wording = cover.describe().1;
    let by_value = search.found.iter().map(|(&cost, &count)| (wording.value(cost), count));
    Ok((search.tries <= MOST_TRIES).then(|| by_value.collect()))
}

impl Search<'_> {
    /// The ways of a cell that agree with its settled neighbours, and make no third end.
    fn open_ways(&self, cell: Cell, ends: usize) -> impl Iterator<Item = Codes> {
        let index = self.cover.board.index(cell);
        let (used, decided) = (self.codes[index], self.decided[index]);
        let fits =
            move |codes: &Codes| codes & decided == used && (ends < 2 || !codes.is_power_of_two());
        self.ways[index].iter().copied().filter(fits)
    }

    /// Settles a cell's undecided moves at both their ends. Doing it again undoes it.
    fn toggle(&mut self, cell: Cell, undecided: Codes, codes: Codes) {
        let Cover { board, leaper, .. } = self.cover;
        for code in each_code(undecided) {
            for (end, own) in [(cell, code), (cell + leaper.step(code), opposite(code))] {
                self.decided[board.index(end)] ^= 1 << own;
                self.codes[board.index(end)] ^= (codes >> code & 1) << own;
            }
        }
    }

    /// Settles the cells that are left in every way, always taking next the one with fewest ways.
    fn extend(&mut self, left: &mut [Cell], ends: usize) -> Result<()> {
        self.tries += left.len();
        self.watch.spend(left.len())?;
        let Some(next) = (0..left.len()).min_by_key(|&it| self.open_ways(left[it], ends).count())
        else {
            return self.judge();
        };
        left.swap(0, next);
        let (cell, Cover { board, leaper, .. }) = (left[0], self.cover);
        let moves = board.moves(leaper, cell).fold(0, |all, (code, _)| all | 1 << code);
        let undecided = moves & !self.decided[board.index(cell)];
        for codes in self.open_ways(cell, ends).collect::<Vec<_>>() {
            if self.tries <= MOST_TRIES {
                self.toggle(cell, undecided, codes);
                self.extend(&mut left[1..], ends + usize::from(codes.is_power_of_two()))?;
                self.toggle(cell, undecided, codes);
            }
        }
        Ok(())
    }

    fn judge(&mut self) -> Result<()> {
        let Cover { board, leaper, shape, .. } = self.cover;
        let grid = Grid::new(board, leaper, self.codes.clone(), self.watch)?;
        self.tries += board.area();
        if *shape == Shape::TwoFactor || grid.pieces(self.watch)? == 1 {
            self.tries += 8 * board.area();
            match self.cover.cost(&json!(write_rows(board, &self.codes)), self.watch) {
                Err(fault) if fault.is_rejected() => {}
                cost => *self.found.entry(cost?).or_default() += 1,
            }
        }
        Ok(())
    }
}
