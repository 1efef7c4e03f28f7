//! One refutation as a folder of jobs, for GNU parallel or Slurm to run. `docs/formats/jobs.md`
//! defines the files.

mod merge;
mod split;
mod work;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use sha2::{Digest, Sha256};

pub use merge::{Merged, merge};
pub use split::{MAX_JOBS, Written, expect_free, split, write_jobs};
pub use work::{Ending, work};

use super::instance::Task;
use crate::engine::files::Versioned;
use crate::engine::search::cubes::{CUTS_FILE, Cube, PROOF_FILE, SharedFormula};
use crate::engine::store::{Case, Claim, Evidence};
use crate::topics::bounds::Field;
use crate::topics::fields::FieldJobs;

const PLAN: Versioned = Versioned { name: "destrier-plan", version: 1 };
const JOB: Versioned = Versioned { name: "destrier-job", version: 1 };
const RESULT: Versioned = Versioned { name: "destrier-job-result", version: 1 };
pub const PLAN_FILE: &str = "plan.json";
const RESULT_FILE: &str = "result.json";
const NOT_BY_FIELD: &str = "its problem cannot be searched by field";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    format: String,
    version: u64,
    #[serde(rename = "solve")]
    pub task: Task,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    goal: Option<SharedFormula>,
    /// In place of `goal` and `jobs`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    by_field: Option<FieldJobs>,
    /// The solution to beat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    witness: Option<Claim>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    jobs: Vec<Vec<Cube>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Job {
    format: String,
    version: u64,
    #[serde(rename = "solve")]
    task: Task,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    goal: Option<SharedFormula>,
    /// In place of `goal` and `cubes`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    by_field: Option<FieldJob>,
    number: usize,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    cubes: Vec<Cube>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct FieldJob {
    bound: i64,
    field: Field,
}

/// What a worker says that it did. `merge` takes none of it on trust.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JobResult {
    format: String,
    version: u64,
    /// The digest of the job.
    job: String,
    pub milliseconds: u64,
    /// The sizes of its other files, which show a copy that was cut short.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    bytes: Option<Vec<u64>>,
    /// What a job for one field has refuted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    case: Option<Case>,
    /// A solution that beats the bound, in place of a proof.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub witness: Option<Claim>,
}

impl Plan {
    /// How many jobs there are, and the bound that they try to beat.
    fn size_and_bound(&self) -> Result<(usize, Option<i64>)> {
        match (&self.goal, &self.by_field) {
            (Some(goal), None) => Ok((self.jobs.len(), goal.bound)),
            (None, Some(jobs)) if self.jobs.is_empty() => Ok((jobs.fields.len(), Some(jobs.bound))),
            _ => bail!("it must have either \"goal\" and \"jobs\", or \"by_field\""),
        }
    }

    fn job(&self, number: usize) -> Job {
        let (task, goal) = (self.task.clone(), self.goal.clone());
        let cubes = self.jobs.get(number).cloned().unwrap_or_default();
        let by_field = self
            .by_field
            .as_ref()
            .map(|it| FieldJob { bound: it.bound, field: it.fields[number].clone() });
        Job { format: JOB.name.into(), version: JOB.version, task, goal, by_field, number, cubes }
    }
}

impl Job {
    /// Of its content, so that a change of line ends or layout does not matter.
    fn digest(&self) -> Result<String> {
        Ok(hex::encode(Sha256::digest(serde_json::to_vec(self)?)))
    }

    /// Its result, if that is whole. `None` if there is none yet.
    fn result_in(&self, folder: &Path) -> Result<Option<JobResult>> {
        if !folder.exists() {
            return Ok(None);
        }
        let result: JobResult = RESULT.read(&folder.join(RESULT_FILE))?;
        ensure!(result.job == self.digest()?, "it is the result of another job");
        ensure!(
            result.witness.is_some()
                || result.bytes.is_some()
                    && result.bytes == sizes(folder, result.case.as_ref())
                    && result.case.is_some() == self.by_field.is_some(),
            "its proof is missing, or is not the size that was written"
        );
        Ok(Some(result))
    }
}

fn sizes(result: &Path, case: Option<&Case>) -> Option<Vec<u64>> {
    let names: &[&str] = match case {
        Some(Case { refutation: Some(_), .. }) => &Evidence::FILES,
        Some(_) => &[],
        None => &[CUTS_FILE, PROOF_FILE],
    };
    names.iter().map(|name| Some(fs::metadata(result.join(name)).ok()?.len())).collect()
}

pub fn job_name(number: usize) -> String {
    format!("job-{number:04}.json")
}

/// The folder for the result of a job file.
fn result_path(job: &Path) -> PathBuf {
    job.with_extension("result")
}
