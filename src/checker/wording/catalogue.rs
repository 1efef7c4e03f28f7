//! The sentence that says that a list of solutions is complete.

use serde_json::Value;

use crate::checker::wording::sentence::{Known, Wording};
use crate::checker::wording::statement::Statement;

/// All the solutions that cost less than a bound. There is at least one.
pub(crate) struct Catalogue {
    pub solutions: usize,
    pub classes: usize,
    /// The names of those that make the classes, less the identity.
    pub symmetries: Vec<&'static str>,
    pub fingerprint: String,
    pub least_cost: i64,
    /// With `None`, they are all the solutions.
    pub bound: Option<i64>,
}

impl Catalogue {
    /// The cheapest of the list is the optimum, which the statement's figures give.
    pub(crate) fn statement(&self, (problem, wording): (Value, Wording)) -> Statement {
        let Self { solutions, classes, least_cost, .. } = *self;
        let optimum =
            Known { reached: Some(least_cost), bound: Some(least_cost), infeasible: false };
        let known = Statement::new((problem, wording.clone()), optimum);
        let side = if wording.ceiling.is_some() { "at least" } else { "at most" };
        let which = match (self.bound, &wording.measure) {
            (_, None) => "in all".to_owned(),
            (None, Some(_)) => "in all, whatever their value".to_owned(),
            (Some(bound), _) if bound - 1 == least_cost => "with that value".to_owned(),
            (Some(bound), _) => format!("with a value of {side} {}", wording.value(bound - 1)),
        };
        let (verb, sets) = if solutions == 1 { ("is", "set") } else { ("are", "sets") };
        let listed = match &self.symmetries[..] {
            [] => "all listed".to_owned(),
            names => format!(
                "in {classes} {} under the symmetries identity, {}; one of each is listed",
                if classes == 1 { "class" } else { "classes" },
                names.join(", ")
            ),
        };
        let text = format!(
            "{}, and there {verb} exactly {solutions} such {sets} of moves {which}, {listed} ({}).",
            known.text.trim_end_matches('.'),
            self.fingerprint
        );
        let mut statement = Statement::worded(text, known.problem, known.restricted);
        (statement.lower, statement.upper, statement.feasible) = (known.lower, known.upper, true);
        statement
    }
}
