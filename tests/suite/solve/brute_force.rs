//! Every encoding, on every solver, against an enumeration that shares no code with the product.

use serde_json::json;
use tempfile::tempdir;

use crate::support::destrier;

pub type Point = (i32, i32);
pub type Edge = (Point, Point);

pub struct Case {
    pub mask: &'static str,
    pub leaper: (i32, i32),
    pub flags: &'static str,
}

impl Case {
    pub fn size(&self) -> Point {
        let rows: Vec<&str> = self.mask.split(' ').collect();
        (rows[0].len() as i32, rows.len() as i32)
    }

    pub fn cells(&self) -> Vec<Point> {
        let rows = (0..).zip(self.mask.split(' ').rev());
        rows.flat_map(|(y, row)| {
            (0..).zip(row.chars()).filter(|c| c.1 == '#').map(move |(x, _)| (x, y))
        })
        .collect()
    }

    /// Calls `visit` with every set of moves that gives each cell two, but for `ends` cells with one.
    fn extend(
        &self,
        cells: &[Point],
        at: usize,
        from: usize,
        ends: usize,
        edges: &mut Vec<Edge>,
        visit: &mut dyn FnMut(&[Edge]),
    ) {
        let degree =
            |edges: &[Edge], p: Point| edges.iter().filter(|e| e.0 == p || e.1 == p).count();
        let Some(&cell) = cells.get(at) else {
            return if ends == 0 {
                visit(edges);
            };
        };
        match degree(edges, cell) {
            2 => return self.extend(cells, at + 1, at + 2, ends, edges, visit),
            1 if ends > 0 => self.extend(cells, at + 1, at + 2, ends - 1, edges, visit),
            _ => {}
        }
        for (index, &other) in cells.iter().enumerate().skip(from) {
            let (dx, dy) = ((cell.0 - other.0).abs(), (cell.1 - other.1).abs());
            if (dx.min(dy), dx.max(dy)) == self.leaper && degree(edges, other) < 2 {
                edges.push((cell, other));
                self.extend(cells, at, index + 1, ends, edges, visit);
                edges.pop();
            }
        }
    }

    fn allows(&self, cells: &[Point], edges: &[Edge]) -> bool {
        let (w, h) = self.size();
        let has = |a: Point, b: Point| edges.contains(&(a, b)) || edges.contains(&(b, a));
        let fixed_by = |f: &dyn Fn(Point) -> Point| edges.iter().all(|e| has(f(e.0), f(e.1)));
        let deep = |p: &&Point| p.0.min(p.1).min(w - 1 - p.0).min(h - 1 - p.1) >= 2;
        (self.flags.contains("two-factor") || reachable(cells[0], edges) == cells.len())
            && (!self.flags.contains("half-turn") || fixed_by(&|p| (w - 1 - p.0, h - 1 - p.1)))
            && (!self.flags.contains("quarter-turn") || fixed_by(&|p| (w - 1 - p.1, p.0)))
            && (!self.flags.contains("depth 2")
                || cells.iter().filter(deep).all(|&p| bend(p, edges) == Some(false)))
    }

    /// Every set of moves that the case allows.
    pub fn tours(&self) -> Vec<Vec<Edge>> {
        let (cells, mut tours) = (self.cells(), Vec::new());
        let ends = if self.flags.contains("open") { 2 } else { 0 };
        self.extend(&cells, 0, 1, ends, &mut Vec::new(), &mut |edges| {
            tours.extend(self.allows(&cells, edges).then(|| edges.to_vec()));
        });
        tours
    }

    /// The least turns and the least crossings.
    fn least(&self) -> [Option<usize>; 2] {
        let (cells, tours) = (self.cells(), self.tours());
        let turns =
            |edges: &[Edge]| cells.iter().filter(|&&p| bend(p, edges) == Some(true)).count();
        [tours.iter().map(|it| turns(it)).min(), tours.iter().map(|it| crossings(it)).min()]
    }
}

pub fn partners(cell: Point, edges: &[Edge]) -> Vec<Point> {
    edges
        .iter()
        .filter_map(|e| [(e.0, e.1), (e.1, e.0)].into_iter().find(|e| e.0 == cell))
        .map(|e| e.1)
        .collect()
}

/// `None` at an end.
pub fn bend(cell: Point, edges: &[Edge]) -> Option<bool> {
    let [a, b] = partners(cell, edges)[..] else { return None };
    Some((a.0 + b.0, a.1 + b.1) != (2 * cell.0, 2 * cell.1))
}

fn reachable(start: Point, edges: &[Edge]) -> usize {
    let mut seen = vec![start];
    let mut done = 0;
    while let Some(&cell) = seen.get(done) {
        let new: Vec<Point> =
            partners(cell, edges).into_iter().filter(|p| !seen.contains(p)).collect();
        seen.extend(new);
        done += 1;
    }
    seen.len()
}

pub fn crossings(edges: &[Edge]) -> usize {
    let pairs = (0..edges.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    pairs.filter(|&(a, b)| cross(edges[a], edges[b])).count()
}

fn cross(a: Edge, b: Edge) -> bool {
    let side =
        |e: Edge, p: Point| (e.1.0 - e.0.0) * (p.1 - e.0.1) - (e.1.1 - e.0.1) * (p.0 - e.0.0);
    side(a, b.0) * side(a, b.1) < 0 && side(b, a.0) * side(b, a.1) < 0
}

const RING: &str = "##### ##### ##.## ##### #####";
const FIVE: &str = "##### ##### ##### ##### #####";
const NOTCHED: &str = ".#### ##### ##### ##### #####";
const FOUR_BY_FIVE: &str = "##### ##### ##### #####";
const SIX: &str = "###### ###### ###### ###### ###### ######";

const CASES: &[Case] = &[
    Case { mask: "### #.# ###", leaper: (1, 2), flags: "" },
    Case { mask: "#### #### ####", leaper: (1, 2), flags: "--open" },
    Case { mask: "#### #### ####", leaper: (1, 2), flags: "--open --symmetry half-turn" },
    Case { mask: "#### #### #### ####", leaper: (1, 2), flags: "--open" },
    Case { mask: "#### #### #### ####", leaper: (1, 2), flags: "--two-factor" },
    Case { mask: "########## ########## ##########", leaper: (1, 2), flags: "" },
    Case { mask: FOUR_BY_FIVE, leaper: (1, 2), flags: "--open" },
    Case { mask: FOUR_BY_FIVE, leaper: (1, 2), flags: "--two-factor" },
    Case { mask: FOUR_BY_FIVE, leaper: (1, 2), flags: "" },
    Case { mask: FIVE, leaper: (1, 2), flags: "--open --straight-depth 2" },
    Case { mask: RING, leaper: (1, 2), flags: "" },
    Case { mask: RING, leaper: (1, 2), flags: "--two-factor --symmetry quarter-turn" },
    Case { mask: NOTCHED, leaper: (1, 2), flags: "" },
    Case { mask: FOUR_BY_FIVE, leaper: (0, 1), flags: "" },
    Case { mask: "#### #### #### ####", leaper: (0, 1), flags: "--open" },
    Case { mask: SIX, leaper: (0, 1), flags: "--symmetry quarter-turn" },
    Case { mask: SIX, leaper: (1, 3), flags: "--two-factor" },
    Case { mask: ".#.#. #.#.# .#.#. #.#.# .#.#.", leaper: (1, 1), flags: "" },
];

fn agrees_with_enumeration(solver: &str) {
    let folder = tempdir().unwrap();
    for case in CASES {
        std::fs::write(folder.path().join("mask"), case.mask.replace(' ', "\n")).unwrap();
        let (a, b) = case.leaper;
        for (objective, least) in ["turns", "crossings"].into_iter().zip(case.least()) {
            let line = format!(
                "solve {objective} mask --leaper {a},{b} {} --solver {solver} --json",
                case.flags
            );
            let found = destrier(folder.path(), &line).exits(0).json();
            let status = if least.is_some() { "optimal" } else { "infeasible" };
            assert_eq!(
                json!([found["status"], found["value"], found["certified"]]),
                json!([status, least, true]),
                "{line} on {}",
                case.mask
            );
        }
    }
}

#[test]
fn cadical_agrees_with_enumeration() {
    agrees_with_enumeration("cadical");
}

#[test]
fn varisat_agrees_with_enumeration() {
    agrees_with_enumeration("varisat");
}

#[test]
fn highs_agrees_with_enumeration() {
    agrees_with_enumeration("highs");
}
