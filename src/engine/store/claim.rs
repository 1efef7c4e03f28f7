//! The claims that can be made about any problem, as `docs/formats/certificate.md` defines them.
//! A subject with theorems of its own defines those in its own folder.

use indexmap::IndexMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::cases::{CaseBound, Evidence};
use crate::board::{Board, Cell, Cover, Leaper};
use crate::engine::model::{INFINITE, Model, Potential};

/// A problem as a certificate states it. Only its subject and the checker know its keys; the
/// engine copies it and compares it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Problem(Value);

impl Problem {
    pub fn new(description: &impl Serialize) -> Self {
        Self(serde_json::json!(description))
    }

    /// The keys that `T` describes, if the problem has them.
    pub fn read<T: DeserializeOwned>(&self) -> Option<T> {
        T::deserialize(&self.0).ok()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Claim {
    Witness(Witness),
    Potential(PotentialBound),
    Refutation(Refutation),
    Separator(Obstruction),
    DegreeCount(Obstruction),
    ByField(CaseBound),
    ByLaps(LapBound),
    /// A potential on the squares between the cells, which the checker follows with a sweep.
    Tiles(PotentialBound),
}

/// A solution, with its value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Witness {
    pub problem: Problem,
    pub value: i64,
    /// In the form that the problem's page gives.
    pub answer: Value,
}

/// The lower bound that a potential gives by itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PotentialBound {
    pub problem: Problem,
    pub bound: i64,
    pub potential: NamedPotential,
}

/// A lower bound that the checker proves by a search of its own, from these weights.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LapBound {
    pub problem: Problem,
    pub bound: i64,
    pub band: u8,
    pub weights: Value,
}

/// A proof that no solution costs less than `bound`; with `None`, that there is no solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Refutation {
    pub problem: Problem,
    #[serde(deserialize_with = "Option::deserialize")]
    pub bound: Option<i64>,
    #[serde(default)]
    pub potentials: Vec<NamedPotential>,
    pub formula: String,
    #[serde(default)]
    pub cases: Vec<Stage>,
    pub finish: Stage,
}

/// One LRAT proof of a refutation: a case, or the finish.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stage {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clauses: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub assume: Vec<i32>,
    pub proof: String,
    /// Absent from the finish.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lemmas: Option<Vec<Vec<i32>>>,
}

/// Cells that rule out every solution by a count.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Obstruction {
    pub problem: Problem,
    pub cells: Vec<Cell>,
}

/// A potential as a file has it: by the names of the sites and counts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NamedPotential {
    /// The cap that it is about, if it is not about the cost.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cap: Option<String>,
    scale: i64,
    #[serde(default)]
    weights: IndexMap<String, Vec<i64>>,
    #[serde(default)]
    prices: IndexMap<String, i64>,
}

impl Claim {
    pub const fn problem(&self) -> &Problem {
        match self {
            Self::Witness(Witness { problem, .. })
            | Self::Potential(PotentialBound { problem, .. })
            | Self::Tiles(PotentialBound { problem, .. })
            | Self::Refutation(Refutation { problem, .. })
            | Self::ByField(CaseBound { problem, .. })
            | Self::ByLaps(LapBound { problem, .. })
            | Self::Separator(Obstruction { problem, .. })
            | Self::DegreeCount(Obstruction { problem, .. }) => problem,
        }
    }

    pub const fn witness(&self) -> Option<&Witness> {
        if let Self::Witness(witness) = self { Some(witness) } else { None }
    }

    /// The cost that it says no solution is below. A witness says nothing of that.
    pub fn least_cost(&self) -> Option<i64> {
        match self {
            Self::Witness(_) => None,
            Self::Potential(PotentialBound { bound, .. })
            | Self::Tiles(PotentialBound { bound, .. })
            | Self::ByLaps(LapBound { bound, .. })
            | Self::ByField(CaseBound { bound, .. }) => Some(*bound),
            Self::Refutation(claim) => Some(claim.bound.unwrap_or(INFINITE)),
            Self::Separator(_) | Self::DegreeCount(_) => Some(INFINITE),
        }
    }

    /// The files that it refers to.
    pub fn files(&self) -> Vec<&str> {
        if let Self::ByField(claim) = self {
            return claim
                .cases
                .iter()
                .flat_map(|case| &case.refutation)
                .flat_map(Evidence::files)
                .collect();
        }
        let Self::Refutation(claim) = self else { return Vec::new() };
        let named = claim.stages().flat_map(|stage| stage.clauses.iter().chain([&stage.proof]));
        named.chain([&claim.formula]).map(String::as_str).collect()
    }
}

impl Witness {
    pub fn of_cover(problem: &Problem, value: i64, cover: &Cover) -> Self {
        Self { problem: problem.clone(), value, answer: cover.rows().into() }
    }

    /// The answer, if it has the form `T`.
    pub fn answer<T: DeserializeOwned>(&self) -> Option<T> {
        T::deserialize(&self.answer).ok()
    }

    /// The answer, if it is a set of moves on a board.
    pub fn cover(&self) -> Option<Cover> {
        #[derive(Deserialize)]
        struct OnBoard {
            board: Board,
            leaper: Leaper,
        }
        let OnBoard { board, leaper } = self.problem.read()?;
        Cover::from_rows(board, leaper, &self.answer::<Vec<String>>()?).ok()
    }
}

impl Refutation {
    /// The cases, and then the finish.
    pub fn stages(&self) -> impl Iterator<Item = &Stage> {
        self.cases.iter().chain([&self.finish])
    }
}

impl NamedPotential {
    /// Larger numbers could overflow the sums of slack.
    const MAX_WEIGHT: i64 = 1 << 32;
    const MAX_SCALE: i64 = 1 << 20;

    pub fn new(model: &Model, potential: &Potential) -> Self {
        let weights = (model.sites.iter().zip(&potential.weights))
            .filter(|(_, weights)| weights.iter().any(|&weight| weight != 0))
            .map(|(site, weights)| (site.name.clone(), weights.clone()));
        let prices = model.counts.iter().zip(&potential.prices);
        let prices = prices.map(|(count, &price)| (count.name.clone(), price));
        Self {
            cap: None,
            scale: potential.scale,
            weights: weights.collect(),
            prices: prices.collect(),
        }
    }

    /// The potentials of the caps that have one.
    pub fn of_caps(model: &Model, potential: &Potential) -> impl Iterator<Item = Self> {
        let found = potential.caps.iter().enumerate().filter(|(_, it)| **it != Potential::zero());
        found.map(|(cap, it)| Self {
            cap: Some(model.caps[cap].name.clone()),
            ..Self::new(&model.of_cap(cap, true), it)
        })
    }

    /// The inverse of [`Self::new`] and [`Self::of_caps`] together.
    pub fn with_caps(&self, caps: &[Self], model: &Model) -> Option<Potential> {
        let mut potential = self.for_model(model)?;
        for named in caps {
            let cap = model.caps.iter().position(|it| Some(&it.name) == named.cap.as_ref())?;
            potential.caps.resize(potential.caps.len().max(cap + 1), Potential::zero());
            potential.caps[cap] = named.for_model(&model.of_cap(cap, true))?;
        }
        Some(potential)
    }

    /// The inverse of [`Self::new`]; `None` if a number is out of range.
    pub fn for_model(&self, model: &Model) -> Option<Potential> {
        let mut numbers = self.weights.values().flatten().chain(self.prices.values());
        let fits = |number: &i64| (-Self::MAX_WEIGHT..Self::MAX_WEIGHT).contains(number);
        let weights = model.sites.iter().map(|site| {
            let listed = self.weights.get(&site.name).into_iter().flatten();
            listed.take(site.scope.len()).copied().collect()
        });
        let prices = model.counts.iter().map(|it| self.prices.get(&it.name).copied().unwrap_or(0));
        let (scale, weights, prices) = (self.scale, weights.collect(), prices.collect());
        ((1..Self::MAX_SCALE).contains(&scale) && numbers.all(fits)).then_some(Potential {
            scale,
            weights,
            prices,
            caps: Vec::new(),
        })
    }
}
