//! Writers of certificates, as `docs/formats/` defines them. They decide nothing.

mod folder;
mod formula;
mod layout;

use serde_json::{Map, Value, json};

pub use folder::{Folder, read_claims};
pub use formula::{write_clauses, write_formula};
pub use layout::write_json;

use super::model::{Model, Potential};

pub const CERTIFICATE_FILE: &str = "certificate.json";
pub const RECIPE_FILE: &str = "recipe.json";

pub fn witness_claim(problem: &Value, value: i64, answer: Value) -> Value {
    let mut claim = json!({"kind": "witness", "problem": problem, "value": value});
    claim["answer"] = answer;
    claim
}

pub fn potential_claim(problem: &Value, model: &Model, potential: &Potential) -> Value {
    json!({
        "kind": "potential",
        "problem": problem,
        "bound": potential.bound(model),
        "potential": potential_json(model, potential),
    })
}

pub fn potential_json(model: &Model, potential: &Potential) -> Value {
    let weights: Map<String, Value> = (model.sites.iter().zip(&potential.weights))
        .filter(|(_, weights)| weights.iter().any(|&weight| weight != 0))
        .map(|(site, weights)| (site.name.clone(), json!(weights)))
        .collect();
    let prices: Map<String, Value> = (model.counts.iter().zip(&potential.prices))
        .map(|(count, price)| (count.name.clone(), json!(price)))
        .collect();
    json!({"scale": potential.scale, "weights": weights, "prices": prices})
}
