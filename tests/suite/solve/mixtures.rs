//! Random mixtures of conditions and goals, on every solver, against an enumeration of all the tours.

use std::cell::OnceCell;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use fastrand::Rng;
use serde_json::json;
use tempfile::tempdir;

use super::brute_force::{self, Case, Edge, Point, partners};
use crate::counting::enumeration::expect_tours;
use crate::support::destrier;

const FOUR_BY_FIVE: &str = "##### ##### ##### #####";
const BOARDS: &[Case] = &[
    Case { mask: "#### #### ####", leaper: (1, 2), flags: "--open" },
    Case { mask: FOUR_BY_FIVE, leaper: (1, 2), flags: "--open" },
    Case { mask: "####### ####### #######", leaper: (1, 2), flags: "--open" },
    Case { mask: "########## ########## ##########", leaper: (1, 2), flags: "" },
    Case { mask: "###### ###### ###### ######", leaper: (1, 2), flags: "--two-factor" },
    Case { mask: "##### ##### ##.## ##### #####", leaper: (1, 2), flags: "--two-factor" },
    Case { mask: ".#### ##### ##### ##### #####", leaper: (1, 2), flags: "" },
    Case { mask: FOUR_BY_FIVE, leaper: (0, 1), flags: "" },
    Case { mask: FOUR_BY_FIVE, leaper: (0, 1), flags: "--two-factor --symmetry half-turn" },
    Case { mask: "#### #### #### ####", leaper: (0, 1), flags: "--open" },
];

type Tour = Vec<Edge>;
/// Something to count, as a rules file writes it and as this test counts it.
type Fact = (String, Box<dyn Fn(&Tour) -> i64>);

fn name((x, y): Point) -> String {
    format!("{}{}", char::from(b'a' + x as u8), y + 1)
}

fn uses(tour: &Tour, (a, b): Edge) -> bool {
    tour.contains(&(a, b)) || tour.contains(&(b, a))
}

/// `None` at an end.
fn angle(tour: &Tour, cell: Point) -> Option<i64> {
    let [a, b] = partners(cell, tour)[..] else { return None };
    let heading = |to: Point| f64::from(to.1 - cell.1).atan2(f64::from(to.0 - cell.0)).to_degrees();
    let apart = (heading(a) - heading(b)).abs();
    Some(apart.min(360.0 - apart).round() as i64)
}

fn crossings(tour: &Tour) -> i64 {
    brute_force::crossings(tour) as i64
}

fn counting(
    cells: Vec<Point>,
    counts: impl Fn(Option<i64>) -> bool + 'static,
) -> Box<dyn Fn(&Tour) -> i64> {
    Box::new(move |tour| cells.iter().filter(|&&cell| counts(angle(tour, cell))).count() as i64)
}

/// One question as it is put together, and the tours that still answer it.
struct Mixture<'a> {
    dice: &'a mut Rng,
    case: &'a Case,
    all: &'a [Tour],
    /// Most conditions are made to fit this tour, so that most questions have an answer.
    model: &'a Tour,
    left: Vec<&'a Tour>,
    flags: String,
    rules: String,
    pattern: String,
}

impl<'a> Mixture<'a> {
    fn new(dice: &'a mut Rng, case: &'a Case, all: &'a [Tour]) -> Self {
        let (model, left) = (&all[dice.usize(..all.len())], all.iter().collect());
        let [flags, rules, pattern] = [case.flags, "# rules\n", ""].map(String::from);
        let mut mixture = Self { dice, case, all, model, left, flags, rules, pattern };
        for _ in 0..mixture.dice.u8(..5) {
            mixture.add_condition();
        }
        mixture
    }

    fn save(&self, folder: &Path) {
        let mask = &self.case.mask.replace(' ', "\n");
        for (file, text) in [("mask", mask), ("rules", &self.rules), ("pattern", &self.pattern)] {
            fs::write(folder.join(file), text).unwrap();
        }
    }

    fn some_tour(&mut self) -> Tour {
        self.all[self.dice.usize(..self.all.len())].clone()
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.dice.usize(..choices.len())].clone()
    }

    fn turns(&self) -> Box<dyn Fn(&Tour) -> i64> {
        counting(self.case.cells(), |angle| angle.is_some_and(|it| it < 180))
    }

    fn fact(&mut self) -> Fact {
        let (tour, cells) = (self.some_tour(), self.case.cells());
        let (one, other, step) = (self.pick(&cells), self.pick(&cells), self.pick(&tour));
        let between = |at: i32, a: i32, b: i32| a.min(b) <= at && at <= a.max(b);
        let is_inside = |it: &Point| between(it.0, one.0, other.0) && between(it.1, one.1, other.1);
        let (place, inside) = match self.dice.u8(..3) {
            0 => (String::new(), cells),
            1 => (format!("{one:?}"), vec![one]),
            _ => (
                format!("{}:{}", name(one), name(other)),
                cells.into_iter().filter(is_inside).collect(),
            ),
        };
        let at = if place.is_empty() { String::new() } else { format!("({place})") };
        match (self.dice.u8(..8), angle(&tour, one), &partners(one, &tour)[..]) {
            (0, ..) => (format!("turn{at}"), counting(inside, |it| it.is_some_and(|it| it < 180))),
            (1, ..) => (format!("straight{at}"), counting(inside, |it| it == Some(180))),
            (2, ..) if self.case.flags.contains("open") => {
                (format!("end{at}"), counting(inside, |it| it.is_none()))
            }
            (3, Some(degrees), _) => {
                let comma = if place.is_empty() { "" } else { ", " };
                (
                    format!("angle({degrees}{comma}{place})"),
                    counting(inside, move |it| it == Some(degrees)),
                )
            }
            (4, _, &[a, b]) => (
                format!("path({}, {}, {})", name(a), name(one), name(b)),
                Box::new(move |tour| (uses(tour, (a, one)) && uses(tour, (one, b))).into()),
            ),
            (5, ..) => ("crossings".into(), Box::new(crossings)),
            _ => (
                format!("move({}, {:?})", name(step.1), step.0),
                Box::new(move |tour| uses(tour, step).into()),
            ),
        }
    }

    fn sum(&mut self) -> Fact {
        let terms: Vec<(i64, Fact)> =
            (0..self.dice.u8(1..5)).map(|_| (self.dice.i64(-3..5), self.fact())).collect();
        let texts: Vec<String> =
            terms.iter().map(|(weight, fact)| format!("{weight}*{}", fact.0)).collect();
        (
            texts.join(" + "),
            Box::new(move |tour| terms.iter().map(|(weight, fact)| weight * fact.1(tour)).sum()),
        )
    }

    fn add_flag(&mut self, flag: &str, value: &str, holds: impl Fn(&Tour) -> bool) {
        if !self.flags.contains(flag) {
            write!(self.flags, " {flag} {value}").unwrap();
            self.left.retain(|tour| holds(tour));
        }
    }

    fn add_condition(&mut self) {
        let tour = if self.dice.u8(..5) == 0 { self.some_tour() } else { self.model.clone() };
        let (step, slip) = (self.pick(&tour), self.pick(&[-1, 0, 0, 0, 1]));
        let named = |(a, b): Edge| format!("{}-{}", name(a), name(b));
        let ends: Vec<Point> =
            self.case.cells().into_iter().filter(|&it| angle(&tour, it).is_none()).collect();
        match self.dice.u8(..9) {
            0 => self.add_flag("--require", &named(step), |it| uses(it, step)),
            1 => {
                let other = self.some_tour();
                let step = other.into_iter().find(|&it| !uses(&tour, it)).unwrap_or(step);
                self.add_flag("--forbid", &named(step), |it| !uses(it, step));
            }
            2 if !ends.is_empty() => {
                let (flag, end) = self.pick(&[("--start", ends[0]), ("--end", ends[1])]);
                if !self.flags.contains(&format!(" {}", name(end))) {
                    self.add_flag(flag, &name(end), |it| angle(it, end).is_none());
                }
            }
            3 => {
                let turns = self.turns();
                let most = turns(&tour) + slip;
                self.add_flag("--max-turns", &most.to_string(), |it| turns(it) <= most);
            }
            4 => {
                let most = (crossings(&tour) + slip).max(0);
                self.add_flag("--max-crossings", &most.to_string(), |it| crossings(it) <= most);
            }
            5 if self.pattern.is_empty() => {
                let cell = step.0;
                let around = partners(cell, &tour);
                let line = around.iter().take(1).chain([&cell]).chain(around.get(1));
                self.pattern = line.map(|&it| name(it) + " ").collect();
                self.add_flag("--pattern", "pattern", |it| {
                    around.iter().all(|&to| uses(it, (cell, to)))
                });
            }
            _ => {
                let (text, value) = self.sum();
                let (relation, number) = (self.pick(&["<=", ">=", "="]), value(&tour) + slip);
                writeln!(self.rules, "{text} {relation} {number}").unwrap();
                let holds =
                    |it: i64| it == number || relation == if it < number { "<=" } else { ">=" };
                self.left.retain(|tour| holds(value(tour)));
            }
        }
    }

    /// The command, and the value that it should find.
    fn add_goal(&mut self) -> (&'static str, Option<i64>) {
        let (command, value) = match self.dice.u8(..6) {
            0 => return ("tour", None),
            1 | 2 => ("turns", self.turns()),
            3 => ("crossings", Box::new(crossings) as _),
            _ => {
                let ((text, value), weight) = (self.sum(), self.dice.i64(-2..3));
                writeln!(self.rules, "cost {text}").unwrap();
                write!(self.flags, " --angles 90={weight}").unwrap();
                let right_angles = counting(self.case.cells(), |it| it == Some(90));
                (
                    "cost",
                    Box::new(move |tour: &Tour| value(tour) + weight * right_angles(tour)) as _,
                )
            }
        };
        let values = self.left.iter().map(|tour| value(tour));
        if self.dice.bool() {
            return (command, values.min());
        }
        self.flags += " --most";
        (command, values.max())
    }
}

fn agrees_on_mixtures(solver: &str, seed: u64, rounds: usize) {
    let (folder, mut dice) = (tempdir().unwrap(), Rng::with_seed(seed));
    let tours: Vec<OnceCell<Vec<Tour>>> = vec![OnceCell::new(); BOARDS.len()];
    let mut with_an_answer = 0;
    for round in 0..rounds {
        let case = &BOARDS[round % BOARDS.len()];
        let all = tours[round % BOARDS.len()].get_or_init(|| case.tours());
        let mut mixture = Mixture::new(&mut dice, case, all);
        let (command, value) = mixture.add_goal();
        mixture.save(folder.path());
        let Mixture { flags, rules, pattern, left, .. } = mixture;
        let (a, b) = case.leaper;
        let line = format!(
            "solve {command} mask --leaper {a},{b} {flags} --rules rules --solver {solver} --json"
        );
        let run = destrier(folder.path(), &line);
        let context = format!("{line}\non {} with {pattern}\n{rules}{}", case.mask, run.stderr);
        if left.is_empty() && run.code == 2 {
            let is_contradiction =
                [" is both ", " must be joined "].iter().any(|it| run.stderr.contains(it));
            assert!(is_contradiction, "{context}");
            continue;
        }
        assert_eq!(run.code, 0, "{context}");
        let found = run.json();
        let status = if left.is_empty() {
            "infeasible"
        } else if value.is_some() {
            "optimal"
        } else {
            "feasible"
        };
        let found = json!([found["status"], found["value"], found["certified"]]);
        assert_eq!(found, json!([status, value, true]), "{context}");
        with_an_answer += usize::from(!left.is_empty());
    }
    assert!(2 * with_an_answer > rounds && with_an_answer < rounds, "{with_an_answer} of {rounds}");
}

/// `MIXTURES=2000` in the environment makes it a long test.
fn rounds() -> usize {
    std::env::var("MIXTURES").map_or(60, |rounds| rounds.parse().unwrap())
}

#[test]
fn cadical_agrees_on_mixtures() {
    agrees_on_mixtures("cadical", 1, rounds());
}

#[test]
fn varisat_agrees_on_mixtures() {
    agrees_on_mixtures("varisat", 2, rounds());
}

#[test]
fn highs_agrees_on_mixtures() {
    agrees_on_mixtures("highs", 3, rounds());
}

#[test]
fn counts_and_lists_agree_on_mixtures() {
    let (folder, mut dice) = (tempdir().unwrap(), Rng::with_seed(4));
    for case in BOARDS {
        let all = case.tours();
        for by in ["turns", "crossings"].into_iter().cycle().take(rounds() / BOARDS.len()) {
            let mixture = Mixture::new(&mut dice, case, &all);
            // With no tour left, the conditions may be refused as contradictory.
            if !mixture.left.is_empty() {
                mixture.save(folder.path());
                let flags = format!("{} --rules rules", mixture.flags);
                expect_tours(folder.path(), case, &flags, &mixture.left, by);
            }
        }
    }
}
