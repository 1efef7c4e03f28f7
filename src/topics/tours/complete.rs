//! A tour is connected.

use anyhow::Result;

use super::CoverEncoding;
use crate::board::{Cell, Shape};
use crate::engine::encoding::Complete;
use crate::engine::model::export::{Graph, PathDemand};

impl Complete for CoverEncoding {
    fn path_demands(&self) -> Result<Vec<PathDemand>> {
        let board = &self.tours.board;
        let mut nodes = vec![0; board.area()];
        for (node, cell) in board.cells().enumerate() {
            nodes[board.index(cell)] = node;
        }
        let node = |cell: Cell| nodes[board.index(cell)];
        let edges = (0..).zip(&self.moves).map(|(atom, it)| (atom, node(it.from), node(it.to)));
        let mut graph = Graph { nodes: board.cell_count(), edges: edges.collect() };
        let root = match self.tours.shape {
            Shape::TwoFactor => return Ok(Vec::new()),
            Shape::Closed => 0,
            Shape::Open => {
                // One more node, joined to the two ends, closes the path.
                let root = graph.nodes;
                graph.edges.extend((0..root).map(|node| (self.moves.len() + node, root, node)));
                graph.nodes += 1;
                root
            }
        };
        Ok(vec![PathDemand::Joined { graph, roots: vec![root] }])
    }
}
