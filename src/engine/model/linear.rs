//! A plain linear model, and the 0/1 model as one: a variable for each state of each site.

use super::{Constraint, Model, Site};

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
}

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
        for site in &model.sites {
            if site.states == product {
                let both = linear.add_column(0.0, 1.0, false, 1.0);
                let terms = vec![(site.scope[0], 1.0), (site.scope[1], 1.0), (both, -1.0)];
                linear.add_row(terms, Relation::AtMost, 1.0);
            } else {
                linear.add_site(site);
            }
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

    fn add_site(&mut self, site: &Site) {
        let first = self.columns.len();
        for state in site.states.iter() {
            self.add_column(0.0, 1.0, true, f64::from(state.cost));
        }
        let all = (first..self.columns.len()).map(|column| (column, 1.0)).collect();
        self.add_row(all, Relation::Equal, 1.0);
        for (position, &atom) in site.scope.iter().enumerate() {
            let holding = (first..).zip(site.states.iter()).filter(|(_, s)| s.holds(position));
            let terms = holding.map(|(column, _)| (column, 1.0)).chain([(atom, -1.0)]).collect();
            self.add_row(terms, Relation::Equal, 0.0);
        }
    }

    pub fn add_constraint(&mut self, constraint: &Constraint) {
        let literals = &constraint.literals;
        let negated = literals.iter().filter(|(_, value)| !value).count();
        let terms = literals.iter().map(|&(atom, value)| (atom, if value { 1.0 } else { -1.0 }));
        self.add_row(terms.collect(), Relation::AtLeast, 1.0 - negated as f64);
    }
}
