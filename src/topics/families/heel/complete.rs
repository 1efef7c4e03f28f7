//! A heel's demands on its paths, written out in full for an exported model, which cannot add cuts
//! as it goes.

use anyhow::{Result, ensure};

use super::{HeelEncoding, Joining};
use crate::board::{Board, Cell};
use crate::engine::encoding::Complete;
use crate::engine::model::export::{Graph, PathDemand};

/// The lane rules grow with the square of the number of cells.
const MOST_CELLS: usize = 700;

impl HeelEncoding {
    /// That the path from the top of this column ends on a line that the rule allows.
    fn keeps_its_lane(&self, column: i32) -> Result<PathDemand> {
        // A path holds no cell twice, even up to translation, so it strays no further than this.
        let reach = 2 * self.strip.window.area() as i32;
        let strip = Board::rectangle(2 * reach as usize + 1, self.strip.window.height() as usize)?;
        let unrolled = |cell: Cell| cell.shifted((column - reach, 0));
        let edges = strip.moves(self.strip.leaper).filter_map(|step| {
            Some((
                self.atom(unrolled(step.from), step.code)?,
                strip.index(step.from),
                strip.index(step.to),
            ))
        });
        let source = Cell::new(reach, strip.height() - 1);
        let line = |cell: Cell| unrolled(cell).x + 2 * cell.y;
        let is_barred = |&cell: &Cell| {
            self.strip.is_entry(cell)
                && cell != source
                && !self.heels.joining.joins(line(source), line(cell))
        };
        Ok(PathDemand::Parted {
            graph: Graph { nodes: strip.area(), edges: edges.collect() },
            source: strip.index(source),
            barred: strip.cells().filter(is_barred).map(|cell| strip.index(cell)).collect(),
        })
    }
}

impl Complete for HeelEncoding {
    fn path_demands(&self) -> Result<Vec<PathDemand>> {
        let window = &self.strip.window;
        let node = |cell: Cell| window.index(self.strip.wrapped(cell));
        let edges =
            (0..).zip(self.moves()).map(|(atom, step)| (atom, node(step.from), node(step.to)));
        let graph = Graph { nodes: window.area(), edges: edges.collect() };
        let roots = window.cells().filter(|&cell| self.strip.is_entry(cell)).map(node).collect();
        let mut rules = vec![PathDemand::Joined { graph, roots }];
        if self.heels.joining != Joining::Free {
            ensure!(
                window.area() <= MOST_CELLS,
                "a heel with lanes can be exported up to {MOST_CELLS} cells a period"
            );
            // Lines 4 to 7 take up all of lines 8 to 11, so those need no rule of their own.
            let starts_a_lane = |column: &i32| (column + 2 * (window.height() - 1)) % 8 >= 4;
            for column in (0..window.width()).filter(starts_a_lane) {
                rules.push(self.keeps_its_lane(column)?);
            }
        }
        Ok(rules)
    }
}
