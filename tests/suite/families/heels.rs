//! Heels for any side, direction and leaper: against brute force, and drawn.

use serde_json::json;

use super::solve::certified_optimum;
use crate::support::destrier;

/// How far along the side, and how far from it.
type Point = (i32, i32);
type Segment = [Point; 2];

/// The free heels of one strip, seen from its own side, where the lines leave by the step `exit`.
struct Strip {
    period: i32,
    depth: i32,
    exit: Point,
    moves: Vec<Segment>,
}

impl Strip {
    fn new((a, b): Point, direction: &str, side: &str, period: i32, depth: i32) -> Self {
        let (x, y) = match direction {
            "04" => (a, b),
            "15" => (b, a),
            "26" => (b, -a),
            _ => (a, -b),
        };
        let (along, away) = match side {
            "bottom" => (x, y),
            "top" => (x, -y),
            "left" => (y, x),
            _ => (y, -x),
        };
        let mut steps = vec![(a, b), (b, a), (-a, b), (-b, a)];
        steps.retain(|&(dx, dy)| (dy, dx) > (0, 0));
        steps.sort_unstable();
        steps.dedup();
        let cells = (0..depth).flat_map(|y| (0..period).map(move |x| (x, y)));
        let all =
            cells.flat_map(|(x, y)| steps.iter().map(move |(dx, dy)| [(x, y), (x + dx, y + dy)]));
        let moves = all.filter(|[_, to]| to.1 < depth).collect();
        Self { period, depth, exit: (along * away.signum(), away.abs()), moves }
    }

    fn index(&self, (x, y): Point) -> usize {
        (y * self.period + x.rem_euclid(self.period)) as usize
    }

    /// The least turns and crossings, by trying every choice of moves.
    fn brute_force(&self) -> Option<[usize; 2]> {
        let rows = self.depth - self.exit.1..self.depth;
        let entries = rows.flat_map(|y| (0..self.period).map(move |x| (x, y)));
        let mut used = entries.map(|(x, y)| [(x, y), (x + self.exit.0, y + self.exit.1)]).collect();
        self.choose(&self.moves, &mut used)
    }

    fn steps_at(&self, used: &[Segment], cell: usize) -> Vec<Point> {
        let both_ways = used.iter().flat_map(|&[from, to]| [[from, to], [to, from]]);
        let leaving = both_ways.filter(|[from, _]| self.index(*from) == cell);
        leaving.map(|[from, to]| (to.0 - from.0, to.1 - from.1)).collect()
    }

    fn choose(&self, left: &[Segment], used: &mut Vec<Segment>) -> Option<[usize; 2]> {
        let Some((&next, rest)) = left.split_first() else { return self.costs(used) };
        let degree = |used: &[Segment], end| self.steps_at(used, self.index(end)).len();
        let can_fill = |&end: &Point| degree(used, end) + degree(rest, end) >= 2;
        let without = next.iter().all(can_fill).then(|| self.choose(rest, used)).flatten();
        used.push(next);
        let fits = next.iter().all(|&end| degree(used, end) <= 2);
        let with = fits.then(|| self.choose(rest, used)).flatten();
        used.pop();
        with.into_iter().chain(without).reduce(|one, other| [0, 1].map(|at| one[at].min(other[at])))
    }

    fn costs(&self, used: &[Segment]) -> Option<[usize; 2]> {
        let cells = (self.period * self.depth) as usize;
        let steps: Vec<_> = (0..cells).map(|cell| self.steps_at(used, cell)).collect();
        steps.iter().all(|steps| steps.len() == 2).then_some(())?;
        let mut groups: Vec<usize> = (0..cells).collect();
        for &[from, to] in used.iter().filter(|[_, to]| to.1 < self.depth) {
            let (one, other) = (groups[self.index(from)], groups[self.index(to)]);
            (one != other).then_some(())?;
            groups.iter_mut().filter(|group| **group == one).for_each(|group| *group = other);
        }
        let side =
            |[a, b]: Segment, c: Point| (b.0 - a.0) * (c.1 - a.1) - (b.1 - a.1) * (c.0 - a.0);
        let parts = |one, other: Segment| side(one, other[0]) * side(one, other[1]) < 0;
        let shifted = |by: i32| used.iter().map(move |step| step.map(|(x, y)| (x + by, y)));
        let copies = (-8..=8).flat_map(|k| shifted(k * self.period));
        let crossed = |copy| used.iter().filter(|&&it| parts(it, copy) && parts(copy, it)).count();
        let turns = steps.iter().filter(|steps| steps[0] != (-steps[1].0, -steps[1].1)).count();
        Some([turns, copies.map(crossed).sum::<usize>() / 2])
    }
}

#[test]
fn small_heels_agree_with_brute_force_on_every_solver() {
    let folder = tempfile::tempdir().unwrap();
    let mut feasible = 0;
    for ((a, b), direction, side, period, depth) in [
        ((1, 2), "26", "bottom", 1, 2),
        ((1, 2), "26", "bottom", 1, 4),
        ((1, 2), "26", "bottom", 2, 3),
        ((1, 2), "26", "bottom", 2, 4),
        ((1, 2), "26", "bottom", 4, 2),
        ((1, 2), "15", "top", 2, 4),
        ((1, 2), "26", "left", 1, 2),
        ((1, 2), "37", "bottom", 3, 3),
        ((1, 2), "15", "right", 2, 4),
        ((1, 2), "04", "left", 2, 5),
        ((2, 3), "15", "bottom", 1, 6),
        ((2, 3), "26", "right", 2, 5),
        ((1, 3), "04", "top", 2, 4),
        ((1, 1), "26", "left", 4, 2),
        ((0, 1), "04", "top", 1, 2),
        ((0, 1), "26", "right", 4, 2),
    ] {
        let least = Strip::new((a, b), direction, side, period, depth).brute_force();
        feasible += usize::from(least.is_some());
        for (at, objective) in ["turns", "crossings"].into_iter().enumerate() {
            for solver in ["cadical", "varisat", "highs"] {
                let line = format!(
                    "heel --rule free --leaper {a},{b} --direction {direction} --side {side} \
                     --period {period} --depth {depth} --objective {objective} --solver {solver}"
                );
                let found = certified_optimum(folder.path(), &line);
                assert_eq!(found, json!(least.map(|it| it[at])), "{line}");
            }
        }
    }
    assert!((8..16).contains(&feasible), "{feasible}");
}

#[test]
fn settings_that_make_no_heel_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    for (flags, cause) in [
        ("lanes --side top", "try free"),
        ("free --leaper 2,4", "common factor"),
        ("free --leaper 1,11", "no step above 10"),
        ("free --leaper 1,1 --direction 15", "only the directions"),
        ("free --leaper 0,1", "run along"),
        ("free --leaper 1,4 --side left --depth 3", "jump over"),
    ] {
        destrier(folder.path(), &format!("solve heel --rule {flags}")).exits(2).says(cause);
    }
}

#[test]
fn another_heel_is_named_and_drawn_but_not_laid_at_the_bottom() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| destrier(folder.path(), line);
    run("solve heel --rule free --side left --period 2 --depth 2 -o left").exits(0);
    run("check left").exits(0).says("depth 2 at the left side for lines of direction `26`");
    run("solve corners --size 48 --heel left").exits(2).says("at the bottom");
    let picture = run("draw left -o - --turns").exits(0).says("4 turns per period").stdout;
    assert!(picture.contains(">one period<") && picture.contains("interior"), "{picture}");
    assert_eq!(run("draw left -o left.png --json").exits(0).json()["kind"], "heel");

    let saved = folder.path().join("left/certificate.json");
    let forged = std::fs::read_to_string(&saved).unwrap().replace("\"left\"", "\"right\"");
    std::fs::write(saved, forged).unwrap();
    run("draw left -o forged.svg").exits(2);
}
