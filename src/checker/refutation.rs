//! The claim `refutation`: no solution costs less than `bound`, or none exists.
//!
//! If there were a rival, it would give every declared variable a truth value under which every
//! justified clause is true. Each case shows its lemmas to be true too, and the finish then derives
//! the empty clause.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use serde_json::Value;

use crate::checker::certificate::with_file;
use crate::checker::declarations::Declarations;
use crate::checker::fault::{Fault, Result, limit, require};
use crate::checker::json::{self, Object};
use crate::checker::lrat::{self, Clauses, Literal};
use crate::checker::potential::Potential;
use crate::checker::rules::Judge;
use crate::checker::statement::{Finding, Statement};
use crate::checker::watch::Watch;
use crate::checker::{formula, problem};

const MOST_POTENTIALS: usize = 16;

/// One LRAT proof: a case, or the finish.
struct Part<'a> {
    name: String,
    clauses: Option<&'a str>,
    proof: &'a str,
    /// The last input clauses: a case's assumptions, or the lemmas of all cases.
    premises: Vec<Vec<Literal>>,
    /// What must be established. For the finish, that is the empty clause.
    lemmas: Vec<Vec<Literal>>,
}

pub(crate) fn verify(claim: &Value, folder: Option<&Path>, watch: &Watch) -> Result<Statement> {
    let keys = ["kind", "problem", "bound", "potentials", "formula", "cases", "finish"];
    let claim = Object::new(claim, &keys)?;
    let problem = claim.read("problem", |value| problem::read_any(value, watch))?;
    let bound: Option<i64> = claim.get("bound")?;
    let (structure, own_rules) = problem.structure(watch)?;

    let listed = claim.read_optional("potentials", json::list)?.unwrap_or_default();
    limit("potentials", listed.len(), MOST_POTENTIALS)?;
    let mut potentials = Vec::new();
    for (number, value) in listed.iter().enumerate() {
        let potential = Potential::read(value, &structure, watch);
        potentials.push(potential.map_err(|fault| fault.at(format_args!("potential {number}")))?);
    }

    let mut declarations = Declarations::new(&structure, &potentials, bound);
    let shared = with_file(folder, claim.get("formula")?, |file| {
        formula::read(file, &mut declarations, &*own_rules, watch)
    })?;
    let parts = read_parts(&claim, &declarations)?;

    in_parallel(parts.len(), watch, |number, watch| {
        let part = &parts[number];
        let check = || {
            let mut own = Clauses::default();
            if let Some(name) = part.clauses {
                let mut judge = Judge::new(&declarations, &*own_rules, watch);
                own = with_file(folder, name, |it| formula::read_clauses(it, &mut judge, watch))?;
            }
            for premise in &part.premises {
                own.push(premise);
            }
            with_file(folder, part.proof, |file| {
                let declared = declarations.variables.len();
                lrat::check(file, [&shared, &own], declared, &part.lemmas, watch)
            })
        };
        check().map_err(|fault| fault.at(&part.name))
    })?;
    Ok(problem.statement(bound.map_or(Finding::NoSolution, Finding::EveryCostAtLeast)))
}

/// The cases, then the finish.
fn read_parts<'a>(claim: &Object<'a>, declarations: &Declarations) -> Result<Vec<Part<'a>>> {
    let mut parts = Vec::new();
    let cases = claim.read_optional("cases", json::list)?.unwrap_or_default();
    for (number, case) in cases.iter().enumerate() {
        let name = format!("case {number}");
        parts.push(read_case(case, &name, declarations).map_err(|fault| fault.at(&name))?);
    }
    let finish = claim.read("finish", |value| {
        let finish = Object::new(value, &["clauses", "proof"])?;
        Ok(Part {
            name: "finish".to_owned(),
            clauses: finish.optional("clauses")?,
            proof: finish.get("proof")?,
            premises: parts.iter().flat_map(|case| case.lemmas.clone()).collect(),
            lemmas: vec![Vec::new()],
        })
    })?;
    parts.push(finish);
    Ok(parts)
}

fn read_case<'a>(value: &'a Value, name: &str, declarations: &Declarations) -> Result<Part<'a>> {
    let case = Object::new(value, &["clauses", "assume", "proof", "lemmas"])?;
    let literals = |value: &Value| -> Result<Vec<Literal>> {
        let numbers: Vec<i64> = json::convert(value)?;
        numbers.into_iter().map(|it| declarations.literal(it)).collect()
    };
    let assumed = case.read_optional("assume", literals)?.unwrap_or_default();
    let lemmas: Vec<Vec<Literal>> =
        case.read("lemmas", |value| json::list(value)?.iter().map(literals).collect())?;
    // A rival that breaks an assumption then satisfies the lemma, whatever the proof says.
    for (number, lemma) in (1_usize..).zip(&lemmas) {
        let mut sorted = lemma.clone();
        sorted.sort_unstable();
        for &literal in &assumed {
            require!(
                sorted.binary_search(&!literal).is_ok(),
                "lemma {number} lacks the negation of the assumption {literal}"
            );
        }
    }
    Ok(Part {
        name: name.to_owned(),
        clauses: case.optional("clauses")?,
        proof: case.get("proof")?,
        premises: assumed.into_iter().map(|literal| vec![literal]).collect(),
        lemmas,
    })
}

/// Runs `job` on each number below `count`, and returns the fault of the lowest that fails.
/// A job is told to halt when `stop` is set or a lower one has failed.
fn in_parallel(
    count: usize,
    watch: &Watch,
    job: impl Fn(usize, &Watch) -> Result<()> + Sync,
) -> Result<()> {
    let (next, lowest_failed) = (AtomicUsize::new(0), AtomicUsize::new(usize::MAX));
    let stop = watch.stop;
    let work = || {
        let mut outcomes = Vec::new();
        loop {
            let number = next.fetch_add(1, Ordering::Relaxed);
            let outranked = || lowest_failed.load(Ordering::Relaxed) < number;
            if number >= count || outranked() {
                return outcomes;
            }
            let outcome = job(number, &Watch::new(&|| stop() || outranked()));
            if outcome.is_err() {
                lowest_failed.fetch_min(number, Ordering::Relaxed);
            }
            outcomes.push((number, outcome));
        }
    };
    let threads = thread::available_parallelism().map_or(1, usize::from).min(count);
    let mut outcomes = thread::scope(|scope| {
        // If the system refuses a thread, the others do its share.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let workers: Vec<_> = (1..threads).filter_map(spawn).collect();
        let mut outcomes = work();
        outcomes.extend(workers.into_iter().filter_map(|it| it.join().ok()).flatten());
        outcomes
    });
    outcomes.sort_by_key(|(number, _)| *number);
    let finished = outcomes.len();
    outcomes.into_iter().try_for_each(|(_, outcome)| outcome)?;
    if finished != count {
        return Err(Fault::unreadable("a thread of the checker failed"));
    }
    Ok(())
}
