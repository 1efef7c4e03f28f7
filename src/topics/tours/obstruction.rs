//! Counting arguments against a tour, which a SAT solver would take exponentially long to find.
//!
//! Every leaper's graph is bipartite, so both come from a maximum flow between its two colours.

use fixedbitset::FixedBitSet;
use petgraph::algo::{dinics, kosaraju_scc};
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::unionfind::UnionFind;
use petgraph::visit::{Dfs, EdgeRef};

use crate::board::{Board, Cell, Leaper, Shape, squares};
use crate::engine::store::{Claim, Obstruction};

type Kind = fn(Obstruction) -> Claim;

/// The kind of a claim that there is no solution, and its cells.
pub fn find(
    board: &Board,
    leaper: Leaper,
    shape: Shape,
    start: Option<Cell>,
) -> Option<(Kind, Vec<Cell>)> {
    // Such a board has a closed tour, by Schwenk's theorem, and on a large one the flows are slow.
    let is_plain = leaper == Leaper::KNIGHT && !board.has_holes();
    if is_plain && board.width().min(board.height()) >= 5 && board.area().is_multiple_of(2) {
        return None;
    }
    let graph = Leaps { board, leaper };
    let ends = usize::from(shape == Shape::Open);
    let separates = |cells: &Vec<Cell>| {
        let removes_end = start.is_some_and(|start| cells.contains(&start));
        graph.pieces_without(cells) > (cells.len() + ends - usize::from(removes_end)).max(1)
    };
    if shape != Shape::TwoFactor && separates(&Vec::new()) {
        return Some((Claim::Separator, Vec::new()));
    }
    let colours = graph.colours();
    if shape != Shape::TwoFactor {
        let sets = colours.iter().flat_map(|colour| {
            let others = board.cells().filter(|&cell| !colour[board.index(cell)]).collect();
            let tight = std::iter::once_with(|| graph.neighbours_of(&graph.crowded(colour, 1)));
            [others].into_iter().chain(tight)
        });
        if let Some(cells) = sets.into_iter().find(separates) {
            return Some((Claim::Separator, cells));
        }
    }
    let is_starved = |cells: &Vec<Cell>| 2 * cells.len() > graph.supply(cells) + 2 * ends;
    let starved = colours.iter().map(|colour| graph.crowded(colour, 2)).find(is_starved)?;
    Some((Claim::DegreeCount, starved))
}

/// Why there is no tour, if an accepted claim rests on a set of cells.
pub fn explain(claim: &Claim) -> Option<String> {
    const MOST_NAMED: usize = 24;
    let (Claim::Separator(Obstruction { cells, .. })
    | Claim::DegreeCount(Obstruction { cells, .. })) = claim
    else {
        return None;
    };
    let (count, mut set) = (cells.len(), squares(&cells[..cells.len().min(MOST_NAMED)]));
    if count > MOST_NAMED {
        set = format!("{set} and {} more", count - MOST_NAMED);
    }
    Some(match claim {
        Claim::DegreeCount(_) => format!("too few moves can reach {set}"),
        _ if count == 0 => "the moves do not connect the board".into(),
        _ => format!(
            "without {count} of its squares, the board falls into more pieces than such a tour can join: {set}"
        ),
    })
}

struct Leaps<'a> {
    board: &'a Board,
    leaper: Leaper,
}

impl Leaps<'_> {
    fn set(&self, cells: &[Cell]) -> FixedBitSet {
        cells.iter().map(|&cell| self.board.index(cell)).collect()
    }

    fn neighbours(&self, cell: Cell) -> impl Iterator<Item = usize> {
        self.board.neighbours(self.leaper, cell).map(|(_, next)| self.board.index(next))
    }

    fn neighbours_of(&self, cells: &[Cell]) -> Vec<Cell> {
        let all: FixedBitSet = cells.iter().flat_map(|&cell| self.neighbours(cell)).collect();
        all.ones().map(|index| self.board.cell(index)).collect()
    }

    fn pieces_without(&self, cells: &[Cell]) -> usize {
        let (board, removed) = (self.board, self.set(cells));
        let mut pieces = UnionFind::<usize>::new(board.area());
        let moves =
            board.moves(self.leaper).map(|step| (board.index(step.from), board.index(step.to)));
        let joins =
            moves.filter(|&(a, b)| !removed[a] && !removed[b] && pieces.union(a, b)).count();
        board.cell_count() - cells.len() - joins
    }

    /// How many move ends the other cells can give to these, which are all of one colour.
    fn supply(&self, cells: &[Cell]) -> usize {
        let set = self.set(cells);
        let given = |cell: Cell| self.neighbours(cell).filter(|&next| set[next]).take(2).count();
        self.neighbours_of(cells).into_iter().map(given).sum()
    }

    fn colours(&self) -> [FixedBitSet; 2] {
        let mut colours = [
            FixedBitSet::with_capacity(self.board.area()),
            FixedBitSet::with_capacity(self.board.area()),
        ];
        for first in self.board.cells() {
            let mut waiting = vec![(self.board.index(first), 0)];
            while let Some((index, colour)) = waiting.pop() {
                if !colours[0][index] && !colours[1][index] {
                    colours[colour].insert(index);
                    waiting.extend(
                        self.neighbours(self.board.cell(index)).map(|next| (next, 1 - colour)),
                    );
                }
            }
        }
        colours
    }

    /// Gives as many cells as possible `degree` moves. Returns the cells of this colour that compete
    /// for too few moves; or, if none does, a least set that uses up all its neighbours.
    fn crowded(&self, colour: &FixedBitSet, degree: u32) -> Vec<Cell> {
        let area = self.board.area();
        let mut network = DiGraph::<(), u32>::new();
        let nodes: Vec<NodeIndex> = (0..area + 2).map(|_| network.add_node(())).collect();
        let (source, sink) = (nodes[area], nodes[area + 1]);
        for cell in self.board.cells() {
            let index = self.board.index(cell);
            if colour[index] {
                network.add_edge(source, nodes[index], degree);
                // A matching's moves never fill up, so that a set takes in all its neighbours.
                let capacity = if degree == 1 { 2 } else { 1 };
                network.extend_with_edges(
                    self.neighbours(cell).map(|next| (nodes[index], nodes[next], capacity)),
                );
            } else {
                network.add_edge(nodes[index], sink, degree);
            }
        }
        let (_, flows) = dinics(&network, source, sink);
        let mut residual = network.filter_map(|_, ()| Some(()), |_, _| None::<()>);
        for (edge, flow) in network.edge_references().zip(flows) {
            if flow < *edge.weight() {
                residual.add_edge(edge.source(), edge.target(), ());
            }
            if flow > 0 && edge.target() != sink && edge.source() != source {
                residual.add_edge(edge.target(), edge.source(), ());
            }
        }
        let has_colour = |node: &NodeIndex| colour.contains(node.index());
        let mut search = Dfs::new(&residual, source);
        let mut found: Vec<NodeIndex> = std::iter::from_fn(|| search.next(&residual)).collect();
        if found.len() == 1 {
            // Components come with those that lead nowhere else first.
            found = kosaraju_scc(&residual)
                .into_iter()
                .find(|part| part.iter().any(has_colour))
                .unwrap_or_default();
        }
        found.into_iter().filter(has_colour).map(|node| self.board.cell(node.index())).collect()
    }
}
