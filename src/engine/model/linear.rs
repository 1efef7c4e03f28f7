//! A plain linear model, and the 0/1 model as one: a variable for each state of each site.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{Atom, Cap, Constraint, Model, Site, State};

#[derive(Clone, Debug)]
pub struct Column {
    pub lower: f64,
    pub upper: f64,
    pub integer: bool,
    pub cost: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    AtMost,
    Equal,
    AtLeast,
}

#[derive(Clone, Debug)]
pub struct Row {
    /// Columns and their factors.
    pub terms: Vec<(usize, f64)>,
    pub relation: Relation,
    pub constant: f64,
}

/// Minimise the cost of the columns, subject to the rows.
#[derive(Clone, Debug, Default)]
pub struct LinearModel {
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    /// Advice to the solver that simplifying the model would take longer than solving it.
    pub skips_presolve: bool,
    /// Advice that an interior-point method is quicker. No column may be an integer.
    pub prefers_interior_point: bool,
}

/// By a site's scope, its states and the column of the first.
type StateColumns<'a> = FxHashMap<&'a [Atom], (usize, &'a [State])>;

impl LinearModel {
    /// Adds a column, whose bounds may be infinite, and returns its index.
    pub fn add_column(&mut self, lower: f64, upper: f64, integer: bool, cost: f64) -> usize {
        self.columns.push(Column { lower, upper, integer, cost });
        self.columns.len() - 1
    }

    pub fn add_row(&mut self, terms: Vec<(usize, f64)>, relation: Relation, constant: f64) {
        self.rows.push(Row { terms, relation, constant });
    }

    /// The model's atoms become the first columns, in order.
    pub fn from_model(model: &Model, at_most: Option<i64>) -> Self {
        let mut linear = Self::default();
        for _ in &model.atoms {
            linear.add_column(0.0, 1.0, true, 0.0);
        }
        let product = Site::product_states();
        let mut columns = StateColumns::default();
        for site in &model.sites {
            if site.states == product {
                linear.add_product(site, 1.0);
            } else {
                let first = linear.add_site(site, 1.0);
                if !model.caps.is_empty() {
                    columns.entry(&site.scope).or_insert((first, &site.states));
                }
            }
        }
        for cap in &model.caps {
            linear.add_cap(cap, &mut columns);
        }
        for count in &model.counts {
            let terms = count.atoms.iter().map(|&atom| (atom, 1.0)).collect();
            linear.add_row(terms, Relation::Equal, count.number as f64);
        }
        for constraint in &model.constraints {
            linear.add_constraint(constraint);
        }
        if let Some(limit) = at_most {
            let costs = linear.columns.iter().map(|column| column.cost).enumerate();
            let terms = costs.filter(|&(_, cost)| cost != 0.0).collect();
            linear.add_row(terms, Relation::AtMost, limit as f64);
        }
        linear
    }

    /// Returns a column that is 1 if both atoms are true, and is free otherwise.
    fn add_product(&mut self, site: &Site, cost: f64) -> usize {
        let both = self.add_column(0.0, 1.0, false, cost);
        let terms = vec![(site.scope[0], 1.0), (site.scope[1], 1.0), (both, -1.0)];
        self.add_row(terms, Relation::AtMost, 1.0);
        both
    }

    /// One row. A site that has the scope of an earlier one shares its columns.
    fn add_cap<'a>(&mut self, cap: &'a Cap, columns: &mut StateColumns<'a>) {
        let (product, mut terms, mut most) = (Site::product_states(), Vec::new(), cap.most as f64);
        for site in &cap.sites {
            let cost = |bits| {
                site.states.iter().find(|it| it.bits == bits).map_or(0.0, |it| f64::from(it.cost))
            };
            if let [atom] = site.scope[..] {
                terms.push((atom, cost(1) - cost(0)));
                most -= cost(0);
            } else if site.states == product {
                terms.push((self.add_product(site, 0.0), 1.0));
            } else {
                let &mut (first, states) = columns
                    .entry(&site.scope)
                    .or_insert_with(|| (self.add_site(site, 0.0), &site.states));
                terms.extend(
                    (first..).zip(states).map(|(column, state)| (column, cost(state.bits))),
                );
            }
        }
        // A file may name a column only once in a row.
        let mut merged = BTreeMap::new();
        for (column, factor) in terms {
            *merged.entry(column).or_insert(0.0) += factor;
        }
        self.add_row(
            merged.into_iter().filter(|&(_, factor)| factor != 0.0).collect(),
            Relation::AtMost,
            most,
        );
    }

    /// Returns the column of the first state. Each column costs `factor` times what its state does.
    fn add_site(&mut self, site: &Site, factor: f64) -> usize {
        let first = self.columns.len();
        for state in site.states.iter() {
            self.add_column(0.0, 1.0, true, factor * f64::from(state.cost));
        }
        let all = (first..self.columns.len()).map(|column| (column, 1.0)).collect();
        self.add_row(all, Relation::Equal, 1.0);
        for (position, &atom) in site.scope.iter().enumerate() {
            let holding = (first..).zip(site.states.iter()).filter(|(_, s)| s.holds(position));
            let terms = holding.map(|(column, _)| (column, 1.0)).chain([(atom, -1.0)]).collect();
            self.add_row(terms, Relation::Equal, 0.0);
        }
        first
    }

    pub fn add_constraint(&mut self, constraint: &Constraint) {
        let literals = &constraint.literals;
        let negated = literals.iter().filter(|(_, value)| !value).count();
        let terms = literals.iter().map(|&(atom, value)| (atom, if value { 1.0 } else { -1.0 }));
        self.add_row(terms.collect(), Relation::AtLeast, 1.0 - negated as f64);
    }
}
