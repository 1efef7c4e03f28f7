//! The problem `heel`: a pattern for the bottom rows that repeats sideways, under straight lines.

mod definition;
mod sites;

use serde_json::{Value, json};

use crate::checker::fault::{Fault, Result, limit, require};
use crate::checker::geometry::{Board, Cell, Leaper, each_code, is_turn, opposite};
use crate::checker::kernel::structure::Structure;
use crate::checker::problems::Problem;
use crate::checker::problems::cover::Objective;
use crate::checker::problems::heel::definition::{FORMATION, Heel, Joining};
use crate::checker::syntax::formula::OwnRules;
use crate::checker::syntax::json::{self, Object};
use crate::checker::syntax::rows::read_rows;
use crate::checker::watch::Watch;
use crate::checker::wording::Wording;

const LONGEST_SIDE: usize = 200;

pub(crate) fn read(value: &Value, watch: &Watch) -> Result<Heel> {
    let object = Object::new(value, &["type", "rule", "period", "depth", "objective"])?;
    let (period, depth): (usize, usize) = (object.get("period")?, object.get("depth")?);
    limit("columns or rows in a heel", period.max(depth), LONGEST_SIDE)?;
    let (rule, objective) =
        (object.read("rule", json::choice)?, object.read("objective", json::choice)?);
    require!(objective != Objective::None, "a heel's objective is `turns` or `crossings`");
    require!(rule != Joining::Lanes || period % 8 == 0, "`lanes` needs a multiple of 8 as period");
    require!(rule != Joining::Boxed || (period, depth) == (8, 4), "`boxed` is 8 by 4 only");
    let pattern = Board::new(period, depth, Vec::new())?;
    let formation =
        (rule == Joining::Boxed).then(|| read_rows(&pattern, &json!(FORMATION), None, watch));
    Ok(Heel {
        formation: formation.transpose()?,
        pattern,
        knight: Leaper::new(1, 2)?,
        rule,
        objective,
    })
}

impl Problem for Heel {
    fn describe(&self) -> (Value, Wording) {
        let (period, depth) = (self.pattern.width(), self.pattern.height());
        let Self { rule, objective, .. } = self;
        let problem = json!({"type": "heel", "rule": rule, "period": period, "depth": depth, "objective": objective});
        let name = problem["rule"].as_str().unwrap_or_default();
        let measure = problem["objective"].as_str().unwrap_or_default();
        let wording = Wording {
            solution: format!("heel of period {period} and depth {depth} under the rule `{name}`"),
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
