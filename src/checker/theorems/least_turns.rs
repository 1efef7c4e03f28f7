//! The least number of turns at every even size, where the accepted bounds and tours meet at all of
//! them. Past the largest size that any statement names, both sides repeat, so it is enough to
//! compare them up to one common period further.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::checker::problems::cover::{Objective, Shape};
use crate::checker::theorems::family::Theorem;
use crate::checker::theorems::laps::{LowerBounds, Progression};
use crate::checker::wording::Statement;

/// A statement about a larger size is not used, and with a longer common period nothing is stated.
const LARGEST: i64 = 10_000;

/// For every even n from `from`, the least number of turns is 8n less a constant.
#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename = "least-turns")]
pub(crate) struct LeastTurns {
    pub shape: Shape,
    pub from: i64,
    /// For n = 0, 2, 4, ... modulo twice their number.
    pub constants: Vec<i64>,
    /// The sizes that have other constants, with these.
    pub exceptions: Vec<(i64, i64)>,
}

/// That some cover has, or that none has fewer than, 8n - `constant` turns, for n = `from` and, if
/// there is a step, for `from` + `step` and so on.
struct Fact {
    is_reached: bool,
    shape: Shape,
    from: i64,
    step: Option<i64>,
    constant: i64,
}

impl Fact {
    fn all_of(statement: &Statement) -> Vec<Self> {
        if let Some(LowerBounds { shape, bounds }) = LowerBounds::of(statement) {
            let fact = |Progression { from, step, constant, .. }| {
                let (from, step, constant) = (from.into(), Some(step.into()), constant.into());
                Self { is_reached: false, shape, from, step, constant }
            };
            return bounds.into_iter().map(fact).collect();
        }
        match Theorem::of(statement) {
            Some(family) => Self::of_family(&family).into_iter().collect(),
            None => Self::of_one_board(statement).unwrap_or_default(),
        }
    }

    fn of_family(family: &Theorem) -> Option<Self> {
        let &Theorem { size, period, shape, value, .. } = family;
        let is_8n = family.growth == 8 * period && family.acceleration == 0;
        let (from, step, constant) = (size, Some(period), 8 * size - value);
        (family.objective == Objective::Turns && is_8n).then_some(Self {
            is_reached: true,
            shape,
            from,
            step,
            constant,
        })
    }

    /// Only for a problem with no other key than these, since any other may restrict it.
    fn of_one_board(statement: &Statement) -> Option<Vec<Self>> {
        let problem = &statement.problem;
        let from = problem["board"]["width"].as_i64()?;
        let shape = Shape::deserialize(&problem["shape"]).ok()?;
        let plain = json!({
            "type": "cover", "board": {"width": from, "height": from}, "leaper": [1, 2],
            "shape": shape, "objective": "turns",
        });
        let fact = |(is_reached, turns): (bool, Option<i64>)| {
            Some(Self { is_reached, shape, from, step: None, constant: 8 * from - turns? })
        };
        let ends = [(false, statement.lower), (true, statement.upper)];
        (*problem == plain).then(|| ends.into_iter().filter_map(fact).collect())
    }

    /// Every closed tour is a 2-factor.
    fn bears_on(&self, shape: Shape) -> bool {
        let (lesser, greater) =
            if self.is_reached { (self.shape, shape) } else { (shape, self.shape) };
        lesser == greater || (lesser, greater) == (Shape::Closed, Shape::TwoFactor)
    }

    fn covers(&self, n: i64) -> bool {
        n == self.from || (n > self.from && self.step.is_some_and(|it| (n - self.from) % it == 0))
    }
}

impl LeastTurns {
    fn proved_by(facts: &[Fact], shape: Shape) -> Option<Self> {
        let facts: Vec<&Fact> =
            facts.iter().filter(|it| it.bears_on(shape) && it.from <= LARGEST).collect();
        let steps: BTreeSet<i64> = facts.iter().filter_map(|it| it.step).collect();
        let period = (2..=LARGEST).step_by(2).find(|it| steps.iter().all(|step| it % step == 0))?;
        let exact = |n: i64| {
            let constants = |is_reached: bool| {
                let facts = facts.iter().filter(move |it| it.is_reached == is_reached);
                facts.filter(move |it| it.covers(n)).map(|it| it.constant)
            };
            constants(true).max().filter(|&it| Some(it) == constants(false).min())
        };
        let repeats_from = (facts.iter().map(|it| it.from).max()? / period + 1) * period;
        let one_period = (repeats_from..repeats_from + period).step_by(2).map(exact);
        let constants = shortest_repeat(&one_period.collect::<Option<Vec<i64>>>()?).to_vec();
        let (mut from, mut exceptions) = (repeats_from, Vec::new());
        while let Some(constant) = exact(from - 2) {
            from -= 2;
            if constant != constants[(from / 2) as usize % constants.len()] {
                exceptions.insert(0, (from, constant));
            }
        }
        Some(Self { shape, from, constants, exceptions })
    }

    fn statement(&self) -> Statement {
        let clause = |&constant: &i64| {
            let has_it: Vec<bool> = self.constants.iter().map(|&it| it == constant).collect();
            let has_it = shortest_repeat(&has_it);
            let residues = (0..has_it.len()).filter(|&it| has_it[it]).map(|it| 2 * it as i64);
            format!("{} if n = {} (mod {})", formula(constant), listed(residues), 2 * has_it.len())
        };
        let clauses: Vec<String> =
            BTreeSet::from_iter(&self.constants).into_iter().map(clause).collect();
        let mut sizes: BTreeMap<i64, Vec<i64>> = BTreeMap::new();
        self.exceptions
            .iter()
            .for_each(|&(n, constant)| sizes.entry(constant).or_default().push(n));
        let exception =
            |(constant, sizes)| format!("{} for n = {}", formula(constant), listed(sizes));
        let exceptions: Vec<String> = sizes.into_iter().map(exception).collect();
        let text = format!(
            "For every even n >= {}, the least number of turns of a {} of the n x n board is exactly {}{}{}.",
            self.from,
            self.shape.of_knight(),
            clauses.join("; "),
            if exceptions.is_empty() { "" } else { "; except that it is " },
            exceptions.join("; ")
        );
        Statement::worded(text, json!(self), false)
    }
}

fn formula(constant: i64) -> String {
    format!("8n {} {}", if constant < 0 { '+' } else { '-' }, constant.abs())
}

fn listed(numbers: impl IntoIterator<Item = i64>) -> String {
    numbers.into_iter().map(|it| it.to_string()).collect::<Vec<_>>().join(", ")
}

/// The shortest start of a list that gives all of it when it is repeated.
fn shortest_repeat<T: PartialEq>(list: &[T]) -> &[T] {
    let mut starts = (1..list.len()).map(|length| &list[..length]);
    starts.find(|start| list.chunks(start.len()).all(|it| it == *start)).unwrap_or(list)
}

/// The exact theorem for 2-factors and for closed tours, each if these statements prove it.
pub(crate) fn least_turns(statements: &[Statement]) -> Vec<Statement> {
    let facts: Vec<Fact> = statements.iter().flat_map(Fact::all_of).collect();
    let theorems =
        [Shape::TwoFactor, Shape::Closed].map(|shape| LeastTurns::proved_by(&facts, shape));
    theorems.iter().flatten().map(LeastTurns::statement).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fact(is_reached: bool, shape: Shape, from: i64, step: Option<i64>, constant: i64) -> Fact {
        Fact { is_reached, shape, from, step, constant }
    }

    fn met(from: i64, step: Option<i64>, constant: i64) -> [Fact; 2] {
        [true, false].map(|is_reached| fact(is_reached, Shape::Closed, from, step, constant))
    }

    fn words(facts: impl IntoIterator<Item = [Fact; 2]>, shape: Shape) -> Option<String> {
        let facts: Vec<Fact> = facts.into_iter().flatten().collect();
        let text = LeastTurns::proved_by(&facts, shape)?.statement().text;
        Some(text.replace(
            ", the least number of turns of a closed knight's tour of the n x n board is exactly",
            ":",
        ))
    }

    #[test]
    fn the_theorem_starts_after_the_last_gap_and_lists_its_exceptions() {
        let classes = || [met(20, Some(4), 18), met(22, Some(8), 20), met(26, Some(8), 20)];
        let singles = [met(18, None, 21), met(16, None, 18), met(14, None, -1), met(10, None, 20)];
        assert_eq!(
            words(classes().into_iter().chain(singles), Shape::Closed).unwrap(),
            "For every even n >= 14: 8n - 18 if n = 0 (mod 4); 8n - 20 if n = 2 (mod 4); except \
             that it is 8n + 1 for n = 14; 8n - 21 for n = 18."
        );
        assert_eq!(words(classes().into_iter().take(2), Shape::Closed), None);
    }

    #[test]
    fn a_tour_is_a_two_factor_and_not_the_other_way_round() {
        let facts = |reached, bounded| {
            [[fact(true, reached, 20, Some(2), 18), fact(false, bounded, 20, Some(2), 18)]]
        };
        for shape in [Shape::Closed, Shape::TwoFactor] {
            assert!(words(facts(Shape::Closed, Shape::TwoFactor), shape).is_some());
            assert!(words(facts(Shape::TwoFactor, Shape::Closed), shape).is_none());
            assert!(words(facts(Shape::Open, Shape::TwoFactor), shape).is_none());
        }
    }

    #[test]
    fn a_restricted_board_is_not_used() {
        let mut problem = json!({"type": "cover", "board": {"width": 8, "height": 8},
                                 "leaper": [1, 2], "shape": "closed", "objective": "turns"});
        let count = |problem: &serde_json::Value| {
            let mut statement = Statement::worded(String::new(), problem.clone(), false);
            statement.lower = Some(45);
            Fact::all_of(&statement).len()
        };
        assert_eq!(count(&problem), 1);
        problem["straight_depth"] = json!(3);
        assert_eq!(count(&problem), 0);
    }
}
