//! Covers by brute force, straight from the definitions and with no code from the product.

use std::collections::BTreeSet;

use serde_json::{Value, json};

pub type Point = (i64, i64);
pub type Move = [Point; 2];

#[derive(Clone, Debug)]
pub struct Small {
    pub size: Point,
    pub leap: Point,
    pub cells: Vec<Point>,
    pub shape: &'static str,
    pub objective: &'static str,
}

impl Small {
    pub fn rectangle(size: Point) -> Vec<Point> {
        (0..size.1).flat_map(|y| (0..size.0).map(move |x| (x, y))).collect()
    }

    pub fn problem(&self) -> Value {
        let mut holes = Self::rectangle(self.size);
        holes.retain(|cell| !self.cells.contains(cell));
        json!({"type": "cover", "leaper": self.leap, "shape": self.shape, "objective": self.objective,
               "board": {"width": self.size.0, "height": self.size.1, "holes": holes}})
    }

    pub fn code(&self, from: Point, to: Point) -> Option<usize> {
        let (a, b) = self.leap;
        let steps = [(a, b), (b, a), (b, -a), (a, -b), (-a, -b), (-b, -a), (-b, a), (-a, b)];
        let mut codes = (0..8).step_by(if a == 0 || a == b { 2 } else { 1 });
        codes.find(|&code| steps[code] == (to.0 - from.0, to.1 - from.1))
    }

    /// Each move, from the end at which its code is below 4.
    pub fn moves(&self) -> Vec<Move> {
        let pairs = self.cells.iter().flat_map(|&p| self.cells.iter().map(move |&q| [p, q]));
        pairs.filter(|&[p, q]| self.code(p, q).is_some_and(|code| code < 4)).collect()
    }

    pub fn name(&self, [p, q]: Move) -> String {
        format!("{},{},{}", p.0, p.1, self.code(p, q).unwrap())
    }

    pub fn rows(&self, moves: &[Move]) -> Vec<String> {
        let word = |cell| {
            let codes: BTreeSet<_> =
                others(moves, cell).map(|it| self.code(cell, it).unwrap()).collect();
            let word: String = codes.iter().map(usize::to_string).collect();
            if word.is_empty() { ".".to_owned() } else { word }
        };
        let row = |y| (0..self.size.0).map(|x| word((x, y))).collect::<Vec<_>>().join(" ");
        (0..self.size.1).rev().map(row).collect()
    }

    pub fn is_solution(&self, moves: &[Move]) -> bool {
        let degrees: Vec<usize> = self.cells.iter().map(|&it| others(moves, it).count()).collect();
        let ends = degrees.iter().filter(|&&degree| degree == 1).count();
        if degrees.iter().any(|it| !(1..=2).contains(it))
            || ends != if self.shape == "open" { 2 } else { 0 }
        {
            return false;
        }
        let mut reached = BTreeSet::from([self.cells[0]]);
        for _ in &self.cells {
            let next: Vec<Point> = reached.iter().flat_map(|&it| others(moves, it)).collect();
            reached.extend(next);
        }
        self.shape == "two-factor" || reached.len() == self.cells.len()
    }

    pub fn solutions(&self) -> Vec<Vec<Move>> {
        let moves = self.moves();
        let mut partial = vec![Vec::new()];
        for (place, &next) in moves.iter().enumerate() {
            let with_next = partial.iter().map(|it: &Vec<Move>| [&it[..], &[next]].concat());
            partial.extend(with_next.collect::<Vec<_>>());
            partial.retain(|chosen| {
                next.iter().all(|&cell| {
                    let degree = others(chosen, cell).count();
                    let possible = degree + others(&moves[place + 1..], cell).count();
                    degree <= 2 && possible >= if self.shape == "open" { 1 } else { 2 }
                })
            });
        }
        partial.retain(|chosen| self.is_solution(chosen));
        partial
    }

    pub fn cost(&self, moves: &[Move]) -> i64 {
        let turns = |&&cell: &&Point| match others(moves, cell).collect::<Vec<_>>()[..] {
            [p, q] => (p.0 + q.0, p.1 + q.1) != (2 * cell.0, 2 * cell.1),
            _ => false,
        };
        let pairs = (0..moves.len()).flat_map(|i| (0..i).map(move |j| (moves[i], moves[j])));
        match self.objective {
            "turns" => self.cells.iter().filter(turns).count() as i64,
            _ => pairs.filter(|&(first, second)| cross(first, second)).count() as i64,
        }
    }
}

/// The cells that `moves` join to `cell`.
pub fn others(moves: &[Move], cell: Point) -> impl Iterator<Item = Point> {
    moves
        .iter()
        .filter(move |it| it.contains(&cell))
        .map(move |&[p, q]| if p == cell { q } else { p })
}

/// Solves p + s (q - p) = u + t (v - u) for s and t strictly between 0 and 1.
pub fn cross([p, q]: Move, [u, v]: Move) -> bool {
    let minus = |to: Point, from: Point| (to.0 - from.0, to.1 - from.1);
    let det = |top: Point, bottom: Point| top.0 * bottom.1 - top.1 * bottom.0;
    let (first, second, gap) = (minus(q, p), minus(v, u), minus(u, p));
    let whole = det(first, second);
    if whole == 0 {
        return det(first, gap) == 0 && p.min(q).max(u.min(v)) < p.max(q).min(u.max(v));
    }
    let inside = |part: i64| (1..whole.abs()).contains(&(part * whole.signum()));
    inside(det(gap, second)) && inside(det(gap, first))
}
