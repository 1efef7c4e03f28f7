//! The three steps of cube and conquer (Heule, Kullmann, Wieringa and Biere, 2011), each of which
//! may run on another machine.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use sha2::{Digest, Sha256};

use super::decide::{Decision, Question};
use super::part::Answer;
use super::refutation::{Case, ProofFiles};
use super::state::Search;
use crate::engine::budget::{Budget, Effort, Limit};
use crate::engine::encoding::Encoding;
use crate::engine::model::cnf::Formula;
use crate::engine::model::{INFINITE, Model, Potential};
use crate::engine::solvers::{self, SatAnswer, SatSetup, Solver};
use crate::engine::store::{Claim, NamedPotential, Rejection, Witness, write_clauses};
use crate::engine::{HeadStart, Options, Outcome, files};

pub const PROOF_FILE: &str = "proof.lrat";
pub const CUTS_FILE: &str = "cuts.txt";
/// The effort for each question while looking for the solution to beat.
const SCOUT_CONFLICTS: u32 = 30_000;
/// A cube that is refuted this soon is not worth a job.
const EASY_CONFLICTS: u32 = 100;
const MAX_NUMBER: i64 = 1 << 32;

/// Literals that are assumed together.
pub type Cube = Vec<i32>;

/// All that it takes to build one formula again.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SharedFormula {
    /// As in the refutation: a bound on the cost, or `None` for "no solution".
    pub bound: Option<i64>,
    potential: NamedPotential,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    cap_potentials: Vec<NamedPotential>,
    cuts: Vec<String>,
    /// The SHA-256 of the clauses, since cubes mean nothing under another numbering.
    formula: String,
}

pub struct Split {
    pub goal: SharedFormula,
    pub jobs: Vec<Vec<Cube>>,
    pub witness: Option<Witness>,
    /// The certified bound so far, as a value.
    pub known_bound: Option<i64>,
    /// Whether the time limit ended the search for the solution to beat.
    pub was_cut_short: bool,
}

fn fingerprint(formula: &Formula) -> String {
    let mut hash = Sha256::new();
    for literal in formula.clauses().flat_map(|(clause, _)| clause.iter().chain(&[0])) {
        hash.update(literal.to_le_bytes());
    }
    hex::encode(hash.finalize())
}

impl SharedFormula {
    fn rebuild(&self, model: &Model, budget: &Budget) -> Result<(Potential, Formula)> {
        let is_sane = self.bound.is_none_or(|bound| (0..MAX_NUMBER).contains(&bound));
        ensure!(is_sane, "its \"bound\" is not between 0 and 2^32");
        let potential = self
            .potential
            .with_caps(&self.cap_potentials, model)
            .context("its potential is damaged")?;
        let formula = Formula::new(model, &potential, self.at_most(), budget)?;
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

/// Shares out the proof that nothing costs `at_most` or less. Without that bound, it is the one in
/// the head start, or else what would beat the best solution that a short search finds. The
/// options' time limit is for that search alone.
pub fn split(
    encoding: &dyn Encoding,
    at_most: Option<i64>,
    jobs: usize,
    options: &Options,
    budget: &Budget,
) -> Result<Split> {
    let has_no_solution = encoding.obstruction(budget)?.is_some();
    ensure!(!has_no_solution, "there is nothing to split: `destrier run` settles this at once");

    let mut options = Options { proof: false, ..options.clone() };
    let mut bound = at_most.map(|cost| cost + 1).or(options.head_start.bound);
    let mut was_cut_short = false;
    if bound.is_none() {
        let effort = Effort { conflicts: Some(SCOUT_CONFLICTS), candidates: None };
        let scouted =
            options.with_budget(|it| super::solve(encoding, &options, &it.part(effort)))?;
        match scouted.stopped {
            None | Some(Limit::Time) => was_cut_short = scouted.stopped.is_some(),
            Some(limit) => return Err(limit.into()),
        }
        bound = scouted.witness.as_ref().map(|witness| encoding.cost_of(witness.value));
        options.head_start.witnesses.extend(scouted.witness);
        options.head_start.cuts = scouted.cuts;
    }
    let bound = bound.filter(|&bound| bound != INFINITE);
    let (search, model) = (Search::new(encoding, &options, budget)?, encoding.model());
    let potential = search.find_potential(model)?;
    let formula = Formula::new(model, &potential, bound.map(|bound| bound - 1), budget)?;
    let goal = SharedFormula {
        bound,
        potential: NamedPotential::new(model, &potential),
        cap_potentials: NamedPotential::of_caps(model, &potential).collect(),
        cuts: search.recipe_cuts(),
        formula: fingerprint(&formula),
    };
    search.announce("sharing out the jobs");
    let (jobs, Outcome { witness, bound: known_bound, .. }) =
        (deal(&formula, jobs, budget)?, search.conclude());
    Ok(Split { goal, jobs, witness, known_bound, was_cut_short })
}

/// A job for each hard cube. The easy cubes share the jobs that remain, or join the last.
fn deal(formula: &Formula, jobs: usize, budget: &Budget) -> Result<Vec<Vec<Cube>>> {
    if jobs == 1 {
        return Ok(vec![vec![Cube::new()]]);
    }

    let setup =
        SatSetup { variables: formula.variables, seed: 0, budget: budget.clone(), proof: None };
    let mut sat = solvers::open_sat(Solver::Cadical, setup)?;
    formula.clauses().try_for_each(|(clause, _)| budget.check().map(|()| sat.add(clause)))?;
    let cubes = formula.balanced_cubes(jobs, |cube| {
        budget.check()?;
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

/// Solves one job's cubes, in a folder that must be empty. A refutation leaves its two files there.
pub fn conquer(
    encoding: &dyn Encoding,
    goal: &SharedFormula,
    cubes: Vec<Cube>,
    folder: &Path,
    options: &Options,
    budget: &Budget,
) -> Result<Answer> {
    let head_start = HeadStart { cuts: goal.cuts.clone(), ..HeadStart::default() };
    let scratch = folder.join("search");
    let options = Options { head_start, output: Some(scratch.clone()), ..options.clone() };
    let search = Search::new(encoding, &options, budget)?;
    let ended = budget.absorb(refute_job(&search, goal, cubes, folder));
    let witness = search.conclude().witness;
    // It is gone already unless a solution was saved there.
    let _ = fs::remove_dir_all(scratch);
    Ok(match (ended?, witness) {
        (Some(Decision::Refuted), _) => Answer::Refuted,
        (Some(Decision::Found), Some(witness)) => Answer::Found(witness),
        _ => Answer::Stopped,
    })
}

fn refute_job(
    search: &Search,
    goal: &SharedFormula,
    cubes: Vec<Cube>,
    folder: &Path,
) -> Result<Decision> {
    let model = search.encoding.model();
    let (potential, formula) = goal.rebuild(model, search.budget)?;
    check_literals(&cubes, &formula)?;
    let question = goal.question(model, &potential);
    let (decision, case) = search.refute_alone(question, &formula, cubes)?;
    if decision == Decision::Refuted {
        let proof = ProofFiles::new(search, question, &formula)?.target(0).path;
        fs::File::open(&proof)?.sync_all()?;
        fs::rename(proof, folder.join(PROOF_FILE))?;
        let cuts = &search.cuts_after(0)[..case.cuts];
        write_clauses(&folder.join(CUTS_FILE), cuts, &Budget::unlimited())?;
    }
    Ok(decision)
}

/// What the jobs have shown so far, checked and saved in the options' folder.
pub struct Merger<'a>(Search<'a>);

impl<'a> Merger<'a> {
    pub fn new(
        encoding: &'a dyn Encoding,
        options: &'a Options,
        budget: &'a Budget,
    ) -> Result<Self> {
        Search::new(encoding, options, budget).map(Self)
    }

    /// Returns the cost of the best solution so far.
    pub fn add_witness(&self, claim: &Claim) -> Result<Option<i64>> {
        let witness = claim.witness().filter(|it| it.problem == *self.0.store.problem());
        let witness = witness.ok_or(Rejection("its witness is not one of this problem".into()))?;
        self.0.offer_witness(witness.clone()).map_err(Rejection::of_fault)?;
        Ok(self.0.upper())
    }

    /// Makes case k of a refutation from the cubes and the result folder of job k.
    pub fn add_refutation(&self, goal: &SharedFormula, jobs: &[(&[Cube], PathBuf)]) -> Result<()> {
        let (search, model) = (&self.0, self.0.encoding.model());
        let (potential, formula) = goal.rebuild(model, search.budget)?;
        let mut cases = Vec::new();
        for (cubes, _) in jobs {
            check_literals(cubes, &formula)?;
            let negated = |cube: &Cube| cube.iter().map(|literal| -literal).collect();
            cases.push(Case { lemmas: cubes.iter().map(negated).collect(), ..Case::default() });
        }
        let question = goal.question(model, &potential);
        let claim = ProofFiles::new(search, question, &formula)?.complete(&cases, &[])?;
        // A single job with no assumptions is the finish itself.
        for (stage, (_, result)) in claim.stages().zip(jobs) {
            let cuts = stage.clauses.iter().map(|name| (CUTS_FILE, name));
            for (source, name) in cuts.chain([(PROOF_FILE, &stage.proof)]) {
                self.bring_in(&result.join(source), name)?;
            }
        }
        self.add_bound(Claim::Refutation(claim))
    }

    /// Makes a job's file one that the next claim may name.
    pub fn bring_in(&self, source: &Path, name: &str) -> Result<()> {
        let target = self.0.store.scratch()?.join(name);
        let copied = if files::is_named_gzip(&target) {
            files::write_as_named(&target, self.0.budget, |out| {
                Ok(io::copy(&mut files::open_unpacked(source)?, out).map(drop)?)
            })
        } else {
            // Proofs run to gigabytes, and no command ever changes one in place.
            let linked = fs::hard_link(source, &target);
            linked.or_else(|_| fs::copy(source, &target).map(drop)).map_err(Into::into)
        };
        copied.with_context(|| format!("cannot copy {}", source.display()))
    }

    pub fn add_bound(&self, claim: Claim) -> Result<()> {
        self.0.offer_bound(claim).map_err(Rejection::of_fault)
    }

    pub fn conclude(self) -> Outcome {
        self.0.conclude()
    }
}
