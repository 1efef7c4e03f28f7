//! Improving a tour that somebody already has. It is an ordinary search that starts from that tour
//! and gives the windows the first turn, so the result is checked, saved and reported as any other.

use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::Serialize;
use serde_json::Value;

use super::instance::{Instance, Outcome, Task};
use crate::board::{Cover, Shape};
use crate::checker::audit::Kind;
use crate::engine::budget::{Budget, Effort, Limit};
use crate::engine::store::{self, Claim, Witness};
use crate::engine::{Options, files};
use crate::notation::Hints;
use crate::notation::audit::examine_file;
use crate::topics::tours::{BestTour, Objective};

/// With no time limit, each question of a proof gets only this much, so that the command ends.
const PROOF_CONFLICTS: u32 = 30_000;

/// The tour to start from.
pub struct Start {
    pub cover: Cover,
    pub shape: Shape,
    /// The question that it was saved as an answer to, if it comes from a certificate.
    pub saved: Option<(Option<Objective>, BestTour)>,
}

/// What came of improving a tour.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Improved {
    /// Its tour is never worse than the one that was given.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// The value of the tour that was given.
    pub started_at: i64,
}

impl Start {
    /// Reads a file in any notation, `-`, or a certificate folder.
    pub fn read(path: &Path, hints: &Hints, budget: &Budget) -> Result<Self> {
        let (tours, name) = (examine_file(path, hints, &[], budget)?, files::name(path));
        let [tour] = &tours[..] else { bail!("{name} holds {} tours; give one", tours.len()) };
        let cover = tour.cover().context(name)?;
        let shape = match tour.verdict.kind {
            Kind::Closed => Shape::Closed,
            Kind::Open => Shape::Open,
            Kind::TwoFactor | Kind::Broken => Shape::TwoFactor,
        };
        Ok(Self { cover, shape, saved: saved_question(path) })
    }
}

/// The objective and the conditions of a certificate's witness. The objective is `None` for a cost.
fn saved_question(path: &Path) -> Option<(Option<Objective>, BestTour)> {
    let claims: Vec<Claim> = store::read_claims(&store::locate(path).ok()?).ok()?;
    let problem = &claims.iter().find_map(Claim::witness)?.problem;
    let mut keys: serde_json::Map<String, Value> = problem.read()?;
    let (_, named) = (keys.remove("type").filter(|it| it == "cover")?, keys.remove("objective")?);
    let most = named.as_str()?.strip_prefix("most-");
    let objective = serde_json::from_value(most.map_or_else(|| named.clone(), Value::from)).ok();
    let best: BestTour = serde_json::from_value(keys.into()).ok()?;
    Some((objective, BestTour { most: most.is_some(), ..best }))
}

/// The task of bettering this objective, or with `None` this cost.
pub fn task(objective: Option<Objective>, best: BestTour) -> Task {
    match objective {
        Some(Objective::Crossings) => Task::Crossings(best),
        Some(Objective::Turns | Objective::None) => Task::Turns(best),
        None => Task::Cost(best),
    }
}

/// A tour that is no worse than `start` and meets the task's conditions, as `start` must.
pub fn improve(start: &Cover, task: &Task, options: &Options, budget: &Budget) -> Result<Improved> {
    let (best, goal) = match task {
        Task::Turns(best) => (best, best.goal(Some(Objective::Turns))?),
        Task::Crossings(best) => (best, best.goal(Some(Objective::Crossings))?),
        Task::Cost(best) => (best, best.goal(None)?),
        _ => bail!("only a tour's turns, crossings or cost can be improved"),
    };
    best.tours.validate()?;
    let started_at = i64::from(goal.sign()) * goal.sum(&best.tours)?.of(start);
    let witness = Witness::of_cover(&best.tours.problem(goal), started_at, start);
    store::verify(&Claim::Witness(witness.clone()), None, &Budget::unlimited())
        .context("the tour does not meet the conditions")?;

    let mut options = Options { is_improving: true, ..options.clone() };
    options.head_start.witnesses.push(witness);
    let conflicts = budget.deadline().is_none().then_some(PROOF_CONFLICTS);
    let budget = budget.part(Effort { conflicts, candidates: None });
    let mut outcome = Instance::new(task.clone()).solve_within(&options, &budget)?;
    if !outcome.is_decided && outcome.stopped.is_none_or(|limit| limit == Limit::Effort) {
        outcome.stopped = None;
        outcome.reason = Some("the windows stopped gaining; with --time-limit they go on".into());
    }
    Ok(Improved { outcome, started_at })
}
