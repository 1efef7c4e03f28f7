//! Seeded tours, and counts of them that share nothing with the product.

use destrier::Kind;

use super::only;

type Point = (i32, i32);

pub struct Walk {
    pub size: Point,
    leap: Point,
    pub cells: Vec<Point>,
}

fn is_move(a: Point, b: Point, leap: Point) -> bool {
    let step = ((a.0 - b.0).abs(), (a.1 - b.1).abs());
    step == leap || (step.1, step.0) == leap
}

fn side(a: Point, b: Point, c: Point) -> i32 {
    ((b.0 - a.0) * (c.1 - a.1) - (b.1 - a.1) * (c.0 - a.0)).signum()
}

impl Walk {
    /// Warnsdorff's rule with random ties, tried until it gives a tour.
    pub fn random(size: Point, leap: Point, mut seed: u64) -> Self {
        let mut random = move || {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (seed >> 40) as usize
        };
        loop {
            let mut free: Vec<Point> =
                (0..size.0 * size.1).map(|i| (i % size.0, i / size.0)).collect();
            let mut cells = vec![free.swap_remove(random() % free.len())];
            loop {
                let onward = |from: Point| free.iter().filter(move |&&to| is_move(from, to, leap));
                let options = onward(cells[cells.len() - 1]);
                let best = options.min_by_key(|&&to| 5 * onward(to).count() + random() % 6);
                let Some(&next) = best else { break };
                free.retain(|&cell| cell != next);
                cells.push(next);
            }
            if free.is_empty() {
                return Self { size, leap, cells };
            }
        }
    }

    pub fn is_closed(&self) -> bool {
        is_move(self.cells[0], self.cells[self.cells.len() - 1], self.leap)
    }

    pub fn grid(&self) -> String {
        let number = |cell| 1 + self.cells.iter().position(|&other| other == cell).unwrap();
        let row = |y| (0..self.size.0).map(|x| number((x, y)).to_string()).collect::<Vec<_>>();
        (0..self.size.1).rev().map(|y| row(y).join(" ") + "\n").collect()
    }

    pub fn turns_and_crossings(&self) -> (Option<u64>, Option<u64>) {
        let again = &self.cells[..if self.is_closed() { 2 } else { 0 }];
        let cells = [&self.cells, again].concat();
        let turns = cells.windows(3).filter(|c| side(c[0], c[1], c[2]) != 0).count();
        let moves: Vec<&[Point]> = cells.windows(2).take(self.cells.len()).collect();
        let parts = |m: &[Point], n: &[Point]| side(m[0], m[1], n[0]) * side(m[0], m[1], n[1]) < 0;
        let crossed = |m: &&[Point]| moves.iter().filter(|n| parts(m, n) && parts(n, m)).count();
        (Some(turns as u64), Some(moves.iter().map(crossed).sum::<usize>() as u64 / 2))
    }

    fn transposed(&self) -> Self {
        let cells = self.cells.iter().map(|&(x, y)| (y, x)).collect();
        Self { size: (self.size.1, self.size.0), leap: self.leap, cells }
    }

    fn mirrored(&self) -> Self {
        let cells = self.cells.iter().rev().map(|&(x, y)| (self.size.0 - 1 - x, y)).collect();
        Self { cells, ..*self }
    }
}

pub fn assorted() -> impl Iterator<Item = Walk> {
    let knights = [(3, 4), (5, 5), (3, 10), (6, 6), (7, 5), (8, 8), (8, 8), (10, 10), (28, 6)];
    let pieces = knights.map(|size| (size, (1, 2))).into_iter().chain([((10, 10), (1, 4))]);
    pieces.zip(1..).map(|((size, leap), seed)| Walk::random(size, leap, seed))
}

#[test]
fn counts_match_a_plain_count_and_survive_every_symmetry() {
    let mut hashes = Vec::new();
    for mut walk in assorted() {
        let first = only(&walk.grid());
        assert!(first.valid, "{first}");
        assert_eq!(first.kind, if walk.is_closed() { Kind::Closed } else { Kind::Open });
        assert_eq!(first.leaper.to_string(), format!("{},{}", walk.leap.0, walk.leap.1));
        assert_eq!((first.turns, first.crossings), walk.turns_and_crossings());
        for turn in 0..8 {
            walk = if turn % 2 == 0 { walk.transposed() } else { walk.mirrored() };
            let audit = only(&walk.grid());
            assert_eq!((audit.width, audit.height), walk.size);
            assert_eq!((audit.turns, audit.crossings), (first.turns, first.crossings));
            assert_eq!(audit.hash, first.hash);
        }
        assert!(!hashes.contains(&first.hash));
        hashes.push(first.hash);
    }
}

#[test]
fn swapping_any_two_numbers_is_valid_only_if_every_step_still_is_a_move() {
    let mut walk = Walk::random((6, 6), (1, 2), 3);
    for (a, b) in (0..36).flat_map(|a| (0..a).map(move |b| (a, b))) {
        walk.cells.swap(a, b);
        let is_tour = walk.cells.windows(2).all(|pair| is_move(pair[0], pair[1], walk.leap));
        assert_eq!(only(&walk.grid()).valid, is_tour, "{}", walk.grid());
        walk.cells.swap(a, b);
    }
}
