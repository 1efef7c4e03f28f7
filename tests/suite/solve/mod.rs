//! `solve turns`, `solve crossings` and `run`.

pub mod brute_force;
mod certificates;
mod conditions;
mod fields;
mod improve;
mod inputs;
mod instances;
mod limits;
mod mixtures;
mod optima;
mod potentials;
mod records;
