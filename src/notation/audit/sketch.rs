//! What a picture of an examined tour needs, whether or not it is broken.

use anyhow::Result;

use super::Examined;
use crate::board::Cell;
use crate::checker::audit::{FlawKind, Kind, Moves, UNNUMBERED};

impl Examined {
    /// The squares in the file's order, jumps included, each route with whether it is closed. A route
    /// is cut where a number is missing or repeated, or where it leaves the board.
    pub fn routes(&self) -> Result<Vec<(Vec<Cell>, bool)>> {
        let (board, cover) = (&self.reading.board, self.legal_moves()?);
        let mut routes: Vec<Vec<Cell>> = match &self.reading.moves {
            Moves::Codes(_) | Moves::Edges { .. } => cover.circuits(),
            Moves::Numbers { numbers, .. } => {
                let numbered = board.cells().map(|cell| (numbers[board.index(cell)], cell));
                let mut visits: Vec<_> = numbered.filter(|&(n, _)| n != UNNUMBERED).collect();
                visits.sort_unstable();
                let runs = visits.chunk_by(|a, b| a.0 + 1 == b.0);
                runs.map(|run| run.iter().map(|&(_, cell)| cell).collect()).collect()
            }
            Moves::Walks { squares, cuts } => {
                let bounds = [&[0], &cuts[..], &[squares.len()]].concat();
                let written = bounds.windows(2).map(|pair| &squares[pair[0]..pair[1]]);
                let runs = written.flat_map(|route| route.split(|&at| !board.contains(at.into())));
                runs.map(|run| run.iter().map(|&square| square.into()).collect()).collect()
            }
        };
        routes.retain(|route| !route.is_empty());
        let close = |mut route: Vec<Cell>| {
            let returns = route.len() > 3 && route.first() == route.last();
            route.truncate(route.len() - usize::from(returns));
            let is_joined = route.len() > 2
                && self.verdict.kind != Kind::Open
                && cover.partners(route[0]).any(|cell| Some(&cell) == route.last());
            (route, returns || is_joined)
        };
        Ok(routes.into_iter().map(close).collect())
    }

    /// The number of the first visit: 0 only in a grid that counts from 0.
    pub fn first_number(&self) -> usize {
        if let Moves::Numbers { first, .. } = self.reading.moves { first as usize } else { 1 }
    }

    /// The squares of the rectangle that the listed faults name.
    pub fn faulty_cells(&self) -> Vec<Cell> {
        let named = self.verdict.flaws.iter().flat_map(|flaw| &flaw.squares);
        named.map(|&square| square.into()).filter(|&c| self.reading.board.encloses(c)).collect()
    }

    /// The steps that are no move, or are listed at one end only.
    pub fn faulty_moves(&self) -> Vec<[Cell; 2]> {
        let steps = self.verdict.flaws.iter().filter(|flaw| {
            matches!(flaw.kind, FlawKind::Jump | FlawKind::NoReturn | FlawKind::OneWay)
        });
        steps.filter_map(|flaw| Some(flaw.squares.first_chunk()?.map(Cell::from))).collect()
    }
}
