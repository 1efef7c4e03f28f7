//! The claim `refutation`: no solution costs less than `bound`, or none exists. This file finds the
//! formula and the proofs. `kernel/cases.rs` says why they are enough.

use std::path::Path;

use serde_json::Value;

use crate::checker::claims::parallel::in_parallel;
use crate::checker::claims::potential;
use crate::checker::fault::{Result, limit};
use crate::checker::kernel::cases::Obligation;
use crate::checker::kernel::declarations::Declarations;
use crate::checker::kernel::lrat::{Clauses, Literal, Proof};
use crate::checker::kernel::structure::Structure;
use crate::checker::problems::Problem;
use crate::checker::syntax::files::with_file;
use crate::checker::syntax::formula::OwnRules;
use crate::checker::syntax::json::{self, Object};
use crate::checker::syntax::{formula, lrat};
use crate::checker::watch::Watch;
use crate::checker::wording::{Known, Statement};

const MOST_POTENTIALS: usize = 16;

/// A case or the finish, with the names of its files.
struct Part<'a> {
    name: String,
    clauses: Option<&'a str>,
    proof: &'a str,
    obligation: Obligation,
}

pub(crate) fn refutation(
    claim: &Value,
    problem: &dyn Problem,
    folder: Option<&Path>,
    watch: &Watch,
) -> Result<Statement> {
    let keys = ["kind", "problem", "bound", "potentials", "formula", "cases", "finish"];
    let claim = Object::new(claim, &keys)?;
    let bound: Option<i64> = claim.get("bound")?;
    let (structure, own_rules) = problem.structure(watch)?;
    check(&claim, bound, &structure, &*own_rules, folder, watch)?;
    let known = bound.map_or(Known::NO_SOLUTION, Known::every_cost_at_least);
    Ok(Statement::new(problem.describe(), known))
}

/// Confirms, from a refutation's keys, that no solution with this structure costs less than `bound`.
pub(crate) fn check(
    claim: &Object,
    bound: Option<i64>,
    structure: &Structure,
    own_rules: &dyn OwnRules,
    folder: Option<&Path>,
    watch: &Watch,
) -> Result<()> {
    let listed = claim.read_optional("potentials", json::list)?.unwrap_or_default();
    limit("potentials", listed.len(), MOST_POTENTIALS)?;
    let mut potentials = Vec::new();
    for (number, value) in listed.iter().enumerate() {
        let potential = potential::read(value, structure, watch);
        potentials.push(potential.map_err(|fault| fault.at(format_args!("potential {number}")))?);
    }

    let mut declarations = Declarations::new(structure, &potentials, bound);
    let shared = with_file(folder, claim.get("formula")?, |file| {
        formula::read(file, &mut declarations, own_rules, watch)
    })?;
    let parts = read_parts(claim, &declarations)?;

    let stop = watch.stop;
    let check = |part: &Part, watch: &Watch| {
        watch.ask()?;
        let mut own = Clauses::default();
        if let Some(name) = part.clauses {
            // The parts share what a problem's rules work out, so only the caller may cut that short.
            own = with_file(folder, name, |file| {
                formula::read_clauses(file, &declarations, own_rules, &Watch::new(stop))
            })?;
        }
        for premise in &part.obligation.premises {
            own.push(premise);
        }
        let proof = Proof::new(
            [&shared, &own],
            declarations.variables.len(),
            &part.obligation.lemmas,
            watch,
        );
        with_file(folder, part.proof, |file| lrat::check(file, proof, watch))
    };
    in_parallel(parts.len(), stop, |number, watch| {
        check(&parts[number], watch).map_err(|fault| fault.at(&parts[number].name))
    })
}

/// The cases, then the finish.
fn read_parts<'a>(claim: &Object<'a>, declarations: &Declarations) -> Result<Vec<Part<'a>>> {
    let part = |name: &str, object: Object<'a>, obligation| -> Result<Part> {
        let (clauses, proof) = (object.optional("clauses")?, object.get("proof")?);
        Ok(Part { name: name.to_owned(), clauses, proof, obligation })
    };
    let literals = |value: &Value| -> Result<Vec<Literal>> {
        let numbers: Vec<i64> = json::convert(value)?;
        numbers.into_iter().map(|it| declarations.literal(it)).collect()
    };
    let read_case = |name: &str, value: &'a Value| {
        let case = Object::new(value, &["clauses", "assume", "proof", "lemmas"])?;
        let assumed = case.read_optional("assume", literals)?.unwrap_or_default();
        let lemmas = case.read("lemmas", |it| json::list(it)?.iter().map(literals).collect())?;
        part(name, case, Obligation::case(&assumed, lemmas)?)
    };
    let mut parts = Vec::new();
    let cases = claim.read_optional("cases", json::list)?.unwrap_or_default();
    for (number, case) in cases.iter().enumerate() {
        let name = format!("case {number}");
        parts.push(read_case(&name, case).map_err(|fault| fault.at(&name))?);
    }
    let obligation = Obligation::finish(parts.iter().map(|case| &case.obligation));
    parts.push(claim.read("finish", |value| {
        part("finish", Object::new(value, &["clauses", "proof"])?, obligation)
    })?);
    Ok(parts)
}
