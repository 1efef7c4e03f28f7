//! The dual of a model's LP: choose the unknowns so that the floors add up to most. Sites that the
//! ties make alike are stated once.

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::forced::Forced;
use crate::engine::budget::Budget;
use crate::engine::encoding::Unknowns;
use crate::engine::model::{Model, Potential, State, Tie};

/// An unknown's part in the weight at one position of a scope.
pub type Term = (usize, Tie);

/// Sites with the same charges, whatever the unknowns are.
pub struct Class {
    pub copies: f64,
    pub terms: Vec<Term>,
    pub states: Vec<State>,
}

pub struct Program {
    pub classes: Vec<Class>,
    /// By unknown, what one unit of it adds to the base apart from the floors.
    pub gains: Vec<f64>,
    /// The widest range of costs at a site, against which a weight is small or large.
    pub unit: f64,
    /// It divides every cost.
    pub common_factor: f64,
    /// By site.
    terms: Vec<Vec<Term>>,
    /// The prices of this many counts are the first unknowns.
    prices: usize,
}

impl Program {
    pub fn new(
        model: &Model,
        unknowns: &Unknowns,
        forced: &Forced,
        budget: &Budget,
    ) -> Result<Self> {
        let prices = unknowns.prices.min(model.counts.len());
        let mut terms = vec![Vec::new(); model.sites.len()];
        let mut gains = Vec::new();
        for (unknown, count) in model.counts[..prices].iter().enumerate() {
            gains.push(-(count.number as f64));
            for &(site, position) in count.atoms.iter().filter_map(|&it| forced.holders[it].first())
            {
                terms[site].push((position, Tie { unknown, sign: 1 }));
            }
        }
        let tied = unknowns.ties.iter().flatten().map(|tie| tie.unknown + 1).max();
        gains.resize(prices + tied.unwrap_or(0), 0.0);
        for (atom, holders) in forced.holders.iter().enumerate() {
            let Some((&first, others)) = holders.split_first() else { continue };
            for &other in others.iter().filter(|_| forced.values[atom].is_none()) {
                let tie = match unknowns.ties.get(atom) {
                    Some(None) => continue,
                    Some(Some(tie)) => Tie { unknown: prices + tie.unknown, ..*tie },
                    None => {
                        gains.push(0.0);
                        Tie { unknown: gains.len() - 1, sign: 1 }
                    }
                };
                terms[first.0].push((first.1, tie));
                terms[other.0].push((other.1, Tie { sign: -tie.sign, ..tie }));
            }
        }
        let mut classes: Vec<Class> = Vec::new();
        let mut known = FxHashMap::default();
        for (site, terms) in terms.iter().enumerate().filter(|(_, terms)| !terms.is_empty()) {
            budget.check()?;
            let class = Class::new(terms, forced.live(model, site));
            let number = match tied {
                Some(_) => *known
                    .entry((class.terms.clone(), class.states.clone()))
                    .or_insert(classes.len()),
                None => classes.len(),
            };
            if let Some(twin) = classes.get_mut(number) {
                twin.copies += 1.0;
            } else {
                classes.push(class);
            }
        }
        classes.retain(|class| !class.states.is_empty());
        let costs =
            |class: &Class| class.states.iter().map(|it| i64::from(it.cost)).collect::<Vec<_>>();
        let range = |costs: Vec<i64>| Some(costs.iter().max()? - costs.iter().min()?);
        let unit = classes.iter().map(costs).filter_map(range).max().unwrap_or(0).max(1) as f64;
        let unit = unknowns.unit.unwrap_or(unit);
        let common_factor = classes.iter().flat_map(costs).fold(0, gcd).abs().max(1) as f64;
        Ok(Self { classes, gains, unit, common_factor, terms, prices })
    }

    /// The base that these values give, but for the sites that have no unknowns.
    pub fn base(&self, values: &[f64]) -> f64 {
        let floor = |class: &Class| {
            class.states.iter().copied().map(class.charges(values)).fold(f64::MAX, f64::min)
        };
        let floors: f64 = self.classes.iter().map(|class| class.copies * floor(class)).sum();
        floors + self.gains.iter().zip(values).map(|(gain, value)| gain * value).sum::<f64>()
    }

    /// The steps of one pass over the program.
    pub fn size(&self) -> usize {
        self.classes.iter().map(|class| class.states.len() + class.terms.len()).sum()
    }

    /// The potential whose unknowns are the multiples of 1 / `scale` nearest to these.
    pub fn potential(&self, model: &Model, values: &[f64], scale: i64) -> Potential {
        let value = |unknown: usize| (values[unknown] * scale as f64).round() as i64;
        let weights = model.sites.iter().zip(&self.terms).map(|(site, terms)| {
            let mut weights = vec![0; site.scope.len()];
            for (position, tie) in terms {
                weights[*position] += tie.sign * value(tie.unknown);
            }
            weights
        });
        Potential {
            scale,
            weights: weights.collect(),
            prices: (0..self.prices).map(value).collect(),
            caps: Vec::new(),
        }
    }
}

pub fn each_bit(mut bits: u16, mut visit: impl FnMut(usize)) {
    while bits != 0 {
        visit(bits.trailing_zeros() as usize % 16);
        bits &= bits - 1;
    }
}

const fn gcd(one: i64, other: i64) -> i64 {
    if other == 0 { one } else { gcd(other, one % other) }
}

impl Class {
    /// The charge of each state, when the unknowns have these values.
    #[inline]
    pub fn charges(&self, values: &[f64]) -> impl Fn(State) -> f64 + use<> {
        let mut weights = [0.0; 16];
        for &(position, tie) in &self.terms {
            weights[position] += tie.sign as f64 * values[tie.unknown];
        }
        move |state| {
            let mut charge = f64::from(state.cost);
            each_bit(state.bits, |position| charge += weights[position]);
            charge
        }
    }

    /// Numbers the positions in the order of their unknowns, so that mirror images look the same.
    fn new(terms: &[Term], states: impl Iterator<Item = State>) -> Self {
        let mut terms = terms.to_vec();
        terms.sort_by_key(|(_, tie)| (tie.unknown, tie.sign));
        let mut order = Vec::new();
        for (position, _) in &mut terms {
            let known = order.iter().position(|old| old == position);
            order.extend(known.is_none().then_some(*position));
            *position = known.unwrap_or(order.len() - 1);
        }
        let mut states: Vec<State> = states.map(|state| state.on(&order)).collect();
        states.sort_unstable_by_key(|state| (state.bits, state.cost));
        states.dedup_by_key(|state| state.bits);
        Self { copies: 1.0, terms, states }
    }
}
