//! The bound 8n - 22, which has a case for each field.

use serde_json::{Map, Value, json};

use super::{STEPS, check, stored};
use crate::support::{destrier, project};

type Point = (i64, i64);

const DEPTH: i64 = 10;
const SIZE: i64 = 12;

fn cases(claim: &mut Value) -> &mut Vec<Value> {
    claim["cases"].as_array_mut().unwrap()
}

fn number(list: &Value, place: i64) -> i64 {
    list[place as usize].as_i64().unwrap()
}

fn direction(case: &Value, (x, y): Point) -> i64 {
    let period = case["field"].as_array().unwrap().len() as i64;
    number(&case["field"][y.rem_euclid(period) as usize], x.rem_euclid(period))
}

fn code_between(from: Point, to: Point) -> i64 {
    STEPS.iter().position(|&step| step == (to.0 - from.0, to.1 - from.1)).unwrap() as i64
}

/// An n x n board whose middle follows a field. It finds the case that a corner or a column sees
/// by turning the real board, and not by the checker's tables.
struct Explicit<'a> {
    n: i64,
    field: &'a Value,
    /// By quarter-turns of the board, and then by the column taken as the origin.
    seen: Vec<Vec<&'a Value>>,
}

impl<'a> Explicit<'a> {
    fn new(cases: &'a [Value], field: &'a Value, n: i64) -> Self {
        let mut board = Self { n, field, seen: Vec::new() };
        for turns in 0..4 {
            let agrees = |case: &Value, column: i64| {
                (0..25).map(|place| (place % 5, place / 5)).all(|(x, y)| {
                    let (dx, dy) = STEPS[direction(case, (x, y)) as usize];
                    let ends = [(column + x, y), (column + x + dx, y + dy)];
                    let [from, to] = ends.map(|end| board.turned(end, 4 - turns));
                    code_between(from, to) % 4 == direction(field, from)
                })
            };
            let find = |column| cases.iter().find(|case| agrees(case, column)).unwrap();
            let seen = (0..n).map(find).collect();
            board.seen.push(seen);
        }
        board
    }

    fn turned(&self, cell: Point, turns: usize) -> Point {
        (0..turns).fold(cell, |(x, y), _| (self.n - 1 - y, x))
    }

    fn fixed(&self, (x, y): Point) -> Option<i64> {
        let depth = x.min(y).min(self.n - 1 - x).min(self.n - 1 - y);
        (depth >= DEPTH).then(|| direction(self.field, (x, y)))
    }

    /// What the certificate lists for the move in this direction, in all four frames.
    fn listed(&self, from: Point, to: Point) -> i64 {
        let mut sum = 0;
        for (turns, seen) in self.seen.iter().enumerate() {
            let (from, to) = (self.turned(from, turns), self.turned(to, turns));
            let code = code_between(from, to);
            if code < 4 && from.1.max(to.1) < SIZE {
                sum += number(&seen[from.0 as usize]["side"], 4 * from.1 + code);
                if to.0 < SIZE {
                    sum += number(&seen[0]["corner"][from.1 as usize], 4 * from.0 + code);
                }
            }
        }
        // The kernel's floors ignore a neighbour's fixed moves, so a large weight enforces them.
        match (self.fixed(from), self.fixed(to)) {
            (None, Some(it)) if it == code_between(from, to) % 4 => sum - 1_000_000,
            (None, Some(_)) => sum + 1_000_000,
            _ => sum,
        }
    }

    fn claim(&self, scale: &Value, bound: i64) -> Value {
        let (n, mut weights) = (self.n, Map::new());
        for (x, y) in (0..n).flat_map(|x| (0..n).map(move |y| (x, y))) {
            let ends = STEPS.iter().map(|(dx, dy)| (x + dx, y + dy));
            let ends = ends.filter(|(x, y)| (0..n).contains(x) && (0..n).contains(y));
            let listed = ends.map(|end| self.listed((x, y), end) - self.listed(end, (x, y)));
            weights.insert(format!("cell:{x},{y}"), listed.collect());
        }
        let word = |cell| self.fixed(cell).map_or("?".into(), |it| format!("{it}{}", it + 4));
        let row = |y| (0..n).map(|x| word((x, y))).collect::<Vec<_>>().join(" ");
        json!({
            "kind": "potential",
            "problem": {"type": "cover", "board": {"width": n, "height": n}, "leaper": [1, 2],
                        "shape": "two-factor", "objective": "turns",
                        "fixed": (0..n).rev().map(row).collect::<Vec<_>>()},
            "bound": bound,
            "potential": {"scale": scale, "weights": weights},
        })
    }
}

#[test]
fn the_stored_bound_verifies_and_a_known_two_factor_meets_it() {
    let mut claim = stored(22);
    assert_eq!(cases(&mut claim).len(), 104);
    check(&claim).exits(0).says("For every n >= 24, ").says("at least 8n - 22 turns");
    destrier(&project(""), "check tests/samples/all-sizes-by-field").exits(0).says("8n - 22");
    destrier(&project(""), "check proofs/two-factor/32").exits(0).says("234");
}

#[test]
fn the_kernel_accepts_every_case_on_an_explicit_board() {
    let claim = stored(22);
    let cases = claim["cases"].as_array().unwrap();
    // Seven sizes in turn: each period meets each of its even residues.
    for (field, n) in cases.iter().zip((24..=36).step_by(2).cycle()) {
        check(&Explicit::new(cases, field, n).claim(&claim["scale"], 8 * n - 22)).exits(0);
    }
}

/// It takes about 20 CPU-seconds.
#[cfg(feature = "solvers")]
#[test]
fn the_bound_is_found_afresh() {
    destrier(&project(""), "run instances/bounds/8n-22.json").exits(0).says("as expected");
}
