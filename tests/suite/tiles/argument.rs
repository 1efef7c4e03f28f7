//! Each identity and inequality of `models/tiles.md`, recounted on real 2-factors. The geometry here
//! is that of the page, and shares nothing with the checker's or the search's.

use std::collections::{BTreeSet, HashMap};

use crate::support::{destrier, project};

type Point = (i64, i64);
/// From the even cell to the odd one.
type Move = (Point, Point);

/// A point of each quarter of the square (0, 0), times 6: lower, upper, left and right.
const QUARTERS: [Point; 4] = [(3, 1), (3, 5), (1, 3), (5, 3)];

fn turning(a: Point, b: Point, c: Point) -> i64 {
    ((b.0 - a.0) * (c.1 - a.1) - (b.1 - a.1) * (c.0 - a.0)).signum()
}

fn cross(&(a, b): &Move, &(c, d): &Move) -> bool {
    turning(a, b, c) * turning(a, b, d) < 0 && turning(c, d, a) * turning(c, d, b) < 0
}

fn quarters((x, y): Point) -> [Point; 4] {
    QUARTERS.map(|(dx, dy)| (6 * x + dx, 6 * y + dy))
}

/// The quarters inside the parallelogram of a move and the edge with the same midpoint.
fn tile(&(a, b): &Move) -> Vec<Point> {
    let middle = (3 * (a.0 + b.0), 3 * (a.1 + b.1));
    let half = if (a.0 - b.0).abs() == 2 { (0, 3) } else { (3, 0) };
    let edge = |sign: i64| (middle.0 + sign * half.0, middle.1 + sign * half.1);
    let corners = [(6 * a.0, 6 * a.1), edge(1), (6 * b.0, 6 * b.1), edge(-1)];
    let is_inside = |&point: &Point| {
        (0..4).map(|at| turning(corners[at], corners[(at + 1) % 4], point)).sum::<i64>().abs() == 4
    };
    let near = (-2..2).flat_map(|dx| (-2..2).map(move |dy| (a.0 + dx, a.1 + dy)));
    near.flat_map(quarters).filter(is_inside).collect()
}

/// A 2-factor, seen from one of its corners.
struct Tiling {
    last: i64,
    on: HashMap<Point, Vec<Move>>,
    tiles: HashMap<Move, Vec<Point>>,
}

impl Tiling {
    fn new(n: i64, moves: impl Iterator<Item = Move>) -> Self {
        let tiles: HashMap<_, _> = moves.map(|it| (it, tile(&it))).collect();
        let mut on: HashMap<_, Vec<_>> = HashMap::new();
        for (&step, tile) in &tiles {
            for &quarter in tile {
                on.entry(quarter).or_default().push(step);
            }
        }
        Self { last: n - 1, on, tiles }
    }

    fn m(&self, quarter: Point) -> i64 {
        self.on.get(&quarter).map_or(0, |it| it.len() as i64)
    }

    /// p₁ and p₂, among the moves that are counted.
    fn pairs(&self, quarter: Point, is_counted: impl Fn(&Move) -> bool) -> [i64; 2] {
        let moves: Vec<_> =
            self.on.get(&quarter).into_iter().flatten().filter(|it| is_counted(it)).collect();
        let mut pairs = [0; 2];
        for (at, one) in moves.iter().enumerate() {
            for other in &moves[..at] {
                pairs[self.tiles[one]
                    .iter()
                    .filter(|it| self.tiles[other].contains(it))
                    .count()
                    - 1] += 1;
            }
        }
        pairs
    }

    fn waste(&self, quarter: Point) -> i64 {
        (self.m(quarter) - 1) * (self.m(quarter) - 2) / 2 + self.pairs(quarter, |_| true)[0]
    }

    fn share(&self, quarter: Point) -> i64 {
        let depths = |(x, y): Point, last: i64| [x, y, last - x, last - y];
        let side = (0..4).min_by_key(|&side| depths(quarter, 6 * self.last)[side]).unwrap();
        let is_in_strip =
            |&(a, b): &Move| [a, b].iter().any(|&end| depths(end, self.last)[side] <= 1);
        let [single, double] = self.pairs(quarter, is_in_strip);
        2 * single + double
    }

    fn rest(&self, quarter: Point) -> i64 {
        let [single, double] = self.pairs(quarter, |_| true);
        self.waste(quarter) + 2 * single + double - self.share(quarter)
    }

    /// M of the edge from (x, row) upwards.
    fn beside(&self, x: i64, row: i64) -> i64 {
        self.m((6 * x - 1, 6 * row + 3)) + self.m((6 * x + 1, 6 * row + 3))
    }

    fn current(&self, row: i64) -> i64 {
        self.beside(0, row) - self.beside(1, row)
    }

    fn is_strong(&self, row: i64) -> bool {
        let mut inner = [1, 2].into_iter().flat_map(|x| quarters((x, row)));
        (self.current(row) - 1) % 3 != 0
            || inner.any(|it| self.pairs(it, |(a, b)| a.0.min(b.0) <= 1)[1] > 0)
    }
}

/// Returns the number of paths with no strong end.
fn recount(n: i64, moves: &BTreeSet<Move>) -> i64 {
    let crossings =
        moves.iter().map(|a| moves.range(..a).filter(|b| cross(a, b)).count() as i64).sum::<i64>();
    // Each corner in turn, and beside it its mirror image in the diagonal.
    let views =
        [(false, false), (true, false), (false, true), (true, true)].map(|(across, down)| {
            [false, true].map(|is_mirrored| {
                let image = |(x, y): Point| {
                    let (x, y) =
                        (if across { n - 1 - x } else { x }, if down { n - 1 - y } else { y });
                    if is_mirrored { (y, x) } else { (x, y) }
                };
                Tiling::new(n, moves.iter().map(|&(a, b)| (image(a), image(b))))
            })
        });
    let whole = &views[0][0];
    let squares = || (0..n - 1).flat_map(|x| (0..n - 1).map(move |y| (x, y)));
    let sum = |of: fn(&Tiling, Point) -> i64| {
        squares().flat_map(quarters).map(|it| of(whole, it)).sum::<i64>()
    };
    assert_eq!(2 * crossings, 8 * n - 4 + sum(Tiling::waste), "(2)");
    assert_eq!(4 * crossings, 8 * n - 4 + sum(Tiling::rest) + sum(Tiling::share), "(3)");
    for [lower, upper, left, right] in squares().map(quarters) {
        assert_eq!(whole.m(lower) + whole.m(upper), whole.m(left) + whole.m(right));
        assert!([lower, upper, left, right].iter().all(|&it| whole.rest(it) >= 0));
    }

    let mut plain_paths = 0;
    for (ends, r) in views.iter().flat_map(|ends| (3..=n / 2 - 2).map(move |r| (ends, r))) {
        let sign = |power: i64| 1 - 2 * (power % 2);
        let leg = |view: &Tiling| {
            sign(r) * view.current(r)
                + (2..=r).map(|j| sign(j + r) * (view.beside(j, r) + 1)).sum::<i64>()
        };
        assert_eq!((1 + sign(r) + leg(&ends[0]) + leg(&ends[1])) % 3, 0, "Lemma 3");
        if !ends.iter().any(|view| view.is_strong(r)) {
            let path: BTreeSet<Point> = (1..=r).flat_map(|j| [(j, r), (r, j)]).collect();
            assert!(
                path.into_iter().flat_map(quarters).map(|it| ends[0].rest(it)).sum::<i64>() >= 2,
                "Lemma 4"
            );
            plain_paths += 1;
        }
    }
    let mut all_strong = 0;
    for side in views[0].iter().chain(&views[3]) {
        let strong = (3..=n - 5).filter(|&row| side.is_strong(row)).count() as i64;
        let own = squares().flat_map(quarters).filter(|&(x, y)| x < y && x + y < 6 * (n - 1));
        assert!(
            own.map(|it| side.share(it)).sum::<i64>() >= 2 * (n - 7) + 2 * strong + 24,
            "Lemma 5"
        );
        all_strong += strong;
    }
    assert!(sum(Tiling::rest) >= 2 * (2 * n - 16 - all_strong), "(4)");
    assert!(crossings > 5 * n);
    plain_paths
}

fn stored(arguments: &str) -> BTreeSet<Move> {
    let text = destrier(&project(""), &format!("{arguments} --to coordinates")).exits(0).stdout;
    let numbers: Vec<i64> =
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse().ok()).collect();
    let cells: Vec<Point> = numbers.chunks(2).map(|it| (it[0], it[1])).collect();
    let steps =
        cells.iter().copied().zip(cells.iter().copied().cycle().skip(1)).filter(|(a, b)| a != b);
    steps.map(|(a, b)| if (a.0 + a.1) % 2 == 0 { (a, b) } else { (b, a) }).collect()
}

/// Tries this often to exchange two moves for the other two sides of their rhombus.
fn shuffle(moves: &mut BTreeSet<Move>, tries: usize, random: &mut fastrand::Rng) {
    let mut list: Vec<Move> = moves.iter().copied().collect();
    let is_move = |(a, b): Move| ((a.0 - b.0) * (a.1 - b.1)).abs() == 2;
    for _ in 0..tries {
        let [i, j] = [(); 2].map(|()| random.usize(..list.len()));
        let new = [(list[i].0, list[j].1), (list[j].0, list[i].1)];
        if new.iter().all(|&it| is_move(it) && !moves.contains(&it)) {
            assert!(moves.remove(&list[i]) && moves.remove(&list[j]));
            moves.extend(new);
            [list[i], list[j]] = new;
        }
    }
}

#[test]
fn every_step_holds_on_tours_and_on_random_two_factors() {
    let (mut random, mut plain_paths) = (fastrand::Rng::with_seed(5), 0);
    let tours = [
        (8, "convert proofs/crossings/8/certificate.json"),
        (10, "tour 10"),
        (14, "tour 14"),
        (24, "tour 24 --construction crossings"),
    ];
    for (n, arguments) in tours {
        let mut moves = stored(arguments);
        assert_eq!(moves.len() as i64, n * n);
        for tries in [0, 3000, 100_000] {
            shuffle(&mut moves, tries, &mut random);
            plain_paths += recount(n, &moves);
        }
    }
    assert!(plain_paths > 0, "Lemma 4 was never tried");
}
