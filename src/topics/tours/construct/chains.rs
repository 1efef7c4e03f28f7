//! A cover that knows how many circuits it has while its moves change, in logarithmic time each.
//!
//! Each circuit or path is a sequence of cells in a splay tree (Sleator and Tarjan, 1985) that can
//! be reversed lazily. A circuit's last cell is joined to its first.

use crate::board::Labels;
use crate::board::{Cell, Cover, Move};

/// Node 0 stands for no node, and its size stays 0.
const NIL: u32 = 0;

#[derive(Clone, Copy, Default)]
struct Node {
    parent: u32,
    children: [u32; 2],
    size: u32,
    /// The children are still to be swapped, and each reversed in its turn.
    reversed: bool,
}

pub(super) struct Chains {
    cover: Cover,
    nodes: Vec<Node>,
    count: usize,
    ancestors: Vec<u32>,
}

impl Chains {
    pub fn new(cover: Cover, labels: &Labels) -> Self {
        let nodes = vec![Node::default(); cover.board().area() + 1];
        let count = labels.circuits.len();
        let mut chains = Self { cover, nodes, count, ancestors: Vec::new() };
        for &(start, _) in &labels.circuits {
            let order: Vec<u32> = chains.cover.walk(start).map(|cell| chains.id(cell)).collect();
            chains.plant(&order);
        }
        chains
    }

    pub const fn cover(&self) -> &Cover {
        &self.cover
    }

    pub fn into_cover(self) -> Cover {
        self.cover
    }

    /// The number of circuits and paths.
    pub const fn count(&self) -> usize {
        self.count
    }

    pub fn connects(&mut self, one: Cell, other: Cell) -> bool {
        let (one, other) = (self.id(one), self.id(other));
        self.splay(one);
        self.splay(other);
        self.at(one).parent != NIL
    }

    /// Drops a move that is in use.
    pub fn remove(&mut self, step: Move) {
        let (one, other) = (self.id(step.from), self.id(step.to));
        let (rank, other_rank) = (self.rank(one), self.rank(other));
        if rank.abs_diff(other_rank) == 1 {
            let first = self.end_of(other, 0);
            let is_circuit = self.cover.all_bits()[first as usize - 1].count_ones() == 2;
            let before = if rank < other_rank { one } else { other };
            self.splay(before);
            let tail = self.at(before).children[1];
            self.attach(before, 1, NIL);
            self.at(tail).parent = NIL;
            if is_circuit {
                let last = self.end_of(tail, 1);
                self.attach(last, 1, before);
            } else {
                self.count += 1;
            }
        }
        self.cover.toggle(step);
    }

    /// Adds a move between two ends of paths.
    pub fn insert(&mut self, step: Move) {
        if !self.connects(step.from, step.to) {
            let (last, first) = (self.id(step.from), self.id(step.to));
            for (end, outer) in [(last, 1), (first, 0)] {
                if self.at(end).children[outer] != NIL {
                    self.at(end).reversed = true;
                    self.settle(end);
                }
            }
            self.attach(last, 1, first);
            self.count -= 1;
        }
        self.cover.toggle(step);
    }

    fn id(&self, cell: Cell) -> u32 {
        self.cover.board().index(cell) as u32 + 1
    }

    fn at(&mut self, node: u32) -> &mut Node {
        &mut self.nodes[node as usize]
    }

    /// Makes a balanced tree, and returns its root.
    fn plant(&mut self, order: &[u32]) -> u32 {
        let middle = order.len() / 2;
        let Some(&root) = order.get(middle) else { return NIL };
        for (side, half) in [&order[..middle], &order[middle + 1..]].into_iter().enumerate() {
            let child = self.plant(half);
            self.attach(root, side, child);
        }
        root
    }

    fn attach(&mut self, parent: u32, side: usize, child: u32) {
        self.at(child).parent = parent;
        self.at(parent).children[side] = child;
        let [left, right] = self.at(parent).children;
        self.at(parent).size = 1 + self.at(left).size + self.at(right).size;
    }

    fn settle(&mut self, node: u32) {
        if std::mem::take(&mut self.at(node).reversed) {
            self.at(node).children.swap(0, 1);
            for child in self.at(node).children {
                self.at(child).reversed ^= true;
            }
        }
    }

    fn side_of(&mut self, node: u32) -> usize {
        let parent = self.at(node).parent;
        usize::from(self.at(parent).children[1] == node)
    }

    /// Moves a node above its parent.
    fn rotate(&mut self, node: u32) {
        let parent = self.at(node).parent;
        let (above, side) = (self.at(parent).parent, self.side_of(node));
        if above != NIL {
            let parent_side = self.side_of(parent);
            self.at(above).children[parent_side] = node;
        }
        self.at(node).parent = above;
        let inner = self.at(node).children[1 - side];
        self.attach(parent, side, inner);
        self.attach(node, 1 - side, parent);
    }

    /// Makes a node the root of its tree.
    fn splay(&mut self, node: u32) {
        let mut above = node;
        while above != NIL {
            self.ancestors.push(above);
            above = self.at(above).parent;
        }
        while let Some(ancestor) = self.ancestors.pop() {
            self.settle(ancestor);
        }
        while self.at(node).parent != NIL {
            let parent = self.at(node).parent;
            if self.at(parent).parent != NIL {
                let in_line = self.side_of(node) == self.side_of(parent);
                self.rotate(if in_line { parent } else { node });
            }
            self.rotate(node);
        }
    }

    fn rank(&mut self, node: u32) -> u32 {
        self.splay(node);
        let left = self.at(node).children[0];
        self.at(left).size
    }

    /// Makes the first (0) or last (1) cell of the tree with this root its root, and returns it.
    fn end_of(&mut self, root: u32, side: usize) -> u32 {
        let mut node = root;
        self.settle(node);
        while self.at(node).children[side] != NIL {
            node = self.at(node).children[side];
            self.settle(node);
        }
        self.splay(node);
        node
    }
}
