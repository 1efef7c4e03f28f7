//! A board whose sides and interior are laid, and the quick reasons why no corners can finish it.

use anyhow::{Context, Result, bail, ensure};
use petgraph::algo::dinics;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use crate::board::{Bands, Board, Cell, Leaper, Move, Pattern, codes_in, is_turn, opposite};

const KNIGHT: Leaper = Leaper::KNIGHT;
/// How many columns a frame is grown by, to see whether its sides still meet.
const TRIAL_GROWTH: usize = 64;

#[derive(Clone, Debug)]
pub struct Frame {
    board: Board,
    /// The moves of each cell. A free cell, which is one in a corner square, has none.
    laid: Pattern,
}

impl Frame {
    pub(super) fn new(laid: Pattern) -> Result<Self> {
        Ok(Self { board: Board::rectangle(laid.width() as usize, laid.height() as usize)?, laid })
    }

    /// The rows of the restriction `fixed`.
    pub fn rows(&self) -> Vec<String> {
        self.laid.rows()
    }

    /// The turns outside the corners.
    pub fn turns(&self) -> i64 {
        self.board.cells().filter(|&cell| is_turn(self.laid.at(cell))).count() as i64
    }

    /// Says where, if no choice of corners can even give a 2-factor without a cycle in the sides.
    pub fn expect_completable(&self) -> Result<()> {
        self.expect_paths()?;
        let free: Vec<Cell> = self.board.cells().filter(|&cell| self.laid.at(cell) == 0).collect();
        let mut groups = UnionFind::new(self.board.area());
        for &cell in &free {
            for other in self.free_neighbours(cell) {
                groups.union(self.board.index(cell), self.board.index(other));
            }
        }
        let group = |&cell: &Cell| groups.find(self.board.index(cell));
        let mut sorted = free.clone();
        sorted.sort_by_key(group);
        for cells in sorted.chunk_by(|one, other| group(one) == group(other)) {
            let half = self.board.width() / 2;
            ensure!(
                self.can_fill(cells),
                "no moves in the {} {} corner, at square {}, fit the moves that enter it",
                if cells[0].y < half { "bottom" } else { "top" },
                if cells[0].x < half { "left" } else { "right" },
                cells[0]
            );
        }
        Ok(())
    }

    /// Says where, if the moves across the two edges of a band differ, or repeating it closes a
    /// cycle. The bands must miss the corners.
    pub fn expect_to_repeat(&self, bands: &Bands) -> Result<()> {
        let is_laid = |step: Move| {
            (self.laid.at(step.from) >> step.code | self.laid.at(step.to) >> opposite(step.code))
                & 1
                == 1
        };
        if let Some([near, far]) =
            bands.seams(&self.board).find(|&[near, far]| is_laid(near) != is_laid(far))
        {
            bail!(
                "they do not repeat with period {}: squares {} and {} differ in move {}",
                bands.period(),
                near.from,
                far.from,
                near.code
            );
        }
        // On a small base the corners hide most cycles that the sides close.
        let (size, repeats) = (self.board.width() as usize, TRIAL_GROWTH.div_ceil(bands.period()));
        let sources: Vec<i32> =
            bands.sources(size, repeats).into_iter().map(|at| at as i32).collect();
        let grown = sources.len() as i32;
        let copied = |cell: Cell| {
            self.laid.at(Cell::new(sources[cell.x as usize], sources[cell.y as usize]))
        };
        Self::new(Pattern::from_fn(grown, grown, copied))?
            .expect_paths()
            .with_context(|| format!("at n = {grown}"))
    }

    /// Says where, if a laid move leaves the board, is not returned, or closes a cycle.
    fn expect_paths(&self) -> Result<()> {
        let mut paths = UnionFind::new(self.board.area());
        let mut closed = None;
        for cell in self.board.cells() {
            for code in codes_in(self.laid.at(cell)) {
                let other = cell.shifted(KNIGHT.step(code));
                ensure!(
                    self.board.contains(other),
                    "move {code} of square {cell} leaves the board"
                );
                let returned = self.laid.at(other);
                if returned != 0 && returned >> opposite(code) & 1 == 0 {
                    bail!("square {cell} moves to {other}, which does not move back");
                }
                let is_new = returned == 0 || code < 4;
                if is_new && !paths.union(self.board.index(cell), self.board.index(other)) {
                    closed = closed.or(Some(cell));
                }
            }
        }
        match closed {
            Some(cell) => bail!("the sides alone close a cycle through square {cell}"),
            None => Ok(()),
        }
    }

    fn free_neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        let neighbours = self.board.neighbours(KNIGHT, cell).map(|(_, other)| other);
        neighbours.filter(|&other| self.laid.at(other) == 0)
    }

    /// Whether moves among these free cells can bring each to two: a flow from one colour to the other.
    fn can_fill(&self, cells: &[Cell]) -> bool {
        let mut network = DiGraph::<(), u32>::new();
        let (source, sink) = (network.add_node(()), network.add_node(()));
        let nodes: FxHashMap<Cell, NodeIndex> =
            cells.iter().map(|&cell| (cell, network.add_node(()))).collect();
        let mut needed = 0;
        for &cell in cells {
            let enters =
                |&(code, other): &(u8, Cell)| self.laid.at(other) >> opposite(code) & 1 == 1;
            let entering = self.board.neighbours(KNIGHT, cell).filter(enters).count() as u32;
            let Some(need) = 2_u32.checked_sub(entering) else { return false };
            needed += need;
            if cell.is_even() {
                network.add_edge(source, nodes[&cell], need);
                network.extend_with_edges(
                    self.free_neighbours(cell).map(|other| (nodes[&cell], nodes[&other], 1)),
                );
            } else {
                network.add_edge(nodes[&cell], sink, need);
            }
        }
        2 * dinics(&network, source, sink).0 == needed
    }
}
