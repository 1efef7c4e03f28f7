//! The three steps of cube and conquer (Heule, Kullmann, Wieringa and Biere, 2011), each of which
//! may run on another machine.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::decide::{Decision, Question};
use super::ledger::INFINITE;
use super::outside::Rejection;
use super::refutation::{Case, Refutation};
use super::state::Search;
use super::{HeadStart, Limits, Options, Outcome, supervise};
use crate::engine::encoding::Problem;
use crate::engine::model::cnf::Formula;
use crate::engine::model::{Model, Potential};
use crate::engine::solvers::{self, SatAnswer, SatSetup, Solver};
use crate::engine::store::{potential_json, write_clauses};

pub const PROOF_FILE: &str = "proof.lrat";
pub const CUTS_FILE: &str = "cuts.txt";
/// The effort for each question while looking for the solution to beat.
const SCOUT_CONFLICTS: u32 = 30_000;
/// A cube that is refuted this soon is not worth a job.
const EASY_CONFLICTS: u32 = 100;
const MAX_NUMBER: i64 = 1 << 32;
const MAX_WEIGHT: i64 = 1 << 20;

/// Literals that are assumed together.
pub type Cube = Vec<i32>;

/// All that it takes to build one formula again.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    /// As in the refutation: a bound on the cost, or `None` for "no solution".
    pub bound: Option<i64>,
    potential: Value,
    cuts: Vec<String>,
    /// The SHA-256 of the clauses, since cubes mean nothing under another numbering.
    formula: String,
}

pub struct Split {
    pub goal: Goal,
    pub jobs: Vec<Vec<Cube>>,
    pub witness: Option<Value>,
}

pub fn sha256(hash: Sha256) -> String {
    hash.finalize().iter().flat_map(|byte| [byte >> 4, byte & 15]).map(hex_digit).collect()
}

fn hex_digit(value: u8) -> char {
    char::from(b"0123456789abcdef"[usize::from(value)])
}

fn fingerprint(formula: &Formula) -> String {
    let mut hash = Sha256::new();
    for literal in formula.clauses().flat_map(|(clause, _)| clause.iter().chain(&[0])) {
        hash.update(literal.to_le_bytes());
    }
    sha256(hash)
}

impl Goal {
    fn rebuild(&self, model: &Model) -> Result<(Potential, Formula)> {
        let is_sane = self.bound.is_none_or(|bound| (0..MAX_NUMBER).contains(&bound));
        ensure!(is_sane, "its \"bound\" is not between 0 and 2^32");
        let potential =
            read_potential(&self.potential, model).context("its potential is damaged")?;
        let formula = Formula::new(model, &potential, self.at_most())?;
        ensure!(
            fingerprint(&formula) == self.formula,
            "this program builds another formula than the one that was split: \
             use the same version of destrier on every machine"
        );
        Ok((potential, formula))
    }

    fn at_most(&self) -> Option<i64> {
        self.bound.map(|bound| bound - 1)
    }

    fn question<'a>(&self, model: &'a Model, potential: &'a Potential) -> Question<'a> {
        let (at_most, solver) = (self.at_most(), Solver::Cadical);
        Question { model, potential, at_most, solver, conflicts: None, prove: true }
    }
}

/// The inverse of [`potential_json`].
fn read_potential(json: &Value, model: &Model) -> Option<Potential> {
    let number = |value: &Value| value.as_i64().filter(|it| (-MAX_WEIGHT..MAX_WEIGHT).contains(it));
    let weights = model.sites.iter().map(|site| {
        let listed = json["weights"][&site.name].as_array().into_iter().flatten();
        listed.take(site.scope.len()).map(number).collect()
    });
    let price = |name: &str| json["prices"].get(name).map_or(Some(0), number);
    Some(Potential {
        scale: number(&json["scale"]).filter(|&scale| scale > 0)?,
        weights: weights.collect::<Option<_>>()?,
        prices: model.counts.iter().map(|count| price(&count.name)).collect::<Option<_>>()?,
    })
}

/// Shares out the proof that nothing costs `at_most` or less. Without that bound, it is the one in
/// the head start, or else what would beat the best solution that a short search finds.
pub fn split(
    problem: &Arc<dyn Problem>,
    at_most: Option<i64>,
    jobs: usize,
    options: &Options,
) -> Result<Split> {
    let has_no_solution = problem.obstruction().is_some();
    ensure!(!has_no_solution, "there is nothing to split: `destrier run` settles this at once");
    let mut head_start = options.head_start.clone();
    let bound = if let Some(bound) = at_most.map(|cost| cost + 1).or(head_start.bound) {
        bound
    } else {
        let options = Options { proof: false, effort: Some(SCOUT_CONFLICTS), ..options.clone() };
        let limits = Limits::starting_now(&options);
        let scout = Arc::new(Search::new(Arc::clone(problem), options, limits.clone())?);
        let worker = Arc::clone(&scout);
        let ended = supervise(&limits, move || worker.run());
        head_start.witnesses.extend(scout.conclude().witness);
        head_start.cuts = scout.recipe_cuts();
        ended.transpose()?;
        scout.upper().unwrap_or(INFINITE)
    };
    let options = Options { head_start, time_limit: None, ..options.clone() };
    let search = Search::by_hand(Arc::clone(problem), &options)?;
    let bound = Some(bound).filter(|&bound| bound != INFINITE);
    let model = problem.model();
    let potential = search.find_potential(model)?;
    let formula = Formula::new(model, &potential, bound.map(|bound| bound - 1))?;
    let goal = Goal {
        bound,
        potential: potential_json(model, &potential),
        cuts: search.recipe_cuts(),
        formula: fingerprint(&formula),
    };
    Ok(Split { goal, jobs: deal(&formula, jobs)?, witness: search.conclude().witness })
}

/// A job for each hard cube. The easy cubes share the jobs that remain, or join the last.
fn deal(formula: &Formula, jobs: usize) -> Result<Vec<Vec<Cube>>> {
    if jobs == 1 {
        return Ok(vec![vec![Cube::new()]]);
    }
    let halt = Arc::new(|| false);
    let setup = SatSetup { variables: formula.variables, seed: 0, halt, proof: None };
    let mut sat = solvers::open_sat(Solver::Cadical, setup)?;
    formula.clauses().for_each(|(clause, _)| sat.add(clause));
    let cubes = formula.balanced_cubes(jobs, |cube| {
        Ok(matches!(sat.solve(cube, Some(EASY_CONFLICTS))?, SatAnswer::Unsatisfiable))
    })?;
    let mut dealt: Vec<Vec<Cube>> = cubes.hard.into_iter().map(|cube| vec![cube]).collect();
    let (easy, spare) = (cubes.easy, jobs - dealt.len());
    if spare == 0 {
        dealt[jobs - 1].extend(easy);
    } else {
        let start = |job: usize| job * easy.len() / spare;
        dealt.extend((0..spare).map(|job| easy[start(job)..start(job + 1)].to_vec()));
        dealt.retain(|cubes| !cubes.is_empty());
    }
    Ok(dealt)
}

fn check_literals(cubes: &[Cube], formula: &Formula) -> Result<()> {
    let is_known =
        |literal: &&i32| (1..=formula.variables as u32).contains(&literal.unsigned_abs());
    match cubes.iter().flatten().find(|literal| !is_known(literal)) {
        Some(literal) => bail!("{literal} in a cube is no literal of the formula"),
        None => Ok(()),
    }
}

/// How a job ended.
pub enum Finding {
    /// Its two files are in the folder.
    Refuted,
    /// A witness that beats the bound.
    Found(Value),
    Stopped,
}

/// Solves one job's cubes, in a folder that must be empty.
pub fn conquer(
    problem: Arc<dyn Problem>,
    goal: Goal,
    cubes: Vec<Cube>,
    folder: &Path,
    options: &Options,
) -> Result<Finding> {
    let head_start = HeadStart { cuts: goal.cuts.clone(), ..HeadStart::default() };
    let scratch = folder.join("search");
    let options = Options { head_start, output: Some(scratch.clone()), ..options.clone() };
    let search = Arc::new(Search::by_hand(problem, &options)?);
    let (worker, folder) = (Arc::clone(&search), folder.to_owned());
    let ended = supervise(&search.limits, move || worker.conquer(&goal, cubes, &folder));
    let witness = search.conclude().witness;
    // It is gone already unless a solution was saved there.
    let _ = fs::remove_dir_all(scratch);
    Ok(match (ended.transpose()?, witness) {
        (Some(Decision::Refuted), _) => Finding::Refuted,
        (Some(Decision::Found), Some(witness)) => Finding::Found(witness),
        _ => Finding::Stopped,
    })
}

impl Search {
    fn conquer(&self, goal: &Goal, cubes: Vec<Cube>, folder: &Path) -> Result<Decision> {
        let model = self.problem.model();
        let (potential, formula) = goal.rebuild(model)?;
        check_literals(&cubes, &formula)?;
        let question = goal.question(model, &potential);
        let (decision, case) = self.refute_alone(question, &formula, cubes)?;
        if decision == Decision::Refuted {
            let proof = Refutation::new(&self.ledger, question, &formula).target(0).path;
            fs::File::open(&proof)?.sync_all()?;
            fs::rename(proof, folder.join(PROOF_FILE))?;
            write_clauses(&folder.join(CUTS_FILE), &self.cuts_after(0)[..case.cuts])?;
        }
        Ok(decision)
    }
}

/// What the jobs have shown so far, checked and saved in the options' folder.
pub struct Merger(Search);

impl Merger {
    pub fn new(problem: Arc<dyn Problem>, options: &Options) -> Result<Self> {
        Search::by_hand(problem, options).map(Self)
    }

    /// Returns the cost of the best solution so far.
    pub fn add_witness(&self, witness: &Value) -> Result<Option<i64>> {
        let is_fitting =
            witness["kind"] == "witness" && witness["problem"] == *self.0.ledger.problem();
        ensure!(is_fitting, Rejection("its witness is not one of this problem".into()));
        self.offer(witness)?;
        Ok(self.0.upper())
    }

    /// Makes case k of a refutation from the cubes and the result folder of job k.
    pub fn add_refutation(&self, goal: &Goal, jobs: &[(&[Cube], PathBuf)]) -> Result<()> {
        let Search { problem, ledger, .. } = &self.0;
        let (potential, formula) = goal.rebuild(problem.model())?;
        let mut cases = Vec::new();
        for (cubes, _) in jobs {
            check_literals(cubes, &formula)?;
            let negated = |cube: &Cube| cube.iter().map(|literal| -literal).collect();
            cases.push(Case { lemmas: cubes.iter().map(negated).collect(), ..Case::default() });
        }
        let question = goal.question(problem.model(), &potential);
        let claim = Refutation::new(ledger, question, &formula).write(&cases, &[])?;
        for (number, (_, result)) in jobs.iter().enumerate() {
            // A single job with no assumptions is the finish itself.
            let part = claim["cases"].get(number).unwrap_or(&claim["finish"]);
            for (key, name) in [("clauses", CUTS_FILE), ("proof", PROOF_FILE)] {
                let source = result.join(name);
                let target = ledger.scratch().join(part[key].as_str().unwrap_or(name));
                // Proofs run to gigabytes, and no command ever changes one in place.
                (fs::hard_link(&source, &target).or_else(|_| fs::copy(&source, &target).map(drop)))
                    .with_context(|| format!("cannot copy {}", source.display()))?;
            }
        }
        self.offer(&claim)
    }

    fn offer(&self, claim: &Value) -> Result<()> {
        match self.0.ledger.offer(claim, &self.0.limits.stop) {
            Err(error) if error.is::<crate::checker::Fault>() => {
                Err(Rejection(format!("{error:#}")).into())
            }
            other => other.map(drop),
        }
    }

    pub fn conclude(self) -> Outcome {
        self.0.conclude()
    }
}
