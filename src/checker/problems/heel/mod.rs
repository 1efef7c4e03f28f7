//! The problem `heel`: a pattern that repeats along a side of the board, beside straight lines.

mod definition;
mod sites;

use serde_json::{Value, json};

use crate::checker::fault::{Fault, Result, limit, require};
use crate::checker::geometry::{Board, Cell, Leaper, each_code, is_turn, opposite};
use crate::checker::kernel::structure::Structure;
use crate::checker::problems::Problem;
use crate::checker::problems::cover::Objective;
use crate::checker::problems::heel::definition::{FORMATION, Heel, Joining, Side};
use crate::checker::syntax::formula::OwnRules;
use crate::checker::syntax::json::{self, Object};
use crate::checker::syntax::rows::read_rows;
use crate::checker::watch::Watch;
use crate::checker::wording::Wording;

const LONGEST_SIDE: usize = 200;
const LONGEST_LEAP: usize = 10;
/// By the lesser of their two codes.
const DIRECTIONS: [&str; 4] = ["04", "15", "26", "37"];
/// The leaper, the direction and the side of a problem that names none.
const STANDARD: ((isize, isize), &str, Side) = ((1, 2), "26", Side::Bottom);

pub(crate) fn read(value: &Value, watch: &Watch) -> Result<Heel> {
    let keys = ["type", "rule", "period", "depth", "objective", "leaper", "direction", "side"];
    let object = Object::new(value, &keys)?;
    let (period, depth): (usize, usize) = (object.get("period")?, object.get("depth")?);
    limit("columns or rows in a heel", period.max(depth), LONGEST_SIDE)?;
    let (rule, objective) =
        (object.read("rule", json::choice)?, object.read("objective", json::choice)?);
    require!(objective != Objective::None, "a heel's objective is `turns` or `crossings`");
    require!(rule != Joining::Lanes || period % 8 == 0, "`lanes` needs a multiple of 8 as period");
    require!(rule != Joining::Boxed || (period, depth) == (8, 4), "`boxed` is 8 by 4 only");
    let leap = object.optional("leaper")?.unwrap_or(STANDARD.0);
    let direction = object.optional("direction")?.unwrap_or(STANDARD.1);
    let side = object.read_optional("side", json::choice)?.unwrap_or(STANDARD.2);
    require!(
        rule == Joining::Free || (leap, direction, side) == STANDARD,
        "`lanes` and `boxed` are for a knight at the bottom, in the direction `26`"
    );
    let leaper = Leaper::new(leap.0, leap.1)?;
    let exit = read_exit(&leaper, direction, side, depth)?;
    let (width, height) = if side.is_upright() { (depth, period) } else { (period, depth) };
    let pattern = Board::new(width, height, Vec::new())?;
    let formation =
        (rule == Joining::Boxed).then(|| read_rows(&pattern, &json!(FORMATION), None, watch));
    Ok(Heel { formation: formation.transpose()?, pattern, side, leaper, exit, rule, objective })
}

/// The code by which the lines leave the strip, if they all come to it and none overlaps another.
fn read_exit(leaper: &Leaper, direction: &str, side: Side, depth: usize) -> Result<usize> {
    let (a, b) = leaper.leap();
    limit("cells in a step of a heel's leaper", b.cast_unsigned(), LONGEST_LEAP)?;
    require!(
        (2..=b).all(|factor| a % factor != 0 || b % factor != 0),
        "the leaper's steps have a common factor"
    );
    let code = DIRECTIONS.iter().position(|&it| it == direction);
    let code = code.ok_or_else(|| Fault::unreadable("a direction is `04`, `15`, `26` or `37`"))?;
    require!(leaper.codes() >> code & 1 == 1, "this leaper has no direction `{direction}`");
    let rise = side.rise(leaper.step(code));
    require!(rise != 0, "the lines run along the side");
    require!(rise.unsigned_abs() <= depth, "the lines jump over a strip of depth {depth}");
    Ok(if rise > 0 { code } else { opposite(code) })
}

impl Problem for Heel {
    fn describe(&self) -> (Value, Wording) {
        let Self { pattern, side, leaper, exit, rule, objective, .. } = self;
        let (width, height) = (pattern.width(), pattern.height());
        let (period, depth) = if side.is_upright() { (height, width) } else { (width, height) };
        let mut problem = json!({"type": "heel", "rule": rule, "period": period, "depth": depth, "objective": objective});
        let mut heel = format!("heel of period {period} and depth {depth}");
        let (leap, direction) = (leaper.leap(), DIRECTIONS[exit % 4]);
        if (leap, direction, *side) != STANDARD {
            (problem["leaper"], problem["direction"], problem["side"]) =
                (json!(leap), json!(direction), json!(side));
            let (piece, side) = (leaper.name(), problem["side"].as_str().unwrap_or_default());
            heel =
                format!("{piece}'s {heel} at the {side} side for lines of direction `{direction}`");
        }
        let name = problem["rule"].as_str().unwrap_or_default();
        let measure = problem["objective"].as_str().unwrap_or_default();
        let wording = Wording {
            solution: format!("{heel} under the rule `{name}`"),
            measure: Some(format!("{measure} per period")),
            restrictions: Vec::new(),
            ceiling: None,
            own_cost: None,
        };
        (problem, wording)
    }

    fn cost(&self, answer: &Value, watch: &Watch) -> Result<i64> {
        let codes = read_rows(&self.pattern, answer, None, watch)?;
        let is_used = |&(cell, code): &(Cell, usize)| codes[self.index(cell)] >> code & 1 == 1;
        for cell in self.pattern.cells() {
            watch.spend(1)?;
            let here = codes[self.index(cell)];
            if let Some(objection) = self.objection(cell, here) {
                return Err(Fault::rejected(format_args!("square {cell} {objection}")));
            }
            for code in each_code(here & self.inner_codes(cell)) {
                let end = cell + self.leaper.step(code);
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
            let mut crossings = 0;
            for used in self.moves().filter(is_used) {
                watch.spend(5 * self.neighbourhood())?;
                crossings +=
                    self.crossed_by(used).filter(is_used).count() + self.exits_crossed(used);
            }
            crossings
        };
        i64::try_from(cost).map_err(Fault::unreadable)
    }

    fn structure(&self, watch: &Watch) -> Result<(Structure, Box<dyn OwnRules + '_>)> {
        let (structure, rules) = sites::build(self, watch)?;
        Ok((structure, Box::new(rules)))
    }
}
