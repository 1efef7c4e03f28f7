//! The problem `heel`: a pattern for the bottom rows that repeats sideways, under straight lines.
//!
//! Cells are those of the unrolled strip, in any column. `docs/formats/heel.md` has the definition.

mod sites;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::checker::cover::Objective;
use crate::checker::crossings;
use crate::checker::fault::{Fault, Result, limit, require};
use crate::checker::geometry::{Board, Cell, Codes, Leaper, each_code, is_turn, opposite};
use crate::checker::grid::read_rows;
use crate::checker::json::{self, Object};
use crate::checker::problem::{OwnRules, Problem};
use crate::checker::statement::{Finding, Statement, Wording};
use crate::checker::structure::Structure;
use crate::checker::watch::Watch;

const LONGEST_SIDE: usize = 200;
/// The code by which each cell of the top row leaves the strip, up its line.
const UP_THE_LINE: usize = 6;
/// The heel of the 2 x 2 formation, whose moves across its walls are part of the rule `boxed`.
const FORMATION: [&str; 4] = [
    "36 46 26 26 26 26 26 26",
    "36 46 23 24 26 26 36 46",
    "02 27 25 25 26 26 56 56",
    "01 17 06 67 16 16 06 67",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Rule {
    Boxed,
    Lanes,
    Free,
}

pub(crate) struct Heel {
    /// One period of the strip.
    pattern: Board,
    knight: Leaper,
    rule: Rule,
    objective: Objective,
    /// The codes of [`FORMATION`], if the rule is `boxed`.
    formation: Option<Vec<Codes>>,
}

impl Heel {
    pub(crate) fn read(value: &Value, watch: &Watch) -> Result<Self> {
        let object = Object::new(value, &["type", "rule", "period", "depth", "objective"])?;
        let (period, depth): (usize, usize) = (object.get("period")?, object.get("depth")?);
        limit("columns or rows in a heel", period.max(depth), LONGEST_SIDE)?;
        let (rule, objective) = (object.get("rule")?, object.get("objective")?);
        require!(objective != Objective::None, "a heel's objective is `turns` or `crossings`");
        require!(rule != Rule::Lanes || period % 8 == 0, "`lanes` needs a multiple of 8 as period");
        require!(rule != Rule::Boxed || (period, depth) == (8, 4), "`boxed` is 8 by 4 only");
        let pattern = Board::new(period, depth, [])?;
        let formation = (rule == Rule::Boxed).then(|| read_rows(&pattern, &FORMATION, None, watch));
        Ok(Self {
            formation: formation.transpose()?,
            pattern,
            knight: Leaper::new(1, 2)?,
            rule,
            objective,
        })
    }

    /// The index in the pattern of a cell of the strip.
    fn index(&self, Cell(x, y): Cell) -> usize {
        self.pattern.index(Cell(x.rem_euclid(self.pattern.width()), y))
    }

    fn is_top(&self, cell: Cell) -> bool {
        cell.1 == self.pattern.height() - 1
    }

    /// The codes of a cell's moves that stay in the strip.
    fn inner_codes(&self, cell: Cell) -> Codes {
        let stays =
            |&code: &usize| (0..self.pattern.height()).contains(&(cell + self.knight.step(code)).1);
        (0..8).filter(stays).fold(0, |codes, code| codes | 1 << code)
    }

    /// What forbids a cell of the pattern to have exactly these codes, if anything does.
    fn objection(&self, cell: Cell, codes: Codes) -> Option<&'static str> {
        let inner = self.inner_codes(cell);
        let leaving = if self.is_top(cell) { 1 << UP_THE_LINE } else { 0 };
        let breaks_a_wall = |formation: &Vec<Codes>| {
            let changed = (codes ^ formation[self.index(cell)]) & inner;
            each_code(changed).any(|code| !self.pattern.contains(cell + self.knight.step(code)))
        };
        if codes.count_ones() != 2 {
            Some("does not have two moves")
        } else if codes & !inner != leaving {
            Some("breaks the rule that the top row, and no other, leaves the strip, by move 6")
        } else if self.formation.as_ref().is_some_and(breaks_a_wall) {
            Some("does not have the formation heel's moves across the walls of the box")
        } else {
            None
        }
    }

    /// Whether the rule lets a path join the lines through these two cells of the top row.
    fn may_join(&self, one: Cell, other: Cell) -> bool {
        let [one, other] = [one, other].map(|Cell(x, y)| x + 2 * y - 4);
        let same_lanes = one.div_euclid(8) == other.div_euclid(8);
        let (low, high) = (one.min(other).rem_euclid(8), one.max(other).rem_euclid(8));
        match self.rule {
            Rule::Boxed => same_lanes && matches!((low, high), (0, 5) | (1, 4) | (2, 7) | (3, 6)),
            Rule::Lanes => same_lanes && low < 4 && high >= 4,
            Rule::Free => true,
        }
    }

    /// The moves of one period, each as its cell and its code from 0 to 3, in the format's order.
    fn moves(&self) -> impl Iterator<Item = (Cell, usize)> {
        self.pattern.cells().flat_map(|cell| {
            each_code(self.inner_codes(cell) & crossings::FORWARD).map(move |code| (cell, code))
        })
    }

    /// The moves of the strip that cross this one and come later in the order of the pattern.
    /// Copies of one move are parallel, so over one period this lists each crossing once.
    fn crossed_by(&self, (cell, code): (Cell, usize)) -> impl Iterator<Item = (Cell, usize)> {
        let offsets = (-4..=4).flat_map(|y| (-2..=2).map(move |x| Cell(x, y)));
        let in_strip = move |&offset: &Cell| self.pattern.contains(Cell(0, (cell + offset).1));
        offsets.filter(in_strip).flat_map(move |offset| {
            let other = cell + offset;
            each_code(self.inner_codes(other) & crossings::FORWARD)
                .filter(move |&second| (self.index(other), second) > (self.index(cell), code))
                .filter(move |&second| {
                    crossings::cross(self.knight.step(code), offset, self.knight.step(second))
                })
                .map(move |second| (other, second))
        })
    }

    /// Confirms that every cell is on a path between two lines that the rule lets it join.
    fn expect_paths(&self, codes: &[Codes]) -> Result<()> {
        let mut reached = vec![false; codes.len()];
        for start in self.pattern.cells().filter(|&cell| self.is_top(cell)) {
            // Each cell has two moves, listed at both ends, so the walk ends at the top row.
            let (mut cell, mut back) = (start, UP_THE_LINE);
            loop {
                reached[self.index(cell)] = true;
                let code = (codes[self.index(cell)] & !(1 << back)).trailing_zeros() as usize;
                if self.is_top(cell) && code == UP_THE_LINE {
                    break;
                }
                (cell, back) = (cell + self.knight.step(code), opposite(code));
            }
            let [first, second] = [start, cell].map(|Cell(x, y)| x + 2 * y);
            require!(
                self.may_join(start, cell),
                "the rule forbids joining lines {first} and {second}"
            );
        }
        for cell in self.pattern.cells() {
            require!(reached[self.index(cell)], "square {cell} is on no path between two lines");
        }
        Ok(())
    }
}

impl Problem for Heel {
    fn statement(&self, finding: Finding) -> Statement {
        let (period, depth) = (self.pattern.width(), self.pattern.height());
        let Self { rule, objective, .. } = self;
        let problem = json!({"type": "heel", "rule": rule, "period": period, "depth": depth, "objective": objective});
        let name = problem["rule"].as_str().unwrap_or_default();
        let measure = problem["objective"].as_str().unwrap_or_default();
        let wording = Wording {
            solution: format!("heel of period {period} and depth {depth} under the rule `{name}`"),
            measure: Some(format!("{measure} per period")),
            restrictions: Vec::new(),
            maximised: false,
        };
        Statement::new(problem, wording, finding)
    }

    fn cost(&self, answer: &Value, watch: &Watch) -> Result<i64> {
        let codes = read_rows(&self.pattern, &json::convert::<Vec<&str>>(answer)?, None, watch)?;
        let is_used = |&(cell, code): &(Cell, usize)| codes[self.index(cell)] >> code & 1 == 1;
        for cell in self.pattern.cells() {
            watch.spend(1)?;
            let here = codes[self.index(cell)];
            if let Some(objection) = self.objection(cell, here) {
                return Err(Fault::rejected(format_args!("square {cell} {objection}")));
            }
            for code in each_code(here & self.inner_codes(cell)) {
                let end = cell + self.knight.step(code);
                require!(
                    is_used(&(end, opposite(code))),
                    "the move from square {cell} to {end} is not listed at {end}"
                );
            }
        }
        self.expect_paths(&codes)?;
        let cost = if self.objective == Objective::Turns {
            codes.iter().filter(|&&codes| is_turn(codes)).count()
        } else {
            self.moves().filter(is_used).flat_map(|it| self.crossed_by(it)).filter(is_used).count()
        };
        i64::try_from(cost).map_err(Fault::unreadable)
    }

    fn structure(&self, watch: &Watch) -> Result<(Structure, Box<dyn OwnRules + '_>)> {
        let (structure, rules) = sites::build(self, watch)?;
        Ok((structure, Box::new(rules)))
    }
}
