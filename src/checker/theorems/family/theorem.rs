//! What a proved family says, and what several say together.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::checker::problems::cover::{Objective, Shape};
use crate::checker::wording::Statement;

/// The first column of each band. One band and several have different keys, so that a reader who
/// knows only `band` cannot take several for one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Starts {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    band: Option<i64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    bands: Vec<i64>,
}

impl Starts {
    pub(crate) fn at(starts: Vec<i64>) -> Self {
        match starts[..] {
            [band] => Self { band: Some(band), bands: Vec::new() },
            _ => Self { band: None, bands: starts },
        }
    }

    pub(crate) fn columns(&self) -> impl Iterator<Item = i64> {
        self.band.iter().chain(&self.bands).copied()
    }
}

/// For all t >= 0, the board of size `size + period t` has a knight's tour or 2-factor that costs
/// `value + growth t + acceleration t(t - 1) / 2`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename = "family")]
pub(crate) struct Theorem {
    pub size: i64,
    #[serde(flatten)]
    pub starts: Starts,
    pub period: i64,
    pub shape: Shape,
    pub objective: Objective,
    pub value: i64,
    pub growth: i64,
    /// 0, unless the lines of the interior cross and crossings are counted.
    pub acceleration: i64,
}

impl Theorem {
    /// The theorem behind a statement, if it is about one family.
    pub(crate) fn of(statement: &Statement) -> Option<Self> {
        let is_family = statement.problem["type"] == "family";
        Self::deserialize(&statement.problem).ok().filter(|_| is_family)
    }

    /// The coefficients of n^2, n and 1 in the cost, each times 2 period^2.
    fn scaled_coefficients(&self) -> [i128; 3] {
        let [size, period, value, growth, acceleration] =
            [self.size, self.period, self.value, self.growth, self.acceleration].map(i128::from);
        [
            acceleration,
            2 * period * growth - acceleration * (2 * size + period),
            2 * period * (period * value - growth * size) + acceleration * size * (size + period),
        ]
    }

    /// The cost as a formula in n, such as `8n - 18`.
    pub(crate) fn formula(&self) -> String {
        let denominator = 2 * i128::from(self.period).pow(2);
        let mut text = String::new();
        for (numerator, power) in self.scaled_coefficients().into_iter().zip(["n^2", "n", ""]) {
            let sign = match (numerator.signum(), text.is_empty()) {
                (0, _) => continue,
                (1, true) => "",
                (1, false) => " + ",
                (_, true) => "-",
                (_, false) => " - ",
            };
            let _ = write!(text, "{sign}{}{power}", exact(numerator.abs(), denominator));
        }
        if text.is_empty() { "0".to_owned() } else { text }
    }

    fn measure(&self) -> &'static str {
        if self.objective == Objective::Crossings { "crossings" } else { "turns" }
    }

    pub(crate) fn statement(&self) -> Statement {
        let counted = format!(" with exactly {} {}", self.formula(), self.measure());
        let text = format!(
            "For every n = {} + {}t with t >= 0, there is a {} of the n x n board{}.",
            self.size,
            self.period,
            self.shape.of_knight(),
            if self.objective == Objective::None { "" } else { &counted }
        );
        Statement::worded(text, json!(self), false)
    }
}

/// A positive fraction, as a decimal if three places hold it exactly.
fn exact(numerator: i128, denominator: i128) -> String {
    if 1000 * numerator % denominator == 0 {
        let thousandths = 1000 * numerator / denominator;
        let decimal = format!("{}.{:03}", thousandths / 1000, thousandths % 1000);
        return decimal.trim_end_matches('0').trim_end_matches('.').to_owned();
    }
    let (mut divisor, mut rest) = (numerator, denominator);
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    format!("({}/{})", numerator / divisor, denominator / divisor)
}

/// What follows for all large even sizes, wherever families of one shape, objective, period and
/// growth reach every even residue. Each residue takes its cheapest family.
pub(crate) fn for_every_even_size(statements: &[Statement]) -> Vec<Statement> {
    let constant = |theorem: &Theorem| theorem.scaled_coefficients()[2];
    let mut groups: BTreeMap<_, BTreeMap<i64, Theorem>> = BTreeMap::new();
    for theorem in statements.iter().filter_map(Theorem::of).filter(|it| it.acceleration == 0) {
        let group = groups
            .entry((theorem.shape.of_knight(), theorem.measure(), theorem.period, -theorem.growth))
            .or_default();
        let best = group.entry(theorem.size % theorem.period).or_insert_with(|| theorem.clone());
        if (constant(&theorem), theorem.size) < (constant(best), best.size) {
            *best = theorem;
        }
    }
    let summary = |residues: &BTreeMap<i64, Theorem>| {
        let dearest = residues.values().max_by_key(|it| constant(it))?;
        // Sizes and periods of proved families are even.
        let from = residues.values().map(|it| it.size).max()? - dearest.period + 2;
        let all_alike = residues.values().all(|it| constant(it) == constant(dearest));
        let text = format!(
            "For every even n >= {from}, there is a {} of the n x n board with {} {} {}.",
            dearest.shape.of_knight(),
            if all_alike { "exactly" } else { "at most" },
            dearest.formula(),
            dearest.measure()
        );
        let problem = json!({"type": "families", "from": from, "families": residues.values().collect::<Vec<_>>()});
        (2 * residues.len() as i64 == dearest.period)
            .then(|| Statement::worded(text, problem, false))
    };
    groups.values().filter_map(summary).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn theorem(size: i64, period: i64, [value, growth, acceleration]: [i64; 3]) -> Theorem {
        let (starts, shape, objective) = (Starts::at(vec![0]), Shape::Closed, Objective::Turns);
        Theorem { size, starts, period, shape, objective, value, growth, acceleration }
    }

    #[test]
    fn formulas_are_exact() {
        assert_eq!(theorem(20, 8, [142, 64, 0]).formula(), "8n - 18");
        assert_eq!(theorem(26, 8, [241, 74, 0]).formula(), "9.25n + 0.5");
        assert_eq!(theorem(12, 6, [218, 38, 0]).formula(), "(19/3)n + 142");
        assert_eq!(theorem(10, 2, [187, 82, 16]).formula(), "2n^2 - 3n + 17");
    }

    #[test]
    fn all_even_sizes_need_every_residue_and_take_the_dearest() {
        let texts = |families: &[(i64, i64)]| -> Vec<String> {
            let each = |&(size, saved)| theorem(size, 4, [8 * size - saved, 32, 0]).statement();
            let statements: Vec<Statement> = families.iter().map(each).collect();
            for_every_even_size(&statements).into_iter().map(|it| it.text).collect()
        };
        assert!(texts(&[(20, 18), (24, 18)]).is_empty());
        let [both] = &texts(&[(20, 18), (30, 17), (22, 14)])[..] else { panic!() };
        assert!(both.contains("n >= 28") && both.contains("at most 8n - 17 turns"), "{both}");
    }
}
