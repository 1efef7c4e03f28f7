//! Folded families: the finite argument against walking many sizes. The members are built here from
//! `models/folds.md` alone, in floating point.

use std::collections::HashMap;
use std::fs;

use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde::Deserialize;
use serde_json::{Value, json};

use super::family::{STEPS, family_in, read_word, spell_rows, swap_a_rhombus_where};
use super::judge;
use crate::support::project;

type Cell = (i32, i32);

#[derive(Deserialize)]
struct Layout {
    points: Vec<Cell>,
    triangles: Vec<Triangle>,
    seams: Vec<Seam>,
}

#[derive(Deserialize)]
struct Triangle {
    corners: [usize; 3],
    field: String,
}

#[derive(Deserialize)]
struct Seam {
    ends: [usize; 2],
    steps: i32,
    cells: Vec<(i32, i32, String)>,
}

/// Where a cell of a member gets its codes.
#[derive(Clone, Copy)]
enum Source {
    /// From this cell of the base, in the junction of this point.
    Base(Cell, usize),
    Fixed(u8),
}

impl Layout {
    /// The triangle that holds a cell, and its corners after their weights, the heaviest first.
    fn weigh(&self, (x, y): Cell, size: i32, period: i32) -> (&Triangle, [(f64, usize); 3]) {
        let (x, y, scale) = (
            f64::from(x) + 0.5001,
            f64::from(y) + 0.500_000_1,
            f64::from(size) / f64::from(period),
        );
        let weigh = |triangle: &Triangle| {
            let from_cell = |at: usize| {
                let point = self.points[triangle.corners[at % 3]];
                (f64::from(point.0) * scale - x, f64::from(point.1) * scale - y)
            };
            let areas = [0, 1, 2].map(|at| {
                let (one, other) = (from_cell(at + 1), from_cell(at + 2));
                one.0 * other.1 - one.1 * other.0
            });
            let whole: f64 = areas.iter().sum();
            let mut weights =
                [0, 1, 2].map(|at| (areas[at] / whole * f64::from(size), triangle.corners[at]));
            weights.sort_by(|one, other| other.0.total_cmp(&one.0));
            (weights[2].0 > 0.0).then_some(weights)
        };
        self.triangles.iter().find_map(|it| Some((it, weigh(it)?))).unwrap()
    }

    /// What the seam between two points lists for a cell, if anything.
    fn listed(&self, [one, other]: [usize; 2], (x, y): Cell) -> Option<&str> {
        let seam =
            self.seams.iter().find(|it| it.ends == [one, other] || it.ends == [other, one])?;
        let (from, to) = (self.points[one], self.points[other]);
        let step = ((to.0 - from.0) / seam.steps, (to.1 - from.1) / seam.steps);
        let is_whole_steps_away = |cell: &&(i32, i32, String)| {
            let away = (cell.0 - x, cell.1 - y);
            let steps = if step.0 == 0 { away.1 / step.1 } else { away.0 / step.0 };
            away == (steps * step.0, steps * step.1)
        };
        seam.cells.iter().find(is_whole_steps_away).map(|cell| &cell.2[..])
    }

    /// For member t, by row and column.
    fn sources(&self, base: i32, period: i32, t: i32) -> Vec<Vec<Source>> {
        let size = base + period * t;
        let source = |(x, y): Cell| {
            let (triangle, [(_, first), (q, second), (r, _)]) = self.weigh((x, y), size, period);
            let back = (x - t * self.points[first].0, y - t * self.points[first].1);
            if 2.0 * q + r < f64::from(base) {
                return Source::Base(back, first);
            }
            let listed = self.listed([first, second], back).filter(|_| 3.0 * r < f64::from(base));
            Source::Fixed(read_word(listed.unwrap_or(&triangle.field)))
        };
        (0..size).map(|y| (0..size).map(|x| source((x, y))).collect()).collect()
    }
}

/// A claim, with the sources of the members that have been asked for.
struct Naive {
    claim: Value,
    base: Vec<Vec<u8>>,
    members: HashMap<i32, Vec<Vec<Source>>>,
}

impl Naive {
    fn of(claim: Value) -> Self {
        let rows = claim["answer"].as_array().unwrap().iter().rev();
        let base = rows.map(|row| row.as_str().unwrap().split(' ').map(read_word).collect());
        Self { base: base.collect(), claim, members: HashMap::new() }
    }

    fn number(&self, key: &str) -> i32 {
        self.claim[key].as_i64().unwrap() as i32
    }

    fn sources(&mut self, t: i32) -> &Vec<Vec<Source>> {
        let (size, period) = (self.base.len() as i32, self.number("period"));
        let layout = || Layout::deserialize(&self.claim["layout"]).unwrap();
        self.members.entry(t).or_insert_with(|| layout().sources(size, period, t))
    }

    /// The cells of member t in the order of its tour, if it is one.
    fn tour(&mut self, t: i32) -> Option<Vec<Cell>> {
        let base = self.base.clone();
        let sources = self.sources(t);
        let (mut cells, mut code) = (vec![STEPS[0]], 0);
        while let Some(&(x, y)) = cells.last().filter(|&&cell| cell != (0, 0)) {
            let word = match sources[y as usize][x as usize] {
                Source::Base((x, y), _) => base[y as usize][x as usize],
                Source::Fixed(word) => word,
            };
            assert!(word.count_ones() == 2 && word >> (code ^ 4) & 1 == 1);
            code = (word ^ 1 << (code ^ 4)).trailing_zeros() as usize;
            cells.push((x + STEPS[code].0, y + STEPS[code].1));
        }
        (cells.len() == sources.len().pow(2)).then_some(cells)
    }

    /// Of member t, which must be a tour.
    fn crossings(&mut self, t: i32) -> i32 {
        let mut cells = self.tour(t).unwrap();
        cells.push(cells[0]);
        let size = cells.len().isqrt() as i32;
        let mut next = vec![(0, 0); cells.len()];
        cells.windows(2).for_each(|pair| next[(pair[0].1 * size + pair[0].0) as usize] = pair[1]);
        let move_from = |(x, y): Cell| [(x, y), next[(y * size + x) as usize]];
        let separates = |[a, b]: [Cell; 2], ends: [Cell; 2]| {
            let [one, other] = ends.map(|c| (b.0 - a.0) * (c.1 - a.1) - (b.1 - a.1) * (c.0 - a.0));
            one * other < 0
        };
        let near = |at: i32| (at - 3).max(0)..(at + 4).min(size);
        let crossed = |&cell: &Cell| {
            let others = near(cell.0).flat_map(|x| near(cell.1).map(move |y| move_from((x, y))));
            let own = move_from(cell);
            others.filter(|&other| separates(own, other) && separates(other, own)).count() as i32
        };
        cells[1..].iter().map(crossed).sum::<i32>() / 2
    }

    /// The seams still fit if the corners lie in one junction.
    fn swap_a_rhombus(&mut self, random: &mut TestRng) {
        let sources = self.sources(0).clone();
        let junction = |(x, y): Cell| match sources[y as usize][x as usize] {
            Source::Base(_, point) => point,
            Source::Fixed(_) => unreachable!("the base is all junctions"),
        };
        swap_a_rhombus_where(&mut self.base, random, |corners| {
            corners.iter().all(|&it| junction(it) == junction(corners[0]))
        });
    }

    /// The claim for the base as it now is, which must be a tour.
    fn restated(&mut self) -> Value {
        let mut claim = self.claim.clone();
        (claim["answer"], claim["value"]) =
            (json!(spell_rows(&self.base)), json!(self.crossings(0)));
        claim
    }
}

#[test]
fn the_stored_families_are_tours_with_their_crossings_far_beyond_their_bases() {
    let mut seen = 0;
    for folder in ["folds", "pinwheel"] {
        for entry in fs::read_dir(project("proofs/families").join(folder)).unwrap() {
            let mut family = Naive::of(family_in(entry.unwrap().path().to_str().unwrap()));
            for t in [0, 1, 2, 17] {
                let claimed = family.number("value") + t * family.number("growth");
                assert_eq!(family.crossings(t), claimed);
            }
            seen += 1;
        }
    }
    assert_eq!(seen, 6 + 10);
}

/// The mutants wander: each one that is proved is the start of the next.
#[test]
fn the_verdict_on_mutants_agrees_with_walking_many_sizes() {
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let star = fs::read(project("tests/forgeries/folds/star/certificate.json")).unwrap();
    let mut family = Naive::of(serde_json::from_slice::<Value>(&star).unwrap()["claims"][0].take());
    let (mut proved, mut split, mut kept) = (0, 0, family.base.clone());
    for _ in 0..400 {
        family.base.clone_from(&kept);
        (0..random.random_range(1..4)).for_each(|_| family.swap_a_rhombus(&mut random));
        match (0..14).find(|&t| family.tour(t).is_none()) {
            Some(0) => {}
            Some(t) => {
                let size = kept.len() as i32 + family.number("period") * t;
                judge(&family.restated()).rejected(&format!("fails at n = {size}:"));
                split += 1;
            }
            None => {
                judge(&family.restated()).accepted();
                assert_eq!(family.crossings(9), family.crossings(0) + 9 * family.number("growth"));
                kept.clone_from(&family.base);
                proved += 1;
            }
        }
    }
    assert!(proved >= 20 && split >= 10, "{proved} proved, {split} split");
}
